#pragma once

#include "sim/actions/condition.h"
#include "text/text.h"

namespace clew {

struct Achievement {
    std::string name;
    Text title;
    Text text;
    std::optional<Condition> when;
    bool hidden = false;
    static const Type& describe();
};

/// The global `achievements`. The profile has those that were earned.
struct Achievements {
    std::vector<Achievement> defined;
    EventSlot earned;
    static const Type& describe();
};

struct Profile;
/// The names of those that were earned.
std::vector<std::string> achievementsIn(const Profile& profile);
void defineAchievement(Tick& tick, const Achievement& achievement);
/// Earns those whose conditions hold, unless the world is paused.
void watchAchievements(Tick& tick);

} // namespace clew
