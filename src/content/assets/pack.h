#pragma once

// A whole game's Content as one run of bytes, which may be the end of a larger file. docs/formats.md has its layout.

#include "content/content.h"
#include "core/bytes/compression.h"

namespace clew {

/// Gives `size` bytes from `offset`, or refuses.
using ReadAt = std::function<std::string(u64 offset, u64 size)>;

/// Asks for those bytes, and gives whether they are here.
using FetchAt = std::function<bool(u64 offset, u64 size)>;

class PackWriter {
public:
    explicit PackWriter(std::function<void(std::string_view)> write) : write_(std::move(write)) {}

    /// Each gives how many bytes it wrote.
    u64 add(const std::string& name, std::string_view bytes, bool mayCompress = true);
    u64 finish(const Content& content, bool debug, Effort effort);

private:
    std::function<void(std::string_view)> write_;
    std::string entries_;
    u64 size_ = 0;
};

struct Pack {
    Content content;
    bool debug = false;

    /// Reads only its index. Nothing if the `size` bytes do not end with a pack; refuses one that is damaged.
    static std::optional<Pack> open(const ReadAt& read, u64 size, const FetchAt& fetch = {});
};

} // namespace clew
