#pragma once

// What an RPG is made of: its areas, the events in them, and who speaks.

#include "content/assets/asset.h"
#include "content/mwl/datum.h"
#include "content/mwl/tag.h"
#include "rules/quests/quest_log.h"
#include "sim/actions/condition.h"
#include "text/text.h"

namespace clew::rpg {

/// One of MWL's expressions, over the flags, the variables and the quests.
struct Formula {
    std::string text;
    static const Type& describe();
};

/// A script's function, or in MWL its name.
struct Callback {
    std::string name;
    Hook function;

    /// Nil if it is neither.
    [[nodiscard]] Hook in(const Tick& tick) const;
    static bool read(Tick& tick, void* object, Value value);
    static const Type& describe();
};

/// The two attributes in which a page, a branch or a choice writes its condition. Both must hold.
struct Guard {
    Condition when;
    Formula test;

    /// It may run a script, after which the definition that it belongs to may have moved.
    [[nodiscard]] bool holds(Tick& tick) const;
    /// Adds its two fields to those of a type that has it as its first base.
    static Type addedTo(Type type);
};

/// The status that "quest.ID" stands for in an expression, or nil for any other name.
Datum questNamed(Tick& tick, std::string_view name);
/// Refuses one that is malformed, or that names a quest that the game does not have.
void checkFormula(Tick& tick, const Formula& formula);

enum class Facing : u8 { Down, Up, Right, Left };
/// The first four, and the next four, are in the order of Facing.
enum class Stride : u8 {
    Down,
    Up,
    Right,
    Left,
    FaceDown,
    FaceUp,
    FaceRight,
    FaceLeft,
    FacePlayer,
    Towards,
    Away,
    Random,
    Wait,
};
enum class Trigger : u8 { Action, Touch, Autorun, Parallel };

const Type& describe(Facing);
const Type& describe(Stride);
const Type& describe(Trigger);

using Route = std::vector<Stride>;

struct Page : Guard {
    Trigger trigger = Trigger::Action;
    ImageName image;
    u32 frame = 0;
    std::optional<Facing> facing;
    std::optional<bool> solid;
    Route route;
    double speed = 3;
    Callback run;
    std::vector<Tag> commands;

    [[nodiscard]] bool isSolid() const { return solid.value_or(!image.name.empty()); }
    [[nodiscard]] bool doesAnything() const { return !commands.empty() || !run.name.empty() || !run.function.isNil(); }
    static const Type& describe();
};

struct MapEvent {
    std::string id;
    std::string area;
    std::string at;
    std::optional<i32> x;
    std::optional<i32> y;
    std::vector<Page> pages;

    static const Type& describe();
};

struct Area {
    std::string id;
    std::string name;
    MapName file;
    SoundName music;

    static const Type& describe();
};

struct Character {
    std::string id;
    Text name;
    std::optional<Color> color;
    ImageName image;
    ImageName portrait;
    std::vector<std::string> expressions;

    /// 0 for none. Refuses an unknown one.
    [[nodiscard]] u32 frameOf(std::string_view expression) const;
    static const Type& describe();
};

struct Passage {
    std::string id;
    std::vector<Tag> commands;

    static const Type& describe();
};

/// The kit's content.
struct Story {
    std::vector<Area> areas;
    std::vector<MapEvent> events;
    std::vector<Passage> passages;
    std::vector<Character> characters;
    std::vector<rules::Quest> quests;

    static const Type& describe();
};

} // namespace clew::rpg
