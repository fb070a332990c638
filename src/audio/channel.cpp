#include "audio/channel.h"

namespace clew {

void Channel::seek(i64 frame) {
    const double seconds = static_cast<double>(frame - startedAt.value_or(frame)) / sampleRate;
    if (stream && !stream->skip(seconds * voice.pitch, voice.loop)) stream.reset();
}

void Channel::balance(const World& world) {
    const Settings& settings = world.run.settings;
    const Play& play = world.play;
    double volume = gain * settings.volume * (use == Use::Music ? settings.musicVolume : settings.soundVolume);
    double pan = voice.pan;
    if (const Thing* source = play.things.pool.find(voice.source)) place = play.things.placement(*source).origin;
    if (place) {
        // Even at the screen's edge, some of it reaches the other ear.
        constexpr double widestPan = 0.8;
        const Vec2 screen = world.game->screenSize();
        const double across = 2 * play.camera.pose().toScreen(screen)(*place).x / screen.x - 1;
        const double distance = (*place - play.camera.pose().centre).length();
        volume *= maths::clamp(1 - distance / maths::max(voice.range, 0.001), 0, 1);
        pan = maths::clamp(pan + widestPan * maths::clamp(across, -1, 1), -1, 1);
    }
    ma_sound_set_volume(&sound, static_cast<float>(volume));
    ma_sound_set_pan(&sound, static_cast<float>(pan));
}

} // namespace clew
