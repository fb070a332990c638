#pragma once

#include "audio/mixer.h"
#include "core/bytes/bytes.h"
#include "support/outside.h"

namespace clew::testing {

/// What was heard over some ticks.
struct Heard {
    std::vector<float> left;
    std::vector<float> right;

    static double loudness(std::span<const float> samples) {
        double sum = 0;
        for (const float sample : samples) sum += sample * sample;
        return std::sqrt(2 * sum / static_cast<double>(samples.size()));
    }
    /// The amplitude of one frequency, on the left.
    [[nodiscard]] double at(double hertz) const {
        Vec2 sum;
        for (size_t i = 0; i < left.size(); ++i)
            sum = sum + Vec2::heading(360 * hertz * static_cast<double>(i) / sampleRate) * left[i];
        return 2 * sum.length() / static_cast<double>(left.size());
    }
};

inline std::string sine(std::string_view id, int hertz) {
    return fmt::format(
        "[sound]\nid={}\n[tone]\nwave=sine\npitch={}\nseconds=5\nvolume=0.4\n[/tone]\n[/sound]\n", id, hertz);
}

inline std::string wavOf(std::span<const std::int16_t> samples) {
    const auto size = static_cast<u32>(samples.size_bytes());
    ByteWriter out;
    out.raw("RIFF", 4);
    out.fixed(36 + size);
    out.raw("WAVEfmt ", 8);
    out.fixed(std::array<u32, 5>{16, 0x10001, sampleRate, sampleRate * 2, 0x100002});
    out.raw("data", 4);
    out.fixed(size);
    out.raw(samples.data(), size);
    return std::string(out.bytes());
}

struct Listener {
    explicit Listener(const std::string& script, Files files = {}, std::string_view attributes = "")
        : playing(withSounds(script, std::move(files), attributes)), mixer(playing.world.game->content) {}

    static Files withSounds(const std::string& script, Files files, std::string_view attributes) {
        files.merge(
            Files{{"main.luau", script}, {"game.mwl", manifest(attributes) + sine("low", 300) + sine("high", 900)}});
        return files;
    }

    Heard hear(int ticks) {
        Heard heard;
        for (int i = 0; i < ticks; ++i) {
            mixer.follow(playing.world, playing.tick());
            std::array<float, 2 * sampleRate / ticksPerSecond> block{};
            mixer.render(block);
            for (size_t at = 0; at < block.size(); ++at) (at % 2 == 0 ? heard.left : heard.right).push_back(block[at]);
        }
        EXPECT_EQ(playing.errors, "");
        return heard;
    }

    Playing playing;
    Mixer mixer;
};

} // namespace clew::testing
