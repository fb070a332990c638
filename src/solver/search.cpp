#include "solver/search.h"

#include "solver/expansion.h"

#include <atomic>
#include <barrier>
#include <deque>
#include <thread>

namespace clew::solver {

namespace {

/// States that are expanded side by side, before what they found is added to the graph in order.
constexpr u32 batchSize = 32;
constexpr u64 bytesPerNode = 2 * sizeof(Graph::Node) + 64;
constexpr size_t failureLimit = 100;

/// Threads that last for the whole search, since each has caches of its own.
class Crew {
public:
    explicit Crew(unsigned size) : gate_(size) {
        for (unsigned i = 1; i < size; ++i) {
            threads_.emplace_back([this, i] {
                for (gate_.arrive_and_wait(); job_; gate_.arrive_and_wait()) {
                    (*job_)(i);
                    gate_.arrive_and_wait();
                }
            });
        }
    }
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() {
        job_ = nullptr;
        gate_.arrive_and_wait();
    }

    /// Each member runs it, with its own number.
    void run(const std::function<void(unsigned)>& job) {
        job_ = &job;
        gate_.arrive_and_wait();
        job(0);
        gate_.arrive_and_wait();
    }

private:
    std::barrier<> gate_;
    const std::function<void(unsigned)>* job_ = nullptr;
    std::vector<std::jthread> threads_;
};

/// One search with one set of Caps.
class Pass {
public:
    Pass(World start, const SearchOptions& options, const Caps& caps, u64 triedBefore)
        : options_(options), root_(std::move(start)) {
        for (unsigned i = 0; i < options.jobs; ++i) expanders_.emplace_back(options.goal).driver.caps = caps;
        graph.tried = triedBefore;
        Expander::Branch first{.outcome = expanders_[0].driver.begin(root_)};
        expanders_[0].counted.insert(
            first.outcome.requests.recordsCounted.begin(), first.outcome.requests.recordsCounted.end());
        for (const Record& each : root_.play.state.records) expanders_[0].counted.insert(each.key);
        first.place = root_.play.state.place;
        worldBytes_ = root_.bytes();
        if (first.outcome.fate == Driver::Fate::Failed) noteFailure(0, first);
        addNode(0, first);
    }

    Graph graph;

    void run(Crew& crew) {
        const u64 triedBefore = graph.tried;
        for (u32 begun = 0; begun < graph.nodes.size() && graph.cutShort.empty();) {
            const u32 count = std::min(batchSize, static_cast<u32>(graph.nodes.size()) - begun);
            std::vector<std::vector<Expander::Branch>> found(count);
            std::atomic<u32> next = 0;
            crew.run([&](unsigned member) {
                for (u32 i = next++; i < count; i = next++)
                    found[i] = expand(expanders_[member], begun + i, waiting_[i].get());
            });
            for (u32 i = 0; i < count; ++i) {
                held_ -= waiting_.front() ? 1 : 0;
                waiting_.pop_front();
                link(begun++, found[i]);
            }
            graph.tried = triedBefore;
            for (const Expander& each : expanders_) graph.tried += each.tried;
            if (begun < graph.nodes.size()) checkLimits();
        }
        conclude();
    }

    /// False if the records that it kept were all that matter.
    bool refine(Caps& caps) const {
        const Caps before = caps;
        for (const Expander& each : expanders_) {
            for (const auto& [key, cap] : each.wanted) caps[key] = std::max(caps[key], cap);
        }
        return caps != before;
    }

private:
    u32 word(const std::string& text) {
        const auto [found, isNew] = words_.try_emplace(text, static_cast<u32>(graph.words.size()));
        if (isNew) graph.words.push_back(text);
        return found->second;
    }

    /// A World that there was no room to keep is made again from the start.
    World replay(Driver& driver, u32 node) const {
        World world = root_;
        for (const std::string& command : graph.wayTo(node)) driver.attempt(world, command);
        return world;
    }

    std::vector<Expander::Branch> expand(Expander& expander, u32 node, const World* kept) const {
        if (graph.nodes[node].fate != Driver::Fate::Open) return {};
        const auto isNew = [&](u64 key) { return hasRoom() && !numbers_.contains(key); };
        return kept ? expander.expand(*kept, keys_[node], isNew)
                    : expander.expand(replay(expander.driver, node), keys_[node], isNew);
    }

