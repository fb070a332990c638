#pragma once

#include "luawe/heap/memory.h"

namespace clew::luawe {

class Vm;

/// A host's commonest objects, side by side in one array, which compiled code reads and writes in place. A handle names
/// the one at its index for as long as their generations are the same, and odd.
struct Records {
    char* items = nullptr;
    const u32* generations = nullptr;
    u32 count = 0;
    u32 reportsEach = 0;        ///< Whether the host wants `recordChanged`.
    const u8* kinds = nullptr;  ///< For each kind of handle, whether it names a record.
    bool* hasChanged = nullptr; ///< Set whether it does or not.
};

/// A Value in every record, for which `peek` and `poke` do nothing but read and write.
struct RecordField {
    u32 stride = 0;
    u32 offset = 0;
    bool takesNumbers = false; ///< Or else it is only read.
    bool notifies = false;
    double min = 0;
    double max = 0;
};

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
    /// takes more than that. They count no work, so what they give must not depend on the hint.
    virtual Value peek(Value /*handle*/, Value /*key*/, u8& /*hint*/) { return {}; }
    virtual bool poke(Value /*handle*/, Value /*key*/, Value /*value*/, u8& /*hint*/) { return false; }
    /// They stay as they are until a native or `get` or `set` is next called.
    virtual void showRecords(Records& /*records*/) {}
    /// The same for every host of one Program.
    virtual std::optional<RecordField> recordField(Value /*key*/) { return std::nullopt; }
    virtual void recordChanged(Value /*handle*/) {}
    virtual std::string_view typeName(Value /*handle*/) { return "userdata"; }
    /// Whether two handles that differ still stand for equal values. It neither refuses nor touches the Memory.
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
