#include "sim/saves/file.h"

#include "core/bytes/hash.h"
#include "core/describe.h"
#include "core/diagnostic.h"
#include "core/serialise/serialiser.h"
#include "sim/binding/convert.h"

namespace clew {
namespace {

constexpr std::string_view saveMagic = "CLEWSAVE";
/// The magic, the format and the header's size.
constexpr size_t preambleSize = 16;

SaveFile withHeaderOf(std::string_view bytes) {
    SaveFile file{.header = SaveHeader::read(bytes)};
    file.format = ByteReader(bytes.substr(saveMagic.size())).fixed<u32>();
    return file;
}

void readParts(std::string_view bytes, SaveFile& file) {
    ByteReader in(bytes);
    in.take(SaveHeader::sizeIn(bytes));
    file.named = in.string();
    file.world = in.string();
    if (file.format < 2) return;
    file.vocabulary = in.string();
    file.retired = in.string();
    for (SaveFile::Shared* part : {&file.edition, &file.base}) {
        part->id = in.fixed<u64>();
        part->bytes = in.string();
    }
}

} // namespace

void readIntact(const std::function<void()>& read) {
    try {
        explained([] { return "this save is damaged"; }, read);
    } catch (const std::bad_alloc&) {
        raise("this save needs more memory than this machine has");
    }
}

size_t SaveHeader::sizeIn(std::string_view start) {
    if (!start.starts_with(saveMagic) || start.size() < preambleSize) raise("this is not a Clew save");
    ByteReader in(start.substr(saveMagic.size()));
    if (const auto format = in.fixed<u32>(); format > saveFormat) {
        raise("this save is in format {}, from a newer Clew; this one reads up to format {}", format, saveFormat);
    }
    return preambleSize + std::min<size_t>(in.fixed<u32>(), 1 << 24) + sizeof(u64);
}

SaveHeader SaveHeader::read(std::string_view bytes) {
    const size_t size = sizeIn(bytes);
    SaveHeader header;
    readIntact([&] {
        header = deserialiseByName<SaveHeader>(withoutChecksum(ByteReader(bytes).take(size)).substr(preambleSize));
    });
    return header;
}

SaveFile SaveFile::read(std::string_view bytes) {
    SaveFile file = withHeaderOf(bytes);
    readIntact([&] { readParts(withoutChecksum(bytes), file); });
    return file;
}

std::string SaveFile::salvage(std::string_view bytes) {
    SaveFile file = withHeaderOf(bytes);
    if (file.format != saveFormat) raise("this save is damaged");
    errorOf([&] { readParts(bytes, file); });
    for (Shared* part : {&file.edition, &file.base}) {
        if (hashBytes(part->bytes) != part->id) part->bytes = {};
    }
    return file.bytes();
}

std::string SaveFile::bytes() const {
    const std::string packedHeader = serialiseByName(header);
    ByteWriter out;
    out.raw(saveMagic.data(), saveMagic.size());
    out.fixed(saveFormat);
    out.fixed(static_cast<u32>(packedHeader.size()));
    out.raw(packedHeader.data(), packedHeader.size());
    out.fixed(hashBytes(out.bytes()));
    for (const std::string_view part : {named, world, vocabulary, retired}) out.string(part);
    for (const Shared* part : {&edition, &base}) {
        out.fixed(part->id);
        out.string(part->bytes);
    }
    return withChecksum(std::string(out.bytes()));
}

const Type& SaveHeader::describe() {
    using H = SaveHeader;
    static const Type type = record<H>("SaveHeader", "",
        {internal("game", &H::game), internal("version", &H::version), internal("fingerprint", &H::fingerprint),
            internal("time", &H::time), internal("place", &H::place), internal("playTime", &H::playTime),
            internal("thumbnail", &H::thumbnail), internal("placeTitle", &H::placeTitle), internal("play", &H::play)});
    return type;
}

} // namespace clew
