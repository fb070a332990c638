#include "core/describe/caller.h"

#include "core/describe.h"
#include "core/diagnostic.h"

namespace clew {

const void* Caller::definition(const Type& type, std::string_view id) {
    if (const void* found = findDefinition(type, id)) return found;
    std::vector<std::string_view> ids;
    for (const void* each : definitions(type)) ids.push_back(idOfDefinition(type, each).value_or(""));
    raise("there is no {} '{:.64}'{}", type.name, id, suggestion(id, ids));
}

std::optional<std::string_view> idOfDefinition(const Type& type, const void* definition) {
    const Field* field = type.findField("id");
    if (!field) return std::nullopt;
    return *static_cast<const std::string*>(field->in(definition));
}

Type detail::heldType(const Type& object) {
    Type type = basics<Ref>(object.name, "", Form::Ref);
    type.held = &object;
    return type;
}

const Type& Limit::describe() {
    static const Type type = record<Limit>("number", "", {internal("most", &Limit::most).range(0)});
    return type;
}

} // namespace clew
