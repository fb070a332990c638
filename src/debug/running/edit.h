#pragma once

#include "debug/looking/line.h"

namespace clew::debug {

/// A line that changes the game in the middle of a tick. It is part of that tick's input, so it is recorded, and
/// happens again whenever the tick is run again.
struct Edit {
    u64 point = 0;
    Context context;
    std::string line;

    [[nodiscard]] InputEvent event() const;
    /// Whether it is an Edit at a later point than that.
    static bool isAfter(const InputEvent& event, u64 point);
};

/// For Game::Options.
Requests stepWithLines(World& world, const Input& input, luawe::Probe* probe);

} // namespace clew::debug
