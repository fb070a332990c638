#include "sim/update/boot/frontier.h"

#include "luawe/serialise/legend.h"
#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"

namespace clew::update {
namespace {

using luawe::Extent;

bool isWithin(Extent inner, Extent outer) { return inner.begin >= outer.begin && inner.end <= outer.end; }

/// The last instruction of the outermost loop around a call, if it is in one.
std::optional<u32> endOfLoopAround(const luawe::Program& program, const luawe::FunctionCode& function, Extent call) {
    const std::optional<u32> pc = luawe::findStop(program, function, {call});
    std::optional<u32> end;
    for (const luawe::Loop loop : luawe::loopsOf(program, function)) {
        if (pc && loop.holds(*pc)) end = std::max(end.value_or(0), loop.last);
    }
    return end;
}

} // namespace

Frontier::Frontier(const Side& base) : program_(base.program()) {
    std::map<std::vector<BootRecord::Node>, bool> seen;
    base.play().tasks.pool.forEach([&](Id<Task>, const Task& task) {
        const std::vector<BootRecord::Frame> frames = base.framesOf(task.thread);
        std::vector<BootRecord::Node> stops;
        for (const BootRecord::Frame& frame : frames) stops.push_back(frame.stop);
        if (!seen.emplace(std::move(stops), true).second) return;

        Line line;
        bool isInLoop = false;
        for (const BootRecord::Frame& frame : frames) {
            Mark mark = markOf(frame.function, frame.stop.extent(), frame.isInCall);
            if (!mark.function) break;
            // A loop may have gone round many times before it came to the wait.
            const std::optional<u32> end = mark.call ? endOfLoopAround(program_, *mark.function, *mark.call)
                                                     : std::nullopt;
            if (end) mark.border = *end + 1;
            if (isInLoop && mark.call) mark.border.reset();
            isInLoop |= end.has_value();
            line.marks.push_back(mark);
            if (!mark.call) break;
        }
        add(std::move(line));
    });
    for (const BootRecord::Node& function : base.record.finished) {
        Mark mark = markOf(function, {function.end, function.end}, false);
        mark.border.reset();
        if (mark.function) add({{mark}, true});
    }
}

void Frontier::add(Line line) {
    if (line.marks.empty()) return;
    std::vector<Line>& lines = lines_[line.marks[0].function];
    if (std::ranges::find(lines, line) == lines.end()) lines.push_back(std::move(line));
}

Frontier::Mark Frontier::markOf(const BootRecord::Node& function, Extent stop, bool isInCall) const {
    Mark mark{functionNamed(program_, function)};
    if (!mark.function || program_.scripts[mark.function->script].isRetired) return {};
    const auto successorOf = [&](Extent node) -> std::optional<Extent> {
        const std::optional<luawe::NodeId> found = luawe::successorOf(program_, luawe::NodeId{function.script, node});
        if (!found || found->file != mark.function->script || !isWithin(found->extent, mark.function->extent))
            return std::nullopt;
        return found->extent;
    };

    u32 beyond = ~0U;
    if (isInCall) mark.call = successorOf(stop);
    if (mark.call) {
        mark.reached = mark.call->begin;
        beyond = mark.call->end;
    } else {
        // Its place is between the nearest of its neighbours that are left.
        const luawe::FunctionCode& old =
            program_.functions[*luawe::findFunction(program_, function.script, function.extent())];
        const auto sites = std::span(program_.sites).first(old.end).subspan(old.entry);
        u32 nearest = 0;
        for (const luawe::Site& site : sites) {
            if (site.node.end > stop.begin || site.node.end <= nearest || site.node == old.extent) continue;
            if (const std::optional<Extent> found = successorOf(site.node)) {
                nearest = site.node.end;
                mark.reached = found->end;
            }
        }
        nearest = ~0U;
        for (const luawe::Site& site : sites) {
            if (site.node.begin < (isInCall ? stop.end : stop.begin) || site.node.begin >= nearest) continue;
            if (const std::optional<Extent> found = successorOf(site.node); found && found->begin >= mark.reached) {
                nearest = site.node.begin;
                beyond = found->begin;
            }
        }
    }
    u32 border = mark.function->entry;
    while (border + 1 < mark.function->end && program_.sites[border].node.begin < beyond) ++border;
    mark.border = border;
    return mark;
}

bool Frontier::isNew(const BootRecord::Node& call) const {
    if (!program_.succession) return false;
    if (!oldNodes_) {
        oldNodes_.emplace();
        for (const auto& [script, matches] : program_.succession->scripts) {
            for (const auto& [key, node] : matches.nodes) oldNodes_->emplace(node.file, node.extent.key());
        }
    }
    return program_.succession->changed.contains(call.script) &&
           !oldNodes_->contains({call.script, call.extent().key()});
}

bool Frontier::isAhead(const Line& line, std::span<const BootRecord::Frame> frames) const {
    // A task may be another start of the same function, with a good reason to wait where the first did not.
    if (line.isFinished && std::ranges::none_of(frames, [&](const auto& frame) { return isNew(frame.stop); }))
        return false;
    for (size_t depth = 0; depth < std::min(frames.size(), line.marks.size()); ++depth) {
        const Mark& mark = line.marks[depth];
        if (functionNamed(program_, frames[depth].function) != mark.function) return false;
        if (mark.call != frames[depth].stop.extent()) return frames[depth].stop.begin < mark.reached;
    }
    return false;
}

bool Frontier::isAhead(std::span<const BootRecord::Frame> frames) const {
    const auto found = frames.empty() ? lines_.end() : lines_.find(functionNamed(program_, frames[0].function));
    return found != lines_.end() &&
           std::ranges::all_of(found->second, [&](const Line& line) { return isAhead(line, frames); });
}

std::vector<std::pair<u32, u32>> Frontier::borders() const {
    std::vector<std::pair<u32, u32>> all;
    for (const auto& [root, lines] : lines_) {
        for (const Mark& mark : lines.size() == 1 ? std::span(lines[0].marks) : std::span<const Mark>()) {
            if (mark.border) all.emplace_back(*mark.border, mark.function->end);
        }
    }
    return all;
}

size_t Frontier::crossedBy(std::span<const luawe::Vm::Running> running, const luawe::FunctionCode* root) const {
    const auto found = lines_.find(root);
    if (found == lines_.end() || found->second.size() != 1) return 0;
    const std::vector<Mark>& marks = found->second[0].marks;
    for (size_t count = 1; count <= std::min(marks.size(), running.size()); ++count) {
        const Mark& last = marks[count - 1];
        bool isThere = program_.functionAt(running[0].pc) == last.function &&
                       running[0].pc >= last.border.value_or(~0U);
        for (size_t depth = 0; depth + 1 < count; ++depth) {
            const u32 pc = running[count - 1 - depth].pc;
            isThere &= program_.functionAt(pc) == marks[depth].function && program_.sites[pc].node == marks[depth].call;
        }
        if (isThere) return count;
    }
    return 0;
}

} // namespace clew::update
