#include "core/describe/footprint.h"

#include "core/serialise/layout.h"

#include <algorithm>

namespace clew {
namespace {

bool mayOwn(const Type& type) {
    if (type.form != Form::Record)
        return type.form == Form::String || type.form == Form::List || type.form == Form::Any;
    return std::ranges::any_of(Layout::of(type).slots, [](const Layout::Slot& slot) { return slot.plainSize == 0; });
}

} // namespace

u64 ownedBytes(const Type& type, const void* object) {
    u64 bytes = 0;
    if (type.form == Form::String) return static_cast<const std::string*>(object)->size();
    if (type.form == Form::Any) {
        const Any& any = *static_cast<const Any*>(object);
        return any ? any.type()->size + ownedBytes(*any.type(), any.data()) : 0;
    }
    if (type.form == Form::List) {
        const Type& element = type.element();
        const size_t count = type.list.size(object);
        for (size_t i = mayOwn(element) ? 0 : count; i < count; ++i)
            bytes += ownedBytes(element, type.elementOf(object, i));
        return bytes + u64{element.size} * count;
    }
    if (type.form != Form::Record) return 0;
    for (const Layout::Slot& slot : Layout::of(type).slots) {
        if (slot.plainSize == 0) bytes += ownedBytes(*slot.type, slot.field->in(object));
    }
    return bytes;
}

} // namespace clew
