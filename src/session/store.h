#pragma once // Public.

#include "core/bytes/files.h"
#include "text/sentences.h"

#include <map>
#include <vector>

namespace clew {

/// Where one game's saves, settings and profile are kept. A game may bring its own. Every function refuses,
/// with the reason, when it cannot do its job.
class Store {
public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    virtual ~Store() = default;

    /// At least the first `most` bytes, or nothing if the key was never written.
    virtual std::optional<std::string> read(const std::string& key, size_t most) = 0;
    /// It must replace the document whole or not at all.
    virtual void write(const std::string& key, std::string_view bytes) = 0;
    virtual void erase(const std::string& key) = 0;
    virtual std::vector<std::string> keys() = 0;

    // These are for a store that several copies of the game may use at once.
    /// Runs `work` while no other copy can be inside this function. It may nest.
    virtual void exclusively(const std::function<void()>& work) { work(); }
    /// A number that is different once another copy has changed something. It is asked for many times a second.
    virtual u64 revision() { return 0; }
    /// What has gone wrong since a write returned, in words for the player.
    virtual std::vector<Text> takeProblems() { return {}; }
};

class MemoryStore final : public Store {
public:
    std::optional<std::string> read(const std::string& key, size_t most) override;
    void write(const std::string& key, std::string_view bytes) override;
    void erase(const std::string& key) override;
    std::vector<std::string> keys() override;
    u64 revision() override { return revision_; }

private:
    std::map<std::string, std::string> documents_;
    u64 revision_ = 0;
};

/// A file for each key. The folder is made at the first write.
class FolderStore final : public Store {
public:
    explicit FolderStore(Path where) : folder(std::move(where)) {}

    std::optional<std::string> read(const std::string& key, size_t most) override;
    void write(const std::string& key, std::string_view bytes) override;
    void erase(const std::string& key) override;
    std::vector<std::string> keys() override;
    void exclusively(const std::function<void()>& work) override;
    u64 revision() override;

    const Path folder;

private:
    void makeFolder();
    void noteChange();

    std::optional<FileLock> lock_; ///< Its file holds the revision.
};

} // namespace clew
