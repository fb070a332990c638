#pragma once

#include "content/assets/sound_spec.h"

namespace clew {

constexpr int sampleRate = 48000;

/// Plays a [sound]'s tones. Every sample is worked out from its time alone, so it can start anywhere.
class Synthesiser {
public:
    explicit Synthesiser(const SoundSpec& spec);

    /// Adds to pairs of left and right samples. In a loop, the last notes ring on into the first.
    void render(std::span<float> samples, u64 firstFrame, bool loops) const;
    /// Until the last note has died away.
    [[nodiscard]] u64 frames() const { return static_cast<u64>(score_.end * sampleRate); }

private:
    SoundSpec::Score score_;
    double loopStart_;
    double loopEnd_;
    double longestNote_ = 0;
};

} // namespace clew
