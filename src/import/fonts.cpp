#include "import/fonts.h"

#include <array>

// cmake/dependencies makes these.
extern "C" {
struct ClewFontFile {
    const char* bytes;
    unsigned size;
};
extern const ClewFontFile clewSans, clewBold, clewPixel, clewSmall, clewArabic, clewHebrew, clewJapanese, clewSymbols;
}

namespace clew {

std::span<const BuiltInFont> builtInFonts() {
    const auto font = [](std::string_view name, const ClewFontFile& file) {
        return BuiltInFont{name, {file.bytes, file.size}};
    };
    static const std::array fonts = {font("@sans", clewSans), font("@bold", clewBold), font("@pixel", clewPixel),
        font("@small", clewSmall), font("@arabic", clewArabic), font("@hebrew", clewHebrew),
        font("@japanese", clewJapanese), font("@symbols", clewSymbols)};
    return fonts;
}

} // namespace clew
