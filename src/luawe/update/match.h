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

/// From an old name or text to its new one.
using Renames = std::map<std::string, std::string, std::less<>>;
/// One that has become two different things is left with an empty one.
void noteRename(Renames& renames, std::string_view from, std::string_view to);

/// Old statements whose order has changed.
struct Reordering {
    Extent extent;
    bool isInFile = false; ///< They are the file's own, and in no function.
    bool isInLoop = false;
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
    std::vector<Reordering> reorderings; ///< In order.
};

struct Comparison {
    std::vector<Matches> files; ///< For each old one.
    Renames fields;             ///< Those whose new names the old files never had.
    Renames uses;               ///< What the uses of any field suggest that it is called now.
    Renames texts;              ///< The strings that have been edited.
    /// From each old table constructor, call, function and joined text in the syntax trees to the new one, and its
    /// file.
    std::unordered_map<const void*, std::pair<u32, const void*>> twins;
};

/// Compares old files with new ones, by names first and then by likeness. Files are numbered by their place in `after`.
Comparison matchSources(std::deque<Outline>& before, std::deque<Outline>& after);

} // namespace clew::luawe
