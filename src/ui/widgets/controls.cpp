#include "sim/kinds/sprite.h"
#include "text/sentences.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

struct Label : Widget {
    double scale = 1;
    bool bold = false;
    bool shadow = false;
    bool vertical = false;
    bool shrinks = false;
    Align align = Align::Start;

    [[nodiscard]] Lines linesIn(const Look& look, double room) const {
        double fitting = scale;
        while (shrinks && fitting > 1 && look.lines(text, 0, fitting, bold).extent().x > room) fitting -= 0.25;
        return look.lines(text, room, shrinks ? maths::max(fitting, maths::min(scale, 1)) : scale, bold, vertical);
    }
    Vec2 measure(Tick& tick, const Look& look, double room) const {
        return linesIn(look, vertical ? maths::max(1, headroom(tick, look, *this)) : room).extent();
    }
    /// Containers offer only a width, so this is about the height that the widget will get.
    static double headroom(Tick& tick, const Look& look, const Widget& widget, int depth = 0) {
        if (widget.h > 0) return widget.h;
        const Found above = depth < nestingLimit ? findWidget(tick.play, widget.parent) : Found();
        const double room = above ? headroom(tick, look, *above, depth + 1) - 4 * look.unit : look.screen.h;
        return room * (widget.hShare > 0 ? widget.hShare : 1) - 2 * std::fabs(widget.y);
    }
    void draw(DrawContext& context, const Look& look) const {
        const Lines lines = linesIn(look, (vertical ? box.h : box.w) + 1);
        if (shadow)
            look.write(context.painter, lines, {box.x + look.stroke, box.y + look.stroke, box.w, box.h}, align,
                colors::black.faded(0.8));
        look.write(context.painter, lines, box, align, color.value_or(look.theme.text));
    }
};

struct Image : Widget {
    Name image;
    u32 frame = 0;

    Vec2 measure(Tick& tick, const Look& /*look*/, double /*room*/) const {
        return image.isNil() ? Vec2() : sizeOfPicture(tick, image, frame) * tick.game.pixelsPerUnit;
    }
    void draw(DrawContext& context, const Look& look) const {
        context.painter.brush.tint = context.painter.brush.tint.times(color.value_or(colors::white));
        if (!image.isNil()) look.picture(context.painter, context.play.memory.text(image), frame, box);
    }
};

struct Control : Widget {
    Control() { focusable = blocks = true; }

    /// Draws what is behind its words, and gives their colour.
    Color backing(DrawContext& context, const Look& look, Color resting = colors::clear) const {
        look.plate(context.painter, box, lit ? look.theme.highlight : resting);
        return lit ? look.theme.onHighlight : look.theme.text;
    }
    [[nodiscard]] Rect inner(const Look& look) const {
        return {box.x + look.unit, box.y, box.w - 2 * look.unit, box.h};
    }
};

struct Button : Control {
    Name image;
    u32 frame = 0;
    EventSlot pressed;

    [[nodiscard]] double iconRoom(const Look& look) const {
        return image.isNil() ? 0 : look.line + (text.empty() ? 0 : look.unit);
    }
    Vec2 measure(Tick& /*tick*/, const Look& look, double room) const {
        const Vec2 edges{(text.empty() ? 2 : 4) * look.unit + iconRoom(look), 1.5 * look.unit};
        const Vec2 size = look.lines(text, maths::max(1, room - look.unit - iconRoom(look))).extent() + edges;
        return {maths::min(size.x, room), size.y};
    }
    bool act(Tick& tick, const Look& look, const Gesture& gesture) const {
        if (gesture.activates(box)) announce(tick, look, pressed, {self});
        return gesture.activates(box);
    }
    void draw(DrawContext& context, const Look& look) const {
        const Color ink = backing(context, look, color.value_or(look.theme.control));
        const Rect area = inner(look);
        const Lines lines = look.lines(text, maths::max(1, box.w - look.unit - iconRoom(look) + 1));
        const double start = (area.w - lines.extent().x - iconRoom(look)) / 2;
        if (!image.isNil())
            look.picture(context.painter, context.play.memory.text(image), frame,
                text.empty() ? box.grown(-look.unit / 2) : look.along(area, start, look.line));
        look.write(
            context.painter, lines, look.along(area, start + iconRoom(look), lines.extent().x), Align::Center, ink);
    }
};

struct Bar : Widget {
    double value = 1;
    double max = 1;

