#include "audio/mixer.h"

#include "audio/stream.h"

#include <algorithm>
#include <list>

namespace clew {
namespace {

/// A change that is any quicker clicks.
constexpr double quickestFade = 0.004;
/// Music is moved once it is this many seconds from where the World has it.
constexpr double drift = 0.15;

u64 framesIn(double seconds) { return static_cast<u64>(seconds * sampleRate); }

/// Leaves ordinary levels alone, and bends the rest so that they never clip.
float limited(float sample) {
    constexpr float knee = 0.8F;
    const float over = std::fabs(sample) - knee;
    return over <= 0 ? sample : std::copysign(knee + (1 - knee) * over / (over + 1 - knee), sample);
}

} // namespace

class Mixer::ProjectView {
public:
    enum class Use : u8 { Once, Loop, Music };

    struct Channel {
        Voice voice;
        Use use = Use::Once;
        double gain = 1;
        double startedAt = 0;           ///< On the engine's clock, as if it had played from its beginning.
        std::optional<u64> endsAt;      ///< The same clock, in frames.
        std::unique_ptr<Stream> stream; ///< Null for one that is silent: missing, damaged or over.
        ma_sound sound{};

        Channel() = default;
        Channel(const Channel&) = delete;
        Channel& operator=(const Channel&) = delete;
        ~Channel() {
            if (stream) ma_sound_uninit(&sound);
        }
        [[nodiscard]] bool isSounding() const { return stream && !endsAt && ma_sound_at_end(&sound) == MA_FALSE; }
        /// A restored game numbers its voices again, so the id alone does not tell.
        [[nodiscard]] bool plays(const Voice& other) const {
            return !endsAt && voice.id == other.id && voice.name == other.name;
        }
    };

    ProjectView(const Content& content, Diagnostics& warnings) : content_(content), warnings_(warnings) {
        ma_engine_config config = ma_engine_config_init();
        config.noDevice = MA_TRUE;
        config.channels = 2;
        config.sampleRate = sampleRate;
        const ma_result result = ma_engine_init(&config, &engine);
        CLEW_ASSERT(result == MA_SUCCESS, "a mixer with no device cannot fail to start");
    }
    ProjectView(const ProjectView&) = delete;
    ProjectView& operator=(const ProjectView&) = delete;
    ~ProjectView() {
        channels.clear();
        ma_engine_uninit(&engine);
    }

    ma_engine engine{};
    std::list<Channel> channels; ///< Oldest first.

    void follow(const World& world, const Requests& requests) {
        const Sounds& sounds = world.play.sounds;
        const auto age = [&](const Voice& voice) { return toSeconds(world.play.time.clock - voice.began); };
        channels.remove_if(
            [&](const Channel& c) { return c.endsAt ? *c.endsAt <= now() : c.use == Use::Once && !c.isSounding(); });

        for (Channel& channel : channels) {
            if (channel.use != Use::Music || channel.endsAt) continue;
            const bool same = channel.plays(sounds.music);
            const bool astray = same && sounds.music.pitch == 1 &&
                                std::fabs(seconds() - channel.startedAt - age(sounds.music)) > drift;
            if (!same || astray || sounds.music.stopped) stop(channel, astray ? 0.03 : sounds.music.fade);
        }
        if (!sounds.music.name.empty() && !sounds.music.stopped)
            keepPlaying(sounds.music, Use::Music, age(sounds.music));

        for (const Voice& voice : requests.soundsStarted) {
            makeRoom();
            start(voice, Use::Once, 0);
        }
        for (const Voice& loop : sounds.loops) keepPlaying(loop, Use::Loop, age(loop));
        for (const Voice& voice : requests.soundsChanged) {
            if (Channel* channel = find(voice)) change(*channel, voice);
        }
        const Settings& settings = world.run.settings;
        for (Channel& channel : channels) {
            if (channel.use == Use::Loop &&
                std::ranges::none_of(sounds.loops, [&](const Voice& loop) { return channel.plays(loop); }))
                stop(channel, 0.03);
            const double bus = settings.volume *
                               (channel.use == Use::Music ? settings.musicVolume : settings.soundVolume);
            if (channel.stream) ma_sound_set_volume(&channel.sound, static_cast<float>(channel.gain * bus));
        }
    }

private:
    [[nodiscard]] u64 now() const { return ma_engine_get_time_in_pcm_frames(&engine); }
    [[nodiscard]] double seconds() const { return static_cast<double>(now()) / sampleRate; }

    Channel* find(const Voice& voice) {
        const auto found = std::ranges::find_if(channels, [&](const Channel& channel) { return channel.plays(voice); });
        return found == channels.end() ? nullptr : &*found;
    }

    void makeRoom() {
        const auto counts = [](const Channel& channel) { return channel.use != Use::Music && channel.isSounding(); };
        if (std::ranges::count_if(channels, counts) < static_cast<std::ptrdiff_t>(content_.manifest.soundLimit)) return;
        const auto oldest = std::ranges::find_if(
            channels, [](const Channel& channel) { return channel.use == Use::Once && channel.isSounding(); });
        if (oldest != channels.end()) stop(*oldest, 0);
    }

