// The editor at its first size, 1280 by 800. Its title says whether anything is unsaved, and whether the game is
// playing.

#include "support/hands.h"

namespace clew::testing {
namespace {

/// The editor writes its spare copy once it has taken an edit in, which is how these wait for it.
const std::string editorHands = R"sh(
    kept() { until_ grep -qsa "$1" g/.clew/unsaved; }
    goals() { test "$(grep -csaF '[goal]' g/.clew/unsaved)" = "$1"; }
    drag() { at "$1" "$2" sleep 0.3 mousedown 1 sleep 0.3; at "$3" "$4" sleep 0.3 mouseup 1; }
)sh";

TEST_F(RealWindow, ALevelIsMadeScriptedWonUndoneSavedAndOpenedAgain) {
    const Outcome outcome = withHands(editorHands + R"sh(
        open edit g; titled '^Clew$'; sleep 2; xdotool key Return; titled '^g - Clew'
        xdotool key ctrl+l; kept id=level
        xdotool key 1; drag 630 296 850 378; kept w=7.5
        xdotool key 5; at 820 337 click 1; until_ goals 3
        xdotool key ctrl+j; kept levels/level.luau; sleep 2
        xdotool type 'level.won:connect(function() print("won", level.id) end)'; kept 'level.id) end)'
        xdotool key F5; titled 'playing in Clew'; sleep 2; xdotool keydown Right; seen 'won.level'; xdotool keyup Right
        xdotool key F4; titled 'paused in Clew'; xdotool key ctrl+k; sleep 2
        xdotool type '"at", player.x > 6'; xdotool key Return; seen '"at", true'
        xdotool key shift+F5; titled '^\* g - Clew'; sleep 2
        xdotool key ctrl+d; until_ goals 4; xdotool key ctrl+z; until_ goals 3
        xdotool key ctrl+s; titled '^g - Clew'; xdotool key ctrl+q; wait $game || exit

        open edit g; titled '^g - Clew'; at 60 115 sleep 0.3 click 1 sleep 0.5
        xdotool key F5; titled 'playing in Clew'; sleep 2; xdotool keydown Right; seen 'won.level'
        xdotool keyup Right key ctrl+q; wait $game)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(scratch.read("g/levels.mwl"), readFile(home / "share/templates/level/levels.mwl") + R"(
[level]
  id=level
  scripts=levels/level.luau
  [floor]
    name=start
    w=3
    h=3
  [/floor]
  [floor]
    x=5.25
    y=0
    w=7.5
    h=3
  [/floor]
  [goal]
    x=8
    y=0
  [/goal]
[/level]
)");
}

TEST_F(RealWindow, AnAreaThatIsDrawnOutlivesTheEditorBeingKilled) {
    const Outcome outcome = withHands(editorHands + R"sh(
        clew new g --template adventure; open edit g; titled '^g - Clew'
        xdotool key 1; drag 300 200 400 300; kept name=hotspot1
        kill $game; wait $game; test ! -e g/outlines.mwl || exit 3
        open edit g; titled '^\* g - Clew'; xdotool key ctrl+q sleep 2 key Return; wait $game)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.read("g/outlines.mwl"),
        ::testing::ContainsRegex("scene=porch.*name=hotspot1\n +area=[0-9]+, [0-9]+, 8[45], 8[45]\n"));
    EXPECT_EQ(scratch.shell("clew check g").status, 0);
}

TEST_F(RealWindow, AScriptIsChangedByDraggingAndReplacingAndThenTestedAndExported) {
    const Outcome outcome = withHands(editorHands + R"sh(
        clew new g --template adventure; open edit g; titled '^g - Clew'; sleep 2
        drag 800 460 800 436; kept '{ 0, 1[78][0-9], 640, 84 }'
        at 50 221 sleep 0.3 click 1 sleep 1 key ctrl+h sleep 1 type 'A BONE'
        at 400 453 sleep 1 click 1 sleep 1 type 'Dinner'; xdotool sleep 1 key Return; kept '"Dinner!"'
        at 185 12 sleep 0.3 click 1 sleep 1; at 205 112 sleep 1 click 1 sleep 1; at 400 136 sleep 1 click 1 sleep 2 key Return
        until_ test -x out/g-linux; titled '^g - Clew'

        echo 'error("no")' >g/tests/story.luau; sleep 2; xdotool key ctrl+t; sleep 2; titled '^g - Clew'; sleep 2
        at 400 736 sleep 0.3 click 1 sleep 2 type 'local _ = '; kept 'local _ = error'
        xdotool key ctrl+q sleep 2 key Return; wait $game)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.read("g/main.luau"), HasSubstr("\"Dinner!\""));
    EXPECT_EQ(scratch.read("g/tests/story.luau"), "local _ = error(\"no\")\n");
}

TEST_F(RealWindow, TheCaretOfAHebrewFieldGoesByWhatIsDrawn) {
    scratch.write("g/game.mwl", manifest());
    scratch.write("g/main.luau", "print(i18n.t('Hello'))");
    scratch.write(
        "g/he.po", "msgid \"\"\nmsgstr \"Language: he\\n\"\n\nmsgid \"Hello\"\nmsgstr \"\u05D0\u05D1\u05D2\"\n");
    // Its right end is its start, and the left arrow goes on from there.
    const Outcome outcome = withHands(editorHands + R"sh(
        open edit g; titled ' - Clew'; sleep 2; at 50 67 sleep 0.3 click 1 sleep 2
        at 988 457 sleep 0.3 click 1 sleep 1 key Left sleep 1 type '-'; kept Hello
        xdotool key ctrl+q sleep 2 key Return; wait $game)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.read("g/he.po"), HasSubstr("\"\u05D0-\u05D1\u05D2\""));
}

TEST_F(RealWindow, ABreakpointStopsTheGameWhichStepsBothWaysAndIsMended) {
    scratch.write("g/game.mwl", manifest());
    scratch.write("g/main.luau", "local function half(n)\n    local part = n / 2\n    return part\nend\nwait(0.1)\n"
                                 "local some = half(8)\nwait(0.1)\nprint('got', some.x)\n");
    const Outcome outcome = withHands(editorHands + R"sh(
        stops() { xdotool key "$1"; titled "paused at main.luau:$2 in"; }
        open edit g; titled ' - Clew'; sleep 2; at 200 153 sleep 0.3 click 1 sleep 1
        stops F5 6; stops F11 2; stops F10 3; stops shift+F10 2
        xdotool key ctrl+k sleep 2 type '"n is", n'; xdotool key Return; seen '"n is", 8'
        stops F5 8; stops shift+F4 6; stops F5 8
        xdotool key ctrl+h sleep 1 type '.x'; xdotool sleep 1 key Escape sleep 1 key Delete; seen reloaded
        xdotool key F5; seen 'got.4'
        xdotool key ctrl+q sleep 2 key Return; wait $game)sh");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
}

TEST(Editor, IsNotInAPlayer) {
    const std::string sign = "Dear ImGui";
    EXPECT_NE(readFile(Path(CLEW_BUILD) / "clew").find(sign), std::string::npos);
    EXPECT_EQ(readFile(Path(CLEW_BUILD) / "players/linux").find(sign), std::string::npos);
}

} // namespace
} // namespace clew::testing
