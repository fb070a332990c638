#pragma once

// A walk over megabytes spends a fifth of its time translating addresses, unless they lie in the processor's large
// pages.

#include <algorithm>
#include <vector>

namespace clew {

/// Asks for those, for memory that has not been written yet. It does nothing for a small block, or off Linux.
void preferLargePages(void* block, size_t bytes);

/// Makes room for `count` in all, and grows by doubling.
template <class T> void makeRoom(std::vector<T>& list, size_t count) {
    if (count <= list.capacity()) return;
    std::vector<T> larger;
    larger.reserve(std::max(count, 2 * list.capacity()));
    preferLargePages(larger.data(), larger.capacity() * sizeof(T));
    larger.assign(std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
    list.swap(larger);
}

} // namespace clew
