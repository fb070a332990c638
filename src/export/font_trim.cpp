// Glyphs keep their numbers, so no table but those of the outlines has to be understood.

#include "core/bytes/bytes.h"
#include "core/strings.h"
#include "export/export.h"
#include "text/font.h"

#include <hb-ot.h>

#include <set>

namespace clew {

namespace {

void appendBigEndian(std::string& out, size_t number, int size) {
    while (size-- > 0) out += static_cast<char>(number >> size * 8);
}

bool isComposite(std::string_view glyph) { return !glyph.empty() && bigEndian(glyph, 0, 2) >= 0x8000; }

std::vector<u32> componentsOf(std::string_view glyph) {
    std::vector<u32> components;
    for (size_t at = 10, more = isComposite(glyph) ? 1 : 0; more != 0;) {
        const u32 flags = bigEndian(glyph, at, 2);
        components.push_back(bigEndian(glyph, at + 2, 2));
        at += 4 + (flags & 1 ? 4 : 2) + (flags & 8 ? 2 : flags & 0x40 ? 4 : flags & 0x80 ? 8 : 0);
        more = flags & 0x20;
    }
    return components;
}

/// Clew draws without hinting.
std::string withoutHints(std::string_view glyph) {
    if (glyph.empty() || isComposite(glyph)) return std::string(glyph);
    const size_t at = 10 + size_t{2} * bigEndian(glyph, 0, 2);
    return std::string(glyph.substr(0, at)).append(2, '\0').append(glyph.substr(at + 2 + bigEndian(glyph, at, 2)));
}

/// A shaper applies these only when it is asked to, and Clew does not ask.
bool isOptionalFeature(hb_tag_t tag) {
    std::string name(4, ' ');
    hb_tag_to_string(tag, name.data());
    return isAmong(name, "aalt c2sc case dlig lnum onum ordn pnum salt sinf smcp subs sups tnum zero");
}

/// Adds the ligatures and other forms that shaping can turn the glyphs into.
void addSubstitutes(const Font& font, std::vector<u32>& glyphs) {
    hb_face_t* face = hb_font_get_face(font.shaper());
    unsigned count = hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, 0, nullptr, nullptr);
    std::vector<hb_tag_t> features(count);
    hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, 0, &count, features.data());
    std::erase_if(features, isOptionalFeature);
    features.push_back(HB_TAG_NONE);

    using Set = std::unique_ptr<hb_set_t, void (*)(hb_set_t*)>;
    const Set lookups(hb_set_create(), hb_set_destroy);
    const Set reached(hb_set_create(), hb_set_destroy);
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GSUB, nullptr, nullptr, features.data(), lookups.get());
    for (const u32 glyph : glyphs) hb_set_add(reached.get(), glyph);
    hb_ot_layout_lookups_substitute_closure(face, lookups.get(), reached.get());
    for (hb_codepoint_t glyph = HB_SET_VALUE_INVALID; hb_set_next(reached.get(), &glyph) != 0;) glyphs.push_back(glyph);
}

std::string joinTables(const std::map<std::string, std::string>& tables) {
    std::string out("\0\1\0\0", 4);
    std::string bodies;
    appendBigEndian(out, tables.size(), 2);
    out.append(6, '\0');
    for (const auto& [tag, body] : tables) {
        out.append(tag).append(4, '\0');
        appendBigEndian(out, 12 + 16 * tables.size() + bodies.size(), 4);
        appendBigEndian(out, body.size(), 4);
        bodies.append(body).append((4 - body.size() % 4) % 4, '\0');
    }
    return out + bodies;
}

} // namespace

std::string trimFont(std::string font, const std::function<bool(char32_t)>& wanted) {
    std::map<std::string, std::string> tables;
    for (size_t i = 0; i < bigEndian(font, 4, 2); ++i)
        tables[font.substr(12 + 16 * i, 4)] = font.substr(
            bigEndian(font, 20 + 16 * i, 4), bigEndian(font, 24 + 16 * i, 4));
    if (!tables.contains("glyf")) return font;

    const bool isLong = bigEndian(tables["head"], 50, 2) != 0;
    const auto startOf = [&](size_t index) {
        return isLong ? bigEndian(tables["loca"], 4 * index, 4) : 2 * bigEndian(tables["loca"], 2 * index, 2);
    };
    const auto outlineOf = [&](size_t index) {
        return std::string_view(tables["glyf"]).substr(startOf(index), startOf(index + 1) - startOf(index));
    };
    const u32 count = bigEndian(tables["maxp"], 4, 2);

    const Font whole(std::move(font));
    std::vector<u32> waiting = {0};
    for (char32_t character = 0; character < 0x20000; ++character) {
        if (const u32 index = whole.glyphOf(character); index != 0 && wanted(character)) waiting.push_back(index);
    }
    addSubstitutes(whole, waiting);
    std::set<u32> kept;
    for (size_t i = 0; i < waiting.size(); ++i) {
        if (kept.insert(waiting[i]).second)
            std::ranges::copy(componentsOf(outlineOf(waiting[i])), std::back_inserter(waiting));
    }

    const std::string missing = std::string("\xFF\xFF")
                                    .append(outlineOf(0).substr(std::min<size_t>(2, outlineOf(0).size()), 8))
                                    .append("\0\2\0\0\0\0", 6);
    std::string outlines;
    std::string starts;
    for (u32 index = 0; index <= count; ++index) {
        appendBigEndian(starts, outlines.size(), 4);
        if (index < count && !outlineOf(index).empty())
            outlines += kept.contains(index) ? withoutHints(outlineOf(index)) : missing.size() == 16 ? missing : "";
    }
    // An outline is placed by its left bearing, so those that look like the first get the first's.
    std::string& metrics = tables["hmtx"];
    const size_t advances = bigEndian(tables["hhea"], 34, 2);
    for (u32 index = 0; index < count; ++index) {
        const size_t at = index < advances ? 4 * index + 2 : 2 * (advances + index);
        if (!kept.contains(index)) metrics.replace(at, 2, metrics.substr(2, 2));
    }
    tables["glyf"] = std::move(outlines);
    tables["loca"] = std::move(starts);
    tables["head"][51] = 1;
    for (const char* unused :
        {"post", "fpgm", "prep", "cvt ", "gasp", "hdmx", "VDMX", "LTSH", "EBDT", "EBLC", "DSIG", "vmtx", "vhea"})
        tables.erase(unused);
    return joinTables(tables);
}

} // namespace clew
