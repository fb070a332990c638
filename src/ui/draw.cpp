#include "ui/interface.h"
#include "ui/widget.h"

namespace clew::ui {
namespace {

void drawTooltip(Painter& painter, const Look& look, const Widget& widget) {
    const Lines lines = look.lines(widget.tooltip, look.screen.w * 0.4);
    const Vec2 size = lines.extent() + Vec2{2 * look.unit, look.unit};
    const double below = widget.box.bottom() + look.unit / 2;
    const Rect box{std::round(maths::clamp(widget.box.centre().x - size.x / 2, 0, look.screen.w - size.x)),
        std::round(below + size.y <= look.screen.h ? below : widget.box.y - look.unit / 2 - size.y), std::ceil(size.x),
        std::ceil(size.y)};
    look.plate(painter, box, look.theme.backdrop, look.theme.accent);
    look.write(painter, lines, box, Align::Center, look.theme.text);
}

/// Those that have the room below the picture, or else the others.
void drawSome(DrawContext& context, const Painter::Brush& plain, bool inRoom) {
    const auto& interface = context.play.kit<Interface>();
    const Looks looks(context.world);
    Painter& painter = context.painter;
    for (const Ref each : interface.shown) {
        const Found widget = findWidget(context.play, each);
        if (!widget || !widget.role->draw) continue;
        const Look& look = looks.of(widget);
        if (inRoom != (look.roomBelow > 0)) continue;
        // A transition covers only the picture.
        double opacity = inRoom ? 1 - context.play.stages.cover : 1;
        int depth = 0;
        const WidgetColors* own = nullptr;
        painter.brush = plain;
        for (Found above = widget; above && depth < 64; above = findWidget(context.play, above->parent), ++depth) {
            if (above.role->clips && depth > 0) painter.clipTo(above->box);
            opacity *= above->alpha * (above->enabled ? 1 : 0.45);
            if (!own && !look.theme.widgets.empty())
                own = look.theme.colorsFor(above->name, context.play.objects.find(above->self)->value.type()->name);
        }
        painter.brush.tint = colors::white.faded(opacity);
        // It keeps its storage from frame to frame.
        thread_local Theme recolored;
        if (own) (recolored = look.theme).take(*own);
        widget.role->draw(*widget, context, own ? Look(look, recolored) : look);
    }
    painter.brush = plain;
    const Found rested = findWidget(context.play, interface.byKeys ? interface.focus : interface.hovered);
    if (rested && rested->shown && showsTooltip(context.world, *rested) && inRoom == (looks.of(rested).roomBelow > 0))
        drawTooltip(painter, looks.of(rested), *rested);
}

} // namespace

void drawWidgets(DrawContext& context) {
    if (context.play.kit<Interface>().shown.empty()) return;
    const Manifest& manifest = context.world.game->content.manifest;
    const Rect target = context.painter.target();
    drawSome(context,
        {.transform = Transform::placing({}, 0, {target.w / manifest.width, target.h / manifest.height}),
            .pass = {.linear = context.linear}},
        false);
}

void drawRoom(DrawContext& context) {
    Painter& painter = context.painter;
    const Look look(context.world);
    const Rect all = painter.brush.transform.inverse().bounds(painter.target());
    const double edge = context.world.run.controls.handheld.point;
    painter.rectangle({all.x, all.y, all.w, -all.y}, look.theme.backdrop);
    painter.rectangle({all.x, look.screen.h, all.w, all.bottom() - look.screen.h}, look.theme.backdrop);
    for (const double y : {-edge, look.screen.h})
        painter.rectangle({all.x, y, all.w, edge}, look.theme.border.faded(0.6));
    drawSome(context, {.transform = painter.brush.transform, .pass = {.linear = context.linear}}, true);
}

} // namespace clew::ui
