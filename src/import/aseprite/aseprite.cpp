#include "import/aseprite/aseprite.h"

#include "core/bytes/bytes.h"
#include "core/strings.h"
#include "import/aseprite/document.h"
#include "import/inflate.h"

namespace clew::aseprite {
namespace {

class Compositor {
public:
    explicit Compositor(const Document& document) : document_(document) {}

    /// The layers from `first` that are at its level, or only that one, with what is in them.
    Bitmap draw(const Document::Frame& frame, size_t first, bool alone) {
        spend(static_cast<u64>(document_.width) * document_.height);
        Bitmap canvas(document_.width, document_.height);
        for (const size_t index : order(frame, first, alone)) {
            const Document::Layer& layer = document_.layers[index];
            if (layer.isGroup)
                paste(canvas, draw(frame, index + 1, false), 0, 0, layer.opacity, layer.blend);
            else
                drawCel(canvas, frame, layer, frame.cels.at(static_cast<u16>(index)));
        }
        return canvas;
    }

private:
    /// The layers that have something to draw, from the back. A group is among them only if it blends as one.
    std::vector<size_t> order(const Document::Frame& frame, size_t first, bool alone) {
        const std::vector<Document::Layer>& layers = document_.layers;
        const auto endOf = [&](size_t group) {
            size_t end = group + 1;
            while (end < layers.size() && layers[end].level > layers[group].level) ++end;
            return end;
        };
        spend(layers.size() * 4);
        std::vector<std::tuple<i64, i32, size_t>> found;
        for (size_t i = first;
            i < layers.size() && (alone ? i < endOf(first) : layers[i].level >= layers[first].level);) {
            const bool shows = layers[i].visible || (alone && i == first);
            const bool isWhole = layers[i].isGroup && document_.blendsGroups;
            const auto cel = frame.cels.find(static_cast<u16>(i));
            if (shows && (layers[i].isGroup ? isWhole && endOf(i) > i + 1 : cel != frame.cels.end())) {
                const i32 lift = layers[i].isGroup ? 0 : cel->second.lift;
                found.emplace_back(static_cast<i64>(i) + lift, lift, i);
            }
            i = shows && !isWhole ? i + 1 : endOf(i);
        }
        std::ranges::sort(found);
        std::vector<size_t> indices(found.size());
        std::ranges::transform(found, indices.begin(), [](const auto& each) { return std::get<2>(each); });
        return indices;
    }

    void spend(u64 pixels) {
        if (pixels > 1 << 26 || (spent_ += pixels) > 1 << 29)
            raise("its cels have more than 512 million pixels, or one more than 64 million");
    }

    Bitmap decode(
        std::string_view data, bool compressed, u64 width, u64 height, const Document::Frame& frame, bool opaque) {
        spend(std::max<u64>(width, 1) * height);
        const u64 size = width * height * document_.pixelBytes;
        const std::string bytes = compressed ? inflateExactly("zlib", data, size)
                                             : std::string(ByteReader(data).take(size));
        Bitmap bitmap(static_cast<int>(width), static_cast<int>(height));
        const auto* at = reinterpret_cast<const u8*>(bytes.data());
        for (Color& pixel : bitmap.pixels) {
            if (document_.pixelBytes == 4)
                pixel = {at[0], at[1], at[2], at[3]};
            else if (document_.pixelBytes == 2)
                pixel = {at[0], at[0], at[0], at[1]};
            else if (opaque || at[0] != document_.clearIndex)
                pixel = document_.palettes[frame.palette][at[0]];
            at += document_.pixelBytes;
        }
        return bitmap;
    }

    static void paste(Bitmap& canvas, const Bitmap& cel, i32 left, i32 top, u8 opacity, u16 mode) {
        for (i32 y = std::max(top, 0); y < std::min(top + cel.height, canvas.height); ++y) {
            for (i32 x = std::max(left, 0); x < std::min(left + cel.width, canvas.width); ++x)
                canvas.at(x, y) = blended(canvas.at(x, y), cel.at(x - left, y - top), opacity, mode);
        }
    }

