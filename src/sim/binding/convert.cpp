// Rules:
//
// - Reading a value runs no script, so a table cannot change while it is being read. A Converter must keep to that.
// - Making a value may collect garbage. Pin a table before filling it.
// - A script chooses how long its lists and strings are, so copying them is charged as work.
// - A refusal may leave the object half filled. Convert into a copy where that matters.

#include "sim/binding/convert.h"

#include "core/describe/footprint.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

/// Converting one field takes about as long as this many loop rounds.
constexpr u64 fieldWork = 8;

void convertFromScript(Tick& tick, const Type& type, void* object, Value value);

Value pinnedTable(Tick& tick, u32 arrayRoom = 0) {
    const Value table = tick.memory.table(arrayRoom);
    tick.pin(table);
    return table;
}

const Converter* converterFor(const Tick& tick, const Type& type) {
    const auto found = std::ranges::find(tick.api.converters, &type, &Converter::type);
    return found == tick.api.converters.end() ? nullptr : &*found;
}

[[noreturn]] void mismatch(const Tick& tick, std::string_view expected, Value value) {
    raise("expected {}, got {}", expected, tick.vm.fullTypeName(value));
}

/// A script can have one long string copied into any number of objects.
void chargeForCopy(Tick& tick, const std::string& copy) {
    if (copy.size() < 256) return;
    tick.memory.heap.charge(copy.size());
    tick.vm.spend(copy.size() / 64);
}

Value recordToScript(Tick& tick, const Type& type, const void* object) {
    if (const Converter* converter = converterFor(tick, type); converter && converter->write)
        return converter->write(tick, object);
    if (type.passing == Passing::Object) {
        Any copy(type);
        type.assign(copy.data(), object);
        return tick.addObject(std::move(copy));
    }
    // It is a copy, so it is frozen: changing it could only be a mistake.
    const Value table = pinnedTable(tick);
    tick.vm.spend(fieldWork * type.fields.size());
    for (const Field& field : type.fields) {
        if (!field.has(Internal) && !field.getter)
            tick.memory.set(table, field.name, toScript(tick, field.type(), field.in(object)));
    }
    tick.memory.object<luawe::Table>(table).frozen = true;
    return table;
}

Value mapToScript(Tick& tick, const Type& type, const void* object) {
    const Field& name = type.element().fields[0];
    const Field& value = type.element().fields[1];
    const Value table = pinnedTable(tick);
    for (size_t i = 0; i < type.list.size(object); ++i) {
        const void* entry = type.elementOf(object, i);
        const Value item = toScript(tick, value.type(), value.in(entry));
        tick.memory.set(table, *static_cast<const std::string*>(name.in(entry)), item);
    }
    tick.memory.object<luawe::Table>(table).frozen = true;
    return table;
}

void mapFromScript(Tick& tick, const Type& type, void* object, Value table) {
    const Field& name = type.element().fields[0];
    const Field& value = type.element().fields[1];
    if (!table.is(luawe::Tag::Table)) mismatch(tick, "a table", table);
    type.list.resize(object, 0);
    size_t count = 0;
    tick.memory.forEach(table, [&](Value key, Value item) {
        if (!key.is(luawe::Tag::String) && !key.isHandle()) raise("expected a table with names for keys");
        tick.vm.spend(1);
        type.list.resize(object, ++count);
        void* entry = type.elementOf(object, count - 1);
        const std::string& text = *static_cast<std::string*>(name.in(entry)) = nameIn(tick, key);
        explained([&] { return fmt::format("'{:.64}'", text); },
            [&] { convertFromScript(tick, value.type(), value.in(entry), item); });
    });
}

/// Whether a table is a list that stands for the record's first field.
bool isFirstField(const Tick& tick, const Type& type, Value table) {
    if (type.fields.empty() || type.fields.front().has(Internal) || tick.memory.items(table).empty()) return false;
    const Type& first = type.fields.front().type();
    return type.passing == Passing::Table && first.form == Form::List && !first.list.optional;
}

Value listToScript(Tick& tick, const Type& type, const void* object) {
    const size_t count = type.list.size(object);
    const Type& element = type.element();
    if (type.list.optional) return count == 0 ? Value() : toScript(tick, element, type.elementOf(object, 0));
    tick.vm.spend(count);
    if (element.keyed) return mapToScript(tick, type, object);
    const Value list = pinnedTable(tick, static_cast<u32>(count));
    for (size_t i = 0; i < count; ++i) tick.memory.append(list, toScript(tick, element, type.elementOf(object, i)));
    return list;
}

