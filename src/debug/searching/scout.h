#pragma once

#include "debug/searching/watching.h"

namespace clew::debug {

/// Finds whether one segment may have a place to stop. It shares nothing that changes, so each core can run one.
class Scout final : public Watching {
public:
    /// `breakpoints` are their instructions, in order. Their conditions are taken to hold. For a step, they are those
    /// of every statement.
    Scout(Timeline::Segment segment, std::vector<u32> breakpoints, std::span<const std::shared_ptr<Watch>> watches,
        bool isStep);

    /// It runs in `world`, since copying into one that has been used is several times as quick.
    bool mayFindAny(const Timeline& timeline, World& world);

private:
    void attach(luawe::Vm& vm) override;
    void reach(Tick& tick, const Point& point) override;
    void meetChange(const std::string& /*change*/, Moment /*moment*/, std::string_view /*by*/) override {
        hasFound_ = true;
    }

    Timeline::Segment segment_;
    std::vector<u32> breakpoints_;
    std::vector<std::shared_ptr<Watch>> copies_;
    bool interprets_;
    bool hasFound_ = false;
};

} // namespace clew::debug
