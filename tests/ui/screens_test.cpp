#include "core/strings.h"
#include "session/session.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/outside.h"
#include "support/picture.h"

namespace clew::testing {
namespace {

using EventKind = InputEvent::Kind;

/// A game with the ready-made screens, played by its actions.
struct WithScreens {
    std::string attributes;
    MemoryStore store;
    std::string printed;
    Session session{gameOf({{"game.mwl", manifest("languages=fr\n" + attributes)}, {"main.luau", R"(
        local screens = require("@clew/screens")
        screens.title({ start = function() print("start") end })
        screens.pause()
        state.vars.ticks = 0
        time.ticked:connect(function() state.vars.ticks += 1 end)
        input.began:connect(function(action) print(action, state.vars.ticks > 0, stages.overlaid) end))"}}),
        {.store = &store}};

    void tick(const Input& input = {}) {
        const Requests requests = session.advance(input);
        printed += requests.printed;
        for (const Diagnostic& error : requests.errors) ADD_FAILURE() << error.text();
    }
    void press(std::string_view actions) {
        for (const std::string_view action : splitWords(actions)) {
            tick();
            tick({{EventKind::Down, std::string(action)}, {EventKind::Up, std::string(action)}});
            tick();
        }
    }
    [[nodiscard]] double ticks() const {
        return session.world().play.memory.get(session.world().play.state.vars, "ticks").asNumber();
    }
};

TEST(Screens, OneCanBeWhatAButtonDoes) {
    const char* script = R"(ui.button({ "Settings", pressed = require("@clew/screens").settings }):focus())";
    Session session(gameOf({{"game.mwl", manifest("")}, {"main.luau", script}}), {});
    for (const char* action : {"left", "confirm", "left"}) {
        EXPECT_THAT(session.advance({{EventKind::Down, action}, {EventKind::Up, action}}).errors, ::testing::IsEmpty());
    }
    ASSERT_EQ(session.world().play.stages.open.size(), 1);
    EXPECT_TRUE(session.world().play.stages.open.back().isOverlay);
}

TEST(Screens, KeysPassOverADisabledRowThatHasNothingToRead) {
    Playing playing(R"(local menu = ui.menu({ footer = "Keys", items = {
            { "a" }, { "b", enabled = false }, { "c", enabled = false, body = "Why" }, { "d", enabled = false } } })
        while true do wait(0.1) print(menu.selected) end)");
    EXPECT_EQ(
        playing.run(20, "3 down down\n4 up down\n9 down down\n10 up down\n15 down up\n16 up up").printed, "3\n1\n3\n");
}

TEST(Screens, AfterAPauseALevelsSongAndBeatsGoOnWhereTheyWere) {
    Playing playing(Files{{"game.mwl", manifest("kit=level") + "[level]\nid=a\nsong=@win\nbpm=60\n[/level]"},
        {"main.luau", R"(level.beat:connect(function(beat) print(beat, math.round(time.now, 1)) end)
            wait(0.5) stages.push(function() wait(2.25) stages.pop() end))"}});
    EXPECT_EQ(playing.run(270).printed, "0\t0\n1\t1\n2\t2\n");
    const Play& play = playing.world.play;
    EXPECT_EQ(play.time.clock - play.sounds.music.began, play.tasks.clockOf(rootScope));
}

TEST(Screens, StartPauseSaveAndContinue) {
    WithScreens game;
    game.press("left");
    EXPECT_EQ(game.ticks(), 0);
    game.press("confirm left menu");
    const double paused = game.ticks();
    game.press("down confirm");
    EXPECT_EQ(game.ticks(), paused);
    game.press("confirm menu up confirm confirm left");
    EXPECT_EQ(game.ticks(), 0);
    game.press("confirm right");
    EXPECT_GT(game.ticks(), paused);
    EXPECT_EQ(game.printed, "start\nleft\ttrue\tfalse\nright\ttrue\tfalse\n");
}

TEST(Screens, ChangeSettingsAndRebind) {
    WithScreens game;
    game.press("down confirm right down left up up confirm confirm");
    game.tick({{EventKind::Key, "d"}});
    game.tick();
    const Settings& settings = game.session.world().run.settings;
    EXPECT_EQ(settings.language, "fr");
    EXPECT_EQ(settings.volume, 0.9);
    const auto keysOf = [&](size_t action) {
        std::string names;
        for (const Control& key : settings.keysOf(Action::defaults()[action])) names += key.name + ' ';
        return names;
    };
    EXPECT_EQ(keysOf(0), "d pad:left pad:leftX- ");
    EXPECT_EQ(keysOf(1), "right left num6 pad:right pad:leftX+ ");
}

TEST(Screens, AFirstRunSpeaksTheSystemsLanguageIfTheGameHasIt) {
    const auto game = gameOf({{"game.mwl", manifest("languages=fr")}});
    EXPECT_EQ(Session(game, {.systemLanguages = {"ar-", "fr-CA"}}).world().run.settings.language, "fr-CA");
    EXPECT_EQ(Session(game, {.systemLanguages = {"hu-HU"}}).world().run.settings.language, "");
}

TEST(MessageBox, ASaveInTheMiddleOfARevealGoesOnFromThere) {
    Playing playing("ui.say({ 'Stri**ke**! {sound:@hit}Again{sound:@coin}', speed = 60 })");
    std::string sounds;
    for (int tick = 0; tick < 20; ++tick) {
        playing.world = load(playing.world.game, save(playing.world)).world;
        for (const Voice& voice : playing.tick().soundsStarted) sounds += fmt::format("{} {} ", voice.name, tick + 1);
    }
    EXPECT_EQ(sounds, "@hit 8 @coin 13 ");
}

TEST(Widgets, LookRightInFourLanguages) {
    const std::map<std::string, std::string> themes = {
        {"en", ""}, {"fr", "paper-notebook"}, {"ar", "sierra-coin"}, {"ja", "terminal-green"}};
    for (const auto& [language, theme] : themes) {
        Playing playing(filesIn(home / "examples/widgets"), {.settings = {.language = language, .theme = theme}});
        playing.run(100, "2 down down\n3 up down\n4 down confirm\n5 up confirm\n6 down confirm\n7 up confirm");
        EXPECT_EQ(playing.errors, "");
        expectPicture(photograph(playing), "widgets-" + language);
    }
}

TEST(Screens, NeitherTheTitleNorLeavingIsAutosaved) {
    WithScreens game{"autosave=0.1"};
    game.press("left left left left");
    game.session.flush();
    EXPECT_THAT(game.session.archive().slots(), ::testing::IsEmpty());

    game.press("confirm left left menu up confirm");
    game.session.flush();
    const std::string progress = game.session.archive().readSlot("auto");
    game.tick({{EventKind::Down, "confirm"}, {EventKind::Up, "confirm"}});
    game.session.flush();
    game.press("left left left left");
    game.session.close();
    EXPECT_EQ(game.session.world().run.reason, "title");
    EXPECT_TRUE(game.session.archive().readSlot("auto") == progress);
}

TEST(Screens, FromItsNamedDataAStoryGoesOnFromItsLastCommit) {
    const std::string story = R"(require("@clew/screens").title({ start = function()
        for chapter = state.vars.chapter or 1, 2 do
            state.vars.chapter = chapter
            state.commit()
            print(chapter)
            wait(0.5)
        end
    end }))";
    const auto afterUpdate = [&](i64 ticks) {
        Playing before(story);
        before.run(ticks, "5 down confirm");
        Playing after(load(Playing(story + " state.vars.edited = true").world.game, namedOnly(before.world)).world);
        after.run(90);
        return after.errors + after.printed + (after.world.play.stages.open.empty() ? "" : "title");
    };
    EXPECT_EQ(afterUpdate(3), "title");
    EXPECT_EQ(afterUpdate(10), "1\n2\n");
    EXPECT_EQ(afterUpdate(50), "2\n");
    EXPECT_EQ(afterUpdate(90), "");
}

TEST(Stages, MusicThatWasStoppedStartsAgain) {
    Playing playing("sound.music('@win'):stop() stages.define({ name = 'a', music = '@win' }) stages.go('a')");
    EXPECT_FALSE(playing.run(2).world.play.sounds.music.stopped);
}

TEST(Log, WithNoLimitKeepsEveryLine) {
    Playing playing("ui.logLimit = nil for i = 1, 12000 do ui.log(`line {i}`) end print(#ui.lines)");
    EXPECT_EQ(playing.run(1).printed, "12000\n");
}

} // namespace
} // namespace clew::testing
