#pragma once

#include "sim/update/boot/rehearsal.h"

#include <unordered_map>
#include <unordered_set>

namespace clew {
struct Edition;
}

namespace clew::update {

/// Not all that a game sets up is set up by its boot: a module may be required later, and a map or a level may be
/// opened later. Each is done again after both boots, in the old game and in the new, so that they can be compared too.
class Reenactment {
public:
    Reenactment(luawe::Program& program, const Edition& old, Side& oldBoot, Side& newBoot, const Side& played);

    /// Does neither if either fails, as it may for lack of something that play made.
    bool enact(const Act& inOldGame, Act inNewGame);
    /// Whether an entity of the base is this one of the saved World.
    [[nodiscard]] bool isOrigin(const Type& entity, RawId inBase, RawId inSaved) const;

    void requireModules();
    void placeMaps();

    const Edition& edition;
    Side& base;
    Side& fresh;
    const Side& saved;

    /// Objects of the base, each with what it is known to be in the saved World, and in the new game.
    std::vector<std::pair<Value, Value>> origins;
    std::vector<std::pair<Value, Value>> twins;
    /// The new game's maps that it has placed.
    std::unordered_set<u64> maps;
    /// All that it has done in the new game.
    std::vector<Act> acts;
    bool drew = false;

private:
    luawe::Program& program_;
    mutable std::unordered_map<u64, Value> originsByBits_;
};

} // namespace clew::update
