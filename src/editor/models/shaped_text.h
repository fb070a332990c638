#pragma once

#include "text/typeset.h"

namespace clew::editor {

/// One line as the engine sets it, in order and shaped, with the place of each grapheme for a caret to go by.
struct ShapedText {
    struct Cell {
        size_t begin = 0; ///< In bytes.
        size_t end = 0;
        float left = 0; ///< As a share of the text's size.
        float right = 0;
        bool isRightToLeft = false;
    };

    ShapedText(const Fonts& fonts, std::string_view text, std::string_view font, Direction direction);

    Typeset set;
    std::vector<Cell> cells; ///< In the order of reading.
};

/// The parts of a line of code that are each set by themselves, so that right-to-left words do not move the code around
/// them: the inside of a string, or else the rest of a comment or a value. Each has a character that `needsShaping`.
std::vector<std::string_view> shapedPartsOfCode(std::string_view line, bool (*needsShaping)(char32_t));

} // namespace clew::editor
