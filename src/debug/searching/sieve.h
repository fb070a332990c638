#pragma once

#include "debug/searching/breakpoints.h"

namespace clew::debug {

/// Runs a tick at full speed, compiled code and all, and finds only whether a breakpoint was met in it.
class Sieve final : public luawe::Probe {
public:
    explicit Sieve(Breakpoints& breakpoints) : breakpoints_(breakpoints) {}

    bool wasMet = false;

    void attach(luawe::Vm& vm) override;
    void before(luawe::Vm& vm, u32 pc) override;

private:
    Breakpoints& breakpoints_;
    const Breakpoints::Marks* marks_ = nullptr;
};

} // namespace clew::debug
