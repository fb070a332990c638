// Follows Aseprite's docs/ase-file-specs.md.

#include "import/aseprite/document.h"

#include "core/bytes/bytes.h"
#include "core/source.h"
#include "core/strings.h"

namespace clew::aseprite {
namespace {

class ChunkReader {
public:
    ChunkReader(Document& out, u32 flags) : out_(out), flags_(flags) {}

    void read(u16 type, std::string_view bytes) {
        in_ = ByteReader(bytes);
        switch (type) {
        case 0x0004:
        case 0x0011: return oldPalette(type == 0x0011 ? 63 : 255);
        case 0x2004: return layer();
        case 0x2005: return cel();
        case 0x2007: return profile();
        case 0x2018: return tags();
        case 0x2019: return palette();
        case 0x2022: return slice();
        case 0x2023: return tileset();
        default: return;
        }
    }

private:
    u8 byte() { return in_.fixed<u8>(); }
    u16 word() { return in_.fixed<u16>(); }
    i32 signedWord() { return in_.fixed<std::int16_t>(); }
    u32 dword() { return in_.fixed<u32>(); }
    double signedDword() { return in_.fixed<i32>(); }
    std::string name() {
        const std::string_view text = in_.take(word());
        if (findNonText(text) != std::string_view::npos) raise("it has a name that is not UTF-8");
        return std::string(text);
    }

    /// A change holds from this frame on.
    std::array<Color, 256>& changedPalette() {
        if (std::exchange(paletteFrame_, out_.frames.size()) != out_.frames.size())
            out_.palettes.push_back(out_.palettes.back());
        out_.frames.back().palette = out_.palettes.size() - 1;
        return out_.palettes.back();
    }

    void oldPalette(int brightest) {
        if (hasNewPalette_) return;
        std::array<Color, 256>& colors = changedPalette();
        const auto part = [&] { return static_cast<u8>(byte() * 255 / brightest); };
        for (u32 packets = word(), index = 0; packets > 0; --packets) {
            index += byte();
            for (u32 count = (byte() + 255) % 256 + 1; count > 0; --count)
                colors[index++ % 256] = {part(), part(), part()};
        }
    }

    void palette() {
        hasNewPalette_ = true;
        std::array<Color, 256>& colors = changedPalette();
        in_.take(4);
        const u32 first = dword();
        const u32 last = dword();
        in_.take(8);
        for (u32 index = first; index <= last && index < colors.size(); ++index) {
            const bool isNamed = (word() & 1) != 0;
            colors[index] = in_.fixed<Color>();
            if (isNamed) in_.take(word());
        }
    }

    void profile() {
        constexpr u16 embedded = 2;
        if (word() == embedded && in_.rest().find("sRGB") == std::string_view::npos)
            out_.unsupported.emplace_back("its colour profile is not supported, so its colours are taken as sRGB");
    }

    void layer() {
        constexpr u16 shown = 1, background = 8, reference = 64;
        const u16 flags = word();
        const u16 type = word();
        Document::Layer made{.level = word(),
            .visible = (flags & (shown | reference)) == shown,
            .isBackground = (flags & background) != 0,
            .isGroup = type == 1};
        in_.take(4);
        made.blend = word();
        made.opacity = byte();
        if ((flags_ & 1) == 0) made.opacity = 255;
        in_.take(3);
        made.name = name();
        if (type == 2) made.tileset = dword();
        if (made.blend >= blendModeCount)
            raise("the blend mode {} of the layer '{}' is not supported", made.blend, made.name);
        if (made.level > groups_.size() || made.level > 32 || out_.layers.size() == 4096)
            raise("it has too many layers, or one that is in no group");
        groups_.resize(made.level);
        if (!groups_.empty()) made.name = groups_.back() + "/" + made.name;
        if (made.isGroup) groups_.push_back(made.name.substr(0, 1024));
        out_.layers.push_back(std::move(made));
    }

