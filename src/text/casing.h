#pragma once

#include <string>
#include <string_view>

namespace clew {

// `language` matters for the dotted and dotless i of Turkish.
std::string upperCased(std::string_view text, std::string_view language);
std::string lowerCased(std::string_view text, std::string_view language);
/// The same for two texts that differ only in case, in their kinds of apostrophe and space, or in what is invisible.
std::string folded(std::string_view text, std::string_view language);

} // namespace clew
