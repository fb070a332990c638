#include "sim/sound/sound.h"

#include "sim/actions/tween.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t loopLimit = 64;
constexpr size_t requestLimit = 256;
constexpr size_t busLimit = 64;

struct SoundOptions {
    double volume = 1;
    double pitch = 1;
    double pan = 0;
    std::optional<bool> loop;
    std::optional<double> fade;
    std::string bus;
    Ref at;
    std::optional<double> range;

    static const Type& describe() {
        using S = SoundOptions;
        static const Type type = record<S>("SoundOptions", "How a sound is played. A number alone is a volume.",
            {
                field("volume", &S::volume, "1 is as it was recorded.").range(0, 4),
                field("pitch", &S::pitch, "2 is an octave higher, and twice as fast.").range(0.05, 16),
                field("pan", &S::pan, "From -1, left, to 1, right.").range(-1, 1),
                field("loop", &S::loop, "Whether it starts again at its end. Music does by default."),
                field(
                    "fade", &S::fade, "Seconds to fade in. Music takes 1 by default, while the last piece fades out."),
                field("bus", &S::bus, "One that sound.bus has made. The default is \"sound\", or \"music\" for music."),
                field("at", &S::at,
                    "A thing that it follows, or a point. It is panned and faded by where that is from the camera."),
                field("range", &S::range, "How far from the camera it falls silent. The default is the screen's width.")
                    .range(0.001),
            });
        return type;
    }
};

double fadeSeconds(double seconds) { return maths::clamp(seconds, 0, 3600); }

std::vector<std::string_view> namesOfBuses(const Tick& tick) {
    std::vector<std::string_view> names = {Bus::master, "music", "sound", "voice"};
    if (const TableRef buses = tick.play.sounds.buses; !buses.isNil())
        tick.memory.forEach(buses,
            [&](Value name, Value) { names.push_back(name.is(luawe::Tag::String) ? tick.memory.text(name) : ""); });
    return names;
}

std::string checkedBus(const Tick& tick, const std::string& name) {
    if (name.empty()) return name;
    const std::vector<std::string_view> names = namesOfBuses(tick);
    if (std::ranges::count(names, name) == 0)
        raise("there is no bus '{:.64}' until sound.bus makes it{}", name, suggestion(name, names));
    return name;
}

Held<Bus> busNamed(Tick& tick, Name name, std::optional<TableRef> properties) {
    TableRef& buses = tick.play.sounds.buses;
    if (buses.isNil()) buses = {tick.memory.table()};
    Value handle = tick.memory.get(buses, name);
    const Bus* known = tick.play.objects.get<Bus>(handle);
    Bus bus = known ? *known : Bus();
    if (properties) fromScript(tick, Bus::describe(), &bus, *properties);
    if (!known) {
        if (namesOfBuses(tick).size() >= busLimit + 4) raise("there are {} buses, which is the limit", busLimit);
        handle = tick.addObject(Any(Bus::describe()));
        tick.pin(handle);
        tick.memory.set(buses, name, handle);
    }
    *tick.play.objects.get<Bus>(handle) = std::move(bus);
    return {{handle}};
}

