#include "kits/adventure/adventuring.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/view/hud.h"
#include "sim/solving/steering.h"
#include "solver/playing/driver.h"
#include "ui/look.h"

#include <sstream>

namespace clew::adventure {
namespace {

using namespace testing;

struct Keystroke {
    std::string action; ///< Or none, to wait.
    bool isLast = false;
};

/// The key that brings a player nearer to where a mouse would click.
Keystroke keyInPlaceOf(Tick& tick, const Solvable::Gesture& gesture) {
    if (gesture.input.empty()) return {"", gesture.isLast};
    const InputEvent& first = gesture.input[0];
    if (first.kind == InputEvent::Kind::Down) return {first.text, gesture.isLast};
    const Vec2 goal{first.x, first.y};
    const Vec2 pointer = tick.run.controls.pointer;
    if (const auto* box = shownWidget<DialogBox>(tick.play); box && !box->listed.empty())
        return box->rows.rowAt(goal) == box->rows.cursor ? Keystroke{"confirm", true} : Keystroke{"down"};
    if (const auto* verbs = shownWidget<VerbBar>(tick.play); verbs && ui::holdsPoint(verbs->box, goal)) return {"verb"};

    const auto* bar = shownWidget<InventoryBar>(tick.play);
    const Handle<Item> item = bar->itemAt(Adventure::of(tick), goal);
    const Mark* mark = ui::isBlockedAt(tick, goal) ? nullptr : markAt(tick.world, goal);
    const bool isThere = item   ? item == bar->itemAt(Adventure::of(tick), pointer)
                         : mark ? mark == markAt(tick.world, pointer) && !ui::isBlockedAt(tick, pointer)
                                : pointer == goal;
    if (!isThere) return {"right"};
    return {first.kind == InputEvent::Kind::Click ? "confirm" : "secondary", gesture.isLast};
}

TEST(AdventureByKeyboard, TheExampleIsWonAndReadAloud) {
    const Files files = filesIn(home / "examples/adventure");
    Start start;
    start.settings.selfVoicing = true;
    Playing playing(files, start);
    const Adventure& state = playing.world.play.kit<Adventure>();
    std::set<std::string> spoken;
    const auto press = [&](const std::string& action) {
        for (const Input& input : {action.empty() ? Input() : tapOf(action), Input()}) {
            for (const Requests::Utterance& each : playing.tick(input).speech) spoken.insert(each.text);
        }
    };

    for (int i = 0; i < 30; ++i) press("");
    press("confirm");
    std::istringstream walkthrough(files.at("tests/moonrise.walkthrough"));
    for (std::string command; std::getline(walkthrough, command);) {
        Diagnostics notYet;
        Keystroke key{"", command.empty() || command.starts_with('#')};
        for (int presses = 0; !key.isLast; ++presses) {
            ASSERT_LT(presses, 3000) << command << ", at " << key.action << (notYet.empty() ? "" : notYet[0].message);
            key = {};
            notYet.clear();
            solver::inspect(playing.world, nullptr, notYet, [&](Tick& tick) {
                const Solvable* kit = askingKit(tick);
                if (kit != solvableKitOf(tick.game))
                    key = {kit ? "confirm" : "skip"};
                else if (const auto gesture = kit->gesture(tick, command))
                    key = keyInPlaceOf(tick, *gesture);
            });
            press(key.action);
        }
    }
    for (int presses = 0; presses < 3000 && !state.ending; ++presses) press(presses % 20 == 19 ? "skip" : "");
    EXPECT_EQ(state.ending.name + playing.errors, "moonrise");
    for (const char* words : {"The Moon's Night Off", "In hand: plank", "Use plank on soft mud"})
        EXPECT_TRUE(spoken.contains(words)) << words;
}

} // namespace
} // namespace clew::adventure
