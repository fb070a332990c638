#include "debug/searching/target.h"

#include "debug/looking/summary.h"
#include "sim/binding/access.h"

namespace clew::debug {
namespace {

Reading readDescribed(Tick& tick, const Type& type, const void* object) {
    if (type.form == Form::Ref) return Reading::of(tick, *static_cast<const Ref*>(object));
    if (type.form == Form::Bool) return {Value::boolean(*static_cast<const bool*>(object))};
    if (type.form == Form::Integer || type.form == Form::Number) return {Value::number(type.readNumber(object))};
    if (type.form == Form::Id) return {tick.handleOf(type.element(), *static_cast<const RawId*>(object))};
    return {.text = summaryOf(tick, type, object)};
}

bool isThere(Tick& tick, Value handle) {
    if (handle.asHandle().kind >= tick.api.classes.size()) return false;
    const Class& owner = tick.api.classOf(handle);
    if (owner.part) return tick.handleOf(Thing::describe(), idOf(handle)) == handle;
    return owner.sort != Class::Sort::Entity || owner.type->locate(&tick, idOf(handle));
}

Reading readMember(Tick& tick, Value handle, Value key) {
    const Member* member = isThere(tick, handle) ? tick.api.findMember(tick.api.classOf(handle), key) : nullptr;
    if (!member || !canWatch(*member)) return {};
    // Its getter would make the table.
    if (member->shortcut == Member::Shortcut::Table) return {tick.thing({idOf(handle)}).data};
    Reading reading;
    const auto read = [&](const void* object) { reading = readDescribed(tick, *member->type, object); };
    const i64 work = tick.vm.workDone();
    errorOf([&] {
        const Tick::PinScope pins(tick);
        if (member->field->getter)
            readComputed(tick, handle, *member, read);
        else
            read(storedMember(tick, handle, *member));
    });
    tick.vm.refund(tick.vm.workDone() - work);
    return reading;
}

} // namespace

Reading Reading::of(Tick& tick, Value value) {
    // Equal vectors need not be one object.
    return value.is(luawe::Tag::Vector) ? Reading{.text = summaryOf(tick, value)} : Reading{value};
}

std::string Reading::summary(Tick& tick) const { return text.empty() ? summaryOf(tick, value, 0) : text; }

Reading readThrough(Tick& tick, Value holder, std::span<const Target::Key> keys) {
    if (holder.is(luawe::Tag::Cell)) return Reading::of(tick, tick.memory.object<luawe::Cell>(holder).value);
    Reading reading{holder};
    for (const Target::Key& each : keys) {
        const Value key = each.value.isNil() ? tick.memory.findString(each.text) : each.value;
        if (key.isNil()) return {};
        if (reading.value.isHandle())
            reading = readMember(tick, reading.value, key);
        else
            reading = Reading::of(
                tick, reading.value.is(luawe::Tag::Table) ? tick.memory.get(reading.value, key) : Value());
    }
    return reading;
}

bool canWatch(const Member& member) {
    if (!member.field) return false;
    // A getter that gives a script's value may be what makes it.
    return !member.field->getter || member.type->form != Form::Ref || member.shortcut == Member::Shortcut::Table;
}

bool isHeldInPlace(const Member& member) { return member.type->form == Form::Ref || member.type->form == Form::Id; }

} // namespace clew::debug