    Vec2 measure(Tick& /*tick*/, const Look& look, double room) const {
        return {maths::min(room, look.size * 8), text.empty() ? look.unit * 1.5 : look.line};
    }
    void draw(DrawContext& context, const Look& look) const {
        look.meter(context.painter, box, max > 0 ? value / max : 0, color.value_or(look.theme.highlight));
        look.write(context.painter, look.lines(text), box, Align::Center,
            color || value * 2 < max ? look.theme.text : look.theme.onHighlight);
    }
};

struct Slider : Control {
    double value = 0;
    double min = 0;
    double max = 1;
    double step = 0;
    EventSlot changed;

    void narrate(const World& /*world*/, Narration& out) const {
        out.item = {text};
        out.value = Text::verbatim(fmt::format("{:g}", value));
    }
    Vec2 measure(Tick& /*tick*/, const Look& look, double room) const {
        return {maths::min(room, look.lines(text).extent().x + look.size * 7 + 4 * look.unit), look.line + look.unit};
    }
    [[nodiscard]] Rect track(const Look& look) const {
        const Rect area = inner(look).grown(-look.unit / 2);
        const double height = std::round(look.unit * 0.8);
        return look.atEnd({area.x, std::round(box.centre().y - height / 2), area.w, height},
            text.empty() ? area.w
                         : std::round(maths::clamp(
                               area.w - look.lines(text).extent().x - 2 * look.unit, look.size, area.w / 2)));
    }
    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        const Rect rail = track(look);
        double next = value + gesture.sideways(look) * (step > 0 ? step : (max - min) / 10);
        if (gesture.kind == Gesture::Kind::Press || gesture.kind == Gesture::Kind::Drag) {
            const double share = (gesture.point.x - rail.x) / maths::max(1, rail.w);
            next = maths::lerp(min, max, look.mirrored ? 1 - share : share);
        } else if (gesture.sideways(look) == 0) {
            return false;
        }
        if (step > 0) next = min + std::round((next - min) / step) * step;
        next = maths::clamp(std::round(next * 1e6) / 1e6, min, max);
        if (std::exchange(value, next) != next) fire(tick, changed, {Value::number(value)});
        return true;
    }
    void draw(DrawContext& context, const Look& look) const {
        const Color ink = backing(context, look);
        const Rect rail = track(look);
        const double share = max > min ? maths::clamp((value - min) / (max - min), 0, 1) : 0;
        look.write(context.painter, look.lines(text), inner(look), Align::Start, ink);
        look.meter(context.painter, rail, share, color.value_or(lit ? ink : look.theme.accent));
        context.painter.ellipse(look.along(rail, rail.w * share, 0).centre(), Vec2{1, 1} * look.unit, ink);
    }
};

struct Toggle : Control {
    bool value = false;
    EventSlot changed;

    void narrate(const World& /*world*/, Narration& out) const {
        out.item = {text};
        out.value = sentence(value ? "On" : "Off");
    }
    Vec2 measure(Tick& /*tick*/, const Look& look, double room) const {
        const Vec2 edges{look.size * 1.8 + 3 * look.unit, look.unit};
        return look.lines(text, maths::max(1, room - edges.x)).extent() + edges;
    }
    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        if (gesture.activates(box)) announce(tick, look, changed, {Value::boolean(value = !value)});
        return gesture.activates(box);
    }
    void draw(DrawContext& context, const Look& look) const {
        const Color ink = backing(context, look);
        const Rect area = inner(look);
        const Rect rail = look.atEnd(
            {area.x, std::round(area.centre().y - look.size / 2), area.w, look.size}, std::round(look.size * 1.8));
        look.write(context.painter, look.lines(text, maths::max(1, area.w - look.size * 1.8 - look.unit + 1)), area,
            Align::Start, ink);
        context.painter.rectangle(rail, value ? color.value_or(look.theme.accent) : look.theme.control, rail.h / 2);
        context.painter.ellipse(look.along(rail, value ? rail.w - rail.h : 0, rail.h).centre(),
            Vec2{1, 1} * rail.h * 0.36, value ? look.theme.backdrop : look.theme.faint);
    }
};

struct Key : Widget {
    std::string action;
    EventSlot pressed;

    void listen(Tick& tick, const Look& /*look*/) const {
        if (!action.empty() && claimPress(tick, action)) fire(tick, pressed);
    }
    static void setAction(Tick& tick, Key& key, const std::string& id) {
        isHeld(tick, id);
        key.action = id;
    }
};

struct Custom : Widget {
    Id<Thing> canvas;
    Hook handle;

