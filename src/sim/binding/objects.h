#pragma once

#include "luawe/heap/memory.h"
#include "sim/basics.h"

namespace clew {

/// The native objects that scripts can hold, such as events and colours. The script collector frees them.
/// Their handles have generation 0, which no entity's has.
class Objects {
public:
    struct Object {
        Any value;
        /// A copy that was read from a member of `owner`, as in `thing.color`, writes its changes back.
        Ref owner;
        u16 member = 0;
        bool marked = false;
    };

    Value add(luawe::Memory& memory, u32 kind, Any value);

    /// Null unless it is an object's handle.
    [[nodiscard]] Object* find(Value handle) {
        const luawe::Handle parts = handle.asHandle();
        return handle.isHandle() && parts.generation == 0 && parts.index < slots_.size() ? &slots_[parts.index]
                                                                                         : nullptr;
    }
    [[nodiscard]] const Object* find(Value handle) const { return const_cast<Objects*>(this)->find(handle); }

    /// Null unless it is a T. The pointer stays good for as long as something holds the handle.
    template <class T> [[nodiscard]] T* get(Value handle) {
        Object* object = find(handle);
        return object ? object->value.as<T>() : nullptr;
    }
    template <class T> [[nodiscard]] const T* get(Value handle) const {
        return const_cast<Objects*>(this)->get<T>(handle);
    }

    /// Garbage is among them.
    template <class T, class Visit> void forEach(Visit visit) {
        for (Object& object : slots_) {
            if (T* each = object.value.as<T>()) visit(*each);
        }
    }

    [[nodiscard]] size_t slots() const { return slots_.size(); }
    [[nodiscard]] u64 bytes() const;

    void mark(luawe::Memory& memory, Value handle);
    /// The engine stores into objects with no barrier, so those that are marked already are looked at again.
    void shadeMarked(luawe::Memory& memory) const;
    void sweep();

private:
    std::vector<Object> slots_;
    std::vector<u32> free_;
};

/// Shades every script value in a described object.
void shadeRefs(luawe::Memory& memory, const Type& type, const void* object);

} // namespace clew
