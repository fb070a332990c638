// The files in which a game's lines are spoken.
#pragma once

#include "import/po.h"
#include "sim/game.h"

#include <functional>
#include <map>

namespace clew {

/// The paths of each line's, in every language, by its id.
using Recordings = std::multimap<std::string, std::string>;

Recordings recordingsOf(const Content& content);

/// A line with no id of its own is recorded under one that is made of its words. Gives the new path of each file whose
/// line has been reworded between two templates. `mayShow` says whether the game may still use an old entry.
std::map<std::string, std::string> rewordedRecordings(const Game& game, std::vector<po::Entry> before,
    std::vector<po::Entry> now, const std::function<bool(const po::Entry&)>& mayShow);

} // namespace clew
