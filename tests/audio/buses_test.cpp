#include "audio/listener.h"

namespace clew::testing {
namespace {

Heard settled(const std::string& script) {
    Listener listener(script);
    listener.hear(12);
    return listener.hear(12);
}

TEST(Buses, EachHasAVolumeAndAllPlayIntoTheMaster) {
    const double plain = settled("sound.play('low')").at(300);
    const Heard heard = settled(R"(
        sound.bus("steps", { volume = 0.5 })
        sound.play("low", { bus = "steps" })
        sound.play("high")
        sound.bus("master", { volume = 0.5 }))");
    EXPECT_NEAR(heard.at(300), plain / 4, 0.005);
    EXPECT_NEAR(heard.at(900), plain / 2, 0.005);
    EXPECT_THAT(Playing("sound.bus('steps') sound.play('@hit', { bus = 'stpes' })").run(1).errors,
        HasSubstr("did you mean 'steps'"));
}

TEST(Buses, ALowPassCanBeTweenedAndRewound) {
    Listener listener(R"(
        sound.play("low", { loop = true })
        sound.play("high", { loop = true })
        game.checkpoint()
        wait(0.5)
        sound.bus("sound"):tween({ lowPass = 300 }, 0.1)
        wait(0.5)
        game.restore())");
    listener.hear(12);
    const Heard open = listener.hear(12);
    listener.hear(18);
    // A filter of the second order passes half the power at its cutoff, and a ninth of the amplitude at three times
    // that.
    const Heard muffled = listener.hear(12);
    EXPECT_NEAR(muffled.at(300) / open.at(300), 0.707, 0.02);
    EXPECT_NEAR(muffled.at(900) / open.at(900), 0.11, 0.02);
    listener.hear(18);
    EXPECT_NEAR(listener.hear(12).at(900), open.at(900), 0.01);
}

TEST(Buses, AReverbRingsOnAndDiesAway) {
    for (const int amount : {0, 1}) {
        Listener listener(
            fmt::format("sound.bus('sound').reverb = {} local s = sound.play('low') wait(0.2) s:stop()", amount));
        listener.hear(18);
        EXPECT_EQ(Heard::loudness(listener.hear(6).left) > 0.01, amount == 1);
        listener.hear(180);
        EXPECT_LT(Heard::loudness(listener.hear(6).left), 0.001);
    }
}

TEST(Buses, MusicDucksUnderAVoiceAndComesBack) {
    Listener listener(R"(
        sound.bus("music", { duckedBy = "voice", duckTo = 0.25 })
        sound.music("low", { fade = 0 })
        wait(0.5)
        local line = sound.play("high", { bus = "voice" })
        wait(0.5)
        line:stop())");
    listener.hear(12);
    const double full = listener.hear(12).at(300);
    listener.hear(18);
    EXPECT_NEAR(listener.hear(12).at(300), full / 4, 0.005);
    listener.hear(50);
    EXPECT_NEAR(listener.hear(12).at(300), full, 0.005);
}

TEST(PlacedSounds, ALoopFollowsItsThingAndEndsWithIt) {
    const double plain = settled("sound.play('low')").at(300);
    Listener listener(R"(
        local bee = things.new("circle", { x = camera.x, y = camera.y })
        sound.play("low", { loop = true, at = bee, range = 1280 })
        wait(0.5)
        bee.x = camera.x - 640
        wait(0.5)
        bee.x = camera.x + 1300
        wait(0.5)
        bee.x = camera.x
        bee:destroy())");
    const auto next = [&] {
        listener.hear(12);
        const Heard heard = listener.hear(12);
        listener.hear(6);
        return Vec2{Heard::loudness(heard.left), Heard::loudness(heard.right)};
    };
    EXPECT_LT((next() - Vec2{plain, plain}).length(), 0.005);
    EXPECT_LT((next() - Vec2{plain / 2, plain / 10}).length(), 0.005);
    EXPECT_EQ(next(), Vec2());
    EXPECT_EQ(next(), Vec2());
    EXPECT_TRUE(listener.playing.world.play.sounds.loops.empty());
}

TEST(PlacedSounds, OneStaysWhereItsThingWasDestroyed) {
    const Heard heard = settled("local crate = things.new('rect', { x = screen.width, y = camera.y }) "
                                "sound.play('low', { at = crate }) crate:destroy()");
    EXPECT_GT(Heard::loudness(heard.right), 4 * Heard::loudness(heard.left));
    EXPECT_GT(Heard::loudness(heard.left), 0);
}

TEST(PlacedSounds, AreHeardFromTheNearestViewOfASplitScreen) {
    const auto heardAt = [](int x) {
        const Heard heard = settled(fmt::format(R"(
            camera.enabled = false
            for i, at in {{ -4000, 4000 }} do
                local view = things.new("viewport", {{ x = (i - 1) * screen.width / 2, w = screen.width / 2 }})
                view.camera.x, view.camera.y = at, 0
            end
            things.new("viewport", {{ w = 96, h = 64 }}).camera:teleport(0, 0)
            sound.play("low", {{ at = things.new("rect", {{ x = {} }}) }}))",
            x));
        return Vec2{Heard::loudness(heard.left), Heard::loudness(heard.right)};
    };
    const double plain = settled("sound.play('low')").at(300);
    EXPECT_LT((heardAt(-4000) - Vec2{plain, plain * 0.6}).length(), 0.005);
    EXPECT_LT((heardAt(4000) - Vec2{plain * 0.6, plain}).length(), 0.005);
    EXPECT_EQ(heardAt(0), Vec2());
}

TEST(PlacedSounds, AreHeardFromTheCameraIn3d) {
    for (const int yaw : {0, 180}) {
        const Heard heard = settled(fmt::format(
            "require('@clew/scene3d') camera3d.yaw = {} sound.play('low', {{ at = things.new('box', {{ x = 20 }}) }})",
            yaw));
        EXPECT_GT(Heard::loudness(yaw == 0 ? heard.right : heard.left),
            4 * Heard::loudness(yaw == 0 ? heard.left : heard.right));
    }
}

} // namespace
} // namespace clew::testing
