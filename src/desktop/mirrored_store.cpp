#include "desktop/mirrored_store.h"

#include "core/bytes/bytes.h"
#include "core/bytes/hash.h"
#include "core/strings.h"
#include "session/archive.h"
#include "session/documents.h"

#include <set>

namespace clew {

namespace {

constexpr const char* agreedKey = "mirrored.data";
constexpr const char* agreedProfileKey = "profile.data.mirrored";

/// Settings belong to the machine. A name from elsewhere must not be a path.
bool isMirrored(std::string_view key) {
    const bool isOfASave = key.ends_with(".save") || key.ends_with(".part");
    return key == profileKey || (isOfASave && isPlainName(key.substr(0, key.rfind('.'))));
}

u64 hashOrNone(const std::optional<std::string_view>& bytes) { return bytes ? hashBytes(*bytes) : 0; }

} // namespace

MirroredStore::MirroredStore(Store& local, Store& remote) : local_(local), remote_(remote) {
    attempt([&] {
        std::set<std::string> all;
        for (Store* store : {&local, &remote}) std::ranges::move(store->keys(), std::inserter(all, all.end()));
        std::erase_if(all, std::not_fn(isMirrored));
        if (all.empty()) return;
        local.exclusively([&] {
            readAgreed();
            for (const std::string& key : all) attempt([&] { reconcile(key); });
        });
    });
}

void MirroredStore::attempt(const std::function<void()>& work) {
    if (const std::optional<std::string> why = errorOf(work); why && !std::exchange(hasComplained_, true))
        problems_.push_back(sentence("{why}, so this machine alone has the latest progress", {{"why", *why}}));
}

void MirroredStore::readAgreed() {
    errorOf([&] {
        const std::string bytes = local_.read(agreedKey, std::string::npos).value_or("");
        for (ByteReader in(bytes); !in.rest().empty();) {
            const std::string key(in.string());
            agreed_[key] = in.fixed<u64>();
        }
    });
}

void MirroredStore::agree(const std::string& key, const std::optional<std::string_view>& bytes) {
    // Another copy of the game may have added to it.
    readAgreed();
    if (std::exchange(agreed_[key], hashOrNone(bytes)) == hashOrNone(bytes)) return;
    if (key == profileKey && bytes) local_.write(agreedProfileKey, *bytes);
    ByteWriter out;
    for (const auto& [each, value] : agreed_) {
        if (value == 0 && each.ends_with(".part")) continue;
        out.string(each);
        out.fixed(value);
    }
    local_.write(agreedKey, out.bytes());
}

void MirroredStore::reconcile(const std::string& key) {
    std::optional<std::string> here = local_.read(key, std::string::npos);
    const std::optional<std::string> there = remote_.read(key, std::string::npos);
    const bool changedHere = hashOrNone(here) != agreed_[key];
    const bool changedThere = hashOrNone(there) != agreed_[key];
    const std::string slot = key.substr(0, key.find('.'));
    // What is missing on one side is brought back from the other, since it may have been lost and not erased.
    if (here != there && there && (!changedHere || !here)) {
        if (here) local_.write(key + ".previous", *here);
        local_.write(key, *there);
        return agree(key, there);
    }
    if (here != there && there && changedThere && key == profileKey) {
        std::optional<std::string> base = local_.read(agreedProfileKey, std::string::npos);
        if (hashOrNone(base) != agreed_[key]) base.reset();
        local_.write(key + ".conflict", *there);
        local_.write(key, *(here = mergedFiles(key, base, *here, *there)));
        // Its changes are in, whether or not the next write works.
        agree(key, there);
    } else if (here != there && there && changedThere && key.ends_with(".save")) {
        local_.write(Archive::keyInHistory(slot, *there), *there);
    }
    if (here && here != there) remote_.write(key, *here);
    agree(key, here);
}

void MirroredStore::write(const std::string& key, std::string_view bytes) {
    local_.write(key, bytes);
    if (!isMirrored(key)) return;
    attempt([&] {
        remote_.write(key, bytes);
        agree(key, bytes);
    });
}

void MirroredStore::erase(const std::string& key) {
    local_.erase(key);
    if (!isMirrored(key)) return;
    attempt([&] {
        remote_.erase(key);
        agree(key, std::nullopt);
    });
}

} // namespace clew
