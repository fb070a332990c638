#include "content/assets/bitmap.h"
#include "support/playing.h"
#include "support/property.h"

namespace clew::testing {
namespace {

std::string repeated(std::string_view piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
}

std::string syntaxErrorOf(const std::string& script) { return problemsOf({{"main.luau", script}}); }

TEST(Limits, WorkIsCountedInsideLibrariesAndThroughPcall) {
    for (const char* script : {"while true do end", "while true do pcall(function() while true do end end) end",
             "string.rep('a', 60):match(string.rep('a*', 30) .. 'b')",
             "repeat local s = string.rep('x', 1e5) until false",
             "local function f() task.spawn(function() end) return 1 end while f() do end",
             "while true do coroutine.resume(coroutine.create(function() while true do end end)) end"}) {
        EXPECT_THAT(Playing(script, "workLimit=100000").run(1).errors, HasSubstr("100000")) << script;
    }
}

TEST(Limits, WorkIsCountedAnewEachTick) {
    EXPECT_EQ(Playing("while true do for i = 1, 90000 do end wait() end", "workLimit=100000").run(5).errors, "");
}

TEST(Limits, CallDepthFromBothSides) {
    const auto descend = [](int depth) {
        return Playing(fmt::format("local function f(n) return n > 0 and 1 + f(n - 1) or 0 end f({})", depth))
            .run(1)
            .errors;
    };
    EXPECT_EQ(descend(19'990), "");
    EXPECT_THAT(descend(20'010), HasSubstr("20000"));
    EXPECT_LT(descend(20'010).size(), 2000);
}

TEST(Limits, RecursionThroughTheEngineIsRefused) {
    for (const char* script :
        {"local function f() ('x'):gsub('x', f) end f()", "local function f() task.spawn(f) end f()",
            "local e = Event.new() e:connect(function() e:fire() end) e:fire()"})
        EXPECT_THAT(Playing(script).run(1).errors, HasSubstr("200")) << script;
}

TEST(Limits, AMemoryBombIsRefused) {
    for (const char* script : {"local s = 'x' while true do s ..= s end",
             "local t = {} for i = 1, 1e9 do t[i] = {} end", "pcall(string.rep, 'x', 2e9)", "table.create(1e8, 0)"})
        EXPECT_THAT(Playing(script, "memoryLimit=8").run(1).errors, HasSubstr("8 MiB")) << script;
}

TEST(Limits, NestingFromBothSides) {
    EXPECT_EQ(syntaxErrorOf("return " + repeated("(", 150) + "1" + repeated(")", 150)), "");
    for (const char* piece : {"(", "{", "- ", "not ", "function() return ", "a .. ", "if a then "})
        EXPECT_THAT(syntaxErrorOf("return " + repeated(piece, 100'000)), HasSubstr("200")) << piece;
    EXPECT_THAT(syntaxErrorOf(repeated("do ", 100'000)), HasSubstr("200"));
    EXPECT_THAT(syntaxErrorOf("local a: " + repeated("{", 100'000)), HasSubstr("200"));
    EXPECT_THAT(problemsOf({{"a.mwl", repeated("[a]\n", 100'000)}}), HasSubstr("200"));
}

TEST(Limits, ALongChainIsNoCrash) {
    for (const char* piece : {" + a", ".b", "()", " and a"})
        EXPECT_THAT(syntaxErrorOf("local a return a" + repeated(piece, 100'000)),
            ::testing::AnyOf("", HasSubstr("main.luau:1:")));
}

TEST(SyntaxErrors, ReadLikeACompilers) {
    EXPECT_EQ(syntaxErrorOf("local a = 1\nif a == 1 print(a) end"),
        "main.luau:2:11: expected 'then' after the condition, got 'print'\n    if a == 1 print(a) end\n              "
        "^\n");
    const std::pair<const char*, const char*> cases[] = {{"const A = 1\nA = 2", "main.luau:2:1"},
        {"print('open", "main.luau:1:7"}, {"break", "loop"}, {"if 1 != 2 then end", "~="},
        {"function f()\n\n", "line 1"}, {"wiat(1)", "did you mean 'wait'"},
        {"print(camera.zom)", "did you mean 'zoom'"}, {"sound.play('@con')", "did you mean '@coin'"},
        {std::data("\x7f\x45LF\xff\xfe"), "not UTF-8"}, {"-- \x1b[0m", "control character 0x1B"}};
    for (const auto& [script, message] : cases) EXPECT_THAT(syntaxErrorOf(script), HasSubstr(message)) << script;
}

TEST(Sources, AByteOrderMarkAndLineEndingsChangeNothing) {
    const Files clean = {{"main.luau", "print([[a\nb]])\nerror('x')"}, {"game.mwl", manifest("title=\"a\nb\"")}};
    Playing expected(clean);
    expected.run(1);
    ASSERT_THAT(expected.errors, HasSubstr("main.luau:3:"));
    for (const char* ending : {"\r\n", "\r"}) {
        Files saved;
        for (const auto& [name, text] : clean) {
            saved[name] = "\xEF\xBB\xBF";
            for (const char c : text) saved[name] += c == '\n' ? ending : std::string(1, c);
        }
        Playing playing(saved);
        EXPECT_EQ(playing.run(1).printed, expected.printed);
        EXPECT_EQ(playing.errors, expected.errors);
        EXPECT_EQ(playing.world.game->fingerprint, expected.world.game->fingerprint);
        EXPECT_EQ(playing.world.game->content.manifest.title, "a\nb");
    }
}

TEST(Sources, AnAssetsCaseMatters) {
    const std::string png = Bitmap(1, 1).png();
    EXPECT_THAT(problemsOf({{"hero.png", png}, {"main.luau", "things.new('sprite', { image = 'Hero.png' })"}}),
        HasSubstr("there is no image 'Hero.png'; did you mean 'hero.png'?"));
}

// Constants are folded by the compiler and variables by the interpreter, on several paths each.
TEST(Arithmetic, ConstantsAndVariablesAgree) {
    forAll([] {
        const auto operand = rc::gen::element<std::string>(
            "0", "-0", "1", "-3", "2.5", "1e308", "-7.25", "(0/0)", "(1/0)");
        const std::string a = *operand;
        const std::string b = *operand;
        const auto op = *rc::gen::element<std::string>("+", "-", "*", "/", "//", "%", "^", "<", "<=", "==", ">=", "~=");
        Playing playing(fmt::format("local t = {{ {0}, {1} }} print(({0}) {2} ({1})) print(t[1] {2} t[2]) "
                                    "print(t[1] {2} ({1})) print(({0}) {2} t[2])",
            a, b, op));
        const std::string printed = playing.run(1).printed;
        RC_ASSERT(printed == repeated(printed.substr(0, printed.find('\n') + 1), 4));
        RC_ASSERT(!printed.empty());
    });
}

} // namespace
} // namespace clew::testing
