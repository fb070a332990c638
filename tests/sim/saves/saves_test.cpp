#include "core/bytes/bytes.h"
#include "core/bytes/hash.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "sim/saves/stored.h"
#include "sim/view/draw_context.h"
#include "support/every_value.h"
#include "support/playing.h"
#include "support/property.h"

namespace clew::testing {
namespace {

Playing resumed(const Playing& before, const std::string& script, std::string_view attributes = "") {
    Loaded loaded = load(Playing(script, attributes).world.game, namedOnly(before.world));
    EXPECT_EQ(loaded.route, Loaded::Route::Named);
    return Playing(std::move(loaded.world));
}

std::string errorOfLoading(const Playing& playing, std::string_view bytes) {
    return errorOf([&] { load(playing.world.game, bytes); }).value_or("");
}

const std::string cutscene = R"(
    local door = things.new("rect", { name = "door" })
    things.new("rect", { name = "key" })
    state.vars.gold = 0
    state.vars.bag = { "rope" }
    game.started:connect(function() print("started") end)
    game.resumed:connect(function() print("resumed", state.vars.gold, door.x, #state.vars.bag, things.find("key")) end)
    task.spawn(function()
        wait()
        if state.flags.paid then return end
        task.foreground(function()
            state.vars.gold += 10
            table.insert(state.vars.bag, "lamp")
            things.find("key"):destroy()
            door:tween({ x = 60 }, 1):wait()
            print("thank you")
            state.flags.paid = true
        end)
    end))";

TEST(Saves, ACutsceneGoesOnFromItsMiddle) {
    Playing before(cutscene);
    before.run(32);
    Playing after(load(before.world.game, save(before.world)).world);
    EXPECT_EQ(after.thing("door").x, 30);
    EXPECT_EQ(after.run(100).printed, "thank you\n");
    EXPECT_EQ(after.thing("door").x, 60);
}

TEST(Saves, CommentsAndBlankLinesLeaveASaveExact) {
    Playing before(cutscene);
    EXPECT_EQ(
        load(Playing("-- A note.\n\n" + cutscene).world.game, save(before.run(9).world)).route, Loaded::Route::Exact);
}

TEST(Saves, TheNamedDataIsWhole) {
    Playing after = resumed(Playing(cutscene).run(100), cutscene + " print('edited')");
    EXPECT_EQ(after.run(100).printed, "resumed\t10\t60\t2\tnil\n");
}

TEST(Saves, FromTheNamedDataNoRewardIsGivenTwiceWhereverTheSaveWasMade) {
    Playing before(cutscene);
    for (int tick = 0; tick < 70; ++tick) {
        Playing after = resumed(before.run(1), cutscene + " wait(2) print('end', state.vars.gold, #state.vars.bag)");
        EXPECT_THAT(after.run(125).printed, HasSubstr("end\t10\t2\n")) << tick;
        EXPECT_EQ(after.errors, "");
    }
}

TEST(Saves, MigrationsRunInOrderFromTheSavesVersion) {
    Playing before("state.vars.coins = 3", "version=2");
    Playing after = resumed(before.run(1), R"(
        state.migrate(4, function(saved) saved.vars.gold *= 10 end)
        state.migrate(3, function(saved) saved.vars.gold, saved.vars.coins = saved.vars.coins, nil end)
        state.migrate(2, function() error("too old") end)
        state.vars.fresh = true
        game.resumed:wait()
        print(state.vars.gold, state.vars.coins, state.vars.fresh))",
        "version=4");
    EXPECT_EQ(after.run(1).printed, "30\tnil\ttrue\n");
}

TEST(Saves, WhatCannotBeLoadedIsRefusedByName) {
    Playing playing("", "version=2");
    const std::string bytes = save(playing.run(1).world);
    EXPECT_THAT(errorOfLoading(Playing("", "id=other"), bytes), HasSubstr("from the game 'test', not from 'other'"));
    EXPECT_THAT(errorOfLoading(Playing(""), bytes), HasSubstr("version 2 of the game"));
    EXPECT_THAT(
        errorOfLoading(playing, std::string(bytes).replace(8, 1, "\3")), HasSubstr("format 3, from a newer Clew"));
    EXPECT_THAT(errorOfLoading(playing, "GIF89a"), HasSubstr("not a Clew save"));
    EXPECT_THAT(errorOfLoading(Playing("error('broken')", "version=2"), bytes), HasSubstr("broken"));
}

TEST(Saves, AHeaderIsReadFromTheStartAlone) {
    Playing playing("state.place = 'cellar'");
    const std::string bytes = save(playing.run(90).world, {.time = 5, .thumbnail = "png"});
    const SaveHeader header = SaveHeader::read(bytes.substr(0, SaveHeader::sizeIn(bytes.substr(0, 16))));
    EXPECT_EQ(std::tuple(header.place, header.playTime, header.time, header.thumbnail),
        std::tuple("cellar", 1.5, 5.0, "png"));
}

TEST(Saves, TheFirstDifferenceIsNamed) {
    Playing playing("things.new('rect') things.new('rect')");
    World other = playing.run(1).world;
    EXPECT_EQ(firstDifference(playing.world, other), std::nullopt);
    other.play.things.pool[1].y = 4;
    EXPECT_THAT(*firstDifference(playing.world, other), HasSubstr("play.things.pool.items[1]"));
}

TEST(Saves, ALoadThatFailsLeavesTheGameAsItWas) {
    Playing playing(everyValue, "kit=level");
    const std::string bytes = save(playing.run(20).world);
    forAll([&] {
        std::string damaged = bytes;
        const size_t at = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()));
        if (*rc::gen::arbitrary<bool>())
            damaged.resize(at);
        else
            damaged[at] ^= static_cast<char>(1 << *rc::gen::inRange(0, 8));
        World world = playing.world;
        World untouched = world;
        RC_ASSERT(step(world, {{InputEvent::Kind::Load, damaged}}).notices.size() == 1U);
        step(untouched, {});
        RC_ASSERT(hash(world) == hash(untouched));
    });
}

