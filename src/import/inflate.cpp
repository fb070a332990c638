#include "import/inflate.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace clew {

std::string inflateExactly(std::string_view codec, std::string_view bytes, u64 size) {
    const bool isZstd = codec == "zstd";
    if (!isZstd && codec != "zlib" && codec != "gzip") raise("the compression '{:.32}' is not supported", codec);
    // Neither format can do better than this, so a few bytes cannot ask for much memory.
    if (size / (isZstd ? 32768 : 1040) > bytes.size()) raise("its {} data is cut short", codec);
    std::string out(static_cast<size_t>(size), '\0');
    bool whole = false;
    bool overflows = false;
    if (isZstd) {
        const size_t made = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
        whole = made == size;
        overflows = ZSTD_getErrorCode(made) == ZSTD_error_dstSize_tooSmall;
    } else {
        z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
            .avail_in = static_cast<uInt>(bytes.size()),
            .next_out = reinterpret_cast<Bytef*>(out.data()),
            .avail_out = static_cast<uInt>(size)};
        constexpr int eitherHeader = MAX_WBITS + 32;
        const int status = inflateInit2(&stream, eitherHeader) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
        whole = status == Z_STREAM_END && stream.avail_out == 0;
        overflows = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
        inflateEnd(&stream);
    }
    if (overflows) raise("its {} data holds more than the {} bytes that it should", codec, size);
    if (!whole) raise("its {} data is damaged or cut short", codec);
    return out;
}

} // namespace clew
