#pragma once

#include "luawe/code/bytecode.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace clew::luawe {

class Outline;

/// A local, by its file and the token of its name.
struct LocalId {
    u32 file = 0;
    u32 declaredAt = 0;

    [[nodiscard]] u64 key() const { return u64{file} << 32 | declaredAt; }
    bool operator==(const LocalId&) const = default;
};

struct NodeId {
    u32 file = 0;
    Extent extent;
    bool isUnchanged = true;   ///< But for the names of locals.
    bool isRearranged = false; ///< It is a call with a list of texts, some of which have changed their positions.
};

/// An expression in a constructor that can be worked out for a table that exists already.
struct Initial {
    // It begins with one of these. With none it is an empty table.
    std::optional<Constant> constant;
    std::optional<LocalId> local;  ///< One of a file's own.
    std::string sibling;           ///< The key of another field of the table.
    std::vector<std::string> path; ///< The fields that it then reads.

    bool operator==(const Initial&) const = default;
};

/// The keys that a constructor of the old code gave a table, and how it has changed.
struct Constructor {
    struct Field {
        std::string key;
        Initial value;
        std::optional<Initial> former; ///< Nothing if the field is new.
    };

    std::vector<std::string> keys;
    std::vector<std::string> newKeys; ///< What each is called now.
    std::vector<Field> changed;
};

/// From a field's old name to its new one.
using Renames = std::map<std::string, std::string, std::less<>>;

/// Old statements, without a loop around them, whose order has changed.
struct Reordering {
    Extent extent;
    bool isInFile = false; ///< They are the file's own, and in no function.
};

/// What became of the parts of one old file. A part that is not listed is gone.
struct Matches {
    struct Global {
        u32 file = 0;
        std::string name;
    };

    /// Both by Extent::key.
    std::unordered_map<u64, NodeId> functions;
    std::vector<std::pair<u64, NodeId>> nodes; ///< In order.
    std::unordered_map<u32, LocalId> locals;
    std::map<std::string, Global, std::less<>> globals;
    std::vector<Constructor> constructors; ///< None unless one of the game's has changed.
    /// Those whose new names the old files never had. Only the first file lists them.
    Renames fields;
    std::vector<Reordering> reorderings; ///< In order.
};

/// Compares old files with new ones, by names first and then by likeness. Files are numbered by their place in `after`.
std::vector<Matches> matchSources(std::deque<Outline>& before, std::deque<Outline>& after);

} // namespace clew::luawe
