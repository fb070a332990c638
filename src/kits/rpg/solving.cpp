#include "kits/rpg/solving.h"

#include "core/bytes/bytes.h"
#include "core/memory/temporarily.h"
#include "kits/rpg/events.h"
#include "kits/rpg/minigame.h"
#include "kits/rpg/speech.h"
#include "kits/rpg/walking.h"
#include "sim/solving/watcher.h"
#include "ui/interface.h"

namespace clew::rpg {
namespace {

constexpr std::string_view cellAspect = "the cell that the player is in";

bool isAsking(const Speech& speech) { return speech.open && !speech.offers.empty() && !speech.answer; }
bool awaitsOutcome(const Rpg& rpg) { return rpg.minigame.waiter && !rpg.minigame.outcomes.empty(); }
std::string_view nameOfStride(Stride stride) { return describe(stride).choices[static_cast<size_t>(stride)]; }

/// Where a script minds each step, a solver takes them one at a time.
bool goesByCells(Tick& tick) {
    return tick.watcher && (tick.watcher->keeps(cellAspect) || tick.watcher->isHeard(Rpg::of(tick).stepped));
}

struct Order {
    enum class Sort : u8 { Choose, Outcome, Use, Walk };
    std::string command;
    Sort sort = Sort::Choose;
    size_t position = 0; ///< Of an offer, an outcome, a walker or a Stride.
};

/// Wherever the player stands.
std::vector<Order> ordersOf(Tick& tick, bool hasSteps) {
    const Rpg& rpg = Rpg::of(tick);
    std::vector<Order> orders;
    for (size_t i = 0; (tick.watcher || !rpg.minigame.task) && i < rpg.minigame.outcomes.size(); ++i)
        orders.push_back({"outcome " + rpg.minigame.outcomes[i], Order::Sort::Outcome, i});
    if (!orders.empty() || !isSettled(tick) || rpg.ending) return orders;
    for (size_t i = 0; rpg.speech.open && i < rpg.speech.offers.size(); ++i) {
        const Offer& offer = rpg.speech.offers[i];
        if (!offer.disabled) orders.push_back({"choose " + plainWords(tick, offer.text), Order::Sort::Choose, i});
    }
    if (rpg.speech.open || awaitsOutcome(rpg)) return orders;
    for (size_t i = 1; i < rpg.walkers.size(); ++i) {
        const Walker& walker = rpg.walkers[i];
        if (answersTo(tick, walker, Trigger::Action) || answersTo(tick, walker, Trigger::Touch))
            orders.push_back({"use " + walker.id, Order::Sort::Use, i});
    }
    for (u8 i = 0; hasSteps && i < 4; ++i)
        orders.push_back({fmt::format("walk {}", nameOfStride(static_cast<Stride>(i))), Order::Sort::Walk, i});
    return orders;
}

std::optional<Order> orderNamed(Tick& tick, const std::string& command) {
    const std::vector<Order> orders = ordersOf(tick, true);
    const auto found = std::ranges::find(orders, command, &Order::command);
    return found == orders.end() ? std::nullopt : std::optional(*found);
}

std::optional<Route> routeFor(Tick& tick, const Order& order) {
    Rpg& rpg = Rpg::of(tick);
    if (order.sort == Order::Sort::Walk) return Route{static_cast<Stride>(order.position)};
    return order.sort == Order::Sort::Use ? Ways(tick, rpg.player()).to(rpg.walkers[order.position]) : Route();
}

void obey(Tick& tick, const std::string& command) {
    Rpg& rpg = Rpg::of(tick);
    if (awaitsOutcome(rpg) && command.starts_with("outcome ")) return endMinigame(tick, command.substr(8));
    if (rpg.minigame.waiter && command == "outcome") return endMinigame(tick, std::nullopt);
    const std::optional<Order> order = orderNamed(tick, command);
    const std::optional<Route> route = order ? routeFor(tick, *order) : std::nullopt;
    if (!route) {
        const std::vector<std::string> commands = listCommands(tick);
        raise("the player cannot '{:.64}' now{}", command,
            suggestion(command, std::vector<std::string_view>(commands.begin(), commands.end())));
    }
    if (order->sort == Order::Sort::Choose) {
        rpg.speech.answer = static_cast<u32>(order->position);
    } else if (!tick.play.tasks.hurrying) {
        rpg.errand = *route;
        rpg.acts = order->sort == Order::Sort::Use;
    } else {
        const Cell before = rpg.player().cell();
        rpg.player().orders = *route;
        hurryWalker(tick, rpg.player());
        rpg.strolls = order->sort == Order::Sort::Walk && rpg.player().cell() != before;
        if (order->sort == Order::Sort::Use) startEvent(tick, order->position);
    }
    rpg.calm = 0;
}

bool patrols(Tick& tick, const Walker& walker) {
    const Page* page = activePage(tick, walker);
    return page && std::ranges::any_of(page->route, [](Stride each) {
        return each <= Stride::Left || (each > Stride::FacePlayer && each != Stride::Wait);
    });
}

/// A solver keeps those who patrol where they stand.
void doubtPatrols(Tick& tick, const Order& order) {
    std::vector<Walker>& walkers = Rpg::of(tick).walkers;
    const std::vector<Walker> before = walkers;
    for (Walker& each : walkers) each.solid &= !patrols(tick, each) || &each == &walkers[order.position];
    const bool isReached = routeFor(tick, order).has_value();
    walkers = before;
    if (isReached) tick.watcher->doubt(fmt::format("whether a patrol makes way to '{}'", walkers[order.position].id));
}

} // namespace

bool isSettled(Tick& tick) {
    const Rpg& rpg = Rpg::of(tick);
    return isAsking(rpg.speech) || rpg.ending || (rpg.calm == 2 && !isBusy(tick)) ||
           (awaitsOutcome(rpg) && !rpg.minigame.task);
}

std::vector<std::string> listCommands(Tick& tick) {
    std::vector<std::string> commands;
    const Ways ways(tick, Rpg::of(tick).player());
    for (const Order& order : ordersOf(tick, false)) {
        if (order.sort != Order::Sort::Use || ways.to(Rpg::of(tick).walkers[order.position]))
            commands.push_back(order.command);
    }
    return commands;
}

void performCommand(Tick& tick, const std::string& command) {
    {
        const Temporarily hurrying(tick.play.tasks.hurrying, true);
        obey(tick, command);
    }
    tick.play.tasks.hurrying = true;
}

bool SolvableRpg::isSettled(Tick& tick) const { return rpg::isSettled(tick) || Rpg::of(tick).minigame.waiter; }
std::vector<std::string> SolvableRpg::commands(Tick& tick) const { return listCommands(tick); }
void SolvableRpg::apply(Tick& tick, const std::string& command) const { obey(tick, command); }

std::vector<std::string> SolvableRpg::candidates(Tick& tick) const {
    std::vector<std::string> all;
    for (const Order& order : ordersOf(tick, goesByCells(tick))) all.push_back(order.command);
    return all;
}

bool SolvableRpg::allows(Tick& tick, const std::string& command) const {
    const std::optional<Order> order = orderNamed(tick, command);
    const std::optional<Route> route = order ? routeFor(tick, *order) : std::nullopt;
    if (order && !route) doubtPatrols(tick, *order);
    return route && (route->size() <= 1 || !goesByCells(tick));
}

std::optional<Solvable::Gesture> SolvableRpg::gesture(Tick& tick, const std::string& command) const {
    Rpg& rpg = Rpg::of(tick);
    // One that the solver has passed over.
    if (rpg.minigame.waiter && !awaitsOutcome(rpg)) return Gesture{{{InputEvent::Kind::Command, "outcome"}}};
    const std::optional<Order> order = orderNamed(tick, command);
    if (!order || order->sort == Order::Sort::Outcome) return std::nullopt;
    if (order->sort == Order::Sort::Choose)
        return ui::gestureToChoice(tick, rpg.speech.box, static_cast<u32>(order->position));
    const std::optional<Route> route = routeFor(tick, *order);
    if (!route) return Gesture();
    if (order->sort == Order::Sort::Walk) return Gesture{tapOf(nameOfStride(route->back())), true};
    const Walker& met = rpg.walkers[order->position];
    const bool isTouch = answersTo(tick, met, Trigger::Touch);
    const bool faces = met.solid && met.covers(ahead(rpg.player().cell(), rpg.player().facing));
    if (route->empty() || (faces && !isTouch))
        return isTouch ? std::nullopt : std::optional(Gesture{tapOf("confirm"), true});
    return Gesture{tapOf(nameOfStride(route->back())), isTouch && route->size() == 1};
}

Solvable::Fact SolvableRpg::fact(Tick& tick, std::string_view /*name*/) const {
    const Walker& player = Rpg::of(tick).player();
    return Vec2{static_cast<double>(player.x), static_cast<double>(player.y)};
}

void SolvableRpg::setFact(Tick& tick, std::string_view /*name*/, const Fact& value) const {
    Walker& player = Rpg::of(tick).player();
    player.x = static_cast<i32>(std::get<Vec2>(value).x);
    player.y = static_cast<i32>(std::get<Vec2>(value).y);
}

void SolvableRpg::digest(Tick& tick, ByteWriter& out) const {
    const std::vector<Walker>& walkers = Rpg::of(tick).walkers;
    if (isKept(tick, cellAspect))
        out.fixed(std::array{walkers[0].x, walkers[0].y, static_cast<i32>(walkers[0].facing)});
    for (const Walker& each : std::span(walkers).subspan(1)) {
        if (!patrols(tick, each)) out.fixed(each.cell());
    }
}

std::span<const Bearing> SolvableRpg::bearings() const {
    using enum Bearing::Sort;
    static constexpr auto all = std::to_array<Bearing>({
        {"rpg.player", Shows, cellAspect},
        {"rpg.commands", Shows, cellAspect},
        {"Walker.sprite", Shows, clew::aspects::things},
        {"rpg.walker", Decorates, "where events are"},
        {"rpg.message", Shows, clew::aspects::words},
        {"rpg.minigame", Skipped},
        {"QuestLog.list", Reads},
        {"QuestLog.stage", Reads},
        {"QuestLog.status", Reads},
        {"overworld.rollEncounter", Reads},
    });
    return all;
}

bool SolvableRpg::isPlayerWalking(Tick& tick) const {
    Rpg& rpg = Rpg::of(tick);
    return !rpg.errand.empty() || rpg.acts || rpg.strolls || !rpg.player().isIdle();
}

} // namespace clew::rpg
