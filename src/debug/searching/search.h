#pragma once

#include "core/crew.h"
#include "debug/searching/stepping.h"
#include "debug/searching/watching.h"

namespace clew::debug {

struct Stop {
    enum class Reason : u8 { Step, Breakpoint, Change, Error, Pause, Start, Reload };
    Moment moment;
    Reason reason = Reason::Step;
    std::string text; ///< For the author, if the reason does not say it all.
    int breakpoint = 0;
    std::optional<Diagnostic> error;
};

/// What a search looks through, and for.
struct Hunt {
    Timeline timeline;
    Breakpoints breakpoints;
    std::vector<std::shared_ptr<Watch>> watches;
    bool stopsOnErrors = true;
    bool passesBreakpoints = false;   ///< Going backward. Their hits are still counted down.
    std::map<i64, Diagnostic> errors; ///< The first of each tick that had any.
    /// Gets a breakpoint's message, and how much its tick had printed by then.
    std::function<void(Moment moment, size_t printed, const std::string& message)> log;
};

/// Looks for the next place to stop, or the last. It passes over what a Scout or a Sieve finds nothing
/// in.
class Search final : public Watching {
public:
    enum class Direction : u8 { Forward, Backward };
    Search(Hunt& hunt, const Stop& from, Direction direction, const std::optional<Stride>& stride);

    std::optional<Stop> found;

    /// Goes a little further.
    void work();
    /// Whether it has gone forward through all that has been played.
    [[nodiscard]] bool hasCaughtUp() const { return !backward_ && next_ >= hunt_.timeline.end(); }
    /// Goes through the tick that has just been played. `wasMet` is what the Sieve said of it.
    void follow(bool wasMet);
    /// The watches are not those that it began with.
    void beginAgain() {
        segment_.reset();
        scouted_.clear();
    }
    /// How far it has got.
    [[nodiscard]] i64 tick() const { return next_; }

private:
    struct Hit {
        Stop stop;
        Breakpoint* counted = nullptr;
    };

    void workForward();
    void workBackward();
    [[nodiscard]] bool isStep() const { return forwardStep_ || backwardStep_; }
    void scoutFrom(i64 tick);
    /// Whether those ticks, which are in one segment, may have a place to stop.
    bool sift(i64 first, i64 end);
    void scan(i64 first, i64 end);

    void attach(luawe::Vm& vm) override;
    void reach(Tick& tick, const Point& point) override;
    void meetChange(const std::string& change, Moment moment, std::string_view by) override;
    void meetBreakpoints(Tick& tick, u32 pc);
    void leaveBreakpoints(Tick& tick, u32 pc);
    void add(Stop stop, Breakpoint* counted = nullptr);
    [[nodiscard]] bool isSought(Moment moment) const { return backward_ ? moment < from_ : moment > from_; }

    Hunt& hunt_;
    Moment from_;
    bool isFromChange_;
    bool backward_;
    std::optional<ForwardStep> forwardStep_;
    std::optional<BackwardStep> backwardStep_;
    i64 began_;
    i64 next_; ///< Forward, the first tick that is left. Backward, the last.
    bool hasBegun_ = false;
    std::vector<Hit> hits_; ///< Backward, those of this stretch that may be the one.

    World world_;
    Timeline::Segment segment_; ///< The one that `world_` has been run from.
    const Breakpoints::Marks* marks_ = nullptr;
    bool hasFailed_ = false;
    std::optional<Crew> crew_;
    std::vector<World> scoutsWorlds_;
    std::map<i64, bool> scouted_; ///< By where a segment begins: whether it may have a place to stop.
};

} // namespace clew::debug
