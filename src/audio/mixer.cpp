// Rules:
//
// - `render` waits for the lock, so nothing slow is done under it. Files are read, opened and sought outside it.
// - A stream belongs to the thread that follows the World until its channel has started, and then to `render`.
// - Voices that began in one tick share one `startedAt`, whenever their channels start. That keeps them in step.

#include "audio/mixer.h"

#include "audio/buses.h"
#include "audio/channel.h"
#include "audio/sound_library.h"

#include <algorithm>
#include <list>
#include <mutex>

namespace clew {
namespace {

/// A change that is any quicker clicks.
constexpr double quickestFade = 0.004;
/// For a sound that is joined or left in the middle.
constexpr double spliceFade = 0.03;
constexpr i64 framesPerTick = sampleRate / ticksPerSecond;
/// Music and loops are moved once they are this many frames from where the World has them.
constexpr i64 drift = 9 * framesPerTick;

u64 framesIn(double seconds) { return static_cast<u64>(seconds * sampleRate); }

/// Leaves ordinary levels alone, and bends the rest so that they never clip.
float limited(float sample) {
    constexpr float knee = 0.8F;
    const float over = std::fabs(sample) - knee;
    return over <= 0 ? sample : std::copysign(knee + (1 - knee) * over / (over + 1 - knee), sample);
}

} // namespace

struct MixingEngine : ma_engine {
    MixingEngine() : ma_engine{} {
        ma_engine_config config = ma_engine_config_init();
        config.noDevice = MA_TRUE;
        config.channels = 2;
        config.sampleRate = clew::sampleRate;
        const ma_result result = ma_engine_init(&config, this);
        CLEW_ASSERT(result == MA_SUCCESS, "a mixer with no device cannot fail to start");
    }
    MixingEngine(const MixingEngine&) = delete;
    MixingEngine& operator=(const MixingEngine&) = delete;
    ~MixingEngine() { ma_engine_uninit(this); }
};

class Mixer::Desk {
public:
    Desk(const Content& content, Diagnostics& warnings) : content_(content), library_(content, warnings) {}

    void follow(const World& world, const Requests& requests) {
        std::unique_lock lock(mutex_);
        clock_ = world.play.time.clock;
        // A change that is smaller than the drift must be heard too.
        if (const auto lead = static_cast<i64>(framesIn(world.run.settings.soundLatency));
            std::exchange(lead_, lead) != lead) {
            for (Channel& channel : channels_) {
                if (channel.use == Use::Music) stop(channel, spliceFade);
            }
        }
        const size_t added = plan(world.play, requests);
        const auto fresh = std::prev(channels_.end(), static_cast<std::ptrdiff_t>(added));
        if (added > 0) {
            const auto planned = static_cast<i64>(now());
            lock.unlock();
            for (auto each = fresh; each != channels_.end(); ++each) {
                each->stream = library_.open(each->voice.name);
                each->seek(planned);
            }
            lock.lock();
            for (auto each = fresh; each != channels_.end(); ++each) start(*each, planned);
        }
        for (const Voice& voice : requests.soundsChanged) {
            Channel* channel = find(voice);
            if (!channel || channel->use != Use::Once) continue;
            if (voice.stopped)
                stop(*channel, voice.fade);
            else
                change(*channel, voice);
        }
        buses_.follow(world.play, [this](std::string_view bus) {
            return std::ranges::any_of(
                channels_, [&](const Channel& each) { return each.isSounding() && each.bus() == bus; });
        });
        for (Channel& channel : channels_) {
            if (!channel.hasStarted) continue;
            buses_.route(&channel.sound, channel.bus());
            channel.balance(world);
        }
    }

    void render(std::span<float> samples) {
        const std::scoped_lock lock(mutex_);
        const u64 before = now();
        ma_engine_read_pcm_frames(&engine_, samples.data(), samples.size() / 2, nullptr);
        // With nothing to mix, the engine's own clock would stand still.
        ma_engine_set_time_in_pcm_frames(&engine_, before + samples.size() / 2);
    }

