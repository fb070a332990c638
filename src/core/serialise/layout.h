#pragma once

#include "core/describe/any.h"

namespace clew {

/// A record's saved fields as the packers want them: resolved once, beside a default object to compare with.
struct Layout {
    struct Slot {
        const Field* field;
        const Type* type;
        u32 offset;
        u32 plainSize; ///< Its size if its bytes are all there is to it, or else 0.
        u32 nameHash;
    };
    /// A record packed by position begins with a bit for each slot.
    static constexpr size_t slotLimit = 64;

    const Type* type = nullptr;
    Any defaults;
    std::vector<Slot> slots;
    std::vector<Slot> slotsByName;

    static const Layout& of(const Type& record);
};

} // namespace clew
