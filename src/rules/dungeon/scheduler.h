#pragma once // Public.

#include "core/caller.h"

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
    [[nodiscard]] std::optional<double> timeOf(Ref actor) const;
    [[nodiscard]] std::vector<Ref> actors() const;
    [[nodiscard]] u32 size() const { return static_cast<u32>(queue_.size()); }
    void clear() { *this = {}; }

    static const Type& describe();

private:
    struct Turn {
        Ref actor;
        double time = 0;
        static const Type& describe();
    };
    void queue(Ref actor, double time);

    /// By time, and then by age. So the order itself is each one's sequence number.
    std::vector<Turn> queue_;
    /// Who the last peek gave, until it spends. Nil again if it has left.
    Ref acting_;
    bool peeked_ = false;
};

} // namespace clew::rules
