#include "debug/searching/watching.h"

namespace clew::debug {
namespace {

/// Whether it can change anything but registers, by itself or through a native.
bool mayWrite(luawe::Op op) {
    using enum luawe::Op;
    return op == Call || op == SetField || op == SetIndex || op == SetItem || op == InitField || op == SetList ||
           op == Append || op == SetGlobal || op == SetCell || op == SetUpCell;
}

} // namespace

void Watching::beginWatching(
    std::vector<std::shared_ptr<Watch>> watches, const Timeline::Segment& segment, World& world) {
    watches_ = std::move(watches);
    lastInFrame_.clear();
    Requests ignored;
    Tick tick(world, ignored);
    for (const std::shared_ptr<Watch>& watch : watches_) watch->begin(segment, tick);
}

void Watching::followWatches(Tick& tick, const Point& point) {
    if (point.sort == Point::Sort::Phase && phase == Phase::End) endOfTick = now;
    if (watches_.empty()) return;
    const bool isInstruction = point.sort == Point::Sort::Instruction;
    const Moment previous{now.tick, now.point - (now.point > 0 ? 1 : 0)};
    for (const std::shared_ptr<Watch>& watch : watches_) {
        if (watch->target.sort != Target::Sort::Local) {
            if (const std::optional<std::string> change = watch->reach(
                    tick, now, lastMayHaveWritten_ || !isInstruction))
                meetChange(*change, previous, lastWasScript_ ? "" : nameOf(lastPhase_));
        } else if (isInstruction && frameIn(tick) == watch->target.frame) {
            // If a call gave it its value, the last point was in another function.
            const bool isNext = std::exchange(lastInFrame_[watch.get()], now) == previous;
            if (const std::optional<std::string> change = watch->reachInFrame(tick, point.pc))
                meetChange(*change, isNext ? previous : now, "");
        }
    }
    lastMayHaveWritten_ = !isInstruction || mayWrite(tick.vm.program.code[point.pc].op);
    lastWasScript_ = isInstruction || (point.sort == Point::Sort::Stub && !tick.vm.running(1).empty());
    lastPhase_ = phase;
}

void Watching::replaced(Tick& tick) {
    for (const std::shared_ptr<Watch>& watch : watches_) {
        const bool isLoad = now.point == 0;
        if (const std::optional<std::string> change = watch->replaced(tick, now))
            meetChange(*change, isLoad ? now : endOfTick, isLoad ? "a load" : nameOf(Phase::End));
    }
}

void Watching::sweeps(luawe::Vm& vm) {
    for (const std::shared_ptr<Watch>& watch : watches_) watch->sweeps(tickOf(vm));
}

} // namespace clew::debug
