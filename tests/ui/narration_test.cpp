#include "support/playing.h"

namespace clew::testing {
namespace {

struct Listener {
    explicit Listener(const std::string& script, bool isVoicing = true)
        : playing(fmt::format("settings.selfVoicing = {} {}", isVoicing, script)) {}

    /// What is said from a press of the action, or of none, until the game has settled.
    std::string after(const std::string& action = "") {
        std::string heard;
        for (int i = 0; i < 4; ++i) {
            Input input;
            if (!action.empty() && i < 2)
                input.push_back({i == 0 ? InputEvent::Kind::Down : InputEvent::Kind::Up, action});
            for (const Requests::Utterance& each : playing.tick(input).speech)
                heard += (heard.empty() ? "" : " / ") + each.text;
        }
        return heard + playing.errors;
    }

    Playing playing;
};

constexpr const char* form = R"(
ui.column({ modal = true, ui.label("Kit"),
    ui.tabs({ items = { "Arms", "Food" } }),
    ui.toggle({ "Sharp", tooltip = "It cuts" }),
    ui.dropdown({ "Metal", items = { "Tin", "Iron" } }),
    ui.table({ columns = { { title = "Name" }, { title = "Cost" } }, items = { { "Axe", "3" }, { "Bow", "5" } } }),
}))";

TEST(SelfVoicing, ReadsTheFocusAndThenOnlyWhatChanges) {
    Listener listener(form);
    EXPECT_EQ(listener.after(), "Kit / Arms, 1 of 2");
    EXPECT_EQ(listener.after(), "");
    EXPECT_EQ(listener.after("right"), "Food, 2 of 2");
    EXPECT_EQ(listener.after("down"), "Sharp, It cuts / Off");
    EXPECT_EQ(listener.after("confirm"), "On");
    EXPECT_EQ(listener.after("down"), "Metal / Tin");
    EXPECT_EQ(listener.after("confirm"), "Tin, 1 of 2");
    EXPECT_EQ(listener.after("down"), "Iron, 2 of 2");
    EXPECT_EQ(listener.after("confirm"), "Metal / Iron");
    EXPECT_EQ(listener.after("down"), "Name, Axe, Cost, 3, 1 of 2");
}

TEST(SelfVoicing, ReadsDialogueWithoutItsMarkup) {
    Listener listener(R"(ui.say({ "Take the **parcel**?", speaker = "Pat", choices = { "Yes", "No" }, speed = 0 })
        ui.announce("Taken"))");
    EXPECT_EQ(listener.after(), "Pat / Take the parcel? / Yes, 1 of 2");
    EXPECT_EQ(listener.after("confirm"), "Taken");
}

TEST(SelfVoicing, ReadsAScoreOnceThoughItKeepsChanging) {
    Listener listener(R"(local n = 0 ui.label({ update = function(label) n += 1 label.text = `Score {n}` end }))");
    EXPECT_THAT(listener.after(), ::testing::MatchesRegex("Score [0-9]"));
    EXPECT_EQ(listener.after(), "");
}

TEST(SelfVoicing, SaysNothingUnlessItIsOn) {
    Listener listener(fmt::format("{} ui.announce('Hello')", form), false);
    EXPECT_EQ(listener.after() + listener.after("right"), "");
}

} // namespace
} // namespace clew::testing
