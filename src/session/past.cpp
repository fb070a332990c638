#include "session/past.h"

namespace clew {

void Past::add(History history, Recording inputs, i64 end) {
    if (!history.earliest()) return versions_.clear();
    if (*history.earliest() < end) versions_.push_back({std::move(history), std::move(inputs), end});
    u64 bytes = 0;
    for (const Version& each : versions_) bytes += each.history.bytes();
    while (!versions_.empty() && (versions_.front().end <= end - History::reach || bytes > History::budget)) {
        bytes -= versions_.front().history.bytes();
        versions_.pop_front();
    }
}

void Past::forgetFrom(i64 tick) {
    while (!versions_.empty() && *versions_.back().history.earliest() >= tick) versions_.pop_back();
    if (!versions_.empty()) versions_.back().end = std::min(versions_.back().end, tick);
}

World Past::at(i64 tick) const {
    const auto version = std::ranges::upper_bound(versions_.begin(), versions_.end() - 1, tick, {}, &Version::end);
    World world;
    version->history.show(world, std::max(tick, *version->history.earliest()), version->inputs);
    return world;
}

} // namespace clew
