// Small games in which it would be easy to give the wrong verdict.

#include "solver/solving.h"

namespace clew::solver {
namespace {

constexpr int clean = 0;
constexpr int stuck = 1;
constexpr int cannotTell = 3;

/// Its door wins unless `shut` is set, and `f` is the flags.
struct Puzzling {
    const char* name;
    int verdict;
    const char* locals;
    const char* hotspots;
    const char* scene = "";
    const char* setup = "";
};

const auto puzzlings = std::to_array<Puzzling>({
    {"ACountThatOnlyTheTwentiethLookMeets", stuck, "",
        R"({ name = "x", look = function() state.note("n") if state.count("n") * 2 == 40 then f.shut = true end end })"},
    {"ACountThatComesRound", clean, "local n = 0",
        R"({ name = "x", use = function() n += 1 f.shut = n % 7 ~= 0 end })"},
    {"TwoCountsThatAreCompared", stuck, "local p, q = 0, 0",
        R"({ name = "x", use = function() p = math.min(p + 1, 5) end },
           { name = "y", use = function() q = math.min(q + 1, 5) if q == p + 3 then f.shut = true end end })"},
    {"AScoreThatIsOnlyShown", clean, "local score = 0",
        R"({ name = "x", use = function() score += 10 ada:say(`I have {score}.`) end })"},
    {"APurseThatRunsOut", stuck, "local gold = 30 f.shut = true",
        R"({ name = "x", use = function() if gold >= 4 then gold -= 4 end end },
           { name = "y", use = function() if gold >= 7 then gold -= 7 f.shut = false end end })"},
    {"APurseThatCanBeFilledForEver", clean, "local gold = 0 f.shut = true",
        R"({ name = "x", use = function() gold += 1 end },
           { name = "y", use = function() if gold >= 7 then f.shut = false end end })"},
    {"ACopyOfACopy", stuck, "local p, q, r = 0, 0, 0",
        R"({ name = "x", use = function() r = q end }, { name = "y", use = function() q = p end },
           { name = "z", use = function() p = 5 end }, { name = "w", use = function() f.shut = f.shut or r == 5 end })"},
    {"WordsThatAnEndlessCountChooses", cannotTell, R"(local no = Ladder.new({ "No.", "Stop.", "Last." }))",
        R"({ name = "x", use = function() state.note("n") if tostring(no:at(state.count("n"))) == "Last." then f.shut = true end end })"},
    {"AnOrderKeptInAList", stuck, "local order = {}",
        R"({ name = "x", use = function() if #order < 3 then table.insert(order, "x") end end },
           { name = "y", use = function() if #order < 3 then table.insert(order, "y") end f.shut = table.concat(order) == "xyy" end })"},
    {"FlagsThatAreCountedInALoop", stuck, "",
        R"({ name = "x", use = Step.setFlag("p") }, { name = "y", use = Step.setFlag("q") },
           { name = "z", use = function() local n = 0 for _ in f do n += 1 end if n == 2 then f.shut = true end end })"},
    {"AFieldBehindAMetatable", stuck,
        "local own = {} local box = setmetatable({}, { __index = own, __newindex = function(_, k, v) own[k] = v end })",
        R"({ name = "x", use = function() box.n = 2 end }, { name = "y", use = function() f.shut = box.n == 2 end })"},
    {"ATableMadeInPlay", stuck, "local bag",
        R"({ name = "x", use = function() bag = bag or { n = 0 } bag.n = math.min(bag.n + 1, 4) f.shut = bag.n == 4 end })"},
    {"ACoroutineThatCounts", stuck,
        "local next = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(false) end while true do "
        "coroutine.yield(true) end end)",
        R"({ name = "x", use = function() f.shut = next() end })"},
    {"AClickInTheTickThatATimerRunsOut", stuck, "local isOpen = false",
        R"({ name = "x", use = function() if not isOpen then isOpen = true task.delay(2, function() isOpen = false end) end end },
           { name = "y", when = function() return isOpen end, use = function() f.shut = f.shut or not isOpen end })"},
    {"AThingThatIsMoved", stuck, R"(local crate = things.new("rect", { x = 0, w = 5, h = 5 }))",
        R"({ name = "x", use = function() crate.x = math.min(crate.x + 10, 30) f.shut = crate.x == 30 end })"},
    {"TheSizeOfTheInventory", stuck, R"(a.item({ name = "p" }) a.item({ name = "q" }))",
        R"({ name = "x", use = Act.give("p") }, { name = "y", use = Act.give("q") },
           { name = "z", use = function() f.shut = #a.inventory == 2 end })"},
    {"WhatIsKnownAsAList", stuck, R"(a.item({ name = "p" }))",
        R"({ name = "x", use = Act.give("p") }, { name = "z", use = function() f.shut = #state.known() > 0 end })"},
    {"AnEventOfTheGamesOwn", stuck, "local rang = Event.new() rang:connect(function() wait(3) f.shut = true end)",
        R"({ name = "x", when = { notFlag = "rung" }, use = function() f.rung = true rang:fire() end })"},

    {"ARareDraw", stuck, "", R"({ name = "x", use = function() if math.random() < 0.002 then f.shut = true end end })"},
    {"ADrawThatCanBeRepeated", clean, "", R"({ name = "x", use = function() f.shut = random.chance(0.9) end })"},
    {"TwoDice", stuck, "",
        R"({ name = "x", use = function() if math.random(6) + math.random(6) == 12 then f.shut = true end end })"},
    {"ADrawAtTheStart", stuck, "local key = random.integer(1, 5) f.shut = true",
        R"({ name = "x", use = function() f.shut = key == 4 end })"},
    {"AShuffle", stuck, "",
        R"({ name = "x", use = function() local cards = { 1, 2, 3 } random.shuffle(cards) f.shut = f.shut or cards[1] == 3 and cards[2] == 1 end })"},
    {"ASeededStreamOfWording", clean, "local dice = random.new(5)",
        R"({ name = "x", use = function() ada:say(`I count {dice:integer(1, 9)}.`) end })"},
    {"ASeededStreamThatDecides", stuck, "local dice = random.new(5)",
        R"({ name = "x", when = { notFlag = "shut" }, use = function() f.shut = dice:integer(1, 4) == 1 end })"},
    {"ADrawOfWording", clean, "", R"({ name = "x", use = function() ada:say(random.pick({ "A.", "B.", "C." })) end })"},

    {"AWidgetThatComesOverTheDoor", stuck, "",
        R"({ name = "x", use = function() ui.panel({ x = 0, y = 0, w = 320, h = 60, plate = true }) end })"},
    {"ANoteThatGoesAwayAgain", clean,
        "local function note() local it = ui.panel({ x = 0, y = 0, w = 320, h = 60, plate = true }) wait(2) it:close() "
        "end task.spawn(note)",
        R"({ name = "x", use = function() task.spawn(note) end })"},
    {"AKeyThatIsOffTheScreen", stuck, "f.shut = true",
        R"({ name = "x", area = { 400, 20, 20, 20 }, use = Step.setFlag("shut", false) })"},
    {"ACoverWithAHoleInIt", clean, "f.shut = true",
        R"({ name = "y", area = { 200, 60, 19, 20 }, look = "Hm." }, { name = "x", area = { 200, 60, 21, 20 }, use = Step.setFlag("shut", false) })"},

    {"AnItemInHand", stuck, R"(a.item({ name = "p" }))", R"({ name = "x", use = Act.give("p") })",
        R"(triggers = { { when = { held = "p" }, run = Step.setFlag("shut") } })"},
    {"ACornerOfTheFloor", stuck, "", R"({ name = "x", look = "Hm." })",
        R"(floors = { { 0, 100, 320, 55 } }, triggers = { { when = function() return ada.x < 10 and ada.y < 110 end, run = Step.setFlag("shut") } })",
        "walkOnClick = true"},
    {"ACornerThatNobodyCanWalkTo", clean, "", R"({ name = "x", walkTo = { 200, 150 }, use = "Hm." })",
        R"(triggers = { { when = function() return ada.x < 10 end, run = Step.setFlag("shut") } })"},
    {"ACutsceneThatWalksOverATrigger", clean, "", R"({ name = "x", use = function() ada:walk(20, 150) end })",
        R"(triggers = { { when = function() return ada.x > 80 and ada.x < 100 end, run = Step.setFlag("shut") } })"},
    {"ATriggerThatADoubleClickPasses", stuck,
        R"(a.scene({ name = "yard", hotspots = { { name = "gate", area = { 9, 9, 9, 9 }, use = Step.when("told", win) } } }))",
        R"({ name = "x", look = "Hm." })",
        R"(exits = { { to = "yard", area = { 0, 100, 20, 50 }, walkTo = { 10, 150 } } },
           triggers = { { when = function() return ada.x > 80 and ada.x < 100 end, run = Step.setFlag("told") } })"},
    {"ATriggerForTheFirstVisit", clean,
        R"(a.scene({ name = "yard", exits = { { to = "room", area = { 9, 9, 9, 9 } } } }))",
        R"({ name = "x", use = Step.setFlag("shut", false) })",
        R"(exits = { { to = "yard", area = { 0, 100, 20, 50 } } },
           triggers = { { once = true, when = function() return state.visits("room") == 1 end, run = Step.setFlag("shut") } })"},
    {"ADistance", stuck, "", R"({ name = "x", look = "Hm." })",
        R"(floors = { { 0, 100, 320, 55 } }, triggers = { { when = function() return math.sqrt((ada.x - 40) ^ 2 + (ada.y - 120) ^ 2) < 9 end, run = Step.setFlag("shut") } })",
        "walkOnClick = true"},
    {"ATimerThatRepeats", stuck, "local n = 0 task.every(5, function() n += 1 if n == 4 then f.shut = true end end)",
        R"({ name = "x", look = "Hm." })"},
    {"ADoorThatOpensAndShutsForEver", clean, "task.every(5, function() f.shut = not f.shut end)",
        R"({ name = "x", look = "Hm." })"},
    {"TheFasterOfTwoTimers", clean, "local isSafe = false",
        R"({ name = "x", when = { notFlag = "lit" }, use = function() f.lit = true task.delay(2, function() isSafe = true end)
            task.delay(3, function() f.shut = not isSafe end) end })"},
    {"ATimerThatCanBeCancelled", stuck, "local fuse = task.delay(30, function() f.shut = true end)",
        R"({ name = "x", use = function() task.cancel(fuse) end })"},
    {"AmbienceThatOnlyTalks", clean, "", R"({ name = "x", look = "Hm." })",
        R"(ambience = function() while true do wait(random.number(2, 9)) ada:mutter("Brr.") end end)"},
    {"ATimerThatLoses", clean,
        R"(local dead = a.ending({ name = "dead", lost = true }) task.delay(30, function() a.finish(dead) end))",
        R"({ name = "x", look = "Hm." })"},

    {"TimersThatPileUp", cannotTell, "",
        R"({ name = "x", use = function() f.shut = true task.delay(3, function() f.shut = false end) end })"},
    {"TheClock", cannotTell, "", R"({ name = "x", use = function() f.shut = time.now > 600 end })"},
    {"AKeyOfTheGamesOwn", cannotTell,
        "time.ticked:connect(function() if input.pressed('verb') then f.shut = true end end)",
        R"({ name = "x", look = "Hm." })"},
    {"AButtonOfTheGamesOwn", cannotTell,
        R"(ui.button({ "Shut", x = 200, y = 80 }).pressed:connect(function() f.shut = true end))",
        R"({ name = "x", look = "Hm." })"},
    {"ThePlayersProfile", cannotTell, "", R"({ name = "x", use = function() f.shut = profile.get("wins") == 3 end })"},
});

class SmallGame : public ::testing::TestWithParam<size_t> {};

TEST_P(SmallGame, GetsItsVerdict) {
    const Puzzling& game = puzzlings[GetParam()];
    const testing::Outcome outcome = solve(
        room(fmt::format("local f = state.flags {}", game.locals),
            fmt::format(R"({{ name = "door", use = Step.when({{ notFlag = "shut" }}, win) }}, {})", game.hotspots),
            game.scene, game.setup),
        "--states 20000");
    EXPECT_EQ(outcome.status, game.verdict) << outcome.out << outcome.err;
    if (game.verdict == cannotTell)
        EXPECT_THAT(outcome.err, ::testing::ContainsRegex("main.luau:[0-9:]+ the solver cannot follow"));
    else
        EXPECT_THAT(
            outcome.err, ::testing::MatchesRegex("([0-9]+ s: [^\n]*\n)*(the game (has a dead end|cannot be won)\n)?"));
}

INSTANTIATE_TEST_SUITE_P(Solver, SmallGame, ::testing::Range(size_t{0}, puzzlings.size()),
    [](const auto& each) { return puzzlings[each.param].name; });

} // namespace
} // namespace clew::solver
