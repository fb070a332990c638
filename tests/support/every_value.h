#pragma once

// For the tests and the fuzzer that damage saves.

#include "sim/saves/save.h"
#include "sim/view/draw_context.h"
#include "sim/world.h"

namespace clew::testing {

/// A level's script that keeps a value of every kind alive and in use. tests/sim/update has a save of it by 0.1.0, so
/// it never changes.
constexpr const char* everyValue = R"(
    local ring = { v = vector.create(1, 2, 3), color = Color.new(1, 2, 3), rng = random.new(1), [true] = print }
    ring.self = setmetatable(ring, { __index = function(_, key) wait() return key end })
    state.vars.ring = { 1, "two", ring.v, ring.color, ring.rng, things.new("deco", { name = "sign", data = { a = 1 } }) }
    things.find("sign").x = 3
    local words = ("a b c d e f g h i j k l m n o p q r s t u v w x y z"):gmatch("%a")
    local counter = coroutine.wrap(function(...) for i = 1, 1e9 do pcall(coroutine.yield, i, ...) end end)
    local canvas = things.new("canvas", { parent = things.new("text", { text = { en = "a", fr = "b" } }) })
    canvas:polygon({ 0, 0, 1, 0, 1, 1 }) canvas:text("t", 0, 0) canvas:circle(0, 0, 1)
    things.new("emitter", { rate = 20, hit = 1, touched = print })
    sound.play("@coin", { loop = true })
    local rang = Event.new()
    Scope.new():spawn(function() while true do rang:wait() end end)
    task.every(0.05, function() rang:fire(counter(1, 2), words()) end)
    task.spawn(Step.seq({ Step.par({ Step.wait(0.4), Step.tween(canvas, { x = 5 }, 0.4) }), function() wait(1) end }))
    level.beat:connect(function() profile.add("beats", 1) end)
    level.checkpoint()
    while true do
        for key, value in ring do xpcall(function() return ring[ring.missing] end, print) end
        for i, n in ipairs({ 1, 2 }) do for j = 1, 2 do wait() end end
    end)";

/// The same after an update that changes data, adds and removes things and handlers, and leaves a wait in old code.
inline std::string everyValueEdited() {
    std::string script = everyValue;
    for (const auto& [from, to] :
        {std::pair<std::string_view, std::string_view>{"[true] = print", "[true] = print, more = { 1 }"},
            {"data = { a = 1 }", "data = { a = 2 }, tags = 'new'"},
            {R"(things.new("emitter", { rate = 20, hit = 1, touched = print }))",
                "ui.label('new') task.delay(1, print)"},
            {"while true do rang:wait() end", "rang:connect(print)"},
            {"Step.wait(0.4)", "Step.wait(0.4), Step.wait(2)"},
            {"local words =", "wait(1) local luck = { random.number() } local words ="}})
        script.replace(script.find(from), from.size(), to);
    return script;
}

/// Steps, draws, collects, saves and loads a World. None of it may crash, whatever errors its scripts have.
inline void exercise(World& world, Atlas& atlas) {
    DrawList list;
    for (int i = 0; i < 8; ++i) {
        if (i == 6) world.play.memory.heap.setStress(luawe::Heap::Stress::Whole);
        if (i % 4 == 0) {
            Painter painter(list, atlas, 64, 64, true);
            draw(world, 0.5, painter);
        }
        step(world, {});
    }
    errorOf([&] { load(world.game, save(world)); });
}

} // namespace clew::testing
