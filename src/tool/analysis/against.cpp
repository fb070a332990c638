#include "tool/analysis/against.h"

#include "luawe/update/forecast.h"
#include "luawe/update/objects/constructors.h"
#include "luawe/update/succession.h"
#include "session/session.h"
#include "tool/analysis/saved_names.h"
#include "tool/project.h"

namespace clew {
namespace {

constexpr i64 samplesOfARecording = 8;
/// A save that has been updated must also go on without an error.
constexpr i64 ticksAfterUpdating = i64{2} * ticksPerSecond;

/// Gives a World what the player did next in a recording, for that many ticks.
struct Sequel {
    const Recording& recording;
    i64 ticks = 0;

    [[nodiscard]] std::optional<Diagnostic> firstErrorFrom(World world, i64 first) const {
        for (i64 tick = first; tick < first + std::max(ticks, ticksAfterUpdating); ++tick) {
            Input input = recording.inputAt(tick);
            // The rest are answers to what the old game asked for.
            std::erase_if(input, [](const InputEvent& each) { return each.kind >= InputEvent::Kind::Saved; });
            if (Requests requests = step(world, input); !requests.errors.empty()) return std::move(requests.errors[0]);
        }
        return std::nullopt;
    }
};

std::optional<Diagnostic> faultInUpdating(
    const World& world, const std::shared_ptr<const Game>& after, const Sequel& sequel, Console& console) {
    Loaded loaded;
    if (std::optional<std::string> why = errorOf([&] { loaded = load(after, save(world)); }))
        return after->content.manifest.place.problem(std::move(*why));
    if (loaded.route == Loaded::Route::Updated) console.warnings(loaded.warnings);
    if (const std::optional<Diagnostic> setback = setbackIn(loaded))
        return after->content.manifest.place.problem(setback->message);
    const std::optional<Diagnostic> error = sequel.firstErrorFrom(std::move(loaded.world), world.run.tick);
    return error && !sequel.firstErrorFrom(world, world.run.tick) ? error : std::nullopt;
}

} // namespace

std::optional<Diagnostic> setbackIn(const Loaded& loaded) {
    if (loaded.route != Loaded::Route::Named || loaded.wasAskedFor) return std::nullopt;
    const std::string& place = loaded.world.play.state.place;
    return Diagnostic{.message = fmt::format("a save would go back to its named data{}: {}",
                          place.empty() ? "" : fmt::format(", in '{}'", place), loaded.why),
        .notes = {"a migration can give it another place, or accept this with saved.fresh = true"}};
}

void sampleRecording(const std::shared_ptr<const Game>& game, const Recording& recording, i64 count,
    const std::function<void(const World&)>& visit) {
    Session session(game, {.seed = recording.seed.value_or(0), .replay = recording});
    const i64 first = session.world().run.tick;
    for (i64 i = 1; i <= count; ++i) {
        const i64 tick = first + (recording.length() - first) * i / (count + 1) + 1;
        if (tick <= session.world().run.tick) continue;
        while (session.world().run.tick < tick) session.advance();
        visit(session.world());
    }
}

void checkAgainst(
    Project& old, const std::shared_ptr<const Game>& before, Project& now, const std::shared_ptr<const Game>& after) {
    const Diagnostics lost = findLostNames(before, after);
    now.console.errors(lost);
    if (before->content.manifest.id != after->content.manifest.id ||
        before->content.manifest.version > after->content.manifest.version)
        return;

    std::vector<Source> sources;
    for (const luawe::Program::Script& script : before->program.scripts) sources.push_back(script.source);
    luawe::Constructors constructors;
    const std::shared_ptr<const luawe::Program> both = luawe::withRetired(after->program, sources, {}, &constructors);
    old.console.warnings(luawe::forecastLeftovers(*both));
    now.console.warnings(luawe::forecastWhatIsMissed(*both, constructors));

    // What depends on the data shows only in trying it.
    std::vector<std::pair<std::string, Recording>> plays{{"with no input", Recording{.end = i64{10} * ticksPerSecond}}};
    for (const std::string& path : old.files->paths) {
        if (!path.starts_with("tests/") || !path.ends_with(".input")) continue;
        if (Result<Recording> read = Recording::read(path, old.files->read(path), before->content))
            plays.emplace_back("along " + path, std::move(*read));
    }
    std::set<std::string> reported;
    size_t tried = 0;
    for (const auto& [name, recording] : plays) {
        const Sequel sequel{recording, recording.length() / (samplesOfARecording + 1) + 1};
        sampleRecording(before, recording, samplesOfARecording, [&](const World& world) {
            ++tried;
            std::optional<Diagnostic> fault = faultInUpdating(world, after, sequel, now.console);
            if (!fault || !reported.insert(fault->text()).second) return;
            fault->notes.push_back(
                fmt::format("in a save from tick {} of the old game, played {}", world.run.tick, name));
            now.console.error(*fault);
        });
    }
    fmt::print(
        "Tried {} saves of the old game{}.\n", tried, plays.size() > 1 ? "" : ", which has no recordings to play");
}

} // namespace clew
