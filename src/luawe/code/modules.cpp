#include "luawe/code/modules.h"

#include "core/describe.h"
#include "core/strings.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clew::luawe {
namespace {

std::string_view withoutEnding(std::string_view path) {
    return isScriptFile(path) ? path.substr(0, path.rfind('.')) : path;
}

std::string_view folderOf(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

void addFilesAt(std::vector<std::string>& files, std::string_view folder, std::string_view path) {
    std::vector<std::string_view> parts = splitWords(folder, "/");
    for (const std::string_view part : splitWords(path, "/")) {
        if (part == ".." && !parts.empty() && parts.back() != "..")
            parts.pop_back();
        else if (part != ".")
            parts.push_back(part);
    }
    const std::string whole = fmt::format("{}", fmt::join(parts, "/"));
    const std::string stem(withoutEnding(whole));
    if (stem != whole) files.push_back(whole);
    for (const char* ending : {".luau", ".lua"}) files.push_back(stem + ending);
    for (const char* name : {"init.luau", "init.lua"}) files.push_back(stem + (stem.empty() ? "" : "/") + name);
}

/// That of the nearest folder.
const Alias* findAlias(std::span<const Alias> aliases, std::string_view from, std::string_view name) {
    const Alias* found = nullptr;
    for (const Alias& each : aliases) {
        if (!from.starts_with(each.folder) || !std::ranges::equal(name, each.name, {}, toLower)) continue;
        if (!found || each.folder.size() > found->folder.size()) found = &each;
    }
    return found;
}

} // namespace

std::vector<std::string> moduleFiles(std::string_view from, std::string_view path, std::span<const Alias> aliases) {
    const std::string_view folder = folderOf(from);
    const bool isInit = withoutEnding(from.substr(folder.size())) == "init";
    std::vector<std::string> files;
    if (path.starts_with('@')) {
        const std::string_view name = path.substr(1, path.find('/') - 1);
        const std::string_view rest = path.substr(1 + name.size());
        if (name == "self")
            addFilesAt(files, isInit ? folder : withoutEnding(from), rest);
        else if (const Alias* alias = findAlias(aliases, from, name))
            addFilesAt(files, alias->target, rest);
    } else if (path.starts_with("./") || path.starts_with("../")) {
        addFilesAt(files, folder, path);
        // To Luau an init file stands for its folder, and its paths begin beside that.
        if (isInit) addFilesAt(files, folder, fmt::format("../{}", path));
    } else {
        std::string meant(withoutEnding(path));
        std::ranges::replace(meant, '.', '/');
        raise("a path to require must begin with ./ or ../ or @; did you mean './{}'?", meant);
    }
    return files;
}

const Type& Alias::describe() {
    static const Type type = record<Alias>("Alias", "",
        {internal("folder", &Alias::folder), internal("name", &Alias::name), internal("target", &Alias::target)});
    return type;
}

} // namespace clew::luawe
