#pragma once

// The areas that the editor draws over a scene's picture, which it keeps in MWL. All else about a scene is in a script.

#include "content/mwl/tag.h"
#include "kits/adventure/definitions/definitions.h"

namespace clew::adventure {

struct DrawnPatch {
    std::vector<double> area;
    Condition when;
    static const Type& describe();
};

struct DrawnHotspot {
    std::string name;
    std::vector<double> area;
    std::optional<Vec2> walkTo;
    static const Type& describe();
};

struct DrawnExit {
    std::string to;
    std::vector<double> area;
    std::optional<Vec2> walkTo;
    std::optional<Vec2> arrive;
    static const Type& describe();
};

/// The [outlines] tag.
struct Outlines {
    std::string scene;
    std::vector<DrawnHotspot> hotspots;
    std::vector<DrawnExit> exits;
    std::vector<DrawnPatch> floors;
    std::vector<DrawnPatch> holes;
    Place place;

    /// Before the scene's exits have become hotspots.
    void addTo(Scene& defined) const;
    static const Type& describe();
};

/// The kit's content.
struct Drawings {
    std::vector<Outlines> outlines;
    static const Type& describe();
};

/// From an attribute's numbers: x, y, w, h, or those of three corners or more. Refuses any other count.
Area areaFrom(std::span<const double> numbers);

} // namespace clew::adventure
