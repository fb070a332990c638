// The back end for x86-64. Its rules:
//
// - All regions run in the one native frame that the entry stub makes, and go from one to another by jumping.
// - Nothing may throw through that frame, which has no unwind tables.
// - rax, rcx, xmm14 and xmm15 hold nothing from one node to the next. An I32 in a register has its high half clear.
// - Memory is never writable and executable at once.

#include "luawe/jit/backend/backend.h"

#ifdef __x86_64__

#include "luawe/jit/ir/allocation.h"

#include <asmjit/x86.h>

namespace clew::luawe::jit {
namespace {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;
using asmjit::Imm;
using AsmLabel = asmjit::Label;
using AsmOperand = asmjit::Operand;

constexpr x86::Gp machineRegister = x86::r15;
constexpr x86::Gp frameRegister = x86::rbx;
constexpr x86::Gp heapRegister = x86::r14;
constexpr x86::Gp workRegister = x86::r13;
constexpr std::array savedRegisters = {x86::rbx, x86::rbp, x86::rsi, x86::rdi, x86::r12, x86::r13, x86::r14, x86::r15};

#ifdef _WIN32
constexpr std::array argumentRegisters = {x86::rcx, x86::rdx, x86::r8, x86::r9};
constexpr u32 firstSavedXmm = 6;
#else
constexpr std::array argumentRegisters = {x86::rdi, x86::rsi, x86::rdx, x86::rcx};
constexpr u32 firstSavedXmm = 16;
#endif
/// Windows lets a callee use the first 32 bytes. The last 8 align the stack.
constexpr i32 shadowSize = 32;
constexpr i32 nativeFrameSize = shadowSize + 16 * (16 - firstSavedXmm) + 8;

// The allocator's registers 0 to 15 are the general ones, and 16 to 31 the xmm ones. Each has the cell of its number.
constexpr u32 firstXmm = 16;
constexpr u32 firstSpillCell = 32;
constexpr u64 survivingCalls = 1U << 5 | 1U << 12;
constexpr u64 generalRegisters = survivingCalls | 1U << 2 | 0b111111U << 6;
constexpr u64 xmmRegisters = u64{0x3FFF} << firstXmm;

x86::Mem inMachine(size_t offset) { return x86::ptr(machineRegister, static_cast<i32>(offset)); }
x86::Mem cellAt(u32 cell) { return inMachine(offsetof(Machine, cells_) + size_t{cell} * 8); }
x86::Gp sized(const x86::Gp& reg, Rep rep) { return rep == Rep::I32 ? x86::Gp(reg.r32()) : x86::Gp(reg.r64()); }

/// One stretch of code, on its way into executable memory.
class Assembly {
public:
    Assembly() {
        code_.init(asmjit::Environment::host());
        code_.setErrorHandler(&errors_);
        code_.attach(&assembler_);
    }

    x86::Assembler& assembler() { return assembler_; }

    /// Null if the system refuses.
    void* install(size_t& size) {
        namespace memory = asmjit::VirtMem;
        const size_t page = memory::info().pageSize;
        size = (code_.codeSize() + page - 1) / page * page;
        void* start = nullptr;
        if (memory::alloc(&start, size, memory::MemoryFlags::kAccessRW) != asmjit::kErrorOk) return nullptr;
        std::memcpy(start, code_.textSection()->data(), code_.textSection()->bufferSize());
        if (memory::protect(start, size, memory::MemoryFlags::kAccessRX) == asmjit::kErrorOk) return start;
        memory::release(start, size);
        return nullptr;
    }

private:
    struct Errors final : asmjit::ErrorHandler {
        void handleError(asmjit::Error error, const char* /*message*/, asmjit::BaseEmitter* /*origin*/) override {
            if (error == asmjit::kErrorOutOfMemory) throw std::bad_alloc();
            CLEW_ASSERT(false, "an instruction cannot be encoded");
        }
    } errors_;
    asmjit::CodeHolder code_;
    x86::Assembler assembler_;
};

using EntryStub = Exit* (*)(Machine* machine, void* start);

EntryStub makeEntryStub() {
    Assembly assembly;
    x86::Assembler& a = assembly.assembler();
    for (const x86::Gp& reg : savedRegisters) a.push(reg);
    a.sub(x86::rsp, nativeFrameSize);
    for (u32 i = firstSavedXmm; i < 16; ++i)
        a.movups(x86::ptr(x86::rsp, shadowSize + 16 * static_cast<i32>(i - firstSavedXmm)), x86::xmm(i));
    a.mov(machineRegister, argumentRegisters[0]);
    a.mov(frameRegister, inMachine(offsetof(Machine, base_)));
    a.mov(heapRegister, inMachine(offsetof(Machine, heap_)));
    a.mov(workRegister, inMachine(offsetof(Machine, work_)));
    a.jmp(argumentRegisters[1]);
    size_t size = 0;
    return reinterpret_cast<EntryStub>(assembly.install(size));
}

EntryStub entryStub() {
    static const EntryStub stub = makeEntryStub();
    return stub;
}

class X64Writer {
public:
    X64Writer(x86::Assembler& assembler, Region& region, const Allocation& allocation, i64 toEntry)
        : a_(assembler), region_(region), allocation_(allocation), toEntry_(toEntry), labels_(region.labels),
          exits_(region.exits.size()) {}

