#include "tool/analysis/literals.h"

#include "luawe/compiler/lexer.h"

namespace clew {

std::vector<Literal> literalsIn(const Content& content) {
    std::vector<Literal> literals;
    for (const luawe::Chunk& script : content.scripts) {
        std::array<std::string_view, 4> before;
        std::vector<std::string_view> callees(1);
        for (luawe::Lexer lexer(script.source.text); lexer.token().kind != luawe::Token::Kind::End;) {
            luawe::Token token = lexer.take();
            if (token.is("(")) callees.push_back(before[0]);
            if (token.is(")") && callees.size() > 1) callees.pop_back();
            if (token.kind == luawe::Token::Kind::String && !token.spelling.starts_with('[')) {
                literals.push_back({&script.source, token.span.begin, std::move(token.text), before,
                    lexer.token().spelling, callees.back()});
            }
            before = {token.spelling, before[0], before[1], before[2]};
        }
    }
    return literals;
}

} // namespace clew
