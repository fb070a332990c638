#pragma once

#include "core/memory/name_index.h"
#include "sim/basics.h"

namespace clew {

/// Script data by key, kept outside any script heap.
class Document {
public:
    struct Entry {
        std::string key;
        std::string data;   ///< As a DataWriter wrote it.
        bool isSum = false; ///< It was last changed by adding, so another copy's additions count too.
        static const Type& describe();
    };

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    /// Null if there is none.
    const Entry* find(std::string_view key);
    Value get(Tick& tick, std::string_view key);
    /// Nil removes the key. False if nothing changed. Refuses what is not data.
    bool set(Tick& tick, std::string_view key, Value value, bool isSum = false);
    /// An entry with no data removes its key.
    void put(Entry entry);

    /// Takes the changes that led from `base` to `other`, but for keys that this has changed too. Sums take both.
    void merge(Document& base, Document& other);
    static const Type& describe();

private:
    [[nodiscard]] NameIndex::NameAt keyAt() const;
    u64& size();

    std::vector<Entry> entries_;
    NameIndex index_;
    Cache<u64> size_;
};

} // namespace clew