    void keepPlaying(const Voice& voice, Use use, double age) {
        if (Channel* channel = find(voice))
            change(*channel, voice);
        else
            start(voice, use, age);
    }

    /// Only once they are past their budget. One that could not be read is remembered, so that it is reported once.
    void dropIdleFiles() {
        u64 size = 0;
        for (const auto& [path, bytes] : files_) size += bytes.size();
        if (size <= u64{content_.manifest.assetBudget} << 20) return;
        std::erase_if(files_, [&](const auto& file) {
            return !file.second.empty() && std::ranges::none_of(channels, [&](const Channel& channel) {
                const SoundSpec* spec = content_.findSound(channel.voice.name);
                return channel.stream && (spec ? spec->file.name : channel.voice.name) == file.first;
            });
        });
    }

    std::unique_ptr<Stream> open(const std::string& name, const SoundSpec* spec) {
        if (spec && spec->file.name.empty())
            return std::make_unique<Stream>(synthesisers_.try_emplace(spec, *spec).first->second);
        const std::string& path = spec ? spec->file.name : name;
        const Asset* asset = content_.find(AssetKind::Sound, path);
        if (!asset) return nullptr;
        std::unique_ptr<Stream> stream;
        const bool isNew = !files_.contains(path);
        if (isNew) dropIdleFiles();
        std::string& bytes = files_[path];
        const std::optional<std::string> why = errorOf([&] {
            if (isNew) bytes = content_.read(path);
            stream = std::make_unique<Stream>(bytes, asset->marks, spec);
        });
        if (why && isNew) warnings_.push_back({.file = path, .message = *why});
        return stream;
    }

    void start(const Voice& voice, Use use, double age) {
        const SoundSpec* spec = content_.findSound(voice.name);
        Channel& channel = channels.emplace_back();
        channel.voice = voice;
        channel.use = use;
        channel.gain = spec ? spec->volume : 1;
        channel.startedAt = seconds() - age;
        std::unique_ptr<Stream> stream = open(voice.name, spec);
        if (!stream || !stream->skip(age * voice.pitch, voice.loop)) return;
        if (ma_sound_init_from_data_source(
                &engine, stream->source(), MA_SOUND_FLAG_NO_SPATIALIZATION, nullptr, &channel.sound) != MA_SUCCESS)
            return;

        channel.stream = std::move(stream);
        const double fade = age > 0 ? maths::max(voice.fade - age, 0.03) : voice.fade;
        const auto volume = static_cast<float>(voice.volume);
        ma_sound_set_looping(&channel.sound, voice.loop ? MA_TRUE : MA_FALSE);
        ma_sound_set_fade_in_pcm_frames(&channel.sound, fade > 0 ? 0 : volume, volume, framesIn(fade));
        change(channel, voice);
        ma_sound_start(&channel.sound);
    }

    void change(Channel& channel, const Voice& voice) {
        if (voice.stopped) return stop(channel, voice.fade);
        if (channel.stream) {
            if (voice.volume != channel.voice.volume) fade(channel, voice.volume, voice.fade);
            ma_sound_set_pitch(&channel.sound, static_cast<float>(voice.pitch));
            ma_sound_set_pan(&channel.sound, static_cast<float>(voice.pan));
        }
        channel.voice = voice;
    }

    static void fade(Channel& channel, double volume, double over) {
        // miniaudio takes a new fade only as it next mixes, so one that has not begun must be replaced from its own
        // start.
        const bool unheard = ma_sound_get_time_in_pcm_frames(&channel.sound) == 0;
        const float from = !unheard ? -1 : channel.voice.fade > 0 ? 0 : static_cast<float>(channel.voice.volume);
        ma_sound_set_fade_in_pcm_frames(
            &channel.sound, from, static_cast<float>(volume), framesIn(maths::max(over, quickestFade)));
    }

    void stop(Channel& channel, double over) {
        if (channel.endsAt) return;
        channel.endsAt = now() + framesIn(over + 2 * quickestFade);
        if (channel.stream) fade(channel, 0, over);
    }

    const Content& content_;
    Diagnostics& warnings_;
    std::map<std::string, std::string> files_;
    std::map<const SoundSpec*, Synthesiser> synthesisers_;
};

Mixer::Mixer(const Content& content) : project_(std::make_unique<ProjectView>(content, warnings)) {}
Mixer::~Mixer() = default;

void Mixer::follow(const World& world, const Requests& requests) { project_->follow(world, requests); }

void Mixer::render(std::span<float> samples) {
    const u64 before = ma_engine_get_time_in_pcm_frames(&project_->engine);
    ma_engine_read_pcm_frames(&project_->engine, samples.data(), samples.size() / 2, nullptr);
    // With nothing to mix, the engine's own clock would stand still.
    ma_engine_set_time_in_pcm_frames(&project_->engine, before + samples.size() / 2);
    std::ranges::transform(samples, samples.begin(), limited);
}

void checkSoundFile(std::string_view bytes) { const Stream opened(bytes, {}, nullptr); }

size_t Mixer::voices() const { return std::ranges::count_if(project_->channels, &ProjectView::Channel::isSounding); }

} // namespace clew