    void write() {
        for (size_t i = 0; i < region_.nodes.size(); ++i) writeNode(static_cast<Temp>(i));
        for (const RareCall& rare : rareCalls_) {
            a_.bind(rare.label);
            call(rare.temp);
            a_.jmp(rare.back);
        }
        writeExits();
        writeWaysOut();
        a_.align(asmjit::AlignMode::kData, 16);
        for (const auto& [bits, label] : pool_) {
            a_.bind(label);
            a_.embedUInt64(bits, 2);
        }
    }

private:
    struct RareCall {
        Temp temp;
        AsmLabel label;
        AsmLabel back;
    };

    [[nodiscard]] const Node& nodeOf(Temp temp) const { return region_.nodes[temp]; }
    [[nodiscard]] Rep repOf(Temp temp) const { return nodeOf(temp).rep; }
    [[nodiscard]] bool isConstant(Temp temp) const { return nodeOf(temp).code == Code::Constant; }
    [[nodiscard]] i32 registerOf(Temp temp) const { return allocation_.homes[temp].reg; }
    [[nodiscard]] u32 cellOf(Temp temp) const {
        return registerOf(temp) >= 0 ? registerOf(temp) : firstSpillCell + allocation_.homes[temp].cell;
    }
    /// For doubles, or else for floats.
    [[nodiscard]] u32 choose(Temp temp, u32 wide, u32 narrow) const { return repOf(temp) == Rep::F64 ? wide : narrow; }

    const AsmLabel& made(AsmLabel& label) {
        if (!label.isValid()) label = a_.newLabel();
        return label;
    }

    x86::Mem pooled(u64 bits) {
        auto found = std::ranges::find(pool_, bits, &std::pair<u64, AsmLabel>::first);
        if (found == pool_.end()) found = pool_.emplace(found, bits, a_.newLabel());
        return x86::ptr(found->second);
    }

    /// A register, an immediate of 32 bits, or memory.
    AsmOperand operand(Temp temp) {
        const Node& node = nodeOf(temp);
        if (node.code == Code::Pinned)
            return std::array{machineRegister, frameRegister, heapRegister, workRegister}[temp - 1];
        if (const i32 reg = registerOf(temp); reg >= 0)
            return isFloat(node.rep) ? AsmOperand(x86::xmm(reg - firstXmm))
                                     : AsmOperand(sized(x86::gpq(reg), node.rep));
        if (node.code == Code::Constant && node.rep == Rep::I32) return Imm(static_cast<i32>(node.immediate));
        if (node.code == Code::Constant && node.rep == Rep::I64 && std::in_range<i32>(node.immediate))
            return Imm(node.immediate);
        x86::Mem memory = node.code == Code::Constant ? pooled(node.immediate) : cellAt(cellOf(temp));
        memory.setSize(node.rep == Rep::I32 || node.rep == Rep::F32 ? 4 : 8);
        return memory;
    }

    void move(const AsmOperand& to, Temp from) {
        const AsmOperand source = operand(from);
        if (source == to) return;
        if (!isFloat(repOf(from)))
            a_.emit(Inst::kIdMov, to, source);
        else
            a_.emit(source.isReg() ? Inst::kIdMovaps : choose(from, Inst::kIdMovsd, Inst::kIdMovss), to, source);
    }

