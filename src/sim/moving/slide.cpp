#include "sim/moving/slide.h"

#include "sim/moving/character_body.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

/// How many things in a row one can push.
constexpr int pushLimit = 8;
constexpr int turnLimit = 6;

bool isWithin(const Things& things, Id<Thing> id, Id<Thing> outer) {
    bool isInside = id == outer || things.pool[id.index].parent == outer;
    things.forEachAncestor(things.pool[id.index], [&](const Thing& above) { isInside |= above.parent == outer; });
    return outer && isInside;
}

class Slider {
public:
    Slider(Tick& tick, const Blockers& blockers, int depth)
        : tick_(tick), blockers_(blockers), depth_(depth),
          shape_(tick.play.things.shapeOf(tick.thing(blockers.self), tick.play.objects)), start_(shape_.centre) {}

    ScratchList<Bump> run(Vec2 motion) {
        area_ = shape_.bounds().grown(motion.length() + shape_.half.length());
        obstacles_ = obstaclesIn(tick_, area_, blockers_);
        leaveOverlaps();
        advance(motion, true);
        moveThing();
        return std::move(bumps_);
    }

private:
    struct Hit {
        Shape::Crossing crossing;
        Id<Thing> thing;
    };

    void leaveOverlaps() {
        for (int round = 0; round < 3; ++round) {
            Vec2 longest;
            for (const Obstacle& obstacle : obstacles_) {
                const std::optional<Vec2> out = wayOutOf(shape_, obstacle);
                if (out && out->length() > longest.length()) longest = *out;
            }
            if (longest == Vec2{}) return;
            advance(longest, false);
        }
    }

    void advance(Vec2 wanted, bool isOwn) {
        Vec2 left = wanted;
        for (int turn = 0; turn < turnLimit && left.dot(wanted) > 1e-12 * wanted.dot(wanted); ++turn) {
            const std::optional<Hit> hit = firstHit(left);
            shape_.centre = shape_.centre + left * (hit ? hit->crossing.share : 1);
            if (!hit) return;
            left = left * (1 - hit->crossing.share);
            const Vec2 into = hit->crossing.normal * left.dot(hit->crossing.normal);
            if (isOwn && push(hit->thing, into)) continue;
            if (isOwn) bumps_.push_back({hit->thing, hit->crossing.normal + Vec2{}}); // Adding 0 turns -0 into 0.
            left = left - into;
        }
    }

    [[nodiscard]] double shareOfWay(const Shape& from, Vec2 motion) const {
        double share = 1;
        for (const Obstacle& obstacle : obstacles_) {
            if (const auto crossing = sweep(from, motion, obstacle)) share = maths::min(share, crossing->share);
        }
        return share;
    }

    /// At the seam between two things it meets two sides at once, and takes the one that it can slide further along.
    [[nodiscard]] std::optional<Hit> firstHit(Vec2 motion) const {
        tick_.vm.spend(8 + 4 * obstacles_.size());
        const auto slideAfter = [&](const Shape::Crossing& crossing) {
            Shape there = shape_;
            there.centre = there.centre + motion * crossing.share;
            const Vec2 rest = motion - crossing.normal * motion.dot(crossing.normal);
            tick_.vm.spend(4 * obstacles_.size());
            return rest.length() * shareOfWay(there, rest);
        };
        std::optional<Hit> first;
        for (const Obstacle& obstacle : obstacles_) {
            const std::optional<Shape::Crossing> crossing = sweep(shape_, motion, obstacle);
            if (!crossing) continue;
            const double lead = first ? (first->crossing.share - crossing->share) * motion.length() : 1;
            const bool isRival = std::fabs(lead) < 1e-6 && crossing->normal != first->crossing.normal;
            if (isRival ? slideAfter(*crossing) > slideAfter(first->crossing) : lead > 0)
                first = {*crossing, obstacle.thing};
        }
        return first;
    }

