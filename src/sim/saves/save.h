#pragma once

// A save as a file. docs/formats.md has its layout.

#include "sim/world.h"

namespace clew {

constexpr u32 saveFormat = 1;

/// What can be read of a save without decoding the rest.
struct SaveHeader {
    std::string game;
    u32 version = 0;
    u64 fingerprint = 0;
    double time = 0; ///< Seconds since 1970.
    std::string place;
    double playTime = 0;
    std::string thumbnail; ///< A PNG file, or nothing.
    Text placeTitle;

    /// Needs only the start of the file. Refuses what is no save, is damaged, or is of a newer format.
    static SaveHeader read(std::string_view bytes);
    /// How much of a file `read` needs, given at least its first 16 bytes.
    static size_t sizeIn(std::string_view start);
    static const Type& describe();
};

struct SaveOptions {
    double time = 0;
    std::string thumbnail;
    Diagnostics* warnings = nullptr;
};

std::string save(const World& world, const SaveOptions& options = {});

struct Loaded {
    World world;
    bool exact = true; ///< Or else the game has changed, and was booted anew with the save's named data.
    Diagnostics warnings;
};

/// Refuses, with a sentence for the player, whatever it cannot load whole. `start` is for a new boot.
Loaded load(const std::shared_ptr<const Game>& game, std::string_view bytes, const Start& start = {});

/// Carries out the input's Load events, and gives the reasons for those that failed.
std::vector<std::string> loadRequested(World& world, const Input& input);

} // namespace clew
