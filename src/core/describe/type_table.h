#pragma once

#include "core/describe/rows.h"
#include "core/describe/type.h"

#include <map>

namespace clew {

/// What a build's descriptions were, as data. With it, any later build reads what that one packed by position.
class TypeTable {
public:
    struct StoredField {
        std::string name;
        u32 type = 0;
        std::string initial; ///< Its default, packed. Empty for one that is always written, and for a Ref.
    };
    struct StoredType {
        std::string name;
        Form form = Form::Record;
        u32 size = 0; ///< Of a Bool, an Integer, a Number or an Id.
        bool isSigned = false;
        u32 element = 0;
        std::vector<std::string> choices;
        std::vector<StoredField> fields;
    };

    TypeTable() = default;
    /// Passes over the rows that are not its own.
    explicit TypeTable(std::span<const Row> rows);

    /// Describes a type and all that it holds. An Any's contents are looked up under their type's name.
    void add(std::string_view name, const Type& type);
    [[nodiscard]] std::string text() const;

    [[nodiscard]] const StoredType& operator[](u32 position) const { return types_[position]; }
    /// Null if nothing was added under that name.
    [[nodiscard]] const StoredType* find(std::string_view name) const;
    /// The same, but it refuses.
    [[nodiscard]] const StoredType& get(std::string_view name) const;

private:
    u32 describe(const Type& type);

    std::vector<StoredType> types_;
    std::map<std::string, u32, std::less<>> named_;
    std::map<const Type*, u32> described_;
};

} // namespace clew
