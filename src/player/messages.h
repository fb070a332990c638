#pragma once

#include "draw/painter.h"
#include "player/screen_fit.h"
#include "text/fonts.h"

namespace clew {

/// What the engine itself shows over a game: an error until it is dismissed, and notices for a moment.
class Messages {
public:
    std::optional<Diagnostic> error;
    std::string errorFooter;
    std::optional<Diagnostic> mistake; ///< In a changed file. The game goes on behind it.
    std::string status;                ///< Shown for as long as it is set.
    bool showsFrameRate = false;       ///< It counts each call of `draw` as a frame.

    /// `now` is in seconds.
    void notify(std::string text, double now);
    /// The brush must be in the target's pixels.
    void draw(Painter& painter, const Fonts& fonts, double now, const ScreenFit& fit);

private:
    struct Notice {
        std::string text;
        double until = 0;
    };
    void drawFrameRate(Painter& painter, const Fonts& fonts, double now, double size);

    std::vector<Notice> notices_;
    std::vector<double> frames_; ///< When each of the last second's was drawn.
};

} // namespace clew
