#include "kits/rpg/steering.h"

#include "kits/rpg/events.h"
#include "kits/rpg/walking.h"
#include "sim/maps/map.h"
#include "sim/tasks/event.h"

namespace clew::rpg {
namespace {

/// Any player's, but for what a widget has claimed.
ActionState actionNamed(const Tick& tick, std::string_view name) {
    ActionState any;
    if (!tick.requests.isMuffled) offerAction(tick, name);
    const std::optional<size_t> index = tick.game.content.findAction(name);
    for (size_t player = 0; index && player < Controls::players; ++player) {
        const ActionState& own = tick.run.controls.actions[*index * Controls::players + player];
        any.peak = maths::max(any.peak, own.peak);
        any.pressed |= own.pressed;
    }
    return any;
}

/// Starts the first event on a cell that answers to the trigger. False if none does.
bool startEventAt(Tick& tick, Cell cell, Trigger trigger, bool solid) {
    const std::vector<Walker>& walkers = Rpg::of(tick).walkers;
    for (size_t i = 1; i < walkers.size(); ++i) {
        if (walkers[i].covers(cell) && (walkers[i].solid || !solid) && answersTo(tick, walkers[i], trigger)) {
            startEvent(tick, i);
            return true;
        }
    }
    return false;
}

void sendOnErrand(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    const Cell clicked = cellAtPoint(tick, rpg.map, screenToWorld(tick, tick.run.controls.pointer));
    const Cell cell{clicked.x, clicked.y};
    const auto met = std::find_if(rpg.walkers.begin() + 1, rpg.walkers.end(), [&](const Walker& walker) {
        return walker.covers(cell) && (walker.solid || answersTo(tick, walker, Trigger::Action));
    });
    const Ways ways(tick, rpg.player());
    const std::optional<Route> route = met == rpg.walkers.end() ? ways.to(cell) : ways.to(*met);
    rpg.errand = route.value_or(Route());
    rpg.acts = route && met != rpg.walkers.end();
}

/// Gives the direction that is held. What is pressed in the middle of a step is kept for its end.
std::optional<Stride> readWishes(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    std::optional<Stride> held;
    for (u8 i = 0; i < 4; ++i) {
        const auto stride = static_cast<Stride>(i);
        const ActionState action = actionNamed(tick, describe(stride).choices[i]);
        if (action.pressed) {
            rpg.errand = {stride};
            rpg.acts = false;
        }
        if (action.peak >= 0.5 && (!held || static_cast<Facing>(i) == rpg.player().facing)) held = stride;
    }
    if (actionNamed(tick, "confirm").pressed) {
        rpg.errand.resize(std::min<size_t>(rpg.errand.size(), 1));
        rpg.acts = true;
    }
    if (actionNamed(tick, "click").pressed) sendOnErrand(tick);
    return held;
}

} // namespace

void steerPlayer(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    const bool arrives = rpg.player().ticksLeft == 0 && std::exchange(rpg.strolls, false);
    if (arrives && !isBusy(tick) && !startEventAt(tick, rpg.player().cell(), Trigger::Touch, false))
        fire(tick, rpg.stepped, {Value::number(rpg.player().x), Value::number(rpg.player().y)});
    if (rpg.wasBusy || isBusy(tick) || rpg.player().w == 0) {
        rpg.errand.clear();
        rpg.acts = false;
        return;
    }

    std::optional<Stride> stride = readWishes(tick);
    Walker& player = rpg.player();
    if (!player.isIdle() || !tick.pace.playerWalks) return;
    // A key that stays held against an event does not start it again and again.
    const bool bumps = arrives || !rpg.errand.empty();
    if (!rpg.errand.empty()) {
        stride = rpg.errand.back();
        rpg.errand.pop_back();
    } else if (std::exchange(rpg.acts, false) &&
               (startEventAt(tick, player.cell(), Trigger::Action, false) ||
                   startEventAt(tick, ahead(player.cell(), player.facing), Trigger::Action, false))) {
        return;
    }
    if (!stride) return;
    rpg.strolls = startStride(tick, player, *stride);
    if (rpg.strolls) return;
    rpg.errand.clear();
    if (bumps) startEventAt(tick, ahead(player.cell(), player.facing), Trigger::Touch, true);
}

} // namespace clew::rpg
