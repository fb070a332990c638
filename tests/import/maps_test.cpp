#include "core/bytes/base64.h"
#include "core/bytes/compression.h"
#include "import/aseprite/sheet.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/picture.h"

namespace clew::testing {
namespace {

/// A Tiled map of 2x2 cells with one tileset, t.png, in a game that shows it.
Files tiledGame(std::string_view inside, std::string_view attributes = R"(width="1" height="1")",
    const std::string& script = "", std::string_view picture = "RG BY") {
    return {{"game.mwl", manifest("width=16\nheight=16\nbackground=black\nscaling=integer")},
        {"t.png", fromLetters(picture).png()},
        {"main.luau", "local map = things.new('map', { file = 'm.tmx' })\n" + script},
        {"m.tmx", fmt::format(R"(<map orientation="orthogonal" tilewidth="2" tileheight="2" {}>
            <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>
            {}</map>)",
                      attributes, inside)}};
}

std::string oneCell(std::string_view data) {
    return fmt::format(R"(<layer name="L" width="1" height="1">{}</layer>)", data);
}

std::string cornerOf(const Files& files, double w = 2, double h = 2) {
    Playing playing(files);
    EXPECT_EQ(playing.run(1).errors, "");
    return lettersOf(photograph(playing).part({0, 0, w, h}));
}

TEST(Tiled, FlipsDiagonallyFirst) {
    const std::array wanted = {
        "RG\nBY\n", "RB\nGY\n", "BY\nRG\n", "GY\nRB\n", "GR\nYB\n", "BR\nYG\n", "YB\nGR\n", "YG\nBR\n"};
    for (u32 bits = 0; bits < 8; ++bits)
        EXPECT_EQ(
            cornerOf(tiledGame(oneCell(fmt::format("<data encoding='csv'>{}</data>", bits << 29 | 1U << 28 | 1)))),
            wanted[bits])
            << bits;
}

TEST(Tiled, AChunkMayBeLeftOfAndAboveTheOrigin) {
    std::string cells;
    for (int i = 0; i < 255; ++i) cells += "0,";
    const Files files = tiledGame(
        fmt::format(R"(<layer name="L"><properties><property name="solid" type="bool" value="true"/>
        </properties><data encoding="csv"><chunk x="-16" y="-16" width="16" height="16">{}1</chunk></data></layer>)",
            cells),
        "infinite='1'",
        "assert(map:isSolid(-1, -1) and map:solidAt(-1, -1) and not map:isSolid(0, 0)) camera.x -= 2 camera.y -= 2");
    EXPECT_EQ(cornerOf(files, 3, 3), "RG.\nBY.\n...\n");
}

TEST(Tiled, EveryEncodingGivesTheSameMap) {
    const std::string zstd = toBase64(compress(std::string("\1\0\0\0", 4)));
    for (const std::string& data : {std::string("<data><tile gid='1'/></data>"),
             {"<data encoding='csv'>\r\n1\r\n</data>"}, {"<data encoding='base64'> AQAAAA== </data>"},
             {"<data encoding='base64' compression='zlib'>eJxjZGBgAAAACAAC</data>"},
             {"<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGAAAHm4+JkEAAAA</data>"},
             "<data encoding='base64' compression='zstd'>" + zstd + "</data>"})
        EXPECT_EQ(cornerOf(tiledGame(oneCell(data))), "RG\nBY\n") << data;
    EXPECT_THAT(problemsOf(tiledGame(oneCell("<data encoding='base64' compression='lzma'>AQAAAA==</data>"))),
        HasSubstr("m.tmx:3:1: the layer 'L': the compression 'lzma' is not supported"));
    const std::string bomb = toBase64(compress(std::string(8 << 20, '\0')));
    EXPECT_THAT(problemsOf(tiledGame(oneCell("<data encoding='base64' compression='zstd'>" + bomb + "</data>"))),
        HasSubstr("holds more than the 4 bytes"));
}

