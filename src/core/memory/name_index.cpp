#include "core/memory/name_index.h"

#include "core/bytes/hash.h"

#include <bit>

namespace clew {
namespace {

/// A list this short is searched from end to end.
constexpr size_t shortList = 24;

} // namespace

u32& NameIndex::Chains::headOf(std::string_view name) { return heads[hashBytes(name) & (heads.size() - 1)]; }

void NameIndex::Chains::unlink(std::string_view name, size_t position) {
    u32* link = &headOf(name);
    while (*link != position + 1) link = &next[*link - 1];
    *link = next[position];
}

NameIndex::Chains& NameIndex::upToDate(size_t count, const NameAt& nameAt) {
    Chains* chains = chains_.get();
    if (!chains || chains->next.size() > count || chains->heads.size() < count) {
        chains = &chains_.make();
        chains->heads.resize(std::bit_ceil(2 * count));
    }
    while (chains->next.size() < count) {
        u32& head = chains->headOf(nameAt(chains->next.size()));
        chains->next.push_back(head);
        head = static_cast<u32>(chains->next.size());
    }
    return *chains;
}

size_t NameIndex::find(
    size_t count, const NameAt& nameAt, std::string_view name, const std::function<bool(size_t)>& accepts) {
    const auto isIt = [&](size_t position) { return nameAt(position) == name && (!accepts || accepts(position)); };
    if (count <= shortList) {
        drop();
        while (count-- > 0) {
            if (isIt(count)) return count;
        }
        return none;
    }
    Chains& chains = upToDate(count, nameAt);
    for (u32 link = chains.headOf(name); link != 0; link = chains.next[link - 1]) {
        if (isIt(link - 1)) return link - 1;
    }
    return none;
}

void NameIndex::removeBySwap(size_t count, const NameAt& nameAt, size_t position) {
    if (!chains_.get()) return;
    Chains& chains = upToDate(count, nameAt);
    const size_t last = count - 1;
    chains.unlink(nameAt(position), position);
    if (position != last) {
        chains.unlink(nameAt(last), last);
        chains.next[position] = std::exchange(chains.headOf(nameAt(last)), static_cast<u32>(position + 1));
    }
    chains.next.pop_back();
}

} // namespace clew