    void cel() {
        using Sort = Document::Cel::Sort;
        const u16 layer = word();
        Document::Cel made{.x = signedWord(), .y = signedWord(), .opacity = byte()};
        const u16 sort = word();
        const i32 lift = signedWord();
        in_.take(5);
        if (sort > 3 || layer >= out_.layers.size()) raise("it has a cel of an unknown kind, or in no layer");
        made.sort = static_cast<Sort>(sort);
        if (made.sort == Sort::Linked) {
            const u16 frame = word();
            if (frame >= out_.frames.size() || !out_.frames[frame].cels.contains(layer))
                raise("it has a link to no cel");
            made = out_.frames[frame].cels[layer];
        } else {
            made.width = word();
            made.height = word();
            if (made.sort == Sort::Tiles) {
                if (word() != 32) raise("tiles that are not of 32 bits are not supported");
                for (u32& mask : made.masks) mask = dword();
                in_.take(10);
            }
            made.data = in_.rest();
        }
        made.lift = lift;
        out_.frames.back().cels[layer] = made;
    }

    void tags() {
        u16 count = word();
        for (in_.take(8); count > 0; --count) {
            FrameTag& tag = out_.tags.emplace_back(FrameTag{.from = word(),
                .to = word(),
                .direction = static_cast<FrameTag::Direction>(byte() % 4),
                .repeats = word()});
            in_.take(10);
            tag.name = name();
            // Aseprite lets a tag run on past the last frame.
            tag.to = std::min<u32>(tag.to, static_cast<u32>(out_.seconds.size() - 1));
            tag.from = std::min(tag.from, tag.to);
        }
    }

    void slice() {
        u32 count = dword();
        const u32 flags = dword();
        in_.take(4);
        for (const std::string title = name().substr(0, 256); count > 0; --count) {
            Slice& key = out_.slices.emplace_back(
                Slice{title, dword(), signedDword(), signedDword(), signedDword(), signedDword()});
            if ((flags & 1) != 0) key.centre = Rect{signedDword(), signedDword(), signedDword(), signedDword()};
            if ((flags & 2) != 0) key.pivot = Vec2{signedDword(), signedDword()};
        }
    }

    void tileset() {
        const u32 id = dword();
        const u32 flags = dword();
        Document::Tiles made{dword(), word(), word()};
        in_.take(16);
        const std::string title = name();
        if ((flags & 2) == 0) raise("the tileset '{}' is in another file, which is not supported", title);
        if ((flags & 1) != 0) in_.take(8);
        made.data = in_.take(dword());
        out_.tilesets[id] = made;
    }

    Document& out_;
    u32 flags_;
    ByteReader in_{{}};
    std::vector<std::string> groups_;
    size_t paletteFrame_ = 0;
    bool hasNewPalette_ = false;
};

} // namespace

Document::Document(std::string_view bytes) : palettes(1) {
    if (bytes.size() < 128 || bytes.substr(4, 2) != "\xE0\xA5") raise("this is not an Aseprite file");
    ByteReader header(bytes.substr(6));
    seconds.resize(header.fixed<u16>());
    width = header.fixed<u16>();
    height = header.fixed<u16>();
    pixelBytes = header.fixed<u16>() / 8;
    const auto flags = header.fixed<u32>();
    const auto usualMilliseconds = header.fixed<u16>();
    blendsGroups = (flags & 2) != 0;
    clearIndex = static_cast<u8>(bytes[28]);
    if (pixelBytes != 1 && pixelBytes != 2 && pixelBytes != 4) raise("its colour depth is not supported");
    if (bytes[34] != bytes[35] && bytes[34] != 0 && bytes[35] != 0)
        unsupported.emplace_back("pixels that are not square are not supported; scale the sprite instead");
    layOut(seconds.size(), width, height);

    ByteReader rest(bytes.substr(128));
    ChunkReader chunks(*this, flags);
    for (double& shown : seconds) {
        ByteReader frame(rest.take(rest.fixed<u32>() - u64{4}));
        if (frame.fixed<u16>() != 0xF1FA) raise("frame {} is damaged", frames.size() + 1);
        frames.push_back({.palette = palettes.size() - 1});
        const auto oldCount = frame.fixed<u16>();
        const auto milliseconds = frame.fixed<u16>();
        shown = (milliseconds > 0 ? milliseconds : usualMilliseconds) / 1000.0;
        frame.take(2);
        const auto newCount = frame.fixed<u32>();
        for (u32 count = newCount > 0 ? newCount : oldCount; count > 0; --count) {
            const auto size = frame.fixed<u32>();
            const auto type = frame.fixed<u16>();
            chunks.read(type, frame.take(size - u64{6}));
        }
    }
}

} // namespace clew::aseprite
