#include "tool/live.h"

#include "player/player.h"
#include "sim/saves/save.h"
#include "tool/commands.h"

#include <SDL3/SDL_events.h>

namespace clew {
namespace {

/// A kit needs a few to go back to the place that a save names.
constexpr int trialTicks = 3;

/// The thing that a kit has made the player's, or else the one that the camera follows.
const Thing* heroOf(const Play& play) {
    const Thing* hero = play.things.pool.find(play.camera.target);
    play.things.pool.forEach([&](Id<Thing>, const Thing& thing) { hero = !hero && thing.permanent ? &thing : hero; });
    return hero;
}

void keepPlace(const Play& before, Play& after) {
    const Thing* was = heroOf(before);
    auto* hero = const_cast<Thing*>(heroOf(after));
    if (!was || !hero || was->kind != hero->kind || before.state.place != after.state.place) return;
    hero->x = was->x, hero->y = was->y;
    if (after.camera.target) after.camera.x = before.camera.x, after.camera.y = before.camera.y;
}

Result<Successor> unlessRefused(const std::function<Result<Successor>()>& attempt) {
    std::optional<Result<Successor>> result;
    if (std::optional<std::string> why = refusalOf([&] { result = attempt(); })) return Diagnostic{.message = *why};
    return *result;
}

} // namespace

Result<Successor> carryOver(const World& world, const std::shared_ptr<const Game>& game) {
    return unlessRefused([&]() -> Result<Successor> {
        const Start start{world.run.seed, world.run.settings, world.run.profile};
        if (game->fingerprint == world.game->fingerprint &&
            game->content.manifest.id == world.game->content.manifest.id)
            return Successor{game, save(load(game, save(world), start).world), "reloaded"};
        // Loading would give the same error, but not as a place in a file.
        World fresh(game, start);
        if (const Requests first = step(fresh, {}); !first.errors.empty()) return first.errors[0];

        World next = load(game, save(world), start).world;
        std::string printed;
        for (int i = 0; i < trialTicks; ++i) {
            const Requests requests = step(next, {});
            if (!requests.errors.empty()) return requests.errors[0];
            printed += requests.printed;
        }
        fmt::print("{}", printed);
        keepPlace(world.play, next.play);
        return Successor{game, save(next), "reloaded, from the named data; F8 plays this run again instead"};
    });
}

Recording Played::with(const Session& session) const {
    Recording latest = session.recording();
    Recording whole = earlier_.value_or(latest);
    if (earlier_) whole.lines.insert(whole.lines.end(), latest.lines.begin(), latest.lines.end());
    whole.end = latest.end;
    whole.checks.clear(), whole.expectations.clear();
    return whole;
}

void Played::keep(const Session& session) { earlier_ = with(session); }

Result<Successor> Played::replay(const Session& session, const std::shared_ptr<const Game>& game) const {
    return unlessRefused([&]() -> Result<Successor> {
        const Recording whole = with(session);
        Session again(game, {.seed = *whole.seed, .replay = whole});
        while (again.isReplaying()) {
            if (Requests requests = again.advance(); !requests.errors.empty()) {
                requests.errors[0].notes.push_back(fmt::format("in tick {} of the replay", again.world().run.tick));
                return requests.errors[0];
            }
        }
        return Successor{game, save(again.world()),
            fmt::format("played this run's {:.0f} seconds again", toSeconds(again.world().run.tick))};
    });
}

std::optional<Successor> LiveReload::beforeFrame(Player& player) {
    if (!player.takesKey)
        player.takesKey = [this](const SDL_Event& event) {
            return event.key.scancode == SDL_SCANCODE_F8 && (replays_ = true);
        };
    const bool replays = std::exchange(replays_, false);
    if (!watch_.hasChanged() && !replays) return std::nullopt;

    // Its console is not the run's, whose exit status a mistake that is mended should not spoil.
    Project project(tool_, named_);
    const std::shared_ptr<const Game> game = project.import();
    if (!game) {
        player.messages.mistake = project.console.firstError();
        return std::nullopt;
    }
    Result<Successor> next = replays ? played_.replay(player.session, game) : carryOver(player.session.world(), game);
    if (!next) {
        project.console.error(next.problem());
        player.messages.mistake = next.problem();
        return std::nullopt;
    }
    fmt::print(stderr, "{}\n", next->notice);
    played_.keep(player.session);
    return std::move(*next);
}

} // namespace clew
