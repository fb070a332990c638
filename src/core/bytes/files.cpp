#include "core/bytes/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#endif

namespace clew {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void raiseErrno() { raise("{}", std::generic_category().message(errno)); }

File openFile(const Path& path, const char* mode) {
#ifdef _WIN32
    File file(_wfopen(path.c_str(), Path(mode).c_str()), std::fclose);
#else
    File file(std::fopen(path.c_str(), mode), std::fclose);
#endif
    if (!file) raiseErrno();
    return file;
}

#ifdef _WIN32
int putOnDisk(const File& file) { return _commit(_fileno(file.get())); }
void putNameOnDisk(const Path& /*path*/) {}
int openOrMake(const Path& path) { return _wopen(path.c_str(), _O_RDWR | _O_CREAT | _O_BINARY | _O_NOINHERIT, 0666); }

/// Windows keeps readers out of what is locked, so that is a byte far past the end.
void waitForLock(int descriptor) {
    OVERLAPPED place{};
    place.Offset = 1U << 30;
    LockFileEx(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
}

/// A virus scanner or an indexer may have either file open for a moment.
std::error_code replaceFile(const Path& from, const Path& to) {
    for (DWORD pause = 1;; pause *= 2) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return {};
        const DWORD why = GetLastError();
        const bool mayPass = why == ERROR_ACCESS_DENIED || why == ERROR_SHARING_VIOLATION ||
                             why == ERROR_LOCK_VIOLATION;
        if (!mayPass || pause > 1024) return {static_cast<int>(why), std::system_category()};
        Sleep(pause);
    }
}
#else
int putOnDisk(const File& file) { return fsync(fileno(file.get())); }

/// A new name is on the disk only once its folder is.
void putNameOnDisk(const Path& path) {
    if (const int folder = open(path.has_parent_path() ? path.parent_path().c_str() : ".", O_RDONLY); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

int openOrMake(const Path& path) { return open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666); }

void waitForLock(int descriptor) {
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

std::error_code replaceFile(const Path& from, const Path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}
#endif

constexpr std::string_view draftPrefix = ".clew-draft-";

void writeAll(const File& file, std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0)
        raiseErrno();
}

} // namespace

std::string readFile(const Path& path, size_t most) {
    const File file = openFile(path, "rb");
    std::string bytes;
    std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (bytes.size() < most && std::feof(file.get()) == 0) {
        bytes.append(
            block.data(), std::fread(block.data(), 1, std::min(block.size(), most - bytes.size()), file.get()));
        if (std::ferror(file.get()) != 0) raiseErrno();
    }
    return bytes;
}

void writeFile(const Path& path, std::string_view bytes) {
    writeFileBy(path, [&](const Sink& write) { write(bytes); });
}

void writeFileBy(const Path& path, const std::function<void(const Sink&)>& produce) {
    const auto fill = [&](const File& file) { produce([&](std::string_view bytes) { writeAll(file, bytes); }); };
    std::error_code error;
    // A device, a pipe or a link is written through. Renaming would put a file in its place.
    if (const auto status = std::filesystem::symlink_status(path, error); exists(status) && !is_regular_file(status))
        return fill(openFile(path, "wb"));

    std::random_device random;
    const Path draft = path.parent_path() / Path(fmt::format("{}{:08x}{:08x}", draftPrefix, random(), random()));
    try {
        File file = openFile(draft, "wb");
        fill(file);
        if (putOnDisk(file) != 0) raiseErrno();
        file.reset();
        if (const auto before = std::filesystem::status(path, error); exists(before))
            std::filesystem::permissions(draft, before.permissions(), error);
        if (const std::error_code failure = replaceFile(draft, path)) raise("{}", failure.message());
    } catch (...) {
        std::filesystem::remove(draft, error);
        throw;
    }
    putNameOnDisk(path);
}

bool isDraftName(std::string_view name) { return name.starts_with(draftPrefix); }

FileLock::FileLock(const Path& path) : file_(nullptr, std::fclose) {
    const int descriptor = openOrMake(path);
    if (descriptor < 0) raiseErrno();
    file_.reset(fdopen(descriptor, "r+b"));
    if (!file_) raiseErrno();
    waitForLock(descriptor);
}

void FileLock::write(std::string_view bytes) {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) raiseErrno();
    writeAll(file_, bytes);
}

} // namespace clew
