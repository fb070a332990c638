// A Yarn story of 100,000 lines, beside the same lines as a Luawe script. Run it with --benchmark_repetitions=9
// --benchmark_enable_random_interleaving for medians of interleaved rounds.

#include "import/import.h"
#include "kits/all/all.h"
#include "sim/saves/save.h"

#include <benchmark/benchmark.h>

namespace clew {
namespace {

enum class Form : u8 { Yarn, Luawe };

/// 2,000 scenes, each of 46 lines, a question with two options and their two replies. An edit rewords every hundredth.
GameFiles storyIn(Form form, bool isEdited = false) {
    std::string text = form == Form::Yarn ? "" : "local scenes = {}\n";
    for (int scene = 0; scene < 2000; ++scene) {
        const std::string title = scene == 0 ? "Start" : fmt::format("Scene{}", scene);
        text += form == Form::Yarn ? fmt::format("title: {}\n---\n", title)
                                   : fmt::format("function scenes.{}()\n", title);
        for (int line = scene * 50; line < scene * 50 + 46; ++line) {
            const std::string words = fmt::format("Line {} of a {} story, in which little happens.", line,
                isEdited && line % 100 == 0 ? "rather long" : "long");
            text += form == Form::Yarn ? fmt::format("Mae: {} #line:{:x}\n", words, line)
                                       : fmt::format("ui.say({{ '{}', speaker = 'Mae' }})\n", words);
        }
        const std::string next = fmt::format("Scene{}", std::min(scene + 1, 1999));
        text += form == Form::Yarn
                    ? fmt::format(
                          "-> Stay\n    Mae: You have {{$gold}}.\n-> Go <<if $gold < 5>>\n    <<set $gold += 1>>\n"
                          "    Mae: Good.\n<<jump {}>>\n===\n",
                          next)
                    : fmt::format("if ui.say({{ choices = {{ 'Stay', 'Go' }} }}) == 1 then ui.say('You have some.')\n"
                                  "else ui.say('Good.') end\nscenes.{}()\nend\n",
                          next);
    }
    return GameFiles::inMemory({{"game.mwl", "[game]\nid=story\n[/game]\n"},
        {form == Form::Yarn ? "story.yarn" : "main.luau", form == Form::Yarn ? text : text + "scenes.Start()\n"}});
}

std::shared_ptr<const Game> gameOf(const GameFiles& files) {
    Diagnostics problems;
    std::shared_ptr<const Game> game = importGame(files, allKits(), problems);
    if (!game) raise("{}", problems[0].text());
    return game;
}

World afterReading(Form form) {
    World world(gameOf(storyIn(form)), {});
    for (int tick = 0; tick < 3000; ++tick) {
        const Requests requests = step(world, tick % 2 == 0 ? Input() : tapOf("confirm"));
        if (!requests.errors.empty()) raise("{}", requests.errors[0].text());
    }
    return world;
}

void compileStory(benchmark::State& state, Form form) {
    const GameFiles files = storyIn(form);
    while (state.KeepRunning()) benchmark::DoNotOptimize(gameOf(files));
}

/// The first save of a run also compresses the scripts, which every later one shares.
void saveStoryFirst(benchmark::State& state, Form form) {
    while (state.KeepRunning()) {
        state.PauseTiming();
        std::optional<World> world = afterReading(form);
        state.ResumeTiming();
        benchmark::DoNotOptimize(save(*world));
        state.PauseTiming();
        world.reset();
        state.ResumeTiming();
    }
}

void saveStory(benchmark::State& state, Form form) {
    const World world = afterReading(form);
    state.counters["bytes"] = static_cast<double>(save(world).size());
    while (state.KeepRunning()) benchmark::DoNotOptimize(save(world));
}

void updateStory(benchmark::State& state, Form form) {
    const std::string saved = save(afterReading(form));
    const std::shared_ptr<const Game> edited = gameOf(storyIn(form, true));
    while (state.KeepRunning()) {
        if (load(edited, saved).route != Loaded::Route::Updated) state.SkipWithError("the save was not merged");
    }
}

BENCHMARK_CAPTURE(compileStory, yarn, Form::Yarn)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compileStory, luawe, Form::Luawe)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(saveStoryFirst, yarn, Form::Yarn)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(saveStory, yarn, Form::Yarn)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(saveStory, luawe, Form::Luawe)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(updateStory, yarn, Form::Yarn)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(updateStory, luawe, Form::Luawe)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace clew
