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

} // namespace

void drawWidgets(DrawContext& context) {
    const auto& interface = context.play.kit<Interface>();
    if (interface.shown.empty()) return;
    const Look look(context.world);
    Painter& painter = context.painter;
    const Painter::Brush plain{.transform = Transform::placing(
                                   {}, 0, {painter.list.width / look.screen.w, painter.list.height / look.screen.h}),
        .pass = {.linear = context.linear}};
    for (const Ref each : interface.shown) {
        const Found widget = findWidget(context.play, each);
        if (!widget || !widget.role->draw) continue;
        double opacity = 1;
        int depth = 0;
        const WidgetColors* own = nullptr;
        for (Found above = widget; above && depth < 64; above = findWidget(context.play, above->parent), ++depth) {
            opacity *= above->alpha * (above->enabled ? 1 : 0.45);
            if (!own && !look.theme.widgets.empty())
                own = look.theme.colorsFor(above->name, context.play.objects.find(above->self)->value.type()->name);
        }
        painter.brush = plain;
        painter.brush.tint = colors::white.faded(opacity);
        // It keeps its storage from frame to frame.
        thread_local Theme recolored;
        if (own) (recolored = look.theme).take(*own);
        widget.role->draw(*widget, context, own ? Look(look, recolored) : look);
    }
    painter.brush = plain;
    const Found rested = findWidget(context.play, interface.byKeys ? interface.focus : interface.hovered);
    if (rested && rested->shown && !rested->tooltip.empty() && interface.rested >= toTicks(0.5))
        drawTooltip(painter, look, *rested);
}

} // namespace clew::ui
