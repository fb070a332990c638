// Calls and returns. An inlined call has the registers that a real one would, and gets its frame only when the stack is
// about to be looked at.

#include "luawe/jit/translate/translator.h"

namespace clew::luawe::jit {
namespace {

constexpr size_t inliningDepth = 5;
/// Of those that have run.
constexpr size_t inlinedInstructions = 120;
constexpr size_t inlinedLength = 1000;
constexpr i32 highestInlinedSlot = 370;
/// A list of more values than this is left on the stack.
constexpr int longestList = 16;

} // namespace

/// How many values there are from the register `first`, by an operand that counts them.
std::optional<int> Translator::listLength(int first, u8 count) {
    if (count != 0) return count - 1;
    if (state_.top >= 0) return state_.top - slotOf(first);
    const int length = seen_->count - 1 - first;
    if (seen_->has(Feedback::ManyCounts) || length < 0 || length > longestList) return std::nullopt;
    guard({Relation::Equal, ir_.load(pointerRep, inMachine(offsetof(Machine, top_)), uncached),
        stackPointer(slotOf(first + length))});
    state_.top = slotOf(first + length);
    return length;
}

/// Makes a constant of a native, if it has always been the same one.
Operand Translator::knownNative(const Operand& function) {
    const bool isOne = seen_->a == typesOf(Tag::Native) && seen_->targets[1] == 0;
    if (!function.is(Tag::Native) || ir_.bitsOf(function.temp()) || !isOne) return function;
    guard(equals(function.temp(), seen_->targets[0] - 1));
    return constant(Value(Tag::Native, seen_->targets[0] - 1));
}

bool Translator::call() {
    const Operand function = knownNative(read(in_.a, seen_->a));
    const std::optional<u64> native = function.is(Tag::Native) ? ir_.bitsOf(function.temp()) : std::nullopt;
    if (!native && !function.is(Tag::Closure)) return false;
    const std::optional<int> count = listLength(in_.a + 1, in_.b);
    if (!count) return false;
    if (native) return intrinsic(program_.natives[*native], *count);

    const Temp closure = function.temp();
    const Temp entry = ir_.load(Rep::I32, inHeap(closure, offsetof(Closure, entry)), alias::fixed);
    reserveWork(1);
    guardStackRoom(slotOf(in_.a));
    std::vector<u32> targets;
    const bool isOpenEnded = seen_->has(Feedback::ManyTargets) || seen_->a != typesOf(Tag::Closure);
    if (const std::optional<u64> known = ir_.bitsOf(entry)) targets.push_back(static_cast<u32>(*known) + 1);
    if (targets.empty() && !isOpenEnded) targets.assign(seen_->targets.begin(), std::ranges::find(seen_->targets, 0));
    for (const u32 target : targets) {
        const FunctionCode& callee = *program_.functionAt(target - 1);
        Fork fork(*this);
        target == targets.back() ? guard(equals(entry, callee.entry)) : fork.require(equals(entry, callee.entry));
        if (isWorthInlining(callee, slotOf(in_.a)))
            inlineCall(callee, slotOf(in_.a), *count, false);
        else
            callClosure(closure, &callee, *count);
        fork.otherwise();
    }
    if (state_.isAlive) callClosure(closure, nullptr, *count);
    return true;
}

/// It asks for more than it needs, so that one test does for many calls.
void Translator::guardStackRoom(i32 functionSlot) {
    const auto member = [&](size_t offset) { return ir_.load(pointerRep, inMachine(offset), alias::fixed); };
    const Temp frames = ir_.plus(member(offsetof(Machine, frame_)), (2 * inliningDepth + 2) * sizeof(Machine::Frame));
    guard({Relation::Below, frames, member(offsetof(Machine, frameLimit_))}, Exit::Reason::Routine);
    guard({Relation::Below, stackPointer((functionSlot + 3) | 127), member(offsetof(Machine, limit_))},
        Exit::Reason::Routine);
}

bool Translator::isWorthInlining(const FunctionCode& callee, i32 functionSlot) const {
    size_t depth = 0;
    for (const Activation* each = frame_; each; each = each->caller, ++depth) {
        if (each->function == &callee) return false;
    }
    if (callee.vararg || depth > inliningDepth || functionSlot > highestInlinedSlot ||
        callee.end - callee.entry > inlinedLength)
        return false;
    size_t reached = 0;
    for (u32 pc = callee.entry; pc < callee.end; ++pc) reached += isReached(pc);
    // A small function gains most, so a region that is filling up takes only those.
    return reached > 0 && reached <= (ir_.region.nodes.size() < 1200 ? inlinedInstructions : inlinedInstructions / 6);
}

void Translator::inlineCall(const FunctionCode& callee, i32 functionSlot, int count, bool isOperator) {
    if (!state_.isAlive) return;
    spend();
    state_.top = -1;
    for (int i = count; i < callee.parameters; ++i) slot(functionSlot + 1 + i) = {constant({}), true};
    Activation inner{frame_, &callee, functionSlot + 1, callee.entry, isOperator};
    translateFunction(inner);
    beginInstruction(frame_->pc);
    for (Edge& edge : inner.returns) frame_->edges[frame_->pc + 1].push_back(std::move(edge));
}

/// Ends the region. `callee` is null if it may be any function.
void Translator::callClosure(Temp closure, const FunctionCode* callee, int count) {
    const i32 base = slotOf(in_.a + 1);
    Temp pc = 0;
    if (callee) {
        pc = ir_.pointer(&program_.code[callee->entry]);
    } else {
        const Temp parameters = ir_.load(
            Rep::I32, inHeap(closure, offsetof(Closure, parameters)), alias::fixed, Width::U8);
        guard({Relation::Below, parameters, ir_.int32(count + 1)});
        Temp entry = ir_.load(Rep::I32, inHeap(closure, offsetof(Closure, entry)), alias::fixed);
        if (pointerRep == Rep::I64) entry = ir_.convert(Code::Extend, Rep::I64, entry);
        pc = ir_.operate(Code::Add, ir_.operate(Code::ShiftLeft, entry, ir_.constant(pointerRep, 3)),
            ir_.pointer(program_.code.data()));
    }
    flushAll();
    for (int i = count; callee && i < callee->parameters; ++i)
        storeValue(stackAddress(base + i), constant({}), uncached, 0);
    if (!callee || callee->vararg) ir_.storeUncached(inMachine(offsetof(Machine, top_)), stackPointer(base + count));
    spend();
    settleWork();
    std::vector<Exit::Caller> frames = callers();
    frames.push_back({frame_->pc + 1, frame_->base});
    pushFrames(frames);
    transfer(pc, stackPointer(base));
}

/// Inlines a metamethod of arithmetic.
bool Translator::callOperator(Meta meta, const Operand& a, const Operand& b) {
    const Operand& owner = a.isNumber() ? b : a;
    if (!owner.is(Tag::Table) || seen_->targets[0] == 0 || seen_->targets[1] != 0) return false;
    const FunctionCode& callee = *program_.functionAt(seen_->targets[0] - 1);
    const i32 functionSlot = slotOf(frame_->function->registers);
    if (!isWorthInlining(callee, functionSlot)) return false;
    const Operand handler = metaField(owner.temp(), meta, seen_->levels[0].key, typesOf(Tag::Closure));
    if (!handler.is(Tag::Closure)) return false;
    guard(equals(ir_.load(Rep::I32, inHeap(handler.temp(), offsetof(Closure, entry)), alias::fixed), callee.entry));
    reserveWork(1);
    guardStackRoom(functionSlot);
    slot(functionSlot) = {handler, true};
    slot(functionSlot + 1) = {a, true};
    slot(functionSlot + 2) = {b, true};
    inlineCall(callee, functionSlot, 2, true);
    return true;
}

/// Gives results to the instruction that a function is in.
void Translator::deliver(const Activation& to, std::span<const Operand> values) {
    const Instruction& in = program_.code[to.pc];
    const i32 first = to.base + in.a;
    const size_t wanted = in.op != Op::Call ? 1 : in.c == 0 ? values.size() : in.c - 1;
    for (size_t i = 0; i < wanted; ++i)
        slot(first + static_cast<i32>(i)) = {i < values.size() ? values[i] : constant({}), true};
    state_.top = in.op == Op::Call && in.c == 0 ? first + static_cast<i32>(wanted) : -1;
}

bool Translator::returnValues() {
    const std::optional<int> count = in_.op == Op::ReturnOne ? 1 : listLength(in_.a, in_.b);
    if (!count || *count > longestList) return false;
    std::vector<Operand> values;
    for (int i = 0; i < *count; ++i) values.push_back(read(in_.a + i, in_.op == Op::ReturnOne ? seen_->a : 0));
    if (frame_->caller) {
        deliver(*frame_->caller, values);
        if (state_.isAlive) frame_->returns.push_back(jumpAway());
        return true;
    }

    for (Operand& value : values) value = storable(value);
    const Address frameMember = inMachine(offsetof(Machine, frame_));
    const Temp frame = ir_.plus(ir_.load(pointerRep, frameMember, alias::fixed), -i64{sizeof(Machine::Frame)});
    const Temp pc = ir_.load(pointerRep, Address{frame} + offsetof(Machine::Frame, pc), uncached);
    const Temp base = ir_.load(pointerRep, Address{frame} + offsetof(Machine::Frame, base), uncached);
    const auto operandOfCall = [&](size_t member) {
        return ir_.load(Rep::I32, Address{pc, 0, -i32{sizeof(Instruction)}} + member, uncached, Width::U8);
    };
    // What lies past the results is not in use, so a nil there does for a caller that wants one more.
    values.push_back(constant({}));
    guard({Relation::Below, operandOfCall(offsetof(Instruction, c)), ir_.int32(*count + 3)});
    Temp offset = ir_.operate(Code::ShiftLeft, operandOfCall(offsetof(Instruction, a)), ir_.int32(3));
    if (pointerRep == Rep::I64) offset = ir_.convert(Code::Extend, Rep::I64, offset);
    const Temp to = ir_.operate(Code::Add, base, offset);
    for (size_t i = 0; i < values.size(); ++i) storeValue(Address{to} + i * sizeof(Value), values[i], uncached, 0);
    ir_.storeUncached(inMachine(offsetof(Machine, top_)), ir_.plus(to, *count * i64{sizeof(Value)}));
    ir_.storeUncached(frameMember, frame);
    settleWork();
    transfer(pc, base);
    return true;
}

void Translator::pushFrames(const std::vector<Exit::Caller>& frames) {
    if (frames.empty()) return;
    const Address member = inMachine(offsetof(Machine, frame_));
    const Temp first = ir_.load(pointerRep, member, alias::fixed);
    for (size_t i = 0; i < frames.size(); ++i) {
        const Address frame = Address{first} + i * sizeof(Machine::Frame);
        ir_.storeUncached(frame + offsetof(Machine::Frame, pc), ir_.pointer(&program_.code[frames[i].pc]));
        ir_.storeUncached(frame + offsetof(Machine::Frame, base), stackPointer(frames[i].base));
    }
    ir_.storeUncached(member, ir_.plus(first, static_cast<i64>(frames.size() * sizeof(Machine::Frame))));
}

/// Makes the stack what the interpreter would have at the start of this instruction.
void Translator::prepareToLeave() {
    flushAll();
    if (state_.top >= 0) ir_.storeUncached(inMachine(offsetof(Machine, top_)), stackPointer(state_.top));
    settleWork();
    pushFrames(callers());
}

void Translator::transfer(Temp pc, Temp base) {
    if (state_.isAlive) ir_.add({.code = Code::Transfer, .in = {pc, base}});
    state_.isAlive = false;
}

void Translator::callRuntime(const Callee& callee, std::optional<u32> next) {
    prepareToLeave();
    Node node{.code = Code::Runtime, .immediate = callee.address};
    const std::array<Temp, 4> arguments = {machineTemp, ir_.pointer(&program_.code[frame_->pc]),
        stackPointer(frame_->base), next ? ir_.pointer(&program_.code[*next]) : Temp()};
    std::ranges::copy(arguments, node.in.begin() + Node::firstArgument);
    ir_.add(node);

    ir_.known.reset();
    ir_.written = ~0U;
    state_.top = -1;
    state_.credit = 0;
    for (Slot& each : state_.slots) each = each.isDirty ? Slot() : Slot{each.value.stacked()};
    if (const size_t pushed = callers().size(); pushed > 0) {
        const Address member = inMachine(offsetof(Machine, frame_));
        const Temp popped = ir_.plus(
            ir_.load(pointerRep, member, uncached), -static_cast<i64>(pushed * sizeof(Machine::Frame)));
        ir_.store(member, popped, alias::fixed, 0);
    }
}

} // namespace clew::luawe::jit
