#pragma once

#include <absl/status/statusor.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <utility>

#include "engine/base/budget.h"

// ziggurat_hex._engine: the thin part of the package, which _engine.pyi describes. Users call the Python over
// it.
namespace ziggurat::python {

namespace py = pybind11;

inline constexpr Seconds kSignalInterval{0.05};

// Raises TimeoutError, RuntimeError or ValueError. The interpreter's lock must be held.
void raise_unless_ok(const absl::Status& status);

template <class T>
T value_or_raise(absl::StatusOr<T> result) {
    raise_unless_ok(result.status());
    return *std::move(result);
}

// Gives up the interpreter's lock while it exists. Python ends a daemon thread that asks for the lock back at
// exit by unwinding its stack, which would abort in a destructor. Here such a thread sleeps for good instead.
class Unlocked {
  public:
    Unlocked() : state_(PyEval_SaveThread()) {}
    ~Unlocked() { lock(); }
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;

    // Runs the handlers of signals. True if one raised an exception, which is left set.
    bool interrupted();

  private:
    void lock();

    PyThreadState* state_;
};

void bind_games(py::module_& module);
void bind_engine(py::module_& module);
void bind_training(py::module_& module);

}  // namespace ziggurat::python
