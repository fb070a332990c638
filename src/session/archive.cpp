// Reading and writing with a copy to fall back on, and the two documents. slots.cpp has the saves.

#include "session/archive.h"

#include "core/bytes/hash.h"
#include "core/serialise/serialiser.h"
#include "session/documents.h"

namespace clew {
namespace {

bool isIntact(const std::optional<std::string>& bytes) {
    return bytes && !errorOf([&] { withoutChecksum(*bytes); });
}

} // namespace

void Archive::noticeOthersChanges() {
    const u64 now = store.revision();
    if (std::exchange(revision_, now).value_or(now) == now) return;
    hasOthersChanges_ = true;
    listing_.reset();
    changedSlots_.reset();
}

bool Archive::hasOthersChanges() {
    noticeOthersChanges();
    return std::exchange(hasOthersChanges_, false);
}

void Archive::change(const std::function<void()>& work) {
    store.exclusively([&] {
        noticeOthersChanges();
        work();
    });
}

std::optional<std::string> Archive::readIntact(const std::string& key) {
    std::optional<std::string> bytes = store.read(key, std::string::npos);
    if (isIntact(bytes)) return bytes;
    std::optional<std::string> previous = store.read(key + ".previous", std::string::npos);
    if (!isIntact(previous)) return bytes;
    if (told_.insert(key).second)
        notices.push_back(sentence(bytes ? "{file} is damaged, so the copy before it was used"
                                         : "{file} is missing, so the copy before it was used",
            {{"file", key}}));
    return previous;
}

void Archive::write(const std::string& key, std::string_view bytes, const std::optional<std::string>& current) {
    if (current == bytes) return;
    // Even a damaged one may be worth something to whoever can mend it.
    if (current) put(key + (isIntact(current) ? ".previous" : ".damaged"), *current);
    put(key, bytes);
}

template <class T> std::optional<T> Archive::readDocument(const std::string& key, bool mustBeReadable) {
    if (!revision_) noticeOthersChanges();
    std::optional<T> document;
    bool isDamaged = false;
    const std::optional<std::string> why = errorOf([&] {
        const std::optional<std::string> bytes = readIntact(key);
        isDamaged = bytes && !isIntact(bytes);
        if (bytes) document = deserialiseByName<T>(contentsOfDocument(*bytes));
    });
    if (why && mustBeReadable && !isDamaged) raise("{} could not be read, so it is left as it is: {}", key, *why);
    if (why && told_.insert(key).second)
        notices.push_back(sentence("{file} cannot be read: {why}", {{"file", key}, {"why", *why}}));
    return document;
}

template <class T> bool Archive::keepDocument(const std::string& key, const T& base, T& ours) {
    std::optional<T> theirs;
    change([&] {
        const std::optional<std::string> current = store.read(key, std::string::npos);
        // One that has gone, or is damaged, was changed by nobody.
        if (current != bytesOfDocument(base)) theirs = readDocument<T>(key, true);
        if (theirs) ours = merged(base, std::move(ours), std::move(*theirs));
        write(key, bytesOfDocument(ours), current);
    });
    return theirs.has_value();
}

Settings Archive::settings() { return readDocument<Settings>(settingsKey, false).value_or(Settings()); }
std::optional<Profile> Archive::profile() { return readDocument<Profile>(profileKey, false); }
void Archive::keep(const Settings& base, Settings ours) { keepDocument(settingsKey, base, ours); }
bool Archive::keep(const Profile& base, Profile& ours) { return keepDocument(profileKey, base, ours); }

} // namespace clew
