// The ways in which a player could lose progress.

#include "session/outcome.h"
#include "session/session.h"
#include "sim/saves/exact.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

using ::testing::EndsWith;

using Arrival = InputEvent::Kind;

/// One start of a game, which is closed when this goes.
class Sitting {
public:
    Sitting(const std::shared_ptr<const Game>& game, Store& store, Session::Options options = {})
        : session(game, completed(std::move(options), store)) {
        idle(5);
    }
    Sitting(const Sitting&) = delete;
    Sitting& operator=(const Sitting&) = delete;
    ~Sitting() { session.close(); }

    /// These give all that it has said since the last.
    std::string idle(i64 ticks, const Input& first = {}) {
        std::string said;
        for (i64 i = 0; i < ticks; ++i) {
            const Requests requests = session.advance(i == 0 ? first : Input());
            said += requests.printed;
            for (const std::string& notice : requests.notices) said += notice + '\n';
            for (const Diagnostic& error : requests.errors) said += error.text();
        }
        return said;
    }
    std::string press(std::initializer_list<const char*> actions) {
        std::string said;
        for (const char* action : actions) said += idle(20, {{Arrival::Down, action}, {Arrival::Up, action}});
        return said;
    }

    Session session;

private:
    static Session::Options completed(Session::Options options, Store& store) {
        static u64 moment = 0;
        options.store = &store;
        options.seed = ++moment;
        options.now = [] { return static_cast<double>(++moment); };
        return options;
    }
};

/// Right earns 500 gold.
std::shared_ptr<const Game> goldGame(const std::string& more, std::string_view attributes = "autosave=60") {
    const std::string script = R"(state.vars.gold = 0
        input.began:connect(function(action) if action == "right" then state.vars.gold += 500 end end)
        game.loaded:connect(function() print("loaded", state.vars.gold) end)
        )" + more;
    return Playing(script, attributes).world.game;
}

/// Of each save and each in the history, newest first.
std::string goldIn(Store& store, const std::shared_ptr<const Game>& game) {
    Archive archive(store);
    std::string found;
    for (const SlotInfo& each : archive.slots()) {
        if (each.slot.ends_with("~previous")) continue;
        const World world = load(game, archive.readSlot(each.slot)).world;
        const size_t mark = each.slot.find(SlotInfo::historyMark);
        found += fmt::format("{}{}={} ", each.slot.substr(0, mark), mark == std::string::npos ? "" : "~",
            outcomeOf(world).at("vars.gold"));
    }
    return found;
}

constexpr const char* ownTitle = R"(ui.menu({ "My title", items = {
    { "Continue", run = function() game.load("auto") end }, { "New game", run = function(menu) menu:close() end } } }))";
constexpr const char* readyTitle = R"(require("@clew/screens").title({}))";

TEST(Autosave, LeavesAGameAloneAtAHandMadeTitle) {
    MemoryStore store;
    const auto game = goldGame(ownTitle);
    Sitting(game, store).press({"down", "confirm", "right"});
    Sitting(game, store).idle(4000);
    Sitting(game, store).press({"down", "up"});
    EXPECT_EQ(goldIn(store, game), "auto=500 ");
    EXPECT_EQ(Sitting(game, store).press({"confirm"}), "loaded\t500\n");
}

TEST(Autosave, LeavesAGameAloneAtATitleOfThings) {
    MemoryStore store;
    const auto game = goldGame("things.new('text', { text = 'Press start' })");
    Sitting(game, store).press({"right"});
    {
        Sitting again(game, store);
        again.press({"down", "up", "down"});
        again.idle(4000);
    }
    EXPECT_EQ(goldIn(store, game), "auto=500 ");
}

TEST(Autosave, KnowsPlayByAHeldKeyOrAStickAlone) {
    const auto game = goldGame("");
    for (const InputEvent& event :
        {InputEvent{Arrival::Down, "left"}, InputEvent{.kind = Arrival::Tilt, .text = "left", .x = 1}}) {
        MemoryStore store;
        Sitting(game, store).press({"right"});
        Sitting(game, store).idle(120, {event});
        EXPECT_EQ(goldIn(store, game), "auto=500 ");
        Sitting(game, store).idle(600, {event});
        EXPECT_EQ(goldIn(store, game), "auto=0 auto~=500 ");
    }
}

