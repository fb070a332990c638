#include "tool/analysis/shipped.h"

#include "core/bytes/hash.h"
#include "import/usage.h"
#include "luawe/compiler/compile.h"
#include "sim/saves/format1/format1.h"

namespace clew {
namespace {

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
    for (const luawe::Mention& module : script.allModules()) {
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
    std::vector<std::string> hooked;
    for (const Definitions::Use& use : game.definitions.hooks) hooked.push_back(Definitions::splitHook(use.name).first);
    const Usage usage(game.content, game.content.kitTags, std::move(hooked));
    if (!std::ranges::all_of(
            content.scripts, [&](const luawe::Chunk& each) { return usage.isRequired(each.source.name); }))
        warnings.insert(warnings.end(), usage.wildRequires.begin(), usage.wildRequires.end());
    std::vector<std::string> leftOut;
    for (luawe::Chunk& script : content.scripts) {
        const std::string name = script.source.name;
        if (usage.mayRun(name)) {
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
