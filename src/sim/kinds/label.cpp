#include "sim/kinds/label.h"

#include "sim/text/i18n.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"
#include "text/lines.h"

namespace clew {
namespace {

struct Label {
    Text text;
    double size = 0;
    double wrap = 0;
    Align align = Align::Center;
    std::string font;
    bool bold = false;
    bool rich = false;
    Color shadow = colors::clear;

    [[nodiscard]] Lines lines(const World& world) const {
        return {world.game->fonts, translatorOf(world), text, rich, {size, wrap, bold, font}};
    }

    static void measure(void* context, RawId id) {
        Tick& tick = Tick::from(context);
        const Label& label = tick.part<Label>({id});
        tick.vm.spend(300 + 30 * label.text.source.size());
        const Vec2 extent = label.lines(tick.world).extent();
        Thing& thing = tick.thing({id});
        thing.w = maths::clamp(extent.x, 0, largestNumber);
        thing.h = maths::clamp(extent.y, 0, largestNumber);
        tick.space.moved({id});
    }

    static void init(Tick& tick, Thing& thing) {
        tick.play.objects.get<Label>(thing.part)->size = defaultTextSize(tick);
        thing.w = thing.h = 0;
    }

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& label = context.partOf<Label>(thing);
        const Lines lines = label.lines(context.world);
        const Vec2 extent = lines.extent();
        const Vec2 corner{-thing.originX * extent.x, -thing.originY * extent.y};
        if (label.shadow.a > 0) {
            const Color tint = std::exchange(
                context.painter.brush.tint, label.shadow.faded(context.painter.brush.tint.a / 255.0));
            lines.draw(context.painter, corner + Vec2{0, label.size * 0.07}, label.align, colors::white);
            context.painter.brush.tint = tint;
        }
        lines.draw(context.painter, corner, label.align, colors::white);
    }

    static void setAlign(Tick& tick, Id<Thing> id, Align align) {
        tick.part<Label>(id).align = align;
        tick.thing(id).originX = align == Align::Left || align == Align::Start ? 0 : align == Align::Center ? 0.5 : 1;
    }
    static void setFont(Tick& tick, Label& label, const std::string& path) {
        checkFont(tick, path);
        label.font = path;
    }

    static const Type& describe() {
        static const Type type = record<Label>("text", "Words. Its w and h follow from them.",
            {
                field("text", &Label::text, "What it says. It reads back as a string in the player's language.")
                    .with(Notifies),
                field("size", &Label::size, "The height of its type.").range(0).with(Notifies),
                field("wrap", &Label::wrap, "Above 0, lines break to stay this narrow.").range(0).with(Notifies),
                field("align", &Label::align, "How its lines line up. Setting it sets originX to match.")
                    .setBy(function<&setAlign>("align", "value"))
                    .with(Notifies),
                field("font", &Label::font, "A TTF or OTF file, or one of the built-in @sans, @pixel and @small.")
                    .setBy(function<&setFont>("font", "value"))
                    .with(Notifies),
                field("bold", &Label::bold, "Whether all of it is.").with(Notifies),
                field("rich", &Label::rich, "Whether it reads **bold** and *italic*.").with(Notifies),
                field("shadow", &Label::shadow, "The colour of a copy just below it."),
            },
            {}, {.changed = measure});
        return type;
    }
};

} // namespace

void checkFont(const Tick& tick, std::string_view path) {
    if (!path.empty() && !tick.game.content.has(AssetKind::Font, path))
        raise("{}", tick.game.content.missing(AssetKind::Font, path));
}

double defaultTextSize(const Tick& tick) { return tick.game.pixelsPerUnit == 1 ? 24 : tick.game.thingSize; }

void measureLabels(Tick& tick) {
    tick.play.things.forEach([&](Id<Thing> id, const Thing& thing) {
        if (tick.play.objects.get<Label>(thing.part)) Label::measure(&tick, id);
    });
}

void declareLabel(Api& api) {
    api.kind({.type = &Label::describe(),
        .draw = Label::draw,
        .init = Label::init,
        .collides = false,
        .drawsOutside = true});
}

} // namespace clew
