#include "core/bytes/hash.h"

#include "core/bytes/bytes.h"

#include <common/xxhash.h>

namespace clew {

u64 hashBytes(std::string_view bytes, u64 seed) { return XXH64(bytes.data(), bytes.size(), seed); }

std::string withChecksum(std::string bytes) {
    const u64 checksum = hashBytes(bytes);
    bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
    return bytes;
}

std::string_view withoutChecksum(std::string_view bytes) {
    ByteReader in(bytes);
    const std::string_view before = in.take(bytes.size() < sizeof(u64) ? 0 : bytes.size() - sizeof(u64));
    if (in.fixed<u64>() != hashBytes(before)) raise("its checksum is wrong");
    return before;
}

} // namespace clew