TEST(Autosave, KeepsTheGameThatANewOneReplaces) {
    MemoryStore store;
    const auto game = goldGame(ownTitle);
    Sitting(game, store).press({"down", "confirm", "right"});
    Sitting again(game, store);
    again.press({"down", "confirm"});
    again.idle(4 * 3600);
    EXPECT_EQ(goldIn(store, game), "auto=0 auto~=500 ");
}

TEST(Autosave, IsAskedAboutByTheReadyTitle) {
    MemoryStore store;
    const auto game = goldGame(readyTitle);
    Sitting(game, store).press({"confirm", "right"});
    Sitting(game, store).press({"down", "confirm"});
    EXPECT_EQ(goldIn(store, game), "auto=500 ");
    Sitting(game, store).press({"down", "confirm", "confirm", "left"});
    EXPECT_EQ(goldIn(store, game), "auto=0 auto~=500 ");
}

TEST(Autosave, KeepsASaveThatWasRefused) {
    MemoryStore store;
    const auto later = goldGame("", "autosave=60\nversion=2");
    const auto earlier = goldGame("wait() game.load('auto')", "autosave=60\nversion=1");
    Sitting(later, store).press({"right"});
    for (int i = 0; i < 8; ++i) Sitting(earlier, store).press({"right", "right"});
    EXPECT_THAT(goldIn(store, later), HasSubstr("auto~=500"));
}

TEST(Autosave, GoesOnAfterAFailedTaskAndKeepsTheLastGoodOne) {
    MemoryStore store;
    const auto game = goldGame("wait(1.5) error('a bird')", "autosave=1");
    {
        Sitting sitting(game, store);
        sitting.press({"right"});
        EXPECT_THAT(sitting.idle(90), HasSubstr("a bird"));
        sitting.press({"right"});
    }
    EXPECT_EQ(goldIn(store, game), "auto=1000 auto~=500 ");
}

/// It earns a gold a second with no help, and keeps that in a local.
std::shared_ptr<const Game> idleGame(std::string_view attributes) {
    return goldGame(std::string(readyTitle) + R"(
        local gold = 0
        task.every(1, function() gold += 1 end)
        input.began:connect(function(action) if action == "up" then print(gold) end end))",
        attributes);
}

TEST(Autosave, KeepsALoadedGameThatRunsByItself) {
    MemoryStore store;
    const auto game = idleGame("autosave=2");
    Sitting(game, store).press({"confirm"});
    {
        Sitting continued(game, store);
        continued.press({"confirm"});
        continued.idle(300);
        EXPECT_GT(Archive(store).slots().at(0).playTime, 3) << "on the timer";
        continued.idle(300);
    }
    EXPECT_EQ(Sitting(game, store).press({"confirm", "up"}), "loaded\t0\n10\n");
}

TEST(Autosave, EndsWithARunThatErasesIt) {
    MemoryStore store;
    const auto game = goldGame(std::string(readyTitle) + R"(
        input.began:connect(function(action)
            if action ~= "left" then return end
            game.autosaves = false
            game.erase("auto")
            wait(2)
            game.restart("title")
        end))",
        "autosave=1");
    for (const i64 ticksBeforeClosing : {30, 600}) {
        {
            Sitting sitting(game, store);
            sitting.press({"confirm", "right"});
            sitting.idle(120);
            EXPECT_EQ(goldIn(store, game), "auto=500 ");
            sitting.press({"left"});
            sitting.idle(ticksBeforeClosing);
            EXPECT_THAT(sitting.session.world().run.slots, ::testing::IsEmpty());
        }
        EXPECT_THAT(Archive(store).slots(), ::testing::IsEmpty());
    }
}

TEST(Quicksave, DoesNotSaveATitle) {
    for (const char* title : {ownTitle, readyTitle}) {
        MemoryStore store;
        Sitting sitting(goldGame(title, ""), store);
        sitting.session.quicksave();
        EXPECT_EQ(sitting.idle(3), "There is no game to save yet.\n");
        EXPECT_THAT(store.keys(), ::testing::IsEmpty());
    }
}

