// The things that a map's layers and objects become.

#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/binding/data.h"
#include "sim/maps/map.h"
#include "sim/tick.h"
#include "sim/update/boot/boot_log.h"

#include <algorithm>

namespace clew {
namespace {

void assign(Tick& tick, Id<Thing> id, std::string_view key, const Datum& value) {
    const Value handle = tick.handleOf(id);
    setMember(tick, handle, memberOf(tick, handle, tick.name(key)), toScript(tick, value));
}

void takeLookOf(Tick& tick, Id<Thing> id, const MapLayer& layer, Id<Thing> map, double depth) {
    setParent(tick, id, map);
    if (layer.blend != "normal") assign(tick, id, "blend", Datum::of(layer.blend));
    Thing& thing = tick.thing(id);
    thing.scope = tick.thing(map).scope;
    thing.visible &= layer.visible;
    thing.alpha *= layer.alpha;
    thing.color = thing.color.times(layer.tint);
    thing.depth += depth;
}

Id<Thing> makeLayer(Tick& tick, Id<Thing> map, const MapLayer& layer, u32 index, double depth) {
    return makeThing(tick, tick.api.kindOf(PlacedLayer::describe()), [&](Id<Thing> id) {
        takeLookOf(tick, id, layer, map, depth);
        Thing& thing = tick.thing(id);
        thing.x = layer.offset.x;
        thing.y = layer.offset.y;
        tick.part<PlacedLayer>(id) = {tick.part<PlacedMap>(map).index, index, layer.area, layer.parallax.x,
            layer.parallax.y, layer.properties["solid"].isTrue(), layer.properties["sortByY"].isTrue(),
            layer.properties["low"].isTrue()};
    });
}

/// A property sets the thing's member of that name. One that names none goes into its data.
void takeProperties(Tick& tick, Id<Thing> id, const Datum& properties) {
    const Value handle = tick.handleOf(id);
    for (const Datum& property : properties.items) {
        const Name key = tick.name(property.key);
        const Member* member = tick.api.findMember(tick.api.classOf(handle), key);
        if (property.isNil() || property.key == "name") continue;
        const bool isMember = member && member->field && !(member->traits & ReadOnly) &&
                              member->type != &EventSlot::describe();
        if (isMember && !errorOf([&] { assign(tick, id, property.key, property); })) continue;
        const Value data = getMember(tick, handle, memberOf(tick, handle, tick.name("data")));
        tick.memory.set(data, key, toScript(tick, property));
    }
}

/// A kind that has a `path` begins at a polyline's first point, and is given the others.
void takePath(Tick& tick, Id<Thing> id, const MapObject& object) {
    const Outline points = object.outline();
    std::vector<Vec2> path;
    for (size_t i = 1; i < points.size(); ++i) path.push_back(points[i] - points[0]);
    Thing& thing = tick.thing(id);
    thing.x = points[0].x;
    thing.y = points[0].y;
    thing.rotation -= object.rotation;
    const Value handle = tick.handleOf(id);
    setMember(tick, handle, memberOf(tick, handle, tick.name("path")), toScript(tick, path));
}

/// An author's class may have the name of one of the engine's kinds by chance, and be nothing like it.
bool isOfItsKind(Tick& tick, const MapObject& object) {
    if (object.kind.empty() || !canMake(tick, tick.name(object.kind))) return false;
    const auto kind = std::ranges::find(tick.api.kinds, tick.name(object.kind), &Kind::name);
    if (kind == tick.api.kinds.end() || !tick.memory.get(tick.play.things.templates, kind->name).isNil()) return true;
    if (kind->yieldsName || object.kind == "map" || object.kind == "tiles") return false;
    if (object.kind == "text" || object.shape == "text")
        return object.kind == "text" && (object.shape == "text" || !object.properties["text"].isNil());
    if (object.kind == "sprite") return !object.image.empty() || !object.properties["image"].isNil();
    return object.shape != "tile" || kind->type->findField("clip") != nullptr;
}

/// A picture that LDtk draws past its entity's edges. What collides is still the entity's box.
void keepPictureWhole(Tick& tick, Id<Thing> id, const MapObject& object, const Asset& picture) {
    Thing& thing = tick.thing(id);
    thing.w = picture.frames[0].w;
    thing.h = picture.frames[0].h;
    if (!thing.hit.isNil()) return;
    const HitShape box{
        .w = object.w, .h = object.h, .x = (0.5 - thing.originX) * object.w, .y = (0.5 - thing.originY) * object.h};
    const Value handle = tick.handleOf(id);
    setMember(tick, handle, memberOf(tick, handle, tick.name("hit")), toScript(tick, box));
}

Id<Thing> makeObject(Tick& tick, Id<Thing> map, const MapLayer& layer, const MapObject& object, double depth) {
    const bool isKnown = isOfItsKind(tick, object);
    if (!isKnown && object.shape != "tile" && object.shape != "text") return {};
    return makeThingAs(tick,
        tick.name(isKnown                  ? object.kind
                  : object.shape == "tile" ? "sprite"
                                           : "text"),
        [&](Id<Thing> id) {
            const Type& kind = *tick.api.kinds[tick.thing(id).kind].type;
            const bool isSprite = kind.findField("clip") != nullptr;
            const bool isPath = !object.points.empty() && kind.findField("path") != nullptr;
            const bool hasOwnImage = !tick.thing(id).image.isNil();
            if (isSprite && !hasOwnImage && !object.image.empty()) {
                assign(tick, id, "image", Datum::of(object.picture.empty() ? object.image : object.picture));
                assign(tick, id, object.clip.empty() ? "frame" : "clip",
                    object.clip.empty() ? Datum::of(object.frame) : Datum::of(object.clip));
            }
            for (const Datum& property : object.text.items) assign(tick, id, property.key, property);

            Thing& thing = tick.thing(id);
            if (!isKnown) thing.collides = false;
            if (!isKnown && object.shape == "tile") {
                thing.originX = object.origin.x;
                thing.originY = object.origin.y;
            }
            if (!isKnown && object.shape == "text") thing.originY = object.origin.y;
            if (object.w > 0 && !hasOwnImage && !isPath && object.shape != "text") {
                thing.w = object.w;
                thing.h = object.h;
            }
            const Asset* picture = isSprite && !hasOwnImage ? tick.game.content.find(AssetKind::Image, object.picture)
                                                            : nullptr;
            if (picture && !picture->pivots.empty()) keepPictureWhole(tick, id, object, *picture);
            // The point of the object's box that is the thing's own origin.
            const Vec2 pivot{object.x + object.origin.x * object.w, object.y + object.origin.y * object.h};
            const Vec2 at = Transform::placing(pivot, object.rotation, {1, 1})(
                {(thing.originX - object.origin.x) * object.w, (thing.originY - object.origin.y) * object.h});
            thing.x = at.x;
            thing.y = at.y;
            thing.rotation += object.rotation;
            // A thing is mirrored about its origin, and an object within its box.
            if (object.flipX) {
                thing.flipX ^= true;
                thing.originX = 1 - thing.originX;
            }
            if (object.flipY) {
                thing.flipY ^= true;
                thing.originY = 1 - thing.originY;
            }
            thing.visible &= object.visible;
            thing.alpha *= object.alpha;

            if (isPath) takePath(tick, id, object);
            takeLookOf(tick, id, layer, map, depth);
            if (!object.name.empty() && tick.memory.get(tick.play.things.named, object.name).isNil())
                renameThing(tick, id, tick.name(object.name));
            takeProperties(tick, id, object.properties);
        });
}

double depthOf(const TileMap& map, const MapLayer& layer) {
    if (const Datum& given = layer.properties["depth"]; given.sort == Datum::Sort::Number) return given.number;
    // Other things stand at depth 0, and so in the last layer of objects, or else in front of all.
    const auto last = std::ranges::find(
        map.layers.rbegin(), map.layers.rend(), MapLayer::Sort::Objects, &MapLayer::sort);
    const ptrdiff_t stage = last == map.layers.rend() ? std::ssize(map.layers) : map.layers.rend() - last - 1;
    return static_cast<double>(&layer - map.layers.data() - stage);
}

Id<Thing> makeObjectOf(Tick& tick, Id<Thing> id, const TileMap& map, const MapLayer& layer, const MapObject& object) {
    Id<Thing> made;
    explained([&] { return fmt::format("the {} at {}, {} in {}", object.kind, object.x, object.y, map.name); },
        [&] { made = makeObject(tick, id, layer, object, depthOf(map, layer)); });
    return made;
}

/// An object may be a map in its turn.
class Placing {
public:
    Placing(Tick& tick, const TileMap& map) : maps_(tick.mapsBeingPlaced) {
        if (std::ranges::count(maps_, &map) > 0) raise("the map '{}' is nested inside itself", map.name);
        if (maps_.size() == Things::ancestorLimit) raise("maps are nested more than {} deep", Things::ancestorLimit);
        maps_.push_back(&map);
    }
    Placing(const Placing&) = delete;
    Placing& operator=(const Placing&) = delete;
    ~Placing() { maps_.pop_back(); }

private:
    std::vector<const TileMap*>& maps_;
};

} // namespace

void populateMap(Tick& tick, Id<Thing> id, const TileMap& map) {
    const BootLog::Making byMap(tick, BootLog::Making::Map);
    const Placing placing(tick, map);
    for (u32 i = 0; i < map.layers.size(); ++i) {
        const MapLayer& layer = map.layers[i];
        if (layer.sort != MapLayer::Sort::Objects) {
            const Id<Thing> made = makeLayer(tick, id, layer, i, depthOf(map, layer));
            tick.part<PlacedMap>(id).layers.push_back(made);
        }
        for (const MapObject& object : layer.objects) {
            const Id<Thing> made = makeObjectOf(tick, id, map, layer, object);
            tick.part<PlacedMap>(id).objects.push_back(made);
        }
    }
}

void placeObject(Tick& tick, Id<Thing> id, const TileMap& map, size_t position) {
    const Within within(tick, tick.thing(id).scope, {});
    size_t first = 0;
    for (const MapLayer& layer : map.layers) {
        if (position - first < layer.objects.size()) {
            const Id<Thing> made = makeObjectOf(tick, id, map, layer, layer.objects[position - first]);
            tick.part<PlacedMap>(id).objects[position] = made;
            return;
        }
        first += layer.objects.size();
    }
}

} // namespace clew
