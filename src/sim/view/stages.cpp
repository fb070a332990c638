// The stack of stages and overlays. Rules:
//
// - `go` and `push` only ask, and advanceStages does it before the scripts of a tick run. `pop` closes at once.
// - A stage's `enter` and `leave`, and every event, run scripts that may define, push and pop. Copy a Stage before
// that,
//   and look at `open` again after it.
// - Every change to `open` is followed by pauseAllButTop, which alone decides what is paused.
// - Once a load or a restart is asked for, the game that is being left must not run again.

#include "sim/view/stages.h"

#include "core/describe.h"
#include "sim/binding/convert.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"

namespace clew {
namespace {

constexpr size_t overlayLimit = 32;

void pauseAllButTop(Tick& tick) {
    Stages& stages = tick.play.stages;
    const bool isAway = !stages.open.empty() && !stages.open[0].isOverlay && !stages.open[0].stage.world;
    stages.hidesWorld = isAway && std::ranges::any_of(stages.defined, &Stage::world);
    const bool pauses = stages.hidesWorld || (!stages.open.empty() && stages.open.back().isOverlay);
    if (std::exchange(stages.pausesWorld, pauses) != pauses) pauseScope(tick, rootScope, pauses);
    for (const Stages::Open& each : stages.open) {
        if (each.scope != rootScope && tick.play.tasks.scopes.find(each.scope))
            pauseScope(tick, each.scope, &each != &stages.open.back());
    }
}

void openStage(Tick& tick, const Stage& stage, bool isOverlay) {
    Stages& stages = tick.play.stages;
    const Within inRoot(tick, rootScope, {});
    const Id<Scope> scope = stage.world && !isOverlay ? rootScope : openScope(tick, true);
    stages.open.push_back({stage, isOverlay, scope});
    pauseAllButTop(tick);
    if (!stage.music.empty()) keepMusic(tick, stage.music);
    const Id<Task> entering = startTask(tick, {.step = stage.enter, .scope = scope});
    if (!stages.open.empty() && stages.open.back().scope == scope) stages.open.back().entering = entering;
    fire(tick, stages.changed, {tick.name(stages.current())});
}

void closeTop(Tick& tick, std::span<const Value> results = {}) {
    Stages& stages = tick.play.stages;
    const Stages::Open top = std::move(stages.open.back());
    stages.open.pop_back();
    startTask(tick, {.step = top.stage.leave, .scope = top.scope});
    if (top.scope != rootScope) closeScope(tick, top.scope);
    pauseAllButTop(tick);
    if (top.isOverlay) fire(tick, stages.changed, {tick.name(stages.current())});
    if (top.isOverlay) fire(tick, stages.popped, results);
}

void swapStage(Tick& tick) {
    Stages& stages = tick.play.stages;
    const std::string name = std::exchange(stages.next, {});
    if (!stages.open.empty() && !stages.open[0].isOverlay) stages.previous = stages.open[0].stage.name;
    while (!stages.open.empty()) closeTop(tick);
    startTask(tick, {.step = std::exchange(stages.meanwhile, {}), .scope = rootScope});
    const auto isLoad = [](const Requests::Slot& each) { return each.verb == Requests::Slot::Verb::Load; };
    if (tick.ending.restart || std::ranges::any_of(tick.requests.slots, isLoad)) {
        // This game is being left, and must do no more. If the load fails, the stage opens in the next tick.
        stages.next = name;
        stages.pausesWorld = true;
        return pauseScope(tick, rootScope, true);
    }
    openStage(tick, Stage(stageNamed(stages, name)), false);
}

void runHold(Tick& tick) {
    Stages& stages = tick.play.stages;
    if (stages.open.empty() || !stages.next.empty()) return;
    Stages::Open& top = stages.open.back();
    if (top.stage.hold <= 0) return;
    if (!tick.play.tasks.pool.find(top.entering)) ++top.held;
    const bool skipped = top.stage.skippable && (claimPress(tick, "confirm") || claimPress(tick, "click"));
    if (!skipped && top.held < toTicks(top.stage.hold)) return;
    if (top.stage.next.empty())
        closeTop(tick);
    else
        stages.next = top.stage.next;
}

std::string defineStage(Tick& tick, Stages& stages, const Stage& stage) {
    if (stage.name.empty()) raise("a stage needs a name");
    if (std::ranges::find(stages.defined, stage.name, &Stage::name) != stages.defined.end())
        raise("there is a stage '{:.64}' already", stage.name);
    tick.vm.spend(stages.defined.size());
    return stages.defined.emplace_back(stage).name;
}

void goToStage(Stages& stages, const std::string& name, std::optional<Step> meanwhile) {
    stages.next = stageNamed(stages, name).name;
    stages.meanwhile = std::move(meanwhile).value_or(Step());
}

void goBack(Stages& stages) {
    if (!stages.previous.empty()) goToStage(stages, stages.previous, {});
}

void pushStage(Tick& tick, Stages& stages, Ref given) {
    if (stages.open.size() + stages.pushed.size() >= overlayLimit)
        raise("there are {} overlays, which is the limit", overlayLimit);
    const Value value = given;
    stages.pushed.push_back(value.is(luawe::Tag::String) ? stageNamed(stages, tick.memory.text(value))
                                                         : Stage{.enter = fromScript<Step>(tick, value)});
}

void popStage(Tick& tick, Stages& stages, Rest results) {
    const std::vector<Value> values(valuesOf(results).begin(), valuesOf(results).end());
    const Tick::Keep kept(tick, values);
    if (!stages.pushed.empty()) {
        stages.pushed.pop_back();
        fire(tick, stages.popped, values);
    } else if (!stages.open.empty() && stages.open.back().isOverlay) {
        closeTop(tick, values);
    }
}

std::string currentStage(Stages& stages) { return std::string(stages.current()); }
bool hasOverlay(Stages& stages) {
    return !stages.pushed.empty() || (!stages.open.empty() && stages.open.back().isOverlay);
}

} // namespace

const Stage& stageNamed(const Stages& stages, std::string_view name) {
    const auto found = std::ranges::find(stages.defined, name, &Stage::name);
    if (found != stages.defined.end()) return *found;
    raise("there is no stage '{:.64}'{}", name, suggestion(name, stages.defined, &Stage::name));
}

bool Stages::owns(const Tasks& tasks, Id<Scope> scope) const {
    for (int depth = 0; depth <= nestingLimit && scope != rootScope && tasks.scopes.find(scope);
        ++depth, scope = tasks.scopes.find(scope)->parent) {
        if (std::ranges::find(open, scope, &Open::scope) != open.end()) return true;
    }
    return false;
}

void advanceStages(Tick& tick) {
    Stages& stages = tick.play.stages;
    if (const std::string arrival = std::exchange(stages.arrival, {});
        std::ranges::find(stages.defined, arrival, &Stage::name) != stages.defined.end())
        stages.next = arrival;
    runHold(tick);
    if (!stages.next.empty() && stages.cover == 0) {
        stages.coverSeconds = stages.open.empty() ? 0 : stages.open[0].stage.fade;
        stages.coverColor = stages.open.empty() ? colors::black : stages.open[0].stage.fadeColor;
        stages.coverTransition = stages.open.empty() ? Transition::Fade : stages.open[0].stage.transition;
    }
    const double pace = stages.coverSeconds > 0 ? toSeconds(1.0) / stages.coverSeconds + 1e-9 : 1;
    stages.cover = maths::clamp(stages.cover + (stages.next.empty() ? -pace : pace), 0, 1);
    if (!stages.next.empty() && stages.cover == 1) {
        if (stages.coverSeconds == 0) stages.cover = 0;
        swapStage(tick);
    }
    if (!stages.next.empty()) muffleInput(tick);
    for (size_t count = stages.pushed.size(); count > 0 && !stages.pushed.empty(); --count) {
        const Stage stage = stages.pushed.front();
        stages.pushed.erase(stages.pushed.begin());
        openStage(tick, stage, true);
    }
}

const Type& Stage::describe() {
    static const Type type = record<Stage>("Stage",
        "One of the screens that a game can be showing. Whatever its `enter` makes ends with it.",
        {
            field("name", &Stage::name, "What stages.go calls it."),
            field("enter", &Stage::enter, "Starts as it is shown."),
            field("leave", &Stage::leave, "Runs, to its first wait, as it gives way."),
            field("world", &Stage::world,
                "It is the main script's own world, which is paused and hidden under any other stage."),
            field("music", &Stage::music, "Plays from when it is shown."),
            field(
                "fade", &Stage::fade, "Seconds to cover it as it gives way, and again to uncover the next. 0 is a cut.")
                .range(0, 60),
            field("fadeColor", &Stage::fadeColor, "Default: black."),
            field("transition", &Stage::transition, "How it is covered in those seconds."),
            field("hold", &Stage::hold, "Above 0, it gives way by itself this many seconds after `enter` has ended.")
                .range(0),
            field("next", &Stage::next, "The stage that then follows."),
            field("skippable", &Stage::skippable, "Whether confirm or a click ends the hold."),
        });
    return type;
}

const Type& Stages::Open::describe() {
    static const Type type = record<Open>("OpenStage", "",
        {internal("stage", &Open::stage), internal("isOverlay", &Open::isOverlay), internal("scope", &Open::scope),
            internal("entering", &Open::entering), internal("held", &Open::held, Cosmetic)});
    return type;
}

const Type& Stages::describe() {
    using S = Stages;
    static const Type type = record<S>("stages",
        "The game's screens. One shows at a time, under any overlays. A change comes with the next tick.",
        {
            computed<&currentStage>("current", "The name of the one in front, or an empty string."),
            field("previous", &S::previous, "The one before it.").with(ReadOnly | Unmerged),
            computed<&hasOverlay>("overlaid", "Whether there is an overlay."),
            field("changed", &S::changed, "Happens with the name of the one that is now in front."),
            field("popped", &S::popped,
                "Happens as an overlay ends, to whatever that unpauses, with anything that `pop` was given."),
            internal("defined", &S::defined),
            internal("open", &S::open, Unmerged),
            internal("next", &S::next, Unmerged),
            internal("arrival", &S::arrival, Unmerged),
            internal("meanwhile", &S::meanwhile, Unmerged),
            internal("pushed", &S::pushed, Unmerged),
            internal("queue", &S::queue, Unmerged),
            internal("running", &S::running, Unmerged),
            internal("cover", &S::cover, Cosmetic | Unmerged).range(0, 1),
            internal("coverSeconds", &S::coverSeconds, Cosmetic | Unmerged),
            internal("coverColor", &S::coverColor, Cosmetic | Unmerged),
            internal("coverTransition", &S::coverTransition, Cosmetic | Unmerged),
            internal("pausesWorld", &S::pausesWorld, Unmerged),
            internal("hidesWorld", &S::hidesWorld, Unmerged),
        },
        {
            function<&defineStage>("define", "stage", "Adds one, and returns its name."),
            function<&goToStage>("go", "name, meanwhile",
                "Shows another. The action runs while the picture is covered, as a restart or a load should."),
            function<&goBack>("back", "", "Goes to the previous one, if there is one."),
            function<&pushStage>(
                "push", "stage", "Shows a stage, or runs a function, as an overlay. All that is under it is paused."),
            function<&popStage>("pop", "results", "Ends the top overlay at once."),
        },
        {.locate = locateInPlay<&Play::stages>});
    return type;
}

} // namespace clew