void recordFromScript(Tick& tick, const Type& type, void* object, Value value) {
    // A kit's own comes before the engine's.
    for (auto each = tick.api.converters.rbegin(); each != tick.api.converters.rend(); ++each) {
        if (each->type == &type && each->read(tick, object, value)) return;
    }
    if (const Objects::Object* held = tick.play.objects.find(value); held && held->value.type() == &type) {
        tick.vm.spend(ownedBytes(type, held->value.data()) / 16);
        return type.assign(object, held->value.data());
    }
    if (type.parse && value.is(luawe::Tag::String)) return type.parse(object, tick.memory.text(value));

    if (value.is(luawe::Tag::String) && type.findField("id") &&
        std::ranges::find(tick.api.definitionSources, &type, &DefinitionSource::element) !=
            tick.api.definitionSources.end()) {
        const void* definition = tick.definition(type, tick.memory.text(value));
        tick.vm.spend(ownedBytes(type, definition) / 16);
        return type.assign(object, definition);
    }

    if (value.is(luawe::Tag::Table) && !type.isRule && !isFirstField(tick, type, value)) {
        tick.memory.forEach(value, [&](Value key, Value item) {
            if (!key.is(luawe::Tag::String))
                raise("a {} is a table with named fields, such as {{ {} = ... }}", type.name, type.fields.front().name);
            const std::string_view name = tick.memory.text(key);
            const Field* field = type.findField(name);
            tick.vm.spend(fieldWork);
            // A table from `data` also has the name of its tag.
            if (!field && name == "tag") return;
            if (!field || field->getter)
                raise("a {} has no '{}'{}", type.name, name, suggestion(name, type.memberNames()));
            fieldFromScript(tick, *field, field->in(object), item);
        });
    } else if (type.passing != Passing::Table || type.fields.front().has(Internal)) {
        mismatch(tick, type.name, value);
    } else if (!value.isNil()) {
        fieldFromScript(tick, type.fields.front(), type.fields.front().in(object), value);
    }
    if (type.check) type.check(object);
}

void listFromScript(Tick& tick, const Type& type, void* object, Value value) {
    if (type.list.optional) {
        type.list.resize(object, value.isNil() ? 0 : 1);
        if (!value.isNil()) convertFromScript(tick, type.element(), type.elementOf(object, 0), value);
        return;
    }
    if (type.element().keyed) return mapFromScript(tick, type, object, value);
    if (!value.is(luawe::Tag::Table)) mismatch(tick, "a list", value);
    const size_t count = tick.memory.items(value).size();
    tick.vm.spend(count);
    type.list.resize(object, count);
    for (size_t i = 0; i < count; ++i) {
        explained([&] { return fmt::format("item {}", i + 1); },
            [&] { convertFromScript(tick, type.element(), type.elementOf(object, i), tick.memory.items(value)[i]); });
    }
}

Ref refFromScript(Tick& tick, const Type& type, Value value) {
    if (type.held && !tick.objectOf(*type.held, value)) mismatch(tick, type.name, value);
    const bool fits = type.holds == Holds::String  ? value.is(luawe::Tag::String)
                      : type.holds == Holds::Table ? value.is(luawe::Tag::Table)
                                                   : type.holds != Holds::Function || value.isFunction();
    if (!fits) mismatch(tick, type.name, value);
    return value;
}

void convertFromScript(Tick& tick, const Type& type, void* object, Value value) {
    switch (type.form) {
    case Form::Bool:
        if (!value.isBoolean()) mismatch(tick, "true or false", value);
        *static_cast<bool*>(object) = value.isTruthy();
        break;
    case Form::Integer:
    case Form::Number:
        if (!value.isNumber()) mismatch(tick, "number", value);
        type.writeNumber(object, value.asNumber());
        break;
    case Form::String:
    case Form::Choice:
        if (!value.is(luawe::Tag::String)) mismatch(tick, "string", value);
        if (type.form == Form::Choice)
            *static_cast<u8*>(object) = type.choose(tick.memory.text(value));
        else
            chargeForCopy(tick, *static_cast<std::string*>(object) = tick.memory.text(value));
        break;
    case Form::Record: recordFromScript(tick, type, object, value); break;
    case Form::List: listFromScript(tick, type, object, value); break;
    case Form::Id:
        if (!value.isHandle() || tick.api.classOf(value).type != &type.element())
            mismatch(tick, type.element().name, value);
        *static_cast<RawId*>(object) = idOf(value);
        break;
    default:
        CLEW_ASSERT(type.form == Form::Ref, "scripts cannot give this form");
        *static_cast<Ref*>(object) = refFromScript(tick, type, value);
    }
}

} // namespace

Value toScript(Tick& tick, const Type& type, const void* object) {
    switch (type.form) {
    case Form::Bool: return Value::boolean(*static_cast<const bool*>(object));
    case Form::Integer:
    case Form::Number: return Value::number(type.readNumber(object));
    case Form::String:
        tick.vm.count(static_cast<const std::string*>(object)->size() / 16);
        return tick.name(*static_cast<const std::string*>(object));
    case Form::Choice: return tick.name(type.choices[*static_cast<const u8*>(object)]);
    case Form::Record: return recordToScript(tick, type, object);
    case Form::List: return listToScript(tick, type, object);
    case Form::Id: return tick.handleOf(type.element(), *static_cast<const RawId*>(object));
    default:
        CLEW_ASSERT(type.form == Form::Ref, "scripts cannot be given this form");
        return *static_cast<const Ref*>(object);
    }
}

void fromScript(Tick& tick, const Type& type, void* object, Value value) {
    convertFromScript(tick, type, object, value);
    tick.pinAll(type, object);
}

void fieldFromScript(Tick& tick, const Field& field, void* at, Value value) {
    const Type& type = field.type();
    if (value.isNumber() && (type.form == Form::Number || type.form == Form::Integer))
        field.checkRange(value.asNumber());
    if (value.isNil() && type.form == Form::Ref)
        *static_cast<Ref*>(at) = {};
    else
        explained([&] { return fmt::format("'{}'", field.name); }, [&] { fromScript(tick, type, at, value); });
}

} // namespace clew
