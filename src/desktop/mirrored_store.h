#pragma once

#include "session/store.h"

namespace clew {

/// Keeps the saves and the profile of a Store on this machine in step with one that other machines share. All reading
/// is from this machine's, so the game never waits for the other or fails because of it.
class MirroredStore final : public Store {
public:
    /// Brings each up to date with the other. Where both have changed, this machine's wins, and the other's is kept
    /// beside it with .conflict after its name.
    MirroredStore(Store& local, Store& remote);

    std::optional<std::string> read(const std::string& key, size_t most) override { return local_.read(key, most); }
    void write(const std::string& key, std::string_view bytes) override;
    void erase(const std::string& key) override;
    std::vector<std::string> keys() override { return local_.keys(); }

private:
    void reconcile(const std::string& key);
    void agree(const std::string& key, u64 hash);

    Store& local_;
    Store& remote_;
    std::map<std::string, u64> agreed_; ///< The hash of what both last had.
};

} // namespace clew
