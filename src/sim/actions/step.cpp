#include "sim/actions/step.h"

#include "core/memory/temporarily.h"
#include "core/source.h"
#include "sim/actions/basic_steps.h"
#include "sim/actions/sequence.h"
#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/kinds/sprite.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t stepLimit = 10'000;
/// Making and copying one takes about as long as this many loop rounds.
constexpr u64 stepWork = 100;

size_t countSteps(std::span<const Step> steps, int depth) {
    if (depth > nestingLimit) raise("steps are nested more than {} deep", nestingLimit);
    size_t count = steps.size();
    for (const Step& step : steps) {
        if (step.any)
            count += countSteps(
                static_cast<const StepRole*>(step.any.type()->role)->children(step.any.data()), depth + 1);
    }
    if (count > stepLimit) raise("this is made of more than {} steps, which is the limit", stepLimit);
    return count;
}

bool readStep(Tick& tick, void* object, Value value) {
    tick.vm.spend(stepWork);
    if (value.isFunction()) *static_cast<Step*>(object) = Step::call({value});
    if (!value.is(luawe::Tag::Table) || tick.memory.items(value).empty()) return value.isFunction();
    std::vector<Step> steps;
    for (const Value each : tick.memory.items(value)) {
        if (each.is(luawe::Tag::Table)) raise("a list inside a list of steps must be a Step.seq");
        steps.push_back(fromScript<Step>(tick, each));
    }
    *static_cast<Step*>(object) = Step::seq(std::move(steps));
    return true;
}

void runAndWait(Tick& tick, Step& step) {
    tick.vm.checkCanWait();
    waitForTask(tick, startStep(tick, step));
}

} // namespace

bool StepRole::advanceInAHurry(void* step, Tick& tick, decltype(advance) function) {
    const Temporarily hurrying(tick.play.tasks.hurrying, true);
    return function(step, tick);
}

Step Step::wait(double seconds) { return of(WaitStep{seconds}); }
Step Step::call(Hook function, Rest arguments) {
    return of(CallStep{function, {arguments.values.begin(), arguments.values.end()}});
}
Step Step::stop() { return of(StopStep()); }

Step Step::setVar(std::string var, Ref value, std::optional<bool> onlyIfEmpty) {
    return of(SetStep{std::move(var), value, true, onlyIfEmpty.value_or(false)});
}

Step Step::noting(const std::string& var, Ref value, Step inner) {
    return seq({setVar(var, value, {}), std::move(inner), setVar(var, {}, {})});
}

Step Step::setFlag(std::string flag, std::optional<bool> value) {
    return of(SetStep{std::move(flag), Value::boolean(value.value_or(true))});
}

Step Step::seq(std::vector<Step> steps) {
    countSteps(steps, 1);
    return of(SeqStep{std::move(steps)});
}

Step Step::par(std::vector<Step> steps) {
    countSteps(steps, 1);
    return of(ParStep{std::move(steps)});
}

Step Step::when(const Condition& condition, Step then, std::optional<Step> otherwise) {
    Step step = seq({std::move(then), std::move(otherwise).value_or(Step())});
    step.any.as<SeqStep>()->condition = condition;
    return step;
}

void declareSteps(Api& api) {
    for (const Type* type : {&WaitStep::describe(), &CallStep::describe(), &SetStep::describe(), &StopStep::describe(),
             &SeqStep::describe(), &ParStep::describe()})
        api.object(*type);
    api.converter(
        {.type = &Step::describe(), .read = readStep, .takes = "Step | ((...any) -> ...any) | { read StepLike }"});
}

const Type& Step::describe() {
    static const Type type = record<Step>("Step",
        "Something to do, as a value that can be combined, run many times, and skipped. Any function serves as one, "
        "and a list of them as a sequence.",
        {internal("step", &Step::any)},
        {
            function<&Step::wait>("wait", "seconds", "Waits."),
            function<&tweenStep>("tween", "target, goals, seconds, easing, direction",
                "Glides the numbers and colours of a thing, a table, the camera or the like; see Thing.tween."),
            function<&animationStep>("play", "sprite, clip, speed", "Plays a clip; see sprite.play."),
            function<&Step::setFlag>("setFlag", "flag, value", "Sets one of state.flags, to true by default."),
            function<&Step::setVar>("setVar", "var, value, onlyIfEmpty", "Sets one of state.vars."),
            function<&Step::noting>("noting", "var, value, step", "Sets a var for as long as the step lasts."),
            function<&Step::call>(
                "call", "function, arguments", "Calls any function, as in Step.call(sound.play, \"@door\")."),
            function<&Step::stop>("stop", "", "Ends the whole sequence that it is in."),
            function<&Step::seq>("seq", "steps", "One after another."),
            function<&Step::par>("par", "steps", "All at once, until the last is over."),
            function<&Step::when>("when", "condition, step, otherwise", "One or the other, chosen as it starts."),
            function<&runAndWait>("run", "",
                "Starts it, and stops the running task until it is over. task.spawn starts it without waiting.")
                .waiting(),
        },
        {.passing = Passing::Object, .check = [](const void* self) {
             const Any& any = static_cast<const Step*>(self)->any;
             if (any && (!any.type()->role || any.type()->base)) raise("a {} is not a step", any.type()->name);
         }});
    return type;
}

} // namespace clew