    /// The first scratch register of a value's sort and size, or the second.
    [[nodiscard]] AsmOperand scratch(Temp temp, bool second = false) const {
        if (isFloat(repOf(temp))) return second ? x86::xmm14 : x86::xmm15;
        return sized(second ? x86::rcx : x86::rax, repOf(temp));
    }

    AsmOperand inRegister(Temp temp, bool second = false) {
        if (AsmOperand own = operand(temp); own.isReg()) return own;
        move(scratch(temp, second), temp);
        return scratch(temp, second);
    }

    AsmOperand inRegisterOrMemory(Temp temp) { return operand(temp).isImm() ? inRegister(temp) : operand(temp); }
    /// Where to work out a value. `keep` then takes it home.
    AsmOperand target(Temp temp) { return registerOf(temp) >= 0 ? operand(temp) : scratch(temp); }

    void keep(Temp temp, const AsmOperand& reg) {
        const AsmOperand home = operand(temp);
        if (home == reg) return;
        const u32 ofFloats = home.isReg() ? Inst::kIdMovaps : choose(temp, Inst::kIdMovsd, Inst::kIdMovss);
        a_.emit(isFloat(repOf(temp)) ? ofFloats : Inst::kIdMov, home, reg);
    }

    void assign(Temp to, Temp from) {
        if (registerOf(to) >= 0)
            move(operand(to), from);
        else
            keep(to, inRegister(from));
    }

    /// It may take rax.
    x86::Mem addressOf(const Node& node, Rep rep) {
        const auto base = inRegister(node.in[0]).as<x86::Gp>();
        const auto displacement = static_cast<i32>(node.immediate);
        x86::Mem memory = x86::ptr(base, displacement);
        if (node.in[1] && base == x86::rax) {
            a_.add(x86::rax, inRegister(node.in[1], true).as<x86::Gp>().r64());
        } else if (node.in[1]) {
            memory = x86::ptr(base, inRegister(node.in[1]).as<x86::Gp>().r64(), 0, displacement);
        }
        const u32 whole = rep == Rep::I32 || rep == Rep::F32 ? 4 : 8;
        memory.setSize(node.width == Width::All ? whole : node.width <= Width::I8 ? 1 : 2);
        return memory;
    }

    void binary(Temp temp, u32 instruction, Temp left, Temp right, bool commutes) {
        if (commutes && (operand(right) == target(temp) || isConstant(left))) std::swap(left, right);
        const AsmOperand to = operand(right) == target(temp) && left != right ? scratch(temp) : target(temp);
        const AsmOperand first = operand(left);
        const AsmOperand second = operand(right);
        if (instruction == Inst::kIdAdd && first.isReg() && first != to && second.isImm()) {
            const auto by = static_cast<i32>(second.as<Imm>().value());
            a_.emit(Inst::kIdLea, to, x86::ptr(first.as<x86::Gp>().r64(), by));
        } else {
            move(to, left);
            a_.emit(instruction, to, second);
        }
        keep(temp, to);
    }

    void arithmetic(Temp temp, u32 ofIntegers, u32 ofDoubles, u32 ofFloats, bool commutes) {
        const Node& node = nodeOf(temp);
        binary(
            temp, isFloat(node.rep) ? choose(temp, ofDoubles, ofFloats) : ofIntegers, node.in[0], node.in[1], commutes);
    }

    /// Its operand is copied first, so that it does not wait for what its target held.
    void inPlace(Temp temp, u32 instruction, const AsmOperand& second = {}, const AsmOperand& third = {}) {
        const AsmOperand to = target(temp);
        move(to, nodeOf(temp).in[0]);
        a_.emit(instruction, to, second.isNone() ? to : second, third);
        keep(temp, to);
    }

    void convert(Temp temp, u32 instruction, const AsmOperand& from) {
        const AsmOperand to = target(temp);
        if (isFloat(repOf(temp)) && instruction != Inst::kIdMovq && to != from) a_.emit(Inst::kIdXorps, to, to);
        a_.emit(instruction, to, from);
        keep(temp, to);
    }

