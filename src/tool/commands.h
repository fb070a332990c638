#pragma once

// Each command is in the file of its name.

#include "tool/project.h"

namespace clew {

Exit showGallery(const Tool& tool);
/// Refuses a folder that is not empty.
void makeGame(const Tool& tool, const Path& folder, const std::string& templateName);
std::vector<std::string> templateNames(const Tool& tool);
Exit newGame(const Tool& tool, const Path& folder, const std::string& templateName);
struct RunFlags;
Exit runGame(const Tool& tool, const Path& named, RunFlags flags, bool profiles);
/// Speaks the Debug Adapter Protocol until its client goes. debug/ has it.
Exit debugGame(const Tool& tool);
Exit runScript(const Tool& tool, const Path& script, std::vector<std::string> arguments);
/// Tells the console all that is wrong with a game that could be made.
void checkProject(Project& project, const std::shared_ptr<const Game>& game);
Exit checkGame(const Tool& tool, const Path& game, const Path& against);

struct TestFlags {
    std::string filter;
    std::string junit;
    std::string record;
    bool update = false;
    bool keepsSaves = false;
};
Exit testGame(const Tool& tool, const Path& game, const TestFlags& flags);

struct PlaytestFlags {
    std::optional<double> seconds;
    std::string seeds;
    i64 ticks = 3600;
    unsigned jobs = 0;
    std::string load;
    std::string output;
};
Exit playtestGame(const Tool& tool, const Path& game, const PlaytestFlags& flags);

struct ExportFlags {
    std::string target;
    std::string output;
    std::string player;
    bool split = false;
    bool debug = false;
};
Exit exportGame(const Tool& tool, const Path& game, const ExportFlags& flags);

struct SolveFlags {
    std::string record;
    std::string graph;
    std::string load;
    std::string goal;
    std::optional<u64> seed;
    unsigned jobs = 0;
    u64 memory = 2048;
    u64 states = ~u64{0};
    double seconds = 1e9;
};
Exit solveGame(const Tool& tool, const Path& game, const SolveFlags& flags);

struct StoryFlags {
    std::string node = "Start";
    std::string with;
    std::optional<u64> seed;
};
Exit playStory(const Tool& tool, const Path& named, const StoryFlags& flags);

struct MwlFlags {
    std::string output;
    std::string assetRoot;
    bool noAssets = false;
    bool check = false;
};
Exit runMwl(const Tool& tool, std::string_view verb, const Path& named, const MwlFlags& flags);
Exit runI18n(const Tool& tool, std::string_view verb, const Path& named, const std::string& language);
Exit previewFile(const Tool& tool, const Path& file, const Path& output);

// types.cpp
/// Refuses if a file cannot be written. Gives those that it left as they were, since a person has changed them.
std::vector<std::string> writeTypes(const Tool& tool, const Path& folder, std::string_view kit);
Exit writeTypesOf(const Tool& tool, const Path& game);

// saves.cpp
Exit diffSaves(const Tool& tool, const Path& game, const Path& first, const Path& second);
Exit exportSaveAsText(const Tool& tool, const Path& game, const Path& save, const std::string& key);
Exit importSaveFromText(const Tool& tool, const Path& game, const Path& text, const Path& save, const std::string& key);

// generate/reference.cpp
/// Writes reference.md and the pages in reference/ to a folder or, with none, prints all of the pages.
Exit writeReference(const Tool& tool, const Path& folder);

} // namespace clew
