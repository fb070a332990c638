#include "solver/sets/space.h"

namespace clew::solver {
namespace {

/// The clocks' bits alternate, so that a set in which two run in step is small.
constexpr u32 firstClockLevel = 1 << 24;

u32 levelOfClock(u8 clock, u32 bit) { return firstClockLevel + bit * Timer::limit + clock; }

std::vector<u8> eachClock(Clocks clocks) {
    std::vector<u8> all;
    for (u8 clock = 0; clock < Timer::limit; ++clock) {
        if (clocks >> clock & 1) all.push_back(clock);
    }
    return all;
}

} // namespace

std::vector<Diagram::Literal> Space::makeRoom(Setting setting) {
    levels_.resize(std::max<size_t>(levels_.size(), setting.variable + 1));
    std::vector<Diagram::Literal> added;
    while (setting.value >> levels_[setting.variable].size() != 0)
        added.push_back({levels_[setting.variable].emplace_back(levelCount_++)});
    return added;
}

void Space::forgetVariables() {
    levels_.clear();
    levelCount_ = 0;
}

Set Space::where(const Assignment& assignment, std::span<const Countdown> clocks) {
    std::vector<Diagram::Literal> literals;
    for (const auto [variable, value] : assignment) {
        for (size_t bit = 0; bit < widthOf(variable); ++bit)
            literals.push_back({levels_[variable][bit], (value >> bit & 1) != 0});
    }
    for (const Countdown each : clocks) {
        const u32 ticks = std::min(each.ticks, (1U << clockWidth) - 1);
        for (u32 bit = 0; bit < clockWidth; ++bit)
            literals.push_back({levelOfClock(each.clock, bit), (ticks >> bit & 1) != 0});
    }
    return diagram.cube(std::move(literals));
}

Set Space::only(const Point& point, Clocks clocks) {
    std::vector<Diagram::Literal> literals;
    for (u32 level = 0; level < levelCount_; ++level)
        literals.push_back({level, std::ranges::binary_search(point, level)});
    std::vector<Countdown> times;
    for (const u8 clock : eachClock(clocks)) times.push_back({clock, ticksIn(point, clock)});
    return diagram.cube(std::move(literals)) & where({}, times);
}

Set Space::release(const Set& set, const Assignment& variables, Clocks clocks) {
    if (set.empty() || (variables.empty() && clocks == 0)) return set;
    std::vector<Countdown> times;
    for (const u8 clock : eachClock(clocks)) times.push_back({clock});
    Assignment firsts = variables;
    for (Setting& each : firsts) each.value = 0;
    return diagram.release(set, where(firsts, times));
}

Set Space::afterWaiting(const Set& set, Clocks clocks, bool isBackward) {
    static_assert(Timer::limit == 8, "each clock has a lane");
    return diagram.slide(set, {firstClockLevel, clockWidth, clocks}, isBackward);
}

Space::Point Space::pick(Set set, Clocks clocks) {
    for (u32 bit = clockWidth; bit-- > 0;) {
        for (const u8 clock : eachClock(clocks)) {
            if (const Set high = set & diagram.cube({{levelOfClock(clock, bit), true}}); !high.empty()) set = high;
        }
    }
    return diagram.pick(set);
}

u32 Space::valueIn(const Point& point, u32 variable) const {
    u32 value = 0;
    for (size_t bit = 0; bit < widthOf(variable); ++bit)
        value |= std::ranges::binary_search(point, levels_[variable][bit]) ? 1U << bit : 0;
    return value;
}

u32 Space::ticksIn(const Point& point, u8 clock) {
    u32 ticks = 0;
    for (u32 bit = 0; bit < clockWidth; ++bit)
        ticks |= std::ranges::binary_search(point, levelOfClock(clock, bit)) ? 1U << bit : 0;
    return ticks;
}

std::optional<Space::Point> Space::earlier(const Point& point, Clocks clocks, u32 ticks) {
    Point made(point.begin(), std::ranges::lower_bound(point, firstClockLevel));
    for (const u8 clock : eachClock(clocks)) {
        const u32 left = ticksIn(point, clock) + ticks;
        if (left >> clockWidth != 0) return std::nullopt;
        for (u32 bit = 0; bit < clockWidth; ++bit) {
            if (left >> bit & 1) made.push_back(levelOfClock(clock, bit));
        }
    }
    std::ranges::sort(made);
    return made;
}

double Space::count(const Set& set) { return diagram.count(release(set, {}, 0xFF), levelCount_); }

} // namespace clew::solver
