#include "kits/adventure/solving/reach.h"

#include "core/maths/shape.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/solving/situation.h"
#include "ui/interface.h"
#include "ui/look.h"

namespace clew::adventure {
namespace {

/// Something that takes a click first, if it is there.
struct Cover {
    Area area;
    bool isOnScreen = false;
    std::function<bool()> ask;
    std::optional<bool> isThere;

    bool has(Vec2 onScreen, Vec2 inScene) {
        if (isThere == false || !polygonHolds(area.corners, isOnScreen ? onScreen : inScene)) return false;
        if (!isThere) isThere = ask();
        return *isThere;
    }
};

std::vector<Cover> coversOf(Tick& tick, const Targets& every, const Targets::Target& target, const Rect& bounds) {
    std::vector<Cover> covers;
    for (const Rect& box : target.panel ? std::vector<Rect>() : ui::blockingBoxes(tick))
        covers.push_back({Area::box(box), true, {}, true});
    for (const HotspotPanel* panel : every.panels) {
        if (!target.panel) covers.push_back({panel->area, true, [&tick, panel] { return panel->when.holds(tick); }});
    }
    for (const Targets::Target& other : every.all) {
        if (other.hotspot == target.hotspot) break;
        const auto isThere = [&tick, other] {
            const Targets found(tick, [&](const Hotspot& each) { return &each == other.hotspot; });
            return !found.all.empty() && found.all[0].prop == other.prop;
        };
        Area area = every.areaOf(other);
        if (other.panel || area.bounds().meets(bounds))
            covers.push_back({std::move(area), other.panel != nullptr, isThere});
    }
    return covers;
}

/// `offset` leads from the screen to the area's own coordinates.
bool hasFreePixel(const Area& area, const Rect& view, Vec2 offset, std::vector<Cover>& covers) {
    const Rect bounds = area.bounds();
    const Rect seen = Rect{bounds.x - offset.x, bounds.y - offset.y, bounds.w, bounds.h}.clipped(view);
    const auto isFree = [&](Vec2 point) {
        return ui::holdsPoint(view, point) && polygonHolds(area.corners, point + offset) &&
               std::ranges::none_of(covers, [&](Cover& each) { return each.has(point, point + offset); });
    };
    if (isFree({std::floor(seen.centre().x), std::floor(seen.centre().y)})) return true;
    for (int row = 0; row <= seen.h; ++row) {
        for (int column = 0; column <= seen.w; ++column) {
            if (isFree({std::ceil(seen.x) + column, std::ceil(seen.y) + row})) return true;
        }
    }
    return false;
}

} // namespace

bool canBeClicked(Tick& tick, const Targets::Target& target) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene& scene = *state.here();
    const Targets every(tick, {}, Targets::Conditions::Ignored);
    const Area area = every.areaOf(target);
    std::vector<Cover> covers = coversOf(tick, every, target, area.bounds());
    const Rect screen{0, 0, tick.game.screenSize().x, tick.game.screenSize().y};
    if (target.panel) return hasFreePixel(area, screen, {}, covers);

    const Rect view = viewOf(tick.game, *definitions);
    const auto isSeenFrom = [&](Vec2 feet) {
        const Vec2 scroll = scrollFor(tick, scene, feet);
        const Vec2 offset{std::round(scroll.x - view.x), std::round(scroll.y - view.y)};
        return hasFreePixel(area, view.clipped(screen), offset, covers);
    };
    const Vec2 size = sizeOf(tick.game, *definitions, scene);
    if (!state.player || state.focus || (size.x <= view.w && size.y <= view.h)) return isSeenFrom({});
    readPosition(tick, state.player.name);
    const Vec2 feet = state.actor(state.player.name).at;
    if (isSeenFrom(feet)) return true;
    if (!definitions->setup.walkOnClick) return false;
    const Floor floor = openFloor(tick, *definitions, scene);
    const Floor::Route route = floor.route(feet, nearestFloor(state, area.bounds().centre()));
    return !route.points.empty() && isSeenFrom(route.points.back());
}

} // namespace clew::adventure
