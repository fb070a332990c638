#pragma once

#include "import/import.h"
#include "sim/world.h"

#include <gmock/gmock.h>

namespace clew::testing {

using ::testing::HasSubstr;
using ::testing::Not;

using Files = std::map<std::string, std::string, std::less<>>;

/// A game.mwl with the id "test", and these attributes.
std::string manifest(std::string_view attributes = "");

/// These add a game.mwl if there is none. The first throws if the game has a problem, and the second gives
/// every problem as it would be printed.
std::shared_ptr<const Game> gameOf(Files files, Game::Options options = {});
std::string problemsOf(Files files);

Files filesIn(const Path& folder);

/// A save's bytes without the scripts that it was made in, so that a changed game can use only its named data.
std::string namedOnly(const World& world);

/// A World, and all that it has said so far.
struct Playing {
    explicit Playing(World begun) : world(std::move(begun)) {}
    explicit Playing(Files files, const Start& start = {}) : world(gameOf(std::move(files)), start) {}
    explicit Playing(const std::string& script, std::string_view attributes = "");

    /// `input` is in the lines of an input file, with ticks counted from now.
    Playing& run(i64 ticks, std::string_view input = "");
    Requests tick(const Input& input = {});
    /// Throws if there is no thing of that name.
    const Thing& thing(std::string_view name);

    World world;
    std::string printed;
    std::string errors;
    std::string warnings;
};

} // namespace clew::testing
