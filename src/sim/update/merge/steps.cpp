// A step that is running is a copy of a definition, with its progress. It is known by being equal to that definition,
// and then takes what the author changed in it.

#include "core/serialise/layout.h"
#include "sim/actions/sequence.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"
#include "sim/update/merge/sequences.h"

namespace clew::update {
namespace {

std::pair<const Type*, size_t> shapeOf(const Step& step) {
    const StepView view = const_cast<Step&>(step).view();
    return {step.any.type(), view.role ? view.role->children(view.step).size() : 0};
}

bool isListOfRecords(const Type& type) {
    return type.form == Form::List && !type.list.optional && type.element().form == Form::Record;
}

/// A step that has started may have dropped items from its lists, such as the answers that it did not offer. This gives
/// where each of the others is in the definition's, or nothing if that is not all that has happened.
std::optional<std::vector<size_t>> findRemaining(
    const Pairing& played, const Type& list, const void* all, const void* own) {
    std::vector<size_t> positions;
    for (size_t i = 0; i < list.list.size(all) && positions.size() < list.list.size(own); ++i) {
        if (played.same(list.element(), list.elementOf(all, i), list.elementOf(own, positions.size())))
            positions.push_back(i);
    }
    return positions.size() == list.list.size(own) ? std::optional(positions) : std::nullopt;
}

/// Calls `visit(step, hasStarted)` for the steps that a step which has started is running, or has yet to.
template <class Visit> void forEachInside(Step& step, Visit visit) {
    if (auto* sequence = step.any.as<SeqStep>()) {
        for (size_t i = sequence->at; i < sequence->steps.size(); ++i) visit(sequence->steps[i], i == sequence->at);
    } else if (auto* group = step.any.as<ParStep>()) {
        for (Step& each : group->steps) visit(each, true);
    } else if (step.any) {
        for (const Layout::Slot& slot : Layout::of(*step.any.type()).slots) {
            if (slot.type == &Step::describe()) visit(*static_cast<Step*>(slot.field->in(step.any.data())), true);
        }
    }
}

bool holdsType(Step& step, const Type& type) {
    bool holds = step.any.type() == &type;
    forEachInside(step, [&](Step& inner, bool) { holds = holds || holdsType(inner, type); });
    return holds;
}

} // namespace

void Merge::reviseStep(Step was, Step is) {
    const Step& old = kitSteps_.emplace_back(std::move(was));
    definitions_[shapeOf(old)].emplace_back(&old, &kitSteps_.emplace_back(std::move(is)));
}

bool Merge::hasStep(const Type& type) const {
    bool found = false;
    tick.play.tasks.pool.forEach([&](Id<Task>, Task& task) { found = found || holdsType(task.step, type); });
    return found || std::ranges::any_of(tick.play.tasks.queue, [&](Step& each) { return holdsType(each, type); });
}

void Merge::reviseSteps() {
    for (const auto& [was, is] : edits.steps) {
        if (was->any) definitions_[shapeOf(*was)].emplace_back(was, is);
    }
    std::erase_if(definitions_, [&](const auto& entry) {
        return std::ranges::all_of(
            entry.second, [&](const auto& pair) { return edits.same(Step::describe(), pair.first, pair.second); });
    });
    tick.play.tasks.pool.forEach([&](Id<Task>, Task& task) { reviseRunning(task.step, true); });
    for (Step& each : tick.play.tasks.queue) reviseRunning(each, false);
}

void Merge::reviseRunning(Step& own, bool hasStarted) {
    const auto candidates = definitions_.find(shapeOf(own));
    const std::pair<const Step*, const Step*>* found = nullptr;
    bool isSure = candidates != definitions_.end();
    for (size_t i = 0; isSure && i < candidates->second.size(); ++i) {
        const auto& each = candidates->second[i];
        if (!isCopyOf(*each.first, own, hasStarted)) continue;
        const auto digestOfNew = [&](const auto& pair) {
            return digestOf(fresh, {{}, &Step::describe(), pair.second});
        };
        isSure = !found || digestOfNew(*found) == digestOfNew(each);
        found = &each;
    }

    if (!found || !isSure) {
        if (hasStarted) reviseInside(own);
        return;
    }
    if (hasStarted)
        mergeRunning(*found->first, *found->second, own);
    else
        importer.copy(Step::describe(), &own, found->second);
    revisedSteps_.insert(own.any.data());
}

void Merge::reviseInside(Step& own) {
    forEachInside(own, [&](Step& inner, bool hasStarted) { reviseRunning(inner, hasStarted); });
}

bool Merge::isCopyOf(const Step& definition, const Step& own, bool hasStarted) const {
    if (shapeOf(definition) != shapeOf(own)) return false;
    if (!hasStarted || !own.any) return played.same(Step::describe(), &definition, &own);
    const auto* sequence = own.any.as<SeqStep>();
    return std::ranges::all_of(Layout::of(*own.any.type()).slots, [&](const Layout::Slot& slot) {
        const void* was = slot.field->in(definition.any.data());
        const void* is = slot.field->in(own.any.data());
        if (slot.field->has(playsOwn)) return true;
        if (slot.type == &typeOf<std::vector<Step>>()) {
            const auto& steps = *static_cast<const std::vector<Step>*>(is);
            const auto& defined = *static_cast<const std::vector<Step>*>(was);
            for (size_t i = 0; i < steps.size(); ++i) {
                if (i >= defined.size() || !isCopyOf(defined[i], steps[i], !sequence || i <= sequence->at))
                    return false;
            }
            return true;
        }
        return isListOfRecords(*slot.type) ? findRemaining(played, *slot.type, was, is).has_value()
                                           : played.same(*slot.type, was, is);
    });
}

void Merge::mergeRunning(const Step& was, const Step& is, Step& own) {
    if (!own.any || was.any.type() != is.any.type()) return reviseInside(own);
    if (own.any.as<SeqStep>()) return mergeSequence(was, is, own);
    for (const Layout::Slot& slot : Layout::of(*own.any.type()).slots) {
        const void* old = slot.field->in(was.any.data());
        const void* now = slot.field->in(is.any.data());
        void* at = slot.field->in(own.any.data());
        if (slot.field->has(playsOwn)) continue;
        // What a step is waiting for stays as it was, so only its lists change: what follows each answer, say.
        if (!isListOfRecords(*slot.type)) continue;
        const Type& list = *slot.type;
        const Alignment found = edits.alignItems(list, old, now);
        const std::vector<size_t> positions = findRemaining(played, list, old, at).value_or(std::vector<size_t>());
        for (size_t i = 0; &list != &typeOf<std::vector<Step>>() && i < positions.size(); ++i) {
            if (const u32 twin = found[positions[i]]; twin != unaligned)
                mergeFields(list.element(), list.elementOf(old, positions[i]), list.elementOf(now, twin),
                    list.elementOf(at, i));
        }
        for (size_t i = 0; own.any.as<ParStep>() && i < found.size(); ++i) {
            if (found[i] != unaligned)
                mergeRunning(was.any.as<ParStep>()->steps[i], is.any.as<ParStep>()->steps[found[i]],
                    own.any.as<ParStep>()->steps[i]);
        }
    }
    if (!own.any.as<ParStep>()) reviseInside(own);
}

void Merge::mergeSequence(const Step& was, const Step& is, Step& own) {
    const SeqStep& old = *was.any.as<SeqStep>();
    const SeqStep& now = *is.any.as<SeqStep>();
    SeqStep& running = *own.any.as<SeqStep>();
    if (running.at >= running.steps.size() || old.condition.has_value() != now.condition.has_value()) return;
    const Alignment found = old.condition ? Alignment{0, 1}
                                          : edits.alignItems(typeOf<std::vector<Step>>(), &old.steps, &now.steps);
    Step current = std::move(running.steps[running.at]);
    const u32 at = running.at;
    importer.copy(typeOf<std::vector<Step>>(), &running.steps, &now.steps);
    if (at < found.size() && found[at] < now.steps.size()) mergeRunning(old.steps[at], now.steps[found[at]], current);
    goOnFrom(running, std::move(current), found);
}

} // namespace clew::update
