#pragma once

// The kit's content: templates for the generator.

#include "content/content.h"

namespace clew::platformer {

enum class Side : u8 { Left, Right, Top, Bottom };
const Type& describe(Side);

/// The [door] tag.
struct Door {
    std::string letter;
    Side side = Side::Left;
    std::string open = ".";
    std::string closed = "#";
    static const Type& describe();
};

/// The [marker] tag.
struct Marker {
    std::string letter;
    std::string kind;
    double chance = 1;
    std::string tile = ".";
    static const Type& describe();
};

/// The [room] tag.
struct Room {
    std::string id;
    u32 difficulty = 1;
    bool mirrors = true;
    std::string cells;
    Place place;

    /// Each cell's letter, row by row.
    [[nodiscard]] std::vector<std::vector<std::string_view>> letters() const;
    static const Type& describe();
};

struct Rooms {
    std::vector<Door> doors;
    std::vector<Marker> markers;
    std::vector<Room> list;

    /// Rooms must be of one size, and their letters known.
    void check(const Content& content, Diagnostics& problems) const;
    static const Type& describe();
};

} // namespace clew::platformer
