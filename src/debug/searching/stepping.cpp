#include "debug/searching/stepping.h"

namespace clew::debug {

bool ForwardStep::endsAt(const Tick& tick, FrameId frame, u8 marks) {
    const bool isOwn = frame.task == stride_.from.task;
    if (isOwn) floor_ = std::min(floor_, frame.depth);
    if (!(marks & Breakpoints::Marks::Statement)) return false;
    const Task* task = tick.play.tasks.pool.find(stride_.from.task);
    if (!task) return true;
    if (stride_.sort == Stride::Sort::In) {
        const Value thread = task->thread;
        return thread.is(luawe::Tag::Thread) &&
               tick.memory.object<luawe::Thread>(thread).status == luawe::Thread::Status::Active;
    }
    const bool goesOnInStory = stride_.inStory && stride_.sort == Stride::Sort::Over &&
                               (marks & Breakpoints::Marks::Story);
    return isOwn && (frame.depth <= floor_ || goesOnInStory);
}

void BackwardStep::beginStretch(const World& world) {
    shallowest_ = floor_;
    latest_.clear();
    latestOfAll_.reset();
    taskHasRun_ = false;
    taskIsOlder_ = world.play.tasks.pool.find(stride_.from.task) != nullptr;
}

void BackwardStep::reach(Moment now, FrameId frame, u8 marks) {
    if (!stride_.from.task || frame.task != stride_.from.task) {
        if ((marks & Breakpoints::Marks::Statement) && !taskHasRun_) latestOfAll_ = now;
        return;
    }
    taskHasRun_ = true;
    if (stride_.sort == Stride::Sort::In || stride_.inStory) {
        if (marks & (stride_.sort == Stride::Sort::In ? Breakpoints::Marks::Statement : Breakpoints::Marks::Story))
            latest_.assign(1, now);
        return;
    }
    shallowest_ = std::min(shallowest_, frame.depth);
    if (frame.depth > floor_) return;
    latest_.resize(frame.depth + 1);
    if (marks & Breakpoints::Marks::Statement) latest_.back() = now;
}

std::optional<Moment> BackwardStep::endStretch() {
    while (!latest_.empty() && !latest_.back()) latest_.pop_back();
    if (!latest_.empty()) return latest_.back();
    floor_ = shallowest_;
    if (taskIsOlder_) return std::nullopt;
    stride_.from.task = {};
    return latestOfAll_;
}

} // namespace clew::debug
