// Widgets that only show things.
#include "sim/binding/convert.h"
#include "text/sentences.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

template <bool Ends> struct Card : Widget {
    Text title;
    EventSlot pressed;

    Card() {
        wShare = hShare = 1;
        layer = Ends ? layers::curtain : layers::panel;
        modal = Ends;
    }
    void narrate(const World& /*world*/, Narration& out) const { out.heading = {title, text}; }
    bool act(Tick& tick, const Look& /*look*/, const Gesture& gesture) const {
        if (gesture.activates(box)) fire(tick, pressed);
        return gesture.activates(box);
    }
    void draw(DrawContext& context, const Look& look) const {
        const auto headingAt = [&](double scale) { return look.lines(title, box.w * 0.9, 2 * scale, true); };
        const auto wordsAt = [&](double scale) { return look.lines(text, box.w * (scale < 1 ? 0.95 : 0.8), scale); };
        const auto aboveAt = [&](double scale) {
            return title.empty() ? 0 : headingAt(scale).extent().y + look.line * scale;
        };
        // It cannot scroll, so it is made smaller until it fits.
        double scale = 1;
        while (scale > 0.5 && aboveAt(scale) + wordsAt(scale).extent().y > box.h) scale -= 0.125;
        const Lines heading = headingAt(scale);
        const Lines words = wordsAt(scale);
        const double above = aboveAt(scale);
        const double top = box.centre().y - (above + words.extent().y) / 2;
        context.painter.rectangle(box, color.value_or(look.theme.backdrop));
        look.write(context.painter, heading, {box.x, top, box.w, heading.extent().y}, Align::Center, look.theme.accent);
        look.write(
            context.painter, words, {box.x, top + above, box.w, words.extent().y}, Align::Center, look.theme.text);
    }
    static Type described(std::string_view name, std::string_view doc) {
        return widgetType<Card>(name, doc,
            {field("title", &Card::title, "Large, above its text."),
                field("pressed", &Card::pressed, "If it is modal, happens at confirm or a click.")});
    }
};

struct Letterbox : Widget {
    double share = 0.1;
    double extent = 0;

    Letterbox() {
        wShare = hShare = 1;
        layer = layers::scene;
    }
    void refresh(Tick& tick, const Look& /*look*/) {
        if (std::exchange(lastShown, tick.play.time.clock) + 1 < tick.play.time.clock) extent = 0;
        extent = tick.run.settings.reducedMotion ? 1 : maths::min(1, extent + 0.08);
    }
    void draw(DrawContext& context, const Look& /*look*/) const {
        const double height = std::round(box.h * share * extent * (2 - extent));
        for (const double top : {box.y, box.bottom() - height})
            context.painter.rectangle({box.x, top, box.w, height}, color.value_or(colors::black));
    }

    i64 lastShown = 0;
};

struct StatusLine : Widget {
    StatusLine() {
        anchor = Anchor::Bottom;
        wShare = 1;
    }
    static Vec2 measure(Tick& /*tick*/, const Look& look, double room) { return {room, look.line + look.unit}; }
    void draw(DrawContext& context, const Look& look) const {
        const auto& interface = context.play.kit<Interface>();
        const bool flashes = interface.flashTicks > 0;
        const Lines lines = look.lines(flashes                  ? interface.flash
                                       : interface.hint.empty() ? text
                                                                : interface.hint,
            box.w);
        if (lines.extent().x == 0) return;
        const Rect plate = Rect::around(box.centre(), lines.extent() / 2 + Vec2{look.unit, look.unit / 4});
        look.plate(context.painter, plate, look.theme.backdrop.faded(0.7));
        look.write(
            context.painter, lines, box, Align::Center, flashes ? look.theme.accent : color.value_or(look.theme.text));
    }
};

struct TopBar : Widget {
    std::string scoreVar = "score";
    std::string noteVar = "note";
    TableRef notes;
    Text score;
    Text note;

    TopBar() {
        wShare = 1;
        blocks = true;
    }
    void refresh(Tick& tick, const Look& /*look*/) {
        const Value points = tick.memory.get(tick.play.state.vars, scoreVar);
        static const Text scored = sentence("Score: {score}").with("score", 0);
        if (points.isNumber() && std::isfinite(points.asNumber()))
            (score = scored).values[0].number = points.asNumber();
        else
            score = {};
        Value key = tick.memory.get(tick.play.state.vars, noteVar);
        if (!key.isNil() && !notes.isNil() && !tick.memory.get(notes, key).isNil()) key = tick.memory.get(notes, key);
        if (key.isNil())
            note = {};
        else
            fromScript(tick, Text::describe(), &note, key);
    }
    static Vec2 measure(Tick& /*tick*/, const Look& look, double room) { return {room, look.line + look.unit}; }
    void draw(DrawContext& context, const Look& look) const {
        const Rect area{box.x + look.unit, box.y, box.w - 2 * look.unit, box.h};
        context.painter.rectangle(box, color.value_or(look.theme.panel));
        context.painter.rectangle({box.x, box.bottom() - look.stroke, box.w, look.stroke}, look.theme.border);
        const State& state = context.play.state;
        thread_local Text untitled;
        untitled.source = state.place;
        const Text& place = state.placeTitle.empty() ? untitled : state.placeTitle;
        const double middle = look.lines(score).extent().x;
        const double room = (middle > 0 ? (area.w - middle) / 2 : area.w - look.lines(note).extent().x) - look.unit;
        look.write(
            context.painter, look.within(text.empty() ? place : text, room, true), area, Align::Start, look.theme.text);
        look.write(context.painter, look.lines(score), area, Align::Center, look.theme.accent);
        look.write(context.painter, look.lines(note), area, Align::End, look.theme.faint);
    }
};

