#include "luawe/compiler/compile.h"

#include "core/bytes/hash.h"
#include "luawe/compiler/generator.h"
#include "luawe/compiler/parser.h"

#include <algorithm>
#include <map>

namespace clew::luawe {

u64 digestOf(const Tree& tree, std::string_view text) {
    u64 digest = 0;
    for (const Span token : tree.tokens) digest = hashBytes(text.substr(token.begin, token.end - token.begin), digest);
    return digest;
}

Result<Chunk> compile(const Source& source, Coverage coverage) {
    Tree tree;
    try {
        Parser(source.text, tree).parseFile();
    } catch (SyntaxError& error) {
        return source.problem(error.at, std::move(error.message));
    }
    return generate(source, tree, coverage);
}

Result<Chunk> generate(const Source& source, Tree& tree, Coverage coverage) {
    Chunk chunk{.source = source, .digest = digestOf(tree, source.text)};
    try {
        for (const Expr& expr : tree.expressions) {
            const bool quoted = expr.is(Constant::Kind::String) &&
                                std::string_view("\"'").find(chunk.source.text[expr.at]) != std::string_view::npos;
            if (quoted) chunk.strings.push_back({expr.constant.text, expr.at});
        }

        // A global that is only ever updated has no value unless it is a builtin.
        std::map<std::string, size_t> plainly;
        for (const std::string& name : tree.assignedGlobals) ++plainly[name];
        for (const Expr* each : tree.updatedGlobals) --plainly[each->constant.text];
        for (const Expr* each : tree.updatedGlobals) {
            if (plainly[each->constant.text] == 0) chunk.builtins.push_back({each->constant.text, each->at});
        }

        // _G is the one builtin that scripts may change, so it cannot be a constant.
        chunk.globals = std::move(tree.assignedGlobals);
        chunk.globals.emplace_back("_G");
        std::ranges::sort(chunk.globals);
        chunk.globals.erase(std::unique(chunk.globals.begin(), chunk.globals.end()), chunk.globals.end());

        ChunkBuilder builder{chunk, tree, coverage == Coverage::On, &tree.functions.front()};
        Generator(builder, tree.functions.front()).generate(nullptr);
    } catch (SyntaxError& error) {
        return chunk.source.problem(error.at, std::move(error.message));
    }
    return chunk;
}

std::string withoutComments(std::string_view text) {
    std::vector<Span> tokens;
    for (Lexer lexer(text, &tokens); lexer.token().kind != Token::Kind::End;) lexer.take();
    std::string bare;
    bare.reserve(text.size());
    u32 end = 0;
    for (const Span token : tokens) {
        const std::string_view gap = text.substr(end, token.begin - end);
        const size_t lastLine = gap.rfind('\n') + 1;
        bare.append(std::ranges::count(gap, '\n'), '\n');
        for (const char c : gap.substr(lastLine)) bare += c == '\t' ? c : ' ';
        bare += text.substr(token.begin, token.end - token.begin);
        end = token.end;
    }
    return bare;
}

} // namespace clew::luawe
