#pragma once

#include <memory>

namespace clew {

/// Something that is worked out from the rest of its owner, to find things sooner. It is never described, and a copy of
/// the owner begins without it. So neither a result nor the work that is counted may depend on whether it is there.
template <class T> class Cache {
public:
    Cache() = default;
    Cache(const Cache& /*other*/) noexcept {}
    Cache(Cache&&) noexcept = default;
    Cache& operator=(const Cache& other) noexcept {
        if (this != &other) drop();
        return *this;
    }
    Cache& operator=(Cache&&) noexcept = default;
    ~Cache() = default;

    /// Null until it is made.
    [[nodiscard]] T* get() const { return held_.get(); }
    T& make() { return *(held_ = std::make_unique<T>()); }
    void drop() { held_.reset(); }

private:
    std::unique_ptr<T> held_;
};

} // namespace clew
