#pragma once

#include "core/base.h"

#include <mutex>

namespace clew {

/// No part of a save may unpack to more.
constexpr u64 unpackedLimit = u64{1} << 30;

/// A part of a save that many saves have in common. It is packed once, when it is first needed, on whichever thread.
class SharedPart {
public:
    struct Packed {
        std::string bytes; ///< Compressed.
        u64 id = 0;        ///< Their hash.
    };

    /// `make` gives the bytes before they are compressed.
    explicit SharedPart(std::function<std::string()> make) : make_(std::move(make)) {}
    explicit SharedPart(std::string_view compressed);

    [[nodiscard]] const Packed& packed() const;

private:
    mutable std::mutex mutex_;
    mutable std::function<std::string()> make_;
    mutable Packed packed_;
};

/// Refuses more than a save can hold.
std::string compressPart(std::string_view bytes);

} // namespace clew
