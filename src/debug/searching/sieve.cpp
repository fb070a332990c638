#include "debug/searching/sieve.h"

namespace clew::debug {

void Sieve::attach(luawe::Vm& vm) {
    marks_ = breakpoints_.areAny() ? &breakpoints_.marksIn(tickOf(vm).world) : nullptr;
    vm.keepToInterpreterAt(marks_ ? marks_->pcs : std::span<const u32>());
    if (!marks_ || marks_->pcs.empty()) vm.probe = nullptr;
}

void Sieve::before(luawe::Vm& vm, u32 pc) {
    if (wasMet || !(marks_->byPc[pc] & Breakpoints::Marks::Break)) return;
    std::string ignored;
    for (auto [each, end] = marks_->breakpoints.equal_range(pc); each != end; ++each)
        wasMet |= breakpoints_.holds(*each->second, tickOf(vm), ignored);
}

} // namespace clew::debug
