#include "kits/adventure/play/stepping.h"

#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/view/hud.h"
#include "sim/text/i18n.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

struct PointerStop {
    Vec2 point;
    const Mark* mark = nullptr;
    bool isOnTheWay = false; ///< To that mark.
};

std::vector<PointerStop> stopsInScene(Tick& tick) {
    std::vector<PointerStop> stops;
    for (const Mark& mark : Adventure::of(tick).marks) {
        const bool isFar = isOutOfView(tick, mark);
        const std::optional<Vec2> point = isFar ? floorToward(tick, mark) : findClickable(tick, mark);
        if (point && std::ranges::count(stops, *point, &PointerStop::point) == 0)
            stops.push_back({*point, &mark, isFar});
    }
    std::ranges::stable_sort(stops, {}, [](const PointerStop& each) { return std::pair(each.point.x, each.point.y); });
    return stops;
}

void pointAtItem(Tick& tick, InventoryBar& bar, u32 item) {
    const auto slots = static_cast<u32>(bar.slots.size());
    const u32 pace = bar.rows == 1 ? 1 : slots / bar.rows;
    while (item < bar.first) bar.first -= std::min(bar.first, pace);
    while (item >= bar.first + slots) bar.first += pace;
    tick.run.controls.pointer = bar.slots[item - bar.first].centre();
}

} // namespace

std::optional<Vec2> findClickable(Tick& tick, const Mark& mark) {
    const Rect box = mark.sort == Mark::Sort::Panel ? mark.area.bounds()
                                                    : sceneToScreen(tick.world).bounds(mark.area.bounds());
    const Rect seen = box.clipped({0, 0, tick.game.screenSize().x, tick.game.screenSize().y});
    const Vec2 middle{std::floor(seen.centre().x), std::floor(seen.centre().y)};
    const auto reaches = [&](Vec2 point) {
        return markAt(tick.world, point) == &mark && (mark.sort == Mark::Sort::Panel || !ui::isBlockedAt(tick, point));
    };
    if (reaches(middle)) return middle;
    std::optional<Vec2> best;
    for (int row = 0; row <= seen.h; ++row) {
        for (int column = 0; column <= seen.w; ++column) {
            const Vec2 point{std::ceil(seen.x) + column, std::ceil(seen.y) + row};
            if (best && (*best - seen.centre()).length() <= (point - seen.centre()).length()) continue;
            if (reaches(point)) best = point;
        }
    }
    return best;
}

bool isOutOfView(Tick& tick, const Mark& mark) {
    const Adventure& state = Adventure::of(tick);
    const Rect view = viewOf(tick.game, *state.definitions);
    return state.definitions->setup.walkOnClick && state.player && mark.sort != Mark::Sort::Panel &&
           !view.grown(-2).meets(sceneToScreen(tick.world).bounds(mark.area.bounds()));
}

std::optional<Vec2> floorToward(Tick& tick, const Mark& mark) {
    Adventure& state = Adventure::of(tick);
    const Rect view = viewOf(tick.game, *state.definitions);
    const Rect box = sceneToScreen(tick.world).bounds(mark.area.bounds());
    const Vec2 feet = sceneToScreen(tick.world)(state.actor(state.player.name).at);
    const Vec2 edge{maths::clamp(box.centre().x, view.x + 2, view.right() - 2),
        box.bottom() < view.y   ? view.y + 2
        : box.y > view.bottom() ? view.bottom() - 2
                                : maths::min(feet.y, view.bottom() - 2)};
    for (int i = 0; i < 32; ++i) {
        const Vec2 exact = edge + (view.centre() - edge) * (i / 32.0);
        const Vec2 point{std::floor(exact.x), std::floor(exact.y)};
        if (!markAt(tick.world, point) && !ui::isBlockedAt(tick, exact)) return point;
    }
    return std::nullopt;
}

void stepPointer(Tick& tick, int by) {
    const Adventure& state = Adventure::of(tick);
    const Vec2 pointer = tick.run.controls.pointer;
    const std::vector<PointerStop> stops = stopsInScene(tick);
    auto* bar = shownWidget<InventoryBar>(tick.play);
    const ScratchList<Handle<Item>> items = carried(state);
    const auto count = std::ssize(stops) + (bar && bar->slots.size() >= bar->rows ? std::ssize(items) : 0);
    if (count == 0) return;

    const Mark* under = ui::isBlockedAt(tick, pointer) ? nullptr : markAt(tick.world, pointer);
    const auto isHere = [&](const PointerStop& each) {
        return each.point == pointer || (each.mark == under && !each.isOnTheWay);
    };
    ptrdiff_t at = std::ranges::find_if(stops, isHere) - stops.begin();
    if (const Handle<Item> item = bar ? bar->itemAt(state, pointer) : Handle<Item>())
        at = std::ssize(stops) + (std::ranges::find(items, item) - items.begin());
    else if (at == std::ssize(stops))
        at = std::ranges::count_if(stops, [&](const PointerStop& each) { return each.point.x < pointer.x; }) -
             (by > 0 ? 1 : 0);

    const ptrdiff_t next = (at + by + count) % count;
    if (next >= std::ssize(stops)) return pointAtItem(tick, *bar, static_cast<u32>(next - std::ssize(stops)));
    const PointerStop& stop = stops[next];
    tick.run.controls.pointer = stop.point;
    if (stop.isOnTheWay) readAloud(tick, sentence("Toward {target}").with("target", stop.mark->label));
}

} // namespace clew::adventure
