#include "debug/debugging.h"
#include "sim/saves/exact.h"
#include "sim/view/draw_context.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

constexpr auto stepOver = Debugging::Sort::Over;
constexpr auto stepIn = Debugging::Sort::In;
constexpr auto stepOut = Debugging::Sort::Out;
constexpr auto backward = Debugging::Direction::Backward;

constexpr const char* walker = R"(local function double(n)
    local twice = n * 2
    return twice
end
task.spawn(function()
    while true do wait() end
end)
local total = 0
for i = 1, 3 do
    total += double(double(i))
    wait(0.5)
    print(total)
end)";

TEST(Stepping, GoesOverCallsAndWaitsAndPastOtherTasks) {
    Debugging run(walker);
    run.breakAt({{10}});
    EXPECT_EQ(run.settle(), "0:10");
    run.breakAt({});
    for (const char* place : {"0:11", "30:12", "30:10", "30:11", "60:12"}) EXPECT_EQ(run.stride(stepOver), place);
    EXPECT_EQ(run.printed, "4\n");
    for (const char* place : {"30:11", "30:10", "30:12", "0:11", "0:10", "0:9", "0:8", "0:5", "0:1"})
        EXPECT_EQ(run.stride(stepOver, backward), place);
    run.stride(stepOver, backward);
    EXPECT_EQ(run.debugger.stop()->reason, debug::Stop::Reason::Start);
}

TEST(Stepping, GoesIntoACallAndOutOfItButNotIntoTheNext) {
    Debugging run(walker);
    run.breakAt({{10}});
    run.settle();
    EXPECT_EQ(run.stride(stepIn), "0:2");
    EXPECT_EQ(run.stride(stepOut), "0:11");
    EXPECT_EQ(run.stride(stepIn, backward), "0:3");
    EXPECT_EQ(run.value("n, twice"), "2, 4");
    EXPECT_EQ(run.stride(stepOver, backward), "0:2");
    EXPECT_EQ(run.stride(stepOver, backward), "0:10");
}

TEST(Stepping, CrossesALongTimeInWhichNothingRan) {
    Debugging run("print(1)\ntask.delay(4, function()\n print(2)\nend)\nwait(8)\nprint(3)");
    run.breakAt({{6}});
    run.settle();
    EXPECT_EQ(run.stride(stepOver, backward), "0:5");
    EXPECT_EQ(run.stride(stepOver), "480:6");
    run.breakAt({{3}});
    EXPECT_EQ(run.back(), "240:3");
    EXPECT_EQ(run.stride(stepOver, backward), "0:5");
}

TEST(Breakpoints, CountTheSameHitsInBothDirections) {
    Debugging run("for i = 1, 100 do\n local n = i * i\n wait()\nend");
    run.breakAt({{3, "i % 2 == 1", "% 10"}, {2, "i < 3", "", "i is {i}, {({ i })} {nothing.at.all}"}});
    EXPECT_EQ(run.settle(), "18:3");
    EXPECT_EQ(run.printed,
        "i is 1, { 1 } <attempt to index nil with 'at'>\ni is 2, { 2 } <attempt to index nil with 'at'>\n");
    EXPECT_EQ(run.go(), "38:3");
    EXPECT_EQ(run.go(), "58:3");
    EXPECT_EQ(run.back(), "38:3");
    EXPECT_EQ(run.back(), "18:3");
    EXPECT_EQ(run.go(), "38:3");
    run.debugger.goTo(3);
    EXPECT_EQ(run.go(), "22:3");
}

TEST(Breakpoints, SayWhyTheyCannotBeSet) {
    Debugging run("local a = 1\n\nprint(a)\n-- The end.");
    std::string said;
    for (const debug::Breakpoint& each : run.debugger.breakpoints().set(
             "main.luau", {{1}, {4}, {3, "a +"}, {3, "a = 1"}, {3, "", "often"}, {3, "", "", "{a"}}))
        said += fmt::format("{} {}\n", each.boundLine, each.trouble);
    EXPECT_EQ(said,
        "3 \n0 there is no statement on this line or after it\n0 expected an expression, got the end of the file\n"
        "0 'a = 1' is a statement, and has no value\n0 a count is a whole number, perhaps after <, <=, >, >= or "
        "%; not 'often'\n0 the message has a { with no }\n");
}