Voice newVoice(Tick& tick, std::string_view name, const SoundOptions& options) {
    const Content& content = tick.game.content;
    if (!name.empty() && !content.has(AssetKind::Sound, name)) tick.warn(content.missing(AssetKind::Sound, name));
    Voice voice{options.volume, options.pitch, options.pan, options.loop.value_or(false),
        fadeSeconds(options.fade.value_or(0)), std::string(name), ++tick.play.sounds.serial, tick.play.time.clock,
        false, tick.scope, checkedBus(tick, options.bus)};
    if (const Value at = options.at; !at.isNil()) {
        voice.place = fromScript<Vec2>(tick, at);
        voice.range = options.range.value_or(tick.game.screenSize().x);
        if (at.isHandle() && tick.api.classOf(at).part) voice.source = {idOf(at)};
    }
    return voice;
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
    const auto update = [&](Voice& playing) {
        // A pause moves that, and the script's handle is not told.
        if (playing.id == voice.id) playing.began = std::exchange(playing, voice).began;
    };
    update(sounds.music);
    for (std::vector<Voice>* voices : {&sounds.layers, &sounds.loops}) {
        std::ranges::for_each(*voices, update);
        std::erase_if(*voices, [](const Voice& each) { return each.stopped; });
    }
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

void replaceMusic(Tick& tick, std::string_view name, const SoundOptions& options) {
    tick.play.sounds.music = newVoice(tick, name, options);
    tick.play.sounds.layers.clear();
}

Voice playLayer(Tick& tick, const std::string& name, SoundOptions options) {
    Sounds& sounds = tick.play.sounds;
    if (sounds.music.name.empty() || sounds.music.stopped) raise("a layer needs music; call sound.music first");
    options.fade = options.fade.value_or(1);
    if (const auto found = std::ranges::find(sounds.layers, name, &Voice::name); found != sounds.layers.end()) {
        Voice layer = *found;
        fadeVoice(tick, layer, options.volume, *options.fade);
        return layer;
    }
    if (sounds.layers.size() >= loopLimit) raise("the music has {} layers, which is the limit", loopLimit);
    if (options.bus.empty()) options.bus = sounds.music.bus;
    return sounds.layers.emplace_back(newVoice(tick, name, options));
}

Voice playMusic(Tick& tick, std::optional<std::string> name, SoundOptions options) {
    Voice& music = tick.play.sounds.music;
    options.loop = options.loop.value_or(true);
    options.fade = options.fade.value_or(1);
    if (!isLooping(music, name.value_or("")))
        replaceMusic(tick, name.value_or(""), options);
    else
        fadeVoice(tick, music, options.volume, *options.fade);
    return music;
}

} // namespace

void advanceSounds(Play& play) {
    std::erase_if(
        play.sounds.loops, [&](const Voice& loop) { return loop.source && !play.things.pool.find(loop.source); });
    for (Voice& loop : play.sounds.loops) loop.began += isScopePaused(play.tasks, loop.scope) ? 1 : 0;
}

void playOnce(Tick& tick, std::string_view name, double pitch) { playSound(tick, std::string(name), {.pitch = pitch}); }

Voice speak(Tick& tick, std::string_view name) { return playSound(tick, std::string(name), {.bus = "voice"}); }

void hush(Tick& tick, Voice& voice) {
    if (voice.id != 0) stopVoice(tick, voice, 0.05);
    voice = {};
}

void startMusic(Tick& tick, std::string_view name, double fade) {
    replaceMusic(tick, name, {.loop = true, .fade = fade});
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
            internal("bus", &Voice::bus),
            internal("place", &Voice::place),
            internal("source", &Voice::source),
            internal("range", &Voice::range).range(0),
        },
        {
            function<&fadeVoice>("fade", "volume, seconds", "Glides its volume."),
            function<&stopVoice>("stop", "seconds", "Ends it, fading out if told."),
        },
        {.passing = Passing::Object});
    return type;
}

const Type& Bus::describe() {
    static const Type type = record<Bus>("Bus", "A group of sounds, and what is done to them together.",
        {
            field("volume", &Bus::volume, "Multiplies that of each sound.").range(0, 4),
            field("lowPass", &Bus::lowPass, "Muffles what is above this many hertz. At 20,000 it is off.")
                .range(20, open),
            field("reverb", &Bus::reverb, "How much of a room's echo is added.").range(0, 1),
            field("duckedBy", &Bus::duckedBy, "Another bus. This one is lowered while anything plays on that."),
            field("duckTo", &Bus::duckTo, "The share of its volume that it then has.").range(0, 1),
        },
        {tweenMethod()}, {.passing = Passing::Object});
    return type;
}

const Type& Sounds::describe() {
    static const Type type = record<Sounds>("sound",
        "Plays a file, a [sound] by its id, or a built-in sound such as \"@coin\". The player's volumes are in "
        "`settings`.",
        {internal("tune", &Sounds::music), internal("layers", &Sounds::layers), internal("loops", &Sounds::loops),
            internal("buses", &Sounds::buses), internal("serial", &Sounds::serial, Cosmetic | Unmerged)},
        {
            function<&playSound>(
                "play", "name, options", "Starts a sound. One that loops pauses and ends with its scope."),
            function<&playMusic>("music", "name, options",
                "Crossfades to a piece of music, or with nil to silence. If it is playing already, it goes on."),
            function<&playLayer>("layer", "name, options",
                "Fades in a part that plays in step with the music, and ends with it. If it is playing already, it "
                "fades to that volume."),
            function<&busNamed>(
                "bus", "name, properties", "The Bus of that name, which is made if need be and given the properties."),
        },
        {.locate = locateInPlay<&Play::sounds>});
    return type;
}

} // namespace clew
