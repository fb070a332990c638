#pragma once

#include "debug/searching/watch.h"

namespace clew::debug {

/// A pass that follows data breakpoints. A change shows at the point after the one that made it, and is told of with
/// the one that made it.
class Watching : public Points {
protected:
    ~Watching() = default;

    /// `world` is at the start of the segment.
    void beginWatching(std::vector<std::shared_ptr<Watch>> watches, const Timeline::Segment& segment, World& world);
    /// For each point.
    void followWatches(Tick& tick, const Point& point);
    /// `by` is empty if a script makes it.
    virtual void meetChange(const std::string& change, Moment moment, std::string_view by) = 0;

    Moment endOfTick;

private:
    void replaced(Tick& tick) override;
    void sweeps(luawe::Vm& vm) override;

    std::vector<std::shared_ptr<Watch>> watches_;
    std::map<const Watch*, Moment> lastInFrame_; ///< For a watch on a local.
    bool lastMayHaveWritten_ = false;
    bool lastWasScript_ = false;
    Phase lastPhase_ = Phase::Listening;
};

} // namespace clew::debug
