#include "kits/level/level.h"

#include "kits/level/cube.h"
#include "kits/level/look.h"
#include "kits/level/merge.h"
#include "kits/level/pieces.h"
#include "kits/level/progress.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::level {
namespace {

void checkSpawnRate(Tick& tick) {
    const u32 limit = tick.game.contentOf<Levels>().rules.thingsPerTick;
    if (tick.thingsMade > limit)
        raise("a level's scripts can make {} things in one tick; call wait() between them, or raise thingsPerTick in "
              "[rules]",
            limit);
}

class LevelKit final : public Kit, public Updatable {
public:
    LevelKit()
        : Kit({.name = "level",
              .state = &Progress::describe(),
              .content = &Levels::describe(),
              .pixelsPerUnit = 48,
              .thingSize = 1}) {}

    void declare(Api& api) const override {
        api.singleton("level", Progress::describe());
        declarePieces(api);
        api.spawnChecks.push_back(checkSpawnRate);
    }

    void check(Tick& tick, Diagnostics& problems) const override {
        const std::vector<LevelSpec>& list = tick.game.contentOf<Levels>().list;
        makeThing(tick, tick.api.kindOf(Cube::describe()));
        for (u32 i = 0; i < list.size(); ++i) {
            tick.play.kit<Progress>().index = i;
            buildLevel(tick, list[i], problems);
        }
    }

    [[nodiscard]] std::vector<std::string> places(const World& booted) const override {
        std::vector<std::string> ids;
        for (const LevelSpec& spec : booted.game->contentOf<Levels>().list) ids.push_back(spec.id);
        return ids;
    }

    void prepare(Tick& tick) const override {
        makeThing(tick, tick.api.kindOf(Cube::describe()));
        buildLevel(tick, specOf(tick), tick.requests.errors);
    }
    void start(Tick& tick) const override { startLevelScripts(tick, specOf(tick)); }
    void begin(Tick& tick) const override {
        openIfDue(tick);
        announceBeats(tick);
    }
    void move(Tick& tick) const override { moveCube(tick); }
    void settle(Tick& tick) const override {
        meetThings(tick);
        leaveIfDue(tick);
    }

    void adopt(Tick& tick, Thing& thing) const override {
        if (!thing.permanent) thing.touches = Tags::named(tick, "player");
        // Words are over the pieces, which have depths of their own.
        if (tick.api.kinds[thing.kind].type->name == "text") thing.depth = 10;
    }
    void recall(Tick& tick, const Play& base, const Edition& old) const override { recallLevel(tick, base, old); }
    void reenact(update::Reenactment& again) const override { reenactLevel(again); }
    void merge(update::Merge& merge) const override { mergeLevel(merge); }
    void resume(Tick& tick) const override { resumeLevel(tick); }

    void drawBelow(DrawContext& context) const override { drawWater(context); }
    void drawAbove(DrawContext& context) const override { drawVeil(context); }
};

} // namespace

const Kit& kit() {
    static const LevelKit level;
    return level;
}

} // namespace clew::level
