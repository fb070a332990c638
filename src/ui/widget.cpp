#include "ui/widget.h"

#include "sim/actions/tween.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

constexpr int depthLimit = 32;

void detach(Tick& tick, Widget& widget) {
    const Found parent = findWidget(tick.play, std::exchange(widget.parent, {}));
    std::vector<Ref>& siblings = parent ? parent->children : tick.play.kit<Interface>().roots;
    // It is mostly the newest or the oldest.
    const bool isLast = !siblings.empty() && siblings.back() == widget.self;
    const auto found = isLast ? siblings.end() - 1 : std::ranges::find(siblings, widget.self);
    tick.vm.count(isLast ? 1 : siblings.size() / 16);
    if (found != siblings.end()) siblings.erase(found);
}

/// How many levels of widgets are inside it, counting no further than `most`.
int levelsInside(Tick& tick, const Widget& widget, int most) {
    int levels = 0;
    for (const Ref each : most > 0 ? std::span<const Ref>(widget.children) : std::span<const Ref>()) {
        if (const Found child = findWidget(tick.play, each))
            levels = std::max(levels, 1 + levelsInside(tick, *child, most - 1));
    }
    tick.vm.spend(1 + widget.children.size());
    return levels;
}

/// Adds it and all inside it to `gone`.
void dispose(Tick& tick, Found widget, std::vector<Value>& gone) {
    if (!widget || std::exchange(widget->isClosed, true)) return;
    widget->shown = false;
    gone.emplace_back(widget->self);
    if (widget.role->dispose) widget.role->dispose(*widget, tick);
    for (const Ref child : std::exchange(widget->children, {})) dispose(tick, findWidget(tick.play, child), gone);
}

void setProperty(Tick& tick, Widget& widget, Value key, Value value) {
    if (key.isNumber() && findWidget(tick.play, value)) return addChild(tick, widget, value);
    if (key.isNumber() && value == Value::boolean(false)) return;
    if (key.isNumber() && !widget.text.empty())
        raise("a widget has one text; give any other by name, as in {{ \"Hello\", speaker = \"Mira\" }}");
    const Member& member = memberOf(tick, widget.self, key.isNumber() ? tick.name("text") : key);
    if (member.type == &EventSlot::describe())
        connect(tick, getMember(tick, widget.self, member), fromScript<Hook>(tick, value));
    else
        setMember(tick, widget.self, member, value);
}

void clearChildren(Tick& tick, Widget& widget) {
    const std::vector<Ref> children = widget.children;
    const Tick::Keep kept(tick, valuesOf({children}));
    for (const Ref each : children) {
        if (const Found child = findWidget(tick.play, each)) closeWidget(tick, *child);
    }
}

void waitUntilClosed(Tick& tick, Widget& widget) {
    if (!widget.isClosed) waitForEvent(tick, eventIn(tick, widget.closed));
}

void takeFocus(Tick& tick, Widget& widget) { tick.play.kit<Interface>().focus = widget.self; }
bool hasFocus(Tick& tick, Widget& widget) { return tick.play.kit<Interface>().focus == widget.self; }
bool isOpen(Widget& widget) { return !widget.isClosed; }

} // namespace

Found findWidget(const Play& play, Value handle) {
    Objects::Object* object = const_cast<Objects&>(play.objects).find(handle);
    const Type* type = object ? object->value.type() : nullptr;
    if (!type || !type->base || &type->base() != &Widget::describe()) return {};
    return {static_cast<Widget*>(object->value.data()), static_cast<const WidgetRole*>(type->role)};
}

bool isInAdaptingWindow(const Play& play, Found widget) {
    for (int depth = 0; widget && !widget->parent.isNil() && depth <= depthLimit; ++depth)
        widget = findWidget(play, widget->parent);
    if (!widget || !widget->modal) return false;
    const Type* type = play.objects.find(widget->self)->value.type();
    return type == &menuType() || type == &messageBoxType() ||
           (widget->w == 0 && widget->h == 0 && (widget->children.empty() || widget->hShare == 0));
}

Looks::Looks(const World& world) : usual(world) {
    if (world.run.controls.handheld.point > 0) adapted_.emplace(world, true);
}

Ref addWidget(Tick& tick, Any made, Ref properties) {
    std::vector<Ref>& roots = tick.play.kit<Interface>().roots;
    if (roots.size() == Interface::widgetLimit)
        raise("there are {} widgets, which is the limit; does one need a close()?", roots.size());
    tick.vm.spend(200);
    const Value handle = tick.addObject(std::move(made));
    Widget& widget = *findWidget(tick.play, handle);
    widget.self = handle;
    widget.scope = tick.scope;
    widget.site = tick.vm.site();
    roots.push_back(handle);
    try {
        const Value given = properties;
        if (given.is(luawe::Tag::Table))
            tick.memory.forEach(given, [&](Value key, Value value) { setProperty(tick, widget, key, value); });
        else if (!given.isNil())
            setProperty(tick, widget, Value::number(1), given);
    } catch (const Error&) {
        closeWidget(tick, widget);
        throw;
    }
    return handle;
}

