#pragma once

// A level as the search sees it: the tiles, the timetables and the prizes, without the scripts.

#include "kits/platformer/body.h"
#include "kits/platformer/mover.h"

namespace clew::platformer {

/// Moments are told apart no more finely than this.
constexpr i64 ticksPerPhase = 12;

/// A hero at one moment of a search.
struct Runner {
    struct Tread {
        u32 feature = 0;
        i64 tick = 0; ///< In which it set that platform falling.
        static const Type& describe();
    };

    Motion motion;
    Gait gait;
    i64 tick = 0; ///< From the start of the search.
    std::vector<Tread> trodden;

    static const Type& describe();
};

/// Of a World that stays as it is meanwhile.
class Course {
public:
    struct Feature {
        Id<Thing> id;
        Rect box;      ///< For one with a path, at the path's start.
        Rect envelope; ///< Around everywhere that it goes.
        Tags tags;
        const Mover* mover = nullptr;
        i64 period = 0; ///< In ticks.
        bool collides = false;
        bool solid = false;
        bool danger = false;
        bool coin = false;
        bool goal = false;
    };

    /// With a `target`, that is the only goal.
    Course(const World& world, Id<Thing> hero, Id<Thing> target = {});

    /// Where a body will be depends on scripts, so one that is a danger is left for the player to deal with.
    static bool isEnemy(const Play& play, const Thing& thing, Tags danger);

    std::vector<Feature> features;
    size_t enemies = 0;
    Runner start;
    Rect bounds;
    u64 work = 0; ///< Ticks that have been run.
    u64 workLimit = 40'000'000;

    /// What a runner has come across.
    struct Trail {
        std::vector<u32> prizes; ///< Coins and goals.
        i64 dangerPeriod = 0;    ///< The longest, of the timed dangers whose ground it has crossed.
        i64 platformPeriod = 0;
    };

    /// One tick. False if that hurts it, or takes it out of bounds.
    bool advance(Runner& runner, u8 buttons, Trail& trail);
    /// On a mover or in a danger's way, how far through that timetable it is, from 1. Elsewhere 0.
    [[nodiscard]] u32 phaseOf(const Runner& runner) const;
    /// Whether it could stay as it is for ever.
    [[nodiscard]] bool isAtRest(const Runner& runner) const;

    /// It changes with the tiles, with any feature's place or age, and with the hero's place or way of moving.
    [[nodiscard]] u64 hash() const;
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Abilities& abilities() const { return controller_.abilities; }

private:
    void addFeature(const Play& play, const Thing& thing, Feature feature);
    void fillDistricts();
    [[nodiscard]] const std::vector<u32>& near(const Rect& box) const;
    [[nodiscard]] size_t districtOf(double along, double from, size_t count) const;
    [[nodiscard]] static std::optional<Rect> boxAt(const Feature& feature, i64 tick);
    /// Whether a hero has gone through a danger, which is now at `box`, within that tick.
    [[nodiscard]] static bool hasPassed(
        const Rect& tender, Vec2 moved, const Feature& danger, const Rect& box, i64 tick);

    const Hero& hero_;
    Controller controller_;
    Terrain terrain_;
    /// Squares of the level, each with the features that can matter to a hero whose centre is in it.
    std::vector<std::vector<u32>> districts_;
    double districtSize_ = 64;
    size_t columns_ = 1;
    size_t rows_ = 1;
};

} // namespace clew::platformer
