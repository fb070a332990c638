// The adventure's widgets that only show things.

#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/view/draw.h"
#include "kits/adventure/view/hud.h"
#include "sim/binding/convert.h"
#include "sim/view/draw_context.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

using ui::Look;

/// With a dark edge, to be read over any picture.
void writeEdged(
    Painter& painter, const Look& look, const Lines& lines, const Rect& box, Color ink, u32 revealed = ~0U) {
    for (int i = 0; i < 9; ++i) {
        const Vec2 by = Vec2{i % 3 - 1.0, std::floor(i / 3.0) - 1} * look.stroke;
        if (i != 4)
            look.write(
                painter, lines, {box.x + by.x, box.y + by.y, box.w, box.h}, Align::Center, colors::black, revealed);
    }
    look.write(painter, lines, box, Align::Center, ink, revealed);
}

/// Of that size, with the middle of its bottom as near to `foot` as the screen allows.
Rect keptOnScreen(const Look& look, Vec2 foot, Vec2 size) {
    return {std::round(maths::clamp(foot.x - size.x / 2, look.stroke, look.screen.w - size.x - look.stroke)),
        std::round(maths::clamp(foot.y - size.y, look.stroke, look.screen.h - size.y)), std::ceil(size.x),
        std::ceil(size.y)};
}

struct SpeechBubble : ui::Widget {
    double maxWidth = 0;
    double lift = 4;
    double fallbackY = 0;
    bool plain = false;

    SpeechBubble() { layer = ui::layers::speech; }

    void drawLine(DrawContext& context, const Look& look, const Line& line, const Character* speaker) const {
        const auto& state = context.play.kit<Adventure>();
        const Lines lines = look.lines(line.reveal.text, maxWidth > 0 ? maxWidth : look.screen.w * 0.6);
        const Vec2 size = lines.extent() + Vec2{2 * look.unit, look.unit};
        const bool isSeen = speaker && state.cast[speaker - state.definitions->characters.data()].shown;
        Vec2 foot{look.screen.w / 2, fallbackY > 0 ? fallbackY : size.y + look.line * 1.5};
        if (isSeen)
            foot = sceneToScreen(context.world)(
                Vec2{boxOf(state, *speaker).centre().x, boxOf(state, *speaker).y - lift});
        const Rect bubble = keptOnScreen(look, foot, size);
        const Color ink = speaker && speaker->color ? *speaker->color : look.theme.text;
        const u32 revealed = line.reveal.visible(context.world);
        if (revealed == 0) return;
        if (plain) return writeEdged(context.painter, look, lines, bubble, ink, revealed);
        look.plate(context.painter, bubble, color.value_or(look.theme.backdrop.faded(0.88)), look.theme.border);
        if (isSeen && foot.x > bubble.x + look.unit && foot.x < bubble.right() - look.unit)
            look.arrow(context.painter, {foot.x, bubble.bottom() + look.stroke}, {0, 1}, look.theme.border);
        look.write(context.painter, lines, bubble, Align::Center, ink, revealed);
    }

    void draw(DrawContext& context, const Look& look) const {
        const auto& state = context.play.kit<Adventure>();
        for (const Line& line : state.lines) {
            const Character* speaker = state.definitions->find<Character>(line.speaker);
            if (!line.boxed && (!speaker || speaker->delivery == Delivery::Bubble))
                drawLine(context, look, line, speaker);
        }
    }
};

struct CharacterPanel : ui::Widget {
    Handle<Character> character;
    std::vector<Keyed<Text>> stats;
    std::vector<Text> lines; ///< Empty while its character is not there.

    void refresh(Tick& tick, const Look& /*look*/) {
        Adventure& state = Adventure::of(tick);
        const Handle<Character>& who = character ? character : state.player;
        blocks = who && state.actor(who.name).shown;
        lines.resize(blocks ? (text.empty() ? 1 : 2) + stats.size() : 0);
        if (!blocks) return;
        static const Text stat = Text{"{label}: {value}"}.with("label", Text()).with("value", Text::verbatim(""));
        auto line = lines.begin();
        if (!text.empty()) *line++ = text;
        *line++ = state.definitions->get<Character>(who.name).label;
        for (const Keyed<Text>& each : stats) {
            const Value value = tick.memory.get(tick.play.state.vars, each.name);
            std::vector<Text::Value>& parts = (*line++ = stat).values;
            parts[0].text = each.value;
            std::string& figure = parts[1].text.source = value.isNil() ? "-" : "";
            if (value.isNumber() || value.isBoolean() || value.is(luawe::Tag::String))
                tick.vm.appendText(figure, value);
        }
    }

    Vec2 measure(Tick& /*tick*/, const Look& look, double /*room*/) const {
        double widest = 0;
        for (const Text& each : lines) widest = maths::max(widest, look.lines(each).extent().x);
        return Vec2{2 * look.line + widest + 3 * look.unit,
                   static_cast<double>(std::max<size_t>(lines.size(), 2)) * look.line + 2 * look.unit} *
               (blocks ? 1 : 0);
    }

