#include "session/archive.h"

#include "core/hash.h"
#include "core/packing.h"
#include "session/parts.h"

#include <algorithm>
#include <set>

namespace clew {
namespace {

constexpr size_t whole = std::string::npos;
constexpr std::string_view documentMagic = "CLEWDATA";
constexpr u32 documentFormat = 1;
/// Of each slot, from before updates.
constexpr size_t versionsKept = 3;

std::string keyOfSlot(std::string_view slot) { return fmt::format("{}.save", slot); }
std::string previousOf(const std::string& key) { return key + ".previous"; }

bool isIntact(const std::optional<std::string>& bytes) {
    return bytes && !refusalOf([&] { withoutChecksum(*bytes); });
}

} // namespace

std::optional<std::string> Archive::readIntact(const std::string& key) {
    std::optional<std::string> bytes = store_.read(key, whole);
    if (isIntact(bytes)) return bytes;
    std::optional<std::string> previous = store_.read(previousOf(key), whole);
    if (!isIntact(previous)) return bytes;
    notices.push_back(fmt::format("{} is {}, so the copy before it was used", key, bytes ? "damaged" : "missing"));
    return previous;
}

void Archive::write(const std::string& key, std::string_view bytes) {
    const std::optional<std::string> current = store_.read(key, whole);
    if (current == bytes) return;
    // Even a damaged one may be worth something to whoever can mend it.
    if (current) store_.write(isIntact(current) ? previousOf(key) : key + ".damaged", *current);
    store_.write(key, bytes);
}

template <class T> T Archive::readDocument(const std::string& key) {
    T document;
    bool mayReplace = false;
    const std::optional<std::string> why = refusalOf([&] {
        const std::optional<std::string> bytes = readIntact(key);
        if (!bytes) return;
        mayReplace = !isIntact(bytes);
        ByteReader in(withoutChecksum(*bytes));
        if (in.take(documentMagic.size()) != documentMagic) refuse("it is another kind of file");
        if (in.fixed<u32>() > documentFormat) refuse("it is from a newer Clew");
        document = unpackByName<T>(in.rest());
    });
    if (why) notices.push_back(fmt::format("{} cannot be read: {}", key, *why));
    if (why && !mayReplace) locked_.push_back(key);
    return document;
}

template <class T> void Archive::writeDocument(const std::string& key, const T& document) {
    if (std::ranges::find(locked_, key) != locked_.end()) refuse("{} could not be read, so it is left as it is", key);
    ByteWriter out;
    out.raw(documentMagic.data(), documentMagic.size());
    out.fixed(documentFormat);
    write(key, withChecksum(std::string(out.bytes()) + packByName(document)));
}

Settings Archive::settings() { return readDocument<Settings>("settings.data"); }
Profile Archive::profile() { return readDocument<Profile>("profile.data"); }
void Archive::keep(const Settings& settings) { writeDocument("settings.data", settings); }
void Archive::keep(const Profile& profile) { writeDocument("profile.data", profile); }

std::optional<SaveHeader> Archive::header(const std::string& slot) {
    for (const std::string& key : {keyOfSlot(slot), previousOf(keyOfSlot(slot))}) {
        SaveHeader found;
        const auto read = [&] {
            found = SaveHeader::read(
                store_.read(key, SaveHeader::sizeIn(store_.read(key, 16).value_or(""))).value_or(""));
        };
        if (!refusalOf(read)) return found;
    }
    return std::nullopt;
}

std::vector<SlotInfo> Archive::slots() {
    std::set<std::string> names;
    for (const std::string& key : store_.keys()) names.insert(key.substr(0, key.find('.')));
    std::vector<SlotInfo> list;
    for (const std::string& slot : names) {
        const std::optional<SaveHeader> found = header(slot);
        if (!found) continue;
        const std::string image = fmt::format("{}{}/{:x}", SlotInfo::imagePrefix, slot, hashBytes(found->thumbnail));
        list.push_back({slot, found->time, found->place, found->playTime, found->thumbnail.empty() ? "" : image,
            found->placeTitle.empty() ? Text{found->place} : found->placeTitle});
    }
    std::ranges::stable_sort(list, std::greater(), &SlotInfo::time);
    return list;
}

std::string Archive::thumbnail(std::string_view image) {
    const std::vector<SlotInfo> list = image.starts_with(SlotInfo::imagePrefix) ? slots() : std::vector<SlotInfo>();
    const auto found = std::ranges::find(list, image, &SlotInfo::image);
    return found == list.end() ? "" : header(found->slot).value_or(SaveHeader()).thumbnail;
}

std::string Archive::readSlot(const std::string& slot) {
    std::optional<std::string> bytes = readIntact(keyOfSlot(slot));
    if (!bytes) refuse("there is no such save");
    return withSharedParts(store_, std::move(*bytes));
}

void Archive::keepFromBeforeUpdate(const std::string& slot, std::string_view bytes) {
    const SaveHeader kept = SaveHeader::read(bytes);
    const std::string prefix = keyOfSlot(slot) + ".before-";
    const std::string key = fmt::format("{}{}-{:08x}", prefix, kept.version, static_cast<u32>(kept.fingerprint));
    std::vector<std::pair<double, std::string>> others;
    for (const std::string& each : store_.keys()) {
        if (!each.starts_with(prefix) || each == key) continue;
        others.emplace_back(0, each);
        refusalOf([&] { others.back().first = SaveHeader::read(store_.read(each, whole).value_or("")).time; });
    }
    bool isNew = false;
    const std::string stored = withoutSharedParts(store_, bytes, isNew);
    if (store_.read(key, whole) != stored) store_.write(key, stored);
    std::ranges::sort(others, std::greater());
    for (size_t i = versionsKept - 1; i < others.size(); ++i) store_.erase(others[i].second);
}

void Archive::writeSlot(const std::string& slot, std::string_view bytes) {
    bool isNew = false;
    write(keyOfSlot(slot), withoutSharedParts(store_, bytes, isNew));
    // The save is safe, whatever happens to what is left over.
    if (isNew) refusalOf([&] { eraseUnusedParts(store_); });
}

void Archive::eraseSlot(const std::string& slot) {
    store_.erase(previousOf(keyOfSlot(slot)));
    store_.erase(keyOfSlot(slot));
    for (const std::string& key : store_.keys()) {
        if (key.starts_with(keyOfSlot(slot) + ".before-")) store_.erase(key);
    }
    eraseUnusedParts(store_);
}

} // namespace clew
