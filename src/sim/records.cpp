#include "sim/records.h"

#include "core/describe.h"
#include "sim/tick.h"

namespace clew {
namespace {

constexpr size_t recordLimit = 100'000;

u32 visitsTo(Tick& tick, Ref place) { return countOf(tick, "visits", nameIn(tick, place)); }
u32 timesNoted(Tick& tick, const std::string& key) { return countOf(tick, "noted", key); }
void noteOnceMore(Tick& tick, const std::string& key) { addToCount(tick, "noted", key); }
bool isKnown(Tick& tick, Ref subject) { return countOf(tick, "known", nameIn(tick, subject)) > 0; }
void learnOf(Tick& tick, Ref subject) { addToCount(tick, "known", nameIn(tick, subject)); }

std::vector<std::string> allKnown(Tick& tick) {
    std::vector<std::string> names;
    for (const Record& each : tick.play.state.records) {
        if (each.key.starts_with("known:")) countOf(tick, "known", names.emplace_back(each.key.substr(6)));
    }
    return names;
}

} // namespace

u32 countOf(Tick& tick, std::string_view kind, std::string_view name) {
    const std::vector<Record>& records = tick.play.state.records;
    const std::string key = fmt::format("{}:{}", kind, name);
    tick.vm.spend(records.size() / 8);
    if (std::vector<std::string>& read = tick.requests.recordsRead; std::ranges::find(read, key) == read.end())
        read.push_back(key);
    const auto found = std::ranges::find(records, key, &Record::key);
    return found == records.end() ? 0 : found->count;
}

void addToCount(Tick& tick, std::string_view kind, std::string_view name) {
    std::vector<Record>& records = tick.play.state.records;
    const std::string key = fmt::format("{}:{}", kind, name);
    tick.vm.spend(records.size() / 8);
    const auto found = std::ranges::find(records, key, &Record::key);
    if (found != records.end())
        found->count += kind == "known" || found->count == ~0U ? 0 : 1;
    else if (records.size() == recordLimit || key.size() > 1024)
        refuse("the state counts up to {} things, with names of up to 1,000 bytes", recordLimit);
    else
        records.push_back({key, 1});
}

std::vector<Function> recordFunctions() {
    return {
        function<&visitsTo>("visits", "place", "How often `place` has become that."),
        function<&noteOnceMore>("note", "key", "Adds 1 to a counter."),
        function<&timesNoted>("count", "key", "Reads it."),
        function<&learnOf>("learn", "subject", "Notes that the player knows of something, by its name."),
        function<&isKnown>("knows", "subject", "Whether they do."),
        function<&allKnown>("known", "", "All that they know of, in the order of learning."),
    };
}

const Type& Record::describe() {
    static const Type type = record<Record>(
        "Record", "", {internal("key", &Record::key), internal("count", &Record::count)});
    return type;
}

} // namespace clew
