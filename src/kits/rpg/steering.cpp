#include "kits/rpg/steering.h"

#include "kits/rpg/events.h"
#include "kits/rpg/speech.h"
#include "kits/rpg/walking.h"
#include "sim/maps/map.h"
#include "sim/tasks/event.h"

namespace clew::rpg {
namespace {

/// Any player's, but for what a widget has claimed.
ActionState actionNamed(const Tick& tick, std::string_view name) {
    ActionState any;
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

bool isAsking(const Speech& speech) { return speech.open && !speech.offers.empty() && !speech.answer; }

/// Calls `visit(command, position, route)` for each, until it returns true. The position is an offer's or a walker's.
template <class Visit> bool eachCommand(Tick& tick, Visit visit) {
    Rpg& rpg = Rpg::of(tick);
    if (!isSettled(tick) || rpg.ending) return false;
    if (rpg.speech.open) {
        for (size_t i = 0; i < rpg.speech.offers.size(); ++i) {
            const Offer& offer = rpg.speech.offers[i];
            if (!offer.disabled && visit("choose " + plainWords(tick, offer.text), i, Route())) return true;
        }
        return false;
    }
    const Ways ways(tick, rpg.player());
    for (size_t i = 1; i < rpg.walkers.size(); ++i) {
        const Walker& walker = rpg.walkers[i];
        if (!answersTo(tick, walker, Trigger::Action) && !answersTo(tick, walker, Trigger::Touch)) continue;
        if (const std::optional<Route> route = ways.to(walker); route && visit("use " + walker.id, i, *route))
            return true;
    }
    return false;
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
    if (!player.isIdle()) return;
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

bool isSettled(Tick& tick) {
    const Rpg& rpg = Rpg::of(tick);
    return isAsking(rpg.speech) || rpg.ending || (rpg.calm == 2 && !isBusy(tick));
}

std::vector<std::string> listCommands(Tick& tick) {
    std::vector<std::string> commands;
    eachCommand(tick, [&](std::string command, size_t, const Route&) {
        commands.push_back(std::move(command));
        return false;
    });
    return commands;
}

void applyCommand(Tick& tick, const std::string& command) {
    Rpg& rpg = Rpg::of(tick);
    const bool found = eachCommand(tick, [&](const std::string& each, size_t position, const Route& route) {
        if (each != command) return false;
        tick.play.tasks.hurrying = true;
        if (rpg.speech.open) {
            rpg.speech.answer = static_cast<u32>(position);
            return true;
        }
        rpg.player().orders = route;
        hurryWalker(tick, rpg.player());
        startEvent(tick, position);
        return true;
    });
    if (found) return;
    const std::vector<std::string> commands = listCommands(tick);
    raise("the player cannot '{:.64}' now{}", command,
        suggestion(command, std::vector<std::string_view>(commands.begin(), commands.end())));
}

} // namespace clew::rpg
