// Jobs whose cost could grow with the square of their size, each at a usual size and at ten times that. A figure is the
// median of five interleaved rounds. Name some jobs to run only those.

#include "content/assets/bitmap.h"
#include "import/import.h"
#include "kits/all/all.h"
#include "session/session.h"
#include "tool/analysis/script_check.h"
#include "tool/analysis/texts.h"

#include <chrono>
#include <malloc.h>

namespace clew {
namespace {

struct Job {
    std::string_view name;
    int size = 0;
    /// With the size in N. It is played for `ticks`. With none, it is a line that the script has N of, and is checked.
    std::string_view script;
    int ticks = 0;
    std::string_view kit;
};

constexpr std::array<Job, 15> jobs = {{
    {"touches: none can touch", 800, R"(things.new("rect", { x = 9999, tags = "hero" })
        for i = 1, N do things.new("circle", { radius = 4, touches = "hero", touched = print }):launch(i, 100) end)",
        30},
    {"touches: long walls", 800, R"(for i = 1, N do
            things.new("rect", { y = i * 40, w = 100000, h = 4, tags = "wall" })
            things.new("circle", { y = i * 40 + 20, radius = 4, vx = 60, touches = "wall", touched = print })
        end)",
        30},
    {"closing scopes", 900, R"(local scopes = {}
        for i = 1, N do
            scopes[i] = Scope.new()
            scopes[i]:spawn(function() things.new("rect") input.began:connect(print) wait(99) end)
        end
        for _, scope in scopes do scope:close() end)",
        2},
    {"things.nearest", 1000, R"(local all = {}
        for i = 1, N do all[i] = things.new("rect", { x = i % 100 * 50, y = i // 100 * 50, tags = "a" }) end
        while true do
            for _, each in all do things.nearest(each.x + 9, each.y, "a") end
            wait()
        end)",
        5},
    {"a column", 900, R"(local column = ui.column({}) for i = 1, N do column:add(ui.button({ `item {i}` })) end)", 30},
    {"a menu", 200, R"(local items = {} for i = 1, N do items[i] = { `item {i}` } end ui.menu({ items = items }))", 30},
    {"profile keys", 4000, R"(for i = 1, N / 2 do profile.set(`k{i}`, i) profile.add(`n{i}`, 1) end)", 2},
    {"state.learn", 2000, R"(for i = 1, N do state.learn(`k{i}`) assert(state.knows(`k{i}`)) end)", 2},
    {"an inventory", 1000, R"(local actors = require("@clew/actors")
        local bag = actors.Inventory.new()
        for i = 1, N do bag:add("sword") assert(bag:has("sword") and bag.weight > 0) end
        for i = 1, N do bag:remove("sword") end)",
        1, "roguelike"},
    {"the scheduler", 2000, R"(local turns = require("@clew/roguelike").Scheduler.new()
        for i = 1, N do turns:add(i, i % 7) end
        for i = 1, 5 * N do turns:peek() turns:spend(100, 1 + i % 3) end
        for i = 1, N do turns:remove(i) end)",
        1, "roguelike"},
    {"platformer bodies", 300, R"(for i = 1, N do
            things.new("mover", { x = i * 100, y = 40, w = 80, h = 10, solid = true, tags = "floor" })
            things.new("body", { x = i * 100, w = 10, h = 10, solid = true, patrol = 40, strikes = "floor" })
        end)",
        30, "platformer"},
    {"save slots", 50, R"(for i = 1, N do game.save(i) if i % 10 == 0 then wait() end end)", 55},
    {"check: a long script", 3000, "ui.say('Line {}')"},
    {"check: missing images", 300, "things.new('sprite', {{ image = 'art/missing{}.png' }})"},
    {"extract: a long script", 3000, "ui.say('Line {}')"},
}};

std::shared_ptr<const Game> gameFor(const Job& job, int size) {
    std::map<std::string, std::string, std::less<>> files;
    std::string& content = files["game.mwl"] = "[game]\nid=growth\n";
    content += job.kit.empty() ? "[/game]\n" : fmt::format("kit={}\n[/game]\n", job.kit);
    if (job.kit == "roguelike") content += "[item]\nid=sword\nweight=1\n[/item]\n";
    std::string& script = files["main.luau"] = fmt::format("local N = {}\n", size);
    if (job.ticks > 0) {
        script += job.script;
    } else {
        script += "local function story()\n";
        for (int i = 0; i < size; ++i) script += fmt::format(fmt::runtime(job.script), i) + '\n';
        script += "end";
    }
    if (job.name.ends_with("images")) {
        const std::string dot = Bitmap(1, 1, colors::white).png();
        for (int i = 0; i < size; ++i) files[fmt::format("art/present{}.png", i)] = dot;
    }
    Diagnostics problems;
    std::shared_ptr<const Game> game = importGame(GameFiles::inMemory(std::move(files)), allKits(), problems);
    if (!game) raise("{}", problems[0].text());
    return game;
}

double millisecondsFor(const Job& job, int size) {
    const std::shared_ptr<const Game> game = gameFor(job, size);
    // Or else the small size would run in pages that the large one has left, and only the large pay for new ones.
    malloc_trim(0);
    const auto began = std::chrono::steady_clock::now();
    if (job.name.starts_with("extract")) {
        if (findTexts(*game).size() != static_cast<size_t>(size)) raise("some texts were not found");
    } else if (Diagnostics warnings; job.ticks == 0) {
        checkScripts(game, warnings);
    } else {
        MemoryStore store;
        Session session(game, {.store = &store});
        for (int i = 0; i < job.ticks; ++i) {
            if (const Requests requests = session.advance(); !requests.errors.empty())
                raise("{}", requests.errors[0].text());
        }
    }
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

void measure(const Job& job) {
    std::array<double, 5> usual{};
    std::array<double, 5> large{};
    for (size_t round = 0; round < usual.size(); ++round) {
        usual[round] = millisecondsFor(job, job.size);
        large[round] = millisecondsFor(job, 10 * job.size);
    }
    std::ranges::sort(usual);
    std::ranges::sort(large);
    fmt::print(
        "{:26} {:6} {:9.2f} ms {:9.2f} ms {:6.1f}\n", job.name, job.size, usual[2], large[2], large[2] / usual[2]);
}

} // namespace
} // namespace clew

int main(int argc, char** argv) {
    const std::vector<std::string_view> named(argv + 1, argv + argc);
    fmt::print("{:26} {:>6} {:>12} {:>12} {:>6}\n", "job", "size", "at that", "at ten times", "ratio");
    for (const clew::Job& job : clew::jobs) {
        if (!named.empty() && std::ranges::count(named, job.name) == 0) continue;
        if (const auto why = clew::errorOf([&] { clew::measure(job); })) {
            fmt::print(stderr, "{}: {}\n", job.name, *why);
            return 1;
        }
    }
}
