#pragma once

#include "core/describe/type.h"
#include "core/maths/geometry.h"

namespace clew {

/// A font whose letters are pictures, measured in their pixels.
struct BitmapFont {
    struct Glyph {
        u32 character = 0;
        u32 page = 0;
        Rect place;
        i32 left = 0; ///< From the pen, and from the top of the line.
        i32 top = 0;
        i32 advance = 0;
        static const Type& describe();
    };
    struct Pair {
        u32 first = 0;
        u32 second = 0;
        i32 amount = 0;
        static const Type& describe();
    };

    i32 size = 0;
    i32 lineHeight = 0;
    i32 base = 0;
    std::vector<std::string> pages; ///< Each the bytes of an image.
    std::vector<Glyph> glyphs;
    std::vector<Pair> pairs;

    [[nodiscard]] std::string bytes() const;
    /// Nothing for any other font's bytes.
    static std::optional<BitmapFont> fromBytes(std::string_view bytes);
    static const Type& describe();
};

} // namespace clew
