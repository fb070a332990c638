#pragma once

#include "audio/synthesiser.h"
#include "sim/world.h"

namespace clew {

/// Turns a World's music and loops, and each tick's requests, into samples. One thread may call `render`
/// while another calls the rest.
class Mixer {
public:
    explicit Mixer(const Content& content);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// Call it after each tick, and after a rewind.
    void follow(const World& world, const Requests& requests);
    /// Fills pairs of left and right samples at `sampleRate`.
    void render(std::span<float> samples);

    /// Those that are sounding and not fading out to their end.
    [[nodiscard]] size_t voices() const;
    /// Files that cannot be played, each reported once.
    Diagnostics warnings;

private:
    class Desk;
    std::unique_ptr<Desk> desk_;
};

/// Asks for the files that `follow` would open, and gives whether all of them are here.
bool haveSoundsArrived(const World& world, const Requests& requests);
/// Refuses a file that the mixer could not play.
void checkSoundFile(std::string bytes);

} // namespace clew
