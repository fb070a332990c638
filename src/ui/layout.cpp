#include "ui/layout.h"

#include "ui/interface.h"

namespace clew::ui {
namespace {

/// Runs the scripts of a widget and all inside it, and lists those that are to be shown.
void refreshTree(Tick& tick, const Look& look, Value handle, std::vector<Value>& shown, int depth) {
    const Found widget = findWidget(tick.play, handle);
    if (!widget || widget->shown || depth > 64) return;
    if (!tick.play.tasks.scopes.find(widget->scope)) return closeWidget(tick, *widget);
    const Within within(tick, widget->scope, {});
    const bool ran = tick.guarded([&] {
        widget->shown = widget->visible && !tick.play.stages.hides(tick.play.tasks, widget->scope) &&
                        widget->when.holds(tick);
        if (widget->shown && !widget->update.isNil()) tick.vm.call(widget->update, {handle});
        if (widget->shown && widget.role->refresh) widget.role->refresh(*widget, tick, look);
    });
    // It would fail again in every tick.
    if (!ran) closeWidget(tick, *widget);
    if (Diagnostics& errors = tick.requests.errors; !ran && !errors.empty() && errors.back().file.empty())
        errors.back() = tick.game.program.problemAt(widget->site, errors.back().message);
    if (!widget->shown) return;
    shown.push_back(handle);
    const ScratchList<Ref> children(widget->children);
    const Tick::Keep kept(tick, valuesOf({children}));
    for (const Ref child : children) {
        if (const Found found = findWidget(tick.play, child); found && found->parent == handle)
            refreshTree(tick, look, child, shown, depth + 1);
    }
}

} // namespace

ScratchList<Found> shownChildren(const Tick& tick, const Widget& widget) {
    ScratchList<Found> children;
    for (const Ref each : widget.children) {
        const Found child = findWidget(tick.play, each);
        if (child && child->shown && findWidget(tick.play, child->parent).widget == &widget) children.push_back(child);
    }
    return children;
}

Vec2 measureWidget(Tick& tick, const Look& look, Found widget, double room) {
    tick.vm.spend(32 + widget->text.source.size() / 16);
    const double fixed = widget->w > 0
                             ? maths::min(widget->w * look.growth, maths::max(room, widget->w))
                             : maths::max(0, room * widget->wShare - 2 * widget->x) * (widget->wShare > 0 ? 1 : 0);
    const Vec2 own = widget.role->measure
                         ? widget.role->measure(*widget, tick, look, fixed > 0 ? fixed : maths::max(1, room))
                         : Vec2();
    const double height = maths::max(
        widget->h > 0 ? widget->h * look.growth : std::ceil(own.y), widget->focusable && own.y > 0 ? look.finger : 0);
    return widget->wanted = {maths::clamp(fixed > 0 ? fixed : std::ceil(own.x), 0, 1e6), maths::clamp(height, 0, 1e6)};
}

void giveBox(Tick& tick, const Look& look, Found widget, const Rect& box) {
    const Vec2 corner{std::round(box.x), std::round(box.y)};
    widget->box = {corner.x, corner.y, maths::max(0, std::round(box.right()) - corner.x),
        maths::max(0, std::round(box.bottom()) - corner.y)};
    if (widget.role->arrange) widget.role->arrange(*widget, tick, look);
}

void anchorWithin(Tick& tick, const Look& look, Found widget, const Rect& area) {
    const bool hangs = widget->anchor != Anchor::Center && look.roomBelow > 0 && widget->parent.isNil();
    Vec2 size = measureWidget(tick, look, widget, area.w - (widget->wShare > 0 || hangs ? 0 : std::fabs(widget->x)));
    if (widget->hShare > 0) size.y = area.h * widget->hShare - 2 * widget->y;
    size.y = maths::min(size.y, maths::max(area.h, widget->h));
    const int column = static_cast<int>(widget->anchor) % 3;
    const int row = static_cast<int>(widget->anchor) / 3;
    double offset = (area.w - size.x) * column / 2 + (column == 2 ? -widget->x : widget->x);
    double top = area.y + (area.h - size.y) * row / 2 + (row == 2 ? -widget->y : widget->y);
    // A window that was put at an edge, to leave the picture in view, hangs under it instead.
    if (hangs) {
        top = maths::min(area.bottom() - size.y, area.bottom() - look.roomBelow + look.unit);
        offset = (area.w - size.x) / 2;
    }
    giveBox(tick, look, widget,
        {look.mirrored && widget->mirrors ? area.right() - offset - size.x : area.x + offset, top, size.x, size.y});
}

void layOut(Tick& tick) {
    auto& interface = tick.play.kit<Interface>();
    if (interface.roots.empty() && interface.shown.empty()) return;
    for (size_t i = interface.roots.size(); tick.play.tasks.hurrying && i-- > 0;) {
        if (i < interface.roots.size()) passMessage(tick, interface.roots[i]);
    }
    for (const Ref each : interface.shown) {
        if (const Found widget = findWidget(tick.play, each)) widget->shown = false;
    }
    ScratchList<Ref> roots(interface.roots);
    std::erase_if(roots, [&](Ref each) {
        const Found root = findWidget(tick.play, each);
        return !root || !root->parent.isNil();
    });
    sortInPlace(roots, [&](Ref each) { return findWidget(tick.play, each)->layer; });
    const Tick::Keep kept(tick, valuesOf({roots}));

    const Looks looks(tick.world);
    interface.shown.clear();
    for (const Ref root : roots) {
        ScratchList<Value> tree;
        refreshTree(tick, looks.of(findWidget(tick.play, root)), root, tree, 0);
        interface.shown.insert(interface.shown.end(), tree.begin(), tree.end());
    }
    // A later widget's script may have closed an earlier one.
    std::erase_if(interface.shown, [&](Ref each) {
        const Found widget = findWidget(tick.play, each);
        return !widget || !widget->shown;
    });
    for (const Ref each : roots) {
        if (const Found root = findWidget(tick.play, each); root->shown && root->parent.isNil())
            anchorWithin(tick, looks.of(root), root, looks.of(root).screen);
    }
    settleFocus(tick);
}

} // namespace clew::ui