    /// Sets the flags, and gives what they show if the relation holds. Two floats are equal only if parity is clear
    /// too.
    x86::CondCode test(const Node& node) {
        const auto [left, right] = std::pair(node.in[0], node.in[1]);
        using enum x86::CondCode;
        if (isFloat(repOf(left))) {
            // The other way round, a NaN makes it false.
            const bool swaps = node.relation == Relation::Less || node.relation == Relation::AtMost;
            const AsmOperand first = inRegister(swaps ? right : left);
            a_.emit(choose(left, Inst::kIdUcomisd, Inst::kIdUcomiss), first, operand(swaps ? left : right));
            return swaps ? (node.relation == Relation::Less ? kA : kAE) : node.relation == Relation::Equal ? kE : kNP;
        }
        const bool swaps = operand(left).isImm() || right == folded_;
        const Temp first = swaps ? right : left;
        const Temp second = swaps ? left : right;
        const AsmOperand other = operand(second).isMem() ? inRegister(second, true) : operand(second);
        const AsmOperand one = first == folded_ ? addressOf(nodeOf(first), repOf(first)) : inRegisterOrMemory(first);
        a_.emit(node.relation == Relation::SharesBits ? Inst::kIdTest : Inst::kIdCmp, one, other);
        const x86::CondCode code = std::array{kE, kL, kLE, kB, kNE}[static_cast<size_t>(node.relation)];
        return swaps ? x86::reverseCond(code) : code;
    }

    void jumpIf(const Node& node, bool sense, const AsmLabel& to) {
        const x86::CondCode code = test(node);
        const bool needsParity = isFloat(repOf(node.in[0])) && node.relation == Relation::Equal;
        AsmLabel unordered;
        if (needsParity) a_.jp(sense ? made(unordered) : to);
        a_.j(sense ? code : x86::negateCond(code), to);
        if (unordered.isValid()) a_.bind(unordered);
    }

    /// Whether a load is only for the test that comes next, which can then read the memory itself.
    [[nodiscard]] bool foldsIntoTest(Temp temp) const {
        const Node& load = nodeOf(temp);
        const auto isAtHand = [&](Temp part) { return part <= workTemp || registerOf(part) >= 0; };
        if (isFloat(load.rep) || allocation_.homes[temp].uses != 1 || !isAtHand(load.in[0]) || !isAtHand(load.in[1]))
            return false;
        Temp next = temp + 1;
        while (nodeOf(next).code <= Code::Variable) ++next;
        const Node& user = nodeOf(next);
        const bool tests = user.code == Code::Guard || user.code == Code::Branch || user.code == Code::CallIf;
        if (!tests || (user.in[0] != temp && user.in[1] != temp)) return false;
        const Node& other = nodeOf(user.in[user.in[0] == temp ? 1 : 0]);
        return load.width == Width::All ||
               (user.relation == Relation::Equal && other.code == Code::Constant && other.immediate == 0);
    }

    void load(Temp temp) {
        const Node& node = nodeOf(temp);
        if (foldsIntoTest(temp)) {
            folded_ = temp;
            return;
        }
        u32 instruction = isFloat(node.rep) ? choose(temp, Inst::kIdMovsd, Inst::kIdMovss) : Inst::kIdMov;
        if (node.width != Width::All)
            instruction = node.width == Width::U8 || node.width == Width::U16 ? Inst::kIdMovzx : Inst::kIdMovsx;
        a_.emit(instruction, target(temp), addressOf(node, node.rep));
        keep(temp, target(temp));
    }

    void store(const Node& node) {
        const Temp value = node.in[2];
        const x86::Mem memory = addressOf(node, repOf(value));
        if (isFloat(repOf(value))) {
            a_.emit(choose(value, Inst::kIdMovsd, Inst::kIdMovss), memory, inRegister(value));
        } else if (operand(value).isImm() && node.width == Width::All) {
            a_.emit(Inst::kIdMov, memory, operand(value));
        } else {
            const auto reg = inRegister(value, true).as<x86::Gp>();
            a_.mov(memory, memory.size() == 1 ? x86::Gp(reg.r8()) : memory.size() == 2 ? x86::Gp(reg.r16()) : reg);
        }
    }

