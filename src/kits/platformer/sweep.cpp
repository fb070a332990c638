#include "kits/platformer/sweep.h"

namespace clew::platformer {
namespace {

/// A long move is made in pieces of about this length, so that its two axes stay near the true line.
constexpr double stride = 16;
/// The most that a slope can rise in a pixel, and still be walked up.
constexpr double steepest = 2;

struct Obstacle {
    Rect box;
    bool oneWay = false;
    bool slope = false; ///< Its box is then as high as the surface is within the strip that was asked about.
    u32 owner = noOwner;
};

struct Stop {
    double distance = 0;
    std::optional<Obstacle> by;
};

class Sweeper {
public:
    Sweeper(const Terrain& terrain, const Passage& passage) : terrain_(terrain), passage_(passage) {}

    /// How far a box can go down, or up when `by` is negative.
    [[nodiscard]] Stop vertically(const Rect& box, double by) const {
        Stop stop{std::fabs(by)};
        each({box.x, by > 0 ? box.bottom() : box.y + by, box.w, stop.distance}, [&](const Obstacle& it) {
            if (it.oneWay && (by < 0 || !passage_.ledges)) return;
            const double gap = by > 0 ? it.box.y - box.bottom() : box.y - it.box.bottom();
            // What it is inside already lets it out, but that a slope lifts it.
            if (gap < stop.distance && (gap >= 0 || (it.slope && by > 0))) stop = {gap, it};
        });
        if (by < 0) stop.distance = -stop.distance;
        return stop;
    }

    /// Moves a box sideways, and up any slope. False if a wall stopped it.
    bool across(Rect& box, double by, bool onSlope) const {
        double room = std::fabs(by), rise = 0;
        each({by > 0 ? box.right() : box.x + by, box.y, room, box.h}, [&](const Obstacle& it) {
            const double gap = by > 0 ? it.box.x - box.right() : box.x - it.box.right();
            if (it.oneWay || (gap < 0 && !it.slope)) return;
            room = maths::min(room, maths::max(gap, 0));
            rise = maths::max(rise, box.bottom() - it.box.y);
            onSlope |= it.slope;
        });
        if (rise > 0 && onSlope && rise <= steepest * std::fabs(by) + 1 && isFree(shifted(box, {by, -rise}))) {
            box = shifted(box, {by, -rise});
            return true;
        }
        box.x += std::copysign(room, by);
        return rise == 0;
    }

    /// Slips a rising box past the corner that it has met, if it overlaps that only a little.
    bool nudge(Rect& box, double by, const Rect& corner) const {
        for (const double shift : {corner.right() - box.x, corner.x - box.right()}) {
            Rect beside = box;
            if (std::fabs(shift) > passage_.nudge || !across(beside, shift, false) || vertically(beside, by).by)
                continue;
            box = shifted(beside, {0, by});
            return true;
        }
        return false;
    }

    [[nodiscard]] bool isFree(const Rect& box) const {
        bool free = true;
        each(box, [&](const Obstacle& it) { free &= it.oneWay; });
        return free;
    }

    [[nodiscard]] bool minds(const Block& block) const {
        return block.owner != passage_.self && passage_.blockedBy.admits(block.tags);
    }

private:
    template <class Visit> void each(const Rect& strip, Visit visit) const {
        terrain_.eachBlock(strip, [&](const Block& block) {
            if (overlap(block.box, strip) && minds(block)) visit(Obstacle{block.box, block.oneWay, false, block.owner});
        });
        if (!passage_.tiles) return;
        terrain_.eachPart(strip, [&](Tile::Sort sort, const Rect& extent, const Trapezoid& part) {
            const double rise = std::fabs(part.top.y - part.top.x);
            const bool isSlope = rise > 0 && rise <= steepest * (part.right - part.left);
            if (sort == Tile::Sort::Solid || sort == Tile::Sort::Ledge)
                visit(Obstacle{extent, sort == Tile::Sort::Ledge, isSlope});
        });
        for (const Grid& grid : terrain_.grids) {
            grid.eachCell(strip, [&](i32 x, i32 y, Tile cell) {
                if (cell.shape != 0) return;
                const bool isLadderTop = cell.sort == Tile::Sort::Ladder && grid.at(x, y - 1).sort != cell.sort;
                if (cell.sort == Tile::Sort::Ledge || isLadderTop) return visit(Obstacle{grid.boxOf(x, y), true});
                if (cell.sort != Tile::Sort::Solid) return;
                Rect box = grid.boxOf(x, y);
                if (cell.left != 0 || cell.right != 0) {
                    const double highest = cell.left < cell.right ? strip.x : strip.right();
                    const double share = maths::clamp((highest - box.x) / box.w, 0, 1);
                    const double depth = snapped(maths::lerp(cell.left, cell.right, share) / Tile::depthOfCell * box.h);
                    box = {box.x, box.y + depth, box.w, box.h - depth};
                }
                if (overlap(box, strip)) visit(Obstacle{box, false, cell.left != cell.right});
            });
        }
    }