TEST(Tiled, JsonAsPeopleSaveItIsTheSameMap) {
    Files files = tiledGame("");
    files["main.luau"] = "things.new('map', { file = 'maps/é m.tmj' })";
    files["maps/é m.tmj"] =
        "\xEF\xBB\xBF{\"orientation\":\"orthogonal\",\r\n\t\"width\":1,\"height\":1,\"tilewidth\":2,\"tileheight\":2,"
        R"("tilesets":[{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"..\\t.png"}],)"
        R"("layers":[{"type":"tilelayer","width":1,"height":1,"data":[2147483649]}]} )";
    EXPECT_EQ(cornerOf(files), "GR\nYB\n");
    files["maps/é m.tmj"].replace(files["maps/é m.tmj"].find("t.png"), 1, "T");
    EXPECT_THAT(problemsOf(files), HasSubstr("there is no file 'T.png'; did you mean 't.png'?"));
    files["maps/é m.tmj"] = R"({"orientation":"orthogonal","layers":[{"name":"L","type":"voxels"}]})";
    EXPECT_THAT(problemsOf(files), HasSubstr("the layer 'L' is of the type 'voxels', which is not supported"));
}

TEST(Tiled, TheMarginCountsOnce) {
    const auto count = [](int w, int h, int tile, int margin, int spacing) {
        Files files = tiledGame(
            fmt::format(R"(<tileset firstgid="2" tilewidth="{0}" tileheight="{0}" margin="{1}" spacing="{2}">
            <image source="big.png"/></tileset>)",
                tile, margin, spacing));
        files["big.png"] = Bitmap(w, h).png();
        return gameOf(files)->content.maps[0].tilesets[1].count;
    };
    EXPECT_EQ(count(256, 32, 31, 1, 1), 8);
    EXPECT_EQ(count(432, 396, 32, 2, 4), 12 * 11);
}

TEST(Tiled, ATileObjectStandsOnItsPoint) {
    const Files files = tiledGame(R"(<objectgroup><object name="tile" gid="1" x="0" y="2" width="2" height="2"/>
        <object name="box" x="0" y="2" width="2" height="2"/></objectgroup>)",
        R"(width="1" height="1")", "assert(map:objects('tile')[1].y == 0 and map:objects('box')[1].y == 2)");
    EXPECT_EQ(cornerOf(files, 2, 3), "RG\nBY\n..\n");
}

TEST(Ldtk, SpacingCountsInEveryRow) {
    const auto game = gameOf(
        {{"t.png", Bitmap(33, 33).png()}, {"w.ldtk", R"({"levels":[{"identifier":"A","layerInstances":[]}],
        "defs":{"tilesets":[{"identifier":"T","relPath":"t.png","tileGridSize":16,"spacing":1}]}})"}});
    EXPECT_EQ(game->content.assets.at(game->content.maps[0].tilesets[0].image).frames[2], (Rect{0, 17, 16, 16}));
}

TEST(Aseprite, TagsPlayInTheirDirection) {
    using enum aseprite::FrameTag::Direction;
    const auto played = [](const aseprite::FrameTag& tag) {
        const Clip clip = aseprite::clipsOf({tag}, std::vector(8, 0.1))[0];
        std::string frames;
        for (const Clip::Frame& frame : clip.frames) frames += std::to_string(frame.index);
        return frames + (clip.loop ? " again" : "");
    };
    EXPECT_EQ(played({"", 3, 7, PingPong}), "34567654 again");
    EXPECT_EQ(played({"", 3, 3, PingPong}), "3 again");
    EXPECT_EQ(played({"", 0, 1, Forward, 2}), "0101");
    EXPECT_EQ(played({"", 0, 2, PingPong, 2}), "01210");
    EXPECT_EQ(played({"", 0, 2, PingPongReverse}), "2101 again");
    EXPECT_EQ(played({"", 0, 2, Reverse}), "210 again");
}

Files madeMap(std::string_view attributes, const std::string& script) {
    return {{"game.mwl", manifest("width=16\nheight=16\nbackground=black") + fmt::format(R"([sheet]
            image=t.png
            width=2
            height=2
            [clip]
            id=blink
            frames=2,1
            fps=60
            [/clip]
            [/sheet]
            [tilemap]
            id=m
            image=t.png
            {}
            [tile]
            frame=2
            clip=blink
            [/tile]
            [layer]
            id=L
            [/layer]
            [/tilemap])",
                                                                                 attributes)},
        {"t.png", fromLetters("GGMMWW GGMMWW").png()},
        {"main.luau", "local map = things.new('map', { file = 'm' }) local layer = map:tiles('L')\n" + script}};
}

