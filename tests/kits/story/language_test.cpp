#include "content/language/yarn_markup.h"
#include "kits/story/telling.h"
#include "text/markup.h"

#include <set>

namespace clew::testing {
namespace {

std::string yarnProblems(const std::string& yarn) { return problemsOf({{"story.yarn", yarn}}); }

TEST(Yarn, ExpressionsFollowYarnSpinner) {
    const std::pair<const char*, const char*> cases[] = {{"1 + 2 * 3", "7"}, {"0.1 + 0.2", "0.3"},
        {"1 / 3", "0.33333334"}, {"200000 + 0.01", "200000.01"}, {"100.1 - 100", "0.1"}, {"-7 % 3", "-1"},
        {"- -2", "2"}, {"0 * -1", "0"}, {"123456789 * 1000", "123456789000"}, {R"("a" + "\"b")", "a\"b"},
        {"true or true and false", "False"}, {"true xor true", "False"}, {"1 lt 2 is not false", "True"},
        {"round(2.5)", "2"}, {"round(3.5)", "4"}, {"round(-2.5)", "-2"}, {"round_places(3.14159, 2)", "3.14"},
        {"inc(1)", "2"}, {"inc(1.5)", "2"}, {"dec(1)", "0"}, {"dec(1.5)", "1"}, {"int(-1.5)", "-1"},
        {"decimal(4.25)", "0.25"}, {"floor(1.9) + ceil(1.1)", "3"}, {R"(number("4") + number(true))", "5"},
        {R"(bool("TRUE") and not bool("false") and not bool(0))", "True"}, {R"(string(1) + string(true))", "1True"},
        {R"(format("{0:F2} and {0}", 1.5))", "1.50 and 1.5"}, {R"(format("{0:D3}", 7))", "007"},
        {R"(format("{0:N0}", 1234567))", "1,234,567"}, {"dice(1) + random_range(4, 4)", "5"},
        {"random() < 1 and random_range_float(2, 3) >= 2", "True"}};
    std::string body;
    std::string wanted;
    for (const auto& [expression, words] : cases) {
        body += fmt::format("{{{}}}\n", expression);
        wanted += fmt::format("{}\n", words);
    }
    EXPECT_EQ(told(startNode(body)), wanted);
}

TEST(Yarn, VariablesLiveInState) {
    const std::string yarn = startNode(R"(<<declare $gold = 5>> <<declare $end = "far">> <<declare $open = true>>
<<declare $rich = $gold > 5>>
<<enum Mood>>
<<case Calm>>
<<case Cross>>
<<endenum>>
{$gold} {$end} {$open} {$met} {$größe + 1}
<<set $gold *= 2>> <<set $met to true>> <<set $mood = .Cross>>
{number($mood)} {$mood})");
    EXPECT_EQ(told(yarn, printingHost("", R"(print(state.vars.gold, story.smart("rich"))
        state.flags.open = nil
        story.run()
        print(state.vars.gold, state.flags.met, state.vars.mood, story.smart("rich")))")),
        "5\tfalse\n5 far False False 1\n1 Cross\n10\ttrue\tCross\ttrue\n");
}

TEST(Yarn, ASpeakerIsWhatComesBeforeTheColon) {
    EXPECT_EQ(told(startNode(R"(<<declare $name = "A*d*a [b]">>
Old Tom: Well: no.
Mae:Hi
It is 10:30.
Chapter one:
Note\: none
{$name}: I am {$name}.
[b]Loud: words[/b]
-> Buy: a sword)")),
        "[Old Tom] Well: no.\n[Mae] Hi\nIt is 10:30.\nChapter one:\nNote: none\n[A*d*a [b]] I am A*d*a [b].\n"
        "Loud: words\n-> Buy: a sword\n");
}

TEST(Yarn, WordsStayAsTheyWereWritten) {
    for (const char* words :
        {R"lit(*sighs* and _so_ on, ¯\_(ツ)_/¯)lit", R"(He said "no" -- ]] or `so` } 100%)", "a < b > c"})
        EXPECT_EQ(told(startNode(words)), fmt::format("{}\n", words));
    EXPECT_EQ(
        told(startNode(R"(\{sound\:x\} \{\{ [nomarkup][b]{1}[/nomarkup] [pause=500/] on)")), "{sound:x} {{ [b]1 on\n");
}

TEST(Yarn, BoldAndItalicBecomeClewsOwn) {
    const auto stylesOf = [](std::string_view source) {
        std::string styles;
        for (const u8 each : Styled::fromMarkup(yarn::render(source, "en").frame).styles) styles += ".bi#"[each];
        return styles;
    };
    EXPECT_EQ(stylesOf("a[b]b[/b]c [i] d [/i]e"), ".b...i..");
    EXPECT_EQ(stylesOf("[b]a[i]b[/b]c[/] d"), "b#i..");
    EXPECT_EQ(stylesOf("[wave size=2 how=\"a ] b\"]a[/wave]*b*"), "....");
}

constexpr std::string_view markupHost = R"(
local function show(line)
    local words, attributes = story.markup(line)
    assert(words == story.plain(line.text), words)
    for _, each in attributes do
        local shown = `{each.name} {each.first} <{words:sub(each.first, each.last)}>`
        for key, value in each.properties do shown ..= ` {key}={type(value)}:{value}` end
        print(shown)
    end
end
story.run("Start", { line = show, options = function(options) show(options[1]) end }))";

TEST(Yarn, APresenterGetsTheMarkup) {
    EXPECT_EQ(told(startNode(R"(<<declare $name = "Zoé*">>
<<declare $n = 2>>
Mae: [wave size={$n} how="a \"{$name}\" 1" on=true id="7"]Hi, [b]{$name}[/b][/wave] [pause=500/] now.
[c=red]a[c=blue]b[/c]c[/c] [x][plural value={$n} one="pie" other="% pies"/][y]![/]
Plain \[words\].
-> [shake]Run[/shake])"),
                  printingHost("", markupHost)),
        "wave 1 <Hi, Zoé*> size=number:2 how=string:a \"Zoé*\" 1 on=boolean:true id=string:7\n"
        "b 5 <Zoé*>\npause 11 <> pause=number:500\n"
        "c 1 <abc> c=string:red\nc 2 <b> c=string:blue\nx 5 <2 pies!>\ny 11 <!>\nshake 1 <Run>\n");
}

TEST(Yarn, ATranslationHasItsOwnMarkup) {
    Playing playing(Files{{"main.luau", printingHost("", fmt::format("i18n.language = 'cy'{}", markupHost))},
        {"story.yarn", startNode("The [wave]fifth[/wave] day. #line:a")},
        {"cy.po", "msgctxt \"a\"\nmsgid \"The [wave]fifth[/wave] day.\"\n"
                  "msgstr \"Y [shake][ordinal value=5 many=\\\"%ed\\\" other=\\\"%fed\\\"/][/shake] dydd.\""}});
    playing.run(2);
    EXPECT_EQ(playing.printed + playing.errors, "shake 3 <5ed>\n");
}

TEST(Yarn, DetoursReturnAndJumpsDoNot) {
    EXPECT_EQ(told(startNode("<<detour A>>\nback\n<<detour {\"B\"}>>\nnever") +
                       "title: A\n---\n-> go\n    <<return>>\nnever\n===\n"
                       "title: B\n---\n=> b\n    <<jump C>>\nnever\n===\n"
                       "title: C\n---\n{visited(\"Start\")} {visited_count(\"B\")}\n<<detour D>>\nnever\n===\n"
                       "title: D\n---\n<<stop>>\nnever\n===\n",
                  printingHost("", "print(story.run(), story.visits('C'))")),
        "-> go\nback\nb\nTrue 1\nD\t1\n");
}

TEST(Yarn, IndentationAndBlankLinesShapeOptions) {
    EXPECT_EQ(told(startNode("-> a\n    -> b\n        <<if true>>\n        in b\n        <<endif>>\n\n        still b\n"
                             "    -> c\n-> d\n\n-> e\n// no gap\n-> f <<if false>>\nend")),
        "-> a\n-> d\n-> b\n-> c\nin b\nstill b\n-> e\n-x f\nend\n");
}

TEST(Yarn, AGroupGoesThroughAllItsLinesBeforeItRepeatsOne) {
    for (const char* body : {"=> a\n=> b\n=> c", "=> a\n    <<set $x = 1>>\n=> b\n=> c"}) {
        const std::string heard = told(startNode(body), printingHost("", "for _ = 1, 60 do story.run() end"));
        ASSERT_EQ(heard.size(), 120U) << heard;
        std::set<std::string> orders;
        for (size_t at = 0; at < heard.size(); at += 6) {
            EXPECT_TRUE(std::ranges::is_permutation(heard.substr(at, 6), std::string("a\nb\nc\n"))) << heard;
            orders.insert(heard.substr(at, 6));
        }
        EXPECT_GT(orders.size(), 2U);
    }
    EXPECT_EQ(
        told(startNode("=> a\n=> b"), printingHost("", "story.saliency = function(all) return #all end story.run()")),
        "b\n");
}

TEST(Yarn, ACommandsWordsAreItsArguments) {
    EXPECT_EQ(told(startNode(R"(<<declare $name = "Ada King">>
<<show 2 -0.5 true 007 "3" "a b" {$name} {1 < 2} x{1}.png "" >>
<<stop music>>)"),
                  printingHost("", R"(function story.commands.show(...)
                      for _, each in { ... } do print(type(each), each) end
                  end
                  story.commands.stop = print
                  story.run())")),
        "number\t2\nnumber\t-0.5\nboolean\ttrue\nstring\t007\nstring\t3\nstring\ta b\nstring\tAda King\nboolean\ttrue\n"
        "string\tx1.png\nstring\t\nmusic\n");
}

TEST(Yarn, AByteOrderMarkLineEndingsAndTabsChangeNothing) {
    const std::string clean = startNode("-> a #tag\n    Mae: in a \n    -> b\n        <<jump End>>\n\n-> c") +
                              "title: End // last\n---\nend\n===";
    ASSERT_EQ(told(clean), "-> a\n[Mae] in a\n-> b\nend\n");
    for (const char* ending : {"\r\n", "\r", " \t\n"}) {
        std::string saved = "\xEF\xBB\xBF";
        for (const char c : clean) saved += c == '\n' ? ending : std::string(1, c);
        for (size_t at = 0; (at = saved.find("    ")) != std::string::npos;) saved.replace(at, 4, "\t");
        EXPECT_EQ(told(saved), told(clean));
        EXPECT_EQ(gameOf({{"story.yarn", saved}})->edition, gameOf({{"story.yarn", clean}})->edition);
    }
}

TEST(Yarn, AMistakeIsReportedAtItsPlace) {
    const std::pair<const char*, const char*> cases[] = {
        {"<<jump Strat>>", "3:8: there is no node 'Strat'; did you mean 'Start'?"},
        {"a\n<<if true>>", "4:1: this <<if>> has no <<endif>>"},
        {"<<endif>>", "3:1: this closes no <<if>>"},
        {"<<once>>\n<<endif>>", "4:1: expected <<endonce>>, for line 3"},
        {"<<if true>>\n<<else>>\n<<else>>\n<<endif>>", "5:1: nothing but"},
        {"-> a\n    <<if true>>\nb\n<<endif>>", "4:5: this <<if>> has no <<endif>> among"},
        {"<<if $a = 1>>", "3:9: write == to compare"},
        {"<<else if true>>", "3:1: write <<elseif"},
        {"<<set gold = 1>>", "3:7: expected a variable, which begins with $, got 'gold'"},
        {"<<set $a = “b”>>", "3:12: a string goes between straight"},
        {"<<set $a = 1", "3:13: expected '>>' before the line ends"},
        {"<<declare $a = 1>>\n<<set $a = \"b\">>", "4:12: expected a number, but this is a string"},
        {"<<declare $a = 1>>\n<<if $a>>\n<<endif>>", "4:6: expected true or false, but $a is a number"},
        {"<<declare $gold = 1>>\n{$glod}", "4:2: nothing shows what type $glod has; did you mean $gold?"},
        {"<<declare $a = 1>>\n<<declare $a = 2>>", "4:1: $a is declared already"},
        {"<<declare $a = 1 + 1>>\n<<set $a = 2>>", "4:1: $a is a smart variable"},
        {"<<declare $a = not $b>>\n<<declare $b = not $a>>", "3:1: $a depends on itself"},
        {"<<enum E>>\n<<case One>>\n<<endenum>>\n{E.Onee}", "6:2: E has no case 'Onee'; did you mean 'One'?"},
        {"<<enum E>>\n<<case A = 1>>\n<<case B>>\n<<endenum>>", "5:1: an enum's cases all have"},
        {"{true + true}", "3:7: only numbers and strings can be added"},
        {"{dice()}", "3:2: dice takes 1 value, not 0"},
        {"[laughs] No.", "3:1: [laughs] is never closed"},
        {"We are #1 here", "3:11: words cannot follow a tag"},
        {"Hello <<wait 1>>", "a command goes on a line of its own"},
        {"a #line:x\nb #line:x", "4:1: story.yarn:3 has the id 'x' too"},
        {"a #line:x\nb #shadow:x", "4:1: a shadow must have the words of its line"},
        {"    -> a\n\t-> b", "4:2: tabs and spaces are mixed"},
        {"a\ntitle: Next\n---", "4:1: a line of === must end the node above"},
        {"===\ntitle: Start\n---", "4:1: story.yarn:1 has a node 'Start' too"},
        {"===\ntitle: Two words\n---", "4:1: a title is"},
    };
    for (const auto& [body, message] : cases) {
        const std::string problems = yarnProblems(startNode(body));
        EXPECT_THAT(problems, ::testing::StartsWith("story.yarn:")) << body;
        EXPECT_THAT(problems, HasSubstr(message)) << body;
    }
    EXPECT_THAT(yarnProblems("title: Start\n---\na"), HasSubstr("1:1: this node is never ended"));
    EXPECT_THAT(yarnProblems(std::string("\xFF\xFEt\0", 4)), HasSubstr("save the file as UTF-8"));
    const std::string both = yarnProblems(startNode("{\nfine\n<<jump>>"));
    EXPECT_THAT(both, ::testing::AllOf(HasSubstr("story.yarn:3:"), HasSubstr("story.yarn:5:")));
}

TEST(Yarn, AnErrorInPlayIsReportedAtItsLine) {
    const std::pair<const char*, const char*> cases[] = {{"<<shwo cat>>", "no command 'shwo'; did you mean 'show'?"},
        {"Mae: {nothing()}", "there is no function 'nothing'"},
        {"<<jump {\"Strat\" + \"\"}>>", "did you mean 'Start'?"}, {"<<wait soon>>", "number"},
        {"<<show cat>>", "number expected"}, {"{number(\"x\")}", "'x' is no number"},
        {"[select value={1} a=\"b\"/]", "[select] has nothing for '1'"}, {"-> b <<if nothing()>>", "no function"},
        {"{$smart + 1}", "there is no function 'absent'"}};
    for (const auto& [line, message] : cases) {
        const std::string errors = told(startNode(fmt::format("<<declare $smart = absent()>>\n-> a\n{}", line)),
            printingHost("", "story.commands.show = math.abs story.run()"));
        EXPECT_THAT(errors, HasSubstr("story.yarn:5:1: ")) << line;
        EXPECT_THAT(errors, HasSubstr(message));
        EXPECT_THAT(errors, HasSubstr(fmt::format("\n    {}\n", line)));
    }
    EXPECT_THAT(told(startNode("a"), printingHost("", "story.run('Strat')")), HasSubstr("main.luau:10:"));
    EXPECT_THAT(told(startNode("-> a <<if false>>")), HasSubstr("story.yarn:3:1: the presenter chose 1"));
}

TEST(Yarn, NestingFromBothSides) {
    const auto options = [](size_t depth) {
        std::string body;
        for (size_t i = 0; i < depth; ++i) body += std::string(i, '\t') + "-> a {1 + (2 * $b)} <<if $b < 1>>\n";
        return startNode(body);
    };
    EXPECT_EQ(yarnProblems(options(32)), "");
    EXPECT_THAT(yarnProblems(options(33)), HasSubstr("35:33: this is nested more than 32 deep"));
    const auto chain = [](std::string_view piece, size_t count) {
        std::string body = "{";
        for (size_t i = 0; i < count; ++i) body += piece;
        return startNode(body + "$a}");
    };
    EXPECT_EQ(yarnProblems(chain("1 + ", 49)), "");
    for (const char* piece : {"1 + ", "(", "not ", "f("})
        EXPECT_THAT(yarnProblems(chain(piece, 100'000)), HasSubstr("more than 50 operations deep")) << piece;
}

TEST(Yarn, FilesThatAGameDoesNotRunAreNotRead) {
    EXPECT_EQ(problemsOf({{"main.luau", "print(1)"}, {"notes.yarn", "not Yarn"}}), "");
    EXPECT_THAT(
        problemsOf({{"main.luau", "require('@clew/story')"}, {"notes.yarn", "not Yarn"}}), HasSubstr("notes.yarn:1"));
}

} // namespace
} // namespace clew::testing
