#include "audio/listener.h"
#include "export/export.h"

namespace clew::testing {
namespace {

TEST(Mixer, VolumePitchAndPan) {
    const double plain = Listener("sound.play('low')").hear(30).at(300);
    EXPECT_GT(plain, 0.25);
    EXPECT_NEAR(Listener("sound.play('low', 0.5)").hear(30).at(300), plain / 2, 0.01);
    EXPECT_NEAR(Listener("sound.play('low', { pitch = 2 })").hear(30).at(600), plain, 0.02);
    const Heard panned = Listener("sound.play('low', { pan = 1 })").hear(30);
    EXPECT_LT(Heard::loudness(panned.left), 0.01);
    EXPECT_GT(Heard::loudness(panned.right), 0.25);
}

TEST(Mixer, MusicAndSoundsHaveVolumesOfTheirOwn) {
    const Heard heard =
        Listener("settings.musicVolume = 0.25 sound.music('low', { fade = 0 }) sound.play('high')").hear(30);
    EXPECT_NEAR(heard.at(300) / heard.at(900), 0.25, 0.02);
}

TEST(Mixer, AHandleFadesAndStops) {
    Listener listener("local s = sound.play('low', { loop = true }) wait(0.5) s:fade(0.5, 0.1) wait(1) s:stop()");
    const double full = listener.hear(30).at(300);
    listener.hear(20);
    EXPECT_NEAR(listener.hear(30).at(300), full / 2, 0.01);
    listener.hear(15);
    EXPECT_EQ(Heard::loudness(listener.hear(5).left), 0);
}

TEST(Mixer, MusicCrossfades) {
    Listener listener("sound.music('low', { fade = 0 }) wait(0.5) sound.music('high')");
    const double full = listener.hear(30).at(300);
    listener.hear(24);
    const Heard middle = listener.hear(12);
    EXPECT_NEAR(middle.at(300), full / 2, 0.03);
    EXPECT_NEAR(middle.at(900), full / 2, 0.03);
    listener.hear(30);
    EXPECT_LT(listener.hear(12).at(300), 0.001);
}

TEST(Mixer, ATunePlaysItsNotesAndFollowsARestore) {
    Listener listener("sound.music('tune', { fade = 0 }) game.checkpoint() wait(1) game.restore()",
        {{"t.mwl", "[sound]\nid=tune\nbpm=120\n[tone]\nwave=sine\nstep=1\nnotes=A4 A5 A3 A3\n[/tone]\n[/sound]"}});
    for (const double hertz : {440, 880, 440}) {
        listener.hear(10);
        const Heard heard = listener.hear(15);
        EXPECT_GT(heard.at(hertz), 0.9 * Heard::loudness(heard.left)) << hertz;
        listener.hear(5);
    }
}

TEST(Mixer, MusicIsAheadByTheSoundLatencyEvenIfThatChangesALittle) {
    const Files tune = {
        {"t.mwl", "[sound]\nid=tune\nbpm=120\n[tone]\nwave=sine\nstep=1\nnotes=A4 A5 A3 A3\n[/tone]\n[/sound]"}};
    // The second note is due at tick 30.
    for (const auto& [script, hertz] : {std::pair{"", 440.0}, {"settings.soundLatency = 0.12", 880.0},
             {"task.delay(0.1, function() settings.soundLatency = 0.12 end)", 880.0}}) {
        Listener listener(fmt::format("{} sound.music('tune', {{ fade = 0 }})", script), tune);
        listener.hear(24);
        const Heard heard = listener.hear(4);
        EXPECT_GT(heard.at(hertz), 0.8 * Heard::loudness(heard.left)) << script;
    }
}

TEST(Mixer, ALoopHasNoGapAtItsPoints) {
    // Silence, then a steady level, then silence again. The loop is the steady part.
    std::vector<std::int16_t> samples(sampleRate * 3 / 10);
    std::fill_n(samples.begin() + sampleRate / 10, sampleRate / 10, 8192);
    Listener listener("sound.play('hum', { loop = true })",
        {{"hum.wav", wavOf(samples)},
            {"h.mwl", "[sound]\nid=hum\nfile=hum.wav\nloopStart=0.1\nloopEnd=0.2\n[/sound]"}});
    EXPECT_EQ(Heard::loudness(listener.hear(5).left), 0);
    listener.hear(2);
    EXPECT_THAT(listener.hear(60).left, ::testing::Each(::testing::FloatNear(0.25, 0.001)));
}

TEST(Mixer, TheOldestVoiceMakesRoom) {
    Listener listener("sound.play('low') for i = 1, 2 do wait() sound.play('high') end", {}, "soundLimit=2");
    listener.hear(10);
    EXPECT_EQ(listener.mixer.voices(), 2);
    EXPECT_LT(listener.hear(12).at(300), 0.001);
}

// tests/audio/README.md says how the files were made.
TEST(Mixer, OggAndMp3AreDecoded) {
    for (const std::string name : {"tone.ogg", "tone.mp3"}) {
        Listener listener(fmt::format("sound.play('{}')", name), {{name, readFile(home / "tests/audio" / name)}});
        listener.hear(6);
        EXPECT_NEAR(listener.hear(12).at(500), 0.5, 0.05) << name;
    }
}

/// The most samples in a row that are nearly silent.
size_t longestGap(const Heard& heard) {
    size_t longest = 0;
    size_t gap = 0;
    for (const float sample : heard.left) {
        gap = std::abs(sample) < 0.05 ? gap + 1 : 0;
        longest = std::max(longest, gap);
    }
    return longest;
}

/// The same as the other `loop` files, with its loop in a sampler chunk.
std::string loopingWav() {
    std::vector<std::int16_t> samples(sampleRate);
    for (u32 i = sampleRate / 4; i < 3 * sampleRate / 4; ++i)
        samples[i] = static_cast<std::int16_t>(16384 * Vec2::heading(360.0 * 500 * i / sampleRate).y);
    ByteWriter chunk;
    chunk.raw("smpl", 4);
    chunk.fixed(std::array<u32, 16>{60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, sampleRate / 4, 3 * sampleRate / 4 - 1});
    return wavOf(samples).append(chunk.bytes());
}

TEST(Mixer, MusicLoopsWithNoGapWhereItsFileSays) {
    for (const std::string name : {"gapless.mp3", "loop.ogg", "loop.flac", "loop.opus", "loop.wav"}) {
        const std::string bytes = name == "loop.wav" ? loopingWav() : readFile(home / "tests/audio" / name);
        Listener listener(fmt::format("sound.music('{}', {{ fade = 0 }})", name), {{name, bytes}});
        EXPECT_EQ(longestGap(listener.hear(12)) > 5000, name.starts_with("loop")) << name;
        listener.hear(6);
        const Heard heard = listener.hear(120);
        EXPECT_LT(longestGap(heard), 24) << name;
        EXPECT_NEAR(Heard::loudness(heard.left), 0.5, 0.05) << name;
    }
}

TEST(Mixer, AnExportsVorbisIsAsLongAsItsSource) {
    for (const std::string name : {"loop.flac", "loop.opus"}) {
        const auto game = gameOf({{name, readFile(home / "tests/audio" / name)}});
        const std::string encoded = encodeVorbis(game->content.read(name));
        EXPECT_TRUE(encoded.starts_with("OggS"));
        EXPECT_EQ(gameOf({{"a.ogg", encoded}})->content.find(AssetKind::Sound, "a.ogg")->seconds,
            game->content.find(AssetKind::Sound, name)->seconds)
            << name;
    }
}

TEST(Mixer, AModuleIsPlayed) {
    // One pattern, which begins with a square wave of 16 bytes at a period of 428: 8,287 bytes a second.
    std::string module(1084 + 1024, '\0');
    module.replace(42, 8, std::string("\0\x08\0\x40\0\0\0\x08", 8));
    module[950] = 1;
    module.replace(1080, 7, "M.K.\x01\xAC\x10");
    module += std::string(8, '\x7F') + std::string(8, '\x81');
    Listener listener("sound.music('a.mod', { fade = 0 })", {{"a.mod", module}});
    EXPECT_EQ(listener.playing.world.game->content.find(AssetKind::Sound, "a.mod")->seconds, 7.68);
    listener.hear(6);
    const Heard heard = listener.hear(6);
    EXPECT_GT(heard.at(8287.0 / 16), 0.7 * Heard::loudness(heard.left));
    EXPECT_GT(Heard::loudness(heard.left), 0.05);
}

TEST(Mixer, EveryBuiltInSoundIsHeardAndADamagedFileIsAWarning) {
    for (const SoundSpec& spec : SoundSpec::builtIn())
        EXPECT_GT(Heard::loudness(Listener(fmt::format("sound.play('{}')", spec.id)).hear(6).left), 0.01) << spec.id;
    Listener listener("sound.play('bad.ogg')", {{"bad.ogg", "OggS junk"}});
    listener.hear(1);
    EXPECT_EQ(listener.mixer.warnings.size(), 1);
}

} // namespace
} // namespace clew::testing
