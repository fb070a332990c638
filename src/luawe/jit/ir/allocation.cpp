#include "luawe/jit/ir/allocation.h"

namespace clew::luawe::jit {
namespace {

/// From the node that first sets a value to the last that may need it.
struct Interval {
    u32 begin = 0;
    u32 end = 0;
    float weight = 0; ///< About how often it is used.

    [[nodiscard]] float density() const { return weight / static_cast<float>(end - begin + 1); }
};

Temp definedBy(const Node& node, size_t position) {
    if (node.code == Code::Set) return node.in[0];
    return node.code > Code::Variable && node.rep != Rep::None ? static_cast<Temp>(position) : 0;
}

std::vector<Interval> findIntervals(const Region& region, Allocation& allocation) {
    const std::vector<Node>& nodes = region.nodes;
    std::vector<u32> loopEnds(region.labels);
    for (u32 i = 0; i < nodes.size(); ++i) {
        if (nodes[i].code == Code::LoopEnd) loopEnds[nodes[i].target] = i;
    }
    std::vector<Interval> intervals(nodes.size());
    std::vector<u32> loops;
    for (u32 i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[i];
        if (node.code == Code::Loop) loops.push_back(i);
        if (node.code == Code::LoopEnd) loops.pop_back();
        const auto weight = static_cast<float>(1U << 3 * std::min<size_t>(loops.size(), 8));
        if (const Temp made = definedBy(node, i); made && intervals[made].begin == 0) intervals[made] = {i, i, weight};
        region.forEachInput(node, [&](Temp input, bool isForExit) {
            Interval& interval = intervals[input];
            ++allocation.homes[input].uses;
            interval.weight += isForExit ? 0 : weight;
            // What was made outside a loop is needed in every round.
            const auto outermost = std::ranges::upper_bound(loops, interval.begin);
            interval.end = std::max(interval.end, outermost == loops.end() ? i : loopEnds[nodes[*outermost].target]);
        });
    }
    return intervals;
}

/// Gives cells to the values that got no register.
void assignCells(const std::vector<Temp>& order, const std::vector<Interval>& intervals, Allocation& allocation) {
    std::vector<u32> takenUntil;
    for (const Temp temp : order) {
        if (allocation.homes[temp].reg >= 0) continue;
        auto cell = std::ranges::find_if(takenUntil, [&](u32 end) { return end < intervals[temp].begin; });
        if (cell == takenUntil.end()) cell = takenUntil.emplace(cell);
        *cell = intervals[temp].end;
        allocation.homes[temp].cell = static_cast<i32>(cell - takenUntil.begin());
    }
    allocation.cells = static_cast<i32>(takenUntil.size());
}

} // namespace

Allocation allocate(const Region& region, const std::array<u64, 5>& usable) {
    const std::vector<Node>& nodes = region.nodes;
    Allocation allocation{std::vector<Allocation::Home>(nodes.size()), std::vector<u64>(nodes.size())};
    const std::vector<Interval> intervals = findIntervals(region, allocation);
    std::array<Temp, 64> holders{};
    u64 taken = 0;
    std::vector<Temp> order;
    for (u32 i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[i];
        if (node.code <= Code::Variable) continue;
        for (u64 rest = taken; rest != 0; rest &= rest - 1) {
            const int reg = std::countr_zero(rest);
            if (intervals[holders[reg]].end <= i) taken &= ~(u64{1} << reg);
        }
        allocation.across[i] = taken;
        const Temp made = definedBy(node, i);
        if (!made || intervals[made].begin != i) continue;
        order.push_back(made);

        const u64 allowed = usable[static_cast<size_t>(nodes[made].rep)];
        const u64 free = allowed & ~taken;
        // An operation is shortest when it can leave its result where its first operand was.
        int reg = allocation.homes[node.in[node.code == Code::Set ? 1 : 0]].reg;
        if (reg < 0 || (free >> reg & 1) == 0) reg = free != 0 ? std::countr_zero(free) : -1;
        if (reg < 0) {
            Temp cheapest = made;
            for (u64 rest = allowed; rest != 0; rest &= rest - 1) {
                const Temp holder = holders[std::countr_zero(rest)];
                if (intervals[holder].density() < intervals[cheapest].density()) cheapest = holder;
            }
            reg = std::exchange(allocation.homes[cheapest].reg, -1);
        }
        if (reg < 0) continue;
        allocation.homes[made].reg = reg;
        holders[reg] = made;
        taken |= u64{1} << reg;
        allocation.usedRegisters |= taken;
    }
    assignCells(order, intervals, allocation);
    return allocation;
}

} // namespace clew::luawe::jit
