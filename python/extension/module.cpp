#include "python/extension/bindings.h"

namespace ziggurat::python {

void raise_unless_ok(const absl::Status& status) {
    if (status.ok()) return;
    PyObject* const kind = absl::IsDeadlineExceeded(status) ? PyExc_TimeoutError
                           : absl::IsInternal(status)       ? PyExc_RuntimeError
                                                            : PyExc_ValueError;
    PyErr_Format(kind, "%s", std::string(status.message()).c_str());
    throw py::error_already_set();
}

PYBIND11_MODULE(_engine, module) {
    module.attr("VERSION") = ZIGGURAT_VERSION;
    bind_games(module);
    bind_engine(module);
    bind_training(module);
}

}  // namespace ziggurat::python
