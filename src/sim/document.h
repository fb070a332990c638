#pragma once

#include "sim/basics.h"

namespace clew {

/// Script data by key, kept outside any script heap.
struct Document {
    struct Entry {
        std::string key;
        std::string data; ///< As a DataWriter wrote it.
        static const Type& describe();
    };
    std::vector<Entry> entries;

    Value get(Tick& tick, std::string_view key) const;
    /// Nil removes the key. False if nothing changed. Refuses what is not data.
    bool set(Tick& tick, std::string_view key, Value value);
    static const Type& describe();
};

} // namespace clew
