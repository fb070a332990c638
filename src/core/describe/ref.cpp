#include "core/describe/ref.h"

#include "core/describe.h"
#include "core/describe/any.h"

#include <unordered_map>

namespace clew {
namespace {

template <class T> Type refType(std::string_view name, Holds holds) {
    Type type = detail::basics<T>(name, "", Form::Ref);
    type.holds = holds;
    return type;
}

/// The places in a type that may lead to a Ref, with nested records flattened, so that the collector
/// passes over a long list of mostly numeric records quickly.
struct RefMap {
    struct Container {
        u32 offset;
        const Type* type;
    };
    std::vector<u32> refs;
    std::vector<Container> containers;

    void add(const Type& type, u32 offset) {
        if (type.form == Form::Ref) refs.push_back(offset);
        if (type.form == Form::List || type.form == Form::Any) containers.push_back({offset, &type});
        for (const Field& field : type.fields) {
            if (!field.getter) add(field.type(), offset + field.offset);
        }
    }

    static const RefMap& of(const Type& type) {
        thread_local std::unordered_map<const Type*, RefMap> maps;
        const auto [at, isNew] = maps.try_emplace(&type);
        if (isNew) at->second.add(type, 0);
        return at->second;
    }
};

void visitRefs(const RefMap& map, const char* object, void (*visit)(void*, Ref), void* context) {
    for (const u32 offset : map.refs) {
        const Ref ref = *reinterpret_cast<const Ref*>(object + offset);
        if (!ref.isNil()) visit(context, ref);
    }
    for (const auto& [offset, type] : map.containers) {
        const void* at = object + offset;
        if (type->form == Form::Any) {
            if (const Any& any = *static_cast<const Any*>(at)) forEachRef(*any.type(), any.data(), visit, context);
        } else if (const size_t count = type->list.size(at); count > 0) {
            const Type& element = type->element();
            const RefMap& inner = RefMap::of(element);
            if (inner.refs.empty() && inner.containers.empty()) continue;
            const auto* first = static_cast<const char*>(type->elementOf(at, 0));
            for (size_t i = 0; i < count; ++i) visitRefs(inner, first + i * element.size, visit, context);
        }
    }
}

} // namespace

const Type& Ref::describe() {
    static const Type type = refType<Ref>("any", Holds::Anything);
    return type;
}

const Type& Name::describe() {
    static const Type type = refType<Name>("string", Holds::String);
    return type;
}

const Type& TableRef::describe() {
    static const Type type = refType<TableRef>("table", Holds::Table);
    return type;
}

const Type& Hook::describe() {
    static const Type type = refType<Hook>("function", Holds::Function);
    return type;
}

const Type& Rest::describe() {
    static const Type type = detail::basics<Rest>("...", "", Form::Rest);
    return type;
}

void forEachRef(const Type& type, const void* object, void (*visit)(void*, Ref), void* context) {
    visitRefs(RefMap::of(type), static_cast<const char*>(object), visit, context);
}

} // namespace clew
