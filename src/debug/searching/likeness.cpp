#include "debug/searching/likeness.h"

#include "core/strings.h"

namespace clew::debug {

Likeness::Likeness(Breakpoints& breakpoints, World before, const Input& input, Snapshot& snapshot) {
    const luawe::Program& program = snapshot.world.play.programIn(*snapshot.world.game);
    const Frames running = snapshot.running();
    const auto own = std::ranges::find_if(
        running, [&](const Frame& each) { return isAuthors(scriptAt(program, each.pc)); });
    if (own == running.end()) return;
    task_ = own->id.task;
    script_ = scriptAt(program, own->pc).source.name;
    function_ = program.functionAt(own->pc)->name;
    std::vector<Visit> visits = visitsIn(breakpoints, before, input);
    std::erase_if(visits, [&](const Visit& each) { return each.moment > snapshot.moment; });
    if (visits.empty()) return;
    line_ = visits.back().line;
    turn_ = std::ranges::count(visits, line_, &Visit::line) - 1;
    statements_ = visits.size() - 1;
}

std::vector<Likeness::Visit> Likeness::visitsIn(Breakpoints& breakpoints, World& world, const Input& input) const {
    std::vector<Visit> visits;
    Visiting visiting([&](Visiting& pass, Tick& tick, const Point& point) {
        if (point.sort != Point::Sort::Instruction || !breakpoints.marksIn(tick.world).byPc[point.pc]) return;
        const luawe::Program& program = tick.vm.program;
        const luawe::Program::Script& script = scriptAt(program, point.pc);
        if (script.source.name != script_ || program.functionAt(point.pc)->name != function_) return;
        const std::string_view rest = std::string_view(script.source.text)
                                          .substr(script.lineStarts[script.lineOf(program.sites[point.pc].at) - 1]);
        if (pass.frameIn(tick).task == task_)
            visits.push_back({pass.now, std::string(trim(rest.substr(0, rest.find('\n'))))});
    });
    visiting.run(world, input);
    return visits;
}

Moment Likeness::find(Breakpoints& breakpoints, World before, const Input& input) const {
    const Moment end{before.run.tick, Moment::end};
    const std::vector<Visit> visits = visitsIn(breakpoints, before, input);
    size_t turn = 0;
    for (const Visit& each : visits) {
        if (each.line == line_ && turn++ == turn_) return each.moment;
    }
    return visits.empty() ? end : visits[std::min(statements_, visits.size() - 1)].moment;
}

} // namespace clew::debug