    size_t voices() {
        const std::scoped_lock lock(mutex_);
        return std::ranges::count_if(channels_, &Channel::isSounding);
    }

private:
    using Use = Channel::Use;

    [[nodiscard]] u64 now() const { return ma_engine_get_time_in_pcm_frames(&engine_); }
    [[nodiscard]] i64 ageOf(const Voice& voice) const { return (clock_ - voice.began) * framesPerTick; }

    Channel* find(const Voice& voice) {
        const auto found = std::ranges::find_if(
            channels_, [&](const Channel& channel) { return channel.plays(voice); });
        return found == channels_.end() ? nullptr : &*found;
    }

    /// Changes and stops the channels that there are, and adds those that are missing. Gives how many it has added.
    size_t plan(const Play& play, const Requests& requests) {
        channels_.remove_if([&](const Channel& each) {
            return each.endsAt ? *each.endsAt <= now() : each.use == Use::Once && !each.isSounding();
        });
        const size_t before = channels_.size();
        for (Channel& channel : channels_) channel.isWanted = channel.use == Use::Once;

        const Sounds& sounds = play.sounds;
        if (!sounds.music.name.empty() && !sounds.music.stopped) {
            keepPlaying(sounds.music, Use::Music, sounds.music);
            for (const Voice& layer : sounds.layers) keepPlaying(layer, Use::Music, sounds.music);
        }
        for (const Voice& voice : requests.soundsStarted) channels_.emplace_back(voice, Use::Once);
        for (const Voice& loop : sounds.loops) {
            if (!isScopePaused(play.tasks, loop.scope)) keepPlaying(loop, Use::Loop, loop);
        }
        for (const Voice& voice : requests.soundsChanged) {
            if (Channel* channel = find(voice); channel && voice.stopped && channel->use != Use::Once)
                stop(*channel, voice.fade);
        }
        for (Channel& channel : channels_) {
            if (!channel.isWanted) stop(channel, channel.use == Use::Music ? sounds.music.fade : spliceFade);
        }
        return channels_.size() - before;
    }

    /// `leader` is the voice whose time it keeps.
    void keepPlaying(const Voice& voice, Use use, const Voice& leader) {
        const i64 age = ageOf(leader) + (use == Use::Music ? lead_ : 0);
        const i64 due = static_cast<i64>(now()) - age;
        const auto isOnTime = [&](const Channel& each) {
            return std::abs(each.startedAt.value_or(due) - due) <= drift;
        };
        Channel* channel = find(voice);
        if (channel && !isOnTime(*channel)) {
            stop(*channel, spliceFade);
            // While a browser keeps the device suspended, no fade would ever end.
            if (channel->isUnheard()) channel->endsAt = now();
            channel = nullptr;
        }
        if (!channel) {
            const auto partner = std::ranges::find_if(channels_, [&](const Channel& each) {
                return each.use != Use::Once && !each.endsAt && each.leaderBegan == leader.began && isOnTime(each);
            });
            const bool hasPartner = partner != channels_.end();
            channel = &channels_.emplace_back(voice, use);
            channel->voice.loop = leader.loop;
            if (hasPartner || age > 0) channel->startedAt = hasPartner ? partner->startedAt : due;
        }
        channel->isWanted = true;
        channel->leaderBegan = leader.began;
        change(*channel, voice);
        setPitch(*channel, leader.pitch);
    }

    void makeRoom() {
        const auto counts = [](const Channel& channel) { return channel.use != Use::Music && channel.isSounding(); };
        if (std::ranges::count_if(channels_, counts) < static_cast<std::ptrdiff_t>(content_.manifest.soundLimit))
            return;
        const auto oldest = std::ranges::find_if(
            channels_, [](const Channel& channel) { return channel.use == Use::Once && channel.isSounding(); });
        if (oldest != channels_.end()) stop(*oldest, 0);
    }

