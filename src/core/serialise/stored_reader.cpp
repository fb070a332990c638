#include "core/serialise/stored_reader.h"

#include "core/describe.h"
#include "core/serialise/layout.h"

namespace clew {
namespace {

/// Records, lists and Anys within each other.
constexpr int storedDepthLimit = 1200;

bool isNumeric(Form form) { return form == Form::Integer || form == Form::Number; }

const Type& numberLike(const TypeTable::StoredType& stored) {
    if (stored.form == Form::Number) return stored.size == 8 ? typeOf<double>() : typeOf<float>();
    if (stored.size <= 2) return stored.size == 1 ? typeOf<u8>() : typeOf<u16>();
    if (stored.size == 4) return stored.isSigned ? typeOf<i32>() : typeOf<u32>();
    return stored.isSigned ? typeOf<i64>() : typeOf<u64>();
}

bool isSameNumber(const TypeTable::StoredType& stored, const Type& type) {
    return stored.form == type.form && stored.size == type.size && stored.isSigned == type.isSigned;
}

} // namespace

void StoredReader::read(std::string_view name, const Type* type, void* object) {
    if (!types_) return deserialise(*type, object);
    const StoredType& stored = types_->get(name);
    read(stored, type && fits(stored, *type) ? type : nullptr, object);
}

bool StoredReader::fits(const StoredType& stored, const Type& type) const {
    if (stored.form == Form::List && type.form == Form::List) return fits((*types_)[stored.element], type.element());
    return stored.form == type.form || (isNumeric(stored.form) && isNumeric(type.form));
}

void StoredReader::read(const StoredType& stored, const Type* type, void* object) {
    if (++depth_ > storedDepthLimit) raise("it is nested too deeply");
    switch (stored.form) {
    case Form::Integer:
    case Form::Number: readNumber(stored, type, object); break;
    case Form::Record: readRecord(stored, type, object); break;
    case Form::List: readList(stored, type, object); break;
    case Form::Any: readAny(type ? static_cast<Any*>(object) : nullptr); break;
    case Form::Choice: {
        const std::string& name = stored.choices[in.below(std::min<size_t>(stored.choices.size(), 256))];
        if (type) *static_cast<u8*>(object) = type->choose(name);
        break;
    }
    default:
        if (type)
            deserialise(*type, object);
        else if (stored.form == Form::Ref)
            deserialiseRef(Holds::Anything);
        else
            in.take(stored.form == Form::String ? in.count() : stored.size);
    }
    --depth_;
}

void StoredReader::readNumber(const StoredType& stored, const Type* type, void* object) {
    if (type && isSameNumber(stored, *type)) {
        deserialise(*type, object);
    } else {
        Any number(numberLike(stored));
        deserialise(*number.type(), number.data());
        if (type) type->writeNumber(object, number.type()->readNumber(number.data()));
    }
    if (type && type->role) translate(*type, object);
}

const StoredReader::Plan& StoredReader::planFor(const StoredType& stored, const Type& type) {
    const auto [found, isNew] = plans_.try_emplace({&stored, &type});
    Plan& plan = found->second;
    if (!isNew) return plan;
    plan.initial = Any(type);
    for (const TypeTable::StoredField& was : stored.fields) {
        const auto field = std::ranges::find_if(type.fields, [&](const Field& each) {
            return each.name == was.name && each.saved() && fits((*types_)[was.type], each.type());
        });
        plan.fields.push_back(field == type.fields.end() ? nullptr : &*field);
    }
    // A field that was left out had the default of its own day.
    for (size_t i = 0; i < stored.fields.size(); ++i) {
        const Field* field = plan.fields[i];
        if (!field || stored.fields[i].initial.empty()) continue;
        const ByteReader rest = std::exchange(in, ByteReader(stored.fields[i].initial));
        read((*types_)[stored.fields[i].type], &field->type(), field->in(plan.initial.data()));
        in = rest;
    }
    return plan;
}

void StoredReader::readRecord(const StoredType& stored, const Type* type, void* object) {
    u64 changed = in.count();
    if (std::cmp_greater(std::bit_width(changed), stored.fields.size()))
        raise("it gives a {:.64} more fields than one has", stored.name);
    const Plan* plan = type ? &planFor(stored, *type) : nullptr;
    if (plan) type->assign(object, plan->initial.data());
    for (; changed != 0; changed &= changed - 1) {
        const int position = std::countr_zero(changed);
        const Field* field = plan ? plan->fields[position] : nullptr;
        void* at = field ? field->in(object) : nullptr;
        read((*types_)[stored.fields[position].type], field ? &field->type() : nullptr, at);
        if (field) fitToRange(*field, field->type(), at);
    }
    if (type && type->check) type->check(object);
}

void StoredReader::readList(const StoredType& stored, const Type* type, void* object) {
    const StoredType& storedElement = (*types_)[stored.element];
    const Type* element = type ? &type->element() : nullptr;
    if (element && element->form == Form::Integer && isSameNumber(storedElement, *element))
        return deserialise(*type, object);
    const size_t count = in.length();
    if (type) type->list.resize(object, count);
    for (size_t i = 0; i < count; ++i) read(storedElement, element, type ? type->elementOf(object, i) : nullptr);
}

void StoredReader::readAny(Any* any) {
    if (any) *any = Any();
    const std::string_view name = in.string();
    if (name.empty()) return;
    const StoredType& stored = types_->get(name);
    const Type* held = any ? findType(name) : nullptr;
    if (!held || !fits(stored, *held)) return read(stored, nullptr, nullptr);
    *any = Any(*held);
    read(stored, held, any->data());
}

} // namespace clew
