#pragma once

// A save as a file. docs/formats.md has its layout.

#include "text/text.h"

#include <span>

namespace clew {

constexpr u32 saveFormat = 2;

/// What can be read of a save without decoding the rest.
struct SaveHeader {
    std::string game;
    u32 version = 0;
    u64 fingerprint = 0; ///< The Game's `edition`. In format 1 it is what 0.1.0 made of the game.
    double time = 0;     ///< Seconds since 1970.
    std::string place;
    double playTime = 0;
    std::string thumbnail; ///< A PNG file, or nothing.
    Text placeTitle;
    u64 play = 0; ///< The same for all saves since one start or restart. 0 in format 1.

    /// Needs only the start of the file. Refuses what is no save, is damaged, or is of a newer format.
    static SaveHeader read(std::string_view bytes);
    /// How much of a file `read` needs, given at least its first 16 bytes.
    static size_t sizeIn(std::string_view start);
    static const Type& describe();
};

/// A save's parts, each still compressed. They are views of the bytes that it was read from.
struct SaveFile {
    /// One that other saves have too, and that a store may therefore keep apart.
    struct Shared {
        u64 id = 0;             ///< The hash of its bytes, or 0 if the save has no such part.
        std::string_view bytes; ///< Empty if it is kept apart.
    };

    u32 format = saveFormat;
    SaveHeader header;
    std::string_view named;
    std::string_view world;
    // Format 1 has none of the rest.
    std::string_view vocabulary;
    std::string_view retired; ///< The older scripts that it still runs in.
    Shared edition;
    Shared base;

    /// Refuses as SaveHeader::read does, and if any byte is damaged.
    static SaveFile read(std::string_view bytes);
    /// A whole file with what can be told apart in a damaged one. Each part has a checksum of its own, which fails as
    /// it is used. Refuses if even the header is lost, and a file of format 1.
    static std::string salvage(std::string_view bytes);
    /// Only for the newest format.
    [[nodiscard]] std::string bytes() const;
};

/// Runs `read`, and words its refusal for a player.
void readIntact(const std::function<void()>& read);

} // namespace clew