TEST(TileMap, HasNoSeamsAtAnyZoom) {
    for (const double zoom : {0.37, 1.0, 1.5, 2.9}) {
        Playing playing(madeMap("columns=64\nrows=64",
            fmt::format("layer:fill(0, 0, 64, 64, 0) camera.x, camera.y, camera.zoom = 60.5, 60.25, {}", zoom)));
        EXPECT_EQ(lettersOf(photograph(playing.run(2))).find_first_not_of("G\n"), std::string::npos) << zoom;
    }
}

TEST(TileMap, CellsAreTintedHiddenAndAnimated) {
    Playing playing(madeMap("columns=4\nrows=1",
        "layer:fill(0, 0, 3, 1, 1) map:tint(0, 0, '#f00') map:show(1, 0, false) layer:set(3, 0, 2)"));
    const std::string first = lettersOf(photograph(playing.run(2)).part({0, 0, 8, 1}));
    const std::string second = lettersOf(photograph(playing.run(1)).part({0, 0, 8, 1}));
    EXPECT_THAT((std::array{first, second}), ::testing::UnorderedElementsAre("RR..MMWW\n", "RR..MMMM\n"));
}

TEST(TileMap, EveryGridFindsTheCellAtItsCentre) {
    for (const char* grid : {"square", "isometric", "staggered", "hex", "hex\nflatTop=no"}) {
        Playing playing(madeMap(fmt::format("columns=9\nrows=9\ncellWidth=32\ncellHeight=20\ngrid={}", grid), R"(
            for x = -3, 9 do for y = -3, 9 do
                local cx, cy = map:cellCenter(x, y)
                local fx, fy = map:cellAt(cx + 3, cy - 2)
                assert(fx == x and fy == y)
            end end)"));
        EXPECT_EQ(playing.run(1).errors, "") << grid;
    }
}

TEST(TileMap, CostsWhatIsChangedAndWhatIsVisible) {
    const auto played = [](int side) {
        Playing playing(madeMap(fmt::format("columns={0}\nrows={0}", side), "layer:fill(0, 0, 30, 30, 1)"));
        World world = playing.run(1).world;
        EXPECT_EQ(hash(load(world.game, save(world)).world), hash(world));
        Atlas atlas(world.game->content);
        DrawList list;
        Painter painter(list, atlas, 16, 16, false);
        draw(world, 1, painter);
        EXPECT_LT(list.quads.size(), 150);
        return world.bytes();
    };
    EXPECT_LT(played(4096), played(32) + 1000);
}

TEST(Ldtk, ABackgroundRepeatsAndAnEntityHasItsTags) {
    Playing playing(Files{{"t.png", Bitmap(4, 4).png()},
        {"main.luau", "print(things.new('map', { file = 'w.ldtk' }):objects('Door')[1].properties.editorTags[1])"},
        {"w.ldtk", R"({"defs":{}, "levels":[{"identifier":"A", "bgRelPath":"t.png", "bgPos":"Repeat",
            "__bgPos":{"cropRect":[0,0,4,4], "scale":[1,1], "topLeftPx":[0,0]},
            "layerInstances":[{"__type":"Entities", "entityInstances":[{"__identifier":"Door", "__tags":["exit"]}]}]}]})"}});
    EXPECT_EQ(playing.run(1).printed, "exit\n");
    EXPECT_TRUE(playing.world.game->content.maps[0].layers[0].repeatsY);
}

TEST(TileMap, HexesLieAsABoardsDo) {
    Playing playing(madeMap("columns=2\nrows=2\ncellWidth=32\ncellHeight=20\ngrid=hex", "print(map:cellCenter(1, 0))"));
    EXPECT_EQ(playing.run(1).printed, "40\t20\n");
}

} // namespace
} // namespace clew::testing