TEST(Loading, IsNotSavedOverByTheGameThatItLeaves) {
    MemoryStore store;
    const auto game = goldGame(R"(
        stages.define({ name = "game", world = true })
        stages.define({ name = "menu", fade = 0.1, enter = function()
            wait(0.1)
            stages.go("game", function() game.load(1) end)
        end })
        task.spawn(function() while true do wait() game.save(1) end end)
        if state.flags.menu then stages.go("menu") end)",
        "");
    Sitting(game, store).press({"right"});
    Sitting again(game, store, {.opening = {{Arrival::Flag, "menu"}}});
    EXPECT_THAT(again.idle(60), HasSubstr("loaded\t500\n"));
    EXPECT_EQ(goldIn(store, game), "1=500 ");
}

TEST(Loading, TakesWhateverAMenuHasMadeAtAnyTextSize) {
    for (const char* size : {"0.5", "1", "3"}) {
        for (const char* words : {"1", "154", "2000"}) {
            Playing playing(fmt::format(R"(settings.textSize = {}
                ui.menu({{ "Journal", body = string.rep("word ", {}), items = {{ {{ "Close" }} }} }}))",
                size, words));
            playing.run(5);
            EXPECT_EQ(hash(load(playing.world.game, save(playing.world)).world), hash(playing.world));
        }
    }
}

TEST(Loading, GoesBackThroughEveryCopy) {
    MemoryStore store;
    const auto game = goldGame(R"(input.began:connect(function(action)
        if action == "up" then game.save(1) elseif action == "down" then game.load(1) end end))",
        "");
    Sitting(game, store).press({"right", "up"});
    Sitting(game, store).press({"right", "right", "up", "right", "up"});
    for (const auto& [key, gold] : {std::pair("1.save", "1000"), {"1.save.previous", "500"}}) {
        store.write(key, store.read(key, std::string::npos)->substr(0, 40));
        EXPECT_THAT(Sitting(game, store).press({"down"}), HasSubstr(fmt::format("loaded\t{}\n", gold)));
    }
}

TEST(Profile, PaysForAPurchaseAfterALoad) {
    MemoryStore store;
    const auto game = goldGame(R"(input.began:connect(function(action)
        if action == "up" then game.save(1) end
        if action == "left" then profile.add("gems", 100) profile.add("gems", -80) game.load(1) end
        if action == "down" then print(profile.get("gems"), profile.add("gems", -15)) end end))");
    EXPECT_THAT(Sitting(game, store).press({"up", "left", "down"}), HasSubstr("20\t5\n"));
}

TEST(Profile, ARewardIsPaidOnceAcrossALoadButAnotherIsStillPaid) {
    MemoryStore store;
    const auto game = goldGame(R"(input.began:connect(function(action)
        if action == "up" then game.save(1) end
        if action == "left" then profile.add("gems", 10) game.load(1) end
        if action == "right" then profile.add("gems", 7) end
        if action == "down" then print("gems", profile.get("gems")) end end))");
    EXPECT_THAT(Sitting(game, store).press({"up", "left", "left", "right", "down"}), HasSubstr("gems\t17\n"));
}

TEST(Profile, RewardsThatShareAFunctionOrAreNamedAreEachPaid) {
    const auto gemsAfter = [](const char* pay) {
        MemoryStore store;
        const auto game = goldGame(fmt::format(R"(local function pay(chest) {} end
            input.began:connect(function(action)
                if action == "up" then game.save(1) end
                if action == "left" then pay("north") game.load(1) end
                if action == "right" then pay("south") end
                if action == "down" then print("gems", profile.get("gems")) end end))",
            pay));
        return Sitting(game, store).press({"up", "left", "left", "right", "down"});
    };
    EXPECT_THAT(gemsAfter("profile.add('gems', 10)"), HasSubstr("gems\t20\n"));
    EXPECT_THAT(gemsAfter("profile.add('gems', 10, chest)"), HasSubstr("gems\t20\n"));
    EXPECT_THAT(gemsAfter("profile.add('gems', 10, 'the one chest')"), HasSubstr("gems\t10\n"));
}

TEST(Profile, ChestsBehindOneHandlerAreEachPaidOnceInTheEnd) {
    MemoryStore store;
    const auto game = goldGame(R"(local chests = { left = 10, right = 25 }
        input.began:connect(function(action)
            if action == "up" then game.save(1) end
            if action == "down" then game.load(1) end
            if chests[action] then print(profile.add("gems", chests[action])) end end))");
    EXPECT_THAT(Sitting(game, store).press({"up", "left", "down", "right", "left"}), EndsWith("25\n35\n"));
}