TEST(Breakpoints, AreMetInCompiledCodeAndInWhatItInlines) {
    Debugging run(R"(local function rare(n)
    if n == 1234567 then
        return 1
    end
    return 0
end
local n, found = 0, 0
while true do
    for i = 1, 20000 do
        n += 1
        found += rare(n)
    end
    wait()
end)");
    run.playTo(20);
    run.breakAt({{3}});
    EXPECT_EQ(run.go(), "61:3");
    EXPECT_GT(run.session->world().game->program.tiers.regionsCompiled(), 0);
    EXPECT_EQ(run.debugger.evaluate("i", run.stack()[1].context).summary, "14567");
    run.breakAt({{13, "n == 400000"}});
    EXPECT_EQ(run.back(), "19:13");
}

TEST(Debugger, StopsAtAnErrorWithItsFramesAndNotAtOneThatIsCaught) {
    Debugging run("pcall(error, 'caught')\nlocal function hit(who)\n return who.hp\nend\nwait(1)\nprint('before')\n"
                  "task.spawn(hit, nil)\nprint('after')");
    EXPECT_EQ(run.settle(), "60:3");
    EXPECT_EQ(run.debugger.stop()->error->message, "attempt to index nil with 'hp'");
    EXPECT_EQ(run.stack().size(), 2);
    EXPECT_EQ(run.printed, "before\n");
    EXPECT_EQ(run.go(), "playing");
    EXPECT_EQ(run.printed, "before\nafter\n");
    run.debugger.pause();
    EXPECT_EQ(run.back(), "60:3");
}

TEST(Debugger, LookingChangesNothingAndAChangeIsRecorded) {
    const std::string script =
        "local bag, hp = {}, 3\nlocal function use(n)\n hp -= n\n print(hp, bag, random.number())\nend\n"
        "while true do use(1) wait(0.2) end";
    Debugging run(script);
    run.breakAt({{3, "table.insert(bag, random.number()) == nil and hp == 1"}});
    EXPECT_EQ(run.settle(), "24:3");
    EXPECT_EQ(run.value("#bag, tostring({}) ~= '', (function() hp = 50 return hp end)()"), "0, true, 50");
    EXPECT_EQ(run.value("hp = 1"), "this is a statement; the console can run it");
    for (const debug::Item& scope : debug::scopesOf(run.debugger.snapshot(), run.context())) {
        for (const debug::Item& item : debug::itemsIn(scope)) debug::itemsIn(item);
    }
    run.breakAt({});
    run.go();
    Playing plain(script);
    EXPECT_EQ(hash(plain.run(600).world), hash(run.session->world()));
    EXPECT_EQ(plain.printed, run.printed);

    run.debugger.pause();
    run.breakAt({{3, "hp == 0"}});
    EXPECT_EQ(run.back(), "36:3");
    run.run("use(1)");
    EXPECT_EQ(run.debugger.timeline().end(), 600);
    run.run("n, hp = 5, 100");
    EXPECT_EQ(run.debugger.timeline().end(), 37);
    EXPECT_EQ(run.stride(stepOver), "36:4");
    EXPECT_EQ(run.value("hp"), "95");
    run.breakAt({});
    run.go();
    Result<Recording> recording = Recording::parse({"", run.session->recording().text()}, plain.world.game->content);
    Session again(run.session->world().game, {.replay = *recording});
    while (again.isReplaying()) ASSERT_TRUE(again.advance().errors.empty());
    EXPECT_EQ(hash(again.world()), hash(run.session->world()));
}

TEST(Debugger, AGameThatWasChangedInItsBootStillTakesAnUpdate) {
    const std::string script =
        "local speed = tonumber('1')\nlocal far = 0\nwhile true do wait() far += speed print(far) end";
    Debugging run(script);
    run.breakAt({{2}});
    run.settle();
    run.run("speed = 10");
    run.breakAt({});
    run.debugger.resume(Debugging::Direction::Forward);
    run.settle(3);
    Loaded loaded = load(
        gameOf({{"main.luau", script.substr(0, script.size() - 3) + "print('new') end"}}), save(run.session->world()));
    EXPECT_EQ(loaded.route, Loaded::Route::Updated) << loaded.why;
    EXPECT_THAT(Playing(std::move(loaded.world)).run(1).printed, HasSubstr("new"));
}

