#pragma once

#include "core/base.h"

#include <vector>

namespace clew::editor {

/// A stretch of a file that is written in one colour. It lasts until the next begins.
struct Phrase {
    enum Sort : u8 { Plain, Comment, Keyword, String, Number, Call };
    size_t begin = 0;
    Sort sort = Plain;
};

/// Unlike the compiler it takes any text, since it sees every half-typed one.
std::vector<Phrase> colourLuawe(std::string_view text);
std::vector<Phrase> colourMwl(std::string_view text);

} // namespace clew::editor
