#pragma once

#include "luawe/heap/memory.h"

namespace clew::luawe {

class Vm;

/// What the language needs from the program around it. A host with no objects of its own needs only `print`.
class Host {
public:
    Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    virtual void print(std::string_view line) = 0;

    /// `hint` is a byte of the instruction that the host may use to remember where it found the key.
    virtual Value get(Value /*handle*/, Value /*key*/, u8& /*hint*/) { return {}; }
    virtual void set(Value /*handle*/, Value /*key*/, Value /*value*/, u8& /*hint*/) {}
    /// Shortcuts for the same two, which neither refuse nor touch the Memory. They give nil and false to say that it
    /// takes more than that.
    virtual Value peek(Value /*handle*/, Value /*key*/, u8 /*hint*/) { return {}; }
    virtual bool poke(Value /*handle*/, Value /*key*/, Value /*value*/, u8 /*hint*/) { return false; }
    virtual std::string_view typeName(Value /*handle*/) { return "userdata"; }
    /// Whether two handles that differ still stand for equal values.
    virtual bool equal(Value /*a*/, Value /*b*/) { return false; }
    virtual std::string toString(Value handle) { return std::string(typeName(handle)); }

    /// Around each call of a native that the Vm is `watching`.
    virtual void beforeNative() {}
    virtual void afterNative() {}
    /// The host has put a Break at this instruction. It either puts the old one back, which then runs, or gives false
    /// to stop the running task there for good. The task must be one that can wait.
    virtual bool atBreak(u32 /*pc*/) { raise("the code is corrupt"); }

    /// Whether the running task's own thread may stop by coroutine.yield, since something could resume it.
    virtual bool letsTaskYield() { return false; }

    /// Shades every value that the host holds, and returns about how many bytes that looked at. It is called
    /// as marking starts and again as it ends, so the host's own stores need no barrier.
    virtual u64 shadeRoots(Memory& /*memory*/) { return 0; }
    /// A handle has been reached, perhaps not for the first time.
    virtual void scan(Memory& /*memory*/, Value /*handle*/) {}
    /// Frees the objects that were not reached, and returns how many bytes the others take.
    virtual u64 sweep() { return 0; }
};

} // namespace clew::luawe
