// By position, a record is a bit for each saved field and then those fields that are not at their default,
// which makes a thing a few dozen bytes. By name, it is each field's name, size and value.

#include "core/serialise/serialiser.h"

#include "core/bytes/hash.h"
#include "core/memory/pool.h"
#include "core/serialise/layout.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clew {
namespace {

/// Lists and Anys within each other. Steps nest two of them for each level that a source file may have.
constexpr int containerLimit = 512;

bool sameBytes(const char* a, const char* b, u32 size) {
    // A constant size makes the comparison one instruction.
    if (size == 8) return std::memcmp(a, b, 8) == 0;
    if (size == 4) return std::memcmp(a, b, 4) == 0;
    return size == 1 ? *a == *b : size > 0 && std::memcmp(a, b, size) == 0;
}

u64 hashLayoutWithin(const Type& type, std::vector<const Type*>& open) {
    u64 hash = mixBits(hashBytes(type.name), static_cast<u64>(type.form));
    if (std::ranges::find(open, &type) != open.end()) return hash;
    open.push_back(&type);
    if (type.form <= Form::Number) hash = mixBits(hash, type.size);
    if (type.form == Form::List) hash = mixBits(hash, hashLayoutWithin(type.element(), open));
    for (const std::string_view name : type.choices) hash = hashBytes(name, hash);
    if (type.form == Form::Record) {
        const Layout& layout = Layout::of(type);
        for (const Layout::Slot& slot : layout.slots) {
            hash = mixBits(hashBytes(slot.field->name, hash), hashLayoutWithin(*slot.type, open));
            hash = hashBytes({static_cast<const char*>(layout.defaults.data()) + slot.offset, slot.plainSize}, hash);
        }
    }
    open.pop_back();
    return hash;
}

} // namespace

void Serialiser::serialise(const Type& type, const void* object) {
    switch (type.form) {
    case Form::String: out.string(*static_cast<const std::string*>(object)); break;
    case Form::Ref: serialiseRef(*static_cast<const Ref*>(object)); break;
    case Form::List: serialiseList(type, object); break;
    case Form::Record:
        // A trail needs every field written, or it would blame the bits that say which are.
        if (keying_ == Keying::ByName || trail)
            serialiseFields(type, object);
        else if (keying_ == Keying::ForHash)
            serialiseForHash(Layout::of(type), static_cast<const char*>(object));
        else
            serialiseChanges(Layout::of(type), static_cast<const char*>(object));
        break;
    case Form::Any: {
        const Any& any = *static_cast<const Any*>(object);
        out.string(any ? any.type()->name : "");
        if (any) serialise(*any.type(), any.data());
        break;
    }
    default:
        CLEW_ASSERT(type.form != Form::Rest, "this form cannot be stored");
        if (type.form == Form::Choice && keying_ != Keying::ByPosition)
            out.string(type.choices[*static_cast<const u8*>(object)]);
        else if (type.size == 8)
            out.raw(object, 8);
        else
            out.raw(object, type.size);
    }
}

void Serialiser::serialiseFields(const Type& type, const void* object) {
    const Layout& layout = Layout::of(type);
    out.count(layout.slots.size());
    for (const Layout::Slot& slot : layout.slots) {
        out.string(slot.field->name);
        const size_t sizeAt = out.size();
        out.fixed(u32{0});
        under([&] { return fmt::format(".{}", slot.field->name); },
            [&] { serialise(*slot.type, slot.field->in(object)); });
        if (!trail) out.patch(sizeAt, static_cast<u32>(out.size() - sizeAt - sizeof(u32)));
    }
}

void Serialiser::serialiseChanges(const Layout& layout, const char* object) {
    const auto* defaults = static_cast<const char*>(layout.defaults.data());
    u64 changed = 0;
    u64 bit = 1;
    for (const Layout::Slot& slot : layout.slots) {
        changed |= sameBytes(object + slot.offset, defaults + slot.offset, slot.plainSize) ? 0 : bit;
        bit <<= 1;
    }
    out.count(changed);
    for (; changed != 0; changed &= changed - 1) {
        const Layout::Slot& slot = layout.slots[std::countr_zero(changed)];
        serialise(*slot.type, object + slot.offset);
    }
}

void Serialiser::serialiseForHash(const Layout& layout, const char* object) {
    const auto* defaults = static_cast<const char*>(layout.defaults.data());
    for (const Layout::Slot& slot : layout.slotsByName) {
        if (sameBytes(object + slot.offset, defaults + slot.offset, slot.plainSize)) continue;
        const size_t start = out.size();
        out.fixed(slot.nameHash);
        serialise(*slot.type, object + slot.offset);
        // An empty string, list or Any is a single 0, and so is a record that is all defaults.
        const bool isEmpty = slot.plainSize == 0 && out.size() == start + sizeof(u32) + 1 && out.bytes().back() == 0;
        if (isEmpty) out.truncate(start);
    }
    out.fixed(u8{0});
}

