#pragma once

// All that an adventure declares. definitions.cpp says what each field means.

#include "core/describe/keyed.h"
#include "core/diagnostic.h"
#include "core/maths/color.h"
#include "core/maths/geometry.h"
#include "core/memory/scratch.h"
#include "draw/transition.h"
#include "sim/actions/condition.h"
#include "sim/actions/step.h"
#include "text/text.h"

namespace clew::adventure {

struct Character;
struct Item;
struct Scene;
struct Verb;

/// Refers to a definition, which may come later. An empty one is nobody.
template <class T> struct Handle {
    std::string name;

    explicit operator bool() const { return !name.empty(); }
    bool operator==(const Handle&) const = default;

    static const Type& describe() {
        static const Type type = record<Handle>(T::describe().name, "", {internal("name", &Handle::name)});
        return type;
    }
};

/// Where a script made a definition, for messages.
struct Origin {
    std::string file;
    u32 line = 0;
    u32 column = 0;
};

struct Area {
    std::vector<Vec2> corners;

    static Area box(double x, double y, double w, double h) {
        return {{{x, y}, {x + w, y}, {x + w, y + h}, {x, y + h}}};
    }
    static Area box(const Rect& rect) { return box(rect.x, rect.y, rect.w, rect.h); }
    void setBox(const Rect& rect) {
        corners = {{rect.x, rect.y}, {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}};
    }
    [[nodiscard]] Rect bounds() const;
    static const Type& describe();
};

enum class Heading : u8 { Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight };
enum class Side : u8 { Left, Right, Back, Near };
enum class Delivery : u8 { Bubble, Log };
enum class Pointing : u8 { Default, Look, Use, Talk, Take, Exit };
enum class Layout : u8 { Default, Radial, Rich, None };
const Type& describe(Heading);
const Type& describe(Side);
const Type& describe(Delivery);
const Type& describe(Pointing);
const Type& describe(Layout);

struct Hotspot {
    std::string name;
    Text label;
    Area area;
    Condition when;
    std::optional<Vec2> walkTo;
    std::optional<Heading> facing;
    Pointing cursor = Pointing::Default;
    Step look;
    Step use;
    Step talk;
    Step take;
    Step give;
    std::vector<Keyed<Step>> verbs;
    std::vector<Keyed<Step>> useWith;
    Step useWithAny;
    std::optional<u32> exit; ///< Of the scene's exits, the one that it was made from.

    static const Type& describe();
};

struct Exit {
    Handle<Scene> to;
    Text label;
    Side side = Side::Left;
    Area area;
    std::optional<Vec2> walkTo;
    std::optional<Vec2> arrive;
    Condition when;
    Condition needs;
    Step blocked;
    Step look;
    Step take;

    static const Type& describe();
};

struct Backdrop {
    std::string image;
    double depth = -1;
    double parallax = 1;
    Condition when;

    static const Type& describe();
};

struct Prop {
    std::string name;
    std::string image;
    Vec2 at;
    u32 frame = 0;
    std::string clip;
    std::optional<double> baseline;
    double depth = 0;
    Condition when;

    static const Type& describe();
};

struct Patch {
    Area area;
    Condition when;

    static const Type& describe();
};

struct Perspective {
    double farY = 0;
    double far = 1;
    double nearY = 1;
    double near = 1;

    [[nodiscard]] double scaleAt(double y) const;
    static const Type& describe();
};

struct Trigger {
    std::string name;
    Condition when;
    Step run;
    bool once = false;

    static const Type& describe();
};

struct Role {
    Handle<Character> character;
    Vec2 at;
    std::optional<Heading> facing;
    Condition when;

    static const Type& describe();
};

struct Scene {
    std::string name;
    Text title;
    std::vector<Backdrop> layers;
    std::string music;
    std::optional<Vec2> size;
    std::optional<std::vector<Patch>> floors;
    std::vector<Patch> holes;
    Perspective perspective;
    std::vector<Prop> props;
    std::vector<Hotspot> hotspots;
    std::vector<Exit> exits;
    Hook derived;
    std::vector<Trigger> triggers;
    std::optional<std::vector<Role>> actors;
    Step enter;
    Step leave;
    Step ambience;
    Origin origin;

