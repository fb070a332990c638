// What a player's folder holds across updates, and what the commands say of them.

#include "session/session.h"
#include "support/outside.h"
#include "support/updating.h"

namespace clew::testing {
namespace {

std::shared_ptr<const Game> slotGame(int version) {
    return gameOf({{"main.luau", fmt::format(R"(local laps = 0
        while true do wait() laps += 1 print({}, laps) end)",
                                     version)}});
}

void ask(Session& session, Requests::Slot::Verb verb, const std::string& slot) {
    session.ask({verb, slot});
    session.advance();
}

size_t countKeys(Store& store, std::string_view part) {
    return std::ranges::count_if(
        store.keys(), [&](const std::string& key) { return key.find(part) != std::string::npos; });
}

using SlotVerb = Requests::Slot::Verb;

TEST(Slots, OfOneGameStoreItsSourceAndItsBaseOnce) {
    MemoryStore store;
    Session session(slotGame(1), {.store = &store});
    for (int slot = 1; slot <= 10; ++slot) ask(session, SlotVerb::Save, std::to_string(slot));
    EXPECT_EQ(countKeys(store, ".part"), 2U);
    const std::string stored = *store.read("7.save", std::string::npos);
    EXPECT_EQ(SaveFile::read(stored).edition.bytes.size() + SaveFile::read(stored).base.bytes.size(), 0U);

    Session later(slotGame(2), {.store = &store});
    ask(later, SlotVerb::Load, "7");
    EXPECT_EQ(later.advance().printed, "2\t7\n");
    for (int slot = 1; slot <= 10; ++slot) ask(later, SlotVerb::Erase, std::to_string(slot));
    EXPECT_EQ(countKeys(store, ".part") + countKeys(store, ".save"), 0U);
}

TEST(Slots, KeepTheirSavesAsTheyWereBeforeTheLastThreeUpdates) {
    MemoryStore store;
    std::string first;
    for (int version = 1; version <= 6; ++version) {
        Session session(slotGame(version), {.store = &store, .now = [=] { return version; }});
        if (version > 1) ask(session, SlotVerb::Load, "1");
        for (int i = 0; i < 2; ++i) ask(session, SlotVerb::Save, "1");
        if (version == 1) first = *store.read("1.save", std::string::npos);
        EXPECT_EQ(countKeys(store, "1.save.before-"), static_cast<size_t>(std::min(version - 1, 3)));
        if (version != 3) continue;
        EXPECT_EQ(std::ranges::count_if(store.keys(),
                      [&](const std::string& key) { return store.read(key, std::string::npos) == first; }),
            1);
    }
    EXPECT_LE(countKeys(store, ".part"), 10U);
}

TEST(Slots, OneThatWasCopiedWithoutItsPartsGoesOnAndCanBeUpdatedLater) {
    MemoryStore store;
    Session session(slotGame(1), {.store = &store});
    for (int i = 0; i < 9; ++i) ask(session, SlotVerb::Save, "1");
    const Loaded alone = load(slotGame(1), *store.read("1.save", std::string::npos));
    EXPECT_EQ(alone.route, Loaded::Route::Exact);
    EXPECT_EQ(Playing(load(slotGame(2), save(alone.world)).world).run(1).printed, "2\t9\n");
}

TempFolder twoVersions(const Files& files) {
    Files both;
    for (const auto& [name, text] : versionOf(files, 0)) both["old/" + name] = text;
    for (const auto& [name, text] : versionOf(files, 1)) both["new/" + name] = text;
    return TempFolder(both);
}

TEST(CheckAgainst, ListsWhatWouldStayInOldCodeAtItsLine) {
    const TempFolder scratch = twoVersions(
        {{"game.mwl", manifest()}, {"main.luau", R"(local function greeter(name, level)
            return function() print(name<<|, level>>) end
        end
        local function guard()
            while true do <<Step.wait(1):run()|break>> end
        end
        task.spawn(guard)
        <<input.began:wait()|>>
        print("<<helo|hello>>")
        wait(1)
        greeter("Ada", 1)())"}});
    const Outcome outcome = scratch.shell("clew check new --against old");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(
        outcome.err, ::testing::ContainsRegex("old/main.luau:2:[^\n]*for ever, since it never captured 'level'"));
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("old/main.luau:5:[^\n]*could stay in the old code for ever"));
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("old/main.luau:8:[^\n]*as far as line 10"));
    EXPECT_EQ(scratch.shell("clew check new --against old 2>&1 | grep -c warning:").out, "3\n");
    EXPECT_EQ(scratch.shell("clew check new --against new").err, "");
}

TEST(CheckAgainst, FailsIfASaveWouldFailOrGoBack) {
    const TempFolder failing = twoVersions({{"game.mwl", manifest()}, {"main.luau", R"(wait()
        local hero = { hp = 3<<|, armour = things.count()>> }
        while true do wait(1) hero.hp += <<1|hero.armour>> end)"}});
    const Outcome outcome = failing.shell("clew check new --against old");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("new/main.luau:3:"), HasSubstr("in a save from tick")));

    const TempFolder renamed = twoVersions(
        {{"game.mwl", manifest()}, {"main.luau", R"(local a = require("@clew/adventure")
        a.scene({ name = "hall" }) a.scene({ name = "<<cellar|vault>>" })
        a.setup({ scene = "hall", player = a.character({ name = "ada" }) }))"}});
    EXPECT_THAT(renamed.shell("clew check new --against old").err, HasSubstr("the place 'cellar'"));
}

TEST(KeptSaves, AreLoadedByLaterVersionsWhichSayWhatBecomesOfThem) {
    const TempFolder scratch({{"game.mwl", manifest("kit=level") + "[level]\nid=one\n[/level]"},
        {"main.luau", "local n = 0\nStep.wait(9):run()\nwait(1)"}, {"tests/a.input", "200 end"}});
    EXPECT_THAT(scratch.shell("clew test --keep-saves && clew test").out, ::testing::EndsWith("5 passed, 0 failed\n"));

    scratch.write("main.luau", "local n = 0\nwait(1)");
    Outcome outcome = scratch.shell("clew test");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("main.luau:2:[^\n]*goes on in the old code"));

    const std::string second = "[level]\nid=uno\n[/level]";
    scratch.write("game.mwl", manifest("kit=level") + second);
    outcome = scratch.shell("clew test");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the level 'one'"));

    scratch.write("game.mwl", manifest("kit=level\nversion=2") + second);
    scratch.write("main.luau", "state.migrate(2, function(saved) saved.place = 'uno' end)");
    EXPECT_EQ(scratch.shell("clew test").status, 0);
}

TEST(Recordings, SaySoWhenTheirHashesCannotBeChecked) {
    const TempFolder scratch({{"game.mwl", manifest()}, {"main.luau", "state.vars.n = 1"}});
    EXPECT_EQ(
        scratch.shell("mkdir tests && clew run --headless --ticks 90 --record tests/a.input && clew test").err, "");
    scratch.write("main.luau", "state.vars.n = 1 wait()");
    for (const char* command : {"clew test", "clew run --headless --input tests/a.input"}) {
        const Outcome outcome = scratch.shell(command);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("hashes are not checked"));
    }
}

} // namespace
} // namespace clew::testing
