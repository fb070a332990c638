#include "debug/looking/stacks.h"

#include "core/strings.h"
#include "debug/looking/summary.h"

namespace clew::debug {
namespace {

CallInfo infoOf(const luawe::Program& program, const Frame& frame) {
    const luawe::Program::Script& script = scriptAt(program, frame.pc);
    const u32 at = program.sites[frame.pc].at;
    const u32 line = script.lineOf(at);
    const u32 begins = script.lineStarts[line - 1];
    // A story's columns are those of the Luawe that it became.
    const size_t before = isStory(script)
                              ? 0
                              : countCharacters(std::string_view(script.source.text).substr(begins, at - begins));
    return {nameOf(program, *program.functionAt(frame.pc)), {frame.pc, frame.id}, &script, line,
        static_cast<u32>(before + 1)};
}

std::string titleOf(Tick& tick, const Task& task, Frames frames) {
    const luawe::Program& program = tick.vm.program;
    const auto isEngines = [&](const Frame& each) { return !isAuthors(scriptAt(program, each.pc)); };
    if (!std::ranges::all_of(frames, isEngines)) std::erase_if(frames, isEngines);
    const std::string owner = task.owner && tick.play.things.pool.find(task.owner)
                                  ? " of " + tick.toString(tick.handleOf(task.owner))
                                  : "";
    const CallInfo innermost = infoOf(program, frames.front());
    return fmt::format(
        "{}{} ({}:{})", infoOf(program, frames.back()).name, owner, innermost.script->source.name, innermost.line);
}

} // namespace

std::vector<TaskInfo> tasksOf(Snapshot& snapshot) {
    return snapshot.within([&](Tick& tick) {
        const Frames running = snapshot.running();
        std::vector<TaskInfo> tasks;
        tick.play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
            Frames frames = framesOf(tick, running, id);
            std::erase_if(frames, [&](const Frame& each) { return each.id.task != id; });
            if (!frames.empty()) tasks.push_back({id, titleOf(tick, task, std::move(frames))});
        });
        return tasks;
    });
}

Id<Task> runningTaskOf(Snapshot& snapshot) {
    const Frames running = snapshot.running();
    return running.empty() ? Id<Task>() : running[0].id.task;
}

std::vector<CallInfo> callsOf(Snapshot& snapshot, Id<Task> task) {
    return snapshot.within([&](Tick& tick) {
        std::vector<CallInfo> calls;
        for (const Frame& frame : framesOf(tick, snapshot.running(), task))
            calls.push_back(infoOf(tick.vm.program, frame));
        return calls;
    });
}

} // namespace clew::debug
