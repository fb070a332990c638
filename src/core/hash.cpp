#include "core/hash.h"

#include <common/xxhash.h>

namespace clew {

u64 hashBytes(std::string_view bytes, u64 seed) { return XXH64(bytes.data(), bytes.size(), seed); }

} // namespace clew