    void draw(DrawContext& context, const Look& look) const {
        const auto& state = context.play.kit<Adventure>();
        const Character* who = state.definitions->find<Character>((character ? character : state.player).name);
        if (!blocks || !who) return;
        const Rect inside = box.grown(-look.unit);
        const Rect frame = look.along({inside.x, inside.y, inside.w, 2 * look.line}, 0, 2 * look.line);
        look.panel(context.painter, box);
        if (who->portrait.empty() && who->image.empty())
            drawFigure(context.painter, *who,
                Rect::around(
                    frame.centre(), Vec2{who->w, who->h} * (look.line / maths::max(1, maths::max(who->w, who->h)))),
                false, 0);
        else
            look.picture(context.painter, who->portrait.empty() ? who->image : who->portrait, 0, frame);
        Rect pen = look.along(
            {inside.x, inside.y, inside.w, look.line}, frame.w + look.unit, inside.w - frame.w - look.unit);
        for (const Text& each : lines) {
            const bool isName = &each == &lines[text.empty() || lines.size() == 1 ? 0 : 1];
            look.write(context.painter, look.lines(each), pen, Align::Start,
                isName ? who->color.value_or(look.theme.accent) : look.theme.faint);
            pen.y += look.line;
        }
    }
};

struct Cursor : ui::Widget {
    std::string image;

    Cursor() { layer = ui::layers::cursor; }

    static void refresh(Tick& tick, const Look& /*look*/) {
        if (tick.play.screen.cursor == CursorMode::Visible) {
            tick.play.screen.cursor = CursorMode::Hidden;
            Adventure::of(tick).hidesCursor = true;
        }
    }

    void draw(DrawContext& context, const Look& look) const {
        const auto& state = context.play.kit<Adventure>();
        Painter& painter = context.painter;
        const Vec2 at{
            std::round(context.world.run.controls.pointer.x), std::round(context.world.run.controls.pointer.y)};
        if (at == Vec2()) return;
        const bool isPaused = context.play.tasks.isStopped(rootScope);
        if (const Item* item = isPaused ? nullptr : state.definitions->find<Item>(state.held.name))
            drawItem(painter, look, *item, {at.x + look.unit, at.y + look.unit, 2 * look.line, 2 * look.line});
        if (context.world.run.controls.hardware == Hardware::Touch) return;
        if (const Asset* sheet = context.world.game->content.find(AssetKind::Image, image))
            return look.picture(painter, image,
                std::min(static_cast<u32>(state.pointing), static_cast<u32>(sheet->frames.size() - 1)),
                Rect::around(at, Vec2{sheet->frames[0].w, sheet->frames[0].h} / 2));
        const Color ink = state.hovers ? look.theme.accent : color.value_or(colors::white);
        const double reach = std::round(look.size * (state.hovers ? 0.45 : 0.35));
        for (const double edge : {look.stroke, 0.0}) {
            for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
                const Vec2 half = Vec2{std::fabs(way.x), std::fabs(way.y)} * look.stroke + Vec2{0.5, 0.5} * look.stroke;
                const Vec2 middle = at + Vec2{0.5, 0.5} * look.stroke + way * reach;
                if (state.pointing == Pointing::Exit && edge == 0)
                    look.arrow(painter, middle + way * look.stroke, way, ink);
                else
                    painter.rectangle(
                        Rect::around(middle, half).grown(edge), edge > 0 ? colors::black.faded(0.7) : ink);
            }
        }
    }
};

struct HotspotOverlay : ui::Widget {
    bool on = false;
    std::vector<Keyed<Color>> colors;
    double revealed = 0;

    HotspotOverlay() {
        layer = ui::layers::debug;
        awake = true;
    }

    void listen(Tick& tick, const Look& /*look*/) { on ^= claimPress(tick, "overlay"); }
    void refresh(Tick& tick, const Look& /*look*/) {
        const bool isWanted = (isHeld(tick, "reveal") || tick.run.controls.fingers.size() == 2) && !isBusy(tick) &&
                              !tick.play.tasks.isStopped(rootScope);
        revealed = maths::clamp(revealed + (isWanted ? 0.15 : -0.08), 0, 1);
    }

    void plate(Painter& painter, const Look& look, Mark::Sort sort, std::span<const Vec2> corners,
        const std::string& label) const {
        constexpr std::array<u32, 5> usual = {0xFFD166, 0x5EE08A, 0x62B6FF, 0xFF8FD0, 0xC59BFF};
        const auto index = static_cast<size_t>(sort);
        const Color fill = keyedOr(colors, adventure::describe(sort).choices[index], Color::rgb(usual[index], 80));
        painter.polygon(corners, fill);
        painter.polygon(corners, {fill.r, fill.g, fill.b}, look.stroke);
        const Lines lines = look.lines(Text::verbatim(label));
        writeEdged(painter, look, lines,
            keptOnScreen(look, Area{{corners.begin(), corners.end()}}.bounds().centre() + Vec2{0, look.line / 2},
                lines.extent()),
            clew::colors::white);
    }

