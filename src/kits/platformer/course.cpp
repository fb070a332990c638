#include "kits/platformer/course.h"

#include "core/bytes/hash.h"
#include "kits/platformer/figure.h"
#include "kits/platformer/sweep.h"
#include "sim/world.h"

#include <algorithm>

namespace clew::platformer {
namespace {

/// The search's keys have room for no more.
constexpr double widestCourse = 10'000'000;

const Hero& heroOf(const World& world, Id<Thing> id) {
    const Thing* thing = world.play.things.pool.find(id);
    const Hero* hero = thing ? world.play.objects.get<Hero>(thing->part) : nullptr;
    if (!hero) raise("this thing is not a hero");
    return *hero;
}

} // namespace

Course::Course(const World& world, Id<Thing> hero, Id<Thing> target)
    : hero_(heroOf(world, hero)), controller_(hero_.controller(noOwner)) {
    const Play& play = world.play;
    const Thing& own = *play.things.pool.find(hero);
    start = {hero_.body.motion(play, own), hero_.gait};
    start.gait.facingLeft = own.flipX;
    bounds = start.motion.box;

    Terrain whole = Terrain::of(world);
    terrain_.abyss = whole.abyss;
    terrain_.scenery = std::move(whole.scenery);
    for (const Scenery::Item& each : terrain_.scenery.items()) bounds = bounds.spanning(each.bounds);
    for (Grid& grid : whole.grids) {
        if (!grid.keepCells()) continue;
        bounds = bounds.spanning(grid.bounds());
        terrain_.grids.push_back(std::move(grid));
    }

    const Tags danger = findTag(play, "danger"), coin = findTag(play, "coin"), goal = findTag(play, "goal");
    for (const Id<Thing> id : play.things.order) {
        const Thing* thing = play.things.pool.find(id);
        if (!thing || (id == hero && id != target) || play.screen.layers[play.things.rootOf(*thing).layer].onScreen)
            continue;
        const auto* mover = play.objects.get<Mover>(thing->part);
        const Body* body = bodyOf(play, *thing);
        const bool collides = id != hero && (thing->collides || (mover && !mover->present));
        const bool isAnEnemy = collides && isEnemy(play, *thing, danger);
        const Feature feature{.id = id,
            .tags = thing->tags,
            .mover = mover,
            .collides = collides,
            .solid = collides && (mover ? mover->solid || mover->oneWay : body && body->solid),
            .danger = collides && !isAnEnemy && isTagged(*thing, danger),
            .coin = collides && isTagged(*thing, coin),
            .goal = target ? id == target : isTagged(*thing, goal)};
        if (isAnEnemy) ++enemies;
        if (feature.solid || feature.danger || feature.coin || feature.goal) addFeature(play, *thing, feature);
    }
    if (!(maths::max(bounds.w, bounds.h) <= widestCourse))
        raise("this level is too large to search: the limit is {} pixels across", widestCourse);
    // It may jump above all that there is.
    bounds = bounds.grown(512);
    fillDistricts();
}

bool Course::isEnemy(const Play& play, const Thing& thing, Tags danger) {
    return isTagged(thing, danger) && bodyOf(play, thing);
}

void Course::addFeature(const Play& play, const Thing& thing, Feature feature) {
    // A danger is taken to be no smaller than it is, and a prize no larger.
    const Shape shape = play.things.shapeOf(thing, play.objects);
    const Vec2 inner = Vec2{1, 1} * (maths::min(shape.half.x, shape.half.y) * 0.7);
    feature.box = feature.solid    ? boxOf(play, thing)
                  : feature.danger ? shape.bounds().grown(0.01)
                                   : Rect::around(shape.centre, shape.round || shape.axis.y != 0 ? inner : shape.half);
    const Mover* mover = feature.mover;
    if (mover && mover->age > 0 && !mover->path.empty())
        feature.box = shifted(feature.box, mover->at(mover->age).offset * -1);
    feature.envelope = feature.box;
    if (mover) {
        for (const Vec2 point : mover->path) feature.envelope = feature.envelope.spanning(shifted(feature.box, point));
        feature.period = mover->period() > 0 ? toTicks(mover->period()) : 0;
        if (mover->stood > 0) start.trodden.push_back({static_cast<u32>(features.size()), 1 - mover->stood});
    }
    bounds = bounds.spanning(feature.envelope);
    features.push_back(feature);
}

size_t Course::districtOf(double along, double from, size_t count) const {
    return static_cast<size_t>(maths::clamp((along - from) / districtSize_, 0, static_cast<double>(count - 1)));
}

void Course::fillDistricts() {
    districtSize_ = maths::max(districtSize_, maths::max(bounds.w, bounds.h) / 256);
    columns_ = districtOf(bounds.w, 0, 257) + 1;
    rows_ = districtOf(bounds.h, 0, 257) + 1;
    districts_.resize(columns_ * rows_);
    const Abilities& can = abilities();
    const Motion& motion = start.motion;
    const double fastest = std::max(
        {can.speed, can.jumpSpeed, can.dashSpeed, controller_.maxFall, motion.velocity.length()});
    const double size = maths::max(motion.box.w, motion.box.h) * maths::max(1, hero_.hurtScale);
    for (u32 i = 0; i < features.size(); ++i) {
        const Rect reach = features[i].envelope.grown(size + 2 * fastest / ticksPerSecond);
        for (size_t y = districtOf(reach.y, bounds.y, rows_); y <= districtOf(reach.bottom(), bounds.y, rows_); ++y) {
            for (size_t x = districtOf(reach.x, bounds.x, columns_); x <= districtOf(reach.right(), bounds.x, columns_);
                ++x)
                districts_[y * columns_ + x].push_back(i);
        }
    }
}

const std::vector<u32>& Course::near(const Rect& box) const {
    const Vec2 centre = box.centre();
    return districts_[districtOf(centre.y, bounds.y, rows_) * columns_ + districtOf(centre.x, bounds.x, columns_)];
}

std::optional<Rect> Course::boxAt(const Feature& feature, i64 tick) {
    if (feature.period == 0) return feature.box;
    const Mover::Moment moment = feature.mover->at(feature.mover->age + tick);
    return moment.present ? std::optional(shifted(feature.box, moment.offset)) : std::nullopt;
}

bool Course::hasPassed(const Rect& tender, Vec2 moved, const Feature& danger, const Rect& box, i64 tick) {
    const Rect before = boxAt(danger, tick - 1).value_or(box);
    const Vec2 its = danger.mover ? danger.mover->travelled({box.x - before.x, box.y - before.y}) : Vec2{};
    return outruns(tender, moved - its) && firstMeeting(tender, moved, box, its);
}

bool Course::advance(Runner& runner, u8 buttons, Trail& trail) {
    ++work;
    const i64 tick = ++runner.tick;
    std::erase_if(runner.trodden,
        [&](const Runner::Tread& tread) { return features[tread.feature].mover->hasReturned(tick - tread.tick + 1); });
    const auto treadOn = [&](u32 index) { return std::ranges::find(runner.trodden, index, &Runner::Tread::feature); };

    const std::vector<u32>& nearby = near(runner.motion.box);
    terrain_.blocks.clear();
    for (const u32 index : nearby) {
        const Feature& feature = features[index];
        if (!feature.solid) continue;
        const std::optional<Rect> box = boxAt(feature, tick);
        const auto tread = treadOn(index);
        const bool hasFallen = tread != runner.trodden.end() && feature.mover->hasFallen(tick - tread->tick + 1);
        if ((hasFallen || feature.period > 0) && runner.motion.box.meets(feature.envelope)) {
            trail.platformPeriod = std::max(
                trail.platformPeriod, hasFallen ? toTicks(feature.mover->returnsAfter) : feature.period);
        }
        if (!box || hasFallen) continue;
        const Rect before = boxAt(feature, tick - 1).value_or(*box);
        terrain_.blocks.push_back({*box, {box->x - before.x, box->y - before.y}, feature.tags, index,
            feature.mover && feature.mover->oneWay});
    }

    Motion& motion = runner.motion;
    const Vec2 from{motion.box.x, motion.box.y};
    controller_.step(terrain_, Intent::of(buttons, runner.gait.held), motion, runner.gait);
    const Mover* ground = motion.ground == noOwner ? nullptr : features[motion.ground].mover;
    if (ground && ground->fallsAfter > 0 && treadOn(motion.ground) == runner.trodden.end())
        runner.trodden.push_back({motion.ground, tick});

    const Rect tender = hero_.tenderPart(motion.box);
    const Vec2 moved = Vec2{motion.box.x, motion.box.y} - from;
    const Rect way = sweptBox(tender, moved);
    for (const u32 index : nearby) {
        const Feature& feature = features[index];
        const Rect& own = feature.danger ? tender : motion.box;
        if (!overlap(feature.danger ? way : own, feature.envelope)) continue;
        if (feature.danger) trail.dangerPeriod = std::max(trail.dangerPeriod, feature.period);
        const std::optional<Rect> box = boxAt(feature, tick);
        if (box && feature.danger && hasPassed(tender, moved, feature, *box, tick)) return false;
        if (!box || !overlap(own, *box)) continue;
        if (feature.danger) return false;
        if ((feature.coin || feature.goal) && std::ranges::find(trail.prizes, index) == trail.prizes.end())
            trail.prizes.push_back(index);
    }
    return !motion.crushed && overlap(motion.box, bounds) && !terrain_.harms(tender, moved);
}

u64 Course::hash() const {
    const Abilities& can = abilities();
    u64 sum = hashOfItems<double>(
        std::array{can.speed, can.acceleration, can.braking, can.jumpSpeed, can.hopSpeed, can.dashSpeed, can.dashTime,
            can.climbSpeed, controller_.gravity, controller_.maxFall, hero_.hurtScale},
        can.airJumps * 2 + (can.canDash ? 1 : 0));
    sum = hashOfItems<Rect>(std::array{start.motion.box, bounds}, sum);
    for (const Feature& each : features) {
        sum = hashOfItems<Rect>(std::array{each.box, each.envelope}, mixBits(sum, each.mover ? each.mover->age : 0));
        for (const bool is : {each.solid, each.danger, each.coin, each.goal}) sum = sum * 3 + (is ? 1 : 0);
    }
    for (const Grid& grid : terrain_.grids) {
        grid.eachCell(grid.bounds(), [&](i32 x, i32 y, Tile tile) {
            sum = mixBits(
                sum + grid.area.indexOf(x, y), static_cast<u8>(tile.sort) << 16 | tile.left << 8 | tile.right);
        });
    }
    return sum;
}

u32 Course::phaseOf(const Runner& runner) const {
    const Motion& motion = runner.motion;
    const auto tread = std::ranges::find(runner.trodden, motion.ground, &Runner::Tread::feature);
    if (tread != runner.trodden.end()) return static_cast<u32>(1 + (runner.tick - tread->tick) / ticksPerPhase);
    i64 period = 0;
    for (const u32 index : near(motion.box)) {
        const Feature& feature = features[index];
        if (index == motion.ground || (feature.danger && overlap(hero_.tenderPart(motion.box), feature.envelope)))
            period = std::max(period, feature.period);
    }
    return period == 0 ? 0 : static_cast<u32>(1 + runner.tick % period / ticksPerPhase);
}

bool Course::isAtRest(const Runner& runner) const {
    const Motion& motion = runner.motion;
    if (motion.velocity != Vec2{} || (!motion.grounded && !runner.gait.climbing)) return false;
    return std::ranges::none_of(near(motion.box), [&](u32 index) {
        const Feature& feature = features[index];
        if (index == motion.ground) return feature.mover && (feature.mover->fallsAfter > 0 || feature.mover->off > 0);
        return feature.danger && overlap(hero_.tenderPart(motion.box), feature.envelope);
    });
}

} // namespace clew::platformer
