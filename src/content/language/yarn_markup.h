// The markup of a Yarn line, such as [b] and [plural]. A translation has it too, so it is read as the line is shown.
#pragma once

#include "core/base.h"

#include <optional>
#include <span>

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

/// In `source` a placeholder is {name}, a brace is doubled, and \ escapes a bracket. A choice by a value that is not
/// among `values` is no mistake, so a line can be checked before it has any.
Rendered render(std::string_view source, std::string_view language, std::span<const Shown> values = {});

} // namespace clew::yarn
