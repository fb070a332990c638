#include "rules/dungeon/monster.h"

#include "rules/dungeon/targeting.h"
#include "rules/rule.h"

namespace clew::rules {

Decision decideMonster(
    Caller& caller, const Pathfinder& paths, Cell monster, Cell target, const MonsterOptions& options, Random& random) {
    const Level& level = paths.level.in(caller);
    Cells free = paths.exits(caller, monster, options.blocked);
    std::erase(free, target);
    if (!sees(caller, level, monster, target, options.sight)) {
        const Cell to = free.empty() ? monster : free[random.below(free.size())];
        return {Mood::Wander, to.x, to.y};
    }

    const bool canStrike = contains(paths.exits(caller, monster, {}), target);
    if (options.health <= options.fleeAt) {
        const auto gap = [&](Cell cell) { return level.grid().offset(cell, target).length(); };
        Cell to = monster;
        for (const Cell each : free) to = gap(each) > gap(to) ? each : to;
        return {Mood::Flee, to.x, to.y, to == monster && canStrike};
    }
    if (canStrike) return {Mood::Hunt, monster.x, monster.y, true};

    // With the way blocked by others, it still closes up behind them.
    std::optional<Cell> step = paths.step(caller, monster, target, options.blocked);
    if (!step) step = paths.step(caller, monster, target, {});
    const Cell to = step && contains(free, *step) ? *step : monster;
    return {Mood::Hunt, to.x, to.y};
}

const Type& describe(Mood) {
    static const Type type = choice<Mood>("Mood", "What a monster is doing.", {"wander", "hunt", "flee"});
    return type;
}

const Type& MonsterOptions::describe() {
    using T = MonsterOptions;
    static const Type type = plainRecord<T>("MonsterOptions", "What a monster decides by.",
        {
            field("sight", &T::sight, "How far it sees; 6 unless given.").range(0),
            field("health", &T::health, "The share of its hit points that it has left."),
            field("fleeAt", &T::fleeAt, "It flees when that is this or less; 0 unless given."),
            field("blocked", &T::blocked, "The cells that others have taken."),
        });
    return type;
}

const Type& Decision::describe() {
    static const Type type = plainRecord<Decision>("Decision", "What a monster would do. Doing it is up to scripts.",
        {
            field("mood", &Decision::mood, "Why."),
            field("x", &Decision::x, "Where it steps, which may be a shut door, or else where it stays."),
            field("y", &Decision::y, "Where it steps or stays."),
            field("attacks", &Decision::attacks, "The target is one step away, and it hunts or is cornered."),
        });
    return type;
}

} // namespace clew::rules
