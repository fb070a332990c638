#include "kits/physics/terrain.h"

#include "core/bytes/hash.h"
#include "sim/maps/map.h"
#include "sim/maps/walls.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::physics {
namespace {

// In metres.
constexpr double squareSide = 8;
/// For what a step adds to a body's speed.
constexpr double squareMargin = 2;
constexpr double squareBias = 1 << 20;

u64 keyOfSquare(u32 column, u32 row) { return u64{row} << 32 | column; }
u32 squareAt(double metres) {
    return static_cast<u32>(maths::clamp(std::floor(metres / squareSide) + squareBias, 0, 2 * squareBias));
}

ScratchList<u64> squaresInUse(Tick& tick, const Physics& physics, const Mirror& mirror, double seconds) {
    ScratchList<u64> keys;
    std::optional<Rect> maps;
    for (const Id<Thing> id : mapsInWorld(tick))
        maps = maps.value_or(boundsOfMap(tick, id)).spanning(boundsOfMap(tick, id));
    if (!maps) return keys;
    // Shapes and layers may lie a little outside their map.
    const Rect within = Transform::placing({}, 0, Vec2{1, 1} / physics.meter).bounds(*maps).grown(squareSide);
    for (size_t i = 0; i < mirror.bodies.size(); ++i) {
        const b2Body& body = *mirror.bodies[i];
        if (body.GetType() != b2_dynamicBody) continue;
        const double travel = maths::min(
            body.GetLinearVelocity().Length() * seconds, b2_maxTranslation * Scope::scaleLimit);
        const Rect own = Rect{body.GetPosition().x, body.GetPosition().y, 0, 0}.grown(
            physics.snapshot.bodies[i].build->reach + travel + squareMargin);
        if (!own.meets(within)) continue;
        const Rect area = own.clipped(within);
        for (u32 row = squareAt(area.y); row <= squareAt(area.bottom()); ++row) {
            tick.vm.spend(2 + squareAt(area.right()) - squareAt(area.x));
            for (u32 column = squareAt(area.x); column <= squareAt(area.right()); ++column)
                keys.push_back(keyOfSquare(column, row));
        }
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

/// The shares of its length between which a wall is in a square. Of two squares, one has a wall on their border.
std::pair<double, double> partWithin(const Wall& wall, const Rect& square) {
    std::pair<double, double> part{0, 1};
    const auto clip = [&](double from, double to, double low, double high) {
        if (from == to) {
            if (from < low || from >= high) part = {1, 0};
            return;
        }
        const auto [enters, leaves] = std::minmax({(low - from) / (to - from), (high - from) / (to - from)});
        part = {maths::max(part.first, enters), maths::min(part.second, leaves)};
    };
    clip(wall.from.x, wall.to.x, square.x, square.right());
    clip(wall.from.y, wall.to.y, square.y, square.bottom());
    return part;
}

/// Each edge knows its neighbours, so that nothing catches on the seams between them.
std::pair<Build, u64> buildSquare(Tick& tick, const Physics& physics, u64 key) {
    const double side = squareSide * physics.meter;
    const Rect square{
        (static_cast<u32>(key) - squareBias) * side, (static_cast<u32>(key >> 32) - squareBias) * side, side, side};
    ScratchList<Wall> walls;
    findWalls(tick, square.grown(side / 64), false, walls);
    tick.vm.spend(walls.size() * walls.size() / 8);
    Build build{.friction = 0.6F};
    u64 signature = 0;
    for (const Wall& wall : walls) {
        const auto [first, last] = partWithin(wall, square);
        const Vec2 along = wall.to - wall.from;
        if ((last - first) * along.length() < b2_linearSlop * physics.meter) continue;
        const Vec2 from = wall.from + along * first;
        const Vec2 to = wall.from + along * last;
        const auto before = first > 0 ? walls.end() : std::ranges::find(walls, wall.from, &Wall::to);
        const auto after = last < 1 ? walls.end() : std::ranges::find(walls, wall.to, &Wall::from);
        const Vec2 inward = (before == walls.end() ? along : before->to - before->from).unit() * physics.meter;
        const Vec2 onward = (after == walls.end() ? along : after->to - after->from).unit() * physics.meter;
        std::vector<float>& numbers = build.fixtures.emplace_back(Fixture{Fixture::Sort::Edge}).numbers;
        for (const Vec2 point : {from - inward, from, to, to + onward})
            numbers.insert(numbers.end(), {physics.toMetres(point.x), physics.toMetres(point.y)});
        signature = hashBytes(
            {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)}, signature);
    }
    return {std::move(build), signature};
}

} // namespace

void updateTerrain(Tick& tick, Physics& physics, Mirror& mirror, double seconds) {
    Snapshot& snapshot = physics.snapshot;
    const ScratchList<u64> keys = squaresInUse(tick, physics, mirror, seconds);
    mirror.removeBodies(snapshot,
        [&](const BodyState& state) { return !state.thing && !std::ranges::binary_search(keys, state.square); });
    if (keys.empty()) return;

    const u64 walls = mixBits(fingerprintOfWalls(tick), std::bit_cast<u64>(physics.meter));
    const bool haveChanged = std::exchange(snapshot.walls, walls) != walls;
    ScratchList<u8> isMade;
    isMade.resize(keys.size());
    for (size_t i = 0; i < snapshot.bodies.size(); ++i) {
        BodyState& state = snapshot.bodies[i];
        if (state.thing) continue;
        isMade[std::ranges::lower_bound(keys, state.square) - keys.begin()] = 1;
        if (!haveChanged) continue;
        auto [build, signature] = buildSquare(tick, physics, state.square);
        if (std::exchange(state.signature, signature) != signature)
            mirror.rebuildBody(snapshot, i, Shared(std::move(build)));
    }
    for (size_t i = 0; i < keys.size(); ++i) {
        if (isMade[i] != 0) continue;
        auto [build, signature] = buildSquare(tick, physics, keys[i]);
        mirror.addBody(snapshot, {.square = keys[i], .signature = signature, .build = Shared(std::move(build))});
    }
}

} // namespace clew::physics
