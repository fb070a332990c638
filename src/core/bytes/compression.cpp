#include "core/bytes/compression.h"

#include <zstd.h>

#include <memory>

namespace clew {

std::string compress(std::string_view bytes, Effort effort) {
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, static_cast<int>(effort));
    // So that what is whole can be told from the rest of a damaged file.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    const size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) raise("it cannot be compressed: {}", ZSTD_getErrorName(size));
    frame.resize(size);
    return frame;
}

std::string decompress(std::string_view frame, u64 limit) {
    const u64 size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    // A block of at least four bytes holds at most 128 KiB.
    if (size >= ZSTD_CONTENTSIZE_ERROR || size >> 15 > frame.size()) raise("it cannot be decompressed");
    if (size > limit) raise("it holds more than {} MiB, which is the limit", limit >> 20);
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size)
        raise("it cannot be decompressed");
    return bytes;
}

} // namespace clew
