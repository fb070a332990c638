#pragma once

#include "core/describe/caller.h"
#include "core/memory/cache.h"

#include <unordered_map>

namespace clew::rules {

/// Says who acts next. Ties go to whoever was queued longest ago.
class Scheduler {
public:
    static Scheduler make() { return {}; }

    double now = 0;

    /// An actor that is queued already is queued anew.
    void add(Ref actor, std::optional<double> delay);
    bool remove(Ref actor);
    Ref peek();
    void spend(Caller& caller, double cost, std::optional<double> speed);
    void postpone(Ref actor, double delay);
    std::optional<double> timeOf(Ref actor);
    [[nodiscard]] std::vector<Ref> actors(Caller& caller) const;
    [[nodiscard]] u32 size() const { return static_cast<u32>(queue_.size()); }
    void clear() { *this = {}; }

    static const Type& describe();

private:
    struct Turn {
        Ref actor;
        double time = 0;
        u64 serial = 0;

        [[nodiscard]] bool before(const Turn& other) const {
            return time != other.time ? time < other.time : serial < other.serial;
        }
        static const Type& describe();
    };
    using Positions = std::unordered_map<u64, size_t>;

    Positions& positions();
    void queue(Ref actor, double time);
    void removeAt(size_t position);
    /// Moves a turn up or down to where it belongs.
    void settle(size_t position);

    /// A binary heap. It is our own, since the standard libraries lay theirs out differently.
    std::vector<Turn> queue_;
    u64 serial_ = 0;
    Cache<Positions> positions_; ///< Of each actor.
    /// Who the last peek gave, until it spends. Nil again if it has left.
    Ref acting_;
    bool peeked_ = false;
};

} // namespace clew::rules
