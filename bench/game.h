#pragma once

#include "import/import.h"
#include "sim/world.h"

namespace clew {

/// A blank game of one script and any other files, after its first tick.
inline World worldOf(
    const std::string& script, std::map<std::string, std::string, std::less<>> files = {}, const Kits& kits = {}) {
    files.insert({{"main.luau", script}, {"game.mwl", "[game]\nid=bench\n[/game]"}});
    Diagnostics problems;
    const auto game = importGame(GameFiles::inMemory(std::move(files)), kits, problems);
    if (!game) raise("{}", problems[0].text());
    World world(game, {});
    if (const Requests requests = step(world, {}); !requests.errors.empty()) raise("{}", requests.errors[0].text());
    return world;
}

} // namespace clew
