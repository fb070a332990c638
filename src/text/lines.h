#pragma once

#include "draw/painter.h"
#include "text/font.h"

namespace clew {

enum class Align : u8 { Center, Left, Right };
const Type& describe(Align);

/// Text broken into lines. It depends on nothing but its arguments, so the simulation may use it.
class Lines {
public:
    /// `size` and `wrap` are in the caller's units, and a `wrap` of 0 breaks only at newlines.
    Lines(const Font& font, std::string_view text, double size, double wrap);

    [[nodiscard]] Vec2 extent() const;
    /// With the top left of its extent at `corner`.
    void draw(Painter& painter, Vec2 corner, Align align, Color color) const;

private:
    struct Line {
        std::string_view text;
        i64 width = 0;
    };
    /// Calls `visit(line)` for each.
    template <class Visit> void forEach(Visit visit) const;

    const Font& font_;
    std::string_view text_;
    double size_;
    i64 wrap_;
    i64 width_ = 0;
    i64 count_ = 0;
};

} // namespace clew
