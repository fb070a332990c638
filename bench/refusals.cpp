// How long a loop with no wait() runs before it is refused, for each function and field that scripts can reach, in each
// template. Every loop is timed with a fiftieth of the usual work limit, and the slowest again with all of it.

#include "import/import.h"
#include "kits/all/all.h"
#include "sim/world.h"
#include "support/calls.h"

#include <chrono>
#include <set>

namespace clew {
namespace {

using Files = std::map<std::string, std::string, std::less<>>;

constexpr i64 usualLimit = 100'000'000;

struct Loop {
    std::string kit;
    std::string name;
    std::string statement;
    double seconds = 0;
};

std::shared_ptr<const Game> gameOf(const Files& files) {
    Diagnostics problems;
    std::shared_ptr<const Game> game = importGame(GameFiles::inMemory(files), allKits(), problems);
    if (!game) raise("{}", problems[0].text());
    return game;
}

/// A template in which there is one of everything.
class Playground {
public:
    explicit Playground(const std::string& kit) : kit_(kit) {
        const GameFiles folder = GameFiles::under(Path(CLEW_HOME) / "share/templates" / kit);
        for (const std::string& path : folder.paths) files_[path] = folder.read(path);
        const std::shared_ptr<const Game> plain = gameOf(files_);
        testing::CallWriter writer(*plain, testing::wordsOf(files_), 1, false);
        setUp_ = testing::CallWriter::prelude();
        setUp_ += "acts[1] = function() end keep(things.all())\n";
        for (int round = 0; round < 2; ++round) {
            for (const std::string& each : writer.makeEverything())
                setUp_ += fmt::format("task.spawn(pcall, function() {} end)\n", each);
        }
        for (size_t i = 0; i < writer.targetCount(); ++i) loops.push_back({kit, writer.nameOf(i), writer.use(i)});
        files_["main.luau"].insert(0, "task.delay(0.1, function() require('./loops') end) ");
    }

    void time(std::span<Loop> some, i64 limit) const {
        Files files = files_;
        std::string& manifest = files["game.mwl"];
        manifest.insert(manifest.find("[/game]"), fmt::format("workLimit={}\n", limit));
        std::string& script = files["loops.luau"] = setUp_ + "keep = function() end local loops = {}\n";
        for (const Loop& loop : some) script += fmt::format("table.insert(loops, function() {} end)\n", loop.statement);
        // A function that waits has a task for each call.
        script += R"(game.received:connect(function(number)
            local body = loops[tonumber(number)]
            local isDone = false
            task.spawn(function() pcall(body) isDone = true end)
            while true do
                if isDone then pcall(body) else task.spawn(pcall, body) end
            end
        end))";
        World ready(gameOf(files), {});
        for (int tick = 0; tick < 10; ++tick) step(ready, {});
        for (size_t i = 0; i < some.size(); ++i) {
            World world = ready;
            const auto began = std::chrono::steady_clock::now();
            const Requests requests = step(world, {{InputEvent::Kind::Message, fmt::format("{}", i + 1)}});
            some[i].seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
            if (requests.errors.empty()) fmt::print(stderr, "{} in {} never ran\n", some[i].name, kit_);
        }
    }

    std::vector<Loop> loops;

private:
    std::string kit_;
    Files files_;
    std::string setUp_;
};

void measure(size_t slowest) {
    std::set<std::string> known;
    std::vector<Loop> all;
    for (const char* kit : {"blank", "adventure", "board", "level", "platformer", "roguelike", "rpg"}) {
        Playground playground(kit);
        std::erase_if(playground.loops, [&](const Loop& loop) { return !known.insert(loop.name).second; });
        playground.time(playground.loops, usualLimit / 50);
        std::ranges::sort(playground.loops, std::greater(), &Loop::seconds);
        const std::span again = std::span(playground.loops).first(std::min(slowest, playground.loops.size()));
        if (slowest > 0) playground.time(again, usualLimit);
        for (Loop& loop : std::span(playground.loops).subspan(again.size())) loop.seconds *= 50;
        all.insert(all.end(), playground.loops.begin(), playground.loops.end());
    }
    std::ranges::sort(all, std::greater(), &Loop::seconds);
    fmt::print("{} loops; the median is refused after {:.2f} s\n", all.size(), all[all.size() / 2].seconds);
    for (const Loop& loop : std::span(all).first(25)) fmt::print("{:6.2f} s  {:.110}\n", loop.seconds, loop.statement);
}

} // namespace
} // namespace clew

/// Its argument is how many of each template's loops to time again.
int main(int argc, char** argv) {
    const std::optional<std::string> why = clew::errorOf([&] { clew::measure(argc > 1 ? std::stoul(argv[1]) : 5); });
    if (why) fmt::print(stderr, "{}\n", *why);
    return why ? 1 : 0;
}
