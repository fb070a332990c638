#pragma once

#include "debug/searching/identity.h"
#include "debug/searching/target.h"

namespace clew::debug {

/// A data breakpoint. It compares its target from point to point, so it sees the engine's changes as well as scripts'.
class Watch {
public:
    /// The target is as it was seen at that moment. Refuses what cannot be watched.
    Watch(Timeline& timeline, Target watched, Moment moment);

    const Target target;
    bool isLost = false; ///< The run has changed, and its target cannot be found in the new one.

    /// The run has changed from that tick on.
    void noteChangeAt(i64 tick, const Game& game);

    /// Finds now what `begin` will need, so that copies of this do not each have to.
    void prepareFor(const Timeline::Segment& segment) {
        if (identity_) identity_->lifeIn(segment);
    }

    // A pass begins with a segment, and calls these. Those that give a text tell of a change since the last point.
    void begin(const Timeline::Segment& segment, Tick& tick);
    /// `mayHaveChanged` is false if the last point could write nothing but registers.
    std::optional<std::string> reach(Tick& tick, Moment now, bool mayHaveChanged);
    /// For a local, in place of that. It is called at the instructions of the target's frame.
    std::optional<std::string> reachInFrame(Tick& tick, u32 pc);
    std::optional<std::string> replaced(Tick& tick, Moment now);
    void sweeps(Tick& tick);

private:
    std::optional<std::string> compare(Tick& tick, Reading reading);
    [[nodiscard]] Reading read(Tick& tick) const;
    void findVariable(const luawe::Program& program);

    std::optional<Identity> identity_;
    std::optional<Identity::Life> coming_; ///< Later in this pass.
    Value holder_;
    std::optional<u32> global_;
    // A local's register, and the instructions that it is in scope for.
    u8 slot_ = 0;
    u32 from_ = 0;
    u32 to_ = 0;
    std::optional<Reading> last_; ///< A local has none while it is out of scope, or has not been seen yet.
    std::string lastSummary_;
};

} // namespace clew::debug