enum class Naming : u8 { Inline, Header, None };
const Type& describe(Naming /*tag*/) {
    static const Type type = choice<Naming>("Naming",
        "Whether a log names the speaker of each line, only the latest above them all, or nobody.",
        {"inline", "header", "none"});
    return type;
}

struct ChatLog : Widget {
    Naming naming = Naming::Inline;
    u32 back = 0; ///< Lines that it is scrolled up by.
    double heldAt = 0;

    ChatLog() { blocks = true; }
    static Vec2 measure(Tick& /*tick*/, const Look& look, double room) {
        return {maths::min(room, look.size * 20), 5 * look.line + 2 * look.unit};
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        double by = gesture.kind == Gesture::Kind::Wheel ? -gesture.notches : 0;
        if (gesture.kind == Gesture::Kind::Drag) by = std::trunc((gesture.point.y - heldAt) / look.line);
        if (gesture.kind == Gesture::Kind::Up || gesture.kind == Gesture::Kind::Down)
            by = gesture.kind == Gesture::Kind::Up ? 1 : -1;
        if (gesture.kind == Gesture::Kind::Press || by != 0) heldAt = gesture.point.y;
        back = static_cast<u32>(maths::clamp(
            back + std::round(by), 0, maths::max(0, static_cast<double>(tick.play.kit<Interface>().log.size()) - 1)));
        return by != 0;
    }

    void draw(DrawContext& context, const Look& look) const {
        Painter& painter = context.painter;
        const std::vector<LogLine>& log = context.play.kit<Interface>().log;
        Rect area = box.grown(-look.unit);
        look.panel(painter, box);
        const auto latest = std::find_if(
            log.rbegin(), log.rend(), [](const LogLine& each) { return !each.speaker.empty(); });
        if (naming == Naming::Header && latest != log.rend()) {
            look.write(painter, look.lines(latest->speaker, 0, 1, true), {area.x, area.y, area.w, look.line},
                Align::Start, look.theme.accent);
            painter.rectangle({area.x, area.y + look.line, area.w, look.stroke}, look.theme.border);
            area = {area.x, area.y + look.line + look.stroke, area.w, area.h - look.line - look.stroke};
        }
        painter.clipTo(area);
        double bottom = area.bottom();
        for (size_t i = log.size() - std::min<size_t>(back, log.size()); i-- > 0 && bottom > area.y;) {
            const LogLine& each = log[i];
            const bool named = naming == Naming::Inline && !each.speaker.empty();
            const Text prompt = Text::verbatim(each.kind == LogLine::Kind::Action ? ">" : "");
            const Lines who = look.lines(named ? each.speaker : prompt, 0, 1, named);
            const double indent = who.extent().x > 0 ? maths::min(who.extent().x + look.unit, area.w / 2) : 0;
            const Lines words = look.lines(each.text, area.w - indent);
            bottom -= words.extent().y;
            look.write(painter, who, {area.x, bottom, area.w, look.line}, Align::Start,
                named ? look.theme.accent : look.theme.faint);
            look.write(painter, words, look.along({area.x, bottom, area.w, words.extent().y}, indent, area.w - indent),
                Align::Start,
                each.kind == LogLine::Kind::Response ? look.theme.text
                : each.kind == LogLine::Kind::Action ? look.theme.faint
                                                     : look.theme.accent);
        }
    }
};

} // namespace

const Type& cardType() {
    static const Type type = Card<false>::described(
        "Card", "Its text in the middle of the screen, on the theme's backdrop.");
    return type;
}

const Type& endCardType() {
    static const Type type = Card<true>::described("EndCard", "A card that covers everything and takes all input.");
    return type;
}

const Type& letterboxType() {
    static const Type type = widgetType<Letterbox>("Letterbox",
        "Bars that slide over the top and bottom of the picture.",
        {field("share", &Letterbox::share, "Of the height, for each.").range(0, 0.5),
            internal("extent", &Letterbox::extent, Cosmetic), internal("lastShown", &Letterbox::lastShown, Cosmetic)});
    return type;
}

const Type& statusLineType() {
    static const Type type = widgetType<StatusLine>(
        "StatusLine", "What was flashed, or else ui.hint, or else its text.", {});
    return type;
}

const Type& topBarType() {
    static const Type type = widgetType<TopBar>("TopBar", "A strip with its text or the place, a score and a note.",
        {field("scoreVar", &TopBar::scoreVar, "The var that it shows in the middle."),
            field("noteVar", &TopBar::noteVar, "The var that it shows at the end."),
            field("notes", &TopBar::notes, "From that var's values to texts."),
            internal("score", &TopBar::score, Cosmetic), internal("note", &TopBar::note, Cosmetic)});
    return type;
}

const Type& chatLogType() {
    static const Type type = widgetType<ChatLog>("ChatLog", "The end of the log. It scrolls.",
        {field("naming", &ChatLog::naming, "How it names speakers."), internal("back", &ChatLog::back, Cosmetic),
            internal("heldAt", &ChatLog::heldAt, Cosmetic)});
    return type;
}

} // namespace clew::ui
