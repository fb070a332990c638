#pragma once

#include "text/lines.h"
#include "ui/theme.h"

namespace clew {
struct World;
}

namespace clew::ui {

/// The theme as the player has it now, in the game's pixels. Measuring and drawing both go through it.
class Look {
public:
    /// On a touch screen a window that `adapts` is large enough to read and to tap, and has the room under the picture.
    explicit Look(const World& shown, bool adapts = false);
    /// The same but for its colours.
    Look(const Look& other, const Theme& colors);

    const World& world;
    const Theme& theme;
    const double roomBelow; ///< The part of `screen` that is under the picture.
    const Rect screen;
    const bool mirrored;
    std::string_view font;
    double size = 0;   ///< Of text.
    double line = 0;   ///< The height of one line of it.
    double unit = 0;   ///< The usual gap.
    double stroke = 1; ///< The width of a border.
    double finger = 0; ///< The least height of what is tapped.
    double growth = 1; ///< How much larger its text is for being on a touch screen.

    /// As markup. A pixel font takes only whole scales.
    [[nodiscard]] Lines lines(
        const Text& text, double wrap = 0, double scale = 1, bool bold = false, bool vertical = false) const;
    /// Cut with an ellipsis, if it is wider than `room`.
    [[nodiscard]] Lines within(const Text& text, double room, bool bold = false) const;
    /// Centred from top to bottom. Start and End follow the interface, whatever the language of these words.
    void write(
        Painter& painter, const Lines& lines, const Rect& box, Align align, Color color, u32 revealed = ~0U) const;
    void plate(Painter& painter, const Rect& box, Color fill, Color edge = colors::clear) const;
    /// The theme's panel, or a nine-patch of `image`.
    void panel(Painter& painter, const Rect& box, std::string_view image = {}) const;
    /// As large as fits, in the middle.
    void picture(Painter& painter, std::string_view image, u32 frame, const Rect& box) const;
    /// A track that is filled from its start.
    void meter(Painter& painter, const Rect& box, double share, Color fill) const;
    /// A triangle that points toward `heading`.
    void arrow(Painter& painter, Vec2 centre, Vec2 heading, Color color) const;

    /// The part of `box` that is `width` wide and begins `offset` from its start: its left, or its right if mirrored.
    [[nodiscard]] Rect along(const Rect& box, double offset, double width) const {
        return {mirrored ? box.right() - offset - width : box.x + offset, box.y, std::max(width, 0.0), box.h};
    }
    [[nodiscard]] Rect atEnd(const Rect& box, double width) const { return along(box, box.w - width, width); }
};

inline bool holdsPoint(const Rect& box, Vec2 point) {
    return point.x >= box.x && point.y >= box.y && point.x < box.right() && point.y < box.bottom();
}

/// The game's own, and then the presets that those do not replace.
std::vector<const Theme*> themesOf(const World& world);

} // namespace clew::ui