/// Changes a few bytes, or cuts them short.
std::string mutated(std::string bytes) {
    Random random(*rc::gen::resize(100, rc::gen::arbitrary<u64>()));
    for (u64 count = 1 + random.below(3); count > 0; --count) {
        char& byte = bytes[random.below(bytes.size())];
        byte = static_cast<char>(random.below(2) == 0 ? random.next() : byte + random.integer(-2, 2));
    }
    if (random.below(10) == 0) bytes.resize(random.below(bytes.size()));
    return bytes;
}

TEST(Saves, DamageUnderAGoodChecksumGivesARefusalOrAWorldThatRuns) {
    Playing playing(everyValue, "kit=level\nworkLimit=100000");
    const std::string bytes = storeWorld(playing.run(20).world).bytes;
    const std::shared_ptr<const Game>& game = playing.world.game;
    Atlas atlas(playing.world.game->content);
    int loaded = 0;
    int refused = 0;
    forAll(
        [&] {
            World world;
            if (errorOf([&] { world = readWorld({*game, game->ownVocabulary()}, mutated(bytes)).assemble(game); }))
                return void(++refused);
            ++loaded;
            exercise(world, atlas);
        },
        2000);
    EXPECT_GT(loaded, 100);
    EXPECT_GT(refused, 100);
}

TEST(Saves, TheSameHoldsForTheWholeFileAndForTheNamedPart) {
    Playing playing(everyValue, "kit=level\nworkLimit=100000");
    const std::string bytes(withoutChecksum(save(playing.run(20).world)));
    const Playing edited(everyValue + std::string(" print(1)"), "kit=level\nworkLimit=100000");
    Atlas atlas(playing.world.game->content);
    int refused = 0;
    forAll(
        [&] {
            const auto& game = (*rc::gen::arbitrary<bool>() ? playing : edited).world.game;
            World world;
            if (errorOf([&] { world = load(game, withChecksum(mutated(bytes))).world; })) return void(++refused);
            exercise(world, atlas);
        },
        400);
    EXPECT_GT(refused, 40);
    EXPECT_LT(refused, 400);
}

TEST(Saves, RuleObjectsTakeWhatAnUpdateHasAdded) {
    const auto game = [](const char* stats, const char* rules) {
        return fmt::format(R"(
            local function rule(id) return {{ id = id, when = function() return true end }} end
            state.vars.hero = {{ stats = require("@clew/actors").StatBlock.new({}) }}
            state.vars.rules = ReactionTable.new({{ rule("old"), rule("removed"), {} }})
            game.resumed:connect(function()
                local stats = state.vars.hero.stats
                print(stats:get("might"), stats:get("luck"), stats:get("damage"), table.unpack(state.vars.rules:check()))
            end) )",
            stats, rules);
    };
    Playing before(
        game("{ base = { might = 1 } }", "") +
        "state.vars.hero.stats:setBase('might', 9) state.vars.rules:check() state.vars.rules:remove('removed')");
    const std::string updated = game(
        "{ base = { might = 2, luck = 3 }, derived = { damage = function(s) return s.might * 2 end } }", "rule('new')");
    EXPECT_EQ(resumed(before.run(1), updated).run(1).printed, "9\t3\t18\tnew\n");
}

TEST(Saves, AHookRegistryTakesAnUpdatesHandlersButNotThoseItRemoved) {
    const auto game = [](std::string_view more) {
        return fmt::format(R"(
            local function says(word) return {{ on = "x", source = word, run = function(text) return text .. word end }} end
            state.vars.hooks = HookRegistry.new({{ says("old"), says("removed"), {} }})
            game.resumed:connect(function() print(state.vars.hooks:apply("x", "")) end) )",
            more);
    };
    Playing before(game("") + "state.vars.hooks:removeSource('removed')");
    EXPECT_EQ(resumed(before.run(1), game("says('new')")).run(1).printed, "oldnew\n");
}

TEST(Saves, ResumingALevelIsNoNewVisit) {
    const auto game = [](const std::string& script) {
        return gameOf({{"game.mwl", manifest("kit=level") + "[level]\nid=one\nscripts=one.luau\n[/level]"},
            {"one.luau", script}});
    };
    Playing before(World(game(""), {}));
    Playing after(load(game("print(state.visits('one'))"), namedOnly(before.run(2).world)).world);
    EXPECT_EQ(after.run(3).printed, "1\n");
}

} // namespace
} // namespace clew::testing
