#pragma once

#include "core/describe/any.h"
#include "core/describe/type_table.h"
#include "core/serialise/serialiser.h"

namespace clew {

/// Reads what another build packed by position. Fields and choices go by name: a field that is gone is passed over, and
/// a new one has its default.
class StoredReader : public Deserialiser {
public:
    /// With no type table, the bytes are this build's own.
    StoredReader(ByteReader& reader, const TypeTable* types) : Deserialiser(reader), types_(types) {}

    /// Reads what the type table has under `name`. With no type, or one of another form, it is only passed over.
    void read(std::string_view name, const Type* type, void* object);

protected:
    /// An Integer whose type has a `role` has been read. Such a number may mean something else in this build.
    virtual void translate(const Type& /*type*/, void* /*object*/) {}

private:
    using StoredType = TypeTable::StoredType;
    struct Plan {
        Any initial;
        std::vector<const Field*> fields; ///< For each stored one, or null.
    };

    void read(const StoredType& stored, const Type* type, void* object);
    void readNumber(const StoredType& stored, const Type* type, void* object);
    void readRecord(const StoredType& stored, const Type* type, void* object);
    void readList(const StoredType& stored, const Type* type, void* object);
    void readAny(Any* any);
    const Plan& planFor(const StoredType& stored, const Type& type);
    [[nodiscard]] bool fits(const StoredType& stored, const Type& type) const;

    const TypeTable* types_;
    std::map<std::pair<const StoredType*, const Type*>, Plan> plans_;
    int depth_ = 0;
};

} // namespace clew
