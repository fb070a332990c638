#pragma once

// Where characters are, and how they move.

#include "kits/adventure/definitions/floor.h"
#include "kits/adventure/state.h"

namespace clew::adventure {

const std::vector<Patch>& floorsOf(const Definitions& definitions, const Scene& scene);
/// As the conditions of its patches now have it. It points into the definitions.
Floor openFloor(Tick& tick, const Definitions& definitions, const Scene& scene);

/// It may run a script.
bool isPresent(Tick& tick, std::string_view character);
/// Their size with the scene's perspective, around where they stand.
Rect boxOf(const Adventure& state, const Character& character, std::optional<Vec2> feet = {});
void turn(Actor& actor, Heading heading);
void turnToward(Actor& actor, Vec2 point);
void putAt(Actor& actor, Vec2 point);

/// The nearest point of the scene's floors, whatever their conditions.
Vec2 nearestFloor(const Adventure& state, Vec2 point);
/// Sends them as near as they can get. False if floors that are closed keep them from getting there.
bool sendTo(Tick& tick, std::string_view character, Vec2 goal, std::optional<Heading> face = {});
/// Ends a walk at once, where and as it would have ended.
void arrive(Actor& actor);

void moveCast(Tick& tick);
void poseCast(Tick& tick);

/// What to draw of a character's sheet.
struct Posture {
    const Clip* clip = nullptr;
    bool mirrored = false;
    bool isOwn = false; ///< It is the pose that was asked for, and not idle in its place.
};
Posture postureOf(const Content& content, const Character& character, const Actor& actor, std::string_view pose);

} // namespace clew::adventure
