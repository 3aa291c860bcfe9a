#pragma once

#include <absl/status/statusor.h>

#include <utility>

// Early returns for absl::Status, which Abseil's own releases leave out.

#define RETURN_IF_ERROR(expression)                                          \
    do {                                                                     \
        if (absl::Status error_ = (expression); !error_.ok()) return error_; \
    } while (false)

// ASSIGN_OR_RETURN(const Color color, parse_color(word));
#define ASSIGN_OR_RETURN(target, expression) ZIGGURAT_ASSIGN_AT(__LINE__, target, expression)

#define ZIGGURAT_ASSIGN_AT(line, target, expression) ZIGGURAT_ASSIGN_VIA(line, target, expression)
#define ZIGGURAT_ASSIGN_VIA(line, target, expression)       \
    auto result_##line = (expression);                      \
    if (!result_##line.ok()) return result_##line.status(); \
    target = *std::move(result_##line)
