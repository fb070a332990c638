#pragma once

#include "debug/looking/variables.h"

namespace clew::debug {

/// What a data breakpoint watches, in terms that hold through a whole run.
struct Target {
    enum class Sort : u8 {
        Global,
        Local,  ///< One that is in a register.
        Entity, ///< Inside a thing, a task or a singleton, whose handle is the same whenever a tick is run.
        Object, ///< Inside a table, a cell or a native object, whose place in the heap is not; see Identity.
    };
    struct Key {
        Value value; ///< A number or a boolean, or nil for the text.
        std::string text;
    };

    Sort sort = Sort::Global;
    std::string name; ///< For the author.
    Value holder;
    std::vector<Key> keys; ///< The way from the holder.

    // Of a global or a local.
    std::string script;
    std::string variable;
    u64 digest = 0; ///< Of the script.
    u32 declaredAt = 0;
    FrameId frame;
};

/// What a target has in it. One that is not there has nil.
struct Reading {
    Value value;
    std::string text; ///< In place of the value, for what scripts get only as a copy.
    bool operator==(const Reading&) const = default;

    static Reading of(Tick& tick, Value value);
    [[nodiscard]] std::string summary(Tick& tick) const;
};

/// It runs no script, makes nothing in the heap, and counts no work.
Reading readThrough(Tick& tick, Value holder, std::span<const Target::Key> keys);
/// Whether that can read the member, and whether it gives the very value that a script would get.
bool canWatch(const Member& member);
bool isHeldInPlace(const Member& member);

} // namespace clew::debug
