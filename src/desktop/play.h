#pragma once // Public.

#include "player/console.h"
#include "player/service.h"

namespace clew {

/// The whole of main for a game that is made in C++: it takes the flags of `clew run`. exported.cpp has it.
int playGame(int argc, char** argv, const std::shared_ptr<const Game>& game, const Services& services = {});

} // namespace clew
