// A kind of widget is a struct that derives from Widget, is described by widgetType, and has whichever of
// WidgetRole's functions it needs as members. Api::object declares it, and `construct` makes one.
#pragma once

#include "core/describe.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"
#include "ui/look.h"

namespace clew::ui {

enum class Anchor : u8 { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };
const Type& describe(Anchor);

/// The usual values of Widget::layer.
namespace layers {
constexpr double scene = 0, panel = 100, hud = 200, speech = 300, dialog = 400, debug = 450, menu = 500, curtain = 600,
                 cursor = 700;
}

/// Something that the player does to a widget.
struct Gesture {
    enum class Kind : u8 { Left, Right, Up, Down, Confirm, Cancel, Menu, Hover, Press, Drag, Release, Wheel };
    Kind kind;
    Vec2 point; ///< The pointer.
    double notches = 0;

    /// Confirm, or a click that ends on `box`.
    [[nodiscard]] bool activates(const Rect& box) const {
        return kind == Kind::Confirm || (kind == Kind::Release && holdsPoint(box, point));
    }
    /// 1 for the way that the interface reads, -1 for the other, and 0 for any other gesture.
    [[nodiscard]] int sideways(const Look& look) const {
        return kind > Kind::Right ? 0 : (kind == Kind::Right) != look.mirrored ? 1 : -1;
    }
};

/// What self-voicing says of a widget.
struct Narration {
    std::vector<Text> heading; ///< As it appears, and whenever this changes while it has the focus.
    std::vector<Text> item;    ///< While it has the focus, whenever this changes.
    Text value;                ///< After that, or alone if only this has changed.

    /// Ends the item with its place in a list, from 0.
    void addPosition(size_t index, size_t count);
};

/// What every widget has.
struct Widget {
    std::string name;
    Text text;
    Text tooltip;
    std::optional<Color> color;
    Anchor anchor = Anchor::TopLeft;
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;
    double wShare = 0;
    double hShare = 0;
    double grow = 0;
    double alpha = 1;
    double layer = layers::hud;
    bool visible = true;
    bool enabled = true;
    bool modal = false;
    bool closable = false;
    bool awake = false;
    bool blocks = false;
    bool mirrors = true;
    Condition when;
    Hook update;
    EventSlot closed;

    Ref self;
    Ref parent;
    Ref lastFocus; ///< Of a window.
    std::vector<Ref> children;
    Id<Scope> scope;
    u32 site = 0; ///< Where a script made it; see Vm::site. A save does not keep it.
    bool focusable = false;
    bool isClosed = false;
    // As of the last tick's layout.
    bool shown = false;
    bool lit = false;    ///< It has the focus, or the pointer.
    bool isTold = false; ///< Self-voicing has said that it is there.
    Vec2 wanted;
    Rect box;

    static const Type& describe();
};

struct WidgetRole {
    /// Every tick that it is shown, before it is measured.
    void (*refresh)(Widget& widget, Tick& tick, const Look& look) = nullptr;
    /// The size that it would like, given at most that width.
    Vec2 (*measure)(Widget& widget, Tick& tick, const Look& look, double room) = nullptr;
    /// Once it has its box.
    void (*arrange)(Widget& widget, Tick& tick, const Look& look) = nullptr;
    /// Every tick that it can take input, from the top down, before any gesture.
    void (*listen)(Widget& widget, Tick& tick, const Look& look) = nullptr;
    /// True if it has used the gesture. If not, its parent is asked.
    bool (*act)(Widget& widget, Tick& tick, const Look& look, const Gesture& gesture) = nullptr;
    void (*draw)(const Widget& widget, DrawContext& context, const Look& look) = nullptr;
    /// With none, its text is its heading or, if it can have the focus, its item.
    void (*narrate)(const Widget& widget, const World& world, Narration& out) = nullptr;
    /// What is inside it is seen, and takes input, only within its box.
    bool clips = false;
    /// It must run no script.
    void (*dispose)(Widget& widget, Tick& tick) = nullptr;

