#include "solver/expansion.h"

#include "core/bytes/hash.h"

namespace clew::solver {

namespace {

/// For a count that has no bound.
constexpr std::array<u32, 8> samples = {0, 1, 2, 3, 4, 5, 10, 100};

bool isBounded(const Requests::Read& read) { return read.most != ~0U; }

void keepFirstOfEach(std::vector<Requests::Read>& reads) {
    std::ranges::stable_sort(
        reads, {}, [](const Requests::Read& each) { return std::pair(std::string_view(each.key), ~each.most); });
    reads.erase(std::ranges::unique(reads, {}, &Requests::Read::key).begin(), reads.end());
}

} // namespace

World& Expander::variant(const World& world, const Counts& counts) {
    scratch_ = world;
    for (const Record& each : counts) countIn(scratch_.play.state.records, each.key) = each.count;
    return scratch_;
}

/// Those that would give the state the key that it has, in order and with its own among them. None if no other would.
std::vector<u32> Expander::otherCounts(const World& world, const Requests::Read& read) const {
    const auto kept = driver.caps.find(read.key);
    const u32 cap = kept == driver.caps.end() ? 0 : kept->second;
    const u32 own = std::min(peekCount(world.play.state.records, read.key), read.most);
    if (own < cap || cap >= std::min(read.most, isBounded(read) ? ~0U : samples.back())) return {};
    std::set<u32> counts = {own, cap};
    for (u32 count = cap; isBounded(read) && count <= read.most; ++count) counts.insert(count);
    for (const u32 count : samples) {
        if (!isBounded(read) && count > cap) counts.insert(count);
    }
    return {counts.begin(), counts.end()};
}

void Expander::want(const Requests::Read& read, u32 cap) {
    wanted[read.key] = std::max(wanted[read.key], std::min(cap, isBounded(read) ? read.most : samples.back()));
}

void Expander::probe(const World& world, std::vector<Requests::Read> reads, u64 usual, const Trial& trial) {
    keepFirstOfEach(reads);
    std::erase_if(reads, [&](const Requests::Read& each) { return otherCounts(world, each).empty(); });
    std::vector<Requests::Read> further = reads;
    bool matters = false;
    for (const Requests::Read& read : reads) {
        const u32 own = std::min(peekCount(world.play.state.records, read.key), read.most);
        std::optional<u64> last;
        for (const u32 count : otherCounts(world, read)) {
            const std::optional<u64> result = count == own ? usual : trial({{read.key, count}}, further);
            if (result && last && result != last) {
                want(read, count);
                matters = true;
            }
            if (result) last = result;
        }
    }

    // Some matter only together, and one may be read only once another is high enough.
    for (size_t known = 1; !matters;) {
        keepFirstOfEach(further);
        if (further.size() <= known) break;
        known = further.size();
        const std::vector<Requests::Read> together = further;
        for (const bool high : {true, false}) {
            Counts counts;
            for (const Requests::Read& each : together) {
                if (const std::vector<u32> others = otherCounts(world, each); !others.empty())
                    counts.push_back({each.key, high ? others.back() : others.front()});
            }
            matters = matters || (counts.size() > 1 && trial(counts, further).value_or(usual) != usual);
        }
        for (const Requests::Read& each : together) {
            if (const std::vector<u32> others = otherCounts(world, each); matters && !others.empty())
                want(each, std::max(1U, 2 * others.front()));
        }
    }
}

std::vector<Expander::Branch> Expander::expand(const World& world, u64 key, const std::function<bool(u64)>& isNew) {
    std::vector<Branch> branches;
    Requests listing;
    const std::vector<std::string> commands = Driver::commands(variant(world, {}), listing);
    if (!listing.errors.empty()) {
        branches.emplace_back().outcome = {.fate = Driver::Fate::Failed, .requests = std::move(listing)};
        return branches;
    }

    std::vector<u64> keys;
    for (const std::string& command : commands) {
        Driver::Outcome outcome = driver.attempt(variant(world, {}), command);
        ++tried;
        draws += outcome.drewRandom ? 1 : 0;
        keys.push_back(outcome.key);
        counted.insert(outcome.requests.recordsCounted.begin(), outcome.requests.recordsCounted.end());
        std::vector<Requests::Read> reads = std::exchange(outcome.requests.recordsRead, {});
        if (outcome.key != key) {
            const bool keeps = outcome.fate == Driver::Fate::Open && std::ranges::count(keys, outcome.key) == 1 &&
                               isNew(outcome.key);
            branches.push_back({command, std::move(outcome), scratch_.play.state.place,
                keeps ? std::make_unique<World>(scratch_) : nullptr});
        }
        if (reads.empty()) continue;
        probe(world, std::move(reads), keys.back(),
            [&](const Counts& counts, std::vector<Requests::Read>& further) -> std::optional<u64> {
                Requests dropped;
                const std::vector<std::string> offered = listing.recordsRead.empty()
                                                             ? std::vector{command}
                                                             : Driver::commands(variant(world, counts), dropped);
                if (std::ranges::find(offered, command) == offered.end()) return std::nullopt;
                const Driver::Outcome other = driver.attempt(variant(world, counts), command);
                further.insert(further.end(), other.requests.recordsRead.begin(), other.requests.recordsRead.end());
                return other.key;
            });
    }

    // That a command comes or goes matters only if it changes something.
    const Trial offers = [&](const Counts& counts, std::vector<Requests::Read>& further) {
        Requests other;
        u64 sum = 0;
        for (const std::string& command : counts.empty() ? commands : Driver::commands(variant(world, counts), other)) {
            const auto known = static_cast<size_t>(std::ranges::find(commands, command) - commands.begin());
            const u64 next = known < keys.size() ? keys[known] : driver.attempt(variant(world, counts), command).key;
            sum += next == key ? 0 : hashBytes(command, next);
        }
        further.insert(further.end(), other.recordsRead.begin(), other.recordsRead.end());
        return sum;
    };
    if (std::vector<Requests::Read> none; !listing.recordsRead.empty())
        probe(world, listing.recordsRead, *offers({}, none), offers);
    return branches;
}

} // namespace clew::solver
