#include "session/history.h"

#include <algorithm>

namespace clew {
namespace {

/// Going back one tick may simulate this many again.
constexpr i64 closestCopies = 20;

} // namespace

void History::note(const World& world) {
    if (world.run.tick < nextCopy_) return;
    // Copies share their checkpoints, so only a new one costs anything.
    u64 size = world.bytes();
    for (const Checkpoint& checkpoint : world.run.checkpoints) {
        const auto shares = [&](const Checkpoint& older) { return &*older.play == &*checkpoint.play; };
        if (copies_.empty() || std::ranges::none_of(copies_.back().world.run.checkpoints, shares))
            size += checkpoint.play->bytes();
    }
    const auto room = static_cast<i64>(budget / size);
    nextCopy_ = world.run.tick + std::max(closestCopies, reach / std::max<i64>(room - 2, 1) + 1);

    Copy copy;
    const auto dropOldest = [&] {
        bytes_ -= copies_.front().bytes;
        copy = std::move(copies_.front()); // Its memory makes the new copy quick.
        copies_.pop_front();
    };
    while (copies_.size() > 1 && copies_[1].world.run.tick <= world.run.tick - reach) dropOldest();
    while (!copies_.empty() && bytes_ + size > budget) dropOldest();
    if (size > budget) return;
    if (copy.bytes > size + size / 8) copy = {};
    copy.world = world;
    copy.bytes = std::max(copy.bytes, size);
    if (bytes_ + copy.bytes > budget) copy = {world, size};
    bytes_ += copy.bytes;
    copies_.push_back(std::move(copy));
}

bool History::goBack(World& world, i64 tick, const Recording& inputs) {
    if (copies_.empty()) return false;
    tick = std::max(tick, copies_.front().world.run.tick);
    if (tick >= world.run.tick) return false;
    forgetFrom(tick + 1);
    show(world, tick, inputs);
    return true;
}

void History::forgetFrom(i64 tick) {
    for (; !copies_.empty() && copies_.back().world.run.tick >= tick; copies_.pop_back()) {
        bytes_ -= copies_.back().bytes;
        nextCopy_ = copies_.back().world.run.tick;
    }
    if (copies_.empty()) nextCopy_ = 0;
}

void History::show(World& world, i64 tick, const Recording& inputs) const {
    const auto after = std::ranges::upper_bound(
        copies_, tick, {}, [](const Copy& copy) { return copy.world.run.tick; });
    world = std::prev(after)->world;
    while (world.run.tick < tick) step(world, inputs.inputAt(world.run.tick));
}

} // namespace clew
