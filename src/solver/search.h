#pragma once

#include "solver/driver.h"

#include <functional>
#include <set>

namespace clew::solver {

/// The states that the player can settle in, and the commands that lead from one to another.
struct Graph {
    struct Node {
        u32 parent = 0; ///< On a shortest way from the start, which is node 0.
        u32 command = 0;
        u32 place = 0;
        u32 firstEdge = 0;
        u32 lastEdge = 0; ///< Past its last.
        Driver::Fate fate = Driver::Fate::Open;
        bool expanded = false;
    };
    struct Edge {
        u32 to = 0;
        u32 command = 0;
    };
    struct Failure {
        Diagnostic error;
        u32 node = 0;
        std::string command;
    };

    std::vector<Node> nodes; ///< Nearest to the start first.
    std::vector<Edge> edges;
    std::vector<std::string> words; ///< The commands and places, and an ending in place of its node's place.
    std::vector<Failure> failures;  ///< Each where it is first met.
    std::vector<std::string> neverReached;
    u64 tried = 0;
    u64 draws = 0;        ///< Of those, how many drew a random number.
    std::string cutShort; ///< Why, if it was.
    std::string growing;  ///< And then what the last state differs from its parent in.
    bool isExact = true;  ///< Or else it was cut short with some states still taken for one that are not.

    [[nodiscard]] std::span<const Edge> edgesOf(u32 node) const {
        return std::span(edges).subspan(nodes[node].firstEdge, nodes[node].lastEdge - nodes[node].firstEdge);
    }
    [[nodiscard]] std::vector<std::string> wayTo(u32 node) const;
};

struct SearchOptions {
    std::optional<Condition> goal;
    unsigned jobs = 1;
    u64 memory = u64{2} << 30;
    u64 states = ~u64{0};
    /// Called now and then. Returning false cuts the search short.
    std::function<bool(u64 states, u64 waiting, u64 tried)> progress;
};

/// Breadth first. The result does not depend on the number of threads.
Graph search(const World& start, const SearchOptions& options);

} // namespace clew::solver
