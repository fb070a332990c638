#pragma once

#include "sim/basics.h"

namespace clew {

/// One playing of a sound, and the script's handle to it.
struct Voice {
    double volume = 1;
    double pitch = 1;
    double pan = 0;
    bool loop = false;
    double fade = 0; ///< Seconds that the last change of volume takes.

    std::string name;
    u64 id = 0;
    i64 began = 0; ///< On the Play's clock.
    bool stopped = false;
    Id<Scope> scope;
    static const Type& describe();
};

/// The global `sound`. The mixer follows the music and the loops, so they are right after a load or a rewind.
/// A sound that plays once is only a request.
struct Sounds {
    Voice music; ///< Its name is empty for none.
    std::vector<Voice> loops;
    u64 serial = 0;
    static const Type& describe();
};

void playOnce(Tick& tick, std::string_view name, double pitch = 1);
/// A recorded line, which its caller may stop.
Voice speak(Tick& tick, std::string_view name);
void hush(Tick& tick, Voice& voice);
/// Starts it from its beginning, even if it is playing. An empty name is silence.
void startMusic(Tick& tick, std::string_view name, double fade);
/// Crossfades to it, unless it is playing.
void keepMusic(Tick& tick, std::string_view name);

} // namespace clew
