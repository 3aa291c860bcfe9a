#pragma once

#include <absl/status/statusor.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <utility>

// ziggurat_hex._engine: the thin part of the package, which _engine.pyi describes. Users call the Python over
// it.
namespace ziggurat::python {

namespace py = pybind11;

// Raises TimeoutError, RuntimeError or ValueError. The interpreter's lock must be held.
void raise_unless_ok(const absl::Status& status);

template <class T>
T value_or_raise(absl::StatusOr<T> result) {
    raise_unless_ok(result.status());
    return *std::move(result);
}

void bind_games(py::module_& module);
void bind_engine(py::module_& module);
void bind_training(py::module_& module);

}  // namespace ziggurat::python
