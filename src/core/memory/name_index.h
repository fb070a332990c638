#pragma once

#include "core/base.h"
#include "core/memory/cache.h"

#include <vector>

namespace clew {

/// Finds the items of a list by their names. It follows a list that grows at its end. After any other change, drop it.
class NameIndex {
public:
    static constexpr size_t none = ~size_t{0};
    using NameAt = std::function<std::string_view(size_t position)>;

    /// The position of the last of `count` items that has the name and that `accepts`, if that is given.
    size_t find(size_t count, const NameAt& nameAt, std::string_view name,
        const std::function<bool(size_t position)>& accepts = {});
    /// Before the item at `position` is removed by putting the last in its place.
    void removeBySwap(size_t count, const NameAt& nameAt, size_t position);
    void drop() { chains_.drop(); }

private:
    struct Chains {
        std::vector<u32> heads; ///< These hold positions plus one.
        std::vector<u32> next;

        u32& headOf(std::string_view name);
        void unlink(std::string_view name, size_t position);
    };
    Chains& upToDate(size_t count, const NameAt& nameAt);

    Cache<Chains> chains_;
};

} // namespace clew
