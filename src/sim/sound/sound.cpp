#include "sim/sound/sound.h"

#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t loopLimit = 64;
constexpr size_t requestLimit = 256;

struct SoundOptions {
    double volume = 1;
    double pitch = 1;
    double pan = 0;
    std::optional<bool> loop;
    std::optional<double> fade;

    static const Type& describe() {
        using S = SoundOptions;
        static const Type type = record<S>("SoundOptions", "How a sound is played. A number alone is a volume.",
            {
                field("volume", &S::volume, "1 is as it was recorded.").range(0, 4),
                field("pitch", &S::pitch, "2 is an octave higher, and twice as fast.").range(0.05, 16),
                field("pan", &S::pan, "From -1, left, to 1, right.").range(-1, 1),
                field("loop", &S::loop, "Whether it starts again at its end. Music does unless told."),
                field(
                    "fade", &S::fade, "Seconds to fade in. Music takes 1 unless told, while the last piece fades out."),
            });
        return type;
    }
};

double fadeSeconds(double seconds) { return maths::clamp(seconds, 0, 3600); }

Voice newVoice(Tick& tick, std::string_view name, const SoundOptions& options) {
    const Content& content = tick.game.content;
    if (!name.empty() && !content.has(AssetKind::Sound, name)) tick.warn(content.missing(AssetKind::Sound, name));
    return {options.volume, options.pitch, options.pan, options.loop.value_or(false),
        fadeSeconds(options.fade.value_or(0)), std::string(name), ++tick.play.sounds.serial, tick.play.time.clock,
        false, tick.scope};
}

Voice playSound(Tick& tick, const std::string& name, const SoundOptions& options) {
    std::vector<Voice>& loops = tick.play.sounds.loops;
    Voice voice = newVoice(tick, name, options);
    if (voice.loop && loops.size() >= loopLimit)
        raise("{} sounds are looping, which is the limit; does one need a stop()?", loopLimit);
    if (voice.loop)
        loops.push_back(voice);
    else if (tick.requests.soundsStarted.size() < requestLimit)
        tick.requests.soundsStarted.push_back(voice);
    return voice;
}

/// Passes a change to a script's handle on to whatever is playing it.
void publish(Tick& tick, const Voice& voice) {
    Sounds& sounds = tick.play.sounds;
    if (sounds.music.id == voice.id) sounds.music = voice;
    if (const auto loop = std::ranges::find(sounds.loops, voice.id, &Voice::id); loop != sounds.loops.end())
        *loop = voice;
    std::erase_if(sounds.loops, [](const Voice& loop) { return loop.stopped; });
    if (tick.requests.soundsChanged.size() < requestLimit) tick.requests.soundsChanged.push_back(voice);
}

void fadeVoice(Tick& tick, Voice& voice, double volume, double seconds) {
    voice.volume = maths::clamp(volume, 0, 4);
    voice.fade = fadeSeconds(seconds);
    publish(tick, voice);
}

void stopVoice(Tick& tick, Voice& voice, std::optional<double> seconds) {
    voice.stopped = true;
    fadeVoice(tick, voice, voice.volume, seconds.value_or(0));
}

void setVolume(Tick& tick, Voice& voice, double volume) { fadeVoice(tick, voice, volume, 0); }

template <double Voice::* Part> void setPart(Tick& tick, Voice& voice, double value) {
    voice.*Part = value;
    publish(tick, voice);
}

bool isLooping(const Voice& music, std::string_view name) { return music.name == name && !music.stopped && music.loop; }

Voice playMusic(Tick& tick, std::optional<std::string> name, SoundOptions options) {
    Voice& music = tick.play.sounds.music;
    options.loop = options.loop.value_or(true);
    options.fade = options.fade.value_or(1);
    if (!isLooping(music, name.value_or("")))
        music = newVoice(tick, name.value_or(""), options);
    else
        fadeVoice(tick, music, options.volume, *options.fade);
    return music;
}

} // namespace

void playOnce(Tick& tick, std::string_view name, double pitch) { playSound(tick, std::string(name), {.pitch = pitch}); }

Voice speak(Tick& tick, std::string_view name) { return playSound(tick, std::string(name), {}); }

void hush(Tick& tick, Voice& voice) {
    if (voice.id != 0) stopVoice(tick, voice, 0.05);
    voice = {};
}

void startMusic(Tick& tick, std::string_view name, double fade) {
    tick.play.sounds.music = newVoice(tick, name, {.loop = true, .fade = fade});
}

void keepMusic(Tick& tick, std::string_view name) {
    if (!isLooping(tick.play.sounds.music, name)) startMusic(tick, name, 1);
}

const Type& Voice::describe() {
    static const Type type = record<Voice>("Sound",
        "One playing of a sound. It is safe to use after the sound has ended.",
        {
            field("volume", &Voice::volume, "1 is as it was recorded.")
                .range(0, 4)
                .setBy(function<&setVolume>("volume", "value")),
            field("pitch", &Voice::pitch, "2 is an octave higher.")
                .range(0.05, 16)
                .setBy(function<&setPart<&Voice::pitch>>("pitch", "value")),
            field("pan", &Voice::pan, "From -1, left, to 1, right.")
                .range(-1, 1)
                .setBy(function<&setPart<&Voice::pan>>("pan", "value")),
            internal("loop", &Voice::loop),
            internal("fadeSeconds", &Voice::fade).range(0, 3600),
            internal("name", &Voice::name),
            internal("id", &Voice::id, Serial),
            internal("began", &Voice::began, Instant),
            internal("stopped", &Voice::stopped),
            internal("scope", &Voice::scope),
        },
        {
            function<&fadeVoice>("fade", "volume, seconds", "Glides its volume."),
            function<&stopVoice>("stop", "seconds", "Ends it, fading out if told."),
        },
        {.passing = Passing::Object});
    return type;
}

const Type& Sounds::describe() {
    static const Type type = record<Sounds>("sound",
        "Plays a file, a [sound] by its id, or a built-in sound such as \"@coin\". The player's volumes are in "
        "`settings`.",
        {internal("tune", &Sounds::music), internal("loops", &Sounds::loops),
            internal("serial", &Sounds::serial, Cosmetic | Unmerged)},
        {
            function<&playSound>("play", "name, options", "Starts a sound. One that loops ends with its scope."),
            function<&playMusic>("music", "name, options",
                "Crossfades to a piece of music, or with nil to silence. If it is playing already, it goes on."),
        },
        {.locate = locateInPlay<&Play::sounds>});
    return type;
}

} // namespace clew
