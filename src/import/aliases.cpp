#include "import/aliases.h"

#include "core/strings.h"
#include "import/imported.h"
#include "import/json.h"

namespace clew {
namespace {

/// Luau's comments begin with -- as well, where JSON's readers know only //.
Source withSlashedComments(Source source) {
    bool isQuoted = false;
    for (size_t at = 0; at + 1 < source.text.size(); ++at) {
        isQuoted = source.text[at] != '\n' && isQuoted != (source.text[at] == '"');
        if (!isQuoted && source.text.compare(at, 2, "--") == 0) source.text.replace(at, 2, "//");
    }
    return source;
}

void addAliases(const GameFiles& files, const std::string& path, std::vector<luawe::Alias>& aliases) {
    const JsonDocument document(withSlashedComments(sourceOf(files, path)), true);
    for (const auto& [name, target] : document.root()["aliases"].members()) {
        luawe::Alias alias{path.substr(0, path.rfind('/') + 1), std::string(name)};
        std::ranges::transform(alias.name, alias.name.begin(), toLower);
        // That one leads an editor to the types of the engine's modules.
        if (alias.name == "clew") continue;
        // Many name folders of tools that are outside the game, and that no script of it requires.
        const std::string_view written = target.text();
        if (written.starts_with('~') || errorOf([&] { alias.target = GameFiles::resolve(path, written); })) continue;
        aliases.push_back(std::move(alias));
    }
}

} // namespace

std::vector<luawe::Alias> readAliases(const GameFiles& files, Diagnostics& warnings) {
    std::vector<luawe::Alias> aliases;
    for (const std::string& path : files.paths) {
        if (std::string_view(path).substr(path.rfind('/') + 1) != luauSettingsFile) continue;
        try {
            placed({path}, [&] { addAliases(files, path, aliases); });
        } catch (const Misread& misread) {
            warnings.push_back(misread.problem);
        }
    }
    return aliases;
}

} // namespace clew
