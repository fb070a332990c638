#pragma once

#include "core/base.h"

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

private:
    struct Box {
        explicit Box(T initial) : value(std::move(initial)) {}
        T value;
        std::atomic<u64> hash = 0;
    };
    std::shared_ptr<Box> box_;
};

} // namespace clew
