#include "core/memory/pool.h"

namespace clew {

void checkPool(size_t items, const std::vector<u32>& generations, const std::vector<u32>& free, u32 spent) {
    if (items != generations.size() || items > 1U << idIndexBits) raise("a pool has the wrong size");
    std::vector<bool> listed(items);
    for (const u32 index : free) {
        if (index >= items || listed[index]) raise("a pool lists a free slot that it does not have");
        listed[index] = true;
    }
    for (size_t i = 0; i < items; ++i) {
        const bool occupied = (generations[i] & 1) != 0;
        if (generations[i] == lastGeneration && !listed[i])
            --spent;
        else if (occupied == listed[i] || generations[i] >> idGenerationBits)
            raise("a pool's slot is both free and taken");
    }
    if (spent != 0) raise("a pool has the wrong size");
}

} // namespace clew
