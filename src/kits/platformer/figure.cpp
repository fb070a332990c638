#include "kits/platformer/figure.h"

#include "sim/view/draw_context.h"

namespace clew::platformer {

Rect boxOf(const Play& play, const Thing& thing) {
    const auto* hit = thing.hit.isNil() ? nullptr : play.objects.get<HitShape>(thing.hit);
    const Rect own = !hit ? thing.box()
                          : Rect::around({hit->x, hit->y},
                                hit->radius > 0 ? Vec2{hit->radius, hit->radius} : Vec2{hit->w, hit->h} / 2);
    const Thing* parent = thing.parent ? play.things.pool.find(thing.parent) : nullptr;
    const Vec2 place = Vec2{thing.x, thing.y} + (parent ? play.things.placement(*parent).origin : Vec2{});
    const Vec2 scale{std::fabs(thing.scaleX), std::fabs(thing.scaleY)};
    return {snapped(place.x) + snapped(own.x * scale.x), snapped(place.y) + snapped(own.y * scale.y),
        maths::max(1, snapped(own.w * scale.x)), maths::max(1, snapped(own.h * scale.y))};
}

void moveBox(Thing& thing, const Rect& from, const Rect& to) {
    thing.x = maths::clamp(thing.x + (to.x - from.x), -1e12, 1e12);
    thing.y = maths::clamp(thing.y + (to.y - from.y), -1e12, 1e12);
}

Tags findTag(const Play& play, std::string_view name) {
    const std::vector<Name>& names = play.things.tagNames;
    for (size_t i = 0; i < names.size(); ++i) {
        if (play.memory.text(names[i]) == name) return {u64{1} << i};
    }
    return {};
}

void initFigure(Tick& /*tick*/, Thing& thing) { thing.w = thing.h = 0; }

void drawFigure(DrawContext& context, const Thing& thing, const Rect& box) {
    if (!context.painter.brush.transform.bounds(box).meets(context.painter.target())) return;
    if (thing.image.isNil())
        context.painter.rectangle(box, colors::white);
    else
        context.painter.picture(context.picture(thing.image, thing.frame), box);
}

} // namespace clew::platformer
