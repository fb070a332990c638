#pragma once

#include "draw/painter.h"
#include "text/fonts.h"

namespace clew {

/// The on-screen controls of a game's [touch] tag. Positions are in the game's pixels.
class TouchPad {
public:
    explicit TouchPad(const Content& content);

    /// Each is true if the finger is one of the pad's own. The first touch makes the pad appear.
    bool press(u64 finger, Vec2 at);
    bool drag(u64 finger, Vec2 at);
    bool lift(u64 finger);
    void liftAll();

    /// How far it holds an action.
    [[nodiscard]] double amount(std::string_view action) const;
    void draw(Painter& painter, const Fonts& fonts) const;

private:
    struct Part {
        std::vector<std::string> actions; ///< One for a button, and four for a stick.
        Vec2 centre;
        double radius = 0;
        std::optional<u64> finger;
        Vec2 tilt;
    };

    std::vector<Part> parts_;
    bool shown_ = false;
};

} // namespace clew
