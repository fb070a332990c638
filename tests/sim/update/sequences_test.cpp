// Sequences of steps that play made.

#include "support/updating.h"

namespace clew::testing {
namespace {

/// `made` is stored at one second and run after the update.
std::string storedSequence(const std::string& boot, const std::string& made) {
    return Updating(fmt::format("{}\nwait(1)\nlocal steps = {}\nwait(2)\nsteps:run()", boot, made)).next(600);
}

TEST(SequencesOfPlay, AStoredOneGainsAndLosesStepsWithTheLocalsOfItsCall) {
    EXPECT_EQ(storedSequence(R"(local count = 0
        local function <<routine|chores>>(name)
            local laps = 0
            return Step.seq({
                function() laps += 1 print(name, "walks") end,
                <<|function() laps += 10 count += 1 print(name, "eats") end, Step.wait(0.25),>>
                Step.wait(1),
                <<Step.setFlag("old"),|>>
                function() print(laps, count, state.flags.old) end,
            })
        end)",
                  "Step.seq({ <<routine|chores>>('hen'), <<routine|chores>>('cow') })"),
        "hen\twalks\nhen\teats\n11\t1\tnil\ncow\twalks\ncow\teats\n11\t2\tnil\n");
}

TEST(SequencesOfPlay, ARunningOneGoesOnAfterItsCurrentStep) {
    const auto after = [](const char* steps) {
        return Updating(fmt::format(R"(local function say(words) return Step.call(print, words) end
            local function scene(who) return Step.seq({{ function() who.x = 1 end, {} }}) end
            wait(1) scene({{}}):run() print(time.now // 0.5 / 2))",
                            steps))
            .next(600);
    };
    EXPECT_EQ(after("<<|say('above'),>> Step.wait(<<2|9>>), <<|say('below'),>> say('<<teh end|the end>>')"),
        "below\nthe end\n3\n");
    EXPECT_EQ(after("<<Step.wait(2),|>> say('end')"), "end\n3\n");
    EXPECT_EQ(after("<<Step.setFlag('a'), Step.wait(2), say('end')|say('end'), Step.setFlag('a'), Step.wait(2)>>"),
        "end\n3\n");
}

TEST(SequencesOfPlay, AStepFollowsWhatItWasMadeFromUnlessPlayHasChangedThat) {
    EXPECT_EQ(Updating(R"(local Config = { rest = <<1|2>> }
        things.define("hen", "rect", { data = { nap = <<1|4>> } })
        local function routine(hen)
            return Step.seq({ Step.wait(Config.rest), Step.wait(hen.data.nap), Step.tween(hen, { x = hen.x + 10 }, 0) })
        end
        wait(1) local hen = things.new("hen") local steps = routine(hen) hen.x = 500
        wait(2) steps:run() print(time.now // 1, hen.x))")
                  .next(600),
        "9\t10\n");
}

TEST(SequencesOfPlay, OneWithNoFunctionIsKnownByItsStepsAndNotTakenForAnother) {
    EXPECT_EQ(
        storedSequence(
            R"(local function one(t) return Step.seq({ Step.tween(t, { x = 1 }, 1), <<|Step.call(print, t.name),>> Step.wait(1) }) end
        local function other(t) return Step.seq({ Step.tween(t, { x = 2 }, 1), Step.wait(1) }) end
        local function built(t)
            local steps = {}
            table.insert(steps, Step.tween(t, { x = 3 }, 1))
            table.insert(steps, Step.wait(2))
            return Step.seq(steps)
        end)",
            "Step.par({ one({ x = 0, name = 'a' }), other({ x = 0, name = 'b' }), built({ x = 0, name = 'c' }) })"),
        "a\n");
}

TEST(SequencesOfPlay, AnInnerListHasTheLocalsOfTheOuter) {
    EXPECT_EQ(storedSequence(R"(local function scene(who)
            return Step.seq({ function() print(who) end, Step.par({ Step.wait(1), <<|function() print(who, "waves") end>> }) })
        end)",
                  "scene('Ann')"),
        "Ann\nAnn\twaves\n");
}

TEST(SequencesOfPlay, OneThatWouldNeedALocalThatIsGoneStaysWhole) {
    EXPECT_EQ(storedSequence(R"(local function scene(who)
            return Step.seq({ function() print("hello") end, <<Step.call(print, "old")|Step.wait(1), function() print(who) end>> })
        end)",
                  "scene('Ann')"),
        "hello\nold\n");
}

TEST(SequencesOfPlay, AStepThatIsMovedOrRewrittenRunsOnce) {
    for (const char* body : {"task.queue({ <<Step.call(give)|Step.when(always, Step.call(give))>>, Step.wait(1) })",
             "task.queue({ <<Step.call(give)|function() give() end>>, Step.wait(1) })",
             "task.queue({ <<Step.seq({ Step.call(give) })|Step.call(give)>>, Step.wait(0) })",
             "<<give()|>> task.queue({ Step.wait(3), <<|Step.call(give),>> Step.wait(0) })",
             "task.queue({ Step.wait(2), Step.wait(0)<<,| }) task.queue({>> Step.call(give) })",
             "task.queue({ Step.wait(2), Step.wait(0)<< }) task.queue({|,>> Step.call(give) })"}) {
        EXPECT_EQ(Updating(fmt::format(R"(local gold = 0
            local function give() gold += 100 wait(2) end
            local function always() return true end
            local function scene() {} end
            wait(1) task.spawn(scene) wait(9) print(gold))",
                               body))
                      .next(600),
            "100\n")
            << body;
    }
}