    static const Type& describe();
};

struct Item {
    std::string name;
    Text label;
    Text description;
    Text lore;
    std::string image;
    u32 frame = 0;
    std::string clip;
    std::vector<Keyed<Step>> useWith;
    Step useSelf;
    Origin origin;

    static const Type& describe();
};

struct Character {
    std::string name;
    Text label;
    Text lore;
    std::string image;
    std::string portrait;
    Heading drawnFacing = Heading::Right;
    double w = 0;
    double h = 0;
    double speed = 60;
    std::optional<Color> color;
    Delivery delivery = Delivery::Bubble;
    Vec2 start;
    std::optional<Condition> playable;
    std::optional<Hotspot> hotspot;
    bool bodiless = false;
    Origin origin;

    static const Type& describe();
};

struct Choice {
    Text text;
    std::string name;
    Condition when;
    bool once = false;
    Step run;
    std::string next;
    bool ends = false;

    /// What stays the same when other choices come and go.
    [[nodiscard]] const std::string& identity() const { return name.empty() ? text.source : name; }
    static const Type& describe();
};

struct Node {
    std::string name;
    Step lines;
    std::vector<Choice> choices;

    static const Type& describe();
};

struct Dialog {
    std::string name;
    std::vector<Node> nodes;
    std::string start;
    bool boxed = true;
    bool echo = false;
    Origin origin;

    /// Refuses an unknown name.
    [[nodiscard]] const Node& node(std::string_view wanted) const;
    static const Type& describe();
};

struct Script {
    std::string name;
    Step run;
    Origin origin;

    static const Type& describe();
};

struct Verb {
    std::string name;
    Text label;
    Step fallback;
    bool preset = false; ///< One of the first four, which a game may replace.
    Origin origin;

    static const Type& describe();
};

struct Ending {
    std::string name;
    Text title;
    Text text;
    bool lost = false;
    Origin origin;

    static const Type& describe();
};

struct HotspotPanel {
    std::string name;
    Area area;
    Condition when;
    std::vector<Hotspot> hotspots;
    Origin origin;

    static const Type& describe();
};

struct Setup {
    Handle<Scene> scene;
    Handle<Character> player;
    Step start;
    Step finale;
    std::vector<std::string> flags;
    std::vector<Handle<Verb>> verbs;
    Layout layout = Layout::Default;
    std::optional<Rect> view;
    bool walkOnClick = false;
    std::vector<Patch> floors;
    Step exitLook;
    Step exitTake;
    Step useWithFail;
    Step unreachable;
    Transition transition = Transition::Fade;
    Origin origin;

    static const Type& describe();
};

struct Definitions {
    Setup setup;
    std::vector<Scene> scenes;
    std::vector<Item> items;
    std::vector<Character> characters;
    std::vector<Dialog> dialogs;
    std::vector<Script> scripts;
    std::vector<Verb> verbs;
    std::vector<Ending> endings;
    std::vector<HotspotPanel> panels;

    template <class T> std::vector<T>& all() {
        return std::get<std::vector<T>&>(std::tie(scenes, items, characters, dialogs, scripts, verbs, endings, panels));
    }
    template <class T> [[nodiscard]] const std::vector<T>& all() const {
        return const_cast<Definitions*>(this)->all<T>();
    }

    template <class T> [[nodiscard]] const T* find(std::string_view name) const {
        for (const T& each : all<T>()) {
            if (each.name == name) return &each;
        }
        return nullptr;
    }
    /// Refuses an unknown name, and gives the nearest.
    template <class T> [[nodiscard]] const T& get(std::string_view name) const {
        if (const T* found = find<T>(name)) return *found;

        raise("there is no {} '{:.64}'{}", T::describe().name, name, suggestion(name, all<T>(), &T::name));
    }
    /// Those that the player is offered, in order.
    [[nodiscard]] ScratchList<const Verb*> offeredVerbs() const;

    static const Type& describe();
};

/// Calls `visit.template operator()<T>()` for each kind of definition that has a name.
template <class Visit> void forEachKind(Visit visit) {
    [&]<class... T>() {
        (visit.template operator()<T>(), ...);
    }.template operator()<Scene, Item, Character, Dialog, Script, Verb, Ending, HotspotPanel>();
}

} // namespace clew::adventure
