#include "desktop/output.h"
#include "tool/commands.h"

#include "session/parts.h"
#include "session/scramble.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"

namespace clew {

Exit diffSaves(const Tool& tool, const Path& game, const Path& first, const Path& second) {
    Project project(tool, game);
    const std::shared_ptr<const Game> imported = project.import();
    if (!imported) return Fault;
    std::vector<World> worlds;
    for (const Path& file : {first, second}) {
        project.console.about(file, [&] {
            Loaded loaded = load(imported, readSaveFile(file));
            if (loaded.route != Loaded::Route::Exact)
                raise("this save is from other scripts or content than the game has now, so its fields cannot be "
                      "compared");
            worlds.push_back(std::move(loaded.world));
        });
    }
    if (worlds.size() < 2) return Fault;
    const std::optional<std::string> difference = firstDifference(worlds[0], worlds[1]);
    fmt::print("{}\n", difference ? "they first differ at " + *difference : "they are the same");
    return difference ? Fault : Success;
}

Exit exportSaveAsText(const Tool& tool, const Path& game, const Path& save, const std::string& key) {
    Project project(tool, game);
    const std::shared_ptr<const Game> imported = project.import();
    if (!imported) return Fault;
    project.console.about(save, [&] {
        const std::string bytes = readSaveFile(save);
        load(imported, bytes);
        fmt::print("{}\n", exportSave(bytes, key.empty() ? imported->content.manifest.id : key));
    });
    return project.console.status();
}

Exit importSaveFromText(
    const Tool& tool, const Path& game, const Path& text, const Path& save, const std::string& key) {
    Project project(tool, game);
    const std::shared_ptr<const Game> imported = project.import();
    std::string bytes;
    const auto read = [&] {
        load(imported, bytes = importSave(readFile(text), key.empty() ? imported->content.manifest.id : key));
    };
    if (imported && project.console.about(text, read))
        project.console.about(save, [&] { writeOutput(save, Output::Save, bytes); });
    return project.console.status();
}

} // namespace clew
