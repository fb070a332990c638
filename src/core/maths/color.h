#pragma once

#include "core/describe/type.h"

namespace clew {

/// sRGB with straight alpha.
struct Color {
    u8 r = 255;
    u8 g = 255;
    u8 b = 255;
    u8 a = 255;

    static constexpr Color rgb(u32 hex, u8 alpha = 255) {
        return {static_cast<u8>(hex >> 16), static_cast<u8>(hex >> 8), static_cast<u8>(hex), alpha};
    }
    /// "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a name. Refuses anything else.
    static Color parse(std::string_view text);

    /// As parse reads it.
    [[nodiscard]] std::string text() const;

    /// With its alpha multiplied by `opacity`, which is from 0 to 1.
    [[nodiscard]] Color faded(double opacity) const { return {r, g, b, static_cast<u8>(a * opacity + 0.5)}; }
    [[nodiscard]] constexpr Color times(Color other) const {
        const auto part = [](u8 mine, u8 its) { return static_cast<u8>((mine * its + 127) / 255); };
        return {part(r, other.r), part(g, other.g), part(b, other.b), part(a, other.a)};
    }
    [[nodiscard]] Color mixed(Color other, double share) const;

    bool operator==(const Color&) const = default;
    static const Type& describe();
};

namespace colors {
constexpr Color white;
constexpr Color black = Color::rgb(0);
constexpr Color clear = Color::rgb(0, 0);
} // namespace colors

} // namespace clew