TEST(Debugger, ShowsConstantsAndWhatAnEnclosingFunctionHas) {
    Debugging run(
        "const MOST = 9\nlocal name = 'hen'\nlocal unused = {}\nlocal function outer(a)\n local b = 'x'\n"
        " do local b = a + 1\n  local function inner()\n   print(1)\n  end\n  inner()\n end\nend\nwait() outer(1)");
    run.breakAt({{8}});
    run.settle();
    EXPECT_EQ(run.value("MOST, name, a, b, unused"), "9, \"hen\", 1, 2, {}");
    std::string locals;
    for (const debug::Item& each : debug::itemsIn(debug::scopesOf(run.debugger.snapshot(), run.stack()[2].context)[0]))
        locals += fmt::format("{}={} ", each.name, each.summary);
    EXPECT_EQ(locals, "MOST=9 name=\"hen\" unused={} outer=function, in main.luau:4 ");
    run.run("mine = MOST + a");
    run.run("mine += 1");
    EXPECT_EQ(run.value("mine"), "11");
    EXPECT_EQ(errorOf([&] { run.run("MOST = 1"); }),
        "main.luau never assigns 'MOST' again, so it was compiled as a constant");
}

/// From a random moment of each example's demo, a few steps back and as many forward.
TEST(Stepping, BackAndThenForwardGivesTheSameWorld) {
    Random random(numberFromEnvironment("CLEW_SEED", 1));
    int steps = 0;
    for (const Path& folder : exampleFolders()) {
        if (!exists(folder / "tests/demo.input")) continue;
        SCOPED_TRACE(folder.string());
        const std::shared_ptr<const Game> game = gameOf(filesIn(folder));
        const Recording demo = *Recording::read("demo", readFile(folder / "tests/demo.input"), game->content);
        const i64 length = std::min<i64>(demo.length(), 400);
        Debugging run(game, {.ticksInSegment = 40}, demo);
        ASSERT_EQ(run.playTo(length), "playing");
        const u64 played = hash(run.session->world());
        Atlas atlas(game->content);
        for (int round = 0; round < 3; ++round) {
            run.debugger.goTo(round == 0 ? 0 : static_cast<i64>(random.below(length)));
            run.stride(stepIn, backward);
            std::vector<std::pair<debug::Moment, u64>> trail;
            const auto here = [&] {
                return std::pair(run.debugger.stop()->moment, hash(run.debugger.snapshot()->world));
            };
            for (u64 i = random.below(8) + 1; i > 0; --i) {
                const Id<Task> task = debug::runningTaskOf(*run.debugger.snapshot());
                const auto later = here();
                run.stride(stepIn, backward);
                // Forward, a step goes on with the task that it is in.
                if (!task || debug::runningTaskOf(*run.debugger.snapshot()) != task)
                    trail.clear();
                else
                    trail.push_back(later);
                DrawList list;
                Painter painter(list, atlas, 64, 64, true);
                draw(*run.debugger.picture(), 1, painter);
            }
            for (; !trail.empty(); trail.pop_back(), ++steps) {
                // On the way, it goes into any task that this one starts.
                while (run.debugger.stop()->moment < trail.back().first) {
                    run.debugger.stride(stepIn, {}, Debugging::Direction::Forward);
                    run.settle();
                }
                ASSERT_EQ(here(), trail.back());
            }
        }
        EXPECT_EQ(hash(run.debugger.timeline().at(length)), played);
    }
    EXPECT_GT(steps, 30);
}

TEST(Timeline, KeepsTheWholeRunWithinItsBudget) {
    const Files files = {{"main.luau", "local n = 0\nwhile true do\n n += 1\n wait()\nend"}};
    const u64 size = Playing(files).run(1).world.bytes();
    Debugging run(files, {.bytes = 12 * size, .ticksInSegment = 5});
    run.playTo(2000);
    EXPECT_LE(run.debugger.timeline().bytes(), 12 * size);
    run.breakAt({{3, "n == 3"}});
    EXPECT_EQ(run.back(), "3:3");
}

} // namespace
} // namespace clew::testing
