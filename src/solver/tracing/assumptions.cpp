#include "solver/tracing/assumptions.h"

namespace clew::solver {
namespace {

/// True if any that is new overlaps `opposed`.
bool addOpposed(Names& to, const Names& added, const Names& opposed) {
    bool clashes = false;
    for (const Address& each : added) clashes |= to.insert(each).second && overlaps(opposed, each);
    return clashes;
}

} // namespace

bool overlaps(const Names& addresses, std::string_view address) {
    const std::string_view table = tableOf(address);
    if (table != address || address[0] != 'r') return addresses.contains(address) || addresses.contains(table);
    const auto next = addresses.lower_bound(table);
    return next != addresses.end() && next->starts_with(table);
}

Assumptions::Survey Assumptions::keepingOf(u32 table) const {
    const auto found = tables.find(table);
    return found == tables.end() ? Survey::None : found->second.keeping();
}

void Writes::add(const Writes& more) {
    variables.insert(more.variables.begin(), more.variables.end());
    aspects.insert(more.aspects.begin(), more.aspects.end());
    story.insert(more.story.begin(), more.story.end());
}

bool Assumptions::absorb(const Assumptions& lessons) {
    bool isBroken = false;
    for (const std::string& each : lessons.kept) isBroken |= kept.insert(each).second;
    for (const u32 each : lessons.eagerDraws) isBroken |= eagerDraws.insert(each).second;
    for (const auto& [number, seen] : lessons.tables) {
        TableUse& use = tables[number];
        const Survey before = use.keeping();
        use = {std::max(use.survey, seen.survey), use.isReshaped || seen.isReshaped};
        isBroken |= use.keeping() != before;
    }
    for (const auto& [place, formulas] : lessons.zones) {
        for (const Formula& each : formulas) {
            if (std::ranges::count(zones[place], each) > 0) continue;
            zones[place].push_back(each);
            isBroken = true;
        }
    }
    fresh.insert(lessons.fresh.begin(), lessons.fresh.end());
    skipped.add(lessons.skipped);
    isBroken |= addOpposed(read, lessons.read, silenced);
    isBroken |= addOpposed(silenced, lessons.silenced, read);
    isBroken |= addOpposed(written, lessons.written, presumed);
    isBroken |= addOpposed(written, lessons.silenced, presumed);
    isBroken |= addOpposed(presumed, lessons.presumed, written);
    isBroken |= addOpposed(inspected, lessons.inspected, derived);
    isBroken |= addOpposed(derived, lessons.derived, inspected);
    return isBroken;
}

void Assumptions::beginSearch() { silenced = presumed = derived = {}; }

} // namespace clew::solver
