#include "audio/channel.h"

#include "sim/sound/listener.h"
#include "sim/view/targets.h"

namespace clew {
namespace {

AudioListener::Bearing bearingOf(const World& world, Vec2 place) {
    for (const Kit* kit : world.game->kits) {
        if (const auto* listener = kit->as<AudioListener>()) return listener->bearingOf(world, place);
    }
    const Vec2 screen = world.game->screenSize();
    const auto distanceFrom = [&](const SplitView& view) { return (place - view.pose.centre).length(); };
    if (const auto views = world.play.camera.enabled ? ScratchList<SplitView>() : splitViews(world); !views.empty()) {
        const SplitView& nearest = *std::ranges::min_element(views, {}, distanceFrom);
        const Rect& box = nearest.box;
        const double x = box.x + maths::clamp(nearest.pose.toScreen({box.w, box.h})(place).x, 0, box.w);
        return {2 * x / screen.x - 1, distanceFrom(nearest)};
    }
    const Camera::Pose pose = world.play.camera.pose();
    return {2 * pose.toScreen(screen)(place).x / screen.x - 1, (place - pose.centre).length()};
}

} // namespace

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
        const auto [across, distance] = bearingOf(world, *place);
        volume *= maths::clamp(1 - distance / maths::max(voice.range, 0.001), 0, 1);
        pan = maths::clamp(pan + widestPan * maths::clamp(across, -1, 1), -1, 1);
    }
    ma_sound_set_volume(&sound, static_cast<float>(volume));
    ma_sound_set_pan(&sound, static_cast<float>(pan));
}

} // namespace clew
