#pragma once

#include "kits/adventure/state.h"
#include "support/outside.h"
#include "support/playing.h"

namespace clew::adventure {

/// A game of 320 by 200 whose script has the module as `a`, its steps as `Act`, and a character `ada`.
inline testing::Files adventureOf(const std::string& script) {
    return {{"game.mwl", testing::manifest("kit=adventure\nwidth=320\nheight=200\nscaling=integer")},
        {"main.luau", R"(local a = require("@clew/adventure") local Act = a.Act )"
                      R"(local ada = a.character({ name = "ada", start = { 160, 150 } }) )" +
                          script}};
}

struct Adventuring : testing::Playing {
    explicit Adventuring(const std::string& script) : Playing(adventureOf(script)) { run(3); }

    Adventure& state() { return world.play.kit<Adventure>(); }
    Actor& ada() { return state().actor("ada"); }
    Adventuring& click(int x, int y, i64 ticks = 3) {
        run(ticks, fmt::format("0 click {} {}", x, y));
        return *this;
    }
    Adventuring& press(std::string_view action, i64 ticks = 3) {
        run(ticks, fmt::format("0 down {0}\n1 up {0}", action));
        return *this;
    }
    std::string said() { return state().lines.empty() ? "" : state().lines.back().reveal.text.source; }
    /// What it has printed since this was last asked.
    std::string heard() { return std::exchange(printed, {}) + errors; }
};

} // namespace clew::adventure
