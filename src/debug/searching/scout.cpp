#include "debug/searching/scout.h"

namespace clew::debug {

Scout::Scout(Timeline::Segment segment, std::vector<u32> breakpoints, std::span<const std::shared_ptr<Watch>> watches,
    bool isStep)
    : segment_(std::move(segment)), breakpoints_(std::move(breakpoints)), interprets_(isStep || !watches.empty()) {
    for (const std::shared_ptr<Watch>& each : watches) {
        each->prepareFor(segment_);
        copies_.push_back(std::make_shared<Watch>(*each));
    }
}

bool Scout::mayFindAny(const Timeline& timeline, World& world) {
    world = segment_->world;
    beginWatching(copies_, segment_, world);
    for (const i64 end = timeline.endOf(segment_); world.run.tick < end && !hasFound_;)
        run(world, timeline.inputAt(world.run.tick));
    return hasFound_;
}

void Scout::attach(luawe::Vm& vm) {
    // In another Program, other instructions may have the breakpoints.
    hasFound_ |= &vm.program != &segment_->world.play.programIn(*segment_->world.game);
    if (interprets_)
        Watching::attach(vm);
    else
        vm.keepToInterpreterAt(breakpoints_);
}

void Scout::reach(Tick& tick, const Point& point) {
    followWatches(tick, point);
    hasFound_ |= point.sort == Point::Sort::Instruction && std::ranges::binary_search(breakpoints_, point.pc);
}

} // namespace clew::debug
