#pragma once

// Maps across an update. A layer is known by its name and an object by its id, and each cell is merged alone.

#include "core/align.h"
#include "sim/basics.h"

#include <unordered_set>

namespace clew {
struct TileMap;
}

namespace clew::update {

class Chance;
class Merge;
class Pairing;

/// The one of that name or, if it was renamed, the only new one with its size and its layers. Null if there is none.
const TileMap* successorOfMap(const TileMap& old, std::span<const TileMap> before, std::span<const TileMap> after);
/// By their positions in PlacedMap's `layers` and `objects`.
Alignment alignLayers(const TileMap& was, const TileMap& is);
Alignment alignObjects(const TileMap& was, const TileMap& is);

/// Whether a map of the base still has the layers and the objects that the boot gave it, and not another file's.
bool isAsPlaced(const Pairing& played, Value map);

/// Refuses a saved World that shows a map which the game no longer has.
void mergeMaps(Merge& merge, const std::unordered_set<u64>& laterMaps, const Chance& chance);

} // namespace clew::update
