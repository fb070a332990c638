#pragma once

#include "sim/world.h"

#include <map>

namespace clew {

/// Tells a game that is being played from one that is idle or at its title screen, with no help from its scripts.
///
/// A new game that shows a menu or buttons is at its title until it has *begun*: the player has left the first menu,
/// changed `state`, played for a few seconds with no menu, or pressed a great many keys. A menu that was left in that
/// way is the title when it comes back, unless it comes back so often that it must be part of the game.
class Progress {
public:
    // Around each tick.
    void beforeTick(const World& world, const Input& input);
    void afterTick(const World& world);
    /// The World is from a save.
    void noteLoaded(const World& world);

    [[nodiscard]] bool isAtTitle(const World& world) const;
    /// A title that is drawn with things looks like any game. One that has had only a few presses, and has not changed
    /// `state`, may be one.
    [[nodiscard]] bool mayBeAtTitle(const World& world) const;
    void noteDeed() { ++deeds_; }
    /// How many times the player has done something.
    [[nodiscard]] u64 deeds() const { return deeds_; }

private:
    /// Of the present start or restart.
    struct Attempt {
        u64 play = 0;
        bool hasBegun = false;
        bool isLoaded = false;
        std::optional<u64> stateBefore; ///< As the player first did something.
        u64 presses = 0;
        i64 freeTicks = 0;
        u64 firstMenu = 0;
        std::map<u64, u32> visits; ///< To each title.
    };

    Attempt attempt_;
    std::vector<u64> titles_;
    std::optional<u64> menu_; ///< See Kit::menuShown.
    u64 deeds_ = 0;
};

/// Of the flags, the vars and the place.
u64 hashOfState(const World& world);

} // namespace clew
