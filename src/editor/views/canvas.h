#pragma once

#include "editor/gui.h"
#include "player/view.h"

namespace clew::editor {

/// Shows that share of a texture, about its middle.
void showTexture(unsigned texture, const Rect& area, Vec2 share = {1, 1});

/// Something that the engine draws, in a panel.
class Picture {
public:
    /// `paint` fills a target of that size, whose middle is shown in `area`.
    void show(const std::shared_ptr<const Game>& game, const Rect& area, Vec2 size,
        const std::function<void(Painter&)>& paint);

private:
    std::shared_ptr<const Game> game_;
    std::optional<View> view_;
};

/// A panel that pans with the middle or right button, and zooms with the wheel.
class Canvas {
public:
    Vec2 centre;
    double scale = 48; ///< Pixels in one of the world's units.
    Rect area;
    bool isHovered = false;
    bool wasPressed = false; ///< By the left button, in this frame.
    bool isHeld = false;

    /// Takes the rest of the window but for a line of advice, and clips drawing to it until `end`.
    void begin();
    void end(std::string_view advice) const;
    /// At the next `begin`.
    void fit(const Rect& box) { wanted_ = box; }

    [[nodiscard]] Transform toWindow() const {
        return Transform::placing(area.centre() - centre * scale, 0, {scale, scale});
    }
    [[nodiscard]] Vec2 pointer() const { return toWindow().inverse()(fromGui(ImGui::GetMousePos())); }
    [[nodiscard]] bool isPointerAt(Vec2 point) const { return (pointer() - point).length() * scale < em(0.45); }

    // These take the world's units.
    void outline(std::span<const Vec2> corners, ImU32 color, float width = 2, bool isClosed = true) const;
    void handle(Vec2 point, ImU32 color) const;
    void label(Vec2 point, std::string_view text, ImU32 color) const;
    void grid(double step) const;

private:
    std::optional<Rect> wanted_;
};

/// Clockwise from the top left.
std::array<Vec2, 4> cornersOf(const Rect& box, const Transform& transform = {});
Rect boxAround(std::span<const Vec2> points);
/// A step of 0 leaves it as it is.
inline double snapped(double number, double step) { return step > 0 ? std::round(number / step) * step : number; }
inline Vec2 snapped(Vec2 point, double step) { return {snapped(point.x, step), snapped(point.y, step)}; }

} // namespace clew::editor
