#include "sim/document.h"

#include "core/footprint.h"
#include "sim/saves/data.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr u64 documentLimit = 4 << 20;

} // namespace

Value Document::get(Tick& tick, std::string_view key) const {
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? Value() : readData(tick, found->data);
}

bool Document::set(Tick& tick, std::string_view key, Value value) {
    DataWriter writer(tick.world);
    writer.value(value);
    if (!writer.dropped.empty()) refuse("this holds a {}, which cannot be stored", writer.dropped.front());
    const std::string_view data = writer.bytes();
    tick.vm.spend(data.size() + entries.size());

    auto found = std::ranges::find(entries, key, &Entry::key);
    if (found == entries.end() ? value.isNil() : found->data == data) return false;
    const u64 freed = found == entries.end() ? 0 : found->data.size();
    if (ownedBytes(describe(), this) - freed + key.size() + data.size() > documentLimit)
        refuse("this would store more than {} MiB, which is the limit", documentLimit >> 20);
    if (found == entries.end()) found = entries.insert(found, {std::string(key)});
    found->data = data;
    if (value.isNil()) entries.erase(found);
    return true;
}

const Type& Document::Entry::describe() {
    static const Type type = record<Entry>("Entry", "", {internal("key", &Entry::key), internal("data", &Entry::data)});
    return type;
}

const Type& Document::describe() {
    static const Type type = record<Document>("Document", "", {internal("entries", &Document::entries)});
    return type;
}

} // namespace clew
