#include "support/picture.h"

#include "core/strings.h"
#include "desktop/system_window.h"
#include "player/view.h"
#include "support/outside.h"

namespace clew::testing {

namespace {

/// By the bits of red, green and blue.
constexpr std::string_view colourLetters = ".BGCRMYW";

} // namespace

void needGl() {
    // Drivers leave threads and memory behind them, so it is never closed.
    [[maybe_unused]] static const SystemWindow* const window = new SystemWindow(256, 256);
}

Bitmap photograph(Playing& playing) {
    needGl();
    View view(playing.world.game->content);
    Bitmap picture = view.photograph(playing.world);
    for (const Diagnostic& error : view.renderer.errors) playing.errors += error.text();
    return picture;
}

std::string lettersOf(const Bitmap& bitmap) {
    std::string letters;
    for (int y = 0; y < bitmap.height; ++y, letters += '\n') {
        for (int x = 0; x < bitmap.width; ++x) {
            const Color c = bitmap.at(x, y);
            const bool pure = std::ranges::all_of(
                std::array{c.r, c.g, c.b}, [](u8 part) { return part < 3 || part > 252; });
            letters += pure ? colourLetters[c.r / 128 * 4 + c.g / 128 * 2 + c.b / 128] : '?';
        }
    }
    return letters;
}

Bitmap fromLetters(std::string_view rows) {
    const std::vector<std::string_view> lines = splitWords(rows);
    Bitmap bitmap(static_cast<int>(lines[0].size()), static_cast<int>(lines.size()));
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            const size_t bits = colourLetters.find(lines[y][x]);
            const auto part = [&](size_t bit) { return static_cast<u8>((bits & bit) != 0 ? 255 : 0); };
            bitmap.at(x, y) = {part(4), part(2), part(1), static_cast<u8>(bits == 0 ? 0 : 255)};
        }
    }
    return bitmap;
}

void expectPicture(const Bitmap& bitmap, std::string_view name) {
    const Path file = home / "tests/pictures" / fmt::format("{}.png", name);
    if (std::getenv("CLEW_UPDATE")) return writeFile(file, bitmap.png());
    const Bitmap wanted = Bitmap::decode(readFile(file));
    ASSERT_EQ(std::pair(bitmap.width, bitmap.height), std::pair(wanted.width, wanted.height));
    size_t differing = 0;
    for (size_t i = 0; i < wanted.pixels.size(); ++i) {
        const Color a = bitmap.pixels[i];
        const Color b = wanted.pixels[i];
        differing += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 24 ? 1 : 0;
    }
    if (differing <= 8) return;
    const Path got = Path(CLEW_BUILD) / file.filename();
    writeFile(got, bitmap.png());
    ADD_FAILURE() << differing << " pixels differ between " << got << " and " << file;
}

} // namespace clew::testing
