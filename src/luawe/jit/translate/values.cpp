// Registers, the forms that their values take, and the ways that those get back to the stack.

#include "luawe/jit/translate/translator.h"

namespace clew::luawe::jit {
namespace {

/// One test of the work that is left does for this many steps.
constexpr u32 workPerTest = 32;

constexpr bool hasNoPayload(Tag tag) { return tag <= Tag::True; }

} // namespace

Operand Operand::stacked() const {
    if (kind == Kind::Vector) return {Kind::Tagged, Tag::Vector};
    return {kind == Kind::Whole ? Kind::Number : kind, tag};
}

void Translator::beginInstruction(u32 pc) {
    frame_->pc = pc;
    in_ = program_.code[pc];
    seen_ = &feedback_[pc];
    exits_ = {};
    if (!takesOpenList(in_)) state_.top = -1;
}

Translator::Slot& Translator::slot(i32 index) {
    if (index + 1 >= std::ssize(state_.slots)) state_.slots.resize(index + 2);
    return state_.slots[index + 1];
}

Operand Translator::readSlot(i32 index, Types seen) {
    Operand value = slot(index).value;
    if (!value.isLoaded())
        value = value.kind == Kind::Any ? loadValue(stackAddress(index), uncached, seen)
                                        : loadKnown(stackAddress(index), value);
    value = narrowed(value, seen);
    return slot(index).value = value;
}

Operand Translator::constant(Value value) {
    if (!value.isNumber()) {
        if (value.isHandle()) return Operand::any(ir_.constant(Rep::I64, value.bits));
        return Operand::tagged(value.tag(), ir_.int32(value.payload()));
    }
    const double number = value.asNumber();
    const bool isWhole = std::fabs(number) < 0x1p30 && Value::realNumber(static_cast<i32>(number)) == value;
    return isWhole ? Operand::whole(ir_.int32(static_cast<i32>(number))) : Operand::number(ir_.number(number));
}

Temp Translator::tagOf(Temp bits) {
    return ir_.convert(Code::Low, Rep::I32, ir_.operate(Code::ShiftRight, bits, ir_.constant(Rep::I64, 32)));
}

/// Tests that a value of any kind is of the one that has been seen, if only one has.
Operand Translator::narrowed(const Operand& value, Types seen) {
    if (value.kind != Kind::Any || seen == 0) return value;
    if ((seen & ~(numberType | nanType)) == 0) {
        const Temp number = ir_.convert(Code::FromBits, Rep::F64, value.temp());
        if (seen & nanType)
            guard({Relation::Below, value.temp(), ir_.constant(Rep::I64, Ref::nilBits)});
        else
            guard({Relation::Ordered, number, number});
        return Operand::number(number);
    }
    if (!std::has_single_bit(seen) || seen >= numberType) return value;
    const auto tag = static_cast<Tag>(static_cast<u32>(Tag::Nil) + std::countr_zero(seen));
    guard(equals(tagOf(value.temp()), static_cast<u32>(tag)));
    return Operand::tagged(tag, hasNoPayload(tag) ? ir_.int32(0) : ir_.convert(Code::Low, Rep::I32, value.temp()));
}

Operand Translator::loadKnown(Address address, const Operand& kind) {
    if (kind.kind == Kind::Tagged)
        return Operand::tagged(kind.tag, hasNoPayload(kind.tag) ? ir_.int32(0) : ir_.load(Rep::I32, address, uncached));
    return Operand::number(ir_.load(Rep::F64, address, uncached));
}

Operand Translator::loadValue(Address address, Aliases from, Types seen) {
    Operand value;
    const u16 known = from == uncached ? 0 : ir_.noteAt(address);
    if (known) {
        value = narrowed(noted_[known], seen);
    } else if (seen == numberType) {
        value = Operand::number(ir_.load(Rep::F64, address, uncached));
        guard({Relation::Ordered, value.temp(), value.temp()});
    } else if (std::has_single_bit(seen) && seen < numberType) {
        const auto tag = static_cast<Tag>(static_cast<u32>(Tag::Nil) + std::countr_zero(seen));
        guard(equals(ir_.load(Rep::I32, address + 4, uncached), static_cast<u32>(tag)));
        value = loadKnown(address, {Kind::Tagged, tag});
    } else {
        value = narrowed(Operand::any(ir_.load(Rep::I64, address, uncached)), seen);
    }
    if (from != uncached && (!known || noted_[known] != value) && noted_.size() < 0xFFFF) {
        ir_.note(address, static_cast<u16>(noted_.size()), from);
        noted_.push_back(value);
    }
    return value;
}

Operand Translator::loadPresent(Address address, Aliases from, Types seen) {
    const Operand value = loadValue(address, from, seen & ~nilType);
    guard(!isNil(value));
    return value;
}

/// The value must be storable, and have been through the barrier if it needs to.
void Translator::storeValue(Address address, const Operand& value, Aliases to, Aliases changes) {
    ir_.storeUncached(
        address, value.kind == Kind::Number || value.kind == Kind::Whole ? numberOf(value) : bitsOf(value));
    if (to == uncached) return;
    ir_.forget(changes);
    ir_.note(address, noted_.size() < 0xFFFF ? static_cast<u16>(noted_.size()) : 0, to);
    noted_.push_back(value);
}

void Translator::barrier(const Operand& value) {
    if (value.isNumber() || ir_.bitsOf(value.temp()) || (value.kind == Kind::Tagged && value.tag < Tag::String)) return;
    const Temp isMarking = ir_.load(Rep::I32, inMachine(offsetof(Machine, isMarking_)), uncached);
    ir_.callIf(!equals(isMarking, 0), 0, {Runtime::shade, Effect::Some, uncached}, {machineTemp, bitsOf(value)});
}

Operand Translator::storable(const Operand& value) {
    // Processors disagree about the bits of a NaN, and an exit puts them right.
    if (value.kind == Kind::Number) guard({Relation::Ordered, value.temp(), value.temp()});
    if (value.kind != Kind::Vector) return value;
    guard({Relation::Ordered, value.parts[0], value.parts[1]});
    guard({Relation::Ordered, value.parts[2], value.parts[2]});
    const Temp made = allocate(granule);
    for (size_t i = 0; i < 3; ++i) ir_.store(inHeap(made, 4 * i), value.parts[i], alias::fixed, 0);
    return Operand::tagged(Tag::Vector, made);
}

Operand Translator::readStorable(int reg, Types seen) {
    const Operand value = storable(read(reg, seen));
    return slot(slotOf(reg)).value = value;
}

/// Of a value that is storable.
Temp Translator::bitsOf(const Operand& value) {
    if (value.kind == Kind::Any) return value.temp();
    if (value.isNumber()) return ir_.convert(Code::Bits, Rep::I64, numberOf(value));
    return ir_.operate(
        Code::Or, ir_.convert(Code::Extend, Rep::I64, value.temp()), ir_.constant(Rep::I64, Value(value.tag).bits));
}

Temp Translator::numberOf(const Operand& value) {
    return value.kind == Kind::Whole ? ir_.convert(Code::FromSigned, Rep::F64, value.temp()) : value.temp();
}

std::array<Temp, 3> Translator::floatsOf(const Operand& vector) {
    if (vector.kind == Kind::Vector) return vector.parts;
    std::array<Temp, 3> floats{};
    for (size_t i = 0; i < 3; ++i) floats[i] = ir_.load(Rep::F32, inHeap(vector.temp(), 4 * i), alias::fixed);
    return floats;
}

/// As an I32, with an exit unless it is whole. One that is just outside an I32's range may wrap round, which leaves it
/// far outside any array.
Temp Translator::wholeOf(Temp number) {
    const Node node = ir_[number];
    if (node.code == Code::FromSigned) return node.in[0];
    const double step = ir_.numberOf(node.in[1]).value_or(0.5);
    if ((node.code == Code::Add || node.code == Code::Sub) && std::fabs(step) < 0x1p20 && step == std::floor(step) &&
        ir_[node.in[0]].code != Code::Add && ir_[node.in[0]].code != Code::Sub)
        return ir_.plus(wholeOf(node.in[0]), static_cast<i64>(node.code == Code::Add ? step : -step));
    const Temp whole = ir_.convert(Code::Truncate, Rep::I32, number);
    guard({Relation::Equal, ir_.convert(Code::FromSigned, Rep::F64, whole), number});
    return whole;
}

/// To a kind that can hold it.
Operand Translator::converted(const Operand& value, const Operand& kind) {
    switch (kind.kind) {
    case Kind::Any: return Operand::any(bitsOf(storable(value)));
    case Kind::Number: return Operand::number(numberOf(value));
    case Kind::Vector: return Operand::vector(floatsOf(value));
    default: return value;
    }
}

Condition Translator::isTruthy(const Operand& value) {
    if (value.kind != Kind::Any) return always(!value.is(Tag::Nil) && !value.is(Tag::False));
    return !equals(ir_.operate(Code::ShiftRight, value.temp(), ir_.constant(Rep::I64, 33)), Ref::nilBits >> 33);
}

Condition Translator::isNil(const Operand& value) {
    return value.kind == Kind::Any ? equals(value.temp(), Ref::nilBits) : always(value.is(Tag::Nil));
}

Condition Translator::isPresent(Address place) {
    return !equals(ir_.load(Rep::I32, place + 4, uncached), static_cast<u32>(Tag::Nil));
}

/// A small object, whose bytes are not cleared. If an exit follows, it is only garbage.
Temp Translator::allocate(u32 bytes) {
    const Address hole{ir_.load(pointerRep, inMachine(offsetof(Machine, hole_)), alias::fixed)};
    const Temp cursor = ir_.load(Rep::I32, hole + offsetof(Heap::Hole, cursor), uncached);
    const Temp end = ir_.load(Rep::I32, hole + offsetof(Heap::Hole, end), uncached);
    const Temp made = ir_.callIf({Relation::Below, end, ir_.plus(cursor, bytes)}, cursor,
        {Runtime::allocate, Effect::MovesHeap, uncached}, {machineTemp, ir_.int32(bytes)});
    guard(!equals(made, 0), Exit::Reason::Routine);
    ir_.storeUncached(hole + offsetof(Heap::Hole, cursor), ir_.plus(made, bytes));
    return made;
}

/// The live registers, and the locals that are in scope: a save keeps those too, for an update that has a use for them.
const Registers& Translator::keptAt(const FunctionCode& function, u32 pc) {
    const auto [found, isNew] = kept_.try_emplace(pc, program_.live[pc]);
    if (!isNew) return found->second;
    const Instruction& in = program_.code[pc];
    // Those of a loop's body are done with by its last instruction, and `continue` may have skipped them.
    const bool endsRound = (operandsOf(in.op) & JumpsD) && in.d < 0;
    const u32 position = pc - function.entry;
    const u32 latest = endsRound ? position + 1 + in.d : position;
    for (const Variable& local : function.locals) {
        if (local.isConstant || position >= local.to) continue;
        // It has its value a little before it is in scope.
        u32 from = local.declaration.count > 0 ? std::min(local.from, local.declaration.begin + 1) : local.from;
        while (from > 0 && program_.code[function.entry + from - 1].op == Op::NewCell) --from;
        if (from <= latest) found->second.set(local.slot);
    }
    return found->second;
}

/// Those whose values may be needed at the start of this instruction, from the lowest.
std::vector<i32> Translator::keptSlots() {
    std::vector<i32> slots;
    slots.reserve(32);
    i32 end = std::numeric_limits<i32>::max();
    for (const Activation* each = frame_; each; each = each->caller) {
        const Registers& kept = keptAt(*each->function, each->pc);
        const bool hasOpenList = each == frame_ && state_.top >= 0;
        const i32 firstOpen = hasOpenList ? each->base + program_.code[each->pc - 1].a : 0;
        const i32 last = std::max(each->base + each->function->registers, hasOpenList ? state_.top : 0);
        for (i32 index = std::min(end, last); index-- > each->base;) {
            const bool isOpen = hasOpenList && index >= firstOpen && index < state_.top;
            if (isOpen || (index - each->base < std::ssize(kept) && kept[index - each->base])) slots.push_back(index);
        }
        end = each->base - 1;
        slots.push_back(end);
    }
    std::ranges::reverse(slots);
    return slots;
}

void Translator::flush(i32 index) {
    if (!slot(index).isDirty) return;
    const Operand value = storable(slot(index).value);
    storeValue(stackAddress(index), value, uncached, 0);
    slot(index) = {value, false};
}

void Translator::flushAll() {
    for (const i32 index : keptSlots()) flush(index);
}

/// Counts the work that is owed, but for some. No exit that was made before this may be used after it.
void Translator::settleWork(u32 leaving) {
    if (state_.owed > leaving) ir_.add({.code = Code::Spend, .in = {ir_.constant(Rep::I64, state_.owed - leaving)}});
    state_.owed = leaving;
    exits_ = {};
}

/// Near the limit, the interpreter takes over, and stops at just the step that it always does.
void Translator::reserveWork(u32 steps) {
    if (state_.credit >= steps) return;
    guard({Relation::Less, workTemp, ir_.constant(Rep::I64, state_.owed + workPerTest), false}, Exit::Reason::Routine);
    state_.credit = workPerTest;
}

/// It must have been reserved.
void Translator::spend(u32 steps) {
    state_.owed += steps;
    state_.credit -= steps;
}

/// The frames that the inlined calls would have pushed, from the outermost.
std::vector<Exit::Caller> Translator::callers() {
    std::vector<Exit::Caller> frames;
    for (const Activation* each = frame_; each->caller; each = each->caller) {
        if (each->isOperator) frames.push_back({stubLength * static_cast<u32>(Stub::Operator) + 1, each->base - 1});
        frames.push_back({each->caller->pc + 1, each->caller->base});
    }
    std::ranges::reverse(frames);
    return frames;
}

u16 Translator::exitFor(Exit::Reason reason) {
    std::optional<u16>& made = exits_[static_cast<size_t>(reason)];
    if (made) return *made;
    Exit exit{reason, entry_, frame_->pc, frame_->base, state_.top, state_.owed, callers()};
    exit.feedbackHash = seen_->hash();
    for (const i32 index : keptSlots()) {
        const auto [value, isDirty] = slot(index);
        if (!isDirty) continue;
        exit.items.push_back({index, value.kind, value.tag});
        for (const Temp part : std::span(value.parts).first(value.partCount()))
            exit.parts.push_back({.temp = part, .bits = ir_.bitsOf(part).value_or(0)});
    }
    made = static_cast<u16>(ir_.region.exits.size());
    ir_.region.exits.push_back(std::move(exit));
    return *made;
}

void Translator::guard(Condition condition, Exit::Reason reason) {
    const std::optional<bool> truth = ir_.truthOf(condition);
    if (!state_.isAlive || truth == true) return;
    if (truth) return exit(reason);
    ir_.addConditional(Code::Guard, condition, exitFor(reason));
    ir_.assume(condition);
}

void Translator::exit(Exit::Reason reason) {
    if (state_.isAlive) ir_.add({.code = Code::Exit, .target = exitFor(reason)});
    state_.isAlive = false;
}

} // namespace clew::luawe::jit
