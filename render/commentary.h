#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/api/review/review.h"

// A review in words, the same for the terminal, the page and SGF.
namespace ziggurat {

inline constexpr std::size_t kShownMoves = 8;

// The start of a line of play.
std::span<const Cell> shown(const std::vector<Cell>& line);

// Such as "Move 12, White c5".
std::string stage_label(const Stage& stage);

// Who is ahead, and the play expected.
std::string outlook(const Stage& stage);

std::string criticism(const Review& review, const Mistake& mistake);

// That no losing move was proved, and what would find it. Empty if one was, or if there is none to find.
std::string unproved_loss(const Review& review);

// Such as "White resigned".
std::string ending_label(const Ending& ending);

// For a game that was thrown_away().
std::string ending_criticism(const Review& review);

// For a review with an explanation, and for one without.
std::string proof_heading(const Review& review);
inline constexpr const char* kNoProof = "No proof was found for the last position.";

// Paragraphs.
std::vector<std::string> reasons(const Explanation& why);

// The worst mistakes and the proof, as lines.
std::string review_summary(const Review& review);

}  // namespace ziggurat
