#include "audio/listener.h"
#include "core/maths/random.h"
#include "desktop/speakers.h"
#include "sim/saves/save.h"

#include <SDL3/SDL.h>

#include <future>

namespace clew::testing {
namespace {

/// A second of noise, and the same upside down. They cancel only if they are in step to the sample.
Files opposedNoises() {
    Random random(1);
    std::vector<std::int16_t> samples(sampleRate);
    for (std::int16_t& each : samples) each = static_cast<std::int16_t>(static_cast<int>(random.below(16001)) - 8000);
    Files files = {{"up.wav", wavOf(samples)}};
    for (std::int16_t& each : samples) each = static_cast<std::int16_t>(-each);
    files["down.wav"] = wavOf(samples);
    return files;
}

/// As a device does, whose clock is not the game's.
void drawExtra(Mixer& mixer, size_t frames) {
    std::vector<float> samples(2 * frames);
    mixer.render(samples);
}

TEST(MusicLayers, StayInStepToTheSample) {
    for (const char* script : {"wait(0.3) sound.layer('down.wav', { fade = 0 })",
             "sound.bus('drums') wait(0.3) sound.layer('down.wav', { fade = 0, bus = 'drums' })",
             "local stem = sound.play('down.wav', { loop = true, volume = 0 }) wait(0.3) stem.volume = 1"}) {
        SCOPED_TRACE(script);
        Listener listener(
            fmt::format(
                "settings.musicVolume, settings.soundVolume = 1, 1 sound.music('up.wav', {{ fade = 0 }}) {}", script),
            opposedNoises());
        const auto expectInStep = [&] {
            listener.hear(16);
            EXPECT_LT(Heard::loudness(listener.hear(70).left), 1e-4);
            EXPECT_EQ(listener.mixer.voices(), 2);
        };
        EXPECT_GT(Heard::loudness(listener.hear(10).left), 0.1);
        drawExtra(listener.mixer, 333);
        expectInStep();

        World& world = listener.playing.world;
        const std::string saved = save(world);
        listener.hear(41);
        drawExtra(listener.mixer, 77);
        world = load(world.game, saved).world;
        expectInStep();
        drawExtra(listener.mixer, 12345);
        expectInStep();
    }
}

TEST(MusicLayers, EndWithTheirMusic) {
    Listener listener(
        "sound.music('@hit') sound.layer('high', { fade = 0 }) wait(0.5) sound.music('low', { fade = 0 })");
    EXPECT_GT(listener.hear(24).at(900), 0.1);
    listener.hear(12);
    EXPECT_LT(listener.hear(12).at(900), 0.001);
}

TEST(Loops, PauseWithTheirScopeAndGoOnFromThere) {
    Listener listener(R"(
        local round, tune = Scope.new(), nil
        round:spawn(function() tune = sound.play("tune", { loop = true }) end)
        wait(0.5)
        round.paused = true
        wait(1)
        tune.volume = 0.9
        round.paused = false)",
        {{"t.mwl", "[sound]\nid=tune\nbpm=120\n[tone]\nwave=sine\nstep=1\nnotes=A4 A5 A3 A3\n[/tone]\n[/sound]"}});
    listener.hear(36);
    EXPECT_EQ(Heard::loudness(listener.hear(50).left), 0);
    listener.hear(14);
    const Heard heard = listener.hear(15);
    EXPECT_GT(heard.at(880), maths::max(0.05, 0.9 * Heard::loudness(heard.left)));
}

TEST(Mixer, GoesOnRenderingWhileAFileIsBeingOpened) {
    Playing playing(Listener::withSounds("sound.music('up.wav')", opposedNoises(), ""));
    Content content = playing.world.game->content;
    Mixer mixer(content);
    std::future<void> rendering;
    bool hasRendered = false;
    content.read = [&](std::string_view path) {
        rendering = std::async(std::launch::async, [&] { drawExtra(mixer, 256); });
        // The wait only keeps a failure from hanging.
        hasRendered = rendering.wait_for(std::chrono::seconds(20)) == std::future_status::ready;
        return playing.world.game->content.read(path);
    };
    mixer.follow(playing.world, playing.tick());
    EXPECT_TRUE(hasRendered);
    EXPECT_EQ(mixer.voices(), 1);
}

TEST(Speakers, UseADeviceThatComesLater) {
    // SDL's device that writes to a file cannot be opened until that has a folder.
    const TempFolder scratch;
    const Path device = scratch.path / "socket/out.raw";
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, device.c_str(), SDL_HINT_OVERRIDE);
    Playing playing("sound.music('@coin')");
    {
        SystemSpeakers speakers(playing.world.game->content);
        for (int i = 0; i < 4 * ticksPerSecond; ++i) {
            if (i == 10) create_directory(device.parent_path());
            Requests requests = playing.tick();
            speakers.follow(playing.world, requests);
        }
    }
    SDL_ResetHint(SDL_HINT_AUDIO_DRIVER);
    SDL_ResetHint(SDL_HINT_AUDIO_DISK_OUTPUT_FILE);
    EXPECT_TRUE(exists(device));
}

} // namespace
} // namespace clew::testing
