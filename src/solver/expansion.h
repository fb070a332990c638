#pragma once

#include "solver/driver.h"

#include <functional>
#include <set>

namespace clew::solver {

/// Tries every command in one state after another. Each thread has one.
///
/// A record, such as a count of visits, is left out of the keys until it is seen to matter. So whenever one is read,
/// the same is tried again with other counts in its place. If anything then ends differently, `wanted` asks for it to
/// be kept.
class Expander {
public:
    struct Branch {
        std::string command;
        Driver::Outcome outcome;
        std::string place;
        std::unique_ptr<World> world; ///< Only of a state that is new, and open.
    };

    explicit Expander(const std::optional<Condition>& goal) : driver(goal) {}

    Driver driver;
    Caps wanted;
    std::set<std::string> counted;
    u64 tried = 0;
    u64 draws = 0;

    /// Leaves out the commands that change nothing.
    std::vector<Branch> expand(const World& world, u64 key, const std::function<bool(u64 key)>& isNew);

private:
    using Counts = std::vector<Record>;
    /// What comes of something with these counts, as a number, or nothing if it cannot be done with them.
    using Trial = std::function<std::optional<u64>(const Counts& counts, std::vector<Requests::Read>& reads)>;

    World& variant(const World& world, const Counts& counts);
    [[nodiscard]] std::vector<u32> otherCounts(const World& world, const Requests::Read& read) const;
    void want(const Requests::Read& read, u32 cap);
    void probe(const World& world, std::vector<Requests::Read> reads, u64 usual, const Trial& trial);

    World scratch_;
};

} // namespace clew::solver