TEST(SequencesOfPlay, ANewStepNeverReadsWhatPlayHasChangedSince) {
    for (const char* target : {"battle.target.name", "current.name", "thing.x"}) {
        EXPECT_EQ(storedSequence(fmt::format(R"(local battle, current, thing = {{}}, nil, things.new("rect")
            local function attack(foe)
                battle.target, current, thing.x = foe, foe, foe.name
                return Step.seq({{ function() print("hit") end, <<|Step.call(print, {})>> }})
            end)",
                                     target),
                      "Step.seq({ attack({ name = 1 }), attack({ name = 2 }) })"),
            "hit\nhit\n")
            << target;
    }
}

TEST(SequencesOfPlay, OneOfHelpersIsKnownByItsTexts) {
    EXPECT_EQ(storedSequence(R"(local function say(line) return function() print(line) end end
        local function scene() return Step.seq({ say("one"), <<|say("two"),>> say("three") }) end)",
                  "scene()"),
        "one\ntwo\nthree\n");
}

TEST(SequencesOfPlay, OneThatTheBootMadeIsMergedOnlyOnce) {
    EXPECT_EQ(Updating(R"(local function make()
            return Step.seq({ function() wait(3) end, <<Step.setFlag("a"),|>> Step.call(print, "b"), <<|Step.call(print, "c")>> })
        end
        local steps = make()
        steps:run() steps:run())")
                  .next(600),
        "b\nc\nb\nc\n");
}

TEST(SequencesOfPlay, TheirNumberIsNotLimitedByTheWorkOfATick) {
    Updating game(
        {{"game.mwl", "[game]\nid=test\nworkLimit=20000\n[/game]"},
            {"main.luau", R"(local function make() return Step.seq({ Step.wait(0), <<|Step.call(print, "new")>> }) end
            local all = {}
            for i = 1, 140 do wait() all[i], all[i + 140] = make(), make() end
            wait(1) all[280]:run())"}},
        150);
    EXPECT_EQ(game.next(), "new\n");
}

TEST(SequencesOfPlay, FollowsOneUpdateAfterAnother) {
    Updating game(R"(local function make(n)
            return Step.seq({ function() print(n) end, <<|function() print(n + 1) end,>> Step.wait(2), <<||Step.call(print, "end")>> })
        end
        wait(1) local steps = make(1)
        while true do steps:run() end)");
    EXPECT_EQ(game.next(60), "1\n2\n");
    EXPECT_EQ(game.next(120), "end\n1\n2\n");
}

} // namespace
} // namespace clew::testing
