#pragma once

#include "sim/kit.h"
#include "sim/solving/solvable.h"
#include "text/text.h"

namespace clew::ui {

struct LogLine {
    enum class Kind : u8 { Response, Action, System };
    Text text;
    Kind kind = Kind::Response;
    Text speaker;
    static const Type& describe();
};
const Type& describe(LogLine::Kind);

/// The global `ui`.
struct Interface {
    static constexpr size_t widgetLimit = 10'000;

    std::vector<Ref> roots; ///< In the order of making.
    std::vector<Ref> shown; ///< Every visible widget, from the back.
    Ref focus;
    Ref outerFocus; ///< It lost the focus to a window or a pause, and gets it back if nothing else has it.
    Ref hovered;
    Ref grabbed;  ///< It had the press of a click that is still held.
    Vec2 pointer; ///< Where it last was, in the game's pixels.
    bool byKeys = false;
    i64 rested = 0;   ///< Ticks that the pointer, or the focus, has been on one widget.
    u8 repeating = 0; ///< A direction that is held, plus one.
    i64 repeatTicks = 0;
    std::string theme;
    Text hint;
    Text flash;
    i64 flashTicks = 0;
    std::vector<LogLine> log;
    u32 logLimit = 200;
    /// What self-voicing last said of the place, the hint, and the focus's heading, item and value.
    std::array<std::string, 5> told;

    static const Type& describe();
};

/// Every game has it.
const Kit& kit();

void flashLine(Tick& tick, const Text& text);
void addToLog(Tick& tick, const LogLine& line);
/// Whether a widget has the point, or a window has all input.
bool isBlockedAt(Tick& tick, Vec2 point);
/// Of the widgets that take clicks, in pixels.
std::vector<Rect> blockingBoxes(Tick& tick);

// The phases of the kit. listen.cpp has the first two.
void listenToPlayer(Tick& tick);
void settleFocus(Tick& tick);
void layOut(Tick& tick);
/// Has what is new read aloud.
void narrateChanges(Tick& tick);
void drawWidgets(DrawContext& context);
/// On an upright phone: what is round the picture, and the windows that may reach into it.
void drawRoom(DrawContext& context);

// For hurrying, and for commands. message_box.cpp has these.
/// Closes a MessageBox that asks nothing, and leaves any other widget alone.
void passMessage(Tick& tick, Ref widget);
std::vector<std::string> answersOffered(Tick& tick);
void giveAnswer(Tick& tick, const std::string& command);
std::optional<Solvable::Gesture> gestureToAnswer(Tick& tick, const std::string& command);
/// Turns a MessageBox's pages, and then picks the choice at that position, by the keys.
Solvable::Gesture gestureToChoice(Tick& tick, Ref widget, u32 position);

} // namespace clew::ui
