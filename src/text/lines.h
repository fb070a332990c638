#pragma once

#include "draw/painter.h"
#include "text/text.h"
#include "text/typeset.h"

namespace clew {

enum class Align : u8 { Center, Left, Right, Start, End };
const Type& describe(Align);

/// How text is set. `size` and `wrap` are in the caller's units, and a `wrap` of 0 breaks only at newlines.
struct Lettering {
    double size = 16;
    double wrap = 0;
    bool bold = false;
    std::string_view font;
    bool vertical = false; ///< Its lines are columns, from right to left, and `wrap` is their height.
    bool clips = false;    ///< It is one line, cut with an ellipsis at `wrap`.
};

/// Text broken into lines. It depends on nothing but its arguments, so the simulation may use it. Each thread
/// remembers what it has set lately.
class Lines {
public:
    /// In place of a longer text comes a line that names this.
    static constexpr size_t byteLimit = 1 << 20;

    Lines(const Fonts& fonts, const Words& words, const Lettering& lettering);
    Lines(const Fonts& fonts, std::string_view text, const Lettering& lettering);
    Lines(const Fonts& fonts, const Translator& translate, const Text& text, bool asMarkup, const Lettering& lettering);

    [[nodiscard]] Vec2 extent() const;
    [[nodiscard]] const Typeset& typeset() const { return *set_; }
    /// With the top left of its extent at `corner`, and only its first `revealed` graphemes.
    void draw(Painter& painter, Vec2 corner, Align align, Color color, u32 revealed = ~0U) const;
    /// Where along a box it goes: 0 is at the left, and 1 at the right.
    [[nodiscard]] double share(Align align, size_t line = 0) const;

private:
    void set(const Fonts& fonts, std::string_view text, std::string_view language, bool isMarkup,
        const Lettering& lettering);
    void drawGlyph(Painter& painter, const Typeset::Glyph& glyph, Vec2 pen, Color color) const;
    /// The key or button whose first glyph that is. Gives its last.
    size_t drawPicture(Painter& painter, size_t first, size_t end, Vec2 pen, Color color) const;
    void drawAcross(Painter& painter, Vec2 corner, Align align, Color color, u32 revealed) const;
    void drawDownward(Painter& painter, Vec2 corner, Color color, u32 revealed) const;

    std::shared_ptr<const Typeset> set_;
    double size_ = 0;
    bool vertical_ = false;
};

} // namespace clew