    void drawPlates(DrawContext& context, const Look& look) const {
        const auto& state = context.play.kit<Adventure>();
        const Transform toScreen = sceneToScreen(context.world);
        const auto onScreen = [&](Area area) {
            for (Vec2& corner : area.corners) corner = toScreen(corner);
            return area.corners;
        };
        if (const Scene* here = state.here()) {
            for (const Patch& each : here->floors ? *here->floors : state.definitions->setup.floors)
                context.painter.polygon(onScreen(each.area), Color::rgb(0x7FFFE0), look.stroke);
            for (const Patch& each : here->holes)
                context.painter.polygon(onScreen(each.area), Color::rgb(0xFF6060), look.stroke);
        }
        for (size_t i = 0; i < state.cast.size(); ++i) {
            const Character& each = state.definitions->characters[i];
            if (state.cast[i].shown)
                plate(context.painter, look, Mark::Sort::Character, onScreen(Area::box(boxOf(state, each))), each.name);
        }
        for (const Mark& mark : state.marks) {
            if (mark.sort == Mark::Sort::Panel)
                plate(context.painter, look, mark.sort, mark.area.corners, "");
            else if (mark.sort != Mark::Sort::Character)
                plate(context.painter, look, mark.sort, onScreen(mark.area), mark.name);
        }
        const auto* bar = shownWidget<InventoryBar>(context.play);
        for (size_t i = 0; bar && i < bar->slots.size() && bar->first + i < carried(state).size(); ++i)
            plate(context.painter, look, Mark::Sort::Item, Area::box(bar->slots[i]).corners, "");
        const Vec2 at = toScreen.inverse()(context.world.run.controls.pointer);
        writeEdged(context.painter, look,
            look.lines(Text::verbatim(fmt::format("{}  {:.0f}, {:.0f}", state.scene.name, at.x, at.y))),
            {0, 0, look.screen.w, look.line}, clew::colors::white);
    }

    void draw(DrawContext& context, const Look& look) const {
        if (on) return drawPlates(context, look);
        if (revealed == 0) return;
        const auto& state = context.play.kit<Adventure>();
        const Rect view = viewOf(*context.world.game, *state.definitions);
        context.painter.brush.tint = context.painter.brush.tint.faded(revealed);
        for (const Mark& mark : state.marks) {
            const Rect area = mark.sort == Mark::Sort::Panel
                                  ? mark.area.bounds()
                                  : sceneToScreen(context.world).bounds(mark.area.bounds()).clipped(view);
            if (area.w <= 0 || area.h <= 0) continue;
            const Lines lines = look.lines(mark.label);
            context.painter.ellipse(area.centre(), Vec2{3, 3} * look.stroke, clew::colors::black);
            context.painter.ellipse(area.centre(), Vec2{2, 2} * look.stroke, look.theme.accent);
            writeEdged(context.painter, look, lines,
                keptOnScreen(look, area.centre() - Vec2{0, 3 * look.stroke}, lines.extent()), clew::colors::white);
        }
    }
};

} // namespace

const Type& speechBubbleType() {
    using B = SpeechBubble;
    static const Type type = ui::widgetType<B>("SpeechBubble", "Shows each line over whoever speaks it.",
        {
            field("maxWidth", &B::maxWidth, "0 suits the screen.").range(0, 1e5),
            field("lift", &B::lift, "Above their head."),
            field("fallbackY", &B::fallbackY, "Its bottom, for a speaker who is not in the scene. 0 is near the top."),
            field("plain", &B::plain, "Words with a dark edge, and no bubble."),
        });
    return type;
}

const Type& characterPanelType() {
    using P = CharacterPanel;
    static const Type type = ui::widgetType<P>("CharacterPanel",
        "A portrait, its text as a title, a name and some vars, while that character is in the scene.",
        {
            field("character", &P::character, "Default: the player."),
            field("stats", &P::stats, "From the name of a var to its label."),
            internal("lines", &P::lines, Cosmetic),
        });
    return type;
}

const Type& cursorType() {
    static const Type type = ui::widgetType<Cursor>("Cursor",
        "The pointer, with the item in hand. It hides the system's.",
        {field("image", &Cursor::image,
            "A sheet with a frame for each CursorKind, in order, which points with its middle.")});
    return type;
}

const Type& overlayType() {
    using O = HotspotOverlay;
    static const Type type = ui::widgetType<O>("HotspotOverlay",
        "Labels every hotspot while the action \"reveal\" or two fingers are held. The action \"overlay\" shows a "
        "developer their outlines.",
        {
            field("on", &O::on, "Whether it shows those.").with(Cosmetic),
            field("colors", &O::colors, "From hotspot, exit, character, item or panel to the colour of its outline."),
            internal("revealed", &O::revealed, Cosmetic).range(0, 1),
        });
    return type;
}

} // namespace clew::adventure
