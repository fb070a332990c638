#pragma once

#include "audio/mixer.h"
#include "player/window.h"

struct SDL_AudioStream;

namespace clew {

/// The default audio device, or the first that is plugged in.
class SystemSpeakers final : public Speakers {
public:
    explicit SystemSpeakers(const Content& content);
    SystemSpeakers(const SystemSpeakers&) = delete;
    SystemSpeakers& operator=(const SystemSpeakers&) = delete;
    ~SystemSpeakers() override;

    void follow(const World& world, Requests& requests) override;
    void pause(bool paused) override;

private:
    void openDevice();

    Mixer mixer_;
    SDL_AudioStream* stream_ = nullptr;
    bool started_ = false;
    int ticksWithoutDevice_ = 0;
    bool paused_ = true;
};

} // namespace clew
