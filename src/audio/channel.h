#pragma once

#include "audio/stream.h"
#include "sim/world.h"

namespace clew {

/// One voice in the mixer.
struct Channel {
    enum class Use : u8 { Once, Loop, Music };

    Voice voice;
    Use use = Use::Once;
    double gain = 1;
    std::optional<Vec2> place;      ///< Where its thing was last seen.
    std::optional<i64> startedAt;   ///< In the engine's frames, as if it had played from its beginning.
    i64 leaderBegan = 0;            ///< The same on the World's clock.
    std::optional<u64> endsAt;      ///< In the engine's frames.
    std::unique_ptr<Stream> stream; ///< Null for one that is silent: missing, damaged or over.
    bool hasStarted = false;
    bool isWanted = true; ///< In this tick.
    ma_sound sound{};

    Channel(const Voice& played, Use kind) : voice(played), use(kind), place(played.place) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() {
        if (hasStarted) ma_sound_uninit(&sound);
    }

    [[nodiscard]] bool isSounding() const { return hasStarted && !endsAt && ma_sound_at_end(&sound) == MA_FALSE; }
    [[nodiscard]] bool isUnheard() const { return !hasStarted || ma_sound_get_time_in_pcm_frames(&sound) == 0; }
    /// A restored game numbers its voices again, so the id alone does not tell.
    [[nodiscard]] bool plays(const Voice& other) const {
        return !endsAt && voice.id == other.id && voice.name == other.name;
    }
    [[nodiscard]] std::string_view bus() const {
        if (!voice.bus.empty()) return voice.bus;
        return use == Use::Music ? "music" : "sound";
    }
    /// Goes to where it is at that frame of the engine's.
    void seek(i64 frame);
    /// Sets its volume and its pan, by the player's settings and by where it is.
    void balance(const World& world);
};

} // namespace clew
