// Rules:
//
// - A sequence is known by the functions that are written in its list or, if there are none, by its steps' values.
// - It gets all of its new steps, or stays as it is. It stays if a step could otherwise run twice or never.
// - Making a step may run a script, so nothing points into the World meanwhile.

#include "sim/update/merge/sequences.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/legend.h"
#include "sim/actions/basic_steps.h"
#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"
#include "sim/update/merge/members.h"

namespace clew::update {
namespace {

using luawe::Initial;
using luawe::ItemList;

std::vector<Step>* stepsIn(Step& step) {
    if (auto* sequence = step.any.as<SeqStep>()) return &sequence->steps;
    return step.any.as<ParStep>() ? &step.any.as<ParStep>()->steps : nullptr;
}

std::span<const Step> stepsIn(const Step& step) {
    const std::vector<Step>* steps = stepsIn(const_cast<Step&>(step));
    return steps ? std::span(*steps) : std::span<const Step>();
}

std::vector<Value> closuresIn(const Step& step) {
    std::vector<Value> closures;
    forEachRef(
        Step::describe(), &step,
        [](void* found, Ref each) {
            if (Value(each).is(luawe::Tag::Closure)) static_cast<std::vector<Value>*>(found)->emplace_back(each);
        },
        &closures);
    return closures;
}

/// As luawe::localsKeptBy lists them.
std::vector<Value> valuesKeptBy(const Step& step) {
    if (const auto* tween = step.any.as<TweenStep>()) return {tween->target};
    const auto* call = step.any.as<CallStep>();
    if (!call) return {};
    std::vector<Value> values{call->function};
    values.insert(values.end(), call->arguments.begin(), call->arguments.end());
    return values;
}

/// Whether a step may be from an item, going by the numbers that are written in that. It is quicker than making it.
bool hasNumbersOf(const Step& step, const Initial& item) {
    const auto isOther = [&](size_t part, double own) {
        return part < item.parts.size() && item.parts[part].constant.kind == luawe::Constant::Kind::Number &&
               item.parts[part].constant.number != own;
    };
    const auto* tween = step.any.as<TweenStep>();
    const auto* wait = step.any.as<WaitStep>();
    if (item.sort != Initial::Sort::Builtin) return true;
    if (item.constant.text == "Step.wait") return wait && !isOther(0, wait->seconds);
    if (item.constant.text != "Step.tween" || item.parts.size() < 2) return true;
    return tween && !isOther(2, tween->seconds) && std::ranges::all_of(item.parts[1].parts, [&](const Initial& goal) {
        return item.parts[1].sort != Initial::Sort::Table || goal.constant.kind != luawe::Constant::Kind::Number ||
               std::ranges::count(tween->tracks, goal.constant.number, &TweenStep::Track::to) > 0;
    });
}

/// Whether a string is in a step, or was captured by one of its functions.
bool holdsText(luawe::Memory& memory, const Step& step, std::string_view text) {
    const Value string = memory.findString(text);
    bool holds = false;
    forEachPart(Step::describe(), const_cast<Step*>(&step), [&](const Type& type, void* part) {
        const Value held = type.form == Form::Ref ? *static_cast<Ref*>(part) : Value();
        holds |= (type.form == Form::String && *static_cast<std::string*>(part) == text) ||
                 (!string.isNil() && held == string);
        if (held.is(luawe::Tag::Closure)) {
            auto& closure = memory.object<luawe::Closure>(held);
            holds |= !string.isNil() && std::ranges::count(std::span(closure.upvalues(), closure.count), string) > 0;
        }
        return !holds;
    });
    return holds;
}

/// Whether a step that has begun is gone, while a new one is yet to come. That may be the same in another form.
bool mayRepeat(const ItemList& list, u32 at) {
    const bool hasLost = std::ranges::count(std::span(list.moves).first(at + 1), unaligned) > 0;
    const u32 next = positionAfter(list.moves, at + 1);
    return hasLost && std::find(list.formers.begin() + next, list.formers.end(), unaligned) != list.formers.end();
}

/// Whether a step has moved from one side of the running one to the other, and so would run twice or never.
bool crosses(const Alignment& moves, u32 at) {
    u32 passed = 0;
    for (u32 i = 0; i < moves.size(); ++i) {
        if (moves[i] == unaligned) continue;
        if (i >= at && moves[i] < passed) return true;
        if (i <= at) passed = std::max(passed, moves[i] + 1);
    }
    return false;
}

} // namespace

void goOnFrom(SeqStep& running, Step current, const Alignment& moves) {
    const u32 at = running.at;
    if (at < moves.size() && moves[at] < running.steps.size()) {
        running.at = moves[at];
        running.steps[running.at] = std::move(current);
        return;
    }
    // One that is gone still ends as it would have. What follows is whatever followed the last that is left.
    running.at = positionAfter(moves, std::min(at, static_cast<u32>(moves.size())));
    running.steps.insert(running.steps.begin() + running.at, std::move(current));
}

SequencesOfPlay::SequencesOfPlay(Merge& merge, const luawe::GameReader& old)
    : merge_(merge), tick_(merge.tick), itself_(merge.saved, merge.saved, Pairing::Second::Probe) {
    const luawe::Program& program = tick_.vm.program;
    for (const ItemList& list : merge.constructors.itemLists) {
        if (list.sort != ItemList::Of::Steps) continue;
        bool hasFunction = false;
        for (const ItemList::Item& item : list.before) {
            for (const luawe::Extent extent : item.functions) {
                const std::optional<u32> function = findFunction(program, list.script, extent);
                if (function) byFunction_[&program.functions[*function]].push_back(&list);
                hasFunction = true;
            }
        }
        if (!hasFunction) byLength_[list.before.size()].push_back(&list);
    }
    if (!byFunction_.empty() || !byLength_.empty())
        forEachRoot([&](Step& step, Path path, bool) { note(step, path, old, nullptr); });
}

void SequencesOfPlay::forEachRoot(const std::function<void(Step&, Path, bool)>& visit) {
    for (const Value object : merge_.saved.objects) {
        const Side::Described native = merge_.saved.contentsOf(object);
        if (!native.type || !merge_.isOfPlay(object)) continue;
        u64 count = 0;
        forEachPart(*native.type, native.data, [&](const Type& type, void* part) {
            if (&type == &Step::describe()) visit(*static_cast<Step*>(part), mixBits(object.bits, ++count), false);
            return &type != &Step::describe();
        });
    }
    Tasks& tasks = tick_.play.tasks;
    tasks.pool.forEach([&](Id<Task> id, Task& task) { visit(task.step, Value(tick_.handleOf(id)).bits, true); });
    for (size_t i = 0; i < tasks.queue.size(); ++i) visit(tasks.queue[i], i, false);
}

std::vector<const luawe::FunctionCode*> SequencesOfPlay::functionsIn(const Step& step) const {
    std::vector<const luawe::FunctionCode*> functions;
    for (const Value closure : closuresIn(step))
        functions.push_back(tick_.vm.program.functionAt(tick_.memory.object<luawe::Closure>(closure).entry));
    return functions;
}

luawe::CapturedLocals SequencesOfPlay::localsOf(
    const ItemList& list, std::span<const Step> steps, const Noted* outer) const {
    const luawe::Program& program = tick_.vm.program;
    luawe::CapturedLocals locals;
    if (outer && outer->list->holds(list.script, list.extent)) locals = outer->locals;
    for (const Step& step : steps) {
        for (const Value closure : closuresIn(step)) {
            const luawe::FunctionCode* code = program.functionAt(tick_.memory.object<luawe::Closure>(closure).entry);
            if (code && list.holds(code->script, code->extent)) locals.addUpvalues(tick_.memory, program, closure);
        }
    }
    // These come second, since they have no cells.
    for (size_t i = 0; i < steps.size(); ++i) {
        const std::vector<const Initial*> kept = localsKeptBy(list.before[i]);
        const std::vector<Value> values = valuesKeptBy(steps[i]);
        for (size_t k = 0; kept.size() == values.size() && k < kept.size(); ++k) {
            if (kept[k]) locals.add(program, kept[k]->local, values[k]);
        }
    }
    return locals;
}

std::optional<Step> SequencesOfPlay::evaluate(
    const Initial& value, const luawe::GameReader& game, const Noted& noted, const luawe::Constructors* lasting) {
    const std::optional<Value> made =
        luawe::Evaluation{.vm = tick_.vm, .reader = game, .constructors = lasting, .captured = &noted.locals}.of(value);
    std::optional<Step> step;
    const i64 work = tick_.vm.workDone();
    if (made) errorOf([&] { step = fromScript<Step>(tick_, *made); });
    tick_.vm.refund(tick_.vm.workDone() - work);
    return step;
}

size_t SequencesOfPlay::compare(Noted& noted, std::span<const Step> steps, const luawe::GameReader& old) {
    size_t byFunctions = 0;
    size_t byValues = 0;
    for (size_t i = 0; i < steps.size(); ++i) {
        const ItemList::Item& item = noted.list->before[i];
        const bool isFunction = item.value && item.value->sort == Initial::Sort::Function;
        if ((isFunction && !steps[i].any.as<CallStep>()) || (item.holdsSteps && stepsIn(steps[i]).empty())) return 0;
        const bool hasItsFunction = std::ranges::any_of(
            functionsIn(steps[i]), [&](const luawe::FunctionCode* each) { return noted.list->isIn(i, each); });
        if (isFunction && !hasItsFunction) return 0;
        byFunctions += hasItsFunction ? 1 : 0;

        const bool canCompare = item.value && item.functions.empty() && !hasEffects(*item.value);
        const std::optional<Step> again = canCompare ? evaluate(*item.value, old, noted) : std::nullopt;
        if (again && again->any.type() != steps[i].any.type()) return 0;
        const bool isSame = again && itself_.same(Step::describe(), &*again, &steps[i]);
        const auto isHeld = [&](const std::string& text) { return holdsText(tick_.memory, steps[i], text); };
        byValues += isSame || (!again && !item.texts.empty() && std::ranges::all_of(item.texts, isHeld)) ? 1 : 0;
        noted.isAsMade.push_back(isSame);
    }
    return byFunctions > 0 || 2 * byValues >= steps.size() ? byFunctions * steps.size() + byValues : 0;
}

void SequencesOfPlay::note(const Step& step, Path path, const luawe::GameReader& old, const Noted* outer) {
    const std::span<const Step> steps = stepsIn(step);
    if (steps.empty()) return;
    std::vector<const ItemList*> lists;
    std::ranges::copy_if(byLength_[steps.size()], std::back_inserter(lists), [&](const ItemList* list) {
        return std::ranges::equal(steps, list->before,
            [](const Step& own, const ItemList::Item& item) { return !item.value || hasNumbersOf(own, *item.value); });
    });
    for (const luawe::FunctionCode* function : functionsIn(step)) {
        for (const ItemList* list : byFunction_[function]) {
            if (list->before.size() == steps.size() && std::ranges::count(lists, list) == 0) lists.push_back(list);
        }
    }
    // The two steps of a Step.when are not a list.
    if (step.any.as<SeqStep>() && step.any.as<SeqStep>()->condition) lists.clear();

    std::optional<Noted> best;
    size_t most = 0;
    for (const ItemList* list : lists) {
        Noted each{list, localsOf(*list, steps, outer)};
        const size_t evidence = compare(each, steps, old);
        if (evidence == most) best.reset();
        if (evidence > most) best = std::move(each);
        most = std::max(most, evidence);
    }
    if (best) outer = byPath_[path] = &noted_.emplace_back(std::move(*best));
    for (size_t i = 0; i < steps.size(); ++i) note(steps[i], mixBits(path, i + 1), old, outer);
}

bool SequencesOfPlay::makeSteps(Noted& noted, const luawe::GameReader& now) {
    const ItemList& list = *noted.list;
    if (list.isRestructured) return false;
    for (size_t i = 0; i < list.after.size(); ++i) {
        const ItemList::Item& item = list.after[i];
        const ItemList::Item* former = list.formers[i] == unaligned ? nullptr : &list.before[list.formers[i]];
        const bool isAsMade = former && noted.isAsMade[list.formers[i]];
        // One that cannot be compared follows only an edit of its own text.
        const bool isMadeAgain = !former || ((isAsMade || former->shape != item.shape) && !former->holdsSteps);
        const luawe::Constructors* lasting = isAsMade ? nullptr : &merge_.constructors;
        noted.steps.push_back(isMadeAgain && item.value ? evaluate(*item.value, now, noted, lasting) : std::nullopt);
        if (former || noted.steps.back()) continue;
        if (!lacksLocal(tick_.vm.program, list)) warn(list, "a new one reads what play may have changed");
        return false;
    }
    return true;
}

void SequencesOfPlay::warn(const ItemList& list, std::string_view why) {
    if (warned_.insert(&list).second) tick_.requests.warnings.push_back(warnOfStaying(tick_.vm.program, list, why));
}

void SequencesOfPlay::apply(Step& step, Path path, bool hasStarted, const std::unordered_set<const void*>& revised) {
    std::vector<Step>* steps = stepsIn(step);
    if (!steps || revised.contains(step.any.data())) return;
    SeqStep* sequence = step.any.as<SeqStep>();
    for (u32 i = hasStarted && sequence ? sequence->at : 0; i < steps->size(); ++i)
        apply((*steps)[i], mixBits(path, i + 1), hasStarted && (!sequence || i == sequence->at), revised);

    const auto found = byPath_.find(path);
    if (found == byPath_.end() || !found->second->list) return;
    const ItemList& list = *found->second->list;
    const Alignment& moves = list.moves;
    // All the steps of a Step.par have begun.
    if (moves.size() != steps->size() || (hasStarted && (!sequence || sequence->at >= steps->size()))) return;
    if (hasStarted && (crosses(moves, sequence->at) || mayRepeat(list, sequence->at)))
        return warn(list, "it is running, and a step could come twice or never");

    std::vector<Step> old = std::exchange(*steps, std::vector<Step>(found->second->steps.size()));
    Step current = hasStarted ? std::move(old[sequence->at]) : Step();
    for (size_t i = 0; i < old.size(); ++i) {
        if (moves[i] != unaligned) (*steps)[moves[i]] = std::move(old[i]);
    }
    for (size_t i = 0; i < steps->size(); ++i) {
        if (std::optional<Step>& made = found->second->steps[i]) (*steps)[i] = std::move(*made);
    }
    if (hasStarted) goOnFrom(*sequence, std::move(current), moves);
}

void SequencesOfPlay::revise(const luawe::GameReader& now, const std::unordered_set<const void*>& revised) {
    if (noted_.empty()) return;
    for (Noted& each : noted_) {
        if (!makeSteps(each, now)) each.list = nullptr;
    }
    forEachRoot([&](Step& step, Path path, bool hasStarted) { apply(step, path, hasStarted, revised); });
}

} // namespace clew::update
