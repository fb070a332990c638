// Runs every .luau file under tests/ that is in no game as a main script, in each of five ways, and then compiled. Its
// comments say the rest:
//
//     --> text           the next line that it prints, where a space will do for a tab
//     --! text           part of an error that it must end with; without any, it must have none
//     --< 3 down right   a line of its input
//     --[[ file NAME     another of the game's files, down to a line that begins with ]]
//
// Every game has dots.png, of 8 by 1 pixels. It runs until no task is left or it quits, and for at least as long as its
// input.

#include "content/assets/bitmap.h"
#include "session/recording.h"
#include "sim/saves/exact.h"
#include "sim/saves/save.h"
#include "support/outside.h"

namespace clew::testing {
namespace {

struct ScriptCase {
    Files files = {{"dots.png", Bitmap(8, 1, colors::white).png()}};
    std::string output;
    std::vector<std::string> errors;
    std::string input;

    explicit ScriptCase(const Path& path) {
        const std::string text = files["main.luau"] = readFile(path);
        std::string* file = nullptr;
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            const auto after = [&](std::string_view mark) {
                const size_t at = line.find(mark);
                return at == std::string::npos
                           ? std::nullopt
                           : std::optional(line.substr(std::min(at + mark.size() + 1, line.size())));
            };
            if (line.starts_with("]]"))
                file = nullptr;
            else if (file)
                *file += line + '\n';
            else if (const auto name = after("--[[ file"))
                file = &files[*name];
            else if (const auto printed = after("-->"))
                output += *printed + '\n';
            else if (const auto error = after("--!"))
                errors.push_back(*error);
            else if (const auto event = after("--<"))
                input += *event + '\n';
        }
    }
};

enum class Way : u8 { Plainly, CollectingAtEveryAllocation, MarkingAllTheTime, CopiedAtEveryWait, SavedAtEveryWait };

/// The sanitizers see the same code in each save, and take thirty times as long over it.
bool isDueForSaving([[maybe_unused]] i64 tick) {
#ifdef CLEW_SANITIZE
    return tick < 8 || tick % 7 == 0;
#else
    return true;
#endif
}

u64 play(const ScriptCase& script, const std::shared_ptr<const Game>& game, Way way) {
    constexpr i64 tickLimit = 3600;
    Playing playing(World(game, Start()));
    World& world = playing.world;
    const Recording input = *Recording::parse({"input", script.input}, world.game->content);
    World spare;
    for (bool goesOn = true; goesOn && world.run.tick < tickLimit;) {
        if (way == Way::CollectingAtEveryAllocation) world.play.memory.heap.setStress(luawe::Heap::Stress::Whole);
        if (way == Way::MarkingAllTheTime) world.play.memory.heap.setStress(luawe::Heap::Stress::Incremental);
        goesOn = !playing.tick(input.inputAt(world.run.tick)).quit &&
                 (world.play.tasks.pool.size() > 0 || world.run.tick < input.length() ||
                     world.play.lifecycle.stage != Lifecycle::Stage::Running);
        if (way == Way::CopiedAtEveryWait) std::swap(spare = world, world);
        if (way == Way::SavedAtEveryWait && isDueForSaving(world.run.tick)) world = load(world.game, save(world)).world;
    }
    EXPECT_LT(world.run.tick, tickLimit) << "it never ends";
    std::ranges::replace(playing.printed, '\t', ' ');
    std::string wanted = script.output;
    std::ranges::replace(wanted, '\t', ' ');
    EXPECT_EQ(playing.printed, wanted);
    if (script.errors.empty()) {
        EXPECT_EQ(playing.errors, "");
    }
    for (const std::string& error : script.errors) EXPECT_THAT(playing.errors, HasSubstr(error));
    return hash(world);
}

std::vector<std::string> scriptNames() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "tests")) {
        if (entry.path().extension() == ".luau" && !exists(entry.path().parent_path() / "game.mwl"))
            names.push_back(entry.path().lexically_relative(home / "tests"));
    }
    std::ranges::sort(names);
    return names;
}

class Script : public ::testing::TestWithParam<std::string> {};

TEST_P(Script, SaysWhatItShould) {
    const ScriptCase script(home / "tests" / GetParam());
    ASSERT_FALSE(script.output.empty() && script.errors.empty()) << "it expects nothing";
    const std::shared_ptr<const Game> game = gameOf(script.files);
    game->program.tiers.compiling = luawe::Compiling::Never;
    const u64 plain = play(script, game, Way::Plainly);
    for (const Way way :
        {Way::CollectingAtEveryAllocation, Way::MarkingAllTheTime, Way::CopiedAtEveryWait, Way::SavedAtEveryWait}) {
        if (HasFailure()) return;
        SCOPED_TRACE(static_cast<int>(way));
        EXPECT_EQ(play(script, game, way), plain);
    }

    // What runs only once is watched in the first of these, and compiled for the others.
    game->program.tiers.compiling = luawe::Compiling::Eagerly;
    for (const Way way : {Way::Plainly, Way::SavedAtEveryWait, Way::MarkingAllTheTime}) {
        if (HasFailure()) return;
        SCOPED_TRACE(fmt::format("compiled, {}", static_cast<int>(way)));
        EXPECT_EQ(play(script, game, way), plain);
    }
    EXPECT_GT(game->program.tiers.regionsCompiled(), 0);
}

INSTANTIATE_TEST_SUITE_P(Each, Script, ::testing::ValuesIn(scriptNames()), [](const auto& each) {
    std::string name = each.param.substr(0, each.param.rfind('.'));
    std::ranges::replace(name, '/', '_');
    return name;
});

} // namespace
} // namespace clew::testing
