#pragma once

#include "debug/looking/items.h"
#include "debug/looking/stacks.h"
#include "debug/searching/likeness.h"
#include "debug/searching/search.h"

namespace clew {
class Session;
}

namespace clew::debug {

/// Breakpoints and steps in both directions, over all that a Session has played. It knows no protocol and no window.
///
/// The game always finishes its tick. A stop is a moment in the run's past, shown by a snapshot, so whoever drives this
/// has an ordinary loop: advance the session while `isPlaying`, call `work` while `isSearching`, and otherwise wait.
class Debugger {
public:
    using Direction = Search::Direction;

    explicit Debugger(Timeline::Limits limits = {});
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;
    ~Debugger() = default;

    /// Gets what the game prints, once the point where it did so has been passed, and breakpoints' messages.
    std::function<void(std::string_view text)> print = [](std::string_view) {};
    /// Gets the debugger's own remarks, each a sentence.
    std::function<void(const std::string& text)> remark = [](const std::string&) {};

    /// For Session::Options::step. It takes what is printed, and a wish to quit, out of the requests.
    Requests step(World& world, const Input& input);
    void work();
    /// Before another session begins. The breakpoints by line stay.
    void forgetRun();

    [[nodiscard]] bool isPlaying() const { return !stop_ && !isSearching() && !hasQuit_; }
    [[nodiscard]] bool isSearching() const { return search_ && !search_->hasCaughtUp(); }
    /// The game has quit, and there is nothing left to stop at.
    [[nodiscard]] bool isOver() const { return !stop_ && !isSearching() && hasQuit_; }
    /// Whether the last tick that was played had an error.
    [[nodiscard]] bool hasJustFailed() const { return hunt_.errors.contains(hunt_.timeline.end() - 1); }
    [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
    /// It grows with each stop, and not with a change that is made at one.
    [[nodiscard]] u64 stops() const { return stops_; }
    /// Of the last stop. It is another after a change.
    [[nodiscard]] const std::shared_ptr<Snapshot>& snapshot() const { return snapshot_; }
    /// The same, fit to be drawn. Null unless it is stopped or searching.
    [[nodiscard]] const World* picture() const { return stop_ || isSearching() ? &picture_ : nullptr; }
    /// Whether no tick has been played after the stop's.
    [[nodiscard]] bool isAtPresent() const { return stop_ && stop_->moment.tick + 1 == hunt_.timeline.end(); }

    Timeline& timeline() { return hunt_.timeline; }
    Breakpoints& breakpoints() { return hunt_.breakpoints; }
    void stopOnErrors(bool stops) { hunt_.stopsOnErrors = stops; }
    /// While this is set, going backward stops at no breakpoint by line.
    void passBreakpoints(bool passes) { hunt_.passesBreakpoints = passes; }
    /// For an item that has a target, at this stop. Refuses what cannot be watched.
    std::shared_ptr<Watch> makeWatch(const Item& item);
    void setWatches(std::vector<std::shared_ptr<Watch>> watches);
    [[nodiscard]] const std::vector<std::shared_ptr<Watch>>& watches() const { return hunt_.watches; }

    // These two refuse unless it is stopped. Going forward through the past plays the same input again.
    void resume(Direction direction);
    /// Backward, a step in goes to the task's last statement at any depth, and the other two go over calls.
    void stride(Stride::Sort sort, Id<Task> task, Direction direction);
    /// At the end of the tick that it has got to.
    void pause();
    /// Stops at the end of a tick that has been played. Breakpoints count their hits anew from there.
    void goTo(i64 tick);

    /// On a copy, so it changes nothing. Refuses a statement, and a line that fails.
    Item evaluate(std::string_view typed, const Context& context);
    /// A line of the console. A statement changes the game, and so does a call at the present. A change forgets all
    /// that was played after it.
    Item run(Session& session, std::string_view typed, const Context& context);
    /// Has the game go on from the end of the stop's tick, with new input. The ticks after it are forgotten.
    void branch(Session& session);

    /// For a reload while it is stopped: the World to carry over, which is that of the start of the stop's tick.
    const World& worldToCarry();
    /// `session` has begun from that, in the new code. This runs the tick again there, and stops at the same place.
    void goOnIn(Session& session);

private:
    void checkIsStopped() const;
    [[nodiscard]] const Stop& stopped() const;
    void stopAt(Stop stop);
    void pauseAt(i64 tick);
    void takeSnapshot(Moment& moment);
    void takeFound();
    void noteChangeAt(i64 tick, const Game& game);
    void printUpTo(i64 tick, size_t size);
    Item tryLine(const Line& line, std::string_view typed, const Context& context);

    Hunt hunt_;
    std::optional<Search> search_;
    std::optional<Stop> stop_;
    std::shared_ptr<Snapshot> snapshot_;
    World picture_;
    u64 stops_ = 0;
    std::string printed_; ///< By the last tick that was played.
    size_t passedOn_ = 0;
    bool hasQuit_ = false;
    bool wantsPause_ = false; ///< Before any tick was played.
};

} // namespace clew::debug
