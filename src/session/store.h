#pragma once // Public.

#include "core/files.h"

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
};

class MemoryStore final : public Store {
public:
    std::optional<std::string> read(const std::string& key, size_t most) override;
    void write(const std::string& key, std::string_view bytes) override { documents_[key] = bytes; }
    void erase(const std::string& key) override { documents_.erase(key); }
    std::vector<std::string> keys() override;

private:
    std::map<std::string, std::string> documents_;
};

/// A file for each key. The folder is made at the first write.
class FolderStore final : public Store {
public:
    explicit FolderStore(Path where) : folder(std::move(where)) {}

    std::optional<std::string> read(const std::string& key, size_t most) override;
    void write(const std::string& key, std::string_view bytes) override;
    void erase(const std::string& key) override;
    std::vector<std::string> keys() override;

    const Path folder;
};

} // namespace clew
