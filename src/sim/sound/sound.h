#pragma once

#include "core/maths/geometry.h"
#include "sim/basics.h"

namespace clew {

struct Play;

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

    std::string bus;
    std::optional<Vec2> place; ///< Where in the world it began, if it is heard from somewhere.
    Id<Thing> source;          ///< What it follows from there.
    double range = 0;
    static const Type& describe();
};

/// A group of sounds, and what is done to them together.
struct Bus {
    static constexpr double open = 20000;
    /// Every other bus plays into this one.
    static constexpr std::string_view master = "master";

    double volume = 1;
    double lowPass = open;
    double reverb = 0;
    std::string duckedBy;
    double duckTo = 0.3;
    static const Type& describe();
};

/// The global `sound`. The mixer follows the music and the loops, so they are right after a load or a rewind.
/// A sound that plays once is only a request.
struct Sounds {
    Voice music;               ///< Its name is empty for none.
    std::vector<Voice> layers; ///< Of the music, whose `began`, `pitch` and `loop` they go by.
    std::vector<Voice> loops;
    TableRef buses; ///< By name. Nil until a script asks for one.
    u64 serial = 0;
    static const Type& describe();
};

/// Holds back the loops of paused scopes, and ends those whose things have gone.
void advanceSounds(Play& play);

void playOnce(Tick& tick, std::string_view name, double pitch = 1);
/// A recorded line, which its caller may stop.
Voice speak(Tick& tick, std::string_view name);
void hush(Tick& tick, Voice& voice);
/// Starts it from its beginning, even if it is playing. An empty name is silence.
void startMusic(Tick& tick, std::string_view name, double fade);
/// Crossfades to it, unless it is playing.
void keepMusic(Tick& tick, std::string_view name);

} // namespace clew
