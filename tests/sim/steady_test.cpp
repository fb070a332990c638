// A frame in which nothing is done and nothing is made allocates nothing. This file counts every `new` of the tests.

#include "session/session.h"
#include "sim/view/draw_context.h"
#include "support/outside.h"
#include "support/picture.h"

#include <malloc.h>

// The address sanitizer must keep its own, to match each with its delete.
#ifndef CLEW_SANITIZE

namespace {
thread_local clew::u64 allocationCount = 0;
}

void* operator new(size_t size) { return operator new(size, std::align_val_t{alignof(std::max_align_t)}); }
void* operator new(size_t size, std::align_val_t alignment) {
    ++allocationCount;
    if (void* memory = memalign(static_cast<size_t>(alignment), size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

namespace clew::testing {
namespace {

/// Over a second with no input, once ten have let the game settle and every buffer grow.
u64 idleAllocations(World world) {
    const Content& content = world.game->content;
    Atlas atlas(content);
    DrawList list;
    const auto idle = [&](i64 seconds) {
        const u64 before = allocationCount;
        size_t errors = 0;
        for (i64 frame = 0; frame < seconds * ticksPerSecond; ++frame) {
            errors += step(world, {}).errors.size();
            Painter painter(list, atlas, content.manifest.width, content.manifest.height, true);
            draw(world, 1, painter);
        }
        const u64 made = allocationCount - before;
        EXPECT_EQ(errors, 0);
        EXPECT_FALSE(list.quads.empty());
        return made;
    };
    EXPECT_GT(idle(10), 0) << "nothing is being counted";
    return idle(1);
}

World busyWorld(const std::string& more) {
    const std::string script = R"(
        for i = 1, 50 do
            things.new("sprite", { image = "dot.png", x = i, y = i, vx = 1, tags = "drifter" })
            things.new("sprite", { image = "dot.png" }):tween({ x = 300, color = "#ff0000" }, 60)
        end
        local lamp = things.new("rect", { shader = "a_lamp_that_glows.frag", uniforms = { howBrightlyItGlows = 1 } })
        local title = things.new("text", { x = 200, y = 100, text = "Words too long for a string's own room" })
        local canvas = things.new("canvas", {})
        local corners = { 0, 0, 40, 0, 20, 30 }
        ui.column({
            ui.label(i18n.t("{who} has found {count} of the lost coins", { who = "The keeper of the light", count = 3 })),
            ui.row({ ui.button("Go on with the long journey"), ui.button("Rest") }),
        })
        time.ticked:connect(function()
            for _, each in things.all("drifter") do each.y = time.now end
            lamp.color = "#00ff00"
            title.text = "Other words, which are also too long"
            canvas:clear()
            canvas:polygon(corners, "#ffffff")
        end)
    )";
    return Playing(Files{{"main.luau", script + more}, {"dot.png", fromLetters("R").png()},
                       {"a_lamp_that_glows.frag", "vec4 effect(vec4 color, vec2 uv) { return color; }"}})
        .world;
}

TEST(SteadyFrame, OfSpritesTweensTextShadersAndHandlersAllocatesNothing) {
    EXPECT_EQ(idleAllocations(busyWorld("")), 0);
}

TEST(SteadyFrame, ThatMakesSomethingIsSeenToAllocate) {
    EXPECT_GE(idleAllocations(busyWorld("time.ticked:connect(function() Event.new() end)")), ticksPerSecond);
}

TEST(SteadyFrame, OfAnExampleAllocatesNothing) {
    // The eighths of each demo after which its scripts make nothing while the player waits. Those of the other
    // examples never stop making tweens or texts.
    const std::map<std::string, std::vector<i64>> quietMoments = {{"adventure", {1, 4}}, {"ferry", {1, 4}},
        {"roguelite", {1, 2, 6}}, {"shooter", {0}}, {"skirmish", {1, 2}}, {"village", {1, 4}}};
    for (const auto& [name, eighths] : quietMoments) {
        const Files files = filesIn(home / "examples" / name);
        const std::shared_ptr<const Game> game = gameOf(files);
        const Recording demo = *Recording::parse({"demo", files.at("tests/demo.input")}, game->content);
        World world(game, {demo.seed.value_or(0), demo.settings, demo.profile});
        for (const i64 eighth : eighths) {
            while (world.run.tick < demo.length() * eighth / 8) step(world, demo.inputAt(world.run.tick));
            EXPECT_EQ(idleAllocations(world), 0) << name << " from tick " << world.run.tick;
        }
    }
}

} // namespace
} // namespace clew::testing

#endif
