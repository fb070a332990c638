#pragma once

#include "luawe/bytecode.h"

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

/// The keys that a constructor of the old code gave a table, and what it now gives it besides.
struct Constructor {
    /// With neither a constant nor one of a file's own locals, it is an empty table.
    struct Field {
        std::string key;
        std::optional<Constant> constant;
        std::optional<LocalId> local;

        bool operator==(const Field&) const = default;
    };

    std::vector<std::string> keys;
    std::vector<Field> added;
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
    std::vector<Constructor> constructors; ///< None unless one of the game's has grown.
};

/// Compares old files with new ones, by names first and then by likeness. Files are numbered by their place in `after`.
std::vector<Matches> matchSources(std::deque<Outline>& before, std::deque<Outline>& after);

} // namespace clew::luawe
