#include "sim/progress/records.h"

#include "core/describe.h"
#include "sim/solving/watcher.h"
#include "sim/tick.h"

namespace clew {
namespace {

constexpr size_t recordLimit = 100'000;

std::string knownAs(Tick& tick, std::string_view subject) {
    return tick.api.subjectNamed ? tick.api.subjectNamed(tick, subject) : std::string(subject);
}

/// Null if there is none.
Record* findRecord(Tick& tick, std::string_view key) {
    std::vector<Record>& records = tick.play.state.records;
    tick.vm.spend(16);
    const size_t position = tick.play.state.recordIndex.find(
        records.size(), [&](size_t at) -> std::string_view { return records[at].key; }, key);
    return position == NameIndex::none ? nullptr : &records[position];
}

u32& newCountIn(std::vector<Record>& records, std::string_view key) {
    if (records.size() == recordLimit || key.size() > 1024)
        raise("the state counts up to {} things, with names of up to 1,000 bytes", recordLimit);
    return records.emplace_back(Record{std::string(key)}).count;
}

u32 visitsTo(Tick& tick, Ref place) { return countOf(tick, "visits", nameIn(tick, place)); }
u32 timesNoted(Tick& tick, const std::string& key) { return countOf(tick, "noted", key); }
void noteOnceMore(Tick& tick, const std::string& key) { addToCount(tick, "noted", key); }
bool isKnown(Tick& tick, Ref subject) { return knowsOf(tick, subjectIn(tick, subject)); }
void learnOf(Tick& tick, Ref subject) { addToCount(tick, "known", knownAs(tick, subjectIn(tick, subject))); }

std::vector<std::string> allKnown(Tick& tick) {
    std::vector<std::string> names;
    for (const Record& each : tick.play.state.records) {
        if (each.key.starts_with("known:") && each.count > 0)
            countOf(tick, "known", names.emplace_back(each.key.substr(6)), 1);
    }
    return names;
}

} // namespace

u32 peekCount(const std::vector<Record>& records, std::string_view key) {
    const auto found = std::ranges::find(records, key, &Record::key);
    return found == records.end() ? 0 : found->count;
}

u32& countIn(std::vector<Record>& records, std::string_view key) {
    const auto found = std::ranges::find(records, key, &Record::key);
    return found == records.end() ? newCountIn(records, key) : found->count;
}

u32 countOf(Tick& tick, std::string_view kind, std::string_view name, u32 most) {
    const std::string key = fmt::format("{}:{}", kind, name);
    if (tick.watcher) tick.watcher->readsFact(key, most);
    const Record* found = findRecord(tick, key);
    return found ? std::min(found->count, most) : 0;
}

void addToCount(Tick& tick, std::string_view kind, std::string_view name) {
    const std::string key = fmt::format("{}:{}", kind, name);
    if (tick.watcher && kind == "known")
        tick.watcher->writesFact(key);
    else if (tick.watcher)
        tick.watcher->addsToFact(key);
    Record* found = findRecord(tick, key);
    u32& count = found ? found->count : newCountIn(tick.play.state.records, key);
    count += (kind == "known" && count > 0) || count == ~0U ? 0 : 1;
}

bool knowsOf(Tick& tick, std::string_view subject) { return countOf(tick, "known", knownAs(tick, subject), 1) > 0; }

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
