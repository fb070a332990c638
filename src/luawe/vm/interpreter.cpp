// The interpreter's loop. Its rules:
//
// - `pc`, `r` and `heap` are copies that live in processor registers. Write the first two back before
//   anything that can raise, call or allocate, and reload all three afterwards: OUTSIDE does both.
// - A case here is only a shortcut. When in any doubt it goes to `slow`, where operators.cpp has the whole
//   meaning of the instruction.
// - A save can put any value in any register, so no case trusts a tag that it has not tested.
// - Compiled code does a part of what these cases do, and must count the same work; see jit/translate.
// - A slot hint is a guess. It is checked on every use, so code shared between Worlds may overwrite it freely.

#include "luawe/vm/stack.h"

#include "luawe/vm/numbers.h"

#include <algorithm>
#include <cstring>

namespace clew::luawe {
namespace {

template <class T> T* objectAt(char* heap, u32 offset) { return reinterpret_cast<T*>(heap + offset); }

/// The entry at `hint`, if it is for `key`.
[[gnu::always_inline]] inline Entry* hinted(char* heap, const Table& table, Value key, u8 hint) {
    Entry* entry = objectAt<Entry>(heap, table.entries) + hint;
    return hint < table.used && entry->key == key ? entry : nullptr;
}

/// Finds a string key and remembers where it was.
[[gnu::always_inline]] inline Entry* findField(
    const Memory& memory, char* heap, const Table& table, Value key, const u8& hint) {
    if (Entry* entry = hinted(heap, table, key, hint)) return entry;
    if ((table.filter & Table::filterBit(key)) == 0) return nullptr;
    Entry* entry = memory.findEntry(table, key);
    if (entry)
        __atomic_store_n(
            const_cast<u8*>(&hint), static_cast<u8>(entry - objectAt<Entry>(heap, table.entries)), __ATOMIC_RELAXED);
    return entry;
}

/// Reads a field through a few __index tables. False when it takes more than that.
[[gnu::always_inline]] inline bool readField(
    const Memory& memory, char* heap, Value object, Value key, const u8& hint, Value& result) {
    for (int depth = 0; depth < 6 && object.is(Tag::Table); ++depth) {
        const Table& table = *objectAt<Table>(heap, object.payload());
        if (const Entry* entry = findField(memory, heap, table, key, hint); entry && !entry->value.isNil()) {
            result = entry->value;
            return true;
        }
        if (table.metatable == 0) {
            result = {};
            return true;
        }
        const Table& metatable = *objectAt<Table>(heap, table.metatable);
        const Entry* fallback = findField(memory, heap, metatable, keyOf(Meta::Index), metatable.indexHint);
        if (!fallback) return false;
        object = fallback->value;
    }
    return false;
}

[[gnu::always_inline]] inline bool tryAppend(Memory& memory, char* heap, Table& table, Value value) {
    if (table.length == table.arrayRoom || table.frozen || table.wholeKeys || value.isNil()) return false;
    memory.barrier(value);
    objectAt<Value>(heap, table.array)[table.length++] = value;
    return true;
}

/// Stores at a position in the array, or just past its end.
[[gnu::always_inline]] inline bool writeItem(Memory& memory, char* heap, Table& table, u32 position, Value value) {
    if (position >= table.length)
        return position == table.length && !memory.mayHave(table, Meta::NewIndex) &&
               tryAppend(memory, heap, table, value);
    Value& item = objectAt<Value>(heap, table.array)[position];
    if (table.frozen || value.isNil() || (table.metatable != 0 && item.isNil())) return false;
    memory.barrier(value);
    item = value;
    return true;
}

/// A vector fills its granule, so its three parts can be worked on at once. The fourth is of no account.
using Parts = float __attribute__((vector_size(granule)));

/// False unless it is a vector or, if `scales`, a number.
[[gnu::always_inline]] inline bool readParts(char* heap, Value value, bool scales, Parts& parts) {
    if (value.is(Tag::Vector)) {
        std::memcpy(&parts, heap + value.payload(), sizeof parts);
        parts[3] = 1;
        return true;
    }
    parts = static_cast<float>(value.asNumber()) - Parts{};
    return scales && value.isNumber();
}

[[gnu::always_inline]] inline bool tryVectors(
    Memory& memory, char* heap, Arithmetic op, Value a, Value b, Value& result) {
    Parts u;
    Parts v;
    const bool scales = op >= Arithmetic::Mul;
    if (op > Arithmetic::Div || !readParts(heap, a, scales, u) || !readParts(heap, b, scales && !a.isNumber(), v))
        return false;
    const Parts made = op == Arithmetic::Add   ? u + v
                       : op == Arithmetic::Sub ? u - v
                       : op == Arithmetic::Mul ? u * v
                                               : u / v;
    const u32 offset = std::isnan(made[0] + made[1] + made[2]) ? 0 : memory.heap.tryAllocate(granule);
    if (offset == 0) return false;
    std::memcpy(heap + offset, &made, sizeof made);
    result = Value(Tag::Vector, offset);
    return true;
}

} // namespace

/// Fills in the closure at `offset` for the running Closure instruction.
void Vm::newClosure(const FunctionCode& function, u32 offset) {
    auto& closure = *memory.heap.at<Closure>(offset);
    closure = {function.entry, function.parameters, function.registers, static_cast<u8>(function.captures.size())};
    base_[pc_[-1].a] = Value(Tag::Closure, offset);
    const Value* outer = memory.object<Closure>(base_[-1]).upvalues();
    Value* upvalue = closure.upvalues();
    for (const Capture capture : function.captures) *upvalue++ = (capture.fromRegister ? base_ : outer)[capture.index];
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef __wasm__
#define CASE(name) case Op::name:
#define NEXT() continue
#define SET_DETOURS(on) isDetouring = on
#else
// A jump of its own at the end of each case predicts far better than one shared switch.
#define CASE(name) case Op::name: op##name:
#define NEXT() goto* labels[static_cast<u8>(pc++->op)]
#define SET_DETOURS(on) labels = (on) ? detours : cases
#endif

#define IN pc[-1]
#define RA r[IN.a]
#define RB r[IN.b]
#define RC r[IN.c]
#define KD k[static_cast<u32>(IN.d)]
#define HINT const_cast<u8&>(IN.c)
#define TABLE(value) (*objectAt<Table>(heap, (value).payload()))
#define UPVALUE(index) objectAt<Closure>(heap, r[-1].payload())->upvalues()[index]
#define REQUIRE(condition) if (!(condition)) [[unlikely]] goto slow
#define COUNT_WORK() if (--work_ < 0) [[unlikely]] goto tired
#define OUTSIDE(statement) pc_ = pc, base_ = r; statement; pc = pc_, r = base_, heap = memory.heap.data()
// After a jump to where compiled code may begin.
#define ENTER(weight) if (heat && (heat[pc - code] += weight) > warm) goto compiled; NEXT()
// Before each instruction, while someone is watching or only one is to run.
#define DETOUR() \
    if (extent == Extent::OneInstruction) { \
        if (std::exchange(hasBegun, true)) { pc_ = pc - 1, base_ = r; return; } \
    } else { \
        OUTSIDE(const Instruction* next = observed()); \
        SET_DETOURS(isWatched()); \
        if (next) { pc = next; NEXT(); } \
    }

// A NaN means that an operand was no number, or that the result needs its bits put right.
#define ARITHMETIC(name, expression) CASE(name) { \
        const double result = expression; \
        REQUIRE(result == result); \
        RA = Value::realNumber(result); \
        NEXT(); \
    }
#define BINARY(label, name, right) CASE(label) { \
        const double result = calculate(Arithmetic::name, RB.asNumber(), right.asNumber()); \
        if (result != result) [[unlikely]] { \
            REQUIRE(tryVectors(memory, heap, Arithmetic::name, RB, right, RA)); \
            NEXT(); \
        } \
        RA = Value::realNumber(result); \
        NEXT(); \
    }
