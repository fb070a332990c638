#include "desktop/speakers.h"

#include <SDL3/SDL.h>

#include <algorithm>

namespace clew {
namespace {

void ignoreComplaint(const char*, int, const char*, int, const char*, ...) {}

constexpr int ticksBetweenTries = 3 * ticksPerSecond;

/// Runs on SDL's audio thread.
void feed(void* mixer, SDL_AudioStream* stream, int wantedBytes, int /*totalBytes*/) {
    std::array<float, 512> block{};
    for (int given = 0; given < wantedBytes; given += sizeof block) {
        static_cast<Mixer*>(mixer)->render(block);
        SDL_PutAudioStreamData(stream, block.data(), sizeof block);
    }
}

/// On a machine with no sound card, ALSA would print a screenful about it.
bool startAudio() {
    static SDL_SharedObject* const alsa = SDL_LoadObject("libasound.so.2");
    using Handler = void (*)(const char*, int, const char*, int, const char*, ...);
    if (const auto setHandler = reinterpret_cast<int (*)(Handler)>(
            alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : nullptr)) {
        setHandler(ignoreComplaint);
    }
    return SDL_InitSubSystem(SDL_INIT_AUDIO);
}

} // namespace

SystemSpeakers::SystemSpeakers(const Content& content) : mixer_(content) { openDevice(); }

void SystemSpeakers::openDevice() {
    // With no device at all, SDL finds no driver, and so cannot announce the first one.
    started_ = started_ || startAudio();
    const SDL_AudioSpec format{SDL_AUDIO_F32, 2, sampleRate};
    if (started_) stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, &mixer_);
    if (stream_ && !paused_) SDL_ResumeAudioStreamDevice(stream_);
}

SystemSpeakers::~SystemSpeakers() {
    if (stream_) SDL_DestroyAudioStream(stream_);
    if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void SystemSpeakers::follow(const World& world, Requests& requests) {
    if (!stream_ && ++ticksWithoutDevice_ % ticksBetweenTries == 0) openDevice();
    if (!stream_) return;
    mixer_.follow(world, requests);
    std::ranges::move(std::exchange(mixer_.warnings, {}), std::back_inserter(requests.warnings));
}

void SystemSpeakers::pause(bool paused) {
    if (std::exchange(paused_, paused) != paused && stream_)
        (paused ? SDL_PauseAudioStreamDevice : SDL_ResumeAudioStreamDevice)(stream_);
}

} // namespace clew
