#pragma once

#include "session/history.h"
#include "session/recording.h"

namespace clew {

/// What was played in earlier versions of a game that has been reloaded, so that rewinding can go back through them.
class Past {
public:
    /// Adds a version, which was played up to `end`. It forgets what is out of History's reach or over its budget.
    void add(History history, Recording inputs, i64 end);
    void forgetFrom(i64 tick);

    [[nodiscard]] std::optional<i64> earliest() const {
        return versions_.empty() ? std::nullopt : versions_.front().history.earliest();
    }
    /// The World of a tick from the earliest on, in the version that it was played in.
    [[nodiscard]] World at(i64 tick) const;

private:
    struct Version {
        History history;
        Recording inputs;
        i64 end = 0;
    };

    std::deque<Version> versions_;
};

} // namespace clew
