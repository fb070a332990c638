#include "tool/commands.h"

#include "tool/analysis/profile.h"
#include "tool/live/live.h"

namespace clew {

Exit runGame(const Tool& tool, const Path& named, RunFlags flags, bool profiles) {
    Project project(tool, named);
    std::optional<LiveReload> live;
    // It is watching before the files are read, so that no change falls between the two.
    if (project.files && !flags.headless && !profiles) {
        live.emplace(tool, project.files->partial ? named : project.folder, project.files->partial);
        flags.beforeFrame = [&](Player& player) { return live->beforeFrame(player); };
    }
    const std::shared_ptr<const Game> game = project.import(
        {.coverage = profiles ? luawe::Coverage::On : luawe::Coverage::Off});
    if (!game) return Fault;
    const auto hasExplorer = [](const Kit* kit) { return kit->traits.hasExplorer; };
    if (flags.scene == "@explorer" && std::ranges::none_of(game->kits, hasExplorer)) {
        fmt::print(stderr, "this game's kit has no explorer; 'clew edit' inspects any game\n");
        return WrongUsage;
    }
    flags.developing = true;
    flags.services = tool.services;
    if (!profiles) return run(game, flags, project.console);

    Profiler profiler(game->program);
    flags.trace = &profiler.trace;
    const Exit status = run(game, flags, project.console);
    fmt::print("{}", profiler.report());
    return status;
}

} // namespace clew
