#pragma once

#include "engine/records/record.h"
#include "queries/fields.h"

// A record as the list `nodes`, which docs/api.md describes. It is flat, so that no depth can exhaust a
// stack.
namespace ziggurat::queries {

// Whether the moves are legal is not checked.
absl::StatusOr<Record> read_nodes(Fields& fields, const Geometry& geometry);

Json nodes_json(const Record& record);

}  // namespace ziggurat::queries
