#include "sim/progress/document.h"

#include "sim/saves/data.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr u64 documentLimit = 4 << 20;

u64 sizeOfEntry(const Document::Entry& entry) { return entry.data.empty() ? 0 : entry.key.size() + entry.data.size(); }
std::string_view dataOf(const Document::Entry* entry) { return entry ? std::string_view(entry->data) : ""; }

} // namespace

NameIndex::NameAt Document::keyAt() const {
    return [this](size_t position) -> std::string_view { return entries_[position].key; };
}

u64& Document::size() {
    if (u64* known = size_.get()) return *known;
    u64& sum = size_.make();
    for (const Entry& entry : entries_) sum += sizeOfEntry(entry);
    return sum;
}

const Document::Entry* Document::find(std::string_view key) {
    const size_t position = index_.find(entries_.size(), keyAt(), key);
    return position == NameIndex::none ? nullptr : &entries_[position];
}

Value Document::get(Tick& tick, std::string_view key) {
    const Entry* found = find(key);
    tick.vm.spend(16 + dataOf(found).size());
    return found ? readData(tick, found->data) : Value();
}

bool Document::set(Tick& tick, std::string_view key, Value value, bool isSum) {
    DataWriter writer(tick.world);
    writer.value(value);
    if (!writer.dropped.empty()) raise("this holds a {}, which cannot be stored", writer.dropped.front());
    Entry entry{std::string(key), std::string(value.isNil() ? "" : writer.bytes()), isSum};
    tick.vm.spend(32 + entry.data.size());

    const Entry* found = find(key);
    if (dataOf(found) == entry.data) return false;
    const u64 freed = found ? sizeOfEntry(*found) : 0;
    if (sizeOfEntry(entry) > freed && size() - freed + sizeOfEntry(entry) > documentLimit)
        raise("this would store more than {} MiB, which is the limit", documentLimit >> 20);
    put(std::move(entry));
    return true;
}

void Document::put(Entry entry) {
    size() += sizeOfEntry(entry);
    const size_t position = index_.find(entries_.size(), keyAt(), entry.key);
    if (position == NameIndex::none) {
        if (!entry.data.empty()) entries_.push_back(std::move(entry));
        return;
    }
    size() -= sizeOfEntry(entries_[position]);
    if (!entry.data.empty()) {
        entries_[position] = std::move(entry);
        return;
    }
    index_.removeBySwap(entries_.size(), keyAt(), position);
    std::swap(entries_[position], entries_.back());
    entries_.pop_back();
}

void Document::merge(Document& base, Document& other) {
    for (const Entry& was : base.entries_) {
        if (!other.find(was.key) && dataOf(find(was.key)) == was.data) put({was.key});
    }
    for (const Entry& theirs : other.entries_) {
        const Entry* was = base.find(theirs.key);
        const Entry* ours = find(theirs.key);
        if (dataOf(was) == theirs.data) continue;
        if (dataOf(ours) == dataOf(was)) {
            put(theirs);
            continue;
        }
        const std::optional<double> before = was ? numberInData(was->data) : 0.0;
        const std::optional<double> own = ours && ours->isSum ? numberInData(ours->data) : std::nullopt;
        if (const std::optional<double> their = numberInData(theirs.data); before && own && their)
            put({theirs.key, dataOfNumber(*their + (*own - *before)), true});
    }
}

const Type& Document::Entry::describe() {
    static const Type type = record<Entry>(
        "Entry", "", {internal("key", &Entry::key), internal("data", &Entry::data), internal("isSum", &Entry::isSum)});
    return type;
}

const Type& Document::describe() {
    static const Type type = record<Document>("Document", "", {internal("entries", &Document::entries_)});
    return type;
}

} // namespace clew
