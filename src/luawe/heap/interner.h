#pragma once

#include "luawe/heap/heap.h"

namespace clew::luawe {

/// The set of every string in a heap.
class Interner {
public:
    Value intern(Heap& heap, std::string_view text);
    /// Nil when the heap has no such string.
    [[nodiscard]] Value find(const Heap& heap, std::string_view text) const;
    /// Forgets the strings that the coming sweep will free.
    void dropUnmarked(const Heap& heap);
    [[nodiscard]] u64 bytes() const { return slots_.size() * sizeof(Slot); }

private:
    struct Slot {
        u32 offset = 0;
        u32 hash = 0;
    };

    [[nodiscard]] size_t locate(const Heap& heap, std::string_view text, u32 hash) const;
    void rebuild(size_t size);

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    u32 count_ = 0;
};

} // namespace clew::luawe
