#include "session/documents.h"

#include "core/bytes/hash.h"
#include "core/serialise/serialiser.h"

namespace clew {
namespace {

constexpr std::string_view documentMagic = "CLEWDATA";
constexpr u32 documentFormat = 1;

template <class T> T documentIn(std::string_view bytes) {
    return bytes.empty() ? T() : deserialiseByName<T>(contentsOfDocument(bytes));
}

} // namespace

std::string bytesOfDocument(const Type& type, const void* document) {
    ByteWriter out;
    out.raw(documentMagic.data(), documentMagic.size());
    out.fixed(documentFormat);
    Serialiser(out, Keying::ByName).serialise(type, document);
    return withChecksum(std::string(out.bytes()));
}

std::string_view contentsOfDocument(std::string_view bytes) {
    ByteReader in(withoutChecksum(bytes));
    if (in.take(documentMagic.size()) != documentMagic) raise("it is another kind of file");
    if (in.fixed<u32>() > documentFormat) raise("it is from a newer Clew");
    return in.rest();
}

Profile merged(Profile base, Profile ours, Profile theirs) {
    ours.merge(base, theirs);
    return ours;
}

Settings merged(Settings base, Settings ours, Settings theirs) {
    ours.extras.merge(base.extras, theirs.extras);
    for (const Field& field : Settings::describe().fields) {
        const Type& type = field.type();
        if (field.saved() && hashValue(type, field.in(&ours)) == hashValue(type, field.in(&base)))
            type.assign(field.in(&ours), field.in(&theirs));
    }
    return ours;
}

std::string mergedFiles(
    std::string_view key, std::optional<std::string_view> base, std::string_view ours, std::string_view theirs) {
    if (key == settingsKey)
        return bytesOfDocument(
            merged(documentIn<Settings>(base.value_or("")), documentIn<Settings>(ours), documentIn<Settings>(theirs)));
    auto own = documentIn<Profile>(ours);
    auto before = documentIn<Profile>(base.value_or(""));
    auto other = documentIn<Profile>(theirs);
    // With no base, what both have may have been counted by both.
    for (const Document::Entry& entry : base ? std::vector<Document::Entry>() : other.data.entries()) {
        if (own.data.find(entry.key)) before.data.put(entry);
    }
    return bytesOfDocument(merged(std::move(before), std::move(own), std::move(other)));
}

} // namespace clew
