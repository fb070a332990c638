#pragma once

#include "core/describe.h"
#include "core/memory/large_pages.h"

namespace clew {

/// Names one entity in a Pool. Once the entity is gone, the id finds nothing, even if its slot is reused.
template <class T> struct Id : RawId {
    static const Type& describe() {
        static const Type type = [] {
            Type id = detail::basics<Id>("id", "", Form::Id);
            id.element = &typeOf<T>;
            return id;
        }();
        return type;
    }
};

/// Ids must fit inside a script value.
constexpr u32 idIndexBits = 22;
constexpr u32 idGenerationBits = 18;
/// A slot that has come to this is never used again, since its next id would be one that it has had.
constexpr u32 lastGeneration = (1U << idGenerationBits) - 2;

/// Refuses a pool from outside whose bookkeeping does not add up.
void checkPool(size_t items, const std::vector<u32>& generations, const std::vector<u32>& free, u32 spent);

/// Entities side by side in one array. Which slot a new one takes depends only on what was added and removed.
template <class T> class Pool {
public:
    /// May move the others, so look them up again afterwards.
    Id<T> add(T item) {
        auto index = static_cast<u32>(items_.size());
        if (free_.empty()) {
            if (index >> idIndexBits) raise("there are too many at once: the limit is {}", 1U << idIndexBits);
            makeRoom(items_, items_.size() + 1);
            items_.push_back(std::move(item));
            generations_.push_back(0);
        } else {
            index = free_.back();
            free_.pop_back();
            items_[index] = std::move(item);
        }
        ++generations_[index];
        return idAt(index);
    }

    void remove(RawId id) {
        if (!find(id)) return;
        items_[id.index] = T();
        generations_[id.index] = std::min(id.generation + 1, lastGeneration);
        if (generations_[id.index] == lastGeneration)
            ++spent_;
        else
            free_.push_back(id.index);
    }

    T* find(RawId id) {
        const bool lives = id.index < generations_.size() && generations_[id.index] == id.generation &&
                           (id.generation & 1);
        return lives ? &items_[id.index] : nullptr;
    }
    [[nodiscard]] const T* find(RawId id) const { return const_cast<Pool*>(this)->find(id); }

    /// Slots run from 0 to slots(). An empty one holds a default T.
    [[nodiscard]] u32 slots() const { return static_cast<u32>(generations_.size()); }
    [[nodiscard]] bool occupied(u32 index) const { return (generations_[index] & 1) != 0; }
    [[nodiscard]] Id<T> idAt(u32 index) const { return {{index, generations_[index]}}; }
    T& operator[](u32 index) { return items_[index]; }
    const T& operator[](u32 index) const { return items_[index]; }
    /// For code that does what `find` does by itself.
    T* items() { return items_.data(); }
    [[nodiscard]] const u32* generations() const { return generations_.data(); }
    [[nodiscard]] size_t size() const { return items_.size() - free_.size() - spent_; }

    /// Starts to load an item's first cache lines. Any index is harmless. GCC drops the call unless it is inlined.
    template <size_t Lines> [[gnu::always_inline]] void prefetch(u32 index) const {
#ifdef __wasm__
        // There is no such instruction here. But loads whose values nothing needs overlap, if they come together.
        constexpr u32 together = 32;
        if (index % together != 0) return;
        for (const u32 end = std::min(index + together, slots()); index < end; ++index) {
            const auto* item = reinterpret_cast<const volatile char*>(&items_[index]);
            for (size_t line = 0; line < Lines; ++line) static_cast<void>(item[line * 64]);
        }
#else
        const uintptr_t item = reinterpret_cast<uintptr_t>(items_.data()) + index * sizeof(T);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the end, where no pointer can be.
        for (size_t line = 0; line < Lines; ++line) __builtin_prefetch(reinterpret_cast<const void*>(item + line * 64));
#endif
    }

    /// Calls `visit(id, item)` in slot order. It may add and remove, after which its `item` is stale.
    template <class Visit> void forEach(Visit visit) {
        for (u32 index = 0, end = slots(); index < end; ++index) {
            if (occupied(index)) visit(idAt(index), items_[index]);
        }
    }
    template <class Visit> void forEach(Visit visit) const {
        const_cast<Pool*>(this)->forEach([&](Id<T> id, const T& item) { visit(id, item); });
    }

    static const Type& describe() {
        static const Type type = record<Pool>("Pool", "",
            {internal("items", &Pool::items_), internal("generations", &Pool::generations_),
                internal("free", &Pool::free_), internal("spent", &Pool::spent_)},
            {}, {.check = [](const void* self) {
                const auto& pool = *static_cast<const Pool*>(self);
                checkPool(pool.items_.size(), pool.generations_, pool.free_, pool.spent_);
            }});
        return type;
    }

private:
    std::vector<T> items_;
    std::vector<u32> generations_;
    std::vector<u32> free_;
    u32 spent_ = 0; ///< How many slots are at their last generation.
};

} // namespace clew
