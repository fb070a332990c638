#pragma once

#include "audio/mixer.h"

struct SDL_AudioStream;

namespace clew {

/// The mixer on the default audio device. With no device there is silence, until one is plugged in.
class Speakers {
public:
    explicit Speakers(const Content& content);
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

    /// Adds any warnings to the requests'.
    void follow(const World& world, Requests& requests);
    void pause(bool paused);

private:
    void openDevice();

    Mixer mixer_;
    SDL_AudioStream* stream_ = nullptr;
    bool started_ = false;
    int ticksWithoutDevice_ = 0;
    bool paused_ = true;
};

} // namespace clew
