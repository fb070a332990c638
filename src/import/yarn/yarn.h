// A game's .yarn files, which become scripts that kits/story runs.
#pragma once

#include "content/content.h"
#include "import/game_files.h"
#include "import/yarn/syntax.h"
#include "luawe/compiler/compile.h"

namespace clew::yarn {

constexpr std::string_view storyModule = "@clew/story";
constexpr std::string_view novelModule = "@clew/novel";

inline bool isStoryFile(std::string_view path) { return path.ends_with(".yarn"); }

/// It is whole only if nothing was added to `problems`.
Story read(std::span<const Source> sources, Diagnostics& problems);
/// A script for each file, or none if it adds to `problems`.
std::vector<luawe::Chunk> compile(
    std::span<const Source> sources, Diagnostics& problems, luawe::Coverage coverage = luawe::Coverage::Off);
/// Adds a game's story to its scripts, if they require it or if it is all that the game has.
void addStory(const GameFiles& files, Content& content, Diagnostics& problems, luawe::Coverage coverage);

/// The story that a game was made with, read again.
struct Manuscript {
    explicit Manuscript(const Content& content);

    std::vector<Source> sources;
    Story story;
};

} // namespace clew::yarn
