#pragma once

#include "debug/looking/line.h"

namespace clew::debug {

/// A copy of a game in the middle of a tick, with the frames that were running. Nothing that is done to it reaches the
/// game.
class Snapshot {
public:
    void take(Tick& tick);

    /// They point into this.
    Frames running();
    /// From the collector, for as long as this lasts.
    void keep(Value value) { world.play.memory.globals.push_back(value); }
    /// Runs `look(tick)`.
    template <class Look> auto within(Look look) {
        Tick tick(world, requests);
        tick.vm.keepToInterpreter();
        return look(tick);
    }
    /// Runs a line here, which may change anything. `program` is a copy of the World's, and gets the line.
    Outcome evaluate(const Line& line, const Context& context, const std::shared_ptr<luawe::Program>& program);

    World world;
    Requests requests; ///< Of what has been run here.
    Moment moment;
    Phase phase = Phase::Listening;
    size_t printed = 0; ///< How much its tick had.

private:
    struct Held {
        Frame frame;
        size_t first = 0; ///< Where its registers are among the values.
    };
    std::vector<Held> frames_;
    std::vector<Value> values_;
};

} // namespace clew::debug
