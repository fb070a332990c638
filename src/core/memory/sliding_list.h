#pragma once

#include "core/describe/type.h"

#include <algorithm>

namespace clew {

/// A contiguous list, described as a vector is, from which removing costs only the distance to the nearer end.
template <class T> class SlidingList {
public:
    using value_type = T;

    [[nodiscard]] size_t size() const { return items_.size() - first_; }
    [[nodiscard]] const T* begin() const { return items_.data() + first_; }
    [[nodiscard]] const T* end() const { return items_.data() + items_.size(); }

    /// It looks from both ends. The size, if the item is not there.
    [[nodiscard]] size_t positionOf(const T& item) const {
        for (size_t low = 0, high = size(); low < high; ++low) {
            if (begin()[low] == item) return low;
            if (begin()[--high] == item) return high;
        }
        return size();
    }

    void insert(size_t position, const T& item) {
        if (first_ == 0 || position > size() / 2) {
            items_.insert(at(position), item);
            return;
        }
        --first_;
        *std::move(at(1), at(position + 1), at(0)) = item;
    }

    void erase(size_t position) {
        if (position > size() / 2) {
            items_.erase(at(position));
            return;
        }
        std::move_backward(at(0), at(position), at(position + 1));
        if (++first_ <= size()) return;
        items_.erase(items_.begin(), at(0));
        first_ = 0;
    }

    friend ListAccess listAccess(SlidingList* /*tag*/) {
        return {.size = [](const void* list) { return static_cast<const SlidingList*>(list)->size(); },
            .data = [](void* list) -> void* { return const_cast<T*>(static_cast<SlidingList*>(list)->begin()); },
            .resize =
                [](void* list, size_t size) {
                    auto& self = *static_cast<SlidingList*>(list);
                    self.items_.resize(self.first_ + size);
                }};
    }

private:
    auto at(size_t position) { return items_.begin() + static_cast<ptrdiff_t>(first_ + position); }

    std::vector<T> items_;
    size_t first_ = 0; ///< Those before it have been removed.
};

} // namespace clew
