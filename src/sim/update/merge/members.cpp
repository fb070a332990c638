#include "sim/update/merge/members.h"

#include "core/bytes/hash.h"

#include <algorithm>
#include <unordered_map>

namespace clew::update {
namespace {

/// A list in which no identity is repeated.
struct Roll {
    std::vector<u64> identities;
    std::unordered_map<u64, u32> positions;

    explicit Roll(std::span<const u64> given) {
        std::unordered_map<u64, u64> turns;
        for (const u64 identity : given) {
            identities.push_back(mixBits(identity, turns[identity]++));
            positions[identities.back()] = static_cast<u32>(identities.size() - 1);
        }
    }

    [[nodiscard]] bool has(u64 identity) const { return positions.contains(identity); }
};

} // namespace

std::vector<Pick> mergeMembers(std::span<const u64> base, std::span<const u64> fresh, std::span<const u64> saved) {
    const Roll was(base);
    const Roll is(fresh);
    const Roll own(saved);
    const auto commonIn = [&](const Roll& roll) {
        std::vector<u64> common = roll.identities;
        std::erase_if(common, [&](u64 each) { return !was.has(each) || !is.has(each) || !own.has(each); });
        return common;
    };
    const std::vector<u64> order = commonIn(own) == commonIn(was) ? commonIn(is) : commonIn(own);

    // The new ones that go before each common one, and last those that follow them all.
    std::unordered_map<u64, std::vector<Pick>> before;
    std::vector<Pick> trailing;
    std::optional<u64> last;
    for (u32 i = 0; i < is.identities.size(); ++i) {
        const u64 each = is.identities[i];
        if (!own.has(each) && !was.has(each)) trailing.push_back({true, i});
        if (!own.has(each) || !was.has(each)) continue;
        if (!trailing.empty()) before[each] = std::exchange(trailing, {});
        last = each;
    }

    std::vector<Pick> merged = last ? std::vector<Pick>() : trailing;
    auto next = order.begin();
    for (u64 each : own.identities) {
        if (was.has(each) && !is.has(each)) continue;
        if (was.has(each)) each = *next++;
        if (const auto found = before.find(each); found != before.end())
            merged.insert(merged.end(), found->second.begin(), found->second.end());
        merged.push_back({false, own.positions.at(each)});
        if (each == last) merged.insert(merged.end(), trailing.begin(), trailing.end());
    }
    return merged;
}

u32 positionAfter(const Alignment& moves, u32 position) {
    while (position > 0 && moves[position - 1] == unaligned) --position;
    return position == 0 ? 0 : moves[position - 1] + 1;
}

} // namespace clew::update