TEST(Profile, ARewardIsPaidOnceThoughAPatchMovesItsCall) {
    const auto version = [](const char* above) {
        return goldGame(fmt::format(R"(input.began:connect(function(action)
            {}
            if action == "up" then game.save(1) end
            if action == "down" then game.load(1) end
            if action == "left" then print("gems", profile.add("gems", 10)) end end))",
            above));
    };
    MemoryStore store;
    EXPECT_THAT(Sitting(version(""), store).press({"left", "up", "left"}), EndsWith("gems\t20\n"));
    for (const char* above : {"if action == 'x' then print(1) end", "if action == 'x' then print(1) print(2) end"}) {
        Sitting sitting(version(above), store);
        EXPECT_THAT(sitting.press({"down", "left"}), EndsWith("gems\t20\n"));
        EXPECT_THAT(sitting.press({"down", "left"}), EndsWith("gems\t20\n"));
    }
    EXPECT_THAT(Sitting(version("print(1)"), store).press({"down", "left", "left"}), EndsWith("gems\t30\n"));
}

TEST(Profile, HoldsWhatTheBestOfAPlaysHistoriesHasEarned) {
    const auto game = goldGame(R"(local earned = 0
        input.began:connect(function(action)
            if action == "up" then game.save(1) return end
            if action == "down" then game.load(1) return end
            local amount = if action == "left" then 10 else 3
            earned += amount
            profile.set("best", math.max(earned, profile.get("best", 0)))
            print(if profile.add("gems", amount) == profile.get("best") then "right" else "wrong")
        end))");
    MemoryStore store;
    Sitting sitting(game, store);
    std::string said = sitting.press({"up"});
    for (u64 i = 0; i < 200; ++i) said += sitting.press({std::array{"up", "down", "left", "right"}[mixBits(i) % 4]});
    EXPECT_THAT(said, AllOf(HasSubstr("right"), Not(HasSubstr("wrong"))));
}

class FullStore final : public Store {
public:
    std::optional<std::string> read(const std::string& key, size_t most) override { return disk.read(key, most); }
    void write(const std::string& key, std::string_view bytes) override {
        if (isFull) raise("the disk is full");
        disk.write(key, bytes);
    }
    void erase(const std::string& key) override { disk.erase(key); }
    std::vector<std::string> keys() override { return disk.keys(); }

    MemoryStore disk;
    bool isFull = true;
};

TEST(Profile, IsStoredOnceItCanBe) {
    FullStore store;
    Sitting sitting(goldGame("wait(0.2) profile.set('boss', true)", ""), store);
    EXPECT_EQ(sitting.idle(120), "could not store the profile: the disk is full\n");
    store.isFull = false;
    sitting.idle(40);
    EXPECT_THAT(Sitting(goldGame("wait(0.2) print(profile.get('boss'))"), store.disk).idle(20), HasSubstr("true"));
}

constexpr const char* earner = R"(input.began:connect(function(action)
    if action == "up" then profile.add("coins", 50) profile.set("best", 9000) settings.volume = 0.2 game.save(1) end
    if action == "down" then profile.add("coins", 1) settings.textSize = 2 end
    if action == "left" then
        print(profile.get("coins"), profile.get("best"), settings.volume, settings.textSize, #game.slots)
    end
end))";

TEST(TwoCopies, AddUpAndSeeEachOthersSlots) {
    MemoryStore store;
    const auto game = goldGame(earner, "");
    {
        Sitting one(game, store);
        Sitting other(game, store);
        one.press({"up"});
        EXPECT_THAT(other.press({"down", "left"}), ::testing::MatchesRegex("51\t9000\t.*\t2\t1\n"));
    }
    EXPECT_EQ(Sitting(game, store).press({"left"}), "51\t9000\t0.2\t2\t1\n");
}

TEST(TwoCopies, OneThatWasNotPlayedWritesNothing) {
    MemoryStore store;
    const auto game = goldGame(earner, "autosave=1");
    std::optional<Sitting> idle(std::in_place, game, store);
    Sitting(game, store).press({"right", "up"});
    const u64 before = store.revision();
    idle->idle(300);
    idle.reset();
    EXPECT_EQ(store.revision(), before);
}

