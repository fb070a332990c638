#include "session/store.h"

namespace clew {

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

void FolderStore::write(const std::string& key, std::string_view bytes) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) refuse("{}", error.message());
    writeFile(folder / Path(key), bytes);
}

void FolderStore::erase(const std::string& key) {
    std::error_code error;
    std::filesystem::remove(folder / Path(key), error);
    if (error) refuse("{}", error.message());
}

std::vector<std::string> FolderStore::keys() {
    std::vector<std::string> all;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error); !error && at != end(at); at.increment(error))
        all.push_back(at->path().filename().string());
    return all;
}

} // namespace clew
