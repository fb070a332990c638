// Rigid bodies beside plain Box2D from Debian, and lights. A figure is the median of interleaved rounds, with their
// least and their most.

#include "content/assets/bitmap.h"
#include "game.h"
#include "kits/physics/physics.h"
#include "sim/view/draw_context.h"

#include <box2d/box2d.h>

#include <chrono>

namespace clew {
namespace {

constexpr int rounds = 9;
constexpr int bodyCount = 1000;
constexpr int ticksBefore = 240;
constexpr int ticksTimed = 120;

template <class Work> double millisecondsEach(int count, Work work) {
    const auto began = std::chrono::steady_clock::now();
    for (int i = 0; i < count; ++i) work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count() / count;
}

void report(std::string_view name, std::vector<double> figures) {
    std::ranges::sort(figures);
    fmt::print(
        "{:<52}{:7.3f} ({:.3f} to {:.3f})\n", name, figures[figures.size() / 2], figures.front(), figures.back());
}

/// Boxes and balls in a bin, which a paddle keeps stirred.
World stirredBin() {
    return worldOf(fmt::format(R"(
        require("@clew/physics")
        for _, wall in {{ {{ 0, 16, 960, 32 }}, {{ -464, -800, 32, 1600 }}, {{ 464, -800, 32, 1600 }} }} do
            things.new("rigidBody", {{ type = "static", x = wall[1], y = wall[2], w = wall[3], h = wall[4] }})
        end
        things.new("rigidBody", {{ type = "kinematic", y = -144, w = 256, h = 16, spin = math.deg(1) }})
        for i = 0, {} - 1 do
            local x, y = (i % 40 - 19.5) * 20 + i // 40 % 2 * 4, -320 - i // 40 * 20
            things.new("rigidBody", {{ x = x, y = y, w = 16, h = 16, shape = if i % 3 == 0 then "circle" else "box" }})
        end)",
                       bodyCount),
        {}, {&physics::kit()});
}

/// The same, in metres.
void fillBin(b2World& world) {
    const auto add = [&](b2BodyType type, b2Vec2 at, b2Vec2 half, bool isRound) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = at;
        definition.angularDamping = 0.1F;
        definition.angularVelocity = type == b2_kinematicBody ? 1 : 0;
        b2CircleShape circle;
        circle.m_radius = half.x;
        // Clew's boxes are smaller by their skin.
        b2PolygonShape box;
        box.SetAsBox(half.x - 0.0075F, half.y - 0.0075F);
        world.CreateBody(&definition)
            ->CreateFixture(isRound ? static_cast<b2Shape*>(&circle) : &box, 1)
            ->SetFriction(0.6F);
    };
    add(b2_staticBody, {0, 0.5}, {15, 0.5}, false);
    for (const float x : {-14.5F, 14.5F}) add(b2_staticBody, {x, -25}, {0.5, 25}, false);
    add(b2_kinematicBody, {0, -4.5}, {4, 0.25}, false);
    for (int i = 0; i < bodyCount; ++i) {
        const int row = i / 40;
        add(b2_dynamicBody,
            {static_cast<float>(((i % 40 - 19.5) * 20 + row % 2 * 4) / 32),
                static_cast<float>((-320 - row * 20) / 32.0)},
            {0.25, 0.25}, i % 3 == 0);
    }
}

void measureBodies() {
    World start = stirredBin();
    b2World plain({0, 20});
    fillBin(plain);
    const auto stepPlain = [&] { plain.Step(1.0F / ticksPerSecond, 8, 3); };
    millisecondsEach(ticksBefore, [&] { step(start, {}); });
    millisecondsEach(ticksBefore, stepPlain);

    std::array<std::vector<double>, 6> figures;
    World copy = start;
    for (int round = 0; round < rounds; ++round) {
        const double own = millisecondsEach(ticksTimed, [&] { step(start, {}); });
        const double peer = millisecondsEach(ticksTimed, stepPlain);
        const double copying = millisecondsEach(ticksTimed, [&] { copy = start; });
        const double resuming = millisecondsEach(1, [&] { step(copy, {}); });
        const std::array all = {own, peer, own / peer, copying, copying / own, resuming};
        for (size_t i = 0; i < all.size(); ++i) figures[i].push_back(all[i]);
    }
    const std::array names = {"a tick of 1,000 colliding bodies, ms", "a step of plain Box2D, ms", "their ratio",
        "copying that World, ms", "as a share of a tick", "the first tick of a copy, ms"};
    for (size_t i = 0; i < names.size(); ++i) report(names[i], figures[i]);
    fmt::print("Box2D ended with {} pairs of bodies near each other.\n", plain.GetContactCount());
}

/// A screen of 80 by 45 cells, an eighth of them solid at random, with a hundred crates.
World caveWithLights(int lights) {
    return worldOf(fmt::format(R"(
        local walls = things.new("map", {{ file = "cave" }}):tiles("walls")
        for _ = 1, 450 do walls:set(random.integer(0, 79), random.integer(0, 44), 0) end
        for _ = 1, 100 do things.new("rect", {{ x = random.number(1280), y = random.number(720), w = 12, h = 12, tags = "solid" }}) end
        for _ = 1, {} do
            things.new("pointLight", {{ x = random.number(1280), y = random.number(720), radius = 128, vx = random.number(-1, 1) }})
        end)",
                       lights),
        {{"tile.png", Bitmap(16, 16, colors::white).png()},
            {"game.mwl", "[game]\nid=bench\nwidth=1280\nheight=720\n[/game]\n"
                         "[tilemap]\nid=cave\nimage=tile.png\ncolumns=80\nrows=45\n[layer]\nid=walls\nsolid=yes\n[/"
                         "layer]\n[/tilemap]"}});
}

void measureLights() {
    std::array worlds = {caveWithLights(0), caveWithLights(100)};
    Atlas atlas(worlds[0].game->content);
    DrawList list;
    std::vector<double> added;
    for (int round = 0; round < rounds; ++round) {
        std::array<double, 2> times{};
        for (size_t i = 0; i < worlds.size(); ++i) {
            times[i] = millisecondsEach(ticksTimed, [&] {
                step(worlds[i], {});
                Painter painter(list, atlas, 1280, 720, false);
                draw(worlds[i], 1, painter);
            });
        }
        added.push_back(times[1] - times[0]);
    }
    report("what 100 lights with shadows add to a frame, ms", added);
}

} // namespace
} // namespace clew

int main() {
    clew::measureBodies();
    clew::measureLights();
}
