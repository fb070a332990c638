// An Archive's saves. docs/formats.md has the names of their files.

#include "core/bytes/hash.h"
#include "session/archive.h"
#include "session/parts.h"

namespace clew {
namespace {

constexpr std::string_view saveSuffix = ".save";
constexpr std::string_view previousSuffix = ".save.previous";
constexpr std::string_view previousName = "~previous";
/// For each slot.
constexpr size_t historyLength = 5;
constexpr size_t versionsKept = 3;

/// Whether loading the second would lose nothing of the first.
bool leadsTo(const SaveHeader& before, const SaveHeader& after) {
    return before.play == after.play && before.playTime <= after.playTime && before.version <= after.version &&
           before.game == after.game;
}

bool isInHistory(std::string_view slot) { return slot.find(SlotInfo::historyMark) != std::string_view::npos; }

} // namespace

std::string Archive::keyOfSlot(std::string_view slot) {
    if (!slot.ends_with(previousName)) return fmt::format("{}{}", slot, saveSuffix);
    return fmt::format("{}{}", slot.substr(0, slot.size() - previousName.size()), previousSuffix);
}

std::string Archive::keyInHistory(std::string_view slot, std::string_view bytes) {
    return keyOfSlot(fmt::format("{}{}{:08x}", slot, SlotInfo::historyMark, static_cast<u32>(hashBytes(bytes))));
}

std::optional<SaveHeader> Archive::readHeader(const std::string& key) {
    std::optional<SaveHeader> header;
    errorOf([&] {
        header = SaveHeader::read(store.read(key, SaveHeader::sizeIn(store.read(key, 16).value_or(""))).value_or(""));
    });
    return header;
}

Archive::Listed Archive::listed(std::optional<SaveHeader> header) {
    const u64 thumbnail = header && !header->thumbnail.empty() ? hashBytes(std::exchange(header->thumbnail, {})) : 0;
    return {std::move(header), thumbnail};
}

Archive::Listing& Archive::listing() {
    noticeOthersChanges();
    if (listing_) return *listing_;
    Listing found;
    for (const std::string& key : store.keys()) {
        if (key.find(saveSuffix) != std::string::npos) found[key] = listed(readHeader(key));
    }
    return listing_.emplace(std::move(found));
}

void Archive::noteChanged(const std::string& key) {
    revision_ = store.revision();
    if (changedSlots_ && (key.ends_with(saveSuffix) || key.ends_with(previousSuffix)))
        changedSlots_->insert(key.substr(0, std::min(key.find('.'), key.find(SlotInfo::historyMark))));
}

void Archive::put(const std::string& key, std::string_view bytes) {
    store.write(key, bytes);
    noteChanged(key);
    if (!listing_ || key.find(saveSuffix) == std::string::npos) return;
    Listed& entry = (*listing_)[key] = {};
    errorOf([&] { entry = listed(SaveHeader::read(bytes)); });
}

void Archive::erase(const std::string& key) {
    store.erase(key);
    noteChanged(key);
    if (listing_) listing_->erase(key);
}

std::vector<std::string> Archive::keysFrom(const std::string& prefix) {
    const Listing& all = listing();
    std::vector<std::string> keys;
    for (auto each = all.lower_bound(prefix); each != all.end() && each->first.starts_with(prefix); ++each)
        keys.push_back(each->first);
    const auto timeOf = [&](const std::string& key) { return all.at(key).header.value_or(SaveHeader()).time; };
    std::ranges::stable_sort(keys, std::greater(), timeOf);
    return keys;
}

const SaveHeader* Archive::headerOf(const std::string& slot) {
    const Listing& all = listing();
    for (const std::string& key : {keyOfSlot(slot), keyOfSlot(slot) + ".previous"}) {
        if (const auto found = all.find(key); found != all.end() && found->second.header) return &*found->second.header;
    }
    return nullptr;
}

bool Archive::isEmpty(const std::string& slot) { return keysFrom(keyOfSlot(slot)).empty(); }

void Archive::listFrom(const std::string& prefix, std::vector<SlotInfo>& list) {
    const Listing& all = listing();
    const auto isReadable = [&](const std::string& key) { return all.contains(key) && all.at(key).header; };
    for (auto each = all.lower_bound(prefix); each != all.end() && each->first.starts_with(prefix); ++each) {
        const auto& [key, entry] = *each;
        const bool isPrevious = key.ends_with(previousSuffix);
        if (!entry.header || (!isPrevious && !key.ends_with(saveSuffix))) continue;
        const SaveHeader& header = *entry.header;
        std::string slot = key.substr(0, key.find('.'));
        if (isPrevious && isReadable(keyOfSlot(slot))) {
            // If it does not lead to the one that replaced it, the history has it under another name.
            if (!leadsTo(header, *all.at(keyOfSlot(slot)).header)) continue;
            slot += previousName;
        }
        std::string image = entry.thumbnail ? fmt::format("{}{}/{:x}", SlotInfo::imagePrefix, key, entry.thumbnail)
                                            : "";
        list.push_back({std::move(slot), header.time, header.place, header.playTime, std::move(image),
            header.placeTitle.empty() ? Text{header.place} : header.placeTitle});
    }
}

std::vector<SlotInfo> Archive::slots() {
    std::vector<SlotInfo> list;
    listFrom("", list);
    std::ranges::stable_sort(list, SlotList::isBefore);
    return list;
}

std::optional<SlotList> Archive::takeSlotNews() {
    noticeOthersChanges();
    const std::optional<std::set<std::string>> changed = std::exchange(changedSlots_, std::set<std::string>());
    if (!changed) return SlotList{slots()};
    if (changed->empty()) return std::nullopt;
    SlotList news{.changed = {changed->begin(), changed->end()}};
    for (const std::string& slot : news.changed) {
        listFrom(keyOfSlot(slot), news.slots);
        listFrom(slot + SlotInfo::historyMark, news.slots);
    }
    std::ranges::stable_sort(news.slots, SlotList::isBefore);
    return news;
}

std::string Archive::thumbnail(std::string_view image) {
    if (!image.starts_with(SlotInfo::imagePrefix)) return "";
    image.remove_prefix(SlotInfo::imagePrefix.size());
    const std::string key(image.substr(0, image.find('/')));
    return listing().contains(key) ? readHeader(key).value_or(SaveHeader()).thumbnail : "";
}

std::optional<std::string> Archive::readSave(const std::string& key) {
    std::optional<std::string> bytes = store.read(key, std::string::npos);
    return bytes ? std::optional(withSharedParts(store, std::move(*bytes))) : std::nullopt;
}

std::string Archive::readSlot(const std::string& slot) {
    std::optional<std::string> bytes = readIntact(keyOfSlot(slot));
    if (!bytes) raise("there is no such save");
    return withSharedParts(store, std::move(*bytes));
}

/// Stores a save's shared parts, and has `place` put the rest where it belongs.
void Archive::storeSave(std::string_view bytes, const std::function<void(const std::string& bare)>& place) {
    change([&] {
        bool isNew = false;
        const std::string bare = withoutSharedParts(store, bytes, isNew);
        revision_ = store.revision();
        place(bare);
        // The save is safe, whatever happens to what is left over.
        if (isNew) errorOf([&] { eraseUnusedParts(store); });
        revision_ = store.revision();
    });
}

void Archive::writeSave(const std::string& key, std::string_view bytes) {
    storeSave(bytes, [&](const std::string& bare) { put(key, bare); });
}

void Archive::keepFromBeforeUpdate(const std::string& slot, std::string_view bytes) {
    const SaveHeader kept = SaveHeader::read(bytes);
    const std::string prefix = keyOfSlot(slot) + ".before-";
    const std::string key = fmt::format("{}{}-{:08x}", prefix, kept.version, static_cast<u32>(kept.fingerprint));
    storeSave(bytes, [&](const std::string& bare) {
        if (store.read(key, std::string::npos) != bare) put(key, bare);
        std::vector<std::string> others = keysFrom(prefix);
        std::erase(others, key);
        for (size_t i = versionsKept - 1; i < others.size(); ++i) erase(others[i]);
    });
}

void Archive::putInHistory(const std::string& slot, const std::string& bare) {
    const std::string added = keyInHistory(slot, bare);
    put(added, bare);
    // The one with the least play goes. What this version cannot even read goes last.
    std::vector<std::string> others = keysFrom(slot + SlotInfo::historyMark);
    std::erase(others, added);
    std::ranges::stable_sort(others, std::greater(), [&](const std::string& key) {
        const std::optional<SaveHeader>& header = listing().at(key).header;
        return header ? header->playTime : largestNumber;
    });
    for (size_t i = historyLength - 1; i < others.size(); ++i) erase(others[i]);
}

void Archive::addToHistory(const std::string& slot, std::string_view bytes) {
    storeSave(bytes, [&](const std::string& bare) { putInHistory(slot, bare); });
}

void Archive::writeSlot(const std::string& slot, std::string_view bytes, bool keepsReplaced) {
    storeSave(bytes, [&](const std::string& bare) {
        const std::string key = keyOfSlot(slot);
        const std::optional<std::string> current = store.read(key, std::string::npos);
        const bool isWhole = current && !errorOf([&] { withoutChecksum(*current); });
        if (isWhole && current != bare) {
            errorOf([&] { keepsReplaced |= !leadsTo(SaveHeader::read(*current), SaveHeader::read(bare)); });
            if (keepsReplaced || !readHeader(key)) putInHistory(slot, *current);
        }
        write(key, bare, current);
    });
}

void Archive::eraseSave(const std::string& key) {
    change([&] {
        const std::optional<SaveHeader> gone = listing().contains(key) ? listing().at(key).header : std::nullopt;
        erase(key);
        const auto sharesItsParts = [&](const auto& each) {
            const std::optional<SaveHeader>& other = each.second.header;
            return gone && other && other->play == gone->play && other->fingerprint == gone->fingerprint;
        };
        // Finding which parts are unused means reading every save.
        if (std::ranges::none_of(listing(), sharesItsParts)) eraseUnusedParts(store);
        revision_ = store.revision();
    });
}

void Archive::eraseSlot(const std::string& slot) {
    change([&] {
        if (isInHistory(slot)) return eraseSave(keyOfSlot(slot));
        for (const std::string& prefix : {slot + SlotInfo::historyMark, keyOfSlot(slot) + '.'}) {
            for (const std::string& key : keysFrom(prefix)) eraseSave(key);
        }
        eraseSave(keyOfSlot(slot));
    });
}

} // namespace clew