    static Id<Thing> canvasOf(Tick& tick, Custom& custom) {
        if (tick.play.things.pool.find(custom.canvas)) return custom.canvas;
        const Within within(tick, custom.scope, tick.task);
        return custom.canvas = makeThingAs(
                   tick, tick.name("canvas"), [&](Id<Thing> id) { tick.thing(id).visible = false; });
    }
    void refresh(Tick& /*tick*/, const Look& /*look*/) { blocks |= focusable = !handle.isNil(); }
    static constexpr std::array names = {
        "left", "right", "up", "down", "confirm", "cancel", "menu", "hover", "press", "drag", "release", "wheel"};

    void listen(Tick& tick, const Look& /*look*/) const {
        if (tick.play.kit<Interface>().focus != self) return;
        for (const char* action : std::span(names).first(6)) offerAction(tick, action);
    }
    bool act(Tick& tick, const Look& /*look*/, const Gesture& gesture) const {
        const Vec2 at = gesture.kind == Gesture::Kind::Wheel ? Vec2{0, gesture.notches}
                                                             : gesture.point - Vec2{box.x, box.y};
        return !handle.isNil() && tick.vm
                                      .call(handle, {self, tick.name(names[static_cast<size_t>(gesture.kind)]),
                                                        Value::number(at.x), Value::number(at.y)})
                                      .isTruthy();
    }
    void draw(DrawContext& context, const Look& /*look*/) const {
        const Thing* thing = context.play.things.pool.find(canvas);
        const auto paint = thing ? context.world.game->api.kinds[thing->kind].draw : nullptr;
        context.painter.brush.transform = context.painter.brush.transform *
                                          Transform::placing({box.x, box.y}, 0, {1, 1});
        if (paint) paint(context, *thing);
    }
    void dispose(Tick& tick) const { removeThing(tick, canvas); }
};

} // namespace

const Type& labelType() {
    static const Type type = widgetType<Label>("Label", "Words, which wrap to the room that they have.",
        {field("scale", &Label::scale, "Multiplies the theme's size.").range(0.1, 20),
            field("shrinks", &Label::shrinks, "Whether that is lessened, down to 1, to keep it from wrapping."),
            field("bold", &Label::bold, "Whether all of it is."),
            field("shadow", &Label::shadow, "Whether it has one, to stand out from a picture."),
            field(
                "vertical", &Label::vertical, "Whether it runs down in columns, from right to left, as Japanese may."),
            field("align", &Label::align, "Default: start.")});
    return type;
}

const Type& imageType() {
    static const Type type = widgetType<Image>("Image", "A picture, as large as fits its box.",
        {field("image", &Image::image, "As a sprite takes it."), field("frame", &Image::frame, "Of its sheet.")});
    return type;
}

const Type& buttonType() {
    static const Type type = widgetType<Button>("Button", "Something to press.",
        {field("pressed", &Button::pressed, "Happens with the button."), field("image", &Button::image, "An icon."),
            field("frame", &Button::frame, "Of its sheet.")});
    return type;
}

const Type& barType() {
    static const Type type = widgetType<Bar>("Bar", "How full something is.",
        {field("value", &Bar::value, "From 0."), field("max", &Bar::max, "Default: 1.")});
    return type;
}

const Type& sliderType() {
    static const Type type = widgetType<Slider>("Slider", "A number to drag, or to change with left and right.",
        {field("value", &Slider::value, "From `min` to `max`."), field("min", &Slider::min, "Default: 0."),
            field("max", &Slider::max, "Default: 1."),
            field("step", &Slider::step, "Above 0, it moves by this much.").range(0),
            field("changed", &Slider::changed, "Happens with the value that the player chose.")});
    return type;
}

const Type& toggleType() {
    static const Type type = widgetType<Toggle>("Toggle", "A switch.",
        {field("value", &Toggle::value, "Whether it is on."),
            field("changed", &Toggle::changed, "Happens with the value that the player chose.")});
    return type;
}

const Type& keyType() {
    static const Type type = widgetType<Key>("KeyBinding",
        "It has no picture. It claims an action while it is visible.",
        {field("action", &Key::action, "Which one.").setBy(function<&Key::setAction>("action", "value")),
            field("pressed", &Key::pressed, "Happens as that goes down.")});
    return type;
}

const Type& customType() {
    static const Type type = widgetType<Custom>("Custom", "A widget of the game's own. Give it a w and an h.",
        {computed<&Custom::canvasOf>("canvas", "What it shows, from its top left corner."),
            internal("canvasThing", &Custom::canvas),
            field("handle", &Custom::handle,
                "Called with the widget, a gesture and the pointer's x and y, and returns whether it used that. The "
                "gestures are the "
                "four directions, confirm, cancel, menu, hover, press, drag, release and wheel.")});
    return type;
}

} // namespace clew::ui
