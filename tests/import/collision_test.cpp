#include "support/outside.h"
#include "support/picture.h"

#include <random>

namespace clew::testing {
namespace {

struct Shaped {
    int side = 16;
    std::string shape;  ///< An object of the tile's collision editor.
    std::string offset; ///< Attributes of the tileset's tileoffset.
    u32 flips = 0;
    bool isObject = false;
    Bitmap picture{side, side};

    /// The tile's lower left corner is at 32, 96.
    [[nodiscard]] Files game(const std::string& script) const {
        const u32 gid = flips << 29 | 1;
        std::string cells;
        for (int i = 0; i < 64; ++i) cells += fmt::format("{}{}", i > 0 ? "," : "", i == 42 && !isObject ? gid : 0);
        const std::string object = fmt::format(
            R"(<object id="1" gid="{0}" x="32" y="96" width="{1}" height="{1}"/>)", gid, side);
        return {{"game.mwl", manifest("kit=platformer\nwidth=128\nheight=128\nbackground=black\nscaling=integer")},
            {"t.png", picture.png()}, {"main.luau", "local map = things.new('map', { file = 'm.tmx' })\n" + script},
            {"m.tmx", fmt::format(R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
                <tileset firstgid="1" tilewidth="{0}" tileheight="{0}"><tileoffset {1}/><image source="t.png"/>
                <tile id="0"><objectgroup>{2}</objectgroup></tile></tileset>
                <layer name="L" width="8" height="8"><data encoding="csv">{3}</data></layer>
                <objectgroup name="O">{4}</objectgroup></map>)",
                          side, offset, shape, cells, isObject ? object : "")}};
    }

    [[nodiscard]] std::string after(i64 ticks, const std::string& script) const {
        Playing playing(game(script));
        playing.run(ticks);
        return playing.printed + playing.errors;
    }
};

/// The picture is white exactly where the shape is, so whatever is drawn must be solid, and nothing else.
TEST(Collision, QueriesAndBodiesMeetWhatIsDrawn) {
    std::mt19937 random(numberFromEnvironment("CLEW_SEED", 1));
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int round = 0; round < 16; ++round) {
        Shaped tile{.side = 8 + 8 * below(5), .isObject = round % 4 == 3};
        const int x = below(tile.side - 2);
        const int y = below(tile.side - 2);
        const int w = 2 + below(tile.side - x - 1);
        const int h = 2 + below(tile.side - y - 1);
        tile.picture.put(Bitmap(w, h, colors::white), x, y);
        tile.shape = fmt::format(R"(<object id="1" x="{}" y="{}" width="{}" height="{}"/>)", x, y, w, h);
        tile.offset = fmt::format(R"(x="{}" y="{}")", below(17) - 8, below(17) - 8);
        tile.flips = below(8) & (tile.isObject ? 6 : 7);
        SCOPED_TRACE(tile.game("")["m.tmx"]);

        Playing playing(tile.game(R"(
            for y = 0, 127 do
                local row = {}
                for x = 0, 127 do row[x + 1] = if map:solidAt(x + 0.5, y + 0.5) then "W" else "." end
                print(table.concat(row))
            end)"));
        const std::string drawn = lettersOf(photograph(playing.run(1)));
        ASSERT_TRUE(drawn == playing.printed) << drawn << playing.printed << playing.errors;

        const size_t first = drawn.find('W');
        const size_t last = drawn.rfind('W');
        const std::string dropped = fmt::format(R"(
            local bodies = {{}}
            for i, x in {{ {0} - 1.25, {0} - 0.75, {1} + 1.75, {1} + 2.25 }} do
                bodies[i] = things.new("body", {{ x = x, w = 2, h = 2 }})
            end
            wait(0.9)
            for _, body in bodies do print(if body.y > 128 then "fell" else body.y + 1) end)",
            first % 129, last % 129);
        EXPECT_EQ(tile.after(60, dropped), fmt::format("fell\n{0}\n{0}\nfell\n", first / 129));
    }
}

TEST(Collision, ASlopedCeilingStopsAJumpWhereItIs) {
    const Shaped tile{.shape = R"(<object id="1" x="0" y="0"><polygon points="0,0 16,0 0,16"/></object>)"};
    EXPECT_EQ(tile.after(40, R"(
        local body = things.new("body", { x = 45, y = 110, w = 2, h = 2, vy = -500 })
        local highest = body.y
        for _ = 1, 30 do
            wait()
            highest = math.min(highest, body.y)
        end
        print(highest - 1, map:solidAt(44, 83), map:solidAt(44, 85)))"),
        "84\ttrue\tfalse\n");
}

TEST(Collision, ATileObjectIsSolidWhereItNowIsAndOnlyWhileItLasts) {
    const Shaped tile{.shape = R"(<object id="1" x="0" y="0" width="16" height="16"/>)", .isObject = true};
    EXPECT_EQ(tile.after(3, R"(
        local rock = map:thing(1)
        print(map:solidAt(40, 88), map:solidAt(72, 88))
        rock.x += 32
        print(map:solidAt(40, 88), map:solidAt(72, 88))
        rock:destroy()
        print(map:solidAt(72, 88)))"),
        "true\tfalse\nfalse\ttrue\nfalse\n");
}

TEST(Tiled, AClassThatOnlyHasTheNameOfABuiltInKindIsLeftAlone) {
    Files files = Shaped().game("print(#map:objects(), map:thing(1), map:thing(2), map:thing(3))");
    std::string& map = files["m.tmx"];
    int id = 0;
    for (const char* name : {"sprite", "text", "map"})
        map.insert(map.rfind("</objectgroup>"),
            fmt::format(R"(<object id="{}" type="{}" width="9" height="9"/>)", ++id, name));
    Playing playing(files);
    EXPECT_EQ(playing.run(1).printed, "3\tnil\tnil\tnil\n");
    EXPECT_EQ(playing.errors, "");
}

} // namespace
} // namespace clew::testing
