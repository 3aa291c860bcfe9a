#pragma once

#include "engine/api/review/review.h"

// A review written into its record.
namespace ziggurat {

// With a comment on each move, and the better line as a variation at each mistake. These replace those of an
// earlier review.
Record annotated(Record record, const Review& review);

// Without the comments, marks and variations of any review. What a user has added or changed stays, and each
// node keeps its id.
Record without_annotations(Record record);

}  // namespace ziggurat
