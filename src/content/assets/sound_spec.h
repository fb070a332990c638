#pragma once

#include "content/assets/asset.h"
#include "content/mwl/tag.h"

namespace clew {

enum class Wave : u8 { Sine, Triangle, Square, Saw, Noise };
const Type& describe(Wave);

/// The [tone] tag: one sound from the synthesiser or, with notes, a line of a tune.
struct Tone {
    Wave wave = Wave::Square;
    double pitch = 440;
    double slide = 0;
    double seconds = 0.2;
    double delay = 0;
    double attack = 0.002;
    double decay = 0;
    double release = 0.05;
    double volume = 0.3;
    double pan = 0;
    double duty = 0.5;
    double vibrato = 0;
    double echo = 0;
    std::string notes;
    double step = 0.5;

    static const Type& describe();
};

/// A tone at its time and pitch.
struct Note {
    const Tone* tone = nullptr;
    double start = 0;
    double held = 0; ///< Seconds until it is released.
    double pitch = 0;
    double volume = 0;
};

/// The [sound] tag.
struct SoundSpec {
    std::string id;
    SoundName file;
    std::string caption;
    double volume = 1;
    double loopStart = 0;
    double loopEnd = 0;
    double bpm = 120;
    std::vector<Tone> tones;
    Place place;

    struct Score {
        std::vector<Note> notes; ///< By their start.
        double loop = 0;         ///< Seconds after which a loop starts again.
        double end = 0;          ///< Seconds until the last note has died away.
    };
    /// Refuses notes that it cannot read.
    [[nodiscard]] Score score() const;

    /// Those whose names begin with @.
    static const std::vector<SoundSpec>& builtIn();
    static const Type& describe();
};

} // namespace clew
