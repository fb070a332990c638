#include "solver/driver.h"

#include "core/bytes/hash.h"
#include "sim/kinds/sprite.h"

namespace clew::solver {

namespace {

/// Nearly every command is over in one or two ticks. Clocks stand still for these, so that no timer goes off by chance.
constexpr int stillTicks = 8;
constexpr int settlingLimit = 60 * ticksPerSecond;
/// A step does not say when it is due, so waiting for one goes by strides.
constexpr i64 stride = ticksPerSecond / 4;
constexpr int wakingLimit = 256;

struct Agenda {
    i64 first = std::numeric_limits<i64>::max();
    i64 last = 0;
};

/// In how many ticks the tasks in the background have something to do.
Agenda agendaOf(const Tasks& tasks) {
    Agenda agenda;
    const auto note = [&](i64 from, i64 to) {
        agenda = {std::min(agenda.first, std::max<i64>(from, 1)), std::max({agenda.last, to, i64{1}})};
    };
    tasks.scopes.forEach([&](Id<Scope>, const Scope& scope) {
        for (const Sleeper& each : scope.sleepers) {
            if (!scope.stopped && tasks.pool.find(each.task)) note(each.due - scope.clock, each.due - scope.clock);
        }
    });
    for (const Stepping& each : tasks.stepping) {
        const Task* task = tasks.pool.find(each.task);
        if (task && !tasks.isStopped(task->scope) && !isPlayingClip(*task)) note(stride, settlingLimit);
    }
    return agenda;
}

/// The one that is asking the player something, or null if the game is busy.
const Solvable* askingKit(Tick& tick) {
    if (const Solvable* own = solvableKitOf(tick.game); own->isSettled(tick)) return own;
    for (const Kit* kit : tick.game.kits) {
        const Solvable* overlay = kit->traits.always ? kit->as<Solvable>() : nullptr;
        if (overlay && !overlay->commands(tick).empty()) return overlay;
    }
    return nullptr;
}

template <class T> void moveOnto(std::vector<T>& to, std::vector<T>& from) {
    std::ranges::move(from, std::back_inserter(to));
}

} // namespace

const Solvable* solvableKitOf(const Game& game) {
    for (const Kit* kit : game.kits) {
        if (const Solvable* found = kit->traits.always ? nullptr : kit->as<Solvable>()) return found;
    }
    return nullptr;
}

Condition parseGoal(const Game& game, std::string_view text) {
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos) return {std::string(text)};
    const std::string_view kind = text.substr(0, colon);
    std::vector<std::string_view> kinds;
    for (const FactKind& each : game.api.facts) kinds.push_back(each.name);
    if (std::ranges::find(kinds, kind) == kinds.end())
        raise("a goal cannot be of the kind '{:.64}'{}", kind, suggestion(kind, kinds));
    return {.facts = {{std::string(kind), std::string(text.substr(colon + 1))}}};
}

u64 Driver::keyOf(Tick& tick) {
    u64 key = hasher_.keyOf(tick);
    for (size_t i = 0; !caps.empty() && i < tick.play.state.records.size(); ++i) {
        const Record& each = tick.play.state.records[i];
        if (const auto cap = caps.find(each.key); cap != caps.end() && each.count > 0)
            key += hashBytes(each.key, std::min(each.count, cap->second));
    }
    return key;
}

void Driver::advance(World& world, Outcome& outcome, bool timePasses) {
    world.play.time.stands = !timePasses;
    Requests requests = step(world, world.run.tick == 0 ? Input{{InputEvent::Kind::Place}} : Input());
    moveOnto(outcome.requests.errors, requests.errors);
    moveOnto(outcome.requests.recordsRead, requests.recordsRead);
    moveOnto(outcome.requests.recordsCounted, requests.recordsCounted);
    if (requests.quit) {
        outcome.fate = Fate::Lost;
        outcome.ending = "quit";
    }
}

