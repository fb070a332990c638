#include "tool/analysis/guards.h"

#include "core/strings.h"
#include "luawe/compiler/lexer.h"

#include <algorithm>

namespace clew {

std::set<std::string, std::less<>> guardedNamesIn(const Source& script) {
    const auto isAny = [](std::string_view word, std::string_view words) {
        return std::ranges::count(splitWords(words), word) > 0;
    };
    std::vector<std::string_view> tokens(2);
    for (luawe::Lexer lexer(script.text); lexer.token().kind != luawe::Token::Kind::End;)
        tokens.push_back(lexer.take().spelling);
    tokens.resize(tokens.size() + 3);

    std::set<std::string, std::less<>> guarded;
    for (size_t i = 2; i + 3 < tokens.size(); ++i) {
        if (tokens[i].empty() || !isWordCharacter(tokens[i][0]) || tokens[i - 1] == "." || tokens[i - 1] == ":")
            continue;
        const bool hasMember = tokens[i + 1] == ".";
        const std::string_view after = tokens[i + (hasMember ? 3 : 1)];
        const bool isUsed = after.find_first_of("(.:[{\"'") == 0;
        const bool isTested = isAny(tokens[i - 1], "or not") || isAny(after, "or and then == ~=") ||
                              (tokens[i - 1] == "(" && isAny(tokens[i - 2], "type typeof pcall"));
        if (isTested && !isUsed)
            guarded.insert(hasMember ? fmt::format("{}.{}", tokens[i], tokens[i + 2]) : std::string(tokens[i]));
    }
    return guarded;
}

bool isOfAnotherLua(std::string_view path) {
    constexpr std::string_view names =
        "load loadstring loadfile dofile setfenv getfenv module package io os debug jit ffi bit "
        "_ENV arg love lovr ngx script workspace Instance warn math table string coroutine utf8";
    return std::ranges::count(splitWords(names), path.substr(0, path.find('.'))) > 0;
}

} // namespace clew
