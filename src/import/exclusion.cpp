#include "import/exclusion.h"

#include "core/strings.h"
#include "import/imported.h"
#include "import/json.h"
#include "import/mwl/mwl.h"

#include <algorithm>

namespace clew {
namespace {

/// Whether it matches the path or a folder that the path is in.
bool matchesPath(std::string_view pattern, std::string_view path) {
    size_t star = std::string_view::npos;
    size_t starEnds = 0;
    for (size_t p = 0, at = 0;;) {
        if (p == pattern.size() && (at == path.size() || path[at] == '/')) return true;
        if (p < pattern.size() && pattern[p] == '*') {
            star = ++p;
            starEnds = at;
        } else if (p < pattern.size() && at < path.size() && pattern[p] == path[at]) {
            ++p;
            ++at;
        } else if (star != std::string_view::npos && starEnds < path.size()) {
            p = star;
            at = ++starEnds;
        } else {
            return false;
        }
    }
}

/// LDtk puts copies of a project in a folder of the project's name, unless it is told another.
std::string backupFolderOf(const GameFiles& files, const std::string& project) {
    std::string folder = project.substr(0, project.rfind('.')) + "/backups";
    const Source source = sourceOf(files, project);
    constexpr std::string_view key = "\"backupRelPath\":";
    if (const size_t at = source.text.find(key);
        at != std::string::npos && trim(std::string_view(source.text).substr(at + key.size())).starts_with('"'))
        folder = GameFiles::resolve(project, JsonDocument(source).root()["backupRelPath"].text());
    return folder + '/';
}

} // namespace

/// What is excluded may be MWL that cannot be read, so the rest is read only if game.mwl needs its macros.
std::string manifestAttribute(const GameFiles& files, std::string_view key) {
    if (!files.has("game.mwl")) return {};
    std::vector<std::string> all;
    std::ranges::copy_if(files.paths, std::back_inserter(all),
        [](const std::string& path) { return path.ends_with(".mwl") && !path.starts_with("tests/"); });
    for (const std::vector<std::string>& paths : {std::vector<std::string>{"game.mwl"}, all}) {
        Diagnostics later;
        for (const Tag& tag : mwl::read(files, paths, later).value_or(std::vector<Tag>())) {
            if (tag.name == "game") return std::string(tag[key]);
        }
    }
    return {};
}

GameFiles withoutExcluded(GameFiles files, Diagnostics& warnings) {
    const std::string patterns = manifestAttribute(files, "exclude");
    for (std::string_view pattern : splitWords(patterns, ",")) {
        if (pattern.ends_with('/')) pattern.remove_suffix(1);
        const auto matches = [&](const std::string& path) { return matchesPath(pattern, path); };
        if (std::ranges::none_of(files.paths, matches))
            warnings.push_back(
                {.file = "game.mwl", .message = fmt::format("exclude has '{}', which matches no file", pattern)});
        std::erase_if(
            files.paths, [&](const std::string& path) { return matches(path) && !path.starts_with("tests/"); });
    }
    for (const std::string& project : std::vector(files.paths)) {
        if (!project.ends_with(".ldtk") || !files.has(project)) continue;
        try {
            const std::string folder = backupFolderOf(files, project);
            if (!project.starts_with(folder))
                std::erase_if(files.paths, [&](const std::string& path) { return path.starts_with(folder); });
        } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): importing the project reports it.
        }
    }
    return files;
}

} // namespace clew
