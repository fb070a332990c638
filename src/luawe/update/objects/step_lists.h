#pragma once

#include "core/align.h"
#include "luawe/update/objects/initial.h"

namespace clew::luawe {

/// A list of steps that the old code writes out, as for Step.seq, and what has become of it.
struct StepList {
    struct Item {
        std::optional<Initial> value;
        std::vector<Extent> functions; ///< Those that are written in it.
        u64 shape = 0;                 ///< Of its tokens, but for those functions.
        bool holdsList = false;        ///< That is a StepList of its own.
    };

    u32 script = 0;
    Extent extent;
    std::vector<Item> before;
    std::vector<Item> after;
    Alignment moves;
    LocalId place; ///< In the new code: its file, and the byte that it is at.
};

void addStepLists(std::vector<StepList>& lists, const FileIn& file, const TwinFinder& twinOf);

/// The locals that a step keeps: what Step.tween moves, or all that Step.call was given. The others are null.
std::vector<const Initial*> localsKeptBy(const StepList::Item& item);

class Program;
/// Whether a new step needs a local that none of the old ones has kept.
bool lacksLocal(const Program& program, const StepList& list);

} // namespace clew::luawe
