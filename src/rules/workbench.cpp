#include "rules/workbench.h"

namespace clew::rules {

Hook Workbench::hook(Callback callback) {
    callbacks_.push_back(std::move(callback));
    return {{callbacks_.size() - 1}};
}

Ref Workbench::callHook(Hook hook, std::span<const Ref> arguments) {
    if (hook.bits >= callbacks_.size()) raise("this hook is not one of the workbench's");
    // A copy, since it may add others.
    const Callback callback = callbacks_[hook.bits];
    return callback(*this, arguments);
}

Ref Workbench::wrap(const Type& type, const void* object) {
    if (type.form == Form::Ref) return *static_cast<const Ref*>(object);
    type.assign(objects_.emplace_back(type).data(), object);
    return {objects_.size() - 1};
}

void Workbench::unwrap(const Type& type, void* object, Ref value) {
    const void* held = type.form == Form::Ref ? &value : objectOf(type, value);
    if (!held) raise("expected {}", type.name);
    type.assign(object, held);
}

bool Workbench::isTrue(Ref value) {
    const auto* truth = static_cast<const bool*>(objectOf(typeOf<bool>(), value));
    return truth ? *truth : !value.isNil();
}

Ref Workbench::fieldOf(Ref table, std::string_view name) {
    const auto* numbers = static_cast<const Numbers*>(objectOf(typeOf<Numbers>(), table));
    const double* found = numbers ? findKeyed(*numbers, name) : nullptr;
    return found ? put(*found) : Ref();
}

void* Workbench::objectOf(const Type& type, Ref value) {
    return value.bits < objects_.size() && objects_[value.bits].type() == &type ? objects_[value.bits].data() : nullptr;
}

std::vector<const void*> Workbench::definitions(const Type& type) {
    std::vector<const void*> all;
    for (const Any& each : definitions_) {
        if (each.type() == &type) all.push_back(each.data());
    }
    return all;
}

const void* Workbench::findDefinition(const Type& type, std::string_view id) {
    for (const Any& each : definitions_) {
        if (each.type() == &type && idOfDefinition(type, each.data()) == id) return each.data();
    }
    return nullptr;
}

} // namespace clew::rules