void Driver::settle(World& world, Outcome& outcome) {
    for (int ticks = 0; outcome.requests.errors.empty() && outcome.fate == Fate::Open; ++ticks) {
        Stages& stages = world.play.stages;
        if (stages.hidesWorld && stages.next.empty() && ticks >= stillTicks)
            stages.next = std::ranges::find_if(stages.defined, &Stage::world)->name;
        advance(world, outcome, ticks >= stillTicks);

        Tick tick(world, outcome.requests);
        bool isOver = false;
        tick.guarded([&] {
            const Solvable& kit = *solvableKitOf(tick.game);
            if (world.play.lifecycle.stage != Lifecycle::Stage::Running || !(isOver = askingKit(tick) != nullptr))
                return;
            if (std::optional<std::string> ending = kit.ending(tick)) {
                outcome.ending = std::move(*ending);
                outcome.fate = kit.hasLost(tick) || goal_ ? Fate::Lost : Fate::Won;
            }
            if (goal_ && goal_->holds(tick)) outcome.fate = Fate::Won;
            outcome.key = outcome.fate == Fate::Open ? keyOf(tick) : 0;
        });
        if (isOver) break;
        if (ticks == settlingLimit)
            tick.fail({.message = "the game is not back with the player after a minute of hurrying",
                .notes = {"a part that needs other input than commands must be a minigame with outcomes"}});
    }
    if (!outcome.requests.errors.empty()) outcome.fate = Fate::Failed;
    // Whatever else is true of them, all that end alike are one state.
    if (outcome.fate != Fate::Open) outcome.key = hashBytes(outcome.ending, static_cast<u64>(outcome.fate));
}

void Driver::wait(World& world, Outcome& outcome) {
    const u64 before = [&] {
        Tick tick(world, outcome.requests);
        return keyOf(tick);
    }();
    const i64 horizon = agendaOf(world.play.tasks).last;
    outcome.key = before;
    for (int round = 0; round < wakingLimit && outcome.waited < horizon && outcome.key == before; ++round) {
        const i64 ticks = std::min(agendaOf(world.play.tasks).first, horizon);
        world.play.time.clock += ticks;
        world.play.tasks.scopes.forEach([&](Id<Scope>, Scope& scope) { scope.clock += scope.stopped ? 0 : ticks; });
        outcome.waited += ticks;
        settle(world, outcome);
    }
}

Driver::Outcome Driver::begin(World& world) {
    Outcome outcome;
    settle(world, outcome);
    Tick tick(world, outcome.requests);
    tick.guarded([&] { tick.vm.collectAll(); });
    return outcome;
}

std::vector<std::string> Driver::commands(World& world, Requests& requests) {
    Tick tick(world, requests);
    std::vector<std::string> all;
    tick.guarded([&] {
        if (const Solvable* kit = askingKit(tick)) all = kit->commands(tick);
    });
    if (!world.play.tasks.isBusy() && agendaOf(world.play.tasks).last > 0) all.emplace_back(waitCommand);
    return all;
}

Driver::Outcome Driver::attempt(World& world, const std::string& command) {
    const auto generators = [&] {
        return std::bit_cast<std::array<u32, 8>>(std::array{world.play.random.random, world.play.memory.random});
    };
    const std::array<u32, 8> before = generators();
    Outcome outcome;
    if (command == waitCommand) {
        wait(world, outcome);
    } else {
        {
            Tick tick(world, outcome.requests);
            tick.guarded([&] {
                const Solvable* kit = askingKit(tick);
                (kit ? kit : solvableKitOf(tick.game))->apply(tick, command);
            });
        }
        settle(world, outcome);
    }
    outcome.drewRandom = generators() != before;
    return outcome;
}

std::string Driver::difference(World& a, World& b) {
    Requests dropped;
    Tick first(a, dropped);
    Tick second(b, dropped);
    return hasher_.difference(first, second);
}

} // namespace clew::solver
