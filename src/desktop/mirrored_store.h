#pragma once

#include "session/store.h"

namespace clew {

/// Keeps the saves and the profile of a Store on this machine in step with one that other machines share. All reading
/// is from this machine's, so the game never waits for the other or fails because of it.
class MirroredStore final : public Store {
public:
    /// Brings each up to date with the other. Where both have changed, the profiles are merged. Of two saves
    /// this machine's wins, and the other goes into the slot's history.
    MirroredStore(Store& local, Store& remote);

    std::optional<std::string> read(const std::string& key, size_t most) override { return local_.read(key, most); }
    void write(const std::string& key, std::string_view bytes) override;
    void erase(const std::string& key) override;
    std::vector<std::string> keys() override { return local_.keys(); }
    void exclusively(const std::function<void()>& work) override { local_.exclusively(work); }
    u64 revision() override { return local_.revision(); }
    std::vector<Text> takeProblems() override { return std::exchange(problems_, {}); }

private:
    void reconcile(const std::string& key);
    void readAgreed();
    void agree(const std::string& key, const std::optional<std::string_view>& bytes);
    /// Tells the player of the first failure.
    void attempt(const std::function<void()>& work);

    Store& local_;
    Store& remote_;
    std::map<std::string, u64> agreed_; ///< The hash of what both last had.
    std::vector<Text> problems_;
    bool hasComplained_ = false;
};

} // namespace clew
