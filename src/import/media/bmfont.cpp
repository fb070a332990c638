// All three of BMFont's spellings become Tags in the shape of its XML.

#include "core/bytes/bytes.h"
#include "core/strings.h"
#include "import/assets.h"
#include "import/media/media.h"
#include "import/tiled/element.h"
#include "text/bitmap_font.h"

namespace clew::media {
namespace {

using tiled::integerIn;

/// Each line is a word, and then pairs such as x=3 or file="a b.png".
std::vector<Tag> tagsOfText(std::string_view text) {
    std::vector<Tag> tags;
    for (std::string_view line : splitWords(text, "\n")) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        Tag& tag = tags.emplace_back(Tag{std::string(word)});
        line.remove_prefix(word.size());
        for (size_t equals = 0; (equals = line.find('=')) != std::string_view::npos;) {
            const std::string_view key = trim(line.substr(0, equals));
            line.remove_prefix(equals + 1);
            const bool isQuoted = line.starts_with('"');
            line.remove_prefix(isQuoted ? 1 : 0);
            const std::string_view value = line.substr(0, line.find_first_of(isQuoted ? "\"" : " \t"));
            line.remove_prefix(std::min(value.size() + 1, line.size()));
            tag.attributes.push_back({std::string(key), std::string(value)});
        }
    }
    return tags;
}

std::vector<Tag> tagsOfXml(const Tag& font) {
    std::vector<Tag> tags;
    for (const Tag& each : font.children) {
        tags.push_back({each.name, each.attributes});
        tags.insert(tags.end(), each.children.begin(), each.children.end());
    }
    return tags;
}

std::vector<Tag> tagsOfBinary(std::string_view bytes) {
    struct Column {
        const char* key;
        size_t at;
        size_t size; ///< Those of two bytes have a sign.
    };
    std::vector<Tag> tags;
    const auto addRows = [&](std::string_view block, const char* name, size_t width,
                             std::initializer_list<Column> columns) {
        for (; block.size() >= width && width > 0; block.remove_prefix(width)) {
            Tag& tag = tags.emplace_back(Tag{name});
            for (const auto& [key, at, size] : columns) {
                const u32 number = littleEndian(block, at, size);
                tag.attributes.push_back(
                    {key, fmt::to_string(size == 2 ? static_cast<int16_t>(number) : static_cast<i32>(number))});
            }
        }
    };
    for (ByteReader in(bytes.substr(4)); !in.rest().empty();) {
        const auto sort = in.fixed<u8>();
        const std::string_view block = in.take(in.fixed<u32>());
        if (sort == 1) addRows(block, "info", block.size(), {{"size", 0, 2}});
        if (sort == 2) addRows(block, "common", block.size(), {{"lineHeight", 0, 2}, {"base", 2, 2}});
        int pages = 0;
        for (const std::string_view file : splitWords(sort == 3 ? block : "", std::string_view("\0", 1)))
            tags.push_back({"page", {{"id", fmt::to_string(pages++)}, {"file", std::string(file)}}});
        if (sort == 4)
            addRows(block, "char", 20,
                {{"id", 0, 4}, {"x", 4, 2}, {"y", 6, 2}, {"width", 8, 2}, {"height", 10, 2}, {"xoffset", 12, 2},
                    {"yoffset", 14, 2}, {"xadvance", 16, 2}, {"page", 18, 1}, {"chnl", 19, 1}});
        if (sort == 5) addRows(block, "kerning", 10, {{"first", 0, 4}, {"second", 4, 4}, {"amount", 8, 2}});
    }
    return tags;
}

BitmapFont::Glyph glyphOf(const Tag& tag) {
    const auto number = [&](const char* key) {
        return std::clamp(integerIn(tag, key), -Bitmap::sideLimit, Bitmap::sideLimit);
    };
    if (const i32 channels = integerIn(tag, "chnl");
        channels > 0 && std::has_single_bit(static_cast<u32>(channels)) && channels != 8)
        raise("its letters are packed into colour channels; save it without that");
    return {static_cast<u32>(integerIn(tag, "id")), static_cast<u32>(number("page")),
        {1.0 * number("x"), 1.0 * number("y"), 1.0 * std::max(0, number("width")), 1.0 * std::max(0, number("height"))},
        number("xoffset"), number("yoffset"), number("xadvance")};
}

} // namespace

std::string convertBmFont(const GameFiles& files, const std::string& path) {
    const std::string bytes = files.open(path);
    const std::string text = bytes.starts_with("BMF\3") ? "" : sourceOf(files, path).text;
    const std::vector<Tag> tags = bytes.starts_with("BMF\3")    ? tagsOfBinary(bytes)
                                  : trim(text).starts_with('<') ? tagsOfXml(tiled::readElement(files, path, "font"))
                                                                : tagsOfText(text);
    constexpr i32 pageLimit = 256;
    BitmapFont font;
    for (const Tag& tag : tags) {
        if (tag.name == "info") font.size = std::abs(integerIn(tag, "size"));
        if (tag.name == "distanceField") raise("this is a distance field font, which Clew does not read; use the TTF");
        if (tag.name == "char" && integerIn(tag, "id") >= 0) font.glyphs.push_back(glyphOf(tag));
        if (tag.name == "kerning")
            font.pairs.push_back({static_cast<u32>(integerIn(tag, "first")), static_cast<u32>(integerIn(tag, "second")),
                integerIn(tag, "amount")});
        if (tag.name == "common") {
            font.lineHeight = integerIn(tag, "lineHeight");
            font.base = integerIn(tag, "base");
        }
        if (const i32 id = tag.name == "page" ? integerIn(tag, "id") : -1; id >= 0 && id < pageLimit) {
            font.pages.resize(std::max<size_t>(font.pages.size(), id + 1));
            const std::string page = GameFiles::resolve(path, tag["file"]);
            if (const ForeignFormat* format = ForeignFormat::ofFile(page))
                raise("its page '{}' is {}", page, format->refusal());
            if (kindOfFile(page) != AssetKind::Image) raise("its page '{}' is no image", page);
            font.pages[id] = readAsset(files, page);
        }
    }
    if (font.size == 0) font.size = font.lineHeight;
    if (font.glyphs.empty() || font.lineHeight < 1 || std::max(font.size, font.lineHeight) > 1024)
        raise("this is not a BMFont file that can be read");
    for (const BitmapFont::Glyph& each : font.glyphs) {
        if (each.page >= font.pages.size() || font.pages[each.page].empty()) raise("it has no page {}", each.page);
    }
    return font.bytes();
}

} // namespace clew::media
