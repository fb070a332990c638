#include "desktop/mirrored_store.h"

#include "core/bytes.h"
#include "core/hash.h"
#include "core/strings.h"

#include <set>

namespace clew {

namespace {

constexpr const char* agreedKey = "mirrored.data";

/// Settings belong to the machine. A name from elsewhere must not be a path.
bool isMirrored(std::string_view key) {
    return key == "profile.data" || (key.ends_with(".save") && isPlainName(key.substr(0, key.size() - 5)));
}

u64 hashOrNone(const std::optional<std::string>& bytes) { return bytes ? hashBytes(*bytes) : 0; }

} // namespace

MirroredStore::MirroredStore(Store& local, Store& remote) : local_(local), remote_(remote) {
    std::set<std::string> all;
    refusalOf([&] {
        const std::string bytes = local.read(agreedKey, std::string::npos).value_or("");
        for (ByteReader in(bytes); !in.rest().empty();) {
            const std::string key(in.string());
            agreed_[key] = in.fixed<u64>();
        }
    });
    refusalOf([&] {
        for (Store* store : {&local, &remote}) {
            for (std::string& key : store->keys()) all.insert(std::move(key));
        }
    });
    for (const std::string& key : all) {
        if (isMirrored(key)) refusalOf([&] { reconcile(key); });
    }
}

void MirroredStore::agree(const std::string& key, u64 hash) {
    if (std::exchange(agreed_[key], hash) == hash) return;
    ByteWriter out;
    for (const auto& [each, value] : agreed_) out.string(each), out.fixed(value);
    local_.write(agreedKey, out.bytes());
}

void MirroredStore::reconcile(const std::string& key) {
    const std::optional<std::string> here = local_.read(key, std::string::npos);
    const std::optional<std::string> there = remote_.read(key, std::string::npos);
    const bool changedHere = hashOrNone(here) != agreed_[key];
    const bool changedThere = hashOrNone(there) != agreed_[key];
    // What is missing on one side is brought back from the other, since it may have been lost and not erased.
    if (here != there && there && (!changedHere || !here)) {
        if (here) local_.write(key + ".previous", *here);
        local_.write(key, *there);
        return agree(key, hashOrNone(there));
    }
    if (here != there && there && changedThere) local_.write(key + ".conflict", *there);
    if (here && here != there) remote_.write(key, *here);
    agree(key, hashOrNone(here));
}

void MirroredStore::write(const std::string& key, std::string_view bytes) {
    local_.write(key, bytes);
    if (isMirrored(key)) refusalOf([&] { remote_.write(key, bytes), agree(key, hashBytes(bytes)); });
}

void MirroredStore::erase(const std::string& key) {
    local_.erase(key);
    if (isMirrored(key)) refusalOf([&] { remote_.erase(key), agree(key, 0); });
}

} // namespace clew