    /// Its stream is where it should have been at the frame `planned`.
    void start(Channel& channel, i64 planned) {
        const Voice& voice = channel.voice;
        const auto frame = static_cast<i64>(now());
        if (frame != planned) channel.seek(frame);
        channel.startedAt = channel.startedAt.value_or(frame);
        if (!channel.stream) return;
        if (channel.use == Use::Once) makeRoom();
        channel.hasStarted = ma_sound_init_from_data_source(&engine_, channel.stream->source(),
                                 MA_SOUND_FLAG_NO_SPATIALIZATION, nullptr, &channel.sound) == MA_SUCCESS;
        if (!channel.hasStarted) return;

        const SoundSpec* spec = content_.findSound(voice.name);
        channel.gain = spec ? spec->volume : 1;
        const double age = channel.use == Use::Once ? 0 : toSeconds(clock_ - voice.began);
        const double fade = *channel.startedAt < frame ? maths::max(voice.fade - age, spliceFade) : voice.fade;
        const auto volume = static_cast<float>(voice.volume);
        ma_sound_set_looping(&channel.sound, voice.loop ? MA_TRUE : MA_FALSE);
        ma_sound_set_fade_in_pcm_frames(&channel.sound, fade > 0 ? 0 : volume, volume, framesIn(fade));
        setPitch(channel, voice.pitch);
        ma_sound_start(&channel.sound);
    }

    static void change(Channel& channel, const Voice& voice) {
        if (channel.hasStarted && voice.volume != channel.voice.volume) fade(channel, voice.volume, voice.fade);
        channel.voice.volume = voice.volume;
        channel.voice.fade = voice.fade;
        channel.voice.pan = voice.pan;
        setPitch(channel, voice.pitch);
    }

    static void setPitch(Channel& channel, double pitch) {
        channel.voice.pitch = pitch;
        if (channel.hasStarted) ma_sound_set_pitch(&channel.sound, static_cast<float>(pitch));
    }

    static void fade(Channel& channel, double volume, double over) {
        // miniaudio takes a new fade only as it next mixes, so one that has not begun must be replaced from its own
        // start.
        const float from = !channel.isUnheard()     ? -1
                           : channel.voice.fade > 0 ? 0
                                                    : static_cast<float>(channel.voice.volume);
        ma_sound_set_fade_in_pcm_frames(
            &channel.sound, from, static_cast<float>(volume), framesIn(maths::max(over, quickestFade)));
    }

    void stop(Channel& channel, double over) {
        if (channel.endsAt) return;
        channel.endsAt = now() + framesIn(over + 2 * quickestFade);
        if (channel.hasStarted) fade(channel, 0, over);
    }

    const Content& content_;
    std::mutex mutex_;
    i64 clock_ = 0; ///< The World's.
    i64 lead_ = 0;  ///< Frames that music is ahead of it.
    // Each of these needs those before it to the end.
    SoundLibrary library_;
    MixingEngine engine_;
    Buses buses_{engine_};
    std::list<Channel> channels_; ///< Oldest first.
};

Mixer::Mixer(const Content& content) : desk_(std::make_unique<Desk>(content, warnings)) {}
Mixer::~Mixer() = default;

void Mixer::follow(const World& world, const Requests& requests) { desk_->follow(world, requests); }

void Mixer::render(std::span<float> samples) {
    desk_->render(samples);
    std::ranges::transform(samples, samples.begin(), limited);
}

size_t Mixer::voices() const { return desk_->voices(); }

bool haveSoundsArrived(const World& world, const Requests& requests) {
    const Content& content = world.game->content;
    if (!content.fetch) return true;
    bool areHere = true;
    const Sounds& sounds = world.play.sounds;
    for (const std::span<const Voice> voices : std::initializer_list<std::span<const Voice>>{
             {&sounds.music, 1}, sounds.layers, sounds.loops, requests.soundsStarted}) {
        for (const Voice& voice : voices) {
            const SoundSpec* spec = content.findSound(voice.name);
            areHere &= content.fetch(spec ? spec->file.name : voice.name);
        }
    }
    return areHere;
}

void checkSoundFile(std::string bytes) {
    const Stream opened(std::make_shared<const std::string>(std::move(bytes)), {}, nullptr);
}

} // namespace clew
