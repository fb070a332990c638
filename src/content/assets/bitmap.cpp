#include "content/assets/bitmap.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>

namespace clew {

Rect Bitmap::measure(std::string_view bytes) {
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(
            reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width, &height, nullptr)) {
        raise("this is not a PNG or JPEG image that can be read");
    }
    if (std::max(width, height) > sideLimit)
        raise("this image is {}x{}, and the limit is {} pixels a side", width, height, sideLimit);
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
    return bitmap;
}

std::string Bitmap::png() const {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, width, height, 4, pixels.data(), 0);
    return bytes;
}

Bitmap Bitmap::shrunkTo(int newWidth) const {
    if (newWidth >= width) return *this;
    Bitmap small(newWidth, std::max(1, height * newWidth / width));
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            u64 r = 0, g = 0, b = 0, a = 0, count = 0;
            for (int fromY = y * height / small.height; fromY < (y + 1) * height / small.height; ++fromY) {
                for (int fromX = x * width / small.width; fromX < (x + 1) * width / small.width; ++fromX, ++count) {
                    const Color pixel = at(fromX, fromY);
                    r += pixel.r;
                    g += pixel.g;
                    b += pixel.b;
                    a += pixel.a;
                }
            }
            small.at(x, y) = {static_cast<u8>(r / count), static_cast<u8>(g / count), static_cast<u8>(b / count),
                static_cast<u8>(a / count)};
        }
    }
    return small;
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
