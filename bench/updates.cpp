// Bringing a save into a changed game, beside loading it into the game that made it. Run it with
// --benchmark_repetitions=9 --benchmark_enable_random_interleaving for medians of interleaved rounds.

#include "import/import.h"
#include "kits/all/all.h"
#include "session/session.h"
#include "sim/saves/save.h"

#include <benchmark/benchmark.h>

namespace clew {
namespace {

using Files = std::map<std::string, std::string, std::less<>>;

std::shared_ptr<const Game> gameOf(const Files& files) {
    Diagnostics problems;
    std::shared_ptr<const Game> game = importGame(GameFiles::inMemory(files), allKits(), problems);
    if (!game) raise("{}", problems[0].text());
    return game;
}

struct Versions {
    std::shared_ptr<const Game> before;
    std::shared_ptr<const Game> after;
    std::string save;
};

/// Every script changes, and the save is from the middle of the demo.
Versions versionsOfExample(const std::string& name) {
    const GameFiles folder = GameFiles::under(Path(CLEW_HOME) / "examples" / name);
    Files files;
    for (const std::string& path : folder.paths) files[path] = folder.read(path);
    Versions versions{gameOf(files)};
    const Recording demo = *Recording::read("demo", files["tests/demo.input"], versions.before->content);
    Session session(versions.before, {.seed = demo.seed.value_or(0), .replay = demo});
    while (session.world().run.tick < demo.length() / 2) session.advance();
    versions.save = save(session.world());

    for (auto& [path, text] : files) {
        if (path.ends_with(".luau")) text.insert(0, "local patched = math.abs(1)\n");
    }
    versions.after = gameOf(files);
    return versions;
}

/// 100,000 lines, of which the update rewords every hundredth.
std::string lineOf(int number, bool isEdited) {
    return fmt::format("Line {} of a {} story, in which little happens.", number,
        isEdited && number % 100 == 0 ? "rather long" : "long");
}

Files storyIn(const std::string& form, bool isEdited) {
    std::string script;
    std::string content = "[game]\nid=story\nworkLimit=1000000000\n[/game]\n";
    if (form == "oneScript") {
        for (int i = 0; i < 100'000; ++i) script += fmt::format("ui.say(\"{}\")\n", lineOf(i, isEdited));
    } else if (form == "adventureDialogs") {
        script = "local a = require('@clew/adventure')\nlocal ada = a.character({ name = 'ada' })\n";
        for (int i = 0; i < 100'000; ++i) {
            if (i % 50 == 0) script += fmt::format("a.dialog({{ name = 'd{}', nodes = {{ {{ lines = {{\n", i / 50);
            script += fmt::format("\"{}\",\n{}", lineOf(i, isEdited), i % 50 == 49 ? "} } } })\n" : "");
        }
        script += "a.setup({ scene = a.scene({ name = 'hall' }), player = ada, start = a.Act.talk('d9') })\n";
    } else {
        script = "require('@clew/rpg').passage('p9')";
        for (int i = 0; i < 100'000; ++i) {
            if (i % 50 == 0) content += fmt::format("[passage]\nid=p{}\n", i / 50);
            content += fmt::format(
                "[say]\ntext=\"{}\"\n[/say]\n{}", lineOf(i, isEdited), i % 50 == 49 ? "[/passage]\n" : "");
        }
    }
    return {{"game.mwl", content}, {"main.luau", script}};
}

Versions versionsOfStory(const std::string& form) {
    Versions versions{gameOf(storyIn(form, false)), gameOf(storyIn(form, true))};
    World world(versions.before, {});
    while (world.run.tick < 30) step(world, {});
    versions.save = save(world);
    return versions;
}

void loadInto(benchmark::State& state, const std::string& name, bool isStory, bool isChanged) {
    static std::map<std::string, Versions> all;
    if (!all.contains(name)) all[name] = isStory ? versionsOfStory(name) : versionsOfExample(name);
    const Versions& versions = all[name];
    while (state.KeepRunning()) {
        const Loaded loaded = load(isChanged ? versions.after : versions.before, versions.save);
        if (loaded.route != (isChanged ? Loaded::Route::Updated : Loaded::Route::Exact) || !loaded.leftovers.empty())
            state.SkipWithError("it was not carried on whole");
    }
    state.counters["save_KiB"] = static_cast<double>(versions.save.size()) / 1024;
}

const bool isRegistered = [] {
    const auto add = [](const std::string& name, bool isStory) {
        for (const bool isChanged : {false, true}) {
            benchmark::RegisterBenchmark(
                fmt::format("{}/{}", isChanged ? "update" : "load", name).c_str(), loadInto, name, isStory, isChanged)
                ->Unit(benchmark::kMillisecond)
                ->Iterations(1);
        }
    };
    for (const char* name :
        {"adventure", "dungeon", "ferry", "roguelite", "shooter", "skirmish", "tides", "village", "widgets"})
        add(name, false);
    for (const char* form : {"oneScript", "adventureDialogs", "rpgPassages"}) add(form, true);
    return true;
}();

} // namespace
} // namespace clew
