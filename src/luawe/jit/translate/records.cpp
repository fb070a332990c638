// The fields of handles.

#include "luawe/jit/translate/translator.h"

namespace clew::luawe::jit {
namespace {

/// A loop over many records mostly takes them in order.
constexpr u32 recordsAhead = 12;

} // namespace

Address Translator::recordAddress(Temp handle, const RecordField& field) {
    ir_.call({Runtime::showRecords, Effect::Some, alias::fixed}, {machineTemp});
    const auto member = [&](Rep rep, size_t offset) {
        return ir_.load(rep, inMachine(offsetof(Machine, records_) + offset), alias::fixed);
    };
    const auto from = [&](u32 shift) {
        return ir_.convert(Code::Low, Rep::I32, ir_.operate(Code::ShiftRight, handle, ir_.constant(Rep::I64, shift)));
    };
    const Temp kind = ir_.plus(from(Handle::kindShift), -static_cast<i64>(Value::handleBits >> Handle::kindShift));
    guard({Relation::Below, kind, ir_.int32(Handle::kindMask + 1)});
    guard(
        !equals(ir_.load(Rep::I32, {member(pointerRep, offsetof(Records, kinds)), kind}, alias::fixed, Width::U8), 0));

    const Temp index = ir_.operate(Code::And, from(0), ir_.int32(Handle::indexMask));
    guard({Relation::Below, index, member(Rep::I32, offsetof(Records, count))});
    const Temp generation = ir_.operate(Code::And, from(Handle::generationShift), ir_.int32(Handle::generationMask));
    const Address generations{
        member(pointerRep, offsetof(Records, generations)), ir_.operate(Code::ShiftLeft, index, ir_.int32(2))};
    guard({Relation::Equal, ir_.load(Rep::I32, generations, alias::fixed), generation});
    guard({Relation::SharesBits, generation, ir_.int32(1)});

    const Address record{
        member(pointerRep, offsetof(Records, items)), ir_.operate(Code::Mul, index, ir_.int32(field.stride))};
    // The note is only so that each cache line is asked for once.
    constexpr u32 line = 64;
    if (const Address ahead = record + (recordsAhead * field.stride + field.offset / line * line); !ir_.noteAt(ahead)) {
        ir_.add({.code = Code::Prefetch, .in = {ahead.base, ahead.offset}, .immediate = ahead.displacement});
        ir_.note(ahead, 1, alias::fixed);
    }
    return record + field.offset;
}

bool Translator::getOfHandle(const Operand& handle, Value key) {
    const std::optional<RecordField> field = seen_->has(Feedback::OtherHandle) ? std::nullopt : host_.recordField(key);
    if (field) {
        giveField(handle, loadPresent(recordAddress(handle.temp(), *field), alias::record, seen_->result));
        return true;
    }
    guard({Relation::Below, handle.temp(), ir_.constant(Rep::I64, Value::handleBits), false});
    const Operand value = Operand::any(ir_.call({Runtime::peek, Effect::None, alias::record},
        {machineTemp, handle.temp(), ir_.constant(Rep::I64, key.bits), ir_.pointer(&program_.code[frame_->pc].c)}));
    guard(!isNil(value));
    giveField(handle, narrowed(value, seen_->result));
    return true;
}

bool Translator::setOfHandle(const Operand& handle, Value key) {
    const std::optional<RecordField> field = seen_->has(Feedback::OtherHandle) ? std::nullopt : host_.recordField(key);
    const Operand value = read(in_.a, seen_->a);
    if (!field || !field->takesNumbers || !value.isNumber()) return false;
    const Address place = recordAddress(handle.temp(), *field);
    const Temp number = numberOf(value);
    guard({Relation::AtMost, ir_.number(field->min), number});
    guard({Relation::AtMost, number, ir_.number(field->max)});
    ir_.assume({Relation::Ordered, number, number});
    storeValue(place, value, alias::record, alias::record);
    if (!field->notifies) return true;

    const Address records = inMachine(offsetof(Machine, records_));
    const Address hasChanged{ir_.load(pointerRep, records + offsetof(Records, hasChanged), alias::fixed)};
    ir_.store(hasChanged, ir_.int32(1), alias::fixed, 0, Width::U8);
    const Temp reportsEach = ir_.load(Rep::I32, records + offsetof(Records, reportsEach), alias::fixed);
    ir_.callIf(
        !equals(reportsEach, 0), 0, {Runtime::recordChanged, Effect::Some, uncached}, {machineTemp, handle.temp()});
    return true;
}

} // namespace clew::luawe::jit
