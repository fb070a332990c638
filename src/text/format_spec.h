// Python's format specs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clew {

/// Nothing if Python would refuse the spec. A whole number counts as an integer, and `language` is for the type n.
std::optional<std::string> formatNumber(double number, std::string_view spec, std::string_view language = "en");
std::optional<std::string> formatString(std::string_view text, std::string_view spec);

} // namespace clew