    const Terrain& terrain_;
    const Passage& passage_;
};

void land(Motion& motion, const Obstacle& on) {
    motion.grounded = true;
    motion.onSlope = on.slope;
    motion.ground = on.owner;
    motion.normal.y = -1;
}

void slideOnce(const Sweeper& sweeper, Motion& motion, Vec2 by) {
    const bool wasGrounded = std::exchange(motion.grounded, false);
    const bool wasOnSlope = std::exchange(motion.onSlope, false);
    motion.ground = noOwner;
    if (by.x != 0 && !sweeper.across(motion.box, by.x, wasOnSlope)) motion.normal.x = -maths::sign(by.x);
    if (by.y == 0) return;

    const Stop stop = sweeper.vertically(motion.box, by.y);
    if (stop.by && by.y < 0 && sweeper.nudge(motion.box, by.y, stop.by->box)) return;
    motion.box.y += stop.distance;
    if (stop.by && by.y < 0) {
        motion.normal.y = 1;
    } else if (stop.by) {
        land(motion, *stop.by);
    } else if (wasGrounded && by.y > 0) {
        // It keeps its feet on the way down a slope.
        const Stop below = sweeper.vertically(motion.box, steepest * std::fabs(by.x) + 1);
        if (!below.by || (!wasOnSlope && !below.by->slope)) return;
        motion.box.y += below.distance;
        land(motion, *below.by);
    }
}

} // namespace

void ride(const Terrain& terrain, const Passage& passage, Motion& motion) {
    const Sweeper sweeper(terrain, passage);
    Rect& box = motion.box;
    bool carried = false;
    motion.crushed = false;
    // One block may push it into another's way.
    terrain.eachBlock(box.grown(4 * stride), [&](const Block& block) {
        if (block.moved == Vec2{} || !sweeper.minds(block)) return;
        const Rect before = shifted(block.box, block.moved * -1);
        const bool isAbove = box.bottom() <= before.y && box.x < before.right() && before.x < box.right();
        const bool carries = !carried && motion.grounded && isAbove && box.bottom() == before.y;
        const bool letsThrough = block.oneWay && !(isAbove && passage.ledges);
        if (!carries && (letsThrough || overlap(box, before) || !firstMeeting(box, {}, block.box, block.moved))) return;
        Vec2 push;
        if (carries) {
            push = block.moved;
            carried = true;
        } else if (isAbove) {
            push.y = block.box.y - box.bottom();
        } else if (box.y >= before.bottom()) {
            push.y = block.box.bottom() - box.y;
        } else {
            push.x = block.moved.x > 0 ? block.box.right() - box.x : block.box.x - box.right();
        }
        Passage past = passage;
        past.self = block.owner;
        const Sweeper pusher(terrain, past);
        if (push.x != 0) pusher.across(box, push.x, motion.onSlope);
        if (push.y != 0) box.y += pusher.vertically(box, push.y).distance;
        motion.crushed |= !block.oneWay && overlap(box, block.box);
    });
}

void slide(const Terrain& terrain, const Passage& passage, Motion& motion, Vec2 by) {
    const Sweeper sweeper(terrain, passage);
    motion.normal = {};
    if (std::fabs(by.x) <= stride && std::fabs(by.y) <= stride) return slideOnce(sweeper, motion, snapped(by));
    const auto pieces = static_cast<int>(
        maths::clamp(std::ceil(maths::max(std::fabs(by.x), std::fabs(by.y)) / stride), 1, 256));
    const Vec2 piece = snapped(by / pieces);
    for (int i = 0; i < pieces; ++i) slideOnce(sweeper, motion, {motion.normal.x == 0 ? piece.x : 0, piece.y});
}

bool isClearBelow(const Terrain& terrain, const Passage& passage, const Rect& box, double depth) {
    return !Sweeper(terrain, passage).vertically(box, depth).by;
}

double fall(Motion& motion, double gravity, double maxFall) {
    const double before = motion.velocity.y;
    motion.velocity.y = maths::min(before + gravity / ticksPerSecond, maths::max(before, maxFall));
    return (before + motion.velocity.y) / (2 * ticksPerSecond);
}

std::optional<double> firstMeeting(const Rect& a, Vec2 aMoved, const Rect& b, Vec2 bMoved) {
    const Vec2 closing = aMoved - bMoved;
    const Rect from = shifted(a, closing * -1);
    double enters = 0, leaves = 1;
    const auto narrow = [&](double near, double far, double speed) {
        if (speed == 0) return near < 0 && far > 0;
        enters = maths::max(enters, (speed > 0 ? near : far) / speed);
        leaves = maths::min(leaves, (speed > 0 ? far : near) / speed);
        return enters < leaves;
    };
    if (!narrow(b.x - from.right(), b.right() - from.x, closing.x) ||
        !narrow(b.y - from.bottom(), b.bottom() - from.y, closing.y))
        return std::nullopt;
    return enters;
}

} // namespace clew::platformer
