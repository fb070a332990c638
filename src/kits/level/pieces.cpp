// What a piece does to the cube follows from its tags, so a script can make any thing a floor or a danger.

#include "kits/level/pieces.h"

#include "kits/level/cube.h"
#include "kits/level/look.h"
#include "kits/level/progress.h"
#include "sim/tick.h"

namespace clew::level {
namespace {

void dress(Tick& tick, Thing& thing, std::string_view tags, u32 color, double depth) {
    thing.tags = Tags::named(tick, tags);
    thing.color = Color::rgb(color);
    thing.depth = depth;
}

void initFloor(Tick& tick, Thing& thing) {
    dress(tick, thing, "floor", 0, -20);
    thing.color = tick.game.contentOf<Levels>().at(tick.play.kit<Progress>().index).floor;
}

void initCube(Tick& tick, Thing& thing) {
    if (tick.play.things.pool.slots() > 0) raise("there is only one cube: the global 'player'");
    dress(tick, thing, "player", 0x38D9A9, 5);
    thing.permanent = true;
}

struct Piece {};

Type piece(std::string_view name, std::string_view doc) { return record<Piece>(name, doc, {}); }

} // namespace

const Type& floorKind() {
    static const Type type = piece("floor", "Where the cube's centre must stay. It is tagged \"floor\".");
    return type;
}

void declarePieces(Api& api) {
    static const Type block = piece("block", "Hurts the cube. It is tagged \"block\" and \"danger\".");
    static const Type saw = piece("saw", "Hurts the cube, and is round. It is tagged \"saw\" and \"danger\".");
    static const Type deco = piece("deco", "A square that does nothing by itself.");
    static const Type coin = piece("coin", "The cube takes it, which adds to level.coins. It is tagged \"coin\".");
    static const Type goal = piece("goal", "Wins the level. It is tagged \"goal\".");
    api.kind({.type = &floorKind(), .draw = drawFloor, .init = initFloor});
    api.kind({.type = &block,
        .draw = drawBlock,
        .init = [](Tick& tick, Thing& thing) { dress(tick, thing, "block, danger", 0xE8505B, 2); },
        .drawsOutside = true});
    api.kind({.type = &saw,
        .draw = drawSaw,
        .init = [](Tick& tick, Thing& thing) { dress(tick, thing, "saw, danger", 0xE8505B, 3); },
        .round = true,
        .drawsOutside = true});
    api.kind({.type = &deco, .draw = drawDeco, .init = [](Tick& tick, Thing& thing) {
                  dress(tick, thing, "", 0xB9A98A, -10);
              }});
    api.kind({.type = &coin,
        .draw = drawCoin,
        .init = [](Tick& tick, Thing& thing) { dress(tick, thing, "coin", 0xFFC83D, 1); },
        .round = true});
    api.kind({.type = &goal,
        .draw = drawGoal,
        .init = [](Tick& tick, Thing& thing) { dress(tick, thing, "goal", 0x845EF7, -5); },
        .drawsOutside = true});
    api.kind({.type = &Cube::describe(), .draw = drawCube, .init = initCube, .drawsOutside = true});
    api.constant("player", Value::handle({api.kinds.back().classIndex, cubeId.generation, cubeId.index}));
}

} // namespace clew::level
