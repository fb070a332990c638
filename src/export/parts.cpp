// Which parts of the web player a game cannot come to use. cmake/parts/parts.mjs says what each is. A part that is left
// out wrongly stops the page or changes its hash, so any doubt keeps it.

#include "core/bytes/bytes.h"
#include "export/export.h"
#include "export/writing.h"

namespace clew {

namespace {

/// It is of Latin, Greek, Cyrillic, Chinese or Japanese, or it is a symbol.
bool isShapedSimply(char32_t character) {
    constexpr std::array<std::pair<char32_t, char32_t>, 9> ranges = {{{0, 0x52F}, {0x1D00, 0x2BFF}, {0x3000, 0x302D},
        {0x3030, 0x30FF}, {0x3400, 0x9FFF}, {0xFB00, 0xFB06}, {0xFE00, 0xFE6F}, {0xFF00, 0xFF9F}, {0x1F000, 0x1FAFF}}};
    return std::ranges::any_of(
        ranges, [&](const auto& range) { return character >= range.first && character <= range.second; });
}

/// Decoders are tried in the order Vorbis, WAV, MP3, and the first and the last look for their data past the start.
std::vector<std::string> decodersOf(std::string_view sound) {
    if (sound.starts_with("OggS")) return {"vorbis"};
    const bool isPlainWav = sound.starts_with("RIFF") && sound.find("WAVEfmt ") == 8 && littleEndian(sound, 20, 2) == 1;
    std::vector<std::string> decoders = {"wav"};
    if (!isPlainWav) decoders.emplace_back("mp3");
    if (sound.find("OggS") != std::string_view::npos) decoders.emplace_back("vorbis");
    return decoders;
}

} // namespace

std::set<std::string> unusedParts(const Content& content) {
    std::set<std::string> unused = {"idle", "sound files", "vorbis", "wav", "mp3", "own fonts"};
    for (const auto& [name, asset] : content.assets) {
        if (asset.kind == AssetKind::Font && !name.starts_with('@')) unused.erase("own fonts");
        if (asset.kind != AssetKind::Sound) continue;
        unused.erase("sound files");
        for (const std::string& decoder : decodersOf(asset.needsEncoding ? "OggS" : content.read(name)))
            unused.erase(decoder);
    }
    const Writing writing(content);
    if (unused.contains("own fonts") && !writing.isOpen && std::ranges::all_of(writing.characters, isShapedSimply))
        unused.insert("complex scripts");
    return unused;
}

} // namespace clew
