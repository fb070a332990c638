#include "tool/analysis/shipped.h"

#include "core/bytes/hash.h"
#include "core/strings.h"
#include "luawe/compiler/compile.h"
#include "luawe/compiler/lexer.h"
#include "sim/saves/format1/format1.h"

#include <set>

namespace clew {
namespace {

/// Finds the scripts that the main one and the content can lead to.
class Reachable {
public:
    Reachable(const Game& game, Diagnostics& warnings) : content_(game.content), warnings_(warnings) {
        for (const luawe::Chunk& script : content_.scripts) unreached_[script.source.name] = &script;
        reach(content_.manifest.main.name);
        for (const Definitions::Use& use : game.definitions.hooks) reach(Definitions::splitHook(use.name).first);
        for (const Tag& tag : content_.kitTags) reachFrom(tag);
        while (!pending_.empty()) {
            const luawe::Chunk& script = *pending_.back();
            pending_.pop_back();
            reachFrom(script);
        }
    }

    [[nodiscard]] bool has(const std::string& script) const { return !unreached_.contains(script); }

private:
    void reach(std::string_view name) {
        if (const auto found = unreached_.find(name); found != unreached_.end())
            pending_.push_back(unreached_.extract(found).mapped());
    }

    void reachAllFrom(const std::string& start) {
        for (auto each = unreached_.lower_bound(start); each != unreached_.end() && each->first.starts_with(start);)
            pending_.push_back(unreached_.extract(each++).mapped());
    }

    void reachFrom(const Tag& tag) {
        for (const Attribute& attribute : tag.attributes) {
            for (const std::string_view name : splitWords(attribute.value, ",")) reach(name);
            if (attribute.key == "hook") reach(Definitions::splitHook(attribute.value).first);
        }
        for (const Tag& child : tag.children) reachFrom(child);
    }

    void reachFrom(const luawe::Chunk& script) {
        const std::string& from = script.source.name;
        for (const luawe::Mention& module : script.modules) {
            if (module.text.starts_with('@')) continue;
            errorOf([&] {
                for (const std::string& file : luawe::moduleFiles(from, module.text)) reach(file);
            });
        }
        for (const luawe::Mention& text : script.strings) reach(text.text);

        using Kind = luawe::Token::Kind;
        std::string_view before;
        for (luawe::Lexer lexer(script.source.text); lexer.token().kind != Kind::End;) {
            const luawe::Token name = lexer.take();
            const bool isMember = std::exchange(before, name.spelling) == ".";
            if (!name.is("require") || isMember || lexer.token().kind == Kind::String) continue;
            const bool isCall = lexer.accept("(");
            const luawe::Token& path = lexer.token();
            if (isCall && path.kind == Kind::String && lexer.peek().is(")")) continue;
            const bool goesOn = path.kind == Kind::TemplateBegin ||
                                (path.kind == Kind::String && lexer.peek().is(".."));
            reachComputed(script, name.span.begin, isCall && goesOn ? path.text : "");
        }
    }

    /// `start` is as much of a require's path as is written out.
    void reachComputed(const luawe::Chunk& script, u32 at, const std::string& start) {
        if (start.starts_with('@')) return;
        std::string prefix;
        // The letter stands for the rest of the path.
        errorOf([&] { prefix = GameFiles::resolve(script.source.name, start + 'x'); });
        if (start.starts_with('.') && !prefix.empty()) return reachAllFrom(prefix.substr(0, prefix.size() - 1));
        if (!unreached_.empty())
            warnings_.push_back(script.source.problem(at,
                R"(this may require any script, so all are shipped; begin its path with a string, as in "./levels/" .. name)"));
        reachAllFrom("");
    }

    const Content& content_;
    Diagnostics& warnings_;
    std::map<std::string, const luawe::Chunk*, std::less<>> unreached_;
    std::vector<const luawe::Chunk*> pending_;
};

/// It has nothing of the script but how many globals, functions and instructions it had, and the kits that it required.
/// So the game has the same hash and numbers its code as it did, which the saves of format 1 rely on.
luawe::Chunk hollowed(const luawe::Chunk& script, const luawe::Program& program) {
    luawe::Chunk hollow{.digest = hashBytes(script.source.name, script.digest)};
    hollow.code.assign(script.code.size(), luawe::compile({})->code.back());
    hollow.sites.resize(script.sites.size());
    for (const luawe::FunctionCode& function : script.functions)
        hollow.functions.push_back({.entry = function.entry, .end = function.end, .registers = function.registers});
    // A builtin's name decides what the global begins as. The others keep only their order.
    for (const std::string& name : script.globals) {
        const std::string stand = (hollow.globals.empty() ? "" : hollow.globals.back()) + ' ';
        hollow.globals.push_back(program.builtin(name).isNil() && name != "_G" ? stand : name);
    }
    for (const luawe::Mention& module : script.modules) {
        if (module.text.starts_with('@')) hollow.modules.push_back({module.text});
    }
    return hollow;
}

/// Its lines keep their numbers.
std::string shaderWithoutComments(std::string_view text) {
    std::string bare;
    while (!text.empty()) {
        const size_t end = text.starts_with("//")   ? text.find('\n')
                           : text.starts_with("/*") ? std::min(text.find("*/", 2), text.size()) + 2
                                                    : 0;
        const std::string_view comment = text.substr(0, end);
        bare += comment.empty() ? text[0] : ' ';
        bare.append(std::ranges::count(comment, '\n'), '\n');
        text.remove_prefix(std::max<size_t>(comment.size(), 1));
    }
    return bare;
}

} // namespace

std::vector<std::string> keepOnlyWhatRuns(Content& content, const Game& game, Diagnostics& warnings) {
    const Reachable reachable(game, warnings);
    std::vector<std::string> leftOut;
    for (luawe::Chunk& script : content.scripts) {
        const std::string name = script.source.name;
        if (reachable.has(name)) {
            script = std::move(*luawe::compile({name, luawe::withoutComments(script.source.text)}));
            continue;
        }
        script = hollowed(script, game.program);
        content.assets.erase(name);
        leftOut.push_back(name);
    }
    if (!leftOut.empty()) content.format1Fingerprint = format1::Reader(game).fingerprint();
    content.read = [read = std::move(content.read)](std::string_view path) {
        return kindOfFile(path) == AssetKind::Shader ? shaderWithoutComments(read(path)) : read(path);
    };
    return leftOut;
}

} // namespace clew
