#pragma once

#include "core/describe/type.h"

#include <utility>

namespace clew {

/// Owns one object of any described type, and copies as a value. Assigning over an object of the same type
/// reuses its storage.
class Any {
public:
    Any() = default;
    explicit Any(const Type& type);
    Any(const Any& other) { *this = other; }
    Any(Any&& other) noexcept { swap(other); }
    Any& operator=(const Any& other);
    Any& operator=(Any&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Any();

    template <class T> static Any of(T object) {
        Any any(T::describe());
        *static_cast<T*>(any.data_) = std::move(object);
        return any;
    }

    explicit operator bool() const { return type_ != nullptr; }
    [[nodiscard]] const Type* type() const { return type_; }
    [[nodiscard]] void* data() { return data_; }
    [[nodiscard]] const void* data() const { return data_; }

    /// Null unless it holds a T.
    template <class T> T* as() { return type_ == &T::describe() ? static_cast<T*>(data_) : nullptr; }
    template <class T> [[nodiscard]] const T* as() const { return const_cast<Any*>(this)->as<T>(); }

    static const Type& describe();

private:
    void swap(Any& other) noexcept {
        std::swap(type_, other.type_);
        std::swap(data_, other.data_);
    }

    const Type* type_ = nullptr;
    void* data_ = nullptr;
};

} // namespace clew
