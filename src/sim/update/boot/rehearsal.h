#pragma once

// Runs a boot, or anything else that scripts do to set a game up, only to see what it makes.

#include "sim/update/side.h"

namespace clew::update {

using Act = std::function<void(Tick& tick)>;

struct Rehearsal {
    /// The Side's Program. Some of its instructions are replaced meanwhile.
    luawe::Program& program;
    /// One that has done the same before, perhaps in older code. Tasks go as far as they had there, and calls that draw
    /// random numbers get the same ones.
    const Side* guide = nullptr;
    /// Unless it is 0, they get other ones.
    u64 salt = 0;

    struct Outcome {
        Diagnostics errors;
        bool drew = false;
        /// The wait that a task could not be taken past, so that it has not got as far as in the guide.
        std::optional<Diagnostic> stuck;
    };
    /// Adds what the act makes to the Side's record. Its requests are discarded.
    Outcome run(Side& side, const Act& act) const;
};

/// A World as the record's boot found it.
World worldBeforeBoot(
    const std::shared_ptr<const Game>& game, std::shared_ptr<const luawe::Program> program, const BootRecord& record);

/// While it lasts, starting or requiring a script runs the retired one that it took the place of.
class InOldCode {
public:
    explicit InOldCode(luawe::Program& program) : program_(program) { swapBodies(); }
    InOldCode(const InOldCode&) = delete;
    InOldCode& operator=(const InOldCode&) = delete;
    ~InOldCode() { swapBodies(); }

private:
    void swapBodies();

    luawe::Program& program_;
};

} // namespace clew::update
