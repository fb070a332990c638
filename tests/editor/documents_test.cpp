#include "editor/models/documents.h"
#include "editor/models/mwl_text.h"
#include "support/outside.h"
#include "support/property.h"

namespace clew::testing {
namespace {

using editor::Documents;
using editor::WrittenTag;

TEST(Documents, AnyEditsAreUndoneAndRedoneInOrder) {
    const TempFolder scratch(Files{{"a.luau", "start"}});
    forAll([&](const std::vector<std::pair<bool, std::string>>& edits) {
        Documents documents(scratch.path);
        const auto state = [&] {
            return documents.text("a.luau") + (documents.exists("b") ? '+' + documents.text("b") : "-");
        };
        std::vector<std::string> states = {state()};
        for (const auto& [isNew, text] : edits) {
            documents.edit(isNew ? "b" : "a.luau", text);
            if (state() != states.back()) states.push_back(state());
        }
        for (size_t i = states.size() - 1; i-- > 0;) RC_ASSERT(documents.undo() && state() == states[i]);
        RC_ASSERT(!documents.canUndo() && documents.unsaved().empty());
        for (size_t i = 1; i < states.size(); ++i) RC_ASSERT(documents.redo() && state() == states[i]);
    });
}

TEST(Documents, AFileKeepsItsMarkAndItsLineEndings) {
    const TempFolder scratch(Files{{"a.mwl", "\xEF\xBB\xBF# é\r\n"}, {"latin.luau", "-- \xE9\n"}});
    Documents documents(scratch.path);
    documents.edit("a.mwl", documents.text("a.mwl") + "# two\n");
    documents.edit("latin.luau", "lost");
    documents.save();
    EXPECT_EQ(scratch.read("a.mwl"), "\xEF\xBB\xBF# é\r\n# two\r\n");
    EXPECT_EQ(scratch.read("latin.luau"), "-- \xE9\n");
    EXPECT_THAT(documents.trouble("latin.luau"), HasSubstr("not UTF-8"));
}

TEST(Documents, NeitherSideOfAConflictIsLost) {
    const TempFolder scratch(Files{{"clean", "1"}, {"both", "1"}});
    Documents documents(scratch.path);
    documents.text("clean");
    documents.edit("both", "mine");
    scratch.write("clean", "2");
    scratch.write("both", "theirs");
    EXPECT_THAT(errorOf([&] { documents.save(); }).value_or(""), HasSubstr("both was not saved: another program"));
    EXPECT_EQ(documents.text("clean") + documents.text("both") + scratch.read("both"), "2minetheirs");
    EXPECT_EQ(Documents(scratch.path).conflicts(), std::vector<std::string>{"both"});

    documents.resolve("both", true);
    EXPECT_EQ(documents.text("both"), "theirs");
    documents.undo();
    documents.save();
    EXPECT_EQ(scratch.read("both"), "mine");
}

TEST(Documents, UnsavedWorkComesBackUntilItIsSaved) {
    const TempFolder scratch(Files{{"a", "1"}});
    Documents first(scratch.path);
    first.edit("a", "2");
    first.edit("new/b", "3");
    first.keepUnsaved();
    Documents second(scratch.path);
    EXPECT_EQ(second.text("a") + second.text("new/b") + scratch.read("a"), "231");
    second.save();
    EXPECT_EQ(scratch.read("new/b"), "3");
    EXPECT_FALSE(exists(scratch.path / ".clew/unsaved"));
}

TEST(MwlText, AnEditChangesOnlyItsOwnLines) {
    const std::string text =
        "#define COIN\n[coin]\n[/coin]\n#enddef\n# Why.\n[level]\n\tid = a\n\ttitle=_ \"One\n[two]\"\n"
        "\t# The way.\n\t[floor]\n\t\t{SIZE}\n\t[/floor]\n\t{COIN}\n[/level]";
    const auto changed = [&](std::string_view from, std::string_view to) {
        return std::string(text).replace(text.find(from), from.size(), to);
    };
    const WrittenTag root = WrittenTag::of(text);
    ASSERT_EQ(root.children.size(), 1);
    const WrittenTag& level = root.children[0];
    const WrittenTag& floor = level.children.at(0);
    EXPECT_EQ(level["title"], "One\n[two]");
    EXPECT_EQ(root.pathToLine(11), (std::vector<u32>{0, 0}));
    EXPECT_EQ(root.pathToLine(2), std::nullopt);
    EXPECT_EQ(withAttribute(text, level, "id", "b"), changed("id = a", "id = b"));
    EXPECT_EQ(withAttribute(text, level, "id", {}), changed("\tid = a\n", ""));
    EXPECT_EQ(withAttribute(text, level, "title", "New"), changed("\"One\n[two]\"", "\"New\""));
    EXPECT_EQ(withAttribute(text, level, "bpm", "90"), changed("\t# The way", "\tbpm=90\n\t# The way"));
    EXPECT_EQ(withChild(text, level, "saw", {{"x", "1"}}), changed("[/level]", "\t[saw]\n\t\tx=1\n\t[/saw]\n[/level]"));
    EXPECT_EQ(withChild(text, root, "level", {}), text + "\n\n[level]\n[/level]\n");
    EXPECT_EQ(withCopy(text, level, floor), changed("[/level]", "\t[floor]\n\t\t{SIZE}\n\t[/floor]\n[/level]"));
    EXPECT_EQ(without(text, floor), changed("\t[floor]\n\t\t{SIZE}\n\t[/floor]\n", ""));
}

TEST(MwlText, AnyWordsReadBackAsTheyWereTyped) {
    forAll(
        [] {
            const auto words = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a \"{}#[]=_\n")));
            const std::string empty = "[game]\nid=test\ntitle=x\n[/game]\n";
            const std::string text = withAttribute(empty, WrittenTag::of(empty).children[0], "title", 'a' + words);
            RC_ASSERT(WrittenTag::of(text).children[0]["title"] == 'a' + words);
            RC_ASSERT(gameOf({{"game.mwl", text}})->content.manifest.title == 'a' + words);
        },
        30);
}

} // namespace
} // namespace clew::testing
