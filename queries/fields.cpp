#include "queries/fields.h"

#include <cmath>

#include "engine/base/try.h"
#include "engine/board/notation.h"

namespace ziggurat::queries {
namespace {

absl::Status expected(const std::string& what) { return absl::InvalidArgumentError("expected " + what); }

}  // namespace

absl::StatusOr<std::string> as_text(const Json& value) {
    if (!value.is_string()) return expected("a string");
    return value.get<std::string>();
}

absl::StatusOr<bool> as_bool(const Json& value) {
    if (!value.is_boolean()) return expected("true or false");
    return value.get<bool>();
}

absl::StatusOr<Seconds> as_seconds(const Json& value) {
    constexpr double kLongest = 1e8;  // KataGo's clients write "no limit" as a huge number.
    if (!value.is_number() || !(value.get<double>() > 0)) return expected("a number of seconds above 0");
    return Seconds(std::min(value.get<double>(), kLongest));
}

absl::StatusOr<Color> as_color(const Json& value) {
    ASSIGN_OR_RETURN(const std::string text, as_text(value));
    return parse_color(text);
}

Reader<std::int64_t> as_integer(std::int64_t least, std::int64_t most) {
    return [=](const Json& value) -> absl::StatusOr<std::int64_t> {
        const double number = value.is_number() ? value.get<double>() : NAN;
        if (number != std::floor(number) || number < static_cast<double>(least) ||
            number > static_cast<double>(most))
            return expected(absl::StrCat("a whole number from ", least, " to ", most));
        return static_cast<std::int64_t>(number);
    };
}

Reader<CellSet> as_cells(Geometry geometry) {
    return [=](const Json& list) -> absl::StatusOr<CellSet> {
        CellSet cells;
        RETURN_IF_ERROR(for_each_item(list, [&](const Json& item) -> absl::Status {
            ASSIGN_OR_RETURN(const std::string text, as_text(item));
            if (lower(text) == "pass") return absl::OkStatus();
            ASSIGN_OR_RETURN(const Cell cell, parse_cell(geometry, text));
            cells.insert(cell);
            return absl::OkStatus();
        }));
        return cells;
    };
}

absl::Status for_each_item(const Json& list, const std::function<absl::Status(const Json&)>& use) {
    if (!list.is_array()) return expected("a list");
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (const absl::Status status = use(list[i]); !status.ok())
            return in_context(absl::StrCat("item ", i), status);
    }
    return absl::OkStatus();
}

const Json* Fields::find(const char* name) {
    used_.insert(name);
    const auto found = object_.find(name);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
}

absl::Status Fields::for_each(const char* name, const std::function<absl::Status(const Json&)>& use) {
    const Json* list = find(name);
    return list == nullptr ? absl::OkStatus() : in_context(name, for_each_item(*list, use));
}

std::vector<std::string> Fields::unused() const {
    constexpr std::size_t kMost = 8;
    std::vector<std::string> names;
    for (auto field = object_.begin(); field != object_.end() && names.size() < kMost; ++field) {
        if (!used_.contains(field.key())) names.push_back(field.key());
    }
    return names;
}

}  // namespace ziggurat::queries