    /// False if it is not for pushing, or has had its push.
    bool push(Id<Thing> id, Vec2 by) {
        const Thing* thing = tick_.play.things.pool.find(id);
        if (!thing || (thing->tags.bits & blockers_.pushed.bits) == 0 || depth_ == pushLimit ||
            std::ranges::count(pushed_, id) > 0)
            return false;
        pushed_.push_back(id);
        Blockers its = blockersOf(tick_.play, id).value_or(Blockers{blockers_.stopping, blockers_.pushed, false, id});
        its.ignored = blockers_.self;
        Slider(tick_, its, depth_ + 1).run(by);
        obstacles_ = obstaclesIn(tick_, area_, blockers_);
        return true;
    }

    void moveThing() {
        Vec2 moved = shape_.centre - start_;
        if (moved == Vec2{} || !std::isfinite(moved.length())) return;
        Thing& thing = tick_.thing(blockers_.self);
        if (const Thing* parent = tick_.play.things.pool.find(thing.parent))
            moved = tick_.play.things.placement(*parent).inverse().direction(moved);
        thing.x = maths::clamp(thing.x + moved.x, -largestNumber, largestNumber);
        thing.y = maths::clamp(thing.y + moved.y, -largestNumber, largestNumber);
        tick_.space.moved(blockers_.self);
    }

    Tick& tick_;
    const Blockers& blockers_;
    int depth_;
    Shape shape_;
    Vec2 start_;
    Rect area_;
    ScratchList<Obstacle> obstacles_;
    ScratchList<Id<Thing>> pushed_;
    ScratchList<Bump> bumps_;
};

} // namespace

Tags stoppingTags(Tick& tick, std::optional<Tags> given) { return given ? *given : Tags::named(tick, "solid"); }

ScratchList<Obstacle> obstaclesIn(Tick& tick, const Rect& area, const Blockers& blockers) {
    ScratchList<Wall> walls;
    findWalls(tick, area, blockers.flies, walls);
    ScratchList<Obstacle> obstacles;
    for (const Wall& wall : walls) {
        if (wall.bounds().meets(area)) obstacles.push_back({wall});
    }
    const Tags tags{blockers.stopping.bits | blockers.pushed.bits};
    if (tags.bits == 0) return obstacles;
    const Play& play = tick.play;
    for (const auto& [id, thing, shape] : tick.space.near(area, tags)) {
        const bool isFellow = (thing->tags.bits & blockers.fellows.bits) != 0 && isWalking(play, *thing);
        if (id == blockers.ignored || isFellow || isWithin(play.things, id, blockers.self) ||
            play.stages.hides(play.tasks, thing->scope) || !(shape.half.x > 0 && shape.half.y > 0))
            continue;
        if (shape.round) {
            obstacles.push_back({{shape.centre, shape.centre}, shape.half.x, id});
        } else {
            for (const Wall& side : wallsOf(shape)) obstacles.push_back({side, 0, id});
        }
    }
    tick.vm.spend(20 + 4 * obstacles.size() + tick.space.takeWork());
    return obstacles;
}

bool isClear(const Shape& shape, Vec2 motion, std::span<const Obstacle> obstacles) {
    return std::ranges::none_of(
        obstacles, [&](const Obstacle& each) { return sweep(shape, motion, each).has_value(); });
}

bool isClear(Tick& tick, const Shape& shape, Vec2 motion, const Blockers& blockers) {
    Shape after = shape;
    after.centre = after.centre + motion;
    return isClear(shape, motion, obstaclesIn(tick, shape.bounds().spanning(after.bounds()), blockers));
}

ScratchList<Bump> slide(Tick& tick, Vec2 motion, const Blockers& blockers) {
    return Slider(tick, blockers, 0).run(motion);
}

std::optional<Vec2> slideThing(Tick& tick, Id<Thing> id, Vec2 offset, std::optional<Tags> blockedBy) {
    std::optional<Blockers> blockers = blockersOf(tick.play, id);
    if (!blockers) blockers = {.stopping = stoppingTags(tick, blockedBy), .self = id};
    if (blockedBy) blockers->stopping = *blockedBy;
    const ScratchList<Bump> bumps = slide(tick, offset, *blockers);
    return bumps.empty() ? std::nullopt : std::optional(bumps.back().normal);
}

} // namespace clew
