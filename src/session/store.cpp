#include "session/store.h"

#include "core/bytes/bytes.h"

namespace clew {
namespace {

constexpr const char* lockName = ".lock";

} // namespace

void MemoryStore::write(const std::string& key, std::string_view bytes) {
    documents_[key] = bytes;
    ++revision_;
}

void MemoryStore::erase(const std::string& key) { revision_ += documents_.erase(key); }

std::optional<std::string> MemoryStore::read(const std::string& key, size_t most) {
    const auto found = documents_.find(key);
    if (found == documents_.end()) return std::nullopt;
    return found->second.substr(0, most);
}

std::vector<std::string> MemoryStore::keys() {
    std::vector<std::string> all;
    all.reserve(documents_.size());
    for (const auto& [key, bytes] : documents_) all.push_back(key);
    return all;
}

std::optional<std::string> FolderStore::read(const std::string& key, size_t most) {
    std::error_code error;
    if (!std::filesystem::exists(folder / Path(key), error) && !error) return std::nullopt;
    return readFile(folder / Path(key), most);
}

void FolderStore::makeFolder() {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) raise("{}", error.message());
}

void FolderStore::write(const std::string& key, std::string_view bytes) {
    makeFolder();
    writeFile(folder / Path(key), bytes);
    noteChange();
}

void FolderStore::erase(const std::string& key) {
    std::error_code error;
    if (std::filesystem::remove(folder / Path(key), error)) noteChange();
    if (error) raise("{}", error.message());
}

std::vector<std::string> FolderStore::keys() {
    std::vector<std::string> all;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error); !error && at != end(at); at.increment(error)) {
        std::string name = at->path().filename().string();
        // While the lock is held, it can only be what a copy that was killed has left.
        if (std::error_code ignored; lock_ && isDraftName(name)) std::filesystem::remove(at->path(), ignored);
        if (!name.starts_with('.')) all.push_back(std::move(name));
    }
    return all;
}

void FolderStore::exclusively(const std::function<void()>& work) {
    if (lock_) return work();
    makeFolder();
    lock_.emplace(folder / lockName);
    try {
        work();
    } catch (...) {
        lock_.reset();
        throw;
    }
    lock_.reset();
}

u64 FolderStore::revision() {
    u64 number = 0;
    errorOf([&] {
        const std::string bytes = read(lockName, sizeof number).value_or("");
        if (bytes.size() == sizeof number) number = ByteReader(bytes).fixed<u64>();
    });
    return number;
}

void FolderStore::noteChange() {
    if (!lock_) return;
    ByteWriter out;
    out.fixed(revision() + 1);
    // The change itself is safe by now.
    errorOf([&] { lock_->write(out.bytes()); });
}

} // namespace clew
