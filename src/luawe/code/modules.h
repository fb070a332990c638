#pragma once

// What the path that is given to `require` means.

#include "core/describe/type.h"

namespace clew::luawe {

/// A line of a .luaurc. Both paths begin at the game's folder.
struct Alias {
    std::string folder; ///< It holds for the scripts under this. It is empty, or ends in a slash.
    std::string name;   ///< In lower case, and without its @.
    std::string target;

    static const Type& describe();
};

constexpr bool isScriptFile(std::string_view path) { return path.ends_with(".luau") || path.ends_with(".lua"); }

/// The files that `require(path)` in the script `from` may mean, most likely first. There are none for a module of the
/// host's. Refuses a malformed path.
std::vector<std::string> moduleFiles(std::string_view from, std::string_view path, std::span<const Alias> aliases);

} // namespace clew::luawe
