// What the editor's views stand on, with no window.

#include "editor/models/catalog_files.h"
#include "editor/models/job.h"
#include "editor/models/level_model.h"
#include "editor/models/scene_model.h"
#include "editor/models/stage.h"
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

const std::string peopledScene = R"(local a = require("@clew/adventure")
local ada = a.character({ name = "ada", start = { 30, 40 }, w = 10, h = 20 })
local dog = a.character({ name = "dog", w = 8, h = 4 })
local unused, wide = { 1, 1, 2, 2 }, 9
local hall = a.scene({ name = "hall", actors = { { character = dog, at = { 70, 40 } } },
    hotspots = { { name = "door", area = { 1, 1, 2, 2 } } }, -- { 1, 1, 2, 2 }
    holes = { { 1, 1, 2, 2 }, { 5, 5, wide, 1 }, { { 0,0 }, { 4,0 }, { 0,4 } } } })
a.setup({ floors = { { 0, 0, 99, 99 } }, scene = hall, player = ada }))";

TEST(SceneModel, AScriptsFloorsAndCharactersAreMovedInTheScript) {
    Editing editing({{"game.mwl", manifest("kit=adventure")}, {"main.luau", peopledScene}});
    editor::Workspace& workspace = editing.workspace;
    editor::SceneModel model(workspace, "hall");
    model.follow(editor::definitionsOf(workspace.game).get());
    ASSERT_EQ(model.shapes.size(), 7);
    EXPECT_EQ(model.shapes[6].corners, adventure::Area::box(25, 20, 10, 20).corners);
    const auto change = [&](size_t position, const std::vector<Vec2>& points) {
        editor::SceneModel::Shape shape = model.shapes[position];
        shape.corners = points;
        shape.feet = points[0];
        const std::optional<Diagnostic> why = model.rewrite(shape);
        workspace.import();
        model.follow(editor::definitionsOf(workspace.game).get());
        return why ? why->text() : "";
    };
    EXPECT_EQ(change(1, {{0, 0}, {99, 0}, {0, 99}}), "");
    EXPECT_EQ(change(2, adventure::Area::box(-3, 4, 5, 6).corners), "");
    EXPECT_EQ(change(4, {{1, 1}, {4, 0}, {0, 4}}), "");
    EXPECT_EQ(change(5, {{71, 41}}) + change(6, {{31, 42}}), "");
    EXPECT_THAT(change(3, adventure::Area::box(6, 5, 9, 1).corners),
        ::testing::ContainsRegex("^main.luau:5:.*hole cannot be moved here, since .* plain list of numbers"));
    EXPECT_EQ(workspace.documents.text("main.luau"), R"(local a = require("@clew/adventure")
local ada = a.character({ name = "ada", start = { 31, 42 }, w = 10, h = 20 })
local dog = a.character({ name = "dog", w = 8, h = 4 })
local unused, wide = { 1, 1, 2, 2 }, 9
local hall = a.scene({ name = "hall", actors = { { character = dog, at = { 71, 41 } } },
    hotspots = { { name = "door", area = { 1, 1, 2, 2 } } }, -- { 1, 1, 2, 2 }
    holes = { { -3, 4, 5, 6 }, { 5, 5, wide, 1 }, { { 1,1 }, { 4,0 }, { 0,4 } } } })
a.setup({ floors = { { { 0, 0 }, { 99, 0 }, { 0, 99 } } }, scene = hall, player = ada }))");
}

TEST(Stage, ListsWhatIsInAnAdventuresScene) {
    Playing playing(World(gameOf({{"game.mwl", manifest("kit=adventure")}, {"main.luau", peopledScene}}), {}));
    std::string titles;
    const std::vector<editor::StagePiece> pieces = editor::stageOf(playing.run(60).world);
    for (const editor::StagePiece& piece : pieces) titles += fmt::format("{}:{} ", piece.title, piece.place.line);
    ASSERT_EQ(titles, "character ada:2 character dog:3 hotspot door:5 scene hall:5 ") << playing.errors;
    EXPECT_EQ(editor::pieceAt(playing.world, {70, 38}), "character dog");
    EXPECT_EQ(editor::pieceAt(playing.world, {2, 2}) + editor::pieceAt(playing.world, {70, 42}), "hotspot door");
    EXPECT_TRUE(editor::stageOf(Playing("").run(1).world).empty());
}

TEST(Job, GivesBothStreamsInOrderAndNeverWaits) {
    editor::Job job({"sh", "-c", "echo a; echo b >&2; seq 30000; printf last; exit 3"});
    std::vector<std::string> lines;
    while (!job.status) std::ranges::copy(job.takeLines(), std::back_inserter(lines));
    ASSERT_EQ(lines.size(), 30003);
    EXPECT_EQ(lines[0] + lines[1] + lines[30001] + lines[30002], "ab30000last");
    EXPECT_EQ(job.status, 3);

    editor::Job endless({"sleep", "100000"});
    EXPECT_TRUE(endless.takeLines().empty() && !endless.status);
}

TEST(Job, ALineOfOutputNamesItsPlace) {
    const std::vector<std::string> paths = {"main.luau", "my tests/main.luau", "my tests/main.luau.input"};
    const auto placeIn = [&](std::string_view line) {
        return editor::placeIn(line, paths).value_or(Diagnostic()).text();
    };
    EXPECT_EQ(placeIn("my tests/main.luau:12:3: see main.luau:4"), "my tests/main.luau:12:3: \n");
    EXPECT_EQ(placeIn("  at main.luau:7, in walk"), "main.luau:7:1: \n");
    EXPECT_EQ(placeIn("FAILED my tests/main.luau.input"), "my tests/main.luau.input: \n");
    EXPECT_EQ(placeIn("domain.luau:3"), "\n");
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