    /// Moves registers to their cells, or back.
    void shuttle(u64 registers, bool isOutward) {
        for (; registers != 0; registers &= registers - 1) {
            const u32 reg = std::countr_zero(registers);
            const AsmOperand own = reg < firstXmm ? AsmOperand(x86::gpq(reg)) : AsmOperand(x86::xmm(reg - firstXmm));
            const AsmOperand cell = cellAt(reg);
            a_.emit(reg < firstXmm ? Inst::kIdMov : Inst::kIdMovsd, isOutward ? cell : own, isOutward ? own : cell);
        }
    }

    /// Saves `saved`, and calls a node's function.
    void invoke(const Node& node, u64 saved) {
        const auto arguments = std::span(node.in).subspan(Node::firstArgument);
        const auto numberOfPlace = [&](size_t i) {
            return isFloat(repOf(arguments[i])) ? firstXmm + static_cast<u32>(i) : argumentRegisters[i].id();
        };
        // An argument whose register an earlier one takes goes by way of its cell.
        u64 overwritten = 0;
        u64 displaced = 0;
        for (size_t i = 0; i < arguments.size() && arguments[i]; ++i) {
            if (const i32 reg = registerOf(arguments[i]); reg >= 0) displaced |= overwritten & u64{1} << reg;
            overwritten |= u64{1} << numberOfPlace(i);
        }
        shuttle(saved | displaced, true);
        for (size_t i = 0; i < arguments.size() && arguments[i]; ++i) {
            const Temp argument = arguments[i];
            const bool floats = isFloat(repOf(argument));
            const AsmOperand to = floats ? AsmOperand(x86::xmm(static_cast<u32>(i)))
                                         : AsmOperand(sized(argumentRegisters[i], repOf(argument)));
            if (const i32 reg = registerOf(argument); reg >= 0 && (displaced >> reg & 1))
                a_.emit(floats ? Inst::kIdMovsd : Inst::kIdMov, to, cellAt(reg));
            else
                move(to, argument);
        }
        a_.call(pooled(node.immediate));
    }

    void call(Temp temp) {
        const Node& node = nodeOf(temp);
        u64 saved = allocation_.across[temp] & ~survivingCalls;
        if (registerOf(temp) >= 0) saved &= ~(u64{1} << registerOf(temp));
        invoke(node, saved);
        if (node.rep == Rep::I32) a_.mov(x86::eax, x86::eax);
        if (node.rep != Rep::None) keep(temp, isFloat(node.rep) ? AsmOperand(x86::xmm0) : scratch(temp));
        shuttle(saved, false);
        if (node.effect == Effect::MovesHeap) a_.mov(heapRegister, inMachine(offsetof(Machine, heap_)));
    }

    void callIf(Temp temp) {
        const Node& node = nodeOf(temp);
        const RareCall& rare = rareCalls_.emplace_back(RareCall{temp, a_.newLabel(), a_.newLabel()});
        jumpIf(node, node.sense, rare.label);
        if (node.rep != Rep::None) assign(temp, node.in[2]);
        a_.bind(rare.back);
    }

    /// To the instruction that rax points to. Each place has a jump of its own, which predicts better.
    void dispatch() {
        a_.mov(x86::rcx, Imm(toEntry_));
        a_.mov(x86::rcx, x86::ptr(x86::rax, x86::rcx));
        a_.test(x86::rcx, x86::rcx);
        a_.jz(made(notCompiled_));
        a_.jmp(x86::rcx);
    }

    void runtime(const Node& node) {
        a_.mov(inMachine(offsetof(Machine, work_)), workRegister);
        invoke(node, 0);
        a_.mov(workRegister, inMachine(offsetof(Machine, work_)));
        a_.mov(heapRegister, inMachine(offsetof(Machine, heap_)));
        a_.test(x86::eax, x86::eax);
        a_.jnz(made(moved_));
    }

