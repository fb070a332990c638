// kits/story tells a solver of each line and ending that it comes to, by the names that are looked for here.

#include "import/yarn/yarn.h"
#include "tool/story/findings.h"

#include <algorithm>

namespace clew {
namespace {

using Reached = std::set<std::string, std::less<>>;

bool isReached(const Reached& reached, const yarn::File& file, const yarn::Statement& line) {
    return reached.contains(fmt::format("line:{}:{}", file.source->name, line.line));
}

void addUnreached(
    std::vector<std::string>& lines, const Reached& reached, const yarn::File& file, const yarn::Node& node) {
    const yarn::Statement* first = nullptr;
    u32 last = 0;
    const auto endStretch = [&] {
        if (!first) return;
        lines.push_back(fmt::format("Never reached: {}:{}{}, in {}: {:.40}", file.source->name, first->line,
            last > first->line ? fmt::format("-{}", last) : "", node.title, first->text.source));
        first = nullptr;
    };
    for (const yarn::Statement& each : node.body) {
        if (!each.hasText()) continue;
        if (isReached(reached, file, each))
            endStretch();
        else if (!first)
            first = &each;
        last = each.line;
    }
    endStretch();
}

/// A node, or a whole group.
struct Stop {
    std::string title;
    std::string place;
    std::vector<std::string_view> exits;
};

std::vector<Stop> stopsOf(const yarn::Story& story, std::map<std::string_view, u32>& positions) {
    std::vector<Stop> stops;
    for (const yarn::File& file : story.files) {
        for (const yarn::Node& node : file.nodes) {
            const auto [known, isNew] = positions.try_emplace(node.title, static_cast<u32>(stops.size()));
            if (isNew) stops.push_back({node.title, fmt::format("{}:{}", file.source->name, node.firstLine)});
            for (const yarn::Statement& each : node.body) {
                const bool leads = each.kind == yarn::Statement::Kind::Jump ||
                                   each.kind == yarn::Statement::Kind::Detour;
                if (leads && each.value->kind == yarn::Expression::Kind::String)
                    stops[known->second].exits.push_back(each.value->text);
            }
        }
    }
    return stops;
}

/// In reverse postorder, so that only a way round a loop leads backward.
std::vector<u32> inOrderOfReading(std::span<const Stop> stops, const std::map<std::string_view, u32>& positions) {
    std::vector<u32> roots;
    if (positions.contains("Start")) roots.push_back(positions.at("Start"));
    for (u32 i = 0; i < stops.size(); ++i) roots.push_back(i);
    std::vector<u32> order;
    std::vector<bool> isSeen(stops.size());
    for (const u32 root : roots) {
        if (isSeen[root]) continue;
        isSeen[root] = true;
        for (std::vector<std::pair<u32, size_t>> path = {{root, stops[root].exits.size()}}; !path.empty();) {
            auto& [at, left] = path.back();
            if (left == 0) {
                order.push_back(at);
                path.pop_back();
            } else if (const u32 next = positions.at(stops[at].exits[--left]); !isSeen[next]) {
                isSeen[next] = true;
                path.emplace_back(next, stops[next].exits.size());
            }
        }
    }
    std::ranges::reverse(order);
    return order;
}

} // namespace

std::vector<std::string> storyFindings(const Content& content, const Reached& reached) {
    const yarn::Manuscript manuscript(content);
    std::vector<std::string> endings;
    std::vector<std::string> lines;
    std::set<std::string_view> titles;
    for (const yarn::File& file : manuscript.story.files) {
        for (const yarn::Node& node : file.nodes) {
            addUnreached(lines, reached, file, node);
            const auto outcome = node.headers.find("ending");
            const bool isLost = outcome != node.headers.end() && outcome->second == "lost";
            if (reached.contains("ending:" + node.title) && titles.insert(node.title).second)
                endings.push_back(fmt::format("Ending: {}{}", node.title, isLost ? ", lost" : ""));
        }
    }
    lines.insert(lines.begin(), endings.begin(), endings.end());
    return lines;
}

std::vector<solver::Puzzle> graphOfStory(const Content& content, const Reached& reached) {
    const yarn::Manuscript manuscript(content);
    std::map<std::string_view, u32> positions;
    const std::vector<Stop> stops = stopsOf(manuscript.story, positions);
    const std::vector<u32> order = inOrderOfReading(stops, positions);
    std::vector<u32> ranks(order.size());
    std::vector<solver::Puzzle> graph;
    for (const u32 each : order) {
        ranks[each] = static_cast<u32>(graph.size());
        const Stop& stop = stops[each];
        graph.push_back({.place = stop.place, .command = stop.title, .wins = reached.contains("ending:" + stop.title)});
    }
    for (u32 from = 0; from < order.size(); ++from) {
        for (const std::string_view exit : stops[order[from]].exits) {
            const u32 to = ranks[positions.at(exit)];
            std::vector<u32>& sources = to > from ? graph[to].needs : graph[to].returns;
            if (sources.empty() || sources.back() != from) sources.push_back(from);
        }
    }
    return graph;
}

} // namespace clew
