#include "kits/story/telling.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/outside.h"
#include "support/property.h"
#include "tool/live/live.h"

#include <chrono>

namespace clew::testing {
namespace {

/// The real message box, which also prints each line as it opens.
constexpr const char* watchedBox = R"(
local story = require("@clew/story")
story.boxStyle.speed = 0
story.run("Start", {
    line = function(line)
        print(story.plain(line.text))
        story.presenters.box.line(line)
    end,
    options = story.presenters.box.options,
})
print("logged", #ui.lines))";

struct Reading {
    explicit Reading(Files files) : playing(withHost(std::move(files))) { playing.run(3); }
    explicit Reading(const std::string& yarn) : Reading(Files{{"story.yarn", yarn}}) {}

    static Files withHost(Files files) {
        files.emplace("main.luau", watchedBox);
        return files;
    }

    /// Gives what that many presses print.
    std::string press(int count, std::string_view action = "confirm") {
        playing.printed.clear();
        for (int i = 0; i < count; ++i) {
            playing.tick(tapOf(action));
            playing.run(3);
        }
        return playing.printed + playing.errors;
    }

    void update(Files files) {
        Loaded loaded = load(gameOf(withHost(std::move(files))), save(playing.world));
        EXPECT_EQ(loaded.route, Loaded::Route::Updated) << loaded.why;
        leftovers = loaded.leftovers.size();
        EXPECT_EQ(hash(load(loaded.world.game, save(loaded.world)).world), hash(loaded.world));
        playing = Playing(std::move(loaded.world));
        EXPECT_EQ(playing.run(2).printed + playing.errors, "");
    }
    void update(const std::string& yarn) { update(Files{{"story.yarn", yarn}}); }

    Playing playing;
    size_t leftovers = 0;
};

TEST(YarnUpdates, AReaderStaysOnTheirLineWithTheirNameAndBacklog) {
    Reading reading(
        startNode("<<declare $name = \"?\">>\n<<set $name = \"Ada\">>\nOne.\nMae: Teh second.\nThree, {$name}."));
    EXPECT_EQ(reading.press(1), "Teh second.\n");
    reading.update(
        startNode("<<declare $name = \"!\">>\n<<declare $age = 9>>\nZero.\n<<set $name = \"Ada\">>\nOne.\nAbove.\n"
                  "Mae: The second. #line:a\nBelow.\nThree, {$name}, at {$age}."));
    EXPECT_EQ(reading.leftovers, 0U);
    EXPECT_EQ(reading.press(3), "Below.\nThree, Ada, at 9.\nlogged\t4\n");
}

TEST(YarnUpdates, SoDoesOneOnTheFirstLine) {
    Reading reading(startNode("Frist.\nSecond."));
    reading.update(startNode("Before.\nFirst.\nSecond!"));
    EXPECT_EQ(reading.press(2), "Second!\nlogged\t2\n");
}

TEST(YarnUpdates, ALineIsKnownByItsLettersOrElseByItsId) {
    Reading spaceless(startNode("今日はいい天気でね。\n終わり。"));
    spaceless.update(startNode("おはよう。\n今日はいい天気ですね。\n散歩しましょう。\n終わり。"));
    EXPECT_EQ(spaceless.press(1), "散歩しましょう。\n");

    Reading tagged(startNode("It rains. #line:a\nEnd."));
    tagged.update(startNode("It rains! #line:b\nWhat weather. #line:a\nIt rains? #line:c\nEnd."));
    EXPECT_EQ(tagged.press(1), "It rains?\n");
}

TEST(YarnUpdates, AnOpenQuestionLeadsToTheNewLinesOfWhatWasChosen) {
    Reading reading(startNode("Hello.\nWhich?\n-> Tea\n    Tea it is.\n-> Cofee\n    Coffee it is.\nBye."));
    reading.press(1);
    reading.press(1, "down");
    reading.update(startNode("Hello.\nWhich?\n-> Milk\n    Milk it is.\n-> Tea\n    Tea it is.\n"
                             "-> Coffee\n    Coffee it is, then.\n    Sugar?\nBye now."));
    EXPECT_EQ(reading.press(3), "Coffee it is, then.\nSugar?\nBye now.\n");
}

TEST(YarnUpdates, ANodeMayMoveToAnotherFileWhileItIsRead) {
    const std::string start = startNode("<<detour Inn>>\nOut.");
    Reading reading(start + "title: Inn\n---\nOne.\nTwo.\nThree.\n===\n");
    reading.press(1);
    reading.update(Files{{"story.yarn", "title: New\n---\nNew.\n===\n" + start},
        {"places/inn.yarn", "title: Inn\n---\nOne.\nTwo.\nThree!\n<<detour New>>\n===\n"}});
    EXPECT_EQ(reading.press(3), "Three!\nNew.\nOut.\n");
}

TEST(YarnUpdates, WhatWasSeenOnceStaysSeen) {
    Reading reading(
        startNode("<<once>>\nA gfit.\nTake it.\n<<endonce>>\nHi. <<once>> #line:hi\nAgain.\n<<jump Start>>"));
    EXPECT_EQ(reading.press(3), "Take it.\nHi.\nAgain.\n");
    reading.update(startNode("<<once>>\nNews.\n<<endonce>>\n<<once>>\nA gift.\nTake it.\n<<endonce>>\n"
                             "Hello. <<once>> #line:hi\nAgain, after {visited_count(\"Start\")}.\n<<jump Start>>"));
    EXPECT_EQ(reading.press(3), "News.\nAgain, after 1.\nAgain, after 2.\n");
}

std::string nodeOf(std::string_view title, std::string_view body) {
    return fmt::format("title: {}\n---\n{}\n===\n", title, body);
}

TEST(YarnUpdates, ARenamedNodeKeepsItsVisitsAndWhatWasSeenOnce) {
    const auto story = [](std::string_view title) {
        return startNode(fmt::format("<<detour {0}>>\nVisits {{visited_count(\"{0}\")}}.\n<<jump Start>>", title)) +
               nodeOf(title, "<<once>>\n<<set $gold += 5>>\n<<endonce>>\nWelcome. <<once>>\n=> Psst. <<once>>\n"
                             "You have {$gold}.\n<<declare $gold = 0>>");
    };
    Reading reading(story("Shop"));
    EXPECT_EQ(reading.press(4), "Psst.\nYou have 5.\nVisits 1.\nYou have 5.\n");
    reading.update(story("Store"));
    EXPECT_EQ(reading.leftovers, 0U);
    EXPECT_EQ(reading.press(2), "Visits 2.\nYou have 5.\n");
    reading.update(story("Old.Märket"));
    reading.update(story("Shop"));
    EXPECT_EQ(reading.press(3), "Visits 3.\nYou have 5.\nVisits 4.\n");
}

TEST(YarnUpdates, AnOpenQuestionAndAVariableFollowARenamedNode) {
    const auto story = [](std::string_view title) {
        return startNode(fmt::format("<<declare $to = \"\">>\n<<set $to = \"{}\">>\n<<jump {{$to}}>>", title)) +
               nodeOf(title, "What will it be?\n-> A gift <<once>>\n    Here.\n-> Nothing\n    Bye.\n<<jump {$to}>>");
    };
    Reading reading(story("Shop"));
    reading.update(story("Store"));
    EXPECT_EQ(reading.playing.world.play.state.place, "Store");
    EXPECT_EQ(reading.press(3), "Here.\nWhat will it be?\nBye.\n");
}

TEST(YarnUpdates, ANewNodeInPlaceOfAnotherIsUnvisited) {
    Reading reading(startNode("<<detour Inn>>\nOut.\nEnd.") + nodeOf("Inn", "Mae: Hello. <<once>>"));
    reading.press(1);
    reading.update(
        startNode("Out.\n{visited(\"Pier\")}\n<<detour Pier>>\nEnd.") + nodeOf("Pier", "Mae: Gulls. <<once>>"));
    EXPECT_EQ(reading.press(3), "False\nGulls.\nEnd.\n");
}

TEST(YarnUpdates, ANodeIsKnownByItsWordsAtAnyLengthAndInAnyAlphabet) {
    const auto staysVisited = [](const std::string& was, const std::string& is) {
        const auto unread = [](const std::string& body) { return "<<return>>\n" + body; };
        Reading reading(startNode("<<detour A>>\nOut.\nEnd.") + nodeOf("A", unread(was)));
        reading.update(startNode("Out.\n{visited(\"B\")}\nEnd.") + nodeOf("B", unread(is)));
        return reading.press(1) == "True\n";
    };
    const std::string pier = "Mae: The ferry is late again, and nobody on the pier knows the reason for it.\n"
                             "Tom: Then we shall wait here together until the lamps are lit along the shore.\n"
                             "Mae: There is tea in the flask, if the cold has not got to it before you.\n";
    const std::string inn = "Mae: The landlord keeps the best room for travellers that never seem to arrive.\n"
                            "Tom: Then there is no harm in asking whether he will let it for the night.\n"
                            "Mae: You can try, but he has not been known to change his mind since the war.\n";
    EXPECT_FALSE(staysVisited(pier, inn));
    EXPECT_TRUE(staysVisited(pier, inn + pier));
    EXPECT_FALSE(staysVisited("Паром снова опоздал на целый час.", "Хозяин не сдаёт нам лучшую комнату."));
    EXPECT_TRUE(staysVisited("今日はいい天気でね。", "今日はいい天気ですね。"));
}

TEST(YarnUpdates, WhatWasSeenOnceMayBeCorrectedTaggedMovedOrPushedDown) {
    const auto story = [](std::string_view onces) {
        return startNode(fmt::format("{}\nAgain.\n<<jump Start>>", onces));
    };
    const auto afterEdit = [&](std::string_view was, const std::string& is) {
        Reading reading(story(was));
        reading.press(3);
        reading.update(is);
        return reading.press(1);
    };
    EXPECT_EQ(afterEdit("Take this swrod. <<once>>", story("Take this sword. <<once>>")), "Again.\n");
    EXPECT_EQ(afterEdit("Take it. <<once>>", story("Take it. <<once>> #line:a")), "Again.\n");
    EXPECT_EQ(afterEdit("Take it. <<once>> #line:a", story("Take it! <<once>> #line:b")), "Take it!\n");
    EXPECT_EQ(afterEdit("Take it. <<once>> #line:a", story("<<detour A>>") + nodeOf("A", "Here. <<once>> #line:a")),
        "Again.\n");

    const std::string gift =
        "<<once>>\n<<set $gold += 5>>\n<<endonce>>\n<<declare $gold = 0>>\n<<declare $keys = 0>>\n";
    EXPECT_EQ(
        afterEdit(gift, story("<<once>>\n<<set $keys += 1>>\n<<endonce>>\n" + gift + "{$gold} {$keys}")), "5 1\n");

    const auto member = [](std::string_view when) {
        return fmt::format("title: A\nwhen: {}\n---\nTake it.\n===\ntitle: A\nwhen: always\n---\n===\n", when);
    };
    Reading reading(story("<<detour A>>") + member("once if true"));
    EXPECT_EQ(reading.press(2), "Again.\nAgain.\n");
    reading.update(story("<<detour A>>") + member("once if 1 < 2"));
    EXPECT_EQ(reading.press(2), "Again.\nAgain.\n");
}

TEST(YarnUpdates, AnEditIsNoticedAndReloadedLive) {
    const TempFolder folder(Reading::withHost({{"game.mwl", manifest()}, {"story.yarn", startNode("One.\nTwo.")}}));
    Reading reading(filesIn(folder.path));
    Watch watch(folder.path, false);
    folder.write("story.yarn", startNode("One.\nTwo, and more."));
    for (int tries = 0; !watch.hasChanged(); ++tries) {
        ASSERT_LT(tries, 3000);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    Result<Successor> next = carryOver(reading.playing.world, gameOf(filesIn(folder.path)));
    ASSERT_TRUE(next);
    EXPECT_EQ(next->notice, "reloaded");
    reading.playing = Playing(load(next->game, next->save).world);
    EXPECT_EQ(reading.press(1), "Two, and more.\n");
}

/// Lines that are read in their order when the first option is always taken. Each has a number that edits keep.
struct Draft {
    struct Row {
        std::string indent;
        std::string words;
        int number = -1; ///< Of a line that is read.
    };
    std::vector<Row> rows;
    int count = 0;

    Row line(const std::string& indent) {
        constexpr std::array words = {"the", "ferry", "is", "late", "again", "and", "nobody", "knows", "why"};
        std::string text = *rc::gen::element<std::string>("", "Mae: ", "Tom: ");
        for (int i = *rc::gen::inRange(2, 7); i > 0; --i) text += fmt::format("{} ", *rc::gen::elementOf(words));
        text += std::to_string(count);
        return {indent, text, count++};
    }

    void addBlock(const std::string& indent, int depth) {
        rows.push_back(line(indent));
        for (int i = *rc::gen::inRange(1, 4); i > 0; --i) {
            const int form = depth < 2 ? *rc::gen::inRange(0, 7) : 0;
            const std::string title = fmt::format("N{}", count);
            if (form == 3) rows.push_back({indent, "<<if true>>"});
            if (form == 4) rows.insert(rows.end(), {{indent, "<<wait 0>>"}, {indent, "-> Yes"}});
            if (form == 5) rows.push_back({indent, "<<once>>"});
            if (form >= 3 && form <= 5) addBlock(indent + "    ", depth + 1);
            if (form == 3) rows.push_back({indent, "<<endif>>"});
            if (form == 4) rows.insert(rows.end(), {{indent, "-> No"}, {indent, "    Never."}});
            if (form == 5) rows.push_back({indent, "<<endonce>>"});
            if (form == 6 && depth == 0) rows.push_back({"", fmt::format("<<jump {0}>>\n===\ntitle: {0}\n---", title)});
            rows.push_back(line(indent));
        }
    }

    [[nodiscard]] std::string text() const {
        std::string body;
        for (const Row& each : rows) body += each.indent + each.words + '\n';
        return startNode(body);
    }

    [[nodiscard]] std::string wordsAfter(int number) const {
        std::string all;
        for (auto each = std::ranges::find(rows, number, &Row::number) + 1; each != rows.end(); ++each) {
            const size_t colon = each->words.find(": ");
            if (each->number >= 0) all += each->words.substr(colon == std::string::npos ? 0 : colon + 2) + '\n';
        }
        return all;
    }
};

TEST(YarnUpdates, TyposAndNewLinesAnywhereLeaveTheReaderInPlace) {
    forAll([] {
        Draft draft;
        draft.addBlock("", 0);
        const int current = *rc::gen::inRange(0, draft.count);
        Reading reading(draft.text());
        for (int i = 0; current > 0 && !reading.press(1).ends_with(fmt::format(" {}\n", current)); ++i)
            RC_ASSERT(i < 500);
        const std::string before = draft.text();
        for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
            const int number = *rc::gen::arbitrary<bool>() ? current : *rc::gen::inRange(0, draft.count);
            const auto row = std::ranges::find(draft.rows, number, &Draft::Row::number);
            if (const int form = *rc::gen::inRange(0, 3); form == 0)
                row->words.insert(row->words.rfind(' '), "s");
            else
                draft.rows.insert(row + (form - 1), draft.line(row->indent));
        }
        RC_LOG() << "at line " << current << " of\n" << before << draft.text();
        reading.update(draft.text());
        const std::string rest = reading.press(2 * draft.count);
        RC_ASSERT(rest.substr(0, rest.find("logged")) == draft.wordsAfter(current));
    });
}

} // namespace
} // namespace clew::testing
