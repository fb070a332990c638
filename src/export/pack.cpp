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

/// With `plainFonts`, the pack begins there, with the built-in fonts as they are.
Sizes writePackTo(Content content, bool debug, const Sink& write, std::string* plainFonts) {
    const std::map<std::string, std::string> fonts = fontsFor(content);
    std::erase_if(content.assets, [&](const auto& entry) {
        return entry.second.kind == AssetKind::Font && entry.first.starts_with('@') && !fonts.contains(entry.first);
    });

    std::map<std::string, AssetKind> files;
    for (const auto& [name, asset] : content.assets) {
        if (asset.kind == AssetKind::Script || asset.kind == AssetKind::Map) continue;
        if (asset.sources.empty()) files.emplace(name, asset.kind);
        for (const std::string& source : asset.sources) {
            if (!source.empty()) files.emplace(source, asset.kind);
        }
    }

    Sizes sizes = {{"images", 0}, {"sounds", 0}, {"fonts", 0}, {"shaders", 0}, {"models", 0}};
    std::string* plain = plainFonts;
    PackWriter writer([&](std::string_view bytes) { plain ? static_cast<void>(plain->append(bytes)) : write(bytes); });
    for (const auto& [name, bytes] : fonts)
        sizes[static_cast<size_t>(AssetKind::Font)].second += writer.add(name, bytes, !plain);
    plain = nullptr;
    for (const auto& [name, kind] : files) {
        if (fonts.contains(name)) continue;
        const Asset* asset = content.find(kind, name);
        const std::string bytes = asset && asset->needsEncoding ? encodeVorbis(content.read(name)) : content.read(name);
        (kind == AssetKind::Model ? sizes.back() : sizes[static_cast<size_t>(kind)]).second += writer.add(name, bytes);
    }
    sizes.emplace_back(
        "scripts, maps and data", writer.finish(content, debug, plainFonts ? Effort::Most : Effort::High));
    return sizes;
}

} // namespace

Sizes writePack(Content content, bool debug, const Sink& write) {
    return writePackTo(std::move(content), debug, write, nullptr);
}

PagePack packForPage(Content content, bool debug) {
    PagePack pack;
    std::string fonts;
    pack.sizes = writePackTo(std::move(content), debug, [&](std::string_view bytes) { pack.rest += bytes; }, &fonts);
    pack.fonts = compress(fonts, Effort::Most);
    pack.fontsSize = fonts.size();
    pack.sizes[static_cast<size_t>(AssetKind::Font)].second -= fonts.size() - pack.fonts.size();
    return pack;
}

} // namespace clew