void addChild(Tick& tick, Widget& parent, Ref handle) {
    const Found child = findWidget(tick.play, handle);
    if (!child) raise("expected a widget, got {}", tick.vm.fullTypeName(handle));
    if (child->isClosed || parent.isClosed) raise("this widget was closed");
    int depth = levelsInside(tick, *child, depthLimit);
    for (const Widget* above = &parent; above; above = findWidget(tick.play, above->parent).widget) {
        if (above == child.widget) raise("a widget cannot be inside itself");
        if (++depth > depthLimit) raise("a widget would have more than {} parents, which is the limit", depthLimit);
    }
    detach(tick, *child);
    child->parent = parent.self;
    parent.children.push_back(handle);
}

void closeWidget(Tick& tick, Widget& widget, Rest results) {
    std::vector<Value> gone;
    detach(tick, widget);
    dispose(tick, findWidget(tick.play, widget.self), gone);
    const Tick::Keep kept(tick, gone);
    for (const Value each : gone) {
        if (const Found found = findWidget(tick.play, each))
            fire(tick, found->closed, each == gone[0] ? valuesOf(results) : std::span<const Value>());
    }
}

void removeWidget(Tick& tick, Value handle) {
    const Found widget = findWidget(tick.play, handle);
    std::vector<Value> gone;
    if (widget) detach(tick, *widget);
    dispose(tick, widget, gone);
}

bool showsTooltip(const World& world, const Widget& widget) {
    const auto& interface = world.play.kit<Interface>();
    const bool isLifted = world.run.controls.hardware == Hardware::Touch && world.run.controls.fingers.empty();
    return !widget.tooltip.empty() && interface.rested >= toTicks(0.5) && !isLifted;
}

void announce(Tick& tick, const Look& look, Value event, std::initializer_list<Value> arguments) {
    if (!look.theme.pressSound.name.empty()) playOnce(tick, look.theme.pressSound.name);
    fire(tick, event, arguments);
}

const Type& describe(Anchor /*tag*/) {
    static const Type type = choice<Anchor>("Anchor",
        "A side or corner. Left and right change places in a language that is written right to left.",
        {"topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"});
    return type;
}

const Type& Widget::describe() {
    using W = Widget;
    constexpr double far = 1e5;
    static const Type type = record<W>("Widget",
        "What every widget has. It is measured in the game's pixels, and ends with the scope that made it.",
        {
            field("name", &W::name, "For ui.find."),
            field("text", &W::text, "Its words, as markup."),
            field("tooltip", &W::tooltip, "Shown once the pointer or the focus has rested on it."),
            field("color", &W::color, "In place of the theme's, for its main part."),
            field("anchor", &W::anchor, "Where it is on the screen, or in a panel."),
            field("x", &W::x, "Inward from that.").range(-far, far),
            field("y", &W::y, "Inward from that.").range(-far, far),
            field("w", &W::w, "0 is as wide as it needs.").range(0, far),
            field("h", &W::h, "0 is as high as it needs.").range(0, far),
            field("wShare", &W::wShare, "Its width as a share of the room that it has, less twice its x.").range(0, 1),
            field("hShare", &W::hShare, "The same for its height.").range(0, 1),
            field("grow", &W::grow, "Its part of the spare room in a row or a column.").range(0, far),
            field("alpha", &W::alpha, "Of it and all inside it.").range(0, 1),
            field("layer", &W::layer,
                "Higher is in front, and gets input first. The HUD is at 200, dialog at 400 and menus at 500."),
            field("visible", &W::visible, "One that is not takes no room and no input."),
            field("when", &W::when, "It is visible only while this holds."),
            field("enabled", &W::enabled, "One that is not is drawn faintly, and takes no input."),
            field("modal", &W::modal, "It is a window: it has the focus, and nothing under it gets any input."),
            field("closable", &W::closable, "Whether cancel and menu close such a window."),
            field("awake", &W::awake, "Whether it takes input while a queued action runs. A window always does."),
            field("blocks", &W::blocks, "Whether a click on it is kept from what is behind."),
            field("mirrors", &W::mirrors, "Whether its anchor changes sides with the language."),
            field("update", &W::update, "Called with the widget in every tick that it is shown. It cannot wait."),
            field("closed", &W::closed, "Happens as it is closed, with what `close` was given."),
            field("box", &W::box, "Where it was laid out.").with(ReadOnly | Cosmetic),
            field("children", &W::children, "The widgets inside it.").with(ReadOnly),
            computed<&hasFocus>("focused", "Whether keys and the gamepad go to it."),
            computed<&isOpen>("open", "Whether it has not been closed."),
            internal("self", &W::self),
            internal("parent", &W::parent),
            internal("lastFocus", &W::lastFocus, Cosmetic),
            internal("scope", &W::scope),
            internal("site", &W::site, Transient),
            internal("focusable", &W::focusable),
            internal("isClosed", &W::isClosed),
            internal("shown", &W::shown, Cosmetic),
            internal("lit", &W::lit, Cosmetic),
            internal("isTold", &W::isTold, Cosmetic),
            internal("wanted", &W::wanted, Cosmetic),
        },
        {
            function<&addChild>("add", "child", "Puts a widget inside it, last."),
            function<&clearChildren>("clear", "", "Closes all inside it."),
            function<&closeWidget>("close", "results", "Takes it off the screen for good."),
            function<&waitUntilClosed>("wait", "", "Stops the running task until then, and returns the results.")
                .waiting(),
            function<&takeFocus>("focus", "", "Gives it the keys and the gamepad."),
            tweenMethod(),
        });
    return type;
}

} // namespace clew::ui