    void writeNode(Temp temp) {
        const Node& node = nodeOf(temp);
        const Temp first = node.in[0];
        const u64 sign = node.rep == Rep::F64 ? u64{1} << 63 : u64{1} << 31;
        switch (node.code) {
        case Code::Add: return arithmetic(temp, Inst::kIdAdd, Inst::kIdAddsd, Inst::kIdAddss, true);
        case Code::Sub: return arithmetic(temp, Inst::kIdSub, Inst::kIdSubsd, Inst::kIdSubss, false);
        case Code::Mul: return arithmetic(temp, Inst::kIdImul, Inst::kIdMulsd, Inst::kIdMulss, true);
        case Code::Div: return arithmetic(temp, 0, Inst::kIdDivsd, Inst::kIdDivss, false);
        case Code::Min: return binary(temp, choose(temp, Inst::kIdMinsd, Inst::kIdMinss), node.in[1], first, false);
        case Code::Max: return binary(temp, choose(temp, Inst::kIdMaxsd, Inst::kIdMaxss), node.in[1], first, false);
        case Code::And: return arithmetic(temp, Inst::kIdAnd, 0, 0, true);
        case Code::Or: return arithmetic(temp, Inst::kIdOr, 0, 0, true);
        case Code::Xor: return arithmetic(temp, Inst::kIdXor, 0, 0, true);
        case Code::ShiftLeft: return arithmetic(temp, Inst::kIdShl, 0, 0, false);
        case Code::ShiftRight: return arithmetic(temp, Inst::kIdShr, 0, 0, false);
        case Code::ShiftSigned: return arithmetic(temp, Inst::kIdSar, 0, 0, false);
        case Code::RotateLeft: return arithmetic(temp, Inst::kIdRol, 0, 0, false);
        case Code::AddScaled: {
            const x86::Gp base = inRegister(first).as<x86::Gp>().r64();
            const x86::Gp index = inRegister(node.in[1], true).as<x86::Gp>().r64();
            return convert(temp, Inst::kIdLea, x86::ptr(base, index, static_cast<u32>(node.immediate)));
        }
        case Code::Negate: return inPlace(temp, Inst::kIdXorps, pooled(sign));
        case Code::Abs: return inPlace(temp, Inst::kIdAndps, pooled(sign - 1));
        case Code::Sqrt: return inPlace(temp, choose(temp, Inst::kIdSqrtsd, Inst::kIdSqrtss));
        case Code::Floor: return inPlace(temp, choose(temp, Inst::kIdRoundsd, Inst::kIdRoundss), {}, Imm(9));
        case Code::Ceil: return inPlace(temp, choose(temp, Inst::kIdRoundsd, Inst::kIdRoundss), {}, Imm(10));
        case Code::FromSigned: return convert(temp, Inst::kIdCvtsi2sd, inRegisterOrMemory(first));
        case Code::FromUnsigned: return convert(temp, Inst::kIdCvtsi2sd, inRegister(first).as<x86::Gp>().r64());
        case Code::Truncate: return convert(temp, Inst::kIdCvttsd2si, operand(first));
        case Code::Narrow: return convert(temp, Inst::kIdCvtsd2ss, operand(first));
        case Code::Widen: return convert(temp, Inst::kIdCvtss2sd, operand(first));
        case Code::Bits:
        case Code::FromBits: return convert(temp, Inst::kIdMovq, inRegister(first));
        case Code::Low: return convert(temp, Inst::kIdMov, inRegister(first).as<x86::Gp>().r32());
        case Code::Extend: return keep(temp, inRegister(first).as<x86::Gp>().r64());
        case Code::Compare: {
            const x86::CondCode code = test(node);
            a_.set(node.sense ? code : x86::negateCond(code), x86::al);
            return convert(temp, Inst::kIdMovzx, x86::al);
        }
        case Code::Copy: return assign(temp, first);
        case Code::Load: return load(temp);
        case Code::Call: return call(temp);
        case Code::CallIf: return callIf(temp);
        case Code::Store: return store(node);
        case Code::Set: return assign(first, node.in[1]);
        case Code::Runtime: return runtime(node);
        default: return writeControl(node);
        }
    }

    void writeControl(const Node& node) {
        switch (node.code) {
        case Code::Prefetch: a_.prefetcht0(addressOf(node, Rep::I32)); break;
        case Code::Spend: a_.emit(Inst::kIdSub, workRegister, operand(node.in[0])); break;
        case Code::Loop: a_.align(asmjit::AlignMode::kCode, 16); [[fallthrough]];
        case Code::Label: a_.bind(made(labels_[node.target])); break;
        case Code::Jump: a_.jmp(made(labels_[node.target])); break;
        case Code::Branch: jumpIf(node, node.sense, made(labels_[node.target])); break;
        case Code::Guard: jumpIf(node, !node.sense, made(exits_[node.target])); break;
        case Code::Exit: a_.jmp(made(exits_[node.target])); break;
        case Code::Transfer:
            move(x86::rax, node.in[0]);
            move(frameRegister, node.in[1]);
            dispatch();
            break;
        default: break;
        }
    }

