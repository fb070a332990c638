// What the editor's views stand on, with no window.

#include "editor/models/catalog_files.h"
#include "editor/models/level_model.h"
#include "editor/models/scene_model.h"
#include "kits/all/all.h"
#include "sim/saves/save.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

struct Editing {
    explicit Editing(const Files& files) : scratch(files), workspace(tool, scratch.path) { workspace.import(); }

    TempFolder scratch;
    Tool tool{allKits()};
    editor::Workspace workspace;
};

TEST(LevelModel, KnowsWhereEachThingIsWrittenEvenWithABrokenScript) {
    Editing editing({{"game.mwl", manifest("kit=level")}, {"main.luau", "local = 1"},
        {"levels.mwl", "#define "
                       "COIN\n[coin]\n[/coin]\n#enddef\n[level]\nid=a\n{COIN}\n[camera]\n[/camera]\n[saw]\nx=4\n[/"
                       "saw]\n[/level]"}});
    ASSERT_EQ(editing.workspace.problems.size(), 1);
    editor::LevelModel model(editing.workspace, 0);
    ASSERT_EQ(model.pieces.size(), 3);
    EXPECT_FALSE(model.pieces[0].address || model.pieces[2].address || model.pieceUnder({0, 0}));
    EXPECT_EQ(model.pieceUnder({4.2, 0})->address, (editor::Address{"levels.mwl", {0, 1}}));
    for (const editor::Property& each : model.propertiesOf(model.pieces[1])) {
        const auto why = each.unwritten.empty() ? std::nullopt : errorOf([&] { each.attempt(each.unwritten); });
        EXPECT_EQ(why, std::nullopt) << each.field->name;
    }
}

TEST(SceneModel, WhatIsDrawnTakesThePlaceOfTheScripts) {
    Editing editing({{"game.mwl", manifest("kit=adventure")}, {"main.luau", R"(local a = require("@clew/adventure")
        a.scene({ name = "yard" })
        a.setup({ floors = { { 0, 0, 9, 9 } }, scene = a.scene({ name = "hall", exits = { { to = "yard" } },
            hotspots = { { name = "door", area = { 1, 1, 2, 2 }, look = "A door." } } }) }))"}});
    editor::Workspace& workspace = editing.workspace;
    editor::SceneModel model(workspace, "hall");
    model.follow(editor::definitionsOf(workspace.game).get());
    ASSERT_EQ(model.shapes.size(), 3);
    const std::vector<Vec2> triangle = {{0, 0}, {8, 0}, {0, 8}};
    model.shapes[0].corners = adventure::Area::box(5, 6, 7, 8).corners;
    model.shapes[1].walkTo = {3, 4};
    for (const auto& shape : {model.shapes[0], model.shapes[1], {editor::SceneModel::Shape::Floor, "", triangle}})
        model.write(shape, "");
    EXPECT_THAT(
        workspace.documents.text("outlines.mwl"), HasSubstr("  [hotspot]\n    name=door\n    area=5, 6, 7, 8\n"));

    workspace.import();
    const auto definitions = editor::definitionsOf(workspace.game);
    const adventure::Scene& hall = *definitions->find<adventure::Scene>("hall");
    EXPECT_EQ(hall.hotspots.size(), 2);
    EXPECT_TRUE(hall.hotspots[0].area.bounds() == (Rect{5, 6, 7, 8}) && hall.hotspots[0].look.any);
    EXPECT_TRUE(hall.exits.at(0).walkTo == (Vec2{3, 4}) && hall.floors->at(0).area.corners == triangle);
    model.follow(definitions.get());
    EXPECT_EQ(std::ranges::count_if(model.shapes, [](const auto& each) { return each.address.has_value(); }),
        std::ssize(model.shapes));
}

TEST(CatalogFiles, TypingChangesOneEntryAndFindsItsFaults) {
    const std::string other = "\n# Mine.\nmsgid   \"Bye\"\nmsgstr \"\"\n\"Adieu\"\n";
    const std::string header = "msgid \"\"\nmsgstr \"Language: fr\\n\"\n\n";
    Editing editing({{"game.mwl", manifest()}, {"main.luau", "i18n.t('Hit for {n:02d}') i18n.t('Bye') i18n.t('New')"},
        {"fr.po", header + "#, fuzzy\nmsgid \"Hit for {n:02d}\"\nmsgstr \"?\"\n" + other}});
    editor::CatalogFiles catalogs(editing.workspace);
    const auto type = [&](size_t row, const std::string& words) {
        catalogs.follow();
        catalogs.translate(catalogs.rows.at(row), catalogs.languages.at(0), 0, words);
        catalogs.follow();
        return catalogs.faultIn(catalogs.rows[row], catalogs.languages[0], 0);
    };
    EXPECT_EQ(type(0, "Touché"), "the translation drops {n:02d}");
    EXPECT_THAT(type(0, "{n:02d} {sound:no.wav}"), HasSubstr("there is no sound 'no.wav'"));
    EXPECT_EQ(type(0, "\"{n:02d}\"") + type(2, "Neuf"), "");
    EXPECT_EQ(editing.workspace.documents.text("fr.po"), header +
                                                             "msgid \"Hit for {n:02d}\"\nmsgstr \"\\\"{n:02d}\\\"\"\n" +
                                                             other + "\nmsgid \"New\"\nmsgstr \"Neuf\"\n");
    catalogs.addLanguage("pl");
    editing.workspace.import();
    catalogs.follow();
    EXPECT_EQ(catalogs.languages.at(1).pluralForms, 3);
}

} // namespace
} // namespace clew::testing
