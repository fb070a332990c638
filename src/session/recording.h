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

    /// What a flag, a var or the like must be before that tick.
    struct Expectation {
        i64 tick = 0;
        std::string name;
        std::string value; ///< As outcomeOf spells it.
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
    std::vector<Expectation> expectations; ///< By tick.
    std::optional<i64> end;
    bool expectsAll = true; ///< If it was recorded: whatever its last expectations do not name must be nil.

    /// Ends it where the World is, and expects all of its outcome.
    void endAt(const World& world);
    /// How the World differs from what is expected of it now, if it does.
    [[nodiscard]] std::optional<std::string> disappointment(const World& world) const;

    [[nodiscard]] Input inputAt(i64 tick) const;
    /// Forgets all from that tick on.
    void cutAt(i64 tick);
    /// Its end, or else enough for all its lines.
    [[nodiscard]] i64 length() const;

    [[nodiscard]] std::string text() const;
    static Result<Recording> parse(const Source& source, const Content& content);
    /// The same from a file's bytes.
    static Result<Recording> read(std::string_view name, std::string_view bytes, const Content& content);
};

} // namespace clew
