#include "sim/kinds/kinds.h"
#include "sim/kinds/sprite.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew {
namespace {

constexpr size_t trailLimit = 1024;

struct TrailMark {
    Vec2 at;
    double made = 0; ///< In seconds, on its scope's clock.

    static const Type& describe() {
        static const Type type = record<TrailMark>(
            "TrailMark", "", {internal("at", &TrailMark::at), internal("made", &TrailMark::made)});
        return type;
    }
};

struct TrailKind {
    double width = 8;
    double lifetime = 0.4;
    double endScale = 0;
    double endAlpha = 0;
    std::optional<Color> endColor;
    bool emitting = true;
    std::vector<TrailMark> marks; ///< The newest is last.

    static void init(Tick& tick, Thing& thing) {
        tick.play.objects.get<TrailKind>(thing.part)->width = tick.game.thingSize / 4;
        thing.w = thing.h = 0;
    }

    static void settle(Tick& tick, Id<Thing> id) {
        auto& self = tick.part<TrailKind>(id);
        const Thing& thing = tick.thing(id);
        const double now = toSeconds(tick.play.tasks.exactClockOf(thing.scope));
        std::vector<TrailMark>& marks = self.marks;
        // One that is too old is kept for as long as the next is not, since the tail lies between them.
        const auto firstYoung = std::ranges::find_if(
            marks, [&](const TrailMark& mark) { return mark.made + self.lifetime > now - toSeconds(1.0); });
        marks.erase(
            marks.begin(), firstYoung == marks.begin() || firstYoung == marks.end() ? firstYoung : firstYoung - 1);
        if (marks.size() >= trailLimit) marks.erase(marks.begin());
        tick.vm.count(marks.size() / 8);
        const Vec2 at = tick.play.things.placement(thing).origin;
        if (self.emitting && std::isfinite(at.length()) && (marks.empty() || marks.back().made < now))
            marks.push_back({at, now});
    }

    /// The part of its way that is showing, from the head, without the points at which it stood still.
    [[nodiscard]] ScratchList<TrailMark> shownAt(double now) const {
        ScratchList<TrailMark> shown;
        for (size_t i = marks.size(); i-- > 1;) {
            const TrailMark& older = marks[i - 1];
            const TrailMark& newer = marks[i];
            const double from = maths::min(newer.made, now);
            const double to = maths::max(older.made, now - lifetime);
            if (!(to < from)) continue;
            for (const double time : {from, to}) {
                const Vec2 at = older.at + (newer.at - older.at) * ((time - older.made) / (newer.made - older.made));
                if (shown.empty() || (at - shown.back().at).length() > 1e-6) shown.push_back({at, time});
            }
        }
        return shown;
    }

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& self = context.partOf<TrailKind>(thing);
        const double now = context.nowIn(thing.scope);
        const ScratchList<TrailMark> shown = self.shownAt(now);
        Painter& painter = context.painter;
        const std::optional<Region> region = thing.image.isNil()
                                                 ? std::nullopt
                                                 : std::optional(context.picture(thing.image, thing.frame));
        const Color first = painter.brush.tint;
        const Color last =
            self.endColor.value_or(thing.color).faded(thing.color.a == 0 ? 0 : self.endAlpha * first.a / thing.color.a);
        painter.brush.transform = context.toLayer;
        painter.brush.tint = colors::white;
        std::array<Painter::MeshPoint, 2> before;
        for (size_t i = 0; shown.size() > 1 && i < shown.size(); ++i) {
            const Vec2 along = shown[i == 0 ? 0 : i - 1].at - shown[std::min(i + 1, shown.size() - 1)].at;
            const double age = maths::clamp((now - shown[i].made) / self.lifetime, 0, 1);
            const Vec2 aside = along.unit().turned() * (self.width / 2 * maths::lerp(1, self.endScale, age));
            const Color color = first.mixed(last, age);
            const std::array<Painter::MeshPoint, 2> here = {
                {{shown[i].at - aside, {1 - age, 0}, color}, {shown[i].at + aside, {1 - age, 1}, color}}};
            if (i > 0) painter.meshQuad(region, {here[0], before[0], before[1], here[1]});
            before = here;
        }
    }

    static void clear(TrailKind& self) { self.marks.clear(); }
    static void setEmitting(TrailKind& self, bool emits) {
        if (emits && !self.emitting) self.marks.clear();
        self.emitting = emits;
    }

    static const Type& describe() {
        using T = TrailKind;
        static const Type type = record<T>("trail",
            "A ribbon along the way that it has just come. Make it the child of what moves.",
            {
                optionalImageField("A picture that is stretched along it with its right edge in front, or nil."),
                field("width", &T::width, "At its head.").range(0),
                field("lifetime", &T::lifetime, "Seconds that each part of it lasts; 0.4 by default.").range(0.001),
                field("endScale", &T::endScale, "Multiplies its width by its tail; 0 by default.").range(0),
                field("endAlpha", &T::endAlpha, "Multiplies its opacity by its tail; 0 by default.").range(0, 1),
                field("endColor", &T::endColor, "Its colour by its tail."),
                field("emitting", &T::emitting, "Whether it grows. As it begins to again, it begins afresh.")
                    .setBy(function<&setEmitting>("emitting", "value")),
                internal("marks", &T::marks, Cosmetic | Unmerged),
            },
            {function<&clear>("clear", "", "Forgets its way, as after a teleport.")});
        return type;
    }
};

} // namespace

void declareTrail(Api& api) {
    api.kind({.type = &TrailKind::describe(),
        .draw = TrailKind::draw,
        .init = TrailKind::init,
        .settle = TrailKind::settle,
        .collides = false,
        .drawsOutside = true,
        .yieldsName = true});
}

} // namespace clew
