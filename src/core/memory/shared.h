#pragma once

#include "core/describe.h"

#include <atomic>
#include <memory>

namespace clew {

/// A large value that rarely changes. Copies share it until one of them is edited. This is the only
/// pointer that a World may hold.
template <class T> class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : box_(std::make_shared<Box>(std::move(value))) {}

    explicit operator bool() const { return box_ != nullptr; }
    const T& operator*() const { return box_->value; }
    const T* operator->() const { return &box_->value; }

    T& edit() {
        if (box_.use_count() > 1) box_ = std::make_shared<Box>(box_->value);
        box_->hash = 0;
        return box_->value;
    }

    /// `compute(value)` runs at most once for each version of the value.
    template <class Compute> u64 hash(Compute compute) const {
        if (box_->hash == 0) box_->hash = compute(box_->value);
        return box_->hash;
    }

    /// As a list of at most one, which is unshared only when it is read in.
    static const Type& describe() {
        static const Type type = [] {
            Type list = detail::basics<Shared>("list", "", Form::List);
            list.element = &typeOf<T>;
            list.list = {
                .size = [](const void* self) -> size_t { return static_cast<const Shared*>(self)->box_ ? 1 : 0; },
                .data = [](void* self) -> void* { return &static_cast<Shared*>(self)->box_->value; },
                .resize =
                    [](void* self, size_t size) {
                        if (size > 1) raise("expected at most one value, got {}", size);
                        *static_cast<Shared*>(self) = size == 0 ? Shared() : Shared(T());
                    },
                .optional = true,
                .shared = true};
            return list;
        }();
        return type;
    }

private:
    struct Box {
        explicit Box(T initial) : value(std::move(initial)) {}
        T value;
        std::atomic<u64> hash = 0;
    };
    std::shared_ptr<Box> box_;
};

} // namespace clew
