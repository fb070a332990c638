#include "luawe/jit/runtime.h"

#include "luawe/vm/stack.h"

namespace clew::luawe::jit {
namespace {

u32 offsetOf(const Memory& memory, const Entry* entry) {
    return entry ? static_cast<u32>(reinterpret_cast<const char*>(&entry->value) - memory.heap.data()) : 0;
}

} // namespace

Vm& Runtime::vmOf(Machine* machine) { return *static_cast<Vm*>(machine); }

template <class Run> Outcome Runtime::guarded(Vm& vm, const Instruction* next, const Value* base, Run run) {
    try {
        run();
    } catch (...) {
        vm.thrown_ = std::current_exception();
        return Outcome::Threw;
    }
    vm.copyToMachine();
    if (vm.pc_ == next && vm.base_ == base) return Outcome::Returned;
    vm.passStubCall();
    return Outcome::Moved;
}

Outcome Runtime::step(Machine* machine, const Instruction* pc, Value* base, const Instruction* next) {
    Vm& vm = vmOf(machine);
    vm.pc_ = pc;
    vm.base_ = base;
    return guarded(vm, next, base, [&] { vm.interpret(Vm::Extent::OneInstruction); });
}

Outcome Runtime::call(Machine* machine, const Instruction* pc, Value* base) {
    Vm& vm = vmOf(machine);
    Value* function = base + pc->a;
    if (function->is(Tag::Closure) || vm.work_ <= 0) return step(machine, pc, base, pc + 1);
    vm.pc_ = pc + 1;
    vm.base_ = base;
    if (pc->b != 0) vm.top_ = function + pc->b;
    --vm.work_;
    return guarded(vm, pc + 1, base, [&] {
        if (function->is(Tag::Native))
            vm.callNative(function, vm.program.natives[function->payload()]);
        else
            vm.callValue(function);
    });
}

Outcome Runtime::slow(Machine* machine, const Instruction* pc, Value* base, const Instruction* next) {
    Vm& vm = vmOf(machine);
    vm.pc_ = pc + 1;
    vm.base_ = base;
    return guarded(vm, next, base, [&] { vm.slowInstruction(); });
}

[[gnu::flatten]] u32 Runtime::locate(Machine* machine, u32 table, u64 key) {
    const Memory& memory = vmOf(machine).memory;
    const Table& own = *memory.heap.at<Table>(table);
    const Value value(Ref{key});
    if (u32 whole = 0; toWhole(value.asNumber(), whole) && whole - 1 < own.length)
        return own.array + (whole - 1) * u32{sizeof(Value)};
    return offsetOf(memory, memory.findEntry(own, value.asNumber() == 0 ? Value::realNumber(0) : value));
}

[[gnu::flatten]] u32 Runtime::locateField(Machine* machine, u32 table, u32 name) {
    const Memory& memory = vmOf(machine).memory;
    return offsetOf(memory, memory.findEntry(*memory.heap.at<Table>(table), Value(Tag::String, name)));
}

[[gnu::flatten]] u32 Runtime::locateInherited(Machine* machine, u32 table, u32 name) {
    const Heap& heap = vmOf(machine).memory.heap;
    for (int depth = 0; depth < 16; ++depth) {
        const u32 place = locateField(machine, table, name);
        const u32 metatable = heap.at<Table>(table)->metatable;
        if (!heap.at<Value>(place)->isNil() || metatable == 0) return place;
        const Value fallback = *heap.at<Value>(locateField(machine, metatable, keyOf(Meta::Index).payload()));
        if (fallback.isNil()) return 0;
        if (!fallback.is(Tag::Table)) break;
        table = fallback.payload();
    }
    return refused;
}

/// Only the interpreter collects, since only then are all values on the stack.
template <class Change> u32 Runtime::allocating(Machine* machine, u32 refusal, Change change) {
    Memory& memory = vmOf(machine).memory;
    if (memory.heap.newBytes() > memory.nextCollection || memory.heap.stress() == Heap::Stress::Whole) return refusal;
    u32 result = refusal;
    try {
        result = change(memory);
    } catch (...) { // NOLINT(bugprone-empty-catch): the interpreter meets the same error, and reports it.
    }
    machine->heap_ = memory.heap.data();
    return result;
}

u32 Runtime::allocate(Machine* machine, u32 bytes) {
    return allocating(machine, 0, [&](Memory& memory) {
        const u32 offset = memory.heap.allocate(bytes);
        // The caller moves the cursor past it, and under stress it came from no hole.
        if (memory.heap.stress() != Heap::Stress::None) memory.heap.hole() = {offset + bytes, offset + bytes};
        return offset;
    });
}

u32 Runtime::assign(Machine* machine, u32 table, u64 key, u64 value) {
    return allocating(machine, refused, [&](Memory& memory) {
        const Value object(Tag::Table, table);
        const bool mayIntercept = memory.mayHave(memory.object<Table>(object), Meta::NewIndex) &&
                                  !memory.metamethod(object, Meta::NewIndex).isNil();
        if (mayIntercept && memory.get(object, Value(Ref{key})).isNil()) return refused;
        memory.set(object, Value(Ref{key}), Value(Ref{value}));
        return 0U;
    });
}

u32 Runtime::assignField(Machine* machine, u32 table, u32 name, u64 value) {
    Memory& memory = vmOf(machine).memory;
    Table& own = *memory.heap.at<Table>(table);
    const Value key(Tag::String, name);
    memory.barrier(key);
    const bool isNew = !memory.findEntry(own, key) && !memory.mayHave(own, Meta::NewIndex);
    if (isNew && own.used != Table::tidyingSize && memory.tryAddField(own, key, Ref{value})) return 0;
    return assign(machine, table, key.bits, value);
}

u32 Runtime::growArray(Machine* machine, u32 table) {
    return allocating(machine, refused, [&](Memory& memory) {
        memory.reserveArray(Value(Tag::Table, table), memory.heap.at<Table>(table)->length + 1);
        return memory.heap.at<Table>(table)->array;
    });
}

void Runtime::trimArray(Machine* machine, u32 table) {
    const Memory& memory = vmOf(machine).memory;
    Table& own = *memory.heap.at<Table>(table);
    while (own.length > 0 && memory.items(own).back().isNil()) --own.length;
}

void Runtime::shade(Machine* machine, u64 value) { vmOf(machine).memory.shade(Ref{value}); }

u32 Runtime::advance(Machine* machine, u32 table, u32 cursor, u32 stopsAtNil) {
    Vm& vm = vmOf(machine);
    const Table& own = *vm.memory.heap.at<Table>(table);
    if (stopsAtNil && (cursor >= own.length || vm.memory.items(own)[cursor].isNil())) return 0;
    // The caller has the true count in a register.
    vm.work_ = 0;
    vm.cursor_ = {cursor};
    const bool found = vm.nextPair(own, vm.cursor_, vm.pair_);
    return static_cast<u32>(-vm.work_) * 2 + found;
}

u32 Runtime::equal(Machine* machine, u64 a, u64 b) {
    const Vm& vm = vmOf(machine);
    const Value first(Ref{a});
    const Value second(Ref{b});
    if (!vm.memory.metamethod(first, Meta::Eq).isNil()) return refused;
    return vm.memory.rawEqual(first, second) || (first.isHandle() && second.isHandle() && vm.host.equal(first, second));
}

u32 Runtime::stringIsLess(Machine* machine, u32 a, u32 b) {
    const Heap& heap = vmOf(machine).memory.heap;
    const std::string_view first = heap.at<String>(a)->view();
    const std::string_view second = heap.at<String>(b)->view();
    // Longer ones count as work.
    return std::min(first.size(), second.size()) < 64 ? first < second : refused;
}

double Runtime::random(Machine* machine, i32 low, i32 high) {
    const Vm& vm = vmOf(machine);
    if (vm.watching != Watching::Nothing) return NAN;
    return low > high ? vm.memory.random.number() : static_cast<double>(vm.memory.random.integer(low, high));
}

u64 Runtime::peek(Machine* machine, u64 handle, u64 key, u8* hint) {
    return vmOf(machine).host.peek(Ref{handle}, Ref{key}, *hint).bits;
}

void Runtime::showRecords(Machine* machine) { vmOf(machine).host.showRecords(machine->records_); }
void Runtime::recordChanged(Machine* machine, u64 handle) { vmOf(machine).host.recordChanged(Ref{handle}); }
void Runtime::reach(Machine* machine, u32 pc) { vmOf(machine).trace->reach(pc); }

} // namespace clew::luawe::jit
