#include "sim/update/merge/maps.h"

#include "core/bytes/hash.h"
#include "core/serialise/serialiser.h"
#include "sim/maps/map.h"
#include "sim/tick.h"
#include "sim/update/merge/merge.h"

namespace clew::update {
namespace {

std::vector<const MapLayer*> drawnLayersOf(const TileMap& map) {
    std::vector<const MapLayer*> layers;
    for (const MapLayer& layer : map.layers) {
        if (layer.sort != MapLayer::Sort::Objects) layers.push_back(&layer);
    }
    return layers;
}

std::vector<u64> namesOfLayers(const TileMap& map) {
    std::vector<u64> names;
    for (const MapLayer* layer : drawnLayersOf(map))
        names.push_back(hashBytes(layer->name, static_cast<u64>(layer->sort)));
    return names;
}

/// Of the cells that are filled in either layer, the share that are the same in both.
double likenessOfCells(const MapLayer& was, const MapLayer& is) {
    if (!was.cells && !is.cells) return 0.5;
    if (!was.cells || !is.cells || was.cells->size() != is.cells->size()) return 0;
    double filled = 0;
    double same = 0;
    for (size_t i = 0; i < was.cells->size(); ++i) {
        if ((*was.cells)[i] == 0 && (*is.cells)[i] == 0) continue;
        ++filled;
        same += (*was.cells)[i] == (*is.cells)[i] ? 1 : 0;
    }
    return filled == 0 ? 0.5 : same / filled;
}

std::vector<const MapObject*> objectsOf(const TileMap& map) {
    std::vector<const MapObject*> objects;
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) objects.push_back(&object);
    }
    return objects;
}

template <class Part> Part* partOf(const Side& side, Value thing) {
    const Thing* found = side.contentsOf(thing).as<Thing>();
    return found ? side.contentsOf(found->part).as<Part>() : nullptr;
}

/// Tiles are numbered through all of a map's tilesets, so one that grows renumbers the later ones.
u32 renumbered(CellCode code, const TileMap& was, const TileMap& is) {
    const Tileset* old = code.isEmpty() ? nullptr : was.tilesetOf(code.tile());
    if (!old) return 0;
    auto now = std::ranges::find(is.tilesets, old->image, &Tileset::image);
    if (now == is.tilesets.end()) now = std::ranges::find(is.tilesets, old->name, &Tileset::name);
    const u32 tile = now == is.tilesets.end() ? code.tile() : code.tile() - old->first + now->first;
    return is.tilesetOf(tile) ? code.bits - code.tile() + tile : 0;
}

struct Cells {
    const CellEdits& edits;
    CellEdits::Original original;
};

/// The new game's cells, with those that play changed. `own` are over the same original as the base's.
template <class Translate>
CellEdits mergedCells(const Cells& was, const Cells& is, const CellEdits& own, Translate translate) {
    CellEdits merged = is.edits;
    CellEdits::Reader old(was.edits, was.original);
    CellEdits::Reader played(own, was.original);
    for (const CellEdits* edits : {&was.edits, &own}) {
        for (const CellArea& area : edits->areas()) {
            for (i32 y = area.top; y < area.bottom(); ++y) {
                for (i32 x = area.left; x < area.right(); ++x) {
                    if (played(x, y) != old(x, y)) merged.set(x, y, translate(played(x, y)), is.original);
                }
            }
        }
    }
    return merged;
}

u32 asItIs(u32 number) { return number; }

void mergeLayer(const Merge& merge, const PlacedLayer& was, const PlacedLayer& is, PlacedLayer& own, bool isDrawn) {
    if (was.map >= merge.base.maps.size() || was.index >= merge.base.maps[was.map].layers.size()) return;
    const TileMap& oldMap = merge.base.maps[was.map];
    const TileMap& newMap = merge.fresh.maps[is.map];
    const auto originalOf = [](const MapLayer& layer, const Shared<std::vector<u32>>& cells) {
        return CellEdits::Original{layer.area, cells ? &*cells : nullptr};
    };
    const MapLayer& old = oldMap.layers[was.index];
    const MapLayer& now = newMap.layers[is.index];
    // What the boot drew by chance counts as play's own edits.
    const CellEdits none;
    own.cells = mergedCells({isDrawn ? none : was.cells, originalOf(old, old.cells)},
        {isDrawn ? none : is.cells, originalOf(now, now.cells)}, own.cells,
        [&](u32 code) { return renumbered({code}, oldMap, newMap); });
    own.values = mergedCells({isDrawn ? none : was.values, originalOf(old, old.values)},
        {isDrawn ? none : is.values, originalOf(now, now.values)}, own.values, asItIs);
    own.map = is.map;
    own.index = is.index;
}

/// A map that was placed after the boot may use templates that the boot did not define, so its new objects are made
/// in the saved World itself.
void placeNewObjects(Merge& merge, Id<Thing> id, const TileMap& was, const TileMap& is, std::vector<Id<Thing>> things) {
    const std::vector<const MapObject*> old = objectsOf(was);
    const std::vector<const MapObject*> now = objectsOf(is);
    const Alignment found = alignObjects(was, is);
    std::vector<bool> isOld(now.size());
    std::vector<Id<Thing>>& objects = merge.tick.part<PlacedMap>(id).objects;
    for (size_t i = 0; i < old.size(); ++i) {
        const bool stays = found[i] != unaligned && old[i]->kind == now[found[i]]->kind;
        if (stays) isOld[found[i]] = true;
        if (i >= things.size()) continue;
        if (stays)
            objects[found[i]] = things[i];
        else
            removeThing(merge.tick, things[i]);
    }
    for (size_t i = 0; i < now.size(); ++i) {
        if (!isOld[i]) placeObject(merge.tick, id, is, i);
    }
}

} // namespace

