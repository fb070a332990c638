#include "solver/ledger.h"

#include <numeric>

namespace clew::solver {
namespace {

/// A counter whose very value matters is followed this far.
constexpr double pinnedLimit = 1024;

} // namespace

std::optional<u32> Ledger::find(const Address& address) const {
    const auto found = numbers_.find(address);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

u32 Ledger::add(const Address& address, const Atom& initial) {
    const u32 number = numbers_[address] = static_cast<u32>(variables.size());
    variables.push_back({.address = address, .precision = &precisions_[address], .initial = initial});
    classOf(number, initial);
    return number;
}

Atom Ledger::fold(u32 variable, const Atom& atom) const {
    const Variable& own = variables[variable];
    const Precision& precision = *own.precision;
    if (atom.kind != Atom::Kind::Number && atom.kind != Atom::Kind::String) return atom;
    if (!precision.isInspected) {
        const auto found = std::ranges::find(own.classes, atom.kind, &Atom::kind);
        return found == own.classes.end() ? atom : *found;
    }
    const double size = std::fabs(atom.number());
    const double first = std::floor(precision.threshold) + 1;
    if (atom.kind != Atom::Kind::Number || !precision.counts || size != std::floor(size) ||
        !(size > first && size < 1e15))
        return atom;
    return Atom::of(std::copysign(first + std::fmod(size - first, precision.period), atom.number()));
}

std::optional<u32> Ledger::classOf(u32 variable, const Atom& atom) {
    Variable& own = variables[variable];
    if (const auto found = own.seen.find(atom); found != own.seen.end()) return found->second;
    const Atom folded = fold(variable, atom);
    auto found = own.seen.find(folded);
    if (found == own.seen.end()) {
        if (own.classes.size() == classLimit) return std::nullopt;
        found = own.seen.emplace(folded, own.classes.size()).first;
        own.classes.push_back(folded);
    }
    return own.seen[atom] = found->second;
}

Ledger::Refinement Ledger::refine(u32 variable, const Use& use) {
    const Variable& own = variables[variable];
    Precision& precision = *own.precision;
    const Precision before = precision;
    precision.isInspected |= use.seen.isAny();
    precision.counts |= use.seen.counts;
    precision.threshold = maths::max(precision.threshold, use.seen.threshold);
    precision.period = std::lcm(precision.period, use.seen.period);
    const double size = use.before.kind == Atom::Kind::Number ? std::fabs(use.before.number()) : 0;
    if (use.seen.isPinned && size > precision.threshold && size == std::floor(size)) {
        const double start = own.initial.kind == Atom::Kind::Number ? std::fabs(own.initial.number()) : 0;
        if (precision.counts && size > pinnedLimit + start) return Refinement::Endless;
        precision.threshold = 2 * size + 8;
    }
    const bool isSame = std::tie(before.isInspected, before.counts, before.threshold, before.period) ==
                        std::tie(precision.isInspected, precision.counts, precision.threshold, precision.period);
    const auto isMoved = [&](const auto& each) { return fold(variable, each.first) != own.classes[each.second]; };
    return !isSame && std::ranges::any_of(own.seen, isMoved) ? Refinement::Split : Refinement::None;
}

void Ledger::forgetClasses() {
    for (u32 i = 0; i < variables.size(); ++i) {
        variables[i].classes.clear();
        variables[i].seen.clear();
        classOf(i, variables[i].initial);
    }
}

} // namespace clew::solver