    [[nodiscard]] u64 graphBytes() const {
        return graph.nodes.size() * bytesPerNode + graph.edges.size() * 2 * sizeof(Graph::Edge);
    }
    [[nodiscard]] bool hasRoom() const {
        return graphBytes() + (held_ + u64{8} * batchSize) * worldBytes_ * 2 < options_.memory;
    }

    u32 addNode(u32 parent, Expander::Branch& branch) {
        const auto [found, isNew] = numbers_.try_emplace(branch.outcome.key, static_cast<u32>(graph.nodes.size()));
        if (!isNew) return found->second;
        const Driver::Fate fate = branch.outcome.fate;
        graph.nodes.push_back({.parent = parent,
            .command = word(branch.command),
            .place = word(fate == Driver::Fate::Open ? branch.place : branch.outcome.ending),
            .fate = fate});
        keys_.push_back(branch.outcome.key);
        if (branch.world && graph.nodes.size() % 64 == 0) worldBytes_ = std::max(worldBytes_, branch.world->bytes());
        held_ += waiting_.emplace_back(hasRoom() ? std::move(branch.world) : nullptr) ? 1 : 0;
        return found->second;
    }

    void noteFailure(u32 node, const Expander::Branch& branch) {
        const Diagnostic& error = branch.outcome.requests.errors[0];
        const auto isSame = [&](const Graph::Failure& each) {
            return each.error.file == error.file && each.error.line == error.line &&
                   (error.line > 0 || (each.error.message == error.message && each.command == branch.command));
        };
        if (graph.failures.size() < failureLimit && std::ranges::none_of(graph.failures, isSame))
            graph.failures.push_back({error, node, branch.command});
    }

    void link(u32 node, std::vector<Expander::Branch>& branches) {
        graph.nodes[node].firstEdge = static_cast<u32>(graph.edges.size());
        for (Expander::Branch& each : branches) {
            if (each.outcome.fate == Driver::Fate::Failed)
                noteFailure(node, each);
            else
                graph.edges.push_back({addNode(node, each), word(each.command)});
        }
        graph.nodes[node].lastEdge = static_cast<u32>(graph.edges.size());
        graph.nodes[node].expanded = true;
    }

    void checkLimits() {
        if (graphBytes() > options_.memory || graph.edges.size() > 1U << 31)
            graph.cutShort = "it ran out of its memory";
        else if (graph.nodes.size() > options_.states)
            graph.cutShort = "it came to its limit of states";
        else if (options_.progress && !options_.progress(graph.nodes.size(), waiting_.size(), graph.tried))
            graph.cutShort = "it was stopped";
    }

    void conclude() {
        for (const Expander& each : expanders_) graph.draws += each.draws;
        if (const auto last = static_cast<u32>(graph.nodes.size() - 1);
            !graph.cutShort.empty() && graph.nodes[last].fate == Driver::Fate::Open) {
            World before = replay(expanders_[0].driver, graph.nodes[last].parent);
            World after = replay(expanders_[0].driver, last);
            graph.growing = expanders_[0].driver.difference(before, after);
        }
        if (!graph.cutShort.empty() || graph.nodes[0].fate == Driver::Fate::Failed) return;
        Requests dropped;
        Tick tick(root_, dropped);
        for (const Solvable::Milestone& milestone : solvableKitOf(tick.game)->milestones(tick)) {
            if (std::ranges::none_of(
                    expanders_, [&](const Expander& each) { return each.counted.contains(milestone.record); }))
                graph.neverReached.push_back(milestone.label);
        }
    }

    const SearchOptions& options_;
    World root_;
    std::deque<Expander> expanders_;
    std::unordered_map<u64, u32> numbers_;
    std::vector<u64> keys_;
    std::unordered_map<std::string, u32> words_;
    std::deque<std::unique_ptr<World>> waiting_; ///< One for each node that is still to be expanded.
    u64 held_ = 0;
    u64 worldBytes_ = 0;
};

} // namespace

std::vector<std::string> Graph::wayTo(u32 node) const {
    std::vector<std::string> way;
    for (; node != 0; node = nodes[node].parent) way.push_back(words[nodes[node].command]);
    std::ranges::reverse(way);
    return way;
}

Graph search(const World& start, const SearchOptions& options) {
    Crew crew(options.jobs);
    Caps caps;
    for (u64 tried = 0;;) {
        Pass pass(start, options, caps, tried);
        pass.run(crew);
        tried = pass.graph.tried;
        pass.graph.isExact = !pass.refine(caps);
        if (pass.graph.isExact || !pass.graph.cutShort.empty()) return std::move(pass.graph);
    }
}

} // namespace clew::solver
