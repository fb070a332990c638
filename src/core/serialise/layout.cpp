#include "core/serialise/layout.h"

#include "core/bytes/hash.h"

#include <unordered_map>

namespace clew {
namespace {

/// Whether two objects of the type with the same bytes are equal, and the other way round.
bool isPlain(const Type& type) {
    if (type.form != Form::Record)
        return type.form != Form::String && type.form != Form::List && type.form != Form::Any;
    u32 covered = 0;
    for (const Field& field : type.fields) {
        if (field.saved() && isPlain(field.type())) covered += field.type().size;
    }
    return covered == type.size;
}

} // namespace

const Layout& Layout::of(const Type& record) {
    thread_local std::unordered_map<const Type*, Layout> layouts;
    Layout& layout = layouts[&record];
    if (layout.type) return layout;
    layout = {&record, Any(record)};
    for (const Field& field : record.fields) {
        if (!field.saved()) continue;
        layout.slots.push_back({&field, &field.type(), field.offset, isPlain(field.type()) ? field.type().size : 0,
            static_cast<u32>(hashBytes(field.name)) | 1});
    }
    layout.slotsByName = layout.slots;
    std::ranges::stable_sort(layout.slotsByName, {}, [](const Slot& slot) { return slot.field->name; });
    CLEW_ASSERT(layout.slots.size() <= slotLimit, "a record has too many saved fields");
    return layout;
}

} // namespace clew
