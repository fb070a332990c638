#pragma once

#include <string_view>

namespace clew::story {

/// The source of "@clew/novel" or of one of its parts, or nothing.
std::string_view scriptOfNovel(std::string_view module);

} // namespace clew::story
