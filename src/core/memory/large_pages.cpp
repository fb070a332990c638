#include "core/memory/large_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace clew {

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
    constexpr size_t page = 2 << 20;
    if (bytes >= 2 * page && std::align(page, page, block, bytes)) madvise(block, bytes / page * page, MADV_HUGEPAGE);
#endif
}

} // namespace clew
