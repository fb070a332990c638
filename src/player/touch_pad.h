#pragma once

#include "draw/painter.h"
#include "player/pad_layout.h"
#include "sim/world.h"

namespace clew {

/// The on-screen controls. Each shows only while the game is reading its action, so none lies over a menu. Positions
/// are in points.
class TouchPad {
public:
    explicit TouchPad(const Content& content) : content_(content) {}

    void place(const ScreenFit& fit);
    /// After each tick.
    void follow(const Requests& requests);

    /// Each is true if the finger is one of the pad's own.
    bool press(u64 finger, Vec2 at);
    bool drag(u64 finger, Vec2 at);
    bool lift(u64 finger);
    void liftAll() { holds_.clear(); }

    /// How far it holds an action.
    [[nodiscard]] double amount(size_t action) const;
    /// Whether any control of that kind is shown.
    [[nodiscard]] bool shows(PadControl::Kind kind) const;
    [[nodiscard]] bool isUnderWindow() const { return isMuffled_; }
    /// Those that a finger can use now.
    [[nodiscard]] std::vector<PadControl> shown() const;
    /// The brush must be in points.
    void draw(Painter& painter, const World& world) const;

private:
    struct Hold {
        u64 finger = 0;
        PadControl control; ///< It has no actions once a window has taken them.
        Vec2 tilt;
    };

    [[nodiscard]] double opacityOf(const PadControl& control) const;
    [[nodiscard]] const PadControl* controlAt(Vec2 at) const;
    void drawControl(Painter& painter, const World& world, const PadControl& control) const;

    const Content& content_;
    ScreenFit fit_;
    std::vector<PadControl> controls_;
    std::vector<Hold> holds_;
    ActionSet used_ = 0;    ///< Ever, outside a window.
    ActionSet offered_ = 0; ///< In the last tick.
    /// For each bit of those, the ticks that its control has left.
    std::array<u8, 64> lingering_{};
    bool isMuffled_ = false;
    bool isTrayOpen_ = false;
};

} // namespace clew
