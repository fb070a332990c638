#pragma once

// MWL's lowest level, which the preprocessor, the parser and the formatter share.

#include "content/mwl/tag.h"

namespace clew::mwl {

/// A limit was reached, so there is no going on.
struct TooLarge : std::length_error {
    using std::length_error::length_error;
};

/// One trimmed line or, where a quoted value or a macro's use runs on, several.
struct Line {
    std::string_view text;
    u32 number = 0;
    u32 column = 0;
};

/// Blank lines are kept, with no text.
std::vector<Line> linesOf(std::string_view text);

/// The word after the # of a line that the preprocessor reads, or nothing for a comment or any other line.
std::string_view directiveOf(std::string_view line);

bool isName(std::string_view name);

/// Where the } is that closes the { at `opening`, past any quotes and inner braces, or npos.
size_t closingBrace(std::string_view text, size_t opening);

} // namespace clew::mwl
