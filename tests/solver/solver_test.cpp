#include "import/import.h"
#include "kits/adventure/adventuring.h"
#include "kits/all/all.h"
#include "solver/findings.h"

#include <fmt/ranges.h>

namespace clew::solver {
namespace {

using namespace testing;
using adventure::adventureOf;

/// One room with those hotspots, each at a place of its own. `win` is an ending.
Files room(
    std::string_view locals, std::string_view hotspots, std::string_view scene = "", std::string_view setup = "") {
    return adventureOf(fmt::format(R"(local win = a.ending({{ name = "win" }}) {}
        local hotspots = {{ {} }}
        for i, each in hotspots do each.area = each.area or {{ i * 30, 20, 25, 25 }} end
        a.scene({{ name = "room", hotspots = hotspots, {} }})
        a.setup({{ scene = "room", player = ada, {} }}))",
        locals, hotspots, scene, setup));
}

Outcome solve(const Files& files, std::string_view flags = "") {
    return TempFolder(files).shell(fmt::format("clew solve {}", flags));
}

/// Its seed chooses the game. Half of them are lost after four commands, so that all their ways can be listed.
constexpr const char* generated = R"(
local function pick(list) return list[random.integer(1, #list)] end
local win, lose = a.ending({ name = "win" }), a.ending({ name = "lose", lost = true })
local turns, hidden, seen = if random.integer(0, 1) == 1 then 4 else nil, 0, {}
state.vars.bounded = turns ~= nil
for _, name in { "x", "y" } do a.item({ name = name }) end
local function guard()
    local n, f, item = random.integer(1, 2), pick({ "p", "q" }), pick({ "x", "y" })
    return pick({ true, true, f, { notFlag = f }, { item = item }, { visited = "b" }, { knows = `item:{item}` },
        function() return hidden == n end, function() return seen[f] end,
        function() return state.count(f) >= n end, function() return state.count("p") > 0 and state.count("q") > 0 end,
        function() return state.visits("a") == n end })
end
local function effect()
    local n, f, item = random.integer(0, 2), pick({ "p", "q" }), pick({ "x", "y" })
    return pick({ Step.setFlag(f), Step.setFlag(f, false), Act.give(item), Act.takeAway(item), Step.call(state.note, f), Act.goTo(nil),
        function() hidden = n end, function() wait(1) seen[f] = not seen[f] or nil end, "Words.", win, win, lose })
end
local function turn(action)
    return { action, function() if turns then turns -= 1 if turns == 0 then a.finish(lose) end end end }
end
local function response() return turn({ Step.when(guard(), effect(), effect()), Step.when(guard(), effect()) }) end
local chat = a.dialog({ name = "chat", nodes = { { choices = {
    { text = "lore", once = true, run = turn("Lore.") }, { text = "deed", once = true, when = guard(), run = response() },
    { text = "bye", once = random.integer(0, 1) == 1, ends = true, run = turn({}) } } } } })
for name, other in { a = "b", b = "a" } do
    a.scene({ name = name, enter = if name == "b" then turn({}) else nil,
        triggers = if random.integer(1, 4) == 1 then { { when = guard(), run = effect(), once = true } } else nil,
        hotspots = { { name = "h", area = { 0, 0, 9, 9 }, when = guard(), use = response() },
            { name = "k", area = { 0, 0, 9, 9 }, take = response(), talk = if name == "b" then turn(chat) else nil } },
        exits = { { to = other, needs = guard() } } })
end
a.setup({ scene = "a", player = ada, layout = "none" })
)";

/// Follows every way through the real game, merging nothing, and the same way through the graph.
struct Naive {
    const Graph& graph;
    std::vector<bool> hopeful = findHopeful(graph);
    size_t shortest = ~size_t{0};
    std::vector<std::string> way;

    template <class Question> static auto ask(World& world, Question question) {
        Requests requests;
        Tick tick(world, requests);
        return question(*solvableKitOf(*world.game), tick);
    }
    static void settle(World& world) {
        do ASSERT_TRUE(step(world, {}).errors.empty());
        while (!ask(world, [](const Solvable& kit, Tick& tick) { return kit.isSettled(tick); }));
    }

    /// Whether it came to a win.
    bool explore(World& world, u32 node, size_t depth) {
        const std::optional<std::string> ending = ask(
            world, [](const Solvable& kit, Tick& tick) { return kit.ending(tick); });
        const Driver::Fate fate = !ending           ? Driver::Fate::Open
                                  : ending == "win" ? Driver::Fate::Won
                                                    : Driver::Fate::Lost;
        EXPECT_EQ(graph.nodes[node].fate, fate) << fmt::format("{}", fmt::join(way, ", "));
        bool wins = fate == Driver::Fate::Won;
        if (wins) shortest = std::min(shortest, way.size());
        if (ending || way.size() == depth || ::testing::Test::HasFailure()) return wins;
        EXPECT_EQ(graph.words[graph.nodes[node].place], world.play.state.place);
        for (const std::string& command :
            ask(world, [](const Solvable& kit, Tick& tick) { return kit.commands(tick); })) {
            if (command.starts_with("inspect")) continue;
            World next = world;
            ask(next, [&](const Solvable& kit, Tick& tick) { kit.apply(tick, command); });
            settle(next);
            const auto edge = std::ranges::find_if(
                graph.edgesOf(node), [&](Graph::Edge each) { return graph.words[each.command] == command; });
            way.push_back(command);
            wins |= explore(next, edge == graph.edgesOf(node).end() ? node : edge->to, depth);
            way.pop_back();
        }
        EXPECT_TRUE(hopeful[node] || !wins) << fmt::format("{}", fmt::join(way, ", "));
        return wins;
    }
};

TEST(Solver, AgreesWithASearchThatMergesNothing) {
    const Files files = adventureOf(generated);
    const std::shared_ptr<const Game> real = gameOf(files);
    const std::shared_ptr<const Game> searched = gameOf(files, {.searches = true});
    int won = 0;
    int sealed = 0;
    for (u64 seed = 0; seed < 240 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Graph graph = search(World(searched, {.seed = seed}),
            {.jobs = seed % 8 == 0 ? 3U : 1U, .memory = seed % 5 == 0 ? u64{1} << 20 : u64{1} << 30});
        ASSERT_TRUE(graph.failures.empty()) << graph.failures[0].error.text();
        ASSERT_EQ(graph.cutShort, "");
        World world(real, {.seed = seed});
        Naive::settle(world);
        const bool isBounded = world.play.memory.get(world.play.state.vars, "bounded").isTruthy();
        const size_t depth = isBounded ? 6 : 4;
        Naive naive{graph};
        naive.explore(world, 0, depth);

        const std::optional<u32> win = firstWin(graph);
        const size_t length = win ? graph.wayTo(*win).size() : ~size_t{0};
        EXPECT_EQ(length <= depth ? length : ~size_t{0}, naive.shortest);
        won += win ? 1 : 0;
        for (const DeadEnd& each : findDeadEnds(graph)) {
            World sealing = world;
            for (const std::string& command : each.way) {
                Naive::ask(sealing, [&](const Solvable& kit, Tick& tick) { kit.apply(tick, command); });
                Naive::settle(sealing);
            }
            u32 node = 0;
            for (const std::string& command : each.way)
                node = std::ranges::find_if(graph.edgesOf(node), [&](Graph::Edge edge) {
                    return graph.words[edge.command] == command;
                })->to;
            EXPECT_FALSE(Naive{graph}.explore(sealing, node, 3));
            ++sealed;
        }
    }
    EXPECT_GT(won, 100);
    EXPECT_GT(sealed, 30);
}

TEST(Solver, FindsADeadEndInAScriptsLocalVariable) {
    const Outcome outcome = solve(room("local matches, lit = 2, false", R"(
        { name = "match", take = function() matches = math.max(matches - 1, 0) end },
        { name = "lamp", use = function() lit = lit or matches > 0 end },
        { name = "door", use = function() if lit then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("# room\nuse lamp\nuse door\n"));
    EXPECT_THAT(outcome.out, HasSubstr("# Dead end: 'take match' in room leaves no way to win. The shortest way in:\n# "
                                       "    take match\n#     take match\n# 7 states"));
    EXPECT_EQ(outcome.status, 1);
}

TEST(Solver, FindsAChoiceThatWasSpentTooSoon) {
    const Outcome outcome = solve(room(R"(local chat = a.dialog({ name = "chat", nodes = { { choices = {
        { text = "Please", once = true, run = Step.when("polite", win) }, { text = "Bye", ends = true } } } } }))",
        R"({ name = "guard", talk = chat }, { name = "book", look = Step.setFlag("polite") })"));
    EXPECT_THAT(outcome.out, HasSubstr("The shortest way in:\n#     talk guard\n#     choose Please\n"));
}

