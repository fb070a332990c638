#include "sim/solving/steering.h"

#include "sim/tick.h"

namespace clew {
namespace {

void ageInstants(const Type& type, void* object, i64 ticks) {
    if (type.form == Form::Any) {
        if (Any& any = *static_cast<Any*>(object)) ageInstants(*any.type(), any.data(), ticks);
    } else if (type.form == Form::List && !type.list.shared) {
        for (size_t i = 0; i < type.list.size(object); ++i)
            ageInstants(type.element(), type.elementOf(object, i), ticks);
    }
    for (const Field& field : type.fields) {
        if (field.has(Instant))
            *static_cast<i64*>(field.in(object)) -= ticks;
        else if (field.saved())
            ageInstants(field.type(), field.in(object), ticks);
    }
}

/// As if it had begun so much earlier.
void ageTask(Tasks& tasks, Id<Task> id, i64 ticks) {
    Task& task = *tasks.pool.find(id);
    ageInstants(Task::describe(), &task, ticks);
    for (Stepping& each : tasks.stepping) each.fast = each.task == id ? FastTween() : each.fast;
    Scope& scope = *tasks.scopes.find(task.scope);
    for (Sleeper sleeper : std::exchange(scope.sleepers, {})) {
        if (sleeper.task == id) sleeper.due = std::max(sleeper.due - ticks, scope.clock);
        scope.addSleeper(sleeper);
    }
}

} // namespace

const Solvable* solvableKitOf(const Game& game) {
    for (const Kit* kit : game.kits) {
        if (const Solvable* found = kit->traits.always ? nullptr : kit->as<Solvable>()) return found;
    }
    return nullptr;
}

const Solvable* askingKit(Tick& tick) {
    if (const Solvable* own = solvableKitOf(tick.game); own && own->isSettled(tick)) return own;
    for (const Kit* kit : tick.game.kits) {
        const Solvable* overlay = kit->traits.always ? kit->as<Solvable>() : nullptr;
        if (overlay && !overlay->commands(tick).empty()) return overlay;
    }
    return nullptr;
}

void readSteering(Tick& tick, const InputEvent& event) {
    Play& play = tick.play;
    const auto amount = static_cast<i64>(maths::clamp(event.x, 0, 1e9));
    if (event.kind == InputEvent::Kind::Hurry) {
        play.tasks.hurrying = solvableKitOf(tick.game) != nullptr;
    } else if (event.kind == InputEvent::Kind::Still) {
        tick.pace.isStill = true;
        tick.pace.playerWalks = amount > 0;
    } else if (event.kind == InputEvent::Kind::Reseed) {
        play.random.random = Random(2 * amount);
        play.memory.random = Random(2 * amount + 1);
    } else {
        play.tasks.pool.forEach([&](Id<Task> id, const Task&) {
            if (id.index != event.y) return;
            if (amount == 0)
                tick.pace.held.push_back(id);
            else
                ageTask(play.tasks, id, amount);
        });
    }
}

void obeyCommand(Tick& tick, const std::string& command) {
    if (Stages& stages = tick.play.stages; command.empty()) {
        const auto world = std::ranges::find_if(stages.defined, &Stage::world);
        if (stages.hidesWorld && stages.next.empty() && world != stages.defined.end()) stages.next = world->name;
        return;
    }
    const Solvable* kit = askingKit(tick);
    if (!kit) raise("the player cannot '{:.200}' now, since the game is not waiting for them", command);
    kit->apply(tick, command);
}

} // namespace clew
