#pragma once

// Script values as bytes. An object is numbered when it is first met and its contents follow later, in that
// order. So the bytes depend on what scripts can reach and on nothing else, and no chain is too long to walk.

#include "core/packing.h"
#include "luawe/program.h"

namespace clew::luawe {

class ValuePacker : public Packer {
public:
    ValuePacker(ByteWriter& writer, const Memory& memory, const Program& program);

    /// The globals and the modules.
    void packScripts();
    /// Those, and math.random.
    void packRoots();
    void packValue(Value value);
    /// Writes the contents of every object met so far. Call it last.
    void finish();

protected:
    void packRef(Ref ref) override { packValue(ref); }
    /// Returns true if the handle has contents, which packContents is then asked for in their turn.
    virtual bool packHandle(Value /*handle*/) { return false; }
    virtual void packContents(Value /*handle*/) {}
    /// The room that a table needs, and later what it holds.
    virtual void packShape(const Table& table);
    virtual void packTable(const Table& table);

private:
    void packObject(Value object);
    void defer(Value object);
    void packThread(const Thread& thread);

    const Memory& memory_;
    const Program& program_;
    std::vector<u32> numbers_; ///< For each granule of the heap, its object's number plus one.
    u32 count_ = 0;
    std::vector<Value> deferred_;
    std::vector<std::string> paths_; ///< Where each deferred object was met, when there is a trail.
};

/// Whatever the bytes are, it either refuses or makes values that the VM can safely run with.
class ValueUnpacker : public Unpacker {
public:
    ValueUnpacker(ByteReader& reader, Memory& memory, const Program& program);

    void unpackRoots();
    Value unpackValue();
    void finish();

protected:
    Ref unpackRef(Holds holds) override;
    virtual Value unpackHandle() { refuse("it holds an object that this program does not have"); }
    virtual void unpackContents(Value /*handle*/) {}
    /// For a handle that has contents.
    void defer(Value object) { deferred_.push_back({object}); }

private:
    struct Deferred {
        Value object;
        u32 entries = 0;
    };

    Value unpackObject(u8 code);
    u32 promised();
    void unpackTable(Value table, u32 entries);
    void unpackThread(Value thread);

    Memory& memory_;
    const Program& program_;
    std::vector<Value> objects_;
    std::vector<Deferred> deferred_;
    u64 unpromised_; ///< Objects are made before their contents are read, so their sizes must fit in the bytes.
};

} // namespace clew::luawe
