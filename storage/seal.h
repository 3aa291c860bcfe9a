#pragma once

#include <string>
#include <string_view>

// A seal names the command that wrote a file and holds a checksum of the rest. It lets that command tell its
// own output, untouched since, from anything that a user made or edited.
namespace ziggurat {

// To be placed once in the text, where the format allows a remark.
std::string blank_seal(std::string_view command);

// Fills in the checksum of the text's last blank seal.
std::string sealed(std::string text, std::string_view command);

// For SVG and HTML: places the seal in a comment too.
std::string sealed_markup(std::string text, std::string_view command);

bool has_intact_seal(std::string text, std::string_view command);

}  // namespace ziggurat
