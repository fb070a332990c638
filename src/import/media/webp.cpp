#include "import/media/media.h"

#include <webp/decode.h>

#include <algorithm>

namespace clew::media {
namespace {

WebPBitstreamFeatures featuresOf(std::string_view bytes) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(reinterpret_cast<const u8*>(bytes.data()), bytes.size(), &features) != VP8_STATUS_OK)
        raise("this WebP image is damaged");
    if (features.has_animation != 0)
        raise("this is an animated WebP, which Clew does not read; export its frames as a sheet");
    if (std::max(features.width, features.height) > Bitmap::sideLimit)
        raise("this image is {}x{}, and the limit is {} pixels a side", features.width, features.height,
            Bitmap::sideLimit);
    return features;
}

} // namespace

bool isWebP(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP";
}

Rect measureWebP(std::string_view bytes) {
    const WebPBitstreamFeatures features = featuresOf(bytes);
    return {0, 0, static_cast<double>(features.width), static_cast<double>(features.height)};
}

std::string convertWebP(std::string_view bytes) {
    constexpr int lossy = 1;
    // Below this a PNG is small too, and changes no pixel.
    constexpr size_t fewPixels = size_t{256} * 256;
    const WebPBitstreamFeatures features = featuresOf(bytes);
    Bitmap bitmap(features.width, features.height);
    if (!WebPDecodeRGBAInto(reinterpret_cast<const u8*>(bytes.data()), bytes.size(),
            reinterpret_cast<u8*>(bitmap.pixels.data()), bitmap.pixels.size() * sizeof(Color),
            bitmap.width * static_cast<int>(sizeof(Color))))
        raise("this WebP image is damaged");
    return features.format == lossy && features.has_alpha == 0 && bitmap.pixels.size() > fewPixels ? bitmap.jpeg()
                                                                                                   : bitmap.png();
}

} // namespace clew::media
