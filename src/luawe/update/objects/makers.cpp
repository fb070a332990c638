#include "luawe/update/objects/makers.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/legend.h"

namespace clew::luawe {
namespace {

constexpr size_t classLimit = 32;

u64 withText(u64 hashOfKeys, Value text) { return mixBits(~hashOfKeys, text.bits); }

} // namespace

MakerIndex::MakerIndex(const Program& program, const Constructors& constructors, Memory& memory) : memory_(memory) {
    for (const Constructor& each : constructors.all) {
        if (each.origin == 0) {
            if (const auto function = each.maker ? findFunction(program, each.script, *each.maker) : std::nullopt)
                byEntry_[program.functions[*function].entry].push_back(&each);
            continue;
        }
        byOrigin_[each.origin].push_back(&each);
        addByKeys(each.keys, each);
        if (each.newKeys != each.keys) addByKeys(each.newKeys, each);
    }
}

void MakerIndex::addByKeys(std::span<const std::string> keys, const Constructor& constructor) {
    if (keys.empty()) return;
    u64 hash = 0;
    for (const std::string& key : keys) {
        hash = mixBits(hash, memory_.string(key).bits);
        byKeys_.try_emplace(hash);
    }
    byKeys_[hash].push_back(&constructor);
    if (!constructor.firstText.empty())
        byKeys_[withText(hash, memory_.string(constructor.firstText))].push_back(&constructor);
}

bool MakerIndex::hasKey(Value table, std::string_view key) const {
    return memory_.findEntry(memory_.object<Table>(table), memory_.findString(key)) != nullptr;
}

Makers MakerIndex::ofTable(Value table) const {
    const auto found = byOrigin_.find(memory_.object<Table>(table).origin);
    if (found == byOrigin_.end()) return {};
    if (found->second.size() == 1) return found->second;
    Makers best;
    i64 highest = 0;
    for (const Constructor* each : found->second) {
        i64 score = 0;
        for (size_t i = 0; i < each->keys.size(); ++i)
            score += hasKey(table, each->keys[i]) || hasKey(table, each->newKeys[i]) ? 1 : -1;
        if (best.empty() || score > highest) {
            best.clear();
            highest = score;
        }
        if (score == highest) best.push_back(each);
    }
    return best;
}

const Makers* MakerIndex::ofOriginal(Value table, const Makers& own) const {
    const Table& copy = memory_.object<Table>(table);
    if (own.empty() ? copy.metatable == 0 : !std::ranges::all_of(own, &Constructor::isCopy)) return nullptr;
    const std::span<const Entry> entries = memory_.entries(copy);
    u64 hash = 0;
    u64 longest = 0;
    size_t count = 0;
    for (size_t i = 0; i < entries.size(); ++i) {
        hash = mixBits(hash, entries[i].key.bits);
        const auto found = byKeys_.find(hash);
        if (found == byKeys_.end()) break;
        if (found->second.empty()) continue;
        longest = hash;
        count = i + 1;
    }
    if (count == 0) return nullptr;
    for (const Entry& entry : entries.first(count)) {
        const auto named = entry.value.is(Tag::String) ? byKeys_.find(withText(longest, entry.value)) : byKeys_.end();
        if (named != byKeys_.end()) return &named->second;
    }
    // Keys alone would take a copy of the player's wood and stone for one of a price.
    return copy.metatable == 0 ? nullptr : &byKeys_.at(longest);
}

const MakerIndex::Class& MakerIndex::classOf(Value metatable) {
    const auto [found, isNew] = classes_.try_emplace(metatable.bits, Class{{metatable}});
    std::vector<Value>& tables = found->second.tables;
    Makers& makers = found->second.initialisers;
    for (size_t i = 0; isNew && i < std::min(tables.size(), classLimit); ++i) {
        const Value each = tables[i];
        for (const Value above :
            {memory_.get(each, "__index"), memory_.metatableOf(each), memory_.get(each, "super")}) {
            if (above.is(Tag::Table) && std::ranges::count(tables, above) == 0) tables.push_back(above);
        }
        memory_.forEach(each, [&](Value, Value member) {
            const auto in = member.is(Tag::Closure) ? byEntry_.find(memory_.object<Closure>(member).entry)
                                                    : byEntry_.end();
            if (in != byEntry_.end()) makers.insert(makers.end(), in->second.begin(), in->second.end());
        });
    }
    return found->second;
}

} // namespace clew::luawe