    void drawCel(Bitmap& canvas, const Document::Frame& frame, const Document::Layer& layer, const Document::Cel& cel) {
        using Sort = Document::Cel::Sort;
        const Bitmap pixels = cel.sort == Sort::Tiles ? tilesOf(frame, layer, cel)
                                                      : decode(cel.data, cel.sort == Sort::Compressed, cel.width,
                                                            cel.height, frame, layer.isBackground);
        paste(canvas, pixels, cel.x, cel.y, static_cast<u8>((cel.opacity * layer.opacity + 127) / 255), layer.blend);
    }

    Bitmap tilesOf(const Document::Frame& frame, const Document::Layer& layer, const Document::Cel& cel) {
        const auto found = document_.tilesets.find(layer.tileset);
        if (found == document_.tilesets.end()) raise("the layer '{}' has no tileset", layer.name);
        const auto& [count, across, down, data] = found->second;
        const u64 width = static_cast<u64>(cel.width) * across;
        const u64 height = static_cast<u64>(cel.height) * down;
        if (width == 0 || height == 0) return {};
        spend(width * height);
        const Bitmap tiles = decode(data, true, across, u64{count} * down, frame, false);
        const std::string codes = inflateExactly("zlib", cel.data, u64{4} * cel.width * cel.height);
        Bitmap made(static_cast<int>(width), static_cast<int>(height));
        for (i32 y = 0; y < made.height; ++y) {
            for (i32 x = 0; x < made.width; ++x) {
                u32 code = 0;
                std::memcpy(&code, &codes[4 * (static_cast<size_t>(y / down) * cel.width + x / across)], 4);
                i32 u = (code & cel.masks[1]) != 0 ? across - 1 - x % across : x % across;
                i32 v = (code & cel.masks[2]) != 0 ? down - 1 - y % down : y % down;
                if ((code & cel.masks[3]) != 0) std::swap(u, v);
                const u32 tile = code & cel.masks[0];
                if (tile < count && u < across && v < down)
                    made.at(x, y) = tiles.at(u, static_cast<i32>(tile) * down + v);
            }
        }
        return made;
    }

    const Document& document_;
    u64 spent_ = 0;
};

} // namespace

bool isFile(std::string_view path) {
    const std::string_view ending = path.substr(std::min(path.rfind('.'), path.size()));
    return std::ranges::equal(ending, std::string_view(".aseprite"), {}, toLower) ||
           std::ranges::equal(ending, std::string_view(".ase"), {}, toLower);
}

Rect measure(std::string_view bytes) {
    const Document document(bytes);
    return layOut(1, document.width, document.height)[0];
}

Imported import(const GameFiles& files, const std::string& path) {
    const std::string bytes = files.open(path);
    const Document document(bytes);
    Imported out;
    out.assets.push_back({path, {.frames = layOut(document.frames.size(), document.width, document.height),
                                    .clips = clipsOf(document.tags, document.seconds),
                                    .slices = document.slices}});
    // A layer is the whole image over again, and stays empty until a game names it.
    for (const Document::Layer& layer : document.layers)
        out.assets.push_back({fmt::format("{}#{}", path, layer.name), {}});
    for (const std::string& what : document.unsupported) out.warn({path}, what);
    return out;
}

Bitmap drawSheet(std::string_view bytes, std::string_view layer) {
    const Document document(bytes);
    const size_t first = layer.empty() ? 0
                                       : std::ranges::find(document.layers, layer, &Document::Layer::name) -
                                             document.layers.begin();
    const std::vector<Rect> places = layOut(document.frames.size(), document.width, document.height);
    Bitmap sheet = sheetFor(places);
    Compositor compositor(document);
    for (size_t i = 0; i < places.size(); ++i)
        sheet.put(compositor.draw(document.frames[i], first, !layer.empty()), static_cast<int>(places[i].x),
            static_cast<int>(places[i].y));
    return sheet;
}

} // namespace clew::aseprite
