#pragma once

// Joins a game to a player that was built already.

#include "content/assets/bitmap.h"
#include "content/content.h"
#include "core/bytes/files.h"

#include <set>

namespace clew {

/// Bytes, by what they hold.
using Sizes = std::vector<std::pair<std::string, u64>>;

/// Writes the game file by file, with only as much of the built-in fonts as it needs. pack.cpp has it.
Sizes writePack(Content content, bool debug, const Sink& write);

/// The same pack, whose built-in fonts come first and are compressed together, since they are much alike.
struct PagePack {
    std::string fonts;    ///< A frame of zstd.
    size_t fontsSize = 0; ///< Before that.
    /// Of a hosted page: what lies between the fonts and the rest, as files of its own.
    std::vector<std::string> parts;
    size_t firstParts = 0; ///< Those that a game cannot start without.
    std::string rest;
    Sizes sizes;
};
/// Which files may come after a game has started. A page that is one file has none apart.
enum class Apart : u8 { Nothing, Sounds, ImagesAndSounds };
PagePack packForPage(Content content, bool debug, Apart apart);

/// A TrueType font in which every character but those that are `wanted` looks like a missing one. All its measures stay
/// as they were, so text is laid out just as with the whole font. font_trim.cpp has it.
std::string trimFont(std::string font, const std::function<bool(char32_t)>& wanted);

/// The parts of the web player, kits aside, that the game cannot come to use. parts.cpp has it.
std::set<std::string> unusedParts(const Content& content);

// icon.cpp

/// The manifest's, or else Clew's own, as a square.
Bitmap iconOf(const Content& content, int side);
/// Puts the icon and the title in the places that windows.rc keeps for them. False if it has no such places.
bool brandWindowsProgram(std::string& program, const Content& content);

// page.cpp

struct WebPlayer {
    std::string script;
    std::string wasm;
    std::string unpacker; ///< web/unpack, as WebAssembly.
    /// They are left out of a player that lists its parts, as Clew's own does. Any other goes in whole.
    std::set<std::string> unused;
};
std::string makePage(const Content& content, const WebPlayer& player, const PagePack& pack, bool isHosted = false);
/// A zip of the page, its parts, and what it needs to be installed.
void writeHostedPage(const Content& content, const WebPlayer& player, const PagePack& pack, const Sink& write);

/// Any sound that the tool can open, as Ogg Vorbis of the same length to the sample.
std::string encodeVorbis(std::string_view sound);

} // namespace clew
