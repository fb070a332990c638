// A real window under Xvfb, with real key events.

#include "support/outside.h"

namespace clew::testing {
namespace {

/// Xvfb would restart whenever its last client leaves, and refuse the next one meanwhile.
const std::string underXvfb = "xvfb-run -a -s '-noreset -screen 0 1280x1024x24' ";

class RealWindow : public ::testing::Test {
protected:
    void SetUp() override {
        if (scratch.shell("command -v xvfb-run && command -v xdotool").status != 0) GTEST_SKIP();
    }

    /// Runs the game, and `hands` beside it. They have `seen TEXT`, which waits for the game to say that.
    Outcome play(const std::string& script, const std::string& hands) {
        scratch.write("game.mwl", manifest("width=320\nheight=180"));
        scratch.write("main.luau", script);
        scratch.write("play.sh", R"sh(
            seen() { for _ in $(seq 600); do grep -q "$1" said && return; sleep 0.05; done; echo "never: $1" >&2; kill $game; exit 9; }
            SDL_AUDIO_DRIVER=dummy timeout 60 clew run --record played.input >said 2>&1 &
            game=$!
            seen ready
            window=$(xdotool search --sync --name '^test$')
            xdotool windowfocus --sync $window mousemove --window $window 10 10
        )sh" + hands + "\nwait $game");
        return scratch.shell(underXvfb + "sh play.sh");
    }

    Scratch scratch;
};

TEST_F(RealWindow, KeysQuicksaveAndRewindWorkAndTheRecordingReplays) {
    const Outcome outcome = play(R"(
        local presses = 0
        game.saved:connect(function() print("written", game.slots[1].image ~= "") end)
        game.loaded:connect(function() print("loaded", presses) end)
        input.began:connect(function(action)
            presses += 1
            print(action, presses)
            if action == "menu" then game.quit() end
        end)
        print("ready"))",
        "xdotool key Right; seen 'right.1'; xdotool key F6; seen 'written.true'; xdotool key Up; seen 'up.2'\n"
        "xdotool key F9; seen 'loaded.1'; xdotool keydown F7 sleep 3 keyup F7 sleep 0.3 key Down; seen 'down.1'\n"
        "xdotool key F12 key Escape");
    EXPECT_EQ(outcome.status, 0) << outcome.err << scratch.read("said");
    EXPECT_EQ(scratch.shell("ls .data/clew/test/quick.save .data/clew/test/screenshot-*.png").status, 0);
    EXPECT_EQ(scratch.shell("clew run --headless --input played.input").out, "ready\ndown\t1\nmenu\t2\n");
}

TEST_F(RealWindow, TheGalleryOpensAnExampleAndComesBack) {
    scratch.write("play.sh", R"sh(
        titled() { timeout 30 sh -c 'until xdotool search --name "$0" windowfocus --sync; do sleep 0.1; done' "$1" || { kill $game; exit 9; }; }
        SDL_AUDIO_DRIVER=dummy clew &
        game=$!
        titled Clew; sleep 1; xdotool key Return
        titled "$(grep -h title= "$1"/examples/*/game.mwl | head -1 | cut -d= -f2)"; sleep 1; xdotool key F10
        titled Clew; kill $game; wait $game
    )sh");
    const Outcome outcome = scratch.shell(underXvfb + "sh play.sh " + home.string());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(RealWindow, AnErrorLeavesARecordingThatReproducesIt) {
    const Outcome outcome = play("print('ready') input.began:wait() error(`at {time.tick}, {random.integer(1e9)}`)",
        "xdotool key Right; seen 'play this again'; xdotool key Escape");
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    const std::string again = scratch.shell("clew run --headless --input .data/clew/test/error.input").err;
    EXPECT_THAT(again, HasSubstr("main.luau:1:"));
    EXPECT_THAT(scratch.read("said"), HasSubstr(again));
}

} // namespace
} // namespace clew::testing
