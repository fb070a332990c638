#include "tool/playtest/run.h"

#include "core/serialise/serialiser.h"
#include "session/session.h"
#include "sim/saves/exact.h"

#include <algorithm>

namespace clew::playtest {
namespace {

using EventKind = InputEvent::Kind;

constexpr double secondsToShrink = 30;

/// A save that is being tried. The game goes on for a while, and then the save must come to the same.
struct Twin {
    static constexpr i64 ticksFollowed = 30;

    i64 tick = 0;
    u64 hash = 0;
    std::string bytes;

    /// About one tick in 250. It depends on no input, so a failure stays where it is while the input shrinks.
    static bool isDue(u64 seed, i64 tick) { return Random(seed ^ (static_cast<u64>(tick) << 32)).below(250) == 0; }

    [[nodiscard]] std::optional<std::string> difference(const Session& session) const {
        World world;
        if (const std::optional<std::string> why = errorOf([&] { world = load(session.world().game, bytes).world; }))
            return fmt::format("a save at tick {} does not load: {}", tick, *why);
        if (clew::hash(world) != hash) return fmt::format("a save at tick {} loads as another game", tick);
        const Recording played = session.recording();
        while (world.run.tick < session.world().run.tick) step(world, played.inputAt(world.run.tick));
        if (clew::hash(world) == played.checks.back().hash) return std::nullopt;
        return fmt::format("a save at tick {} goes on differently from the game that made it", tick);
    }
};

void dropLines(Failure& best, const std::function<bool(const Recording&)>& stillFails, bool& shrank) {
    for (size_t run = std::bit_ceil(best.input.lines.size()); run > 0; run /= 2) {
        for (size_t at = 0; at < best.input.lines.size();) {
            Recording fewer = best.input;
            fewer.lines.erase(fewer.lines.begin() + static_cast<ptrdiff_t>(at),
                fewer.lines.begin() + static_cast<ptrdiff_t>(std::min(at + run, fewer.lines.size())));
            if (stillFails(fewer))
                shrank = true;
            else
                at += run;
        }
    }
}

void closeGaps(Failure& best, i64 firstTick, const std::function<bool(const Recording&)>& stillFails, bool& shrank) {
    const std::vector<Recording::Line>& lines = best.input.lines;
    for (size_t at = 0; at < lines.size(); ++at) {
        const auto gap = [&] {
            return at < lines.size() ? lines[at].tick - (at == 0 ? firstTick : lines[at - 1].tick + 1) : 0;
        };
        for (i64 cut = gap(); cut > 0; cut = std::min(cut / 2, gap())) {
            Recording sooner = best.input;
            for (Recording::Line& line : std::span(sooner.lines).subspan(at)) line.tick -= cut;
            shrank |= stillFails(sooner);
        }
    }
}

} // namespace

// Some runs mash and some dawdle, and each has actions that it favours.
std::vector<Recording::Line> randomLines(const World& start, u64 seed, i64 ticks) {
    const Content& content = start.game->content;
    constexpr std::array<double, 8> textSizes = {1, 1, 3, 0.5, 1.5, 2, 1.25, 0.75};
    Settings settings = start.run.settings;
    settings.textSize = textSizes[seed % textSizes.size()];
    std::vector<Recording::Line> lines = {
        {start.run.tick, {EventKind::Blur}}, {start.run.tick, {EventKind::Settings, serialiseByName(settings)}}};

    Random random(seed);
    const u64 pause = u64{3} << random.below(5);
    std::vector<double> weights(content.actions.size());
    for (double& weight : weights) weight = 0.05 + maths::pow(random.number(), 2);
    std::vector<i64> heldUntil(content.actions.size());
    const i64 end = start.run.tick + ticks;
    const auto after = [&](i64 tick, u64 most) { return tick + 1 + static_cast<i64>(random.below(most)); };
    for (i64 tick = after(start.run.tick, pause); tick < end; tick = after(tick, pause)) {
        const u64 choice = random.below(20);
        const auto x = static_cast<double>(random.below(content.manifest.width));
        const auto y = static_cast<double>(random.below(content.manifest.height));
        const size_t action = random.weighted(weights).value_or(0);
        if (choice < 5) {
            lines.push_back({tick, {choice < 3 ? EventKind::Click : EventKind::Point, {}, x, y}});
        } else if (choice == 5) {
            const std::array<InputEvent, 4> others = {{{EventKind::Wheel, {}, 0, 1}, {EventKind::Wheel, {}, 0, -1},
                {EventKind::Type, "é"}, {EventKind::Type, "\b"}}};
            lines.push_back({tick, others[random.below(others.size())]});
        } else if (tick > heldUntil[action]) {
            heldUntil[action] = after(tick, u64{4} << random.below(6));
            lines.push_back({tick, {EventKind::Down, content.actions[action].id}});
            lines.push_back({heldUntil[action], {EventKind::Up, content.actions[action].id}});
        }
    }
    std::ranges::stable_sort(lines, {}, &Recording::Line::tick);
    return lines;
}

std::optional<Failure> playThrough(
    const std::shared_ptr<const Game>& game, Recording input, luawe::Trace* trace, const Watcher& watch) {
    Session session(game, {.seed = *input.seed, .replay = input, .trace = trace});
    const World& world = session.world();
    std::optional<Twin> twin;
    while (world.run.tick < input.length()) {
        Requests requests = session.advance();
        if (requests.quit) break;
        if (twin && (world.run.tick == twin->tick + Twin::ticksFollowed || world.run.tick == input.length())) {
            if (std::optional<std::string> difference = twin->difference(session)) {
                requests.errors.push_back({.message = std::move(*difference),
                    .notes = {"this is a fault in Clew or in a kit, and not in the game's scripts"}});
            }
            twin.reset();
        }
        if (!requests.errors.empty()) {
            input.end = world.run.tick;
            input.cutAt(*input.end);
            return Failure{std::move(input), std::move(requests.errors[0])};
        }
        if (!twin && Twin::isDue(*input.seed, world.run.tick)) twin = Twin{world.run.tick, hash(world), save(world)};
        if (!watch(world, !session.owesAnswer())) break;
    }
    return std::nullopt;
}

Failure shrink(const std::shared_ptr<const Game>& game, Failure best) {
    const Stopwatch stopwatch;
    const auto hasTime = [&] { return stopwatch.seconds() < secondsToShrink; };
    const auto stillFails = [&](const Recording& input) {
        if (!hasTime()) return false;
        std::optional<Failure> found = playThrough(game, input, nullptr, [&](const World&, bool) { return hasTime(); });
        const bool isSame = found && found->isLike(best);
        if (isSame) best = std::move(*found);
        return isSame;
    };
    const i64 firstTick = best.input.from.empty() ? 0 : load(game, best.input.from).world.run.tick;
    for (bool shrank = true; std::exchange(shrank, false) && hasTime();) {
        dropLines(best, stillFails, shrank);
        closeGaps(best, firstTick, stillFails, shrank);
    }
    return best;
}

} // namespace clew::playtest