TEST(TwoCopies, OneThatWasOnlyLoadedLeavesTheOthersProgress) {
    MemoryStore store;
    const auto game = goldGame(readyTitle);
    Sitting(game, store).press({"confirm", "right"});
    {
        Sitting idle(game, store);
        idle.press({"confirm"});
        Sitting(game, store).press({"confirm", "right"});
        idle.idle(4000);
    }
    EXPECT_EQ(goldIn(store, game), "auto=1000 ");
}

TEST(TwoCopies, InTwoProcessesLoseNothing) {
    const TempFolder scratch({{"g/game.mwl", manifest("width=64\nheight=64")}, {"g/main.luau", R"(
        game.failed:connect(function(why) print("failed:", why) end)
        game.loaded:connect(function() print(profile.get("coins"), profile.get("a"), profile.get("b")) game.quit() end)
        wait()
        if state.flags.read then return game.load(1) end
        local name = if state.flags.a then "a" else "b"
        state.vars.padding = table.create(if name == "a" then 20000 else 50, 0.5)
        for i = 1, 60 do
            profile.add("coins", 1)
            profile.set(name, i)
            game.save(1)
            wait()
        end
        game.quit())"}});
    const Outcome outcome = scratch.shell("export SDL_VIDEO_DRIVER=offscreen SDL_AUDIO_DRIVER=dummy; "
                                          "clew run g --flag a & clew run g --flag b; wait; clew run g --flag read; "
                                          "find . -name '*.damaged'");
    EXPECT_THAT(outcome.out, Not(HasSubstr("failed")));
    EXPECT_THAT(outcome.out, ::testing::EndsWith("120\t60\t60\n")) << outcome.err;
}

TEST(Pages, EachExampleAndTemplateComesBackWhereItWas) {
    for (const Path& folder : exampleFolders()) {
        SCOPED_TRACE(folder);
        MemoryStore store;
        const auto game = gameOf(filesIn(folder));
        Sitting first(game, store, {.tab = "one"});
        first.press({"confirm", "confirm", "confirm", "right", "confirm", "down"});
        first.session.flush();
        const Session reloaded(game, {.store = &store, .tab = "one"});
        EXPECT_EQ(hash(reloaded.world()), hash(first.session.world()));
        const Session reopened(game, {.store = &store, .tab = "two"});
        EXPECT_EQ(hash(reopened.world()), hash(first.session.world()));
    }
}

TEST(Pages, AResumedGameThatRunsByItselfIsKept) {
    MemoryStore store;
    const auto game = idleGame("autosave=60");
    Sitting(game, store, {.tab = "one"}).press({"confirm"});
    Sitting(game, store, {.tab = "two"}).idle(600);
    EXPECT_GT(Archive(store).slots().at(0).playTime, 10);
    EXPECT_EQ(Sitting(game, store, {.tab = "three"}).press({"up"}), "10\n");
}

TEST(Pages, ATabThatWasOnlyOpenedLeavesTheOthersProgress) {
    MemoryStore store;
    const auto game = goldGame(readyTitle);
    std::optional<Sitting> played(std::in_place, game, store, Session::Options{.tab = "one"});
    played->press({"confirm", "right"});
    played->session.flush();
    {
        Sitting idle(game, store, {.tab = "two"});
        idle.idle(700);
        played->press({"right"});
        played.reset();
        idle.idle(4000);
    }
    EXPECT_EQ(goldIn(store, game), "auto=1000 ");
    EXPECT_EQ(outcomeOf(Session(game, {.store = &store, .tab = "three"}).world()).at("vars.gold"), "1000");
}

TEST(Pages, AFileCarriesEverythingToAnotherBrowser) {
    MemoryStore here;
    MemoryStore there;
    const auto game = goldGame(earner, "");
    Sitting first(game, here);
    first.press({"right", "up", "right"});
    Sitting second(game, there);
    second.session.restore(first.session.backUp());
    EXPECT_THAT(second.idle(3), HasSubstr("loaded\t1000\n"));
    EXPECT_EQ(second.press({"left"}), "50\t9000\t1\t1\t1\n");
    EXPECT_THAT(goldIn(there, game), HasSubstr("1=500"));
    EXPECT_THROW(second.session.restore("a letter"), Error);
}

} // namespace
} // namespace clew::testing
