#include "solver/findings.h"

namespace clew::solver {

namespace {

using Fate = Driver::Fate;

/// For each node, those with an edge to it.
std::vector<std::vector<u32>> sourcesOf(const Graph& graph) {
    std::vector<std::vector<u32>> sources(graph.nodes.size());
    for (u32 node = 0; node < graph.nodes.size(); ++node) {
        for (const Graph::Edge& edge : graph.edgesOf(node)) sources[edge.to].push_back(node);
    }
    return sources;
}

/// The same number for nodes that can each reach the other, by Kosaraju's method.
std::vector<u32> findComponents(const Graph& graph) {
    std::vector<u32> finished;
    std::vector<bool> seen(graph.nodes.size());
    seen[0] = true;
    for (std::vector<std::pair<u32, u32>> stack = {{0, 0}}; !stack.empty();) {
        const auto [node, next] = stack.back();
        if (++stack.back().second > graph.edgesOf(node).size()) {
            finished.push_back(node);
            stack.pop_back();
        } else if (const u32 to = graph.edgesOf(node)[next].to; !seen[to]) {
            seen[to] = true;
            stack.emplace_back(to, 0);
        }
    }

    const std::vector<std::vector<u32>> sources = sourcesOf(graph);
    std::vector<u32> components(graph.nodes.size(), ~0U);
    for (auto first = finished.rbegin(); first != finished.rend(); ++first) {
        for (std::vector<u32> waiting = {*first}; !waiting.empty();) {
            const u32 node = waiting.back();
            waiting.pop_back();
            if (components[node] != ~0U) continue;
            components[node] = *first;
            waiting.insert(waiting.end(), sources[node].begin(), sources[node].end());
        }
    }
    return components;
}

/// Which puzzles can be done if one never is. `puzzleOf` has ~0 for an edge that is none.
std::vector<bool> doableWithout(const Graph& graph, const std::vector<u32>& puzzleOf, size_t count, u32 banned) {
    std::vector<bool> doable(count);
    std::vector<bool> seen(graph.nodes.size());
    seen[0] = true;
    for (std::vector<u32> waiting = {0}; !waiting.empty();) {
        const Graph::Node& node = graph.nodes[waiting.back()];
        waiting.pop_back();
        for (u32 edge = node.firstEdge; edge < node.lastEdge; ++edge) {
            if (puzzleOf[edge] != ~0U) doable[puzzleOf[edge]] = true;
            if (const u32 to = graph.edges[edge].to; puzzleOf[edge] != banned && !seen[to]) {
                seen[to] = true;
                waiting.push_back(to);
            }
        }
    }
    return doable;
}

} // namespace

std::optional<u32> firstWin(const Graph& graph) {
    const auto found = std::ranges::find(graph.nodes, Fate::Won, &Graph::Node::fate);
    return found == graph.nodes.end() ? std::nullopt : std::optional(static_cast<u32>(found - graph.nodes.begin()));
}

std::vector<bool> findHopeful(const Graph& graph) {
    const std::vector<std::vector<u32>> sources = sourcesOf(graph);
    std::vector<bool> hopeful(graph.nodes.size());
    std::vector<u32> waiting;
    for (u32 node = 0; node < graph.nodes.size(); ++node) {
        const Graph::Node& each = graph.nodes[node];
        if (each.fate == Fate::Won || (each.fate == Fate::Open && !each.expanded)) waiting.push_back(node);
    }
    while (!waiting.empty()) {
        const u32 node = waiting.back();
        waiting.pop_back();
        if (hopeful[node]) continue;
        hopeful[node] = true;
        waiting.insert(waiting.end(), sources[node].begin(), sources[node].end());
    }
    return hopeful;
}

std::vector<DeadEnd> findDeadEnds(const Graph& graph) {
    const std::vector<bool> hopeful = findHopeful(graph);
    std::set<std::pair<u32, u32>> seen;
    std::vector<DeadEnd> deadEnds;
    for (u32 node = 0; graph.isExact && node < graph.nodes.size(); ++node) {
        for (const Graph::Edge& edge : graph.edgesOf(node)) {
            if (!hopeful[node] || hopeful[edge.to] || graph.nodes[edge.to].fate != Fate::Open ||
                !seen.emplace(graph.nodes[node].place, edge.command).second)
                continue;
            deadEnds.push_back({graph.words[graph.nodes[node].place], graph.wayTo(node)});
            deadEnds.back().way.push_back(graph.words[edge.command]);
        }
    }
    return deadEnds;
}

std::vector<Puzzle> findPuzzles(const Graph& graph) {
    const std::vector<bool> hopeful = findHopeful(graph);
    const std::vector<u32> components = findComponents(graph);
    std::vector<Puzzle> puzzles;
    std::vector<u32> puzzleOf(graph.edges.size(), ~0U);
    std::map<u32, std::vector<u32>> byCommand;
    for (u32 node = 0; node < graph.nodes.size(); ++node) {
        for (u32 edge = graph.nodes[node].firstEdge; edge < graph.nodes[node].lastEdge; ++edge) {
            const auto [to, command] = graph.edges[edge];
            if (components[to] == components[node] || !hopeful[to]) continue;
            // Two items are put together wherever the player happens to be.
            const std::string place = graph.words[command].starts_with("combine ") ||
                                              graph.words[command].starts_with("inspect ")
                                          ? ""
                                          : graph.words[graph.nodes[node].place];
            std::vector<u32>& alike = byCommand[command];
            const auto known = std::ranges::find_if(alike, [&](u32 each) { return puzzles[each].place == place; });
            puzzleOf[edge] = known != alike.end() ? *known : alike.emplace_back(static_cast<u32>(puzzles.size()));
            if (puzzleOf[edge] == puzzles.size()) puzzles.push_back({place, graph.words[command]});
            puzzles[puzzleOf[edge]].wins |= graph.nodes[to].fate == Fate::Won;
        }
    }

    std::vector<std::vector<bool>> doable;
    for (u32 i = 0; i < puzzles.size(); ++i) doable.push_back(doableWithout(graph, puzzleOf, puzzles.size(), i));
    for (u32 later = 0; later < puzzles.size(); ++later) {
        std::vector<u32>& needs = puzzles[later].needs;
        for (u32 earlier = later; earlier-- > 0;) {
            if (!doable[earlier][later] &&
                std::ranges::all_of(needs, [&](u32 between) -> bool { return doable[earlier][between]; }))
                needs.push_back(earlier);
        }
    }
    return puzzles;
}

} // namespace clew::solver