TEST(Solver, CountersAndChoicesThatOnlyVaryTheWordingAddNoStates) {
    const Outcome outcome = solve(
        room(R"(local no = Ladder.new({ "No.", "Never." }) local choices = { { text = "Bye", ends = true } }
        for i = 1, 12 do table.insert(choices, { text = `Lore {i}`, once = true, run = "Long ago." }) end
        local chat = a.dialog({ name = "chat", nodes = { { choices = choices } } })
        a.scene({ name = "hall", exits = { { to = "room" } }, enter = function() if state.visits("hall") == 1 then ada:say("New.") end end }))",
            R"(
        { name = "rock", take = no, use = function() state.note("rock") ada:say(no:at(state.count("rock"))) end },
        { name = "sage", talk = chat }, { name = "door", use = win })",
            R"(exits = { { to = "hall" } })"));
    EXPECT_THAT(outcome.out, HasSubstr("# 4 states,"));
    EXPECT_EQ(outcome.status, 0);
}

TEST(Solver, KeepsACounterThatMatters) {
    const Outcome outcome = solve(room("",
        R"({ name = "door", use = function() state.note("k") if state.count("k") == 3 then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("# room\nuse door\nuse door\nuse door\n\n"));
    EXPECT_EQ(outcome.status, 0);
}

TEST(Solver, ReportsErrorsLossesAndWhatIsNeverReached) {
    const Outcome outcome = solve(
        room(R"(a.scene({ name = "attic" }) a.item({ name = "gem" }) a.ending({ name = "secret" })
        local dead = a.ending({ name = "dead", lost = true })
        local chat = a.dialog({ name = "chat", nodes = { { choices = { { text = "Gem", when = { item = "gem" } } } } } }))",
            R"(
        { name = "door", use = win, talk = chat, look = function() if state.flags.odd then error("oops") end end },
        { name = "cliff", use = dead, look = Step.setFlag("odd"), take = function() ada:say(random.integer(1, 9)) end })"));
    EXPECT_THAT(outcome.err, HasSubstr("oops"));
    EXPECT_THAT(outcome.err, HasSubstr("the shortest way to it:\n    look cliff\n    look door\n"));
    EXPECT_THAT(outcome.out, HasSubstr("# Never reached: scene attic\n# Never reached: item gem\n# Never reached: "
                                       "choice chat/start/Gem\n# Never reached: ending secret\n# Random"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("Dead end")));
    EXPECT_EQ(outcome.status, 1);
}

TEST(Solver, WaitsForTimersAndTriesEachOutcomeAndAnswer) {
    const Outcome outcome = solve(
        room(R"(task.every(0.5, function() end) task.delay(20, function() state.flags.dawn = true end))", R"(
        { name = "lock", use = Step.when("dawn", Act.minigame({ play = error, outcomes = { lost = {}, won = Step.setFlag("open") } })) },
        { name = "door", use = function() ui.say("Hm.") if state.flags.open and ui.say({ "Go?", choices = { "No", "Yes" } }) == 2 then a.finish(win) end end })"));
    EXPECT_THAT(outcome.out, HasSubstr("wait\nuse lock\noutcome won\nuse door\nanswer Yes\n"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Solver, SaysThatItWasCutShortAndWhatKeptGrowing) {
    const Outcome outcome = solve(
        room("",
            R"({ name = "door", use = win, look = function() state.vars.looks = (state.vars.looks or 0) + 1 end })"),
        "--states 50");
    EXPECT_THAT(outcome.out, HasSubstr("use door\n"));
    EXPECT_THAT(outcome.out, HasSubstr("cut short"));
    EXPECT_THAT(outcome.out, HasSubstr(".state.vars.looks"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("no dead end")));
    EXPECT_EQ(outcome.status, 3);
}

Files chain(std::string_view layout) {
    Files files = room(R"(require("@clew/screens").title()
        for i = 1, 8 do a.item({ name = `junk{i}` }) end
        a.item({ name = "rod" }) a.item({ name = "hook", useWith = { rod = { Act.takeAway("hook"), Step.setFlag("rigged") } } })
        local choices = {}
        for i = 1, 12 do choices[i] = { text = `Pass {i}`, ends = true, run = if i == 12 then Step.setFlag("told") else nil } end
        local chat = a.dialog({ name = "chat", nodes = { { lines = "Hello.", choices = choices } } })
        a.scene({ name = "pier", size = { 900, 140 }, exits = { { to = "room" } }, hotspots = { { name = "sea", area = { 850, 30, 40, 40 },
            useWith = { rod = Step.when("rigged", win) } } } }))",
        R"(
        { name = "shed", take = Step.when({ notKnows = "item:rod" }, { Act.give("rod"), function() for i = 1, 8 do a.give(`junk{i}`) end end }) },
        { name = "box", use = Step.when({ notKnows = "item:hook" }, Act.give("hook")) }, { name = "a <b>", talk = chat })",
        R"(exits = { { to = "pier", needs = "told" } })", fmt::format("walkOnClick = true, layout = '{}'", layout));
    files["tests/won.luau"] = "";
    return files;
}

TEST(Solver, ItsWalkthroughIsATestAndItsRecordingWinsInEachLayout) {
    for (const char* layout : {"default", "radial", "rich"}) {
        const TempFolder scratch(chain(layout));
        const Outcome outcome = scratch.shell(
            "clew solve --record tests/win.input > win && mv win tests/win.walkthrough && clew test");
        EXPECT_EQ(outcome.out + outcome.err, "2 passed, 0 failed\n") << layout;
        EXPECT_THAT(scratch.read("tests/win.input"), HasSubstr(" click "));
    }
    Files files = chain("default");
    files["tests/old.walkthrough"] = "\xEF\xBB\xBF# Moved on.\r\ntake shed\r\n  use  box\r\nuse bx\r\n";
    files["tests/short.walkthrough"] = "take shed";
    const Outcome outcome = TempFolder(files).shell("clew test");
    EXPECT_THAT(outcome.err, HasSubstr("old.walkthrough:4:1: the player cannot 'use bx' now; did you mean 'use box'?"));
    EXPECT_THAT(outcome.err, HasSubstr("short.walkthrough:1:1: the game is not won after this"));
}

TEST(Solver, ChecksOneChapter) {
    const TempFolder scratch(chain("default"));
    EXPECT_THAT(scratch.shell("clew solve --goal scene:pier --record first").out,
        HasSubstr("goal scene:pier\n\n# room\ntalk a <b>\nchoose Pass 12\ngo pier\n\n"));
    const Outcome rest = scratch.shell(
        "clew run --headless --input first --save pier && clew solve --load pier --goal rigged --record rest");
    EXPECT_THAT(rest.out, HasSubstr("# pier\ngo room\n"));
    EXPECT_EQ(rest.status, 0) << rest.err;
    EXPECT_EQ(scratch.shell("clew solve --goal scnee:pier").status, 2);
}

TEST(Solver, RunsAPlatformersOwnSearch) {
    const TempFolder scratch;
    const Outcome outcome = scratch.shell("clew new cave --template platformer >/dev/null && clew solve cave --record "
                                          "cave/tests/win.input && clew test cave");
    EXPECT_THAT(outcome.out, HasSubstr("Everything can be reached"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.shell("clew new b && clew solve b").err, HasSubstr("there is nothing to solve"));
}

TEST(Solver, DrawsWhichPuzzlesNeedWhich) {
    const Graph graph = search(World(gameOf(chain("default"), {.searches = true}), {}), {});
    const std::vector<Puzzle> puzzles = findPuzzles(graph);
    std::set<std::string> needs;
    for (const Puzzle& each : puzzles) {
        for (const u32 need : each.needs) needs.insert(puzzles[need].command + " > " + each.command);
    }
    EXPECT_THAT(
        needs, ::testing::UnorderedElementsAre("take shed > combine hook with rod", "use box > combine hook with rod",
                   "combine hook with rod > use rod on sea", "choose Pass 12 > use rod on sea"));
    const std::vector<Puzzle> odd = {{"a & b", "say \"<hi>\""}};
    EXPECT_THAT(puzzlesAsSvg(odd), HasSubstr("say &#34;&#60;hi&#62;&#34;"));
    EXPECT_THAT(puzzlesAsDot(odd), HasSubstr(R"(say \"<hi>\"\na & b)"));
}

} // namespace
} // namespace clew::solver
