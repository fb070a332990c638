#include "debug/running/timeline.h"

#include "debug/running/points.h"

namespace clew::debug {
namespace {

/// A step back runs a segment twice, and several times slower than play does.
constexpr Timeline::Seconds usualCost{0.003};
/// Play must have cost this many times what a copy does before there is another.
constexpr double playPerCopy = 2;

} // namespace

size_t Timeline::positionOf(i64 tick) const {
    const auto after = std::ranges::upper_bound(copies_, tick, {}, &Copy::tick);
    return std::max<ptrdiff_t>(after - copies_.begin(), 1) - 1;
}

i64 Timeline::endOf(const Segment& segment) const {
    const size_t next = positionOf(segment->tick()) + 1;
    return next < copies_.size() ? copies_[next]->tick() : end_;
}

void Timeline::forgetFrom(i64 tick) {
    inputs_.cutAt(tick);
    for (; !copies_.empty() && copies_.back()->tick() > tick; copies_.pop_back()) bytes_ -= copies_.back()->bytes;
    if (recalledFrom_ && recalled_.run.tick > tick) recalledFrom_.reset();
}

void Timeline::note(const World& world, const Input& input) {
    const i64 tick = world.run.tick;
    if (tick < end_) forgetFrom(tick);
    end_ = tick + 1;
    for (const InputEvent& event : input) inputs_.lines.push_back({tick, event});

    const Copy* last = copies_.empty() ? nullptr : copies_.back().get();
    if (last && last->world.game == world.game) {
        const bool isLong = last->cost > usualCost || tick - last->tick() >= limits_.ticksInSegment;
        const bool isPaidFor = copyingCost_ < usualCost || last->cost > playPerCopy * copyingCost_;
        if (tick == last->tick() || !isLong || !isPaidFor) return;
    } else if (last && last->tick() == tick) {
        bytes_ -= last->bytes;
        copies_.pop_back();
    }
    addCopy(world);
}

void Timeline::addCopy(const World& world) {
    const auto began = std::chrono::steady_clock::now();
    const u64 size = world.bytes();
    // An old copy's memory makes the new one quick.
    std::shared_ptr<Copy> copy;
    while (bytes_ + size > limits_.bytes) {
        std::shared_ptr<Copy> spare = thin();
        if (!spare) break;
        copy = std::move(spare);
    }
    if (!copy || copy->bytes > size + size / 8) copy = std::make_shared<Copy>();
    copy->world = world;
    copy->bytes = std::max(copy->bytes, size);
    copy->cost = {};
    bytes_ += copy->bytes;
    copies_.push_back(std::move(copy));
    copyingCost_ = std::chrono::steady_clock::now() - began;
}

std::shared_ptr<Timeline::Copy> Timeline::thin() {
    std::optional<size_t> chosen;
    double least = 0;
    for (size_t i = 1; i + 1 < copies_.size(); ++i) {
        if (copies_[i].use_count() > 1 || copies_[i]->world.game != copies_[i - 1]->world.game) continue;
        const double worth = (copies_[i - 1]->cost + copies_[i]->cost).count() /
                             std::sqrt(static_cast<double>(end_ - copies_[i]->tick()));
        if (chosen && worth >= least) continue;
        chosen = i;
        least = worth;
    }
    if (!chosen) return nullptr;
    std::shared_ptr<Copy> dropped = std::move(copies_[*chosen]);
    copies_.erase(copies_.begin() + static_cast<ptrdiff_t>(*chosen));
    copies_[*chosen - 1]->cost += dropped->cost;
    bytes_ -= dropped->bytes;
    return dropped;
}

const World& Timeline::at(i64 tick) {
    if (Segment segment = segmentOf(tick); segment != recalledFrom_ || recalled_.run.tick > tick) {
        recalled_ = segment->world;
        recalledFrom_ = std::move(segment);
    }
    while (recalled_.run.tick < tick) stepExactly(recalled_, inputAt(recalled_.run.tick));
    return recalled_;
}

} // namespace clew::debug
