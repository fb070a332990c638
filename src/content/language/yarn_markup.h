// The markup of a Yarn line, such as [b] and [plural]. A translation has it too, so it is read as the line is shown.
#pragma once

#include "core/base.h"

#include <optional>
#include <span>
#include <vector>

namespace clew::yarn {

/// What a placeholder stands for.
struct Shown {
    std::string name;
    std::string words;
    std::optional<double> number;
};

struct Rendered {
    std::string frame;   ///< In Clew's own markup, with its placeholders still to be filled.
    std::string mistake; ///< The first. What cannot be read stays in the frame as it was written.
};

/// A piece of markup that is not replaced by words, such as [wave size=2].
struct Attribute {
    struct Property {
        std::string name;
        std::string value;
        bool isQuoted = false;
    };
    std::string name;
    std::vector<Property> properties;
};

/// A character for private use, which stands where an attribute begins. The next one stands where it ends.
constexpr char32_t markOfAttribute(size_t position) { return static_cast<char32_t>(0xF0000 + 2 * position); }

/// In `source` a placeholder is {name}, a brace is doubled, and \ escapes a bracket. A choice by a value that is not
/// among `values` is no mistake, so a line can be checked before it has any. With `attributes`, the frame has
/// no styles: all such markup is added to that list, and leaves its marks in the frame.
Rendered render(std::string_view source, std::string_view language, std::span<const Shown> values = {},
    std::vector<Attribute>* attributes = nullptr);

} // namespace clew::yarn
