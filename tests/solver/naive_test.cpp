// The solver beside a search that shares none of its means. That one clicks at the screen, lets time pass tick by tick,
// and takes two states for one only if they are the same in all that the game can read.

#include "kits/adventure/adventuring.h"
#include "sim/solving/steering.h"
#include "solver/search.h"

namespace clew::solver {
namespace {

using namespace testing;
using adventure::Adventure;
using EventKind = InputEvent::Kind;

/// Its seed chooses the game. No count is compared with more than 3. A timer is over before any walk, or after all.
constexpr const char* generated = R"(
local dice, ui = random.new(random.integer(1, 1e9)), ui
local function pick(list) return list[dice:integer(1, #list)] end
local function oneIn(n) return dice:integer(1, n) == 1 end
local has = { chance = oneIn(3), hands = oneIn(3), place = oneIn(3), time = oneIn(3), held = oneIn(6), rooms = oneIn(2) }
local win, lose = a.ending({ name = "win" }), a.ending({ name = "lose", lost = true })
local hidden, seen, gate, timer, fired, worded = 0, {}, false, nil, {}, false
local delay, f, g = pick({ 0.75, 600 }), pick({ "p", "q" }), pick({ "p", "q" })
state.vars.dump = function()
    return `{hidden} {seen[f]} {gate} {fired[1]} {fired[2]} {fired[3]} {worded} {not state.flags.p} {not state.flags.q}`
end
a.item({ name = "x" })
local bo = a.character({ name = "bo", start = { 160, 100 }, speed = 120 })

local function guard()
    local n = dice:integer(1, 3)
    local all = { g, g, { notFlag = g }, { item = "x" }, { knows = "item:x" }, { notKnows = "item:x" },
        function() return hidden == n % 2 end, function() return seen[f] end,
        function() return state.count("n") >= n end, function() return state.count("n") == n end,
        function() return state.count("n") < n end, function() return state.count("n") > 0 and not state.flags[f] end }
    if has.rooms and oneIn(5) then return pick({ { visited = "b" }, function() return state.visits("a") == n end }) end
    if has.time and oneIn(3) then return function() return gate == (n < 3) end end
    if has.held and oneIn(4) then return { held = "x" } end
    return pick(all)
end
local function effect()
    local n = dice:integer(0, 1)
    if has.time and oneIn(3) then
        return function()
            if not gate then
                gate = true
                task.delay(delay, function() gate = false end)
            end
        end
    end
    if has.chance and oneIn(3) then
        return pick({ function() hidden = random.integer(0, 1) end, function() state.flags[g] = random.chance(0.5) end,
            function() if random.number(0, 1) < 0.5 then a.give("x") end end })
    end
    return pick({ Step.setFlag(g), Step.setFlag(f), Step.setFlag(g, false), Act.give("x"), Act.takeAway("x"),
        Step.call(state.note, "n"), Step.call(state.note, "n"), function() hidden = n end,
        function() wait(0.02) seen[f] = not seen[f] or nil end,
        function() print(if worded then "Again." else "New.") worded = true end })
end
local function response()
    return pick({ effect(), effect(), Step.when(guard(), effect()), Step.when(guard(), effect(), effect()),
        { effect(), effect() }, if oneIn(4) then Step.when(guard(), lose) else effect() })
end
local chat = a.dialog({ name = "chat", nodes = { { choices = {
    { text = "deed", once = true, when = if oneIn(2) then guard() else nil, run = response() },
    { text = "bye", ends = true } } } } })

local function slot(i, shift) return { 40 * i - 30 + (shift or 0), 20, 20, 20 } end
local isWide = has.hands and oneIn(3)
local function stand()
    return if has.place or has.time or isWide then pick({ { 20, 100 }, { 160, 100 }, false }) or nil else nil
end
local door = pick({ Step.when(guard(), win), Step.when(guard(), {}, win), Step.when(guard(), {}, win),
    Step.when(guard(), win, Step.when(guard(), {}, win)), Step.when(guard(), Step.when(guard(), {}, win)) })
local rooms = { a = { { name = "h", area = slot(1), walkTo = stand(), use = response() } }, b = {} }
local other = if has.rooms then rooms.b else rooms.a
table.insert(other, { name = "k", area = slot(2), walkTo = stand(), when = if oneIn(3) then guard() else nil,
    use = if oneIn(4) then chat else response(), useWith = if oneIn(3) then { x = response() } else nil })
table.insert(rooms.a, { name = "door", area = slot(3, if isWide then 320 else 0), walkTo = stand(), use = door })
if isWide and oneIn(2) then table.insert(rooms.a, { name = "far", area = slot(4), walkTo = { 600, 100 } }) end
if has.hands and oneIn(2) then
    local cover = { name = "cover", area = slot(dice:integer(1, 3)), when = guard(), use = response() }
    table.insert(rooms.a, pick({ 1, #rooms.a + 1 }), cover)
elseif has.hands and not isWide then
    local over = slot(dice:integer(1, 3))
    ui.panel({ x = over[1] - 2, y = 18, w = 24, h = 24, blocks = true, when = pick({ "p", { notFlag = "q" } }) })
end

local triggers = {}
local function once(i, when)
    table.insert(triggers, { name = `t{i}`, once = true, when = when, run = { effect(), function() fired[i] = true end } })
end
if oneIn(4) then once(1, guard()) end
if has.place then
    local isArmed = pick({ function() return true end, function() return a.has("x") end, function() return state.flags[g] end })
    local isThere = pick({ function() return math.abs(bo.x - 90) < 20 end, function() return bo.x < 40 end })
    once(2, function() return isThere() and isArmed() end)
end
local function haunt()
    wait(900)
    state.flags[g], fired[3] = false, true
end
for name, to in { a = "b", b = "a" } do
    a.scene({ name = name, hotspots = rooms[name], size = { if isWide and name == "a" then 640 else 320, 120 },
        triggers = if name == "a" then triggers else nil, ambience = if name == "b" and has.time then haunt else nil,
        exits = if has.rooms then { { to = to, area = slot(5), walkTo = { 160, 100 }, arrive = { 160, 100 },
            needs = if oneIn(3) then guard() else nil } } else nil })
end
a.setup({ scene = "a", player = bo, verbs = { "use" }, view = { 0, 0, 320, 120 } })
)";

enum class Verdict : u8 { Clean, DeadEnd, CannotBeWon };

Verdict verdictOf(const Report& report) {
    return report.cannotBeWon ? Verdict::CannotBeWon : report.deadEnds.empty() ? Verdict::Clean : Verdict::DeadEnd;
}

class NaiveSearch {
public:
    explicit NaiveSearch(World start) {
        step(start, {});
        start.play.kit<Adventure>().verb = "use";
        states_.push_back({start});
        for (u32 i = 0; i < states_.size(); ++i) expand(i);
    }

    [[nodiscard]] Verdict verdict() const {
        std::vector<bool> canWin(states_.size());
        std::vector<u32> waiting;
        for (u32 i = 0; i < states_.size(); ++i) {
            if (states_[i].ending == "win") waiting.push_back(i);
        }
        while (!waiting.empty()) {
            const u32 next = waiting.back();
            waiting.pop_back();
            if (!canWin[next])
                waiting.insert(waiting.end(), states_[next].sources.begin(), states_[next].sources.end());
            canWin[next] = true;
        }
        for (u32 i = 0; i < states_.size(); ++i) {
            if (!canWin[i] && !states_[i].ending) return i == 0 ? Verdict::CannotBeWon : Verdict::DeadEnd;
        }
        return Verdict::Clean;
    }

private:
    struct Node {
        std::optional<World> world;
        std::optional<std::string> ending;
        std::vector<u32> sources;
    };

    template <class Question> static auto ask(World& world, Question question) {
        Requests requests;
        Tick tick(world, requests);
        return question(*solvableKitOf(*world.game), tick);
    }

    static void play(World& world, Input input) {
        const auto isSettled = [](const Solvable& kit, Tick& tick) {
            return kit.isSettled(tick) && !kit.isPlayerWalking(tick) && !Adventure::of(tick).isScrolling;
        };
        if (input.size() == 2 && input[0].kind == EventKind::Click) {
            input.pop_back();
            step(world, input);
        }
        for (int calm = 0; calm < 2; calm = ask(world, isSettled) ? calm + 1 : 0) {
            const Diagnostics errors = step(world, std::exchange(input, {})).errors;
            ASSERT_TRUE(errors.empty()) << errors[0].text();
        }
    }

    /// In the order in which they are due.
    static std::vector<std::pair<i64, Id<Task>>> timersOf(const World& world) {
        std::vector<std::pair<i64, Id<Task>>> timers;
        world.play.tasks.scopes.forEach([&](Id<Scope> id, const Scope& scope) {
            for (const Sleeper& each : scope.sleepers)
                timers.emplace_back(each.due - world.play.tasks.clockOf(id), each.task);
        });
        std::ranges::sort(timers, {}, &std::pair<i64, Id<Task>>::first);
        return timers;
    }

    u32 numberOf(World& world) {
        Adventure& own = world.play.kit<Adventure>();
        std::string key = ask(world, [](const Solvable&, Tick& tick) {
            return std::string(tick.memory.text(tick.callHook({tick.memory.get(tick.play.state.vars, "dump")}, {})));
        });
        key += fmt::format(" {} {} {} {} {}", world.play.state.place, own.actor("bo").at.x, own.holdings.size(),
            own.held.name, own.talk.asks);
        std::set<std::string> records;
        for (const Record& each : world.play.state.records)
            records.insert(fmt::format("{}={}", each.key, std::min<u32>(each.count, 4)));
        for (const std::string& each : records) key += " " + each;
        for (const auto& [left, task] : timersOf(world)) key += fmt::format(" {}", (left + 9000) / 18'000);
        const auto ending = ask(world, [](const Solvable& kit, Tick& tick) { return kit.ending(tick); });
        const auto [found, isNew] = numbers_.try_emplace(ending.value_or(key), states_.size());
        if (isNew) states_.push_back({world, ending});
        return found->second;
    }

    static std::vector<Input> movesIn(World& world) {
        Adventure& own = world.play.kit<Adventure>();
        std::vector<Input> moves;
        for (const std::string& each : ask(world, [](const Solvable& kit, Tick& tick) { return kit.commands(tick); })) {
            if (each.starts_with("choose")) moves.push_back({{EventKind::Command, each}});
        }
        for (int x = 20; x < 200 && !own.talk.asks; x += 40) moves.push_back({{EventKind::Click, "", 1.0 * x, 30}});
        // A double click on the exit, from afar.
        if (!own.talk.asks && own.actor("bo").at.x != 160) moves.emplace_back(2, moves.back()[0]);
        if (!own.talk.asks && !own.holdings.empty())
            moves.push_back({{EventKind::Command, own.held ? "hold nothing" : "hold x"}});
        // Minutes pass at a stroke: until the next timer is due, or for five of them.
        Input waiting;
        for (const auto& [left, task] : timersOf(world)) {
            const i64 ticks = std::min<i64>(timersOf(world)[0].first, 18'000);
            waiting.push_back({EventKind::Age, "", static_cast<double>(ticks), static_cast<double>(task.index)});
        }
        if (waiting.empty()) return moves;
        // A player can also click in the very tick in which one runs out.
        for (const Input& move : timersOf(world)[0].first <= 18'000 ? moves : std::vector<Input>()) {
            if (move.size() > 1) continue;
            moves.push_back(waiting);
            moves.back().push_back(move[0]);
        }
        moves.push_back(waiting);
        return moves;
    }

    void expand(u32 from) {
        World world = *std::exchange(states_[from].world, {});
        if (states_[from].ending) return;
        for (const Input& move : from == 0 ? std::vector<Input>(1) : movesIn(world)) {
            for (int seed = 1; seed <= 24; ++seed) {
                World next = world;
                const Random before = next.play.random.random = Random(seed);
                play(next, move);
                const u32 to = numberOf(next);
                states_[to].sources.push_back(from);
                if (before == next.play.random.random) break;
            }
        }
    }

    std::deque<Node> states_;
    std::map<std::string, u32> numbers_;
};

TEST(Solver, AgreesWithASearchThatMergesNothing) {
    const std::shared_ptr<const Game> game = gameOf(adventure::adventureOf(generated));
    const u64 first = numberFromEnvironment("CLEW_SEED", 0);
    const u64 games = 50 * numberFromEnvironment("CLEW_ROUNDS", 1);
    std::map<Verdict, u64> counts;
    for (u64 seed = first; seed < first + games; ++seed) {
        SCOPED_TRACE(seed);
        const Report report = search(game, {.seed = seed, .jobs = seed % 8 == 0 ? 3U : 1U});
        for (const Report::Failure& each : report.failures) ADD_FAILURE() << each.error.text();
        for (const Diagnostic& each : report.doubts) ADD_FAILURE() << each.text();
        EXPECT_EQ(report.cutShort, "");
        const Verdict verdict = NaiveSearch(World(game, {.seed = seed})).verdict();
        ++counts[verdict];
        EXPECT_EQ(verdictOf(report), verdict);
        EXPECT_NE(report.win.has_value(), report.cannotBeWon);
    }
    for (const Verdict each : {Verdict::Clean, Verdict::DeadEnd, Verdict::CannotBeWon}) {
        RecordProperty(fmt::format("verdict{}", static_cast<int>(each)), static_cast<int>(counts[each]));
        EXPECT_GT(counts[each], games / 10);
    }
}

} // namespace
} // namespace clew::solver
