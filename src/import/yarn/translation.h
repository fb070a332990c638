#pragma once

#include "import/yarn/syntax.h"

namespace clew::yarn {

/// As a string of Luawe.
std::string literalOf(std::string_view text);

/// Writes a checked story's expressions in Luawe, in which `y` is a reader of kits/story/reader.luau.
struct Translation {
    const Story& story;

    [[nodiscard]] std::string operator()(const Expression& expression) const;
    [[nodiscard]] std::string operator()(const Word& word) const;
    /// Where `state` keeps a variable.
    [[nodiscard]] std::string placeOf(const std::string& variable) const;

private:
    [[nodiscard]] std::string variable(const std::string& name) const;
    [[nodiscard]] std::string call(const Expression& called) const;
    [[nodiscard]] std::string operation(const Expression& whole) const;
};

} // namespace clew::yarn
