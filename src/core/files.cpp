#include "core/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <memory>

namespace clew {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void refuseWithErrno() { refuse("{}", std::generic_category().message(errno)); }

File openFile(const Path& path, const char* mode) {
#ifdef _WIN32
    File file(_wfopen(path.c_str(), Path(mode).c_str()), std::fclose);
#else
    File file(std::fopen(path.c_str(), mode), std::fclose);
#endif
    if (!file) refuseWithErrno();
    return file;
}

#ifdef _WIN32
int putOnDisk(const File& file) { return _commit(_fileno(file.get())); }
void putNameOnDisk(const Path& /*path*/) {}
#else
int putOnDisk(const File& file) { return fsync(fileno(file.get())); }

/// A new name is on the disk only once its folder is.
void putNameOnDisk(const Path& path) {
    if (const int folder = open(path.has_parent_path() ? path.parent_path().c_str() : ".", O_RDONLY); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}
#endif

void writeAll(const File& file, std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0)
        refuseWithErrno();
}

} // namespace

std::string readFile(const Path& path, size_t most) {
    const File file = openFile(path, "rb");
    std::string bytes;
    std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (bytes.size() < most && std::feof(file.get()) == 0) {
        bytes.append(
            block.data(), std::fread(block.data(), 1, std::min(block.size(), most - bytes.size()), file.get()));
        if (std::ferror(file.get()) != 0) refuseWithErrno();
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

    const Path draft = Path(path).concat(".new");
    try {
        File file = openFile(draft, "wb");
        fill(file);
        if (putOnDisk(file) != 0) refuseWithErrno();
        file.reset();
        if (std::filesystem::rename(draft, path, error), error) refuse("{}", error.message());
    } catch (const Refusal&) {
        std::filesystem::remove(draft, error);
        throw;
    }
    putNameOnDisk(path);
}

} // namespace clew
