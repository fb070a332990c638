#include "kits/adventure/definitions/outlines.h"

namespace clew::adventure {
namespace {

constexpr std::string_view areaDoc = "x, y, w, h; or the x and y of each corner in turn.";

template <class Drawn> void checkDrawn(const void* self) { areaFrom(static_cast<const Drawn*>(self)->area); }

} // namespace

Area areaFrom(std::span<const double> numbers) {
    if (numbers.size() == 4) return Area::box(numbers[0], numbers[1], numbers[2], numbers[3]);
    if (numbers.size() < 6 || numbers.size() % 2 != 0)
        raise("an area is x, y, w, h, or the x and y of at least three corners; this has {} numbers", numbers.size());
    Area area;
    for (size_t i = 0; i < numbers.size(); i += 2) area.corners.push_back({numbers[i], numbers[i + 1]});
    Area::describe().check(&area);
    return area;
}

void Outlines::addTo(Scene& defined) const {
    const auto reshape = [](auto& target, const auto& drawn) {
        target.area = areaFrom(drawn.area);
        if (drawn.walkTo) target.walkTo = drawn.walkTo;
    };
    for (const DrawnHotspot& drawn : hotspots) {
        const auto same = std::ranges::find(defined.hotspots, drawn.name, &Hotspot::name);
        reshape(same == defined.hotspots.end() ? defined.hotspots.emplace_back(Hotspot{drawn.name}) : *same, drawn);
    }
    std::map<std::string, size_t> searched;
    for (const DrawnExit& drawn : exits) {
        size_t& at = searched[drawn.to];
        while (at < defined.exits.size() && defined.exits[at].to.name != drawn.to) ++at;
        if (at == defined.exits.size()) defined.exits.push_back({.to = {drawn.to}});
        Exit& exit = defined.exits[at++];
        reshape(exit, drawn);
        if (drawn.arrive) exit.arrive = drawn.arrive;
    }
    if (!floors.empty() && !defined.floors) defined.floors.emplace();
    for (const DrawnPatch& drawn : floors) defined.floors->push_back({areaFrom(drawn.area), drawn.when});
    for (const DrawnPatch& drawn : holes) defined.holes.push_back({areaFrom(drawn.area), drawn.when});
}

const Type& DrawnPatch::describe() {
    static const Type type = record<DrawnPatch>("DrawnPatch", "It is added to those that the scene's script gives.",
        {field("area", &DrawnPatch::area, areaDoc).with(Required),
            field("when", &DrawnPatch::when, "It is there only while this flag is set.")},
        {}, {.check = checkDrawn<DrawnPatch>});
    return type;
}

const Type& DrawnHotspot::describe() {
    using D = DrawnHotspot;
    static const Type type = record<D>("DrawnHotspot",
        "It takes the place of the area of the script's hotspot of that name, which has the answers.",
        {field("name", &D::name, "The hotspot's. One that the script lacks is added.").with(Required),
            field("area", &D::area, areaDoc).with(Required),
            field("walkTo", &D::walkTo, "Where the player goes first.")},
        {}, {.check = checkDrawn<D>});
    return type;
}

const Type& DrawnExit::describe() {
    using D = DrawnExit;
    static const Type type = record<D>("DrawnExit",
        "It takes the place of the area of the script's next exit to that scene, or else is a new one.",
        {field("to", &D::to, "A scene's name, or nothing for the way back."),
            field("area", &D::area, areaDoc).with(Required),
            field("walkTo", &D::walkTo, "Where the player leaves from."),
            field("arrive", &D::arrive, "Where they stand in the other scene.")},
        {}, {.check = checkDrawn<D>});
    return type;
}

const Type& Outlines::describe() {
    using O = Outlines;
    static const Type type = record<O>("outlines", "The areas of one scene, as `clew edit` draws them.",
        {field("scene", &O::scene, "Its name.").with(Required), field("hotspot", &O::hotspots, "What verbs can reach."),
            field("exit", &O::exits, "The ways out."), field("floor", &O::floors, "Where characters can walk."),
            field("hole", &O::holes, "Where they cannot."), internal("place", &O::place)});
    return type;
}

const Type& Drawings::describe() {
    static const Type type = record<Drawings>(
        "Drawings", "", {field("outlines", &Drawings::outlines, "For each scene.")});
    return type;
}

} // namespace clew::adventure
