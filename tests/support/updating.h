#pragma once

// Two versions of a game in one text: `<<old|new>>` is the part that an update changes.

#include "sim/saves/save.h"
#include "support/playing.h"

namespace clew::testing {

/// With `<<a|b|c>>` there are three. A part with too few has its last in the later versions.
Files versionOf(Files files, size_t version);

/// Plays the first version, and then brings its save into each of the others.
struct Updating {
    Updating(Files given, i64 ticks, std::string_view input = "");
    explicit Updating(const std::string& script, i64 ticks = 150, std::string_view input = "")
        : Updating(Files{{"main.luau", script}}, ticks, input) {}

    /// What the next version prints in that many ticks, followed by its errors. It must not have gone back.
    std::string next(i64 ticks = 180, std::string_view input = "");

    Files files;
    size_t version = 0;
    Playing playing;
    std::string leftovers; ///< Of the last update.
};

} // namespace clew::testing
