#include "tool/commands.h"

#include "sim/world.h"

#include <cstdio>

namespace clew {
namespace {

void printLine(std::string_view line) {
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fputc('\n', stdout);
}

/// Whether any task can still be woken by time alone.
bool hasWorkLeft(const Tasks& tasks) {
    bool found = false;
    tasks.scopes.forEach([&](Id<Scope>, const Scope& scope) {
        for (size_t i = 0; !found && !scope.paused && i < scope.sleepers.size(); ++i)
            found = tasks.pool.find(scope.sleepers[i].task) != nullptr;
    });
    return found || !tasks.stepping.empty();
}

} // namespace

Exit runScript(const Tool& tool, const Path& script, std::vector<std::string> arguments) {
    Project project(tool, script, "");
    const std::shared_ptr<const Game> game = project.import(
        {.game = {.limitsWork = false, .arguments = std::move(arguments), .print = printLine}});
    if (!game) return Fault;
    World world(game, {});
    for (bool goesOn = true; goesOn;) {
        const Requests requests = step(world, {});
        project.console.show(requests);
        goesOn = requests.errors.empty() && !requests.quit && hasWorkLeft(world.play.tasks);
    }
    return project.console.status();
}

} // namespace clew
