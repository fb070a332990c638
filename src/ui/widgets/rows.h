#pragma once

#include "ui/widget.h"

namespace clew::ui {

/// A column of rows to choose from, which scrolls. Lists, menus and choices all have one.
struct Rows {
    enum class Outcome : u8 { Unused, Used, Moved, Chosen };

    u32 cursor = 0;
    double scroll = 0;
    std::vector<double> ends; ///< Of each row, from the top of the first.
    Rect area;
    std::optional<double> heldAt; ///< Where the pointer was, while it drags.
    double dragged = 0;
    bool follows = true; ///< The cursor is to be scrolled into view.

    void add(const Look& look, double height) { ends.push_back(length() + std::ceil(maths::max(height, look.finger))); }
    [[nodiscard]] double length() const { return ends.empty() ? 0 : ends.back(); }
    [[nodiscard]] Rect boxOf(size_t row) const;
    [[nodiscard]] std::optional<u32> rowAt(Vec2 point) const;
    /// Once its rows are added.
    void place(const Rect& room);
    /// With `wraps`, the cursor goes round from one end to the other.
    Outcome act(Tick& tick, const Look& look, const Gesture& gesture, bool wraps = true);
    /// The same with no wrapping, firing those events with a row's number. True if it has used the gesture.
    bool actAsList(Tick& tick, const Look& look, const Gesture& gesture, Value changed, Value chosen);
    /// Calls `drawRow(row, box, ink)` for each one in view.
    template <class DrawRow> void draw(Painter& painter, const Look& look, bool lit, const DrawRow& drawRow) const {
        // A std::function allocates to hold a large closure, and never to hold a reference.
        drawEach(painter, look, lit, std::cref(drawRow));
    }
    void drawEach(Painter& painter, const Look& look, bool lit,
        const std::function<void(size_t, const Rect&, Color)>& drawRow) const;

    static const Type& describe();
};

} // namespace clew::ui
