#pragma once

// For tests in a real window under Xvfb, with real key and mouse events.

#include "support/outside.h"

namespace clew::testing {

class RealWindow : public ::testing::Test {
protected:
    void SetUp() override {
        if (scratch.shell("command -v Xvfb && command -v xdotool").status != 0) GTEST_SKIP();
    }

    /// Runs a shell script, which has these functions:
    ///
    ///     open ARGUMENTS    starts clew with them; what it says goes to the file `said`, and `$game` is its process
    ///     titled PATTERN    waits for a window with such a title, and gives it the keyboard
    ///     seen PATTERN      waits for it to say that
    ///     until_ COMMAND    waits for that to succeed
    ///     at X Y COMMANDS   moves the pointer in the window, and then gives xdotool the rest
    Outcome withHands(const std::string& script) {
        scratch.write("hands.sh", R"sh(
            open() { SDL_AUDIO_DRIVER=dummy timeout 400 clew "$@" >said 2>&1 & game=$!; }
            until_() { for _ in $(seq 1600); do "$@" && return; sleep 0.05; done; echo "never: $*" >&2; kill $game; exit 9; }
            focus() { window=$(xdotool search --onlyvisible --name "$1") && xdotool windowfocus --sync "$window"; }
            titled() { until_ focus "$1"; }
            seen() { until_ grep -q "$1" said; }
            at() { xdotool mousemove --window "$window" "$@"; }
        )sh" + script);
        Outcome outcome = scratch.shell("'" CLEW_HOME "/tools/with-display' sh hands.sh");
        outcome.err += scratch.shell("cat said").out;
        return outcome;
    }

    TempFolder scratch;
};

} // namespace clew::testing
