#pragma once

#include <absl/status/statusor.h>
#include <nlohmann/json.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/budget.h"
#include "engine/base/text.h"
#include "engine/board/position.h"

// A client's JSON may be nested to any depth, and the library copies and prints by recursion. So none of it
// is ever copied or printed: it is read through these, value by value.
namespace ziggurat::queries {

using Json = nlohmann::json;

template <class T>
using Reader = std::function<absl::StatusOr<T>(const Json&)>;

absl::StatusOr<std::string> as_text(const Json& value);
absl::StatusOr<bool> as_bool(const Json& value);
absl::StatusOr<Seconds> as_seconds(const Json& value);  // Above zero.
absl::StatusOr<Color> as_color(const Json& value);
Reader<std::int64_t> as_integer(std::int64_t least, std::int64_t most);
Reader<CellSet> as_cells(Geometry geometry);  // A list, in which "pass" is passed over.

// An error gives the item's index.
absl::Status for_each_item(const Json& list, const std::function<absl::Status(const Json&)>& use);

// The fields of an object. Each error begins with the field's name and a colon. A null counts as absent.
class Fields {
  public:
    explicit Fields(const Json& object) : object_(object) {}

    const Json* find(const char* name);

    template <class Read>
    auto required(const char* name, const Read& read) -> decltype(read(Json())) {
        const Json* value = find(name);
        auto result = value != nullptr ? read(*value) : absl::InvalidArgumentError("this field is required");
        return result.ok() ? result : in_context(name, result.status());
    }

    // Leaves `target` as it is if the field is absent.
    template <class Target, class Read>
    absl::Status read(const char* name, Target& target, const Read& read) {
        if (find(name) == nullptr) return absl::OkStatus();
        const auto result = required(name, read);
        if (result.ok()) target = *result;
        return result.status();
    }

    absl::Status for_each(const char* name, const std::function<absl::Status(const Json&)>& use);

    // The first few that nothing has asked for.
    std::vector<std::string> unused() const;

  private:
    const Json& object_;
    std::set<std::string> used_;
};

}  // namespace ziggurat::queries
