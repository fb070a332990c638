#include "tool/live/live.h"

#include "player/player.h"
#include "sim/saves/save.h"
#include "tool/commands.h"

#include <SDL3/SDL_events.h>

namespace clew {
namespace {

Result<Successor> unlessRefused(const std::function<Result<Successor>()>& attempt) {
    std::optional<Result<Successor>> result;
    if (std::optional<std::string> why = errorOf([&] { result = attempt(); })) return Diagnostic{.message = *why};
    return *result;
}

} // namespace

Result<Successor> carryOver(const World& world, const std::shared_ptr<const Game>& game, int trialTicks) {
    return unlessRefused([&]() -> Result<Successor> {
        const Start start{world.run.seed, world.run.settings, world.run.profile};
        Loaded loaded;
        if (const std::optional<std::string> why = errorOf([&] { loaded = load(game, save(world), start); })) {
            // A new game gives the same error as a place in a file.
            World fresh(game, start);
            const Requests first = step(fresh, {});
            return first.errors.empty() ? Diagnostic{.message = *why} : first.errors[0];
        }

        World trial = loaded.world;
        for (int i = 0; i < trialTicks && loaded.route != Loaded::Route::Exact; ++i) {
            if (const Requests requests = step(trial, {}); !requests.errors.empty()) return requests.errors[0];
        }
        std::string notice = "reloaded";
        if (loaded.route == Loaded::Route::Named) {
            notice += fmt::format(" from the named data, since {}; F8 plays this run again instead", loaded.why);
        } else if (const Diagnostics& old = loaded.leftovers.empty() ? loaded.warnings : loaded.leftovers;
            !old.empty()) {
            notice += fmt::format(", but at {}:{} {}", old[0].file, old[0].line, old[0].message);
        }
        return Successor{game, save(loaded.world), std::move(notice)};
    });
}

Recording Played::with(const Session& session) const {
    Recording latest = session.recording();
    Recording whole = earlier_.value_or(latest);
    if (earlier_) {
        whole.cutAt(session.firstTick());
        whole.lines.insert(whole.lines.end(), latest.lines.begin(), latest.lines.end());
    }
    whole.end = latest.end;
    whole.checks.clear();
    whole.expectations.clear();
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
            fmt::format("played this run's {:.0f} seconds again", toSeconds(again.world().run.tick)), false};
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