    /// An exit only says which it is. All registers then go to their cells, where its parts are found.
    void writeExits() {
        const AsmLabel shared = a_.newLabel();
        for (size_t i = 0; i < exits_.size(); ++i) {
            if (!exits_[i].isValid()) continue;
            for (Exit::Part& part : region_.exits[i].parts) {
                if (!isConstant(part.temp)) part.cell = static_cast<i32>(cellOf(part.temp));
            }
            a_.bind(exits_[i]);
            a_.mov(x86::eax, Imm(i * sizeof(Exit)));
            a_.jmp(shared);
        }
        a_.bind(shared);
        shuttle(allocation_.usedRegisters, true);
        a_.add(x86::rax, pooled(reinterpret_cast<uintptr_t>(region_.exits.data())));
        a_.mov(inMachine(offsetof(Machine, base_)), frameRegister);
        a_.jmp(made(leave_));
    }

    void writeWaysOut() {
        const AsmLabel withNoExit = a_.newLabel();
        a_.bind(made(moved_));
        a_.cmp(x86::eax, static_cast<u32>(Outcome::Threw));
        a_.je(withNoExit);
        a_.mov(x86::rax, inMachine(offsetof(Machine, pc_)));
        a_.mov(frameRegister, inMachine(offsetof(Machine, base_)));
        dispatch();
        a_.bind(notCompiled_);
        a_.mov(inMachine(offsetof(Machine, pc_)), x86::rax);
        a_.mov(inMachine(offsetof(Machine, base_)), frameRegister);
        a_.bind(withNoExit);
        a_.xor_(x86::eax, x86::eax);

        a_.bind(leave_);
        a_.mov(inMachine(offsetof(Machine, work_)), workRegister);
        for (u32 i = firstSavedXmm; i < 16; ++i)
            a_.movups(x86::xmm(i), x86::ptr(x86::rsp, shadowSize + 16 * static_cast<i32>(i - firstSavedXmm)));
        a_.add(x86::rsp, nativeFrameSize);
        for (size_t i = savedRegisters.size(); i-- > 0;) a_.pop(savedRegisters[i]);
        a_.ret();
    }

    x86::Assembler& a_;
    Region& region_;
    const Allocation& allocation_;
    i64 toEntry_; ///< From an instruction's address to that of its entry.
    std::vector<AsmLabel> labels_;
    std::vector<AsmLabel> exits_;
    std::vector<RareCall> rareCalls_;
    std::vector<std::pair<u64, AsmLabel>> pool_;
    AsmLabel moved_;
    AsmLabel notCompiled_;
    AsmLabel leave_;
    Temp folded_ = 0;
};

} // namespace

Executable::Executable(Region& region, const Instruction* code, void* const* entries) {
    static_assert(sizeof *code == sizeof *entries);
    const Allocation allocation = allocate(region, {0, generalRegisters, generalRegisters, xmmRegisters, xmmRegisters});
    if (firstSpillCell + allocation.cells > Machine::cellCount || !entryStub()) return;
    Assembly assembly;
    const auto toEntry = static_cast<i64>(reinterpret_cast<uintptr_t>(entries) - reinterpret_cast<uintptr_t>(code));
    X64Writer(assembly.assembler(), region, allocation, toEntry).write();
    start_ = assembly.install(size_);
}

Executable::~Executable() {
    if (start_) asmjit::VirtMem::release(start_, size_);
}

Exit* Executable::run(Machine& machine, void* start) { return entryStub()(&machine, start); }

} // namespace clew::luawe::jit

#elif !defined(CLEW_HAS_BACKEND)

namespace clew::luawe::jit {

Executable::Executable(Region& /*region*/, const Instruction* /*code*/, void* const* /*entries*/) {}
Executable::~Executable() = default;
Exit* Executable::run(Machine& /*machine*/, void* /*start*/) { return nullptr; }

} // namespace clew::luawe::jit

#endif
