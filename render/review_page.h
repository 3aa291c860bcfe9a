#pragma once

#include <string>

#include "engine/api/review/review.h"

namespace ziggurat {

// One self-contained page.
std::string review_page(const Record& record, const Review& review);

}  // namespace ziggurat
