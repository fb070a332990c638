#include "core/maths.h"
#include "core/strings.h"
#include "export/export.h"

namespace clew {

namespace {

// As in windows.rc.
constexpr std::string_view iconMark = "CLEW ICON GOES HERE";
constexpr size_t iconRoom = 272'000;
constexpr std::string_view titleMark = "CLEW TITLE GOES HERE";
constexpr size_t titleRoom = 80;

/// A ball of thread.
Bitmap clewsOwnIcon() {
    Bitmap icon(512, 512);
    for (int y = 0; y < icon.height; ++y) {
        for (int x = 0; x < icon.width; ++x) {
            const Vec2 at = Vec2{x - 255.5, y - 255.5} / 240;
            const Vec2 pole = (at - Vec2{-0.9, -0.9}).length() < 1.25 ? Vec2{-0.9, -0.9}
                              : at.x > at.y * 0.3 + 0.35              ? Vec2{-1.1, 0.5}
                                                                      : Vec2{0.7, 1.6};
            const bool isGroove = std::fmod((at - pole).length() + 0.18, 0.2) < 0.045;
            if (at.length() < 1) icon.at(x, y) = Color::rgb(isGroove || at.length() > 0.95 ? 0x8A3B2A : 0xF2A541);
        }
    }
    return icon;
}

std::string utf16Of(std::string_view text, size_t most) {
    std::u16string units;
    for (size_t at = 0; at < text.size() && units.size() + 2 <= most;) {
        const char32_t character = decodeUtf8(text, at).value_or(U'\uFFFD');
        if (character > 0xFFFF) units += static_cast<char16_t>(0xD7C0 + (character >> 10));
        units += static_cast<char16_t>(character > 0xFFFF ? 0xDC00 + (character & 0x3FF) : character);
    }
    return {reinterpret_cast<const char*>(units.data()), units.size() * 2};
}

} // namespace

Bitmap iconOf(const Content& content, int side) {
    const Bitmap image = content.manifest.icon.name.empty() ? clewsOwnIcon()
                                                            : content.firstFrameOf(content.manifest.icon.name);
    // Whole multiples first, so that pixel art stays crisp.
    const int longer = std::max(image.width, image.height);
    const int times = (side + longer - 1) / longer;
    Bitmap square(longer * times, longer * times);
    const int left = (longer - image.width) * times / 2;
    const int top = (longer - image.height) * times / 2;
    for (int y = 0; y < image.height * times; ++y) {
        for (int x = 0; x < image.width * times; ++x) square.at(left + x, top + y) = image.at(x / times, y / times);
    }
    return square.shrunkTo(side);
}

bool brandWindowsProgram(std::string& program, const Content& content) {
    const auto put = [&](std::string_view mark, std::string bytes, size_t room) {
        const size_t at = program.find(mark);
        bytes.resize(room);
        if (at != std::string::npos) program.replace(at, room, bytes);
        return at != std::string::npos;
    };
    bool hasTitle = false;
    while (content.manifest.title.find(titleMark) == std::string::npos &&
           put(utf16Of(titleMark, titleRoom), utf16Of(content.manifest.title, titleRoom), 2 * titleRoom))
        hasTitle = true;
    return put(iconMark, iconOf(content, 256).png(), iconRoom) && hasTitle;
}

} // namespace clew
