#include "debug/running/edit.h"
#include "sim/saves/save.h"
#include "support/playing.h"

namespace clew::testing {
namespace {

/// What each line prints, after the script has run for a tick.
std::string answersTo(const std::string& script, std::initializer_list<const char*> lines) {
    Playing playing(World(gameOf({{"main.luau", script}}, {.stepWithLines = debug::stepWithLines}), {}));
    playing.run(1);
    for (const char* line : lines) {
        playing.tick({{InputEvent::Kind::Console, line}});
        playing.world = load(playing.world.game, save(playing.world)).world;
    }
    return playing.printed + playing.errors;
}

TEST(Console, ReadsAndSetsTheGamesVariables) {
    EXPECT_EQ(answersTo("const MOST = 9 local lives, hero = 3, { name = 'a', 1 } gold = 5\n"
                        "input.began:connect(function() lives += 1 print(hero) end) time.ticked:connect(function() "
                        "if lives == 7 then lives = 0 print('seen') end end)",
                  {"lives, MOST, gold, hero", "lives = 7", "hero = 1", "gold *= 2", "gold, lives", "1 +"}),
        "3, 9, 5, { 1, name = \"a\" }\nseen\nerror: main.luau never assigns 'hero' again, so it was compiled as a "
        "constant\n10, 0\nerror: expected an expression, got the end of the file\n");
}

TEST(Console, MeansWhatAScriptWould) {
    constexpr const char* line =
        "local function fib(n) return if n < 2 then n else fib(n - 1) + fib(n - 2) end "
        "local fs, out = {}, '' for i = 5, 1, -1 do if i % 2 == 0 then continue elseif i < 2 then break end "
        "fs[#fs + 1] = function(...) return i, select('#', ...), ... end end "
        "for k, f in ipairs(fs) do out ..= table.concat({ k, f(nil or 7, 8) }, ':') .. ' ' end "
        "local a, b = 1, 2 repeat local c = a a, b = b, a + b until c > 5 while not (a > 99) do a *= -(-2) end "
        "print(`{out}{fib(10)} {a // 3} {('x'):rep(2)} {2 ^ 3 ~= 8 and 1}`, (string.find('ab', 'b')))";
    EXPECT_EQ(answersTo("", {line}), "1:5:2:7:8 2:3:2:7:8 55 34 xx false\t2\n");
    EXPECT_EQ(Playing(line).run(1).printed, answersTo("", {line}));
}

TEST(Console, ALineThatWaitsIsSavedWithTheGame) {
    EXPECT_EQ(answersTo("", {"local n = 1 wait() wait() print(n + 1)", "'a'", "'b'"}), "\"a\"\n\"b\"\n2\n");
}

TEST(Console, AFunctionThatItStartsSharesTheGamesVariablesThroughASave) {
    EXPECT_EQ(answersTo("local score = 0 time.ticked:connect(function() score += 1 end)",
                  {"task.spawn(function() wait() wait() score = 100 end) mine = 1", "mine", "", "score > 99"}),
        "1\ntrue\n");
}

} // namespace
} // namespace clew::testing
