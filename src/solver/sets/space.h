#pragma once

#include "solver/playing/driver.h"
#include "solver/sets/diagram.h"

namespace clew::solver {

/// A variable, and the position of one of its values.
struct Setting {
    u32 variable = 0;
    u32 value = 0;
    auto operator<=>(const Setting&) const = default;
};
using Assignment = std::vector<Setting>;
/// A bit for each clock.
using Clocks = u8;

/// How states are written in bits: each variable's value, of which the first is 0, and below those the clocks.
class Space {
public:
    using Point = Diagram::Point;
    /// About 19 hours.
    static constexpr u32 clockWidth = 22;

    Diagram diagram;

    /// Gives the bits that this adds, each of which is 0 in every state so far.
    std::vector<Diagram::Literal> makeRoom(Setting setting);
    /// No set that was made before means anything afterwards.
    void forgetVariables();
    [[nodiscard]] size_t widthOf(u32 variable) const {
        return variable < levels_.size() ? levels_[variable].size() : 0;
    }

    Set where(const Assignment& assignment, std::span<const Countdown> clocks = {});
    /// The one in which every variable has its first value.
    Set origin() { return only({}, 0); }
    Set only(const Point& point, Clocks clocks);
    /// Lets those variables and clocks be anything.
    Set release(const Set& set, const Assignment& variables, Clocks clocks);
    /// With all that time leads to before any of the clocks passes 0, or backward all that lead to them.
    Set afterWaiting(const Set& set, Clocks clocks, bool isBackward);

    /// It has as much time left as any.
    Point pick(Set set, Clocks clocks);
    [[nodiscard]] u32 valueIn(const Point& point, u32 variable) const;
    static u32 ticksIn(const Point& point, u8 clock);
    /// Nothing if a clock cannot hold so much.
    static std::optional<Point> earlier(const Point& point, Clocks clocks, u32 ticks);
    /// Whatever their clocks say.
    double count(const Set& set);

private:
    std::vector<std::vector<u32>> levels_;
    u32 levelCount_ = 0;
};

} // namespace clew::solver