#define OPERATOR(name) BINARY(name, name, RC) BINARY(name##K, name, KD)
#define BRANCH(name, relation) CASE(name) { \
        const double a = RA.asNumber(), b = RB.asNumber(); \
        REQUIRE(!std::isunordered(a, b)); \
        if ((a relation b) == static_cast<bool>(IN.c)) { pc += IN.d; NEXT(); } \
        NEXT(); \
    }
#define TEST(name, precondition, condition) CASE(name) { \
        REQUIRE(precondition); \
        if ((condition) == static_cast<bool>(IN.c)) { pc += pc->d + 1; NEXT(); } \
        ++pc; \
        NEXT(); \
    }
#define TEST_ORDER(name, relation) TEST(name, !std::isnan(RA.asNumber()), RA.asNumber() relation KD.asNumber())
// NOLINTEND(bugprone-macro-parentheses)

void Vm::interpret(Extent extent) { // NOLINT(readability-function-size)
#ifndef __wasm__
#define LABEL(name, operands) &&op##name,
#define OBSERVE(name, operands) &&observe,
    static const void* const cases[] = {CLEW_OPCODES(LABEL)};
    static const void* const detours[] = {CLEW_OPCODES(OBSERVE)};
    const void* const* labels = cases;
#else
    bool isDetouring = false;
#endif
    bool hasBegun = false;
    SET_DETOURS(extent == Extent::OneInstruction || isWatched());
    i32* const heat = tier_ && extent == Extent::UntilFinished ? tier_->heat() : nullptr;
    const i32 warm = heat ? tier_->warm : 0;
    const Instruction* const code = program.code.data();
    const Instruction* pc = pc_;
    Value* r = base_;
    char* heap = memory.heap.data();
    const Value* const k = program.constants.data();
#ifndef __wasm__
    NEXT();
observe:
    DETOUR()
    goto* cases[static_cast<u8>(IN.op)];
#endif

    for (;;) {
        ++pc;
#ifdef __wasm__
        if (isDetouring) [[unlikely]] { DETOUR() }
#endif
        switch (IN.op) {
        CASE(Move) { RA = RB; NEXT(); }
        CASE(Load) { RA = KD; NEXT(); }
        CASE(GetGlobal) { RA = memory.globals[IN.d]; NEXT(); }
        CASE(SetGlobal) { memory.globals[IN.d] = RA; NEXT(); }
        CASE(GetUpvalue) { RA = UPVALUE(IN.b); NEXT(); }
        CASE(GetUpCell) {
            const Value cell = UPVALUE(IN.b);
            REQUIRE(cell.is(Tag::Cell));
            RA = objectAt<Cell>(heap, cell.payload())->value;
            NEXT();
        }
        CASE(SetUpCell) {
            const Value cell = UPVALUE(IN.b);
            REQUIRE(cell.is(Tag::Cell));
            objectAt<Cell>(heap, cell.payload())->value = RA;
            memory.barrier(RA);
            NEXT();
        }
        CASE(NewCell) {
            const u32 offset = memory.heap.tryAllocate(granule);
            REQUIRE(offset != 0);
            objectAt<Cell>(heap, offset)->value = RB;
            RA = Value(Tag::Cell, offset);
            NEXT();
        }
        CASE(GetCell) {
            REQUIRE(RB.is(Tag::Cell));
            RA = objectAt<Cell>(heap, RB.payload())->value;
            NEXT();
        }
        CASE(SetCell) {
            REQUIRE(RB.is(Tag::Cell));
            objectAt<Cell>(heap, RB.payload())->value = RA;
            memory.barrier(RA);
            NEXT();
        }

        CASE(GetField) {
            const Value object = RB;
            if (object.is(Tag::Table)) [[likely]] {
                if (const Entry* entry = hinted(heap, TABLE(object), KD, IN.c); entry && !entry->value.isNil()) [[likely]] {
                    RA = entry->value;
                    NEXT();
                }
            } else if (object.isHandle()) {
                const Value value = host.peek(object, KD, HINT);
                REQUIRE(!value.isNil());
                RA = value;
                NEXT();
            } else if (object.is(Tag::Vector)) {
                const std::string_view name = objectAt<String>(heap, KD.payload())->view();
                REQUIRE(name.size() == 1 && name[0] >= 'x' && name[0] <= 'z');
                RA = Value::number(objectAt<float>(heap, object.payload())[name[0] - 'x']);
                NEXT();
            }
            REQUIRE(readField(memory, heap, object, KD, IN.c, RA));
            NEXT();
        }
        CASE(Method) {
            const Value object = RB;
            if (object.isHandle()) {
                const Value function = host.peek(object, KD, HINT);
                REQUIRE(!function.isNil());
                RA = function;
            } else {
                REQUIRE(readField(memory, heap, object.is(Tag::String) ? program.known.strings : object, KD, IN.c, RA));
            }
            (&RA)[1] = object;
            NEXT();
        }
        CASE(SetField) {
            if (!RB.is(Tag::Table)) [[unlikely]] {
                REQUIRE(RB.isHandle() && host.poke(RB, KD, RA, HINT));
                NEXT();
            }
            Table& table = TABLE(RB);
            Entry* entry = findField(memory, heap, table, KD, IN.c);
            if (entry && !entry->value.isNil() && !table.frozen) [[likely]] {
                entry->value = RA;
                memory.barrier(RA);
                NEXT();
            }
            REQUIRE(!memory.mayHave(table, Meta::NewIndex));
            if (!entry && table.used != Table::tidyingSize && memory.tryAddField(table, KD, RA)) NEXT();
            OUTSIDE(memory.set(RB, KD, RA));
            goto allocated;
        }
        CASE(InitField) {
            REQUIRE(RB.is(Tag::Table) && memory.tryAddField(TABLE(RB), KD, RA));
            NEXT();
        }
        CASE(GetIndex) {
            REQUIRE(RB.is(Tag::Table));
            const Table& table = TABLE(RB);
            u32 whole = 0;
            const bool inArray = toWhole(RC.asNumber(), whole) && whole - 1 < table.length;
            const Value value = inArray ? objectAt<Value>(heap, table.array)[whole - 1] : memory.get(RB, RC);
            REQUIRE(table.metatable == 0 || !value.isNil());
            RA = value;
            NEXT();
        }
        CASE(GetItem) {
            REQUIRE(RB.is(Tag::Table));
            const Table& table = TABLE(RB);
            REQUIRE(static_cast<u32>(IN.d) < table.length);
            const Value value = objectAt<Value>(heap, table.array)[IN.d];
            REQUIRE(table.metatable == 0 || !value.isNil());
            RA = value;
            NEXT();
        }
        CASE(SetIndex) {
            REQUIRE(RB.is(Tag::Table));
            Table& table = TABLE(RB);
            if (u32 whole = 0; toWhole(RC.asNumber(), whole) && writeItem(memory, heap, table, whole - 1, RA)) [[likely]] NEXT();
            REQUIRE(table.metatable == 0);
            OUTSIDE(memory.set(RB, RC, RA));
            goto allocated;
        }
        CASE(SetItem) {
            REQUIRE(RB.is(Tag::Table) && writeItem(memory, heap, TABLE(RB), IN.d, RA));
            NEXT();
        }
        CASE(Append) {
            REQUIRE(RB.is(Tag::Table) && tryAppend(memory, heap, TABLE(RB), RC));
            NEXT();
        }
        CASE(NewTable) {
            const u32 entries = IN.b;
            const u32 items = (NewTable::items(IN) + 1) & ~1U;
            REQUIRE(entries <= Table::scanLimit && items <= 16);
            const u32 offset = memory.heap.tryAllocate(sizeof(Table) + entries * sizeof(Entry) + items * sizeof(Value));
            REQUIRE(offset != 0);
            const u32 after = offset + sizeof(Table);
            *objectAt<Table>(heap, offset) = {.array = items ? after + entries * u32{sizeof(Entry)} : 0, .arrayRoom = items, .entries = entries ? after : 0, .roomCode = IN.b, .origin = NewTable::origin(IN)};
            RA = Value(Tag::Table, offset);
            NEXT();
        }
        CASE(SetList) {
            REQUIRE(RA.is(Tag::Table));
            const std::span<const Value> values(&RB, IN.c == 0 ? top_ : &RB + IN.c - 1);
            Table& table = TABLE(RA);
            if (table.length == static_cast<u32>(IN.d) && table.length + values.size() <= table.arrayRoom && !values.empty() &&
                !values.back().isNil() && !table.wholeKeys && !table.frozen && !memory.marking) {
                for (const Value value : values) objectAt<Value>(heap, table.array)[table.length++] = value;
                NEXT();
            }
            OUTSIDE(memory.setRange(RA, IN.d, values));
            goto allocated;
        }
        CASE(Closure) {
            const FunctionCode& function = program.functions[IN.d];
            const u32 offset = memory.heap.tryAllocate((function.captures.size() / 2 + 1) * granule);
            REQUIRE(offset != 0);
            pc_ = pc;
            base_ = r;
            newClosure(function, offset);
            NEXT();
        }

        OPERATOR(Add) OPERATOR(Sub) OPERATOR(Mul) OPERATOR(Div) OPERATOR(Idiv) OPERATOR(Mod)
        // These can make a number out of a NaN, so they test their operands.
        ARITHMETIC(Pow, RB.isNumber() && RC.isNumber() ? calculate(Arithmetic::Pow, RB.asNumber(), RC.asNumber()) : NAN)
        ARITHMETIC(PowK, RB.isNumber() ? calculate(Arithmetic::Pow, RB.asNumber(), KD.asNumber()) : NAN)
        ARITHMETIC(Min, RC.isNumber() ? maths::min(RB.asNumber(), RC.asNumber()) : NAN)
        ARITHMETIC(Max, RC.isNumber() ? maths::max(RB.asNumber(), RC.asNumber()) : NAN)
        ARITHMETIC(Math1, RB.isNumber() ? program.natives[KD.payload()].kernel(RB.asNumber(), 0) : NAN)
        ARITHMETIC(Math2, RB.isNumber() && RC.isNumber() ? program.natives[KD.payload()].kernel(RB.asNumber(), RC.asNumber()) : NAN)
        CASE(Negate) {
            if (!std::isnan(RB.asNumber())) [[likely]]
                RA = Value::realNumber(-RB.asNumber());
            else
                REQUIRE(tryVectors(memory, heap, Arithmetic::Mul, RB, Value::realNumber(-1), RA));
            NEXT();
        }
        ARITHMETIC(Floor, std::floor(RB.asNumber()))
        ARITHMETIC(Sqrt, std::sqrt(RB.asNumber()))
        ARITHMETIC(Abs, std::fabs(RB.asNumber()))
        CASE(Not) { RA = Value::boolean(!RB.isTruthy()); NEXT(); }
        CASE(Length) {
            REQUIRE(RB.is(Tag::String) || (RB.is(Tag::Table) && TABLE(RB).metatable == 0));
            RA = Value::realNumber(RB.is(Tag::Table) ? TABLE(RB).length : objectAt<String>(heap, RB.payload())->length);
            NEXT();
        }
        CASE(Concat) CASE(Interpolate) CASE(EachPrepare) CASE(Rejoin) goto slow;

        CASE(Jump) { pc += IN.d; NEXT(); }
        CASE(Loop) { COUNT_WORK(); pc += IN.d; ENTER(2); }
        CASE(JumpIf) {
            if (RA.isTruthy()) { pc += IN.d; NEXT(); }
            NEXT();
        }
        CASE(JumpIfNot) {
            if (!RA.isTruthy()) { pc += IN.d; NEXT(); }
            NEXT();
        }
        CASE(JumpEq) {
            const Value a = RA;
            const Value b = RB;
            const bool isNumber = a.isNumber();
            REQUIRE(a.tag() < Tag::Table || a.is(Tag::Closure) || (a.is(Tag::Table) && TABLE(a).metatable == 0) || (a.isHandle() && a == b));
            if ((isNumber ? a.asNumber() == b.asNumber() : a == b) == static_cast<bool>(IN.c)) { pc += IN.d; NEXT(); }
            NEXT();
        }
        BRANCH(JumpLt, <) BRANCH(JumpLe, <=)
        TEST(TestIs, true, RA == KD)
        TEST(TestEq, true, RA.asNumber() == KD.asNumber())
        TEST_ORDER(TestLt, <) TEST_ORDER(TestLe, <=) TEST_ORDER(TestGt, >) TEST_ORDER(TestGe, >=)

        CASE(ForPrepare) {
            const Value* loop = &RA;
            REQUIRE(loop[0].isNumber() && loop[1].isNumber() && loop[2].isNumber());
            const double index = loop[0].asNumber(), last = loop[1].asNumber();
            if (!(loop[2].asNumber() > 0 ? index <= last : last <= index)) pc += IN.d;
            NEXT();
        }
        CASE(ForLoop) {
            Value* loop = &RA;
            const double step = loop[2].asNumber(), last = loop[1].asNumber(), index = loop[0].asNumber() + step;
            if (step > 0 ? index <= last : last <= index) [[likely]] {
                COUNT_WORK();
                loop[0] = Value::realNumber(index);
                pc += IN.d;
                ENTER(2);
            } else if (loop[1].is(Tag::Table)) [[unlikely]] {
                // An update has lent this round the next one's counter, and left the list in place of the limit.
                loop[0] = Value::realNumber(loop[0].asNumber() - step);
                loop[1] = Value::realNumber(TABLE(loop[1]).length);
                --pc;
            }
            NEXT();
        }
        CASE(EachLoop) {
            Value* state = &RA;
            if (!state[0].is(Tag::Marker)) {
                std::copy_n(state, 3, state + 3);
                NEXT();
            }
            REQUIRE(state[1].is(Tag::Table));
            COUNT_WORK();
            const Table& table = TABLE(state[1]);
            Cursor cursor{state[2].payload()};
            Entry pair;
            if (cursor.position < table.length) pair.value = objectAt<Value>(heap, table.array)[cursor.position];
            if (!pair.value.isNil()) [[likely]] {
                pair.key = Value::realNumber(++cursor.position);
            } else if (state[0].payload() != 0 || !nextPair(table, cursor, pair)) {
                pc += 2;
                NEXT();
            }
            state[2] = Value(Tag::Marker, cursor.position);
            state[3] = pair.key;
            state[4] = pair.value;
            if (IN.c > 2) [[unlikely]] std::fill_n(state + 5, IN.c - 2, Value());
            pc += IN.d;
            ENTER(2);
        }
        CASE(EachTest) {
            Value* state = &RA;
            state[2] = state[3];
            if (state[2].isNil()) NEXT();
            pc += IN.d;
            ENTER(2);
        }

        CASE(Call) {
            Value* function = &RA;
            Value* end = IN.b == 0 ? top_ : function + IN.b;
            top_ = end;
            COUNT_WORK();
            if (!function->is(Tag::Closure)) {
                const Instruction* const after = pc;
                OUTSIDE(function->is(Tag::Native) ? callNative(function, program.natives[function->payload()]) : callValue(function));
                if (pc == after) NEXT();
                ENTER(1);
            }
            if (frame_ >= frameLimit_ || function >= limit_) [[unlikely]] {
                OUTSIDE(frame_ >= frameLimit_ ? overflow() : growStack(function + 1));
                function = &RA;
                end = top_;
            }
            const Closure& closure = *objectAt<Closure>(heap, function->payload());
            *frame_++ = {pc, r};
            r = function + 1;
            for (; end < r + closure.parameters; ++end) *end = {};
            pc = code + closure.entry;
            ENTER(1);
        }
        CASE(ReturnOne) {
            const Value result = RA;
            const Frame* caller = --frame_;
            pc = caller->pc;
            r = caller->base;
            Value* to = &RA;
            to[0] = result;
            for (int i = 1; i < IN.c - 1; ++i) to[i] = {};
            top_ = to + 1;
            ENTER(1);
        }
        CASE(Return) {
            const Value* results = &RA;
            const ptrdiff_t count = IN.b == 0 ? top_ - results : IN.b - 1;
            const Frame* caller = --frame_;
            pc = caller->pc;
            r = caller->base;
            if (IN.c != 1) { OUTSIDE(deliver(results, count)); }
            ENTER(1);
        }
        CASE(EnterVararg) {
            // The frame moves above the arguments: [function, parameters, extras][count, function, parameters].
            Value* end = std::max(top_, r + IN.a);
            OUTSIDE(reserve(end + 2));
            end[0] = Value(Tag::Marker, static_cast<u32>(end - r - IN.a));
            std::copy_n(r - 1, IN.a + 1, end + 1);
            r = end + 2;
            ENTER(1);
        }
        CASE(Vararg) {
            const u32 count = r[-2].payload();
            const u32 wanted = IN.b == 0 ? count : IN.b - 1;
            OUTSIDE(reserve(&RA + wanted));
            const Value* extras = r - 2 - count;
            Value* to = &RA;
            for (u32 i = 0; i < wanted; ++i) to[i] = i < count ? extras[i] : Value();
            top_ = to + wanted;
            work_ -= wanted / 8;
            NEXT();
        }
        CASE(Reach) {
            if (trace) trace->reach(program.positionOf(pc - 1));
            NEXT();
        }
        CASE(Break) {
            OUTSIDE(meetBreak());
            NEXT();
        }
        CASE(Finish) {
            OUTSIDE(if (finish(static_cast<Stub>(IN.a))) return);
            ENTER(1);
        }
        }

    slow:
        OUTSIDE(slowInstruction());
        NEXT();
    allocated:
        if (memory.heap.newBytes() > memory.nextCollection) [[unlikely]] {
            top_ = r + objectAt<Closure>(heap, r[-1].payload())->registers;
            collectSome();
        }
        NEXT();
    compiled:
        OUTSIDE(runCompiled());
        SET_DETOURS(isWatched());
        NEXT();
    tired:
        pc_ = pc;
        base_ = r;
        outOfWork();
    }
}
// clang-format on

} // namespace clew::luawe
