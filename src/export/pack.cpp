#include "content/assets/pack.h"

#include "export/export.h"
#include "export/writing.h"
#include "text/fonts.h"

namespace clew {

namespace {

/// Shaping can put one letter of a script in place of another, so a script is kept whole or not at all.
bool isWorthKeeping(const Writing& writing, char32_t character) {
    const auto isIn = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
    if (writing.isOpen || character < 0x180 || isIn(0x218, 0x237) || isIn(0x2C6, 0x36F) || isIn(0x2000, 0x2122) ||
        isIn(0x2212, 0x25CC) || isIn(0xFB00, 0xFB06) || character == 0xFFFD)
        return true;
    if (isIn(0x3000, 0x30FF) || isIn(0xFF00, 0xFFEF) ||
        std::u32string_view(U"日本語").find(character) != std::u32string_view::npos)
        return true;
    const bool isComposed = writing.hasAny(0x300, 0x36F);
    for (const auto& [first, last] :
        {std::pair{0x180, 0x2C5}, {0x370, 0x3FF}, {0x400, 0x52F}, {0x900, 0x97F}, {0x1E00, 0x1EFF}, {0x1F00, 0x1FFF}}) {
        if (isIn(first, last)) return isComposed || writing.hasAny(first, last);
    }
    return writing.characters.contains(character);
}

/// The bytes to pack for each built-in font that the game can come to use.
std::map<std::string, std::string> fontsFor(const Content& content) {
    const Writing writing(content);
    const Fonts fonts(content);
    std::set<const Font*> used;
    for (const char32_t character : writing.characters) {
        // Which has it depends on the language, if the game has fonts of its own.
        for (const char* language : {"", "ja"}) used.insert(fonts.covering(character, fonts.named("@sans"), language));
    }
    std::map<std::string, std::string> files;
    for (const std::string name :
        {"@sans", "@bold", "@pixel", "@small", "@arabic", "@hebrew", "@japanese", "@symbols"}) {
        const bool isFallback = name == "@arabic" || name == "@hebrew" || name == "@japanese" || name == "@symbols";
        if (isFallback && !writing.isOpen && !used.contains(&fonts.named(name)) && !writing.fontNames.contains(name))
            continue;
        const bool isOneScript = name == "@arabic" || name == "@hebrew";
        files[name] = trimFont(
            content.read(name), [&](char32_t character) { return isOneScript || isWorthKeeping(writing, character); });
    }
    return files;
}

struct PackedFile {
    std::string name;
    AssetKind kind = AssetKind::Image;
};

/// Adds a game's files to a pack in any order, and counts their sizes.
class Packer {
public:
    Packer(Content content, const Sink& write)
        : content_(std::move(content)), fonts_(fontsFor(content_)), writer_(write) {
        std::erase_if(content_.assets, [&](const auto& entry) {
            return entry.second.kind == AssetKind::Font && entry.first.starts_with('@') &&
                   !fonts_.contains(entry.first);
        });
    }

    /// By name, without the built-in fonts.
    [[nodiscard]] std::vector<PackedFile> files() const {
        std::map<std::string, AssetKind> kinds;
        for (const auto& [name, asset] : content_.assets) {
            if (asset.kind == AssetKind::Script || asset.kind == AssetKind::Map || fonts_.contains(name)) continue;
            if (asset.sources.empty()) kinds.emplace(name, asset.kind);
            for (const std::string& source : asset.sources) {
                if (!source.empty()) kinds.emplace(source, asset.kind);
            }
        }
        std::vector<PackedFile> all;
        for (const auto& [name, kind] : kinds) all.push_back({name, kind});
        return all;
    }
    [[nodiscard]] size_t sizeOf(const PackedFile& file) const { return content_.read(file.name).size(); }

    void addFonts(bool mayCompress) {
        for (const auto& [name, bytes] : fonts_) sizeFor(AssetKind::Font) += writer_.add(name, bytes, mayCompress);
    }
    void add(const PackedFile& file) {
        const Asset* asset = content_.find(file.kind, file.name);
        const std::string bytes = content_.read(file.name);
        sizeFor(file.kind) += asset && asset->needsEncoding ? writer_.add(file.name, encodeVorbis(bytes))
                                                            : writer_.add(file.name, bytes);
    }
    Sizes finish(bool debug, Effort effort) {
        sizes_.emplace_back("scripts, maps and data", writer_.finish(content_, debug, effort));
        return sizes_;
    }

private:
    u64& sizeFor(AssetKind kind) {
        return (kind == AssetKind::Model ? sizes_.back() : sizes_[static_cast<size_t>(kind)]).second;
    }

    Content content_;
    std::map<std::string, std::string> fonts_;
    PackWriter writer_;
    Sizes sizes_ = {{"images", 0}, {"sounds", 0}, {"fonts", 0}, {"shaders", 0}, {"models", 0}};
};

/// A part ends with the file that takes it past this. A hosted page itself has as much of the smallest files.
constexpr size_t usualPart = size_t{2} << 20;
constexpr size_t largestPart = size_t{32} << 20;

/// Takes those that do not fit in the page itself out of `files`, and gives them.
std::vector<PackedFile> takeLarger(const Packer& packer, std::vector<PackedFile>& files) {
    std::vector<std::pair<size_t, std::string>> bySize;
    for (const PackedFile& file : files) bySize.emplace_back(packer.sizeOf(file), file.name);
    std::ranges::sort(bySize);
    std::set<std::string> kept;
    for (size_t total = 0; const auto& [size, name] : bySize) {
        if ((total += size) <= usualPart) kept.insert(name);
    }
    const auto rest = std::ranges::stable_partition(
        files, [&](const PackedFile& file) { return kept.contains(file.name); });
    std::vector<PackedFile> larger(rest.begin(), rest.end());
    files.erase(rest.begin(), rest.end());
    return larger;
}

void cutIntoParts(std::string& written, std::vector<std::string>& parts) {
    for (size_t at = 0; at < written.size(); at += largestPart) parts.push_back(written.substr(at, largestPart));
    written.clear();
}

} // namespace

Sizes writePack(Content content, bool debug, const Sink& write) {
    Packer packer(std::move(content), write);
    packer.addFonts(true);
    for (const PackedFile& file : packer.files()) packer.add(file);
    return packer.finish(debug, Effort::High);
}

PagePack packForPage(Content content, bool debug, Apart apart) {
    PagePack pack;
    std::string written;
    Packer packer(std::move(content), [&](std::string_view bytes) { written += bytes; });
    packer.addFonts(false);
    pack.fontsSize = written.size();
    pack.fonts = compress(std::exchange(written, {}), Effort::Most);

    std::vector<PackedFile> files = packer.files();
    const std::vector<PackedFile> larger = apart == Apart::Nothing ? std::vector<PackedFile>()
                                                                   : takeLarger(packer, files);
    for (const bool later : {false, true}) {
        for (const PackedFile& file : larger) {
            const bool mayWait = file.kind == AssetKind::Sound ||
                                 (file.kind == AssetKind::Image && apart == Apart::ImagesAndSounds);
            if (mayWait == later) packer.add(file);
            if (written.size() >= usualPart) cutIntoParts(written, pack.parts);
        }
        cutIntoParts(written, pack.parts);
        if (!later) pack.firstParts = pack.parts.size();
    }
    for (const PackedFile& file : files) packer.add(file);
    pack.sizes = packer.finish(debug, Effort::Most);
    pack.sizes[static_cast<size_t>(AssetKind::Font)].second -= pack.fontsSize - pack.fonts.size();
    pack.rest = std::move(written);
    return pack;
}

} // namespace clew