    template <class T> static const WidgetRole* of() {
        static const WidgetRole role = [] {
            WidgetRole made;
            if constexpr (requires { &T::refresh; })
                made.refresh = [](Widget& it, Tick& tick, const Look& look) {
                    static_cast<T&>(it).refresh(tick, look);
                };
            if constexpr (requires { &T::measure; })
                made.measure = [](Widget& it, Tick& tick, const Look& look, double room) {
                    return static_cast<T&>(it).measure(tick, look, room);
                };
            if constexpr (requires { &T::arrange; })
                made.arrange = [](Widget& it, Tick& tick, const Look& look) {
                    static_cast<T&>(it).arrange(tick, look);
                };
            if constexpr (requires { &T::listen; })
                made.listen = [](Widget& it, Tick& tick, const Look& look) { static_cast<T&>(it).listen(tick, look); };
            if constexpr (requires { &T::act; })
                made.act = [](Widget& it, Tick& tick, const Look& look, const Gesture& gesture) {
                    return static_cast<T&>(it).act(tick, look, gesture);
                };
            if constexpr (requires { &T::draw; })
                made.draw = [](const Widget& it, DrawContext& context, const Look& look) {
                    static_cast<const T&>(it).draw(context, look);
                };
            if constexpr (requires { &T::narrate; })
                made.narrate = [](const Widget& it, const World& world, Narration& out) {
                    static_cast<const T&>(it).narrate(world, out);
                };
            made.clips = requires { T::clips; };
            if constexpr (requires { &T::dispose; })
                made.dispose = [](Widget& it, Tick& tick) { static_cast<T&>(it).dispose(tick); };
            return made;
        }();
        return &role;
    }
};

template <class T>
Type widgetType(std::string_view name, std::string_view doc, std::initializer_list<Field> fields,
    std::initializer_list<Function> functions = {}) {
    Type type = record<T>(name, doc, fields, functions, {.passing = Passing::Object, .role = WidgetRole::of<T>()});
    type.base = &typeOf<Widget>;
    type.fields.push_back(detail::makeField("widget", {}, type.base, 0).with(Internal));
    return type;
}

/// A widget and its role, or nothing for any other value.
struct Found {
    Widget* widget = nullptr;
    const WidgetRole* role = nullptr;

    explicit operator bool() const { return widget != nullptr; }
    Widget* operator->() const { return widget; }
    Widget& operator*() const { return *widget; }
};
Found findWidget(const Play& play, Value handle);

/// Whether it is in a window that can take any size, and so gets a Look that adapts to a touch screen.
bool isInAdaptingWindow(const Play& play, Found widget);

/// The Look for each widget.
class Looks {
public:
    explicit Looks(const World& world);
    [[nodiscard]] const Look& of(Found widget) const {
        return adapted_ && isInAdaptingWindow(usual.world.play, widget) ? *adapted_ : usual;
    }

    const Look usual;

private:
    std::optional<Look> adapted_;
};

/// A new widget on the screen. `properties` is nil, a text, or a table whose list holds its children or its text.
Ref addWidget(Tick& tick, Any widget, Ref properties = {});
template <class T> Ref construct(Tick& tick, Ref properties) { return addWidget(tick, Any(T::describe()), properties); }
/// As a function's result, tells the reference and the type definitions which kind of widget it is.
template <TypeGetter Kind> struct Made : Ref {
    static Made from(Tick& tick, Ref properties) { return {addWidget(tick, Any(Kind()), properties)}; }
    static const Type& describe() {
        static const Type type = detail::heldType(Kind());
        return type;
    }
};
/// The function by which scripts make one.
template <TypeGetter Kind> Function maker(std::string_view name) {
    return function<&Made<Kind>::from>(name, "properties", Kind().doc).reading(Kind);
}
void addChild(Tick& tick, Widget& parent, Ref child);
/// Takes it off the screen for good, and then fires `closed`.
void closeWidget(Tick& tick, Widget& widget, Rest results = {});
/// The same with no event, so it runs no script. It leaves any other value alone.
void removeWidget(Tick& tick, Value handle);
/// Whether the pointer or the focus, which must be on it, has rested long enough. A finger must still be down.
bool showsTooltip(const World& world, const Widget& widget);
/// Fires one of a widget's events, with the theme's sound.
void announce(Tick& tick, const Look& look, Value event, std::initializer_list<Value> arguments = {});

} // namespace clew::ui
