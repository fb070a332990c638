#pragma once

#include "core/base.h"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>

namespace clew {

#ifdef _WIN32
/// Text is UTF-8 everywhere in Clew, but MinGW's own path takes it for Latin-1.
struct Path : std::filesystem::path {
    Path() = default;
    Path(std::filesystem::path other) : path(std::move(other)) {}
    Path(std::string_view text) : path(std::u8string(text.begin(), text.end())) {}
    Path(const std::string& text) : Path(std::string_view(text)) {}
    Path(const char* text) : Path(std::string_view(text)) {}

    [[nodiscard]] Path parent_path() const { return path::parent_path(); }
    template <class Part> friend Path operator/(const Path& folder, const Part& part) {
        return std::filesystem::path(folder) /= Path(part);
    }
};
#else
using Path = std::filesystem::path;
#endif

// These refuse with the system's reason, such as "No such file or directory".
std::string readFile(const Path& path, size_t most = std::string::npos);
/// Whatever happens, the file is afterwards either as it was or whole, and on the disk.
void writeFile(const Path& path, std::string_view bytes);
using Sink = std::function<void(std::string_view)>;
/// The same for what `produce` gives piece by piece.
void writeFileBy(const Path& path, const std::function<void(const Sink&)>& produce);

/// Keeps other processes from locking the same file for as long as it lasts. The file is made if it is missing.
class FileLock {
public:
    explicit FileLock(const Path& path);
    /// Replaces the start of the file. It is not flushed to the disk.
    void write(std::string_view bytes);

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Whether it is the name of a file that writeFile had not finished.
bool isDraftName(std::string_view name);

} // namespace clew
