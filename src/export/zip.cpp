#include "export/zip.h"

#include <zlib.h>
#undef compress // zlib has one too.

namespace clew {
namespace {

/// `format` is zlib's windowBits.
std::string deflated(std::string_view bytes, int format) {
    z_stream stream{};
    deflateInit2(&stream, 9, Z_DEFLATED, format, 9, Z_DEFAULT_STRATEGY);
    // A gzip header names a system. It must be the same whichever one exports.
    gz_header header{.os = 3};
    deflateSetHeader(&stream, &header);
    std::string out(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return out;
}

template <class Width> void addEach(ByteWriter& out, std::initializer_list<u64> numbers) {
    for (const u64 each : numbers) out.fixed(static_cast<Width>(each));
}

} // namespace

std::string gzipped(std::string_view bytes) { return deflated(bytes, 31); }

void ZipWriter::add(std::string_view name, std::string_view bytes, Sort sort) {
    if (size_ + bytes.size() > 0xFF00'0000) raise("the game is too large for a zip, which holds 4 GiB");
    const bool isStored = sort == Sort::Compressed;
    const std::string small = isStored ? "" : deflated(bytes, -15);
    const std::string_view stored = isStored ? bytes : small;
    // Version 2.0, a name in UTF-8, and always dated the first day of 1980.
    ByteWriter about;
    addEach<u16>(about, {20, 0x800, isStored ? 0U : 8U, 0, 0x21});
    addEach<u32>(
        about, {crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()), stored.size(), bytes.size()});
    addEach<u16>(about, {name.size(), 0});

    constexpr u64 byUnix = 0x314;
    addEach<u32>(directory_, {0x02014B50});
    addEach<u16>(directory_, {byUnix});
    directory_.raw(about.bytes().data(), about.size());
    addEach<u16>(directory_, {0, 0, 0, 0, sort == Sort::Program ? 0100755U : 0100644U});
    addEach<u32>(directory_, {size_});
    directory_.raw(name.data(), name.size());
    ++count_;
    for (const std::string_view piece : {std::string_view("PK\3\4"), about.bytes(), name, stored}) {
        write_(piece);
        size_ += piece.size();
    }
}

void ZipWriter::finish() {
    const u64 directorySize = directory_.size();
    addEach<u32>(directory_, {0x06054B50});
    addEach<u16>(directory_, {0, 0, count_, count_});
    addEach<u32>(directory_, {directorySize, size_});
    addEach<u16>(directory_, {comment.size()});
    write_(directory_.bytes());
    write_(comment);
}

} // namespace clew