void Serialiser::serialiseList(const Type& type, const void* object) {
    const size_t count = type.list.size(object);
    out.count(count);
    if (count == 0) return;
    const Type& element = type.element();
    const auto* first = static_cast<const char*>(type.elementOf(object, 0));
    if (element.form == Form::Integer && !trail) return out.raw(first, count * element.size);
    for (size_t i = 0; i < count; ++i) {
        under([&] { return fmt::format("[{}]", i); }, [&] { serialise(element, first + i * element.size); });
    }
}

void Deserialiser::deserialise(const Type& type, void* object) {
    switch (type.form) {
    case Form::Bool: *static_cast<bool*>(object) = in.below(2) != 0; break;
    case Form::Choice:
        *static_cast<u8*>(object) = keying_ == Keying::ByName ? type.choose(in.string())
                                                              : static_cast<u8>(in.below(type.choices.size()));
        break;
    case Form::Number: {
        const double number = finite(type.size == 8 ? in.fixed<double>() : in.fixed<float>());
        if (type.size == 8)
            *static_cast<double*>(object) = number;
        else
            *static_cast<float*>(object) = static_cast<float>(number);
        break;
    }
    case Form::Id: {
        const auto id = in.fixed<RawId>();
        if (id.index >> idIndexBits || id.generation >> idGenerationBits) raise("it holds an impossible id");
        *static_cast<RawId*>(object) = id;
        break;
    }
    case Form::String: *static_cast<std::string*>(object) = in.string(); break;
    case Form::Ref: *static_cast<Ref*>(object) = deserialiseRef(type.holds); break;
    case Form::Record:
        if (keying_ == Keying::ByName)
            deserialiseFields(type, object);
        else
            deserialiseChanges(Layout::of(type), static_cast<char*>(object));
        if (type.check) type.check(object);
        break;
    case Form::List:
    case Form::Any: deserialiseContainer(type, object); break;
    default: std::memcpy(object, in.take(type.size).data(), type.size);
    }
}

void Deserialiser::deserialiseFields(const Type& type, void* object) {
    for (u32 count = in.length(); count > 0; --count) {
        const auto field = std::ranges::find(type.fields, in.string(), &Field::name);
        const ByteReader value(in.take(in.fixed<u32>()));
        if (field == type.fields.end() || !field->saved() || field->has(Cached)) continue;
        const ByteReader rest = std::exchange(in, value);
        deserialiseField(*field, field->type(), field->in(object));
        in = rest;
    }
}

void Deserialiser::deserialiseChanges(const Layout& layout, char* object) {
    u64 changed = in.count();
    if (std::cmp_greater(std::bit_width(changed), layout.slots.size()))
        raise("it gives a {} more fields than one has", layout.type->name);
    // A record within another may have been given other values than its own defaults.
    layout.type->assign(object, layout.defaults.data());
    for (; changed != 0; changed &= changed - 1) {
        const Layout::Slot& slot = layout.slots[std::countr_zero(changed)];
        deserialiseField(*slot.field, *slot.type, object + slot.offset);
    }
}

void Deserialiser::deserialiseField(const Field& field, const Type& type, void* at) {
    deserialise(type, at);
    fitToRange(field, type, at);
}

double Deserialiser::finite(double number) {
    return std::isfinite(number) ? number : std::isnan(number) ? 0 : std::copysign(largestNumber, number);
}

void Deserialiser::fitToRange(const Field& field, const Type& type, void* at) {
    // Unsigned integers may be bit patterns, which have no range unless one is given.
    const bool ranged = field.min != -largestNumber || (type.form == Form::Integer && type.isSigned);
    if (!ranged || (type.form != Form::Integer && type.form != Form::Number)) return;
    if (const double number = type.readNumber(at); number < field.min || number > field.max)
        type.writeNumber(at, std::clamp(number, field.min, field.max));
}

void Deserialiser::deserialiseContainer(const Type& type, void* object) {
    if (++depth_ > containerLimit) raise("it is nested too deeply");
    if (type.form == Form::List) {
        const size_t count = in.length();
        type.list.resize(object, count);
        const Type& element = type.element();
        if (element.form == Form::Integer && count > 0)
            std::memcpy(type.elementOf(object, 0), in.take(count * element.size).data(), count * element.size);
        else
            for (size_t i = 0; i < count; ++i) deserialise(element, type.elementOf(object, i));
    } else {
        Any& any = *static_cast<Any*>(object);
        any = Any();
        if (const std::string_view name = in.string(); !name.empty()) {
            const Type* held = findType(name);
            if (!held) raise("it holds an object of an unknown type");
            any = Any(*held);
            deserialise(*held, any.data());
        }
    }
    --depth_;
}

u64 hashValue(const Type& type, const void* object) {
    ByteWriter out;
    Serialiser(out, Keying::ForHash).serialise(type, object);
    return hashBytes(out.bytes());
}

u64 hashLayout(const Type& type) {
    std::vector<const Type*> open;
    return hashLayoutWithin(type, open);
}

} // namespace clew
