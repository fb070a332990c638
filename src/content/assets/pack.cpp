#include "content/assets/pack.h"

#include "core/bytes/hash.h"
#include "core/describe.h"
#include "core/serialise/serialiser.h"

namespace clew {

namespace {

constexpr std::string_view packMagic = "CLEWPACK";
constexpr u64 trailerSize = 3 * sizeof(u64) + packMagic.size();
constexpr u64 unpackedLimit = u64{1} << 31;

struct Stored {
    u64 offset = 0;
    u64 size = 0;
    u64 hash = 0;
    bool compressed = false;
};

/// What a player needs of the Content, but for its assets and scripts.
template <class AnyContent, class Visit> void eachPart(AnyContent& content, Visit visit) {
    const auto each = [&](auto&... parts) { (visit(typeOf<std::remove_cvref_t<decltype(parts)>>(), &parts), ...); };
    each(content.manifest, content.actions, content.touch, content.sounds, content.mapSpecs, content.kitTags,
        content.maps, content.catalogs, content.aliases, content.format1Fingerprint);
}

/// A pack holds bytecode, so it is only for a player that was built from the same source.
u64 buildStamp() {
    u64 stamp = hashBytes(CLEW_VERSION, hashLayout(Asset::describe()));
    const Content none;
    eachPart(none, [&](const Type& type, const void*) { stamp = mixBits(stamp, hashLayout(type)); });
#define CLEW_OPCODE_TEXT(name, operands) #name
    return hashBytes(CLEW_OPCODES(CLEW_OPCODE_TEXT), stamp);
}

std::string readStored(const ReadAt& read, const Stored& stored) {
    std::string bytes = read(stored.offset, stored.size);
    if (hashBytes(bytes) != stored.hash) raise("the game's files are damaged");
    return stored.compressed ? decompress(bytes, unpackedLimit) : bytes;
}

} // namespace

u64 PackWriter::add(const std::string& name, std::string_view bytes, bool mayCompress) {
    if (bytes.size() > unpackedLimit) raise("{} is over 2 GiB, the most that one file in an export can be", name);
    const std::string small = mayCompress ? compress(bytes, Effort::High) : "";
    const bool pays = mayCompress && small.size() < bytes.size() - bytes.size() / 32;
    if (pays) bytes = small;
    ByteWriter entry;
    entry.string(name);
    entry.count(size_);
    entry.count(bytes.size());
    entry.fixed(hashBytes(bytes));
    entry.fixed(pays);
    entries_ += entry.bytes();
    write_(bytes);
    size_ += bytes.size();
    return bytes.size();
}

u64 PackWriter::finish(const Content& content, bool debug, Effort effort) {
    ByteWriter out;
    Serialiser serialiser(out);
    out.fixed(debug);
    eachPart(content, [&](const Type& type, const void* part) { serialiser.serialise(type, part); });
    out.count(content.assets.size());
    for (const auto& [name, asset] : content.assets) {
        out.string(name);
        serialiser.serialise(Asset::describe(), &asset);
    }
    out.count(content.scripts.size());
    for (const luawe::Chunk& script : content.scripts) out.string(luawe::serialiseChunk(script));
    out.raw(entries_.data(), entries_.size());

    constexpr size_t mostInASecond = 3'000'000;
    if (out.size() > mostInASecond) effort = Effort::High;
    const std::string index = withChecksum(compress(out.bytes(), effort));
    out.clear();
    out.raw(index.data(), index.size());
    out.fixed(size_);
    out.fixed(u64{index.size()});
    out.fixed(buildStamp());
    out.raw(packMagic.data(), packMagic.size());
    write_(out.bytes());
    return out.size();
}

std::optional<Pack> Pack::open(const ReadAt& read, u64 size, const FetchAt& fetch) {
    const std::string trailer = size < trailerSize ? "" : read(size - trailerSize, trailerSize);
    if (!trailer.ends_with(packMagic)) return std::nullopt;
    ByteReader sizes(trailer);
    const auto [filesSize, indexSize, stamp] = sizes.fixed<std::array<u64, 3>>();
    if (stamp != buildStamp()) raise("the game was exported by another version of Clew than this player's");
    if (indexSize > size - trailerSize || filesSize > size - trailerSize - indexSize)
        raise("the game's files are cut short");
    const u64 indexAt = size - trailerSize - indexSize;
    const std::string stored = read(indexAt, indexSize);
    if (errorOf([&] { withoutChecksum(stored); })) raise("the game's files are damaged");
    const std::string index = decompress(withoutChecksum(stored), unpackedLimit);

    ByteReader in(index);
    Deserialiser deserialiser(in);
    Pack pack{.debug = in.fixed<bool>()};
    Content& content = pack.content;
    content.checksAssets = false;
    content.actions.clear();
    eachPart(content, [&](const Type& type, void* part) { deserialiser.deserialise(type, part); });
    for (u32 count = in.length(); count > 0; --count)
        deserialiser.deserialise(Asset::describe(), &content.assets[std::string(in.string())]);
    for (u32 count = in.length(); count > 0; --count) content.scripts.push_back(luawe::deserialiseChunk(in.string()));

    std::map<std::string, Stored, std::less<>> files;
    while (!in.rest().empty()) {
        Stored& each = files[std::string(in.string())];
        each = {indexAt - filesSize + in.count(), in.count(), in.fixed<u64>(), in.fixed<bool>()};
    }
    if (fetch) {
        content.fetch = [fetch, files](std::string_view name) {
            const auto found = files.find(name);
            return found == files.end() || fetch(found->second.offset, found->second.size);
        };
    }
    content.read = [read, files = std::move(files)](std::string_view name) {
        const auto found = files.find(name);
        if (found == files.end()) raise("there is no such file");
        return readStored(read, found->second);
    };
    return pack;
}

} // namespace clew
