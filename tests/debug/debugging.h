#pragma once

#include "debug/debugger.h"
#include "debug/running/edit.h"
#include "session/session.h"
#include "support/playing.h"

namespace clew::testing {

/// A session under a debugger, whose segments are short, so that small tests cross them.
struct Debugging {
    using Direction = debug::Debugger::Direction;
    using Sort = debug::Stride::Sort;

    explicit Debugging(const std::string& script) : Debugging(Files{{"main.luau", script}}) {}
    explicit Debugging(
        Files files, debug::Timeline::Limits limits = {.ticksInSegment = 7}, std::optional<Recording> replay = {})
        : Debugging(gameOf(std::move(files), {.stepWithLines = debug::stepWithLines}), limits, std::move(replay)) {}
    Debugging(const std::shared_ptr<const Game>& game, debug::Timeline::Limits limits, std::optional<Recording> replay)
        : debugger(limits) {
        debugger.print = [this](std::string_view text) { printed += text; };
        debugger.breakpoints().bindTo(game);
        options.seed = replay ? replay->seed.value_or(0) : 0;
        options.replay = std::move(replay);
        session.emplace(game, options);
    }

    void breakAt(std::vector<debug::Breakpoint> breakpoints, const std::string& file = "main.luau") {
        debugger.breakpoints().set(file, std::move(breakpoints));
    }
    /// Until it stops, or has played that many ticks. Gives "tick:line", or "playing".
    std::string settle(i64 lastTick = 600) {
        while (!debugger.stop() && !debugger.isOver() &&
               (debugger.isSearching() || session->world().run.tick < lastTick)) {
            if (debugger.isPlaying()) session->advance();
            debugger.work();
        }
        return where();
    }
    std::string where() const {
        if (!debugger.stop()) return "playing";
        const std::vector<debug::CallInfo> calls = stack();
        return fmt::format("{}:{}", debugger.stop()->moment.tick, calls.empty() ? 0 : calls[0].line);
    }
    std::string playTo(i64 tick) {
        std::string place = settle(tick);
        debugger.pause();
        return place;
    }
    std::string go(Direction direction = Direction::Forward) {
        debugger.resume(direction);
        return settle();
    }
    std::string back() { return go(Direction::Backward); }
    std::string stride(Sort sort, Direction direction = Direction::Forward) {
        debugger.stride(sort, debug::runningTaskOf(*debugger.snapshot()), direction);
        return settle(session->world().run.tick + 600);
    }

    std::vector<debug::CallInfo> stack() const {
        return debug::callsOf(*debugger.snapshot(), debug::runningTaskOf(*debugger.snapshot()));
    }
    debug::Context context() const { return stack().empty() ? debug::Context() : stack()[0].context; }
    std::string value(std::string_view expression) {
        std::string summary;
        return errorOf([&] { summary = debugger.evaluate(expression, context()).summary; }).value_or(summary);
    }
    void run(std::string_view line) { debugger.run(*session, line, context()); }
    void watch(std::string_view path) {
        debugger.setWatches({debugger.makeWatch(debug::itemNamed(debugger.snapshot(), context(), path).value())});
    }
    /// Each stop in that direction, with its text, until there is none.
    std::string changes(Direction direction, int most = 20) {
        std::string all;
        for (int i = 0; i < most && go(direction) != "playing"; ++i) {
            if (debugger.stop()->reason != debug::Stop::Reason::Change) break;
            all += fmt::format("{} {}\n", where(), debugger.stop()->text);
        }
        return all;
    }

    debug::Debugger debugger;
    Session::Options options{.step = [this](World& world, const Input& input) { return debugger.step(world, input); }};
    std::optional<Session> session;
    std::string printed;
};

} // namespace clew::testing
