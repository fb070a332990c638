#pragma once

#include "core/source.h"
#include "sim/world.h"

namespace clew {

/// An input file: written by a person, or recorded from play. docs/formats.md has its lines.
struct Recording {
    struct Line {
        i64 tick = 0;
        InputEvent event;
    };
    /// The World's hash before that tick.
    struct Check {
        i64 tick = 0;
        u64 hash = 0;
    };

    /// It was recorded, so it has the answers to the game's requests and needs no store.
    bool recorded = false;
    u64 fingerprint = 0; ///< Of the game that it was recorded in. Its hashes mean nothing in another.
    std::optional<u64> seed;
    Settings settings;
    Profile profile;
    std::string from; ///< The save that it begins with, if any.

    std::vector<Line> lines; ///< By tick.
    std::vector<Check> checks;
    std::optional<i64> end;
    std::optional<u64> outcome; ///< See outcomeOf.

    [[nodiscard]] Input inputAt(i64 tick) const;
    /// Forgets all from that tick on.
    void cutAt(i64 tick);
    /// Its end, or else the tick after its last line.
    [[nodiscard]] i64 length() const { return end.value_or(lines.empty() ? 0 : lines.back().tick + 1); }

    [[nodiscard]] std::string text() const;
    static Result<Recording> parse(const Source& source, const Content& content);
    /// The same from a file's bytes.
    static Result<Recording> read(std::string_view name, std::string_view bytes, const Content& content);
};

/// A hash of the flags, the vars, the place and the profile, which most changes to a game's scripts leave alone.
u64 outcomeOf(const World& world);

} // namespace clew
