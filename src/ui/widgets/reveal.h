#pragma once

#include "ui/widget.h"

namespace clew::ui {

/// One line as it is spoken: its words appear, its sound cues play, and so does its recording.
struct Reveal {
    Text text;
    double shown = 0; ///< Graphemes.
    u32 cuesPlayed = 0;
    bool isWhole = false;
    i64 voiceTicks = 0; ///< That the recording has left.
    Voice voice;

    void begin(Tick& tick, const Text& line);
    /// `speed` is in graphemes a second, and 0 shows all. It is the player's setting unless given.
    void advance(Tick& tick, const Look& look, std::optional<double> speed = {});
    void end(Tick& tick) { hush(tick, voice); }
    /// How many to draw: none of a line that is heard, if the player wants no subtitles.
    [[nodiscard]] u32 visible(const World& world) const;

    static const Type& describe();
};

} // namespace clew::ui
