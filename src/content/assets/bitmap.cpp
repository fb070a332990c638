#include "content/assets/bitmap.h"

#include "content/assets/asset.h"
#include "core/bytes/bytes.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>

namespace clew {
namespace {

constexpr u32 upright = 1;
constexpr u32 firstSideways = 5;

u32 orientationInExif(std::string_view tiff) {
    constexpr u32 orientationTag = 0x112;
    const auto number = tiff.starts_with("II") ? littleEndian : bigEndian;
    const size_t directory = std::min<size_t>(number(tiff, 4, 4), tiff.size());
    for (size_t i = 0; i < number(tiff, directory, 2); ++i) {
        const size_t entry = directory + 2 + 12 * i;
        const u32 value = number(tiff, entry + 8, 2);
        if (number(tiff, entry, 2) == orientationTag && value >= upright && value <= 8) return value;
    }
    return upright;
}

u32 orientationOfJpeg(std::string_view bytes) {
    constexpr u32 exifMarker = 0xFFE1;
    if (!bytes.starts_with("\xFF\xD8")) return upright;
    for (size_t at = 2; at + 10 < bytes.size() && bytes[at] == '\xFF'; at += 2 + bigEndian(bytes, at + 2, 2)) {
        if (bigEndian(bytes, at, 2) == exifMarker && bytes.substr(at + 4).starts_with("Exif"))
            return orientationInExif(bytes.substr(at + 10, bigEndian(bytes, at + 2, 2)));
    }
    return upright;
}

void fillByRepeating(Bitmap& to, const Bitmap& piece, const Rect& middle) {
    const auto sourceOf = [](int at, int size, int pieceSize, double first, double length) {
        const int after = pieceSize - static_cast<int>(first + length);
        if (at < first) return at;
        if (at >= size - after) return at - size + pieceSize;
        return static_cast<int>(first + std::fmod(at - first, length));
    };
    for (int y = 0; y < to.height; ++y) {
        const int row = sourceOf(y, to.height, piece.height, middle.y, middle.h);
        for (int x = 0; x < to.width; ++x)
            to.at(x, y) = piece.at(sourceOf(x, to.width, piece.width, middle.x, middle.w), row);
    }
}

void appendEncoded(void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
}

} // namespace

Rect Bitmap::measure(std::string_view bytes) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(
            reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width, &height, nullptr)) {
        if (const ForeignFormat* format = ForeignFormat::ofBytes(bytes)) raise("this is {}", format->refusal());
        raise("this is not a PNG or JPEG image that can be read");
    }
    if (std::max(width, height) > sideLimit)
        raise("this image is {}x{}, and the limit is {} pixels a side", width, height, sideLimit);
    if (orientationOfJpeg(bytes) >= firstSideways) std::swap(width, height);
    return {0, 0, static_cast<double>(width), static_cast<double>(height)};
}

Bitmap Bitmap::decode(std::string_view bytes) {
    measure(bytes);
    int width = 0;
    int height = 0;
    stbi_uc* data = stbi_load_from_memory(
        reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width, &height, nullptr, 4);
    if (!data) raise("this image is damaged: {}", stbi_failure_reason());
    Bitmap bitmap(width, height);
    std::memcpy(static_cast<void*>(bitmap.pixels.data()), data, bitmap.pixels.size() * sizeof(Color));
    stbi_image_free(data);
    if (const u32 orientation = orientationOfJpeg(bytes); orientation != upright) return bitmap.oriented(orientation);
    return bitmap;
}

std::string Bitmap::png() const {
    std::string bytes;
    stbi_write_png_to_func(appendEncoded, &bytes, width, height, 4, pixels.data(), 0);
    return bytes;
}

std::string Bitmap::jpeg() const {
    // Above 90 the colours keep their full resolution.
    constexpr int quality = 95;
    std::string bytes;
    stbi_write_jpg_to_func(appendEncoded, &bytes, width, height, 4, pixels.data(), quality);
    return bytes;
}

Bitmap Bitmap::oriented(u32 orientation) const {
    const bool isSideways = orientation >= firstSideways;
    const bool flipsX = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool flipsY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Bitmap made(isSideways ? height : width, isSideways ? width : height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Color pixel = at(flipsX ? width - 1 - x : x, flipsY ? height - 1 - y : y);
            (isSideways ? made.at(y, x) : made.at(x, y)) = pixel;
        }
    }
    return made;
}

Bitmap Bitmap::frameOf(const Asset& asset, size_t frame) const {
    constexpr u32 anticlockwise = 8;
    Bitmap made;
    if (asset.packings.empty()) {
        made = part(asset.frames[frame]);
    } else {
        const auto& [place, offset, isRotated, repeated] = asset.packings[frame];
        made = Bitmap(static_cast<int>(asset.frames[frame].w), static_cast<int>(asset.frames[frame].h));
        const Bitmap piece = isRotated ? part(place).oriented(anticlockwise) : part(place);
        if (repeated)
            fillByRepeating(made, piece, *repeated);
        else
            made.put(piece, static_cast<int>(offset.x), static_cast<int>(offset.y));
    }
    if (asset.transparent) std::ranges::replace(made.pixels, *asset.transparent, colors::clear);
    return made;
}

Bitmap Bitmap::shrunkTo(int newWidth, int newHeight) const {
    // Along a side, an old pixel is `after` units long and a new one `before`.
    const auto overlap = [](int from, int to, int before, int after) {
        return static_cast<u64>(std::min((from + 1) * after, (to + 1) * before) - std::max(from * after, to * before));
    };
    Bitmap small(newWidth, newHeight);
    for (int y = 0; y < newHeight; ++y) {
        for (int x = 0; x < newWidth; ++x) {
            std::array<u64, 3> sums{};
            u64 opacity = 0;
            for (int fromY = y * height / newHeight; fromY * newHeight < (y + 1) * height; ++fromY) {
                const u64 rows = overlap(fromY, y, height, newHeight);
                for (int fromX = x * width / newWidth; fromX * newWidth < (x + 1) * width; ++fromX) {
                    const Color pixel = at(fromX, fromY);
                    const u64 weight = rows * overlap(fromX, x, width, newWidth) * pixel.a;
                    sums = {sums[0] + weight * pixel.r, sums[1] + weight * pixel.g, sums[2] + weight * pixel.b};
                    opacity += weight;
                }
            }
            const auto mean = [](u64 sum, u64 count) {
                return static_cast<u8>(count == 0 ? 0 : (sum + count / 2) / count);
            };
            small.at(x, y) = {
                mean(sums[0], opacity), mean(sums[1], opacity), mean(sums[2], opacity), mean(opacity, pixels.size())};
        }
    }
    return small;
}

Bitmap Bitmap::shrunkTo(int newWidth) const {
    return newWidth >= width ? *this : shrunkTo(newWidth, std::max(1, height * newWidth / width));
}

void Bitmap::put(const Bitmap& other, int left, int top) {
    for (int y = std::max(top, 0); y < std::min(top + other.height, height); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + other.width, width); ++x)
            at(x, y) = other.at(x - left, y - top);
    }
}

Bitmap Bitmap::part(const Rect& rect) const {
    Bitmap made(static_cast<int>(rect.w), static_cast<int>(rect.h));
    made.put(*this, static_cast<int>(-rect.x), static_cast<int>(-rect.y));
    return made;
}

} // namespace clew