const TileMap* successorOfMap(const TileMap& old, std::span<const TileMap> before, std::span<const TileMap> after) {
    if (const auto same = std::ranges::find(after, old.name, &TileMap::name); same != after.end()) return &*same;
    const TileMap* found = nullptr;
    for (const TileMap& each : after) {
        if (each.area.columns != old.area.columns || each.area.rows != old.area.rows ||
            namesOfLayers(each) != namesOfLayers(old) || std::ranges::count(before, each.name, &TileMap::name) > 0)
            continue;
        if (std::exchange(found, &each)) return nullptr;
    }
    return found;
}

Alignment alignLayers(const TileMap& was, const TileMap& is) {
    const std::vector<const MapLayer*> old = drawnLayersOf(was);
    const std::vector<const MapLayer*> now = drawnLayersOf(is);
    const Likeness likeness = [&](u32 before, u32 after) {
        const double cells = likenessOfCells(*old[before], *now[after]);
        const double name = likenessOfTexts(old[before]->name, now[after]->name);
        const bool mayBeRenamed = old[before]->sort == now[after]->sort &&
                                  (cells >= 0.5 || name >= 0.5 || old.size() == now.size());
        return mayBeRenamed ? 0.1 + 0.5 * cells + 0.4 * name : 0;
    };
    return align(namesOfLayers(was), namesOfLayers(is), likeness, Moves::Followed);
}

Alignment alignObjects(const TileMap& was, const TileMap& is) {
    const std::vector<const MapObject*> old = objectsOf(was);
    const std::vector<const MapObject*> now = objectsOf(is);
    const auto identitiesOf = [](const std::vector<const MapObject*>& objects) {
        std::vector<u64> identities;
        for (const MapObject* each : objects) {
            identities.push_back(!each->id.isNil()     ? hashValue(Datum::describe(), &each->id)
                                 : !each->name.empty() ? hashBytes(each->name)
                                                       : hashValue(MapObject::describe(), each));
        }
        return identities;
    };
    const Likeness likeness = [&](u32 before, u32 after) {
        const MapObject& a = *old[before];
        const MapObject& b = *now[after];
        if (!a.id.isNil() || a.kind != b.kind || a.name != b.name) return 0.0;
        return a.x == b.x && a.y == b.y ? 1 : 0.1;
    };
    return align(identitiesOf(old), identitiesOf(now), likeness, Moves::Followed);
}

bool isAsPlaced(const Pairing& played, Value map) {
    const auto* was = partOf<PlacedMap>(played.first, map);
    const auto* own = partOf<PlacedMap>(played.second, played.after(map).value_or(Value()));
    return was && own && was->index == own->index &&
           (was->layers.empty() || own->layers.empty() ||
               played.same(Id<Thing>::describe(), was->layers.data(), own->layers.data()));
}

void mergeMaps(Merge& merge, const std::unordered_set<u64>& laterMaps, const Chance& chance) {
    Tick& tick = merge.tick;
    std::vector<std::pair<Value, Value>> maps;
    std::unordered_set<u64> done;
    for (const auto& [was, is] : merge.edits.pairs) {
        const Value own = merge.played.after(was).value_or(Value());
        if (isAsPlaced(merge.played, was) && done.insert(own.bits).second) maps.emplace_back(was, is);
        if (auto* layer = partOf<PlacedLayer>(merge.saved, own); layer && done.insert(own.bits).second) {
            const Value part = merge.fresh.contentsOf(is).as<Thing>()->part;
            mergeLayer(merge, *partOf<PlacedLayer>(merge.base, was), *partOf<PlacedLayer>(merge.fresh, is), *layer,
                chance.keeps(part, hashBytes("cells")) || chance.keeps(part, hashBytes("values")));
        }
    }
    for (const auto& [is, copy] : merge.importer.copied) done.insert(copy.bits);
    tick.play.things.forEach([&](Id<Thing> id, const Thing& thing) {
        if (done.contains(tick.handleOf(id).bits)) return;
        if (auto* layer = tick.play.objects.get<PlacedLayer>(thing.part)) layer->map = ~0U;
        if (const auto* map = tick.play.objects.get<PlacedMap>(thing.part); map && !map->file.isNil())
            raise("it shows the map '{:.64}', which the game no longer has", tick.memory.text(map->file));
    });

    for (const auto& [was, is] : maps) {
        const PlacedMap& old = *partOf<PlacedMap>(merge.base, was);
        const PlacedMap& now = *partOf<PlacedMap>(merge.fresh, is);
        const Id<Thing> id{idOf(*merge.played.after(was))};
        PlacedMap& own = tick.part<PlacedMap>(id);
        own.tints = mergedCells({old.tints, {}}, {now.tints, {}}, own.tints, asItIs);
        own.hidden = mergedCells({old.hidden, {}}, {now.hidden, {}}, own.hidden, asItIs);
        own.index = now.index;
        std::vector<Id<Thing>> things = own.objects;
        merge.importer.copy(typeOf<std::vector<Id<Thing>>>(), &own.layers, &now.layers);
        merge.importer.copy(typeOf<std::vector<Id<Thing>>>(), &own.objects, &now.objects);
        if (laterMaps.contains(is.bits))
            placeNewObjects(merge, id, merge.base.maps[old.index], merge.fresh.maps[now.index], std::move(things));
    }
}

} // namespace clew::update
