#include <unistd.h>

#include "engine/api/engine.h"
#include "python/extension/bindings.h"

namespace ziggurat::python {

void raise_unless_ok(const absl::Status& status) {
    if (status.ok()) return;
    const bool cut_short = absl::IsDeadlineExceeded(status) || absl::IsCancelled(status);
    PyObject* const kind = cut_short                  ? PyExc_TimeoutError
                           : absl::IsInternal(status) ? PyExc_RuntimeError
                                                      : PyExc_ValueError;
    PyErr_Format(kind, "%s", std::string(status.message()).c_str());
    throw py::error_already_set();
}

bool Unlocked::interrupted() {
    lock();
    const bool raised = PyErr_CheckSignals() != 0;
    state_ = PyEval_SaveThread();
    return raised;
}

void Unlocked::lock() {
    try {
        PyEval_RestoreThread(state_);
    } catch (...) {
        while (true) pause();
    }
}

PYBIND11_MODULE(_engine, module) {
    module.attr("VERSION") = ZIGGURAT_VERSION;
    module.attr("LARGEST_SIDE") = kMaxSide;
    module.attr("FULL_STRENGTH") = kFullStrength;
    bind_games(module);
    bind_engine(module);
    bind_training(module);
}

}  // namespace ziggurat::python
