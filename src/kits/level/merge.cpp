#include "kits/level/merge.h"

#include "kits/level/levels.h"
#include "kits/level/progress.h"
#include "sim/saves/edition.h"
#include "sim/tick.h"
#include "sim/update/boot/reenactment.h"
#include "sim/update/merge/merge.h"

namespace clew::level {
namespace {

/// The new position of one of the old game's levels.
std::optional<u32> successorOf(const Game& game, const Edition& old, u32 index) {
    const Levels* levels = old.contentOf<Levels>();
    const Levels& now = game.contentOf<Levels>();
    if (!levels || levels->list.empty()) return now.list.empty() ? std::optional(0U) : std::nullopt;
    return findLevel(now, levels->at(index).id);
}

} // namespace

void recallLevel(Tick& tick, const Play& base, const Edition& old) {
    tick.play.kit<Progress>().index = successorOf(tick.game, old, base.kit<Progress>().index).value_or(0);
}

void reenactLevel(update::Reenactment& again) {
    const Game& game = *again.saved.world.game;
    const Progress& own = again.saved.play().kit<Progress>();
    const std::optional<u32> index = successorOf(game, again.edition, own.index);
    if (!index || own.phase == Progress::Phase::Opening || game.contentOf<Levels>().list.empty() ||
        again.isOrigin(Scope::describe(), again.base.play().kit<Progress>().scope, own.scope))
        return;

    const auto opening = [index](const LevelSpec& spec) -> update::Act {
        return [index, &spec](Tick& tick) {
            tick.play.kit<Progress>().index = *index;
            buildLevel(tick, spec, tick.requests.errors);
            startLevelScripts(tick, spec);
        };
    };
    again.enact(
        opening(again.edition.contentOf<Levels>()->at(own.index)), opening(game.contentOf<Levels>().at(*index)));
}

void mergeLevel(update::Merge& merge) {
    Tick& tick = merge.tick;
    auto& progress = tick.play.kit<Progress>();
    merge.mergeKitState(Progress::describe());
    const std::optional<u32> index = successorOf(tick.game, merge.edition, progress.index);
    if (!index) raise("it is in the level '{:.64}', which the game no longer has", tick.play.state.place);

    const bool goesElsewhere = progress.phase == Progress::Phase::Leaving;
    progress.next = goesElsewhere ? successorOf(tick.game, merge.edition, progress.next).value_or(*index + 1)
                                  : *index + (progress.next > progress.index ? 1 : 0);
    const Levels* old = merge.edition.contentOf<Levels>();
    const std::string oldTitle = old ? old->at(progress.index).title : "";
    progress.index = *index;
    Text& title = tick.play.state.placeTitle;
    if (title.source == oldTitle && progress.phase != Progress::Phase::Opening) title.source = specOf(tick).title;
}

} // namespace clew::level
