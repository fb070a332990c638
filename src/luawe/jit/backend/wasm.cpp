// The back end for pages. Each region becomes a WebAssembly module of one function, which imports the player's memory
// and the C++ functions that it calls, and then joins the player's table of functions. Its rules:
//
// - A call's type is made from its arguments and must be exactly the C++ function's, or the module is refused.
// - A Transfer returns to C++, which finds the next region. Not every browser has tail calls.

#include "luawe/jit/backend/backend.h"

#ifdef __wasm__

#include "luawe/jit/ir/allocation.h"

// In install.js.
extern "C" void* clewInstallWasm(const char* bytes, size_t size, const clew::u32* functions, size_t count);
extern "C" void clewRemoveWasm(void* start);

namespace clew::luawe::jit {
namespace {

/// The opcodes that are used alone. The rest are in tables, by Rep.
enum Wasm : u8 {
    Unreachable = 0x00,
    Block = 0x02,
    LoopBlock = 0x03,
    If = 0x04,
    Else = 0x05,
    End = 0x0B,
    Br = 0x0C,
    BrIf = 0x0D,
    Return = 0x0F,
    CallFunction = 0x10,
    Select = 0x1B,
    LocalGet = 0x20,
    LocalSet = 0x21,
    NoResult = 0x40,
    I32Const = 0x41,
    I32Eqz = 0x45,
    I64Eqz = 0x50,
    I32Add = 0x6A,
    I32And = 0x71,
    I32Shl = 0x74,
    I64Sub = 0x7D,
    Saturating = 0xFC,
};

/// For I32, I64, F32 and F64.
using ByRep = std::array<u8, 4>;
constexpr ByRep valueTypes = {0x7F, 0x7E, 0x7D, 0x7C};
constexpr ByRep constants = {0x41, 0x42, 0x43, 0x44};
constexpr ByRep loads = {0x28, 0x29, 0x2A, 0x2B};
constexpr ByRep stores = {0x36, 0x37, 0x38, 0x39};
constexpr ByRep equals = {0x46, 0x51, 0x5B, 0x61};
constexpr ByRep lessThans = {0x48, 0x53, 0x5D, 0x63};
constexpr ByRep atMosts = {0x4C, 0x57, 0x5F, 0x65};
constexpr ByRep belows = {0x49, 0x54};
constexpr ByRep ands = {0x71, 0x83};
/// By Width.
constexpr std::array<u8, 5> shortLoads = {0, 0x2D, 0x2C, 0x2F, 0x2E};
constexpr std::array<u8, 5> shortStores = {0, 0x3A, 0x3A, 0x3B, 0x3B};

u8 pick(const ByRep& opcodes, Rep rep) { return opcodes[static_cast<size_t>(rep) - 1]; }

/// For the operations that are one instruction.
u8 opcodeOf(Code code, Rep rep) {
    switch (code) {
    case Code::Add: return pick({0x6A, 0x7C, 0x92, 0xA0}, rep);
    case Code::Sub: return pick({0x6B, 0x7D, 0x93, 0xA1}, rep);
    case Code::Mul: return pick({0x6C, 0x7E, 0x94, 0xA2}, rep);
    case Code::Div: return pick({0, 0, 0x95, 0xA3}, rep);
    case Code::And: return pick(ands, rep);
    case Code::Or: return pick({0x72, 0x84}, rep);
    case Code::Xor: return pick({0x73, 0x85}, rep);
    case Code::ShiftLeft: return pick({0x74, 0x86}, rep);
    case Code::ShiftSigned: return pick({0x75, 0x87}, rep);
    case Code::ShiftRight: return pick({0x76, 0x88}, rep);
    case Code::RotateLeft: return pick({0x77, 0x89}, rep);
    case Code::Abs: return pick({0, 0, 0x8B, 0x99}, rep);
    case Code::Negate: return pick({0, 0, 0x8C, 0x9A}, rep);
    case Code::Ceil: return pick({0, 0, 0x8D, 0x9B}, rep);
    case Code::Floor: return pick({0, 0, 0x8E, 0x9C}, rep);
    case Code::Sqrt: return pick({0, 0, 0x91, 0x9F}, rep);
    case Code::FromSigned: return 0xB7;
    case Code::FromUnsigned: return 0xB8;
    case Code::Narrow: return 0xB6;
    case Code::Widen: return 0xBB;
    case Code::Bits: return 0xBD;
    case Code::FromBits: return 0xBF;
    case Code::Low: return 0xA7;
    case Code::Extend: return 0xAD;
    default: return 0;
    }
}

struct WasmBytes {
    std::string bytes;

    WasmBytes& op(u8 byte) {
        bytes += static_cast<char>(byte);
        return *this;
    }
    WasmBytes& count(u64 value) {
        for (; value >= 128; value >>= 7) op(static_cast<u8>(value) | 128);
        return op(static_cast<u8>(value));
    }
    WasmBytes& integer(i64 value) {
        for (; value < -64 || value >= 64; value >>= 7) op(static_cast<u8>(value) | 128);
        return op(value & 127);
    }
    WasmBytes& sized(std::string_view text) {
        count(text.size());
        bytes += text;
        return *this;
    }
};

class WasmWriter {
public:
    explicit WasmWriter(Region& region)
        : region_(region),
          allocation_(allocate(region, {0, 0xFFFFFF, u64{0xFFF} << 24, u64{0xFFF} << 36, u64{0xFFFF} << 48})) {}

    /// The addresses of the functions that it imports.
    std::vector<u32> functions;
    bool fits = true;

    std::string write() {
        readMachine(frameTemp, offsetof(Machine, base_));
        reload();
        std::vector<u16> exits;
        for (const Node& node : region_.nodes) {
            if (node.leaves() && std::ranges::find(exits, node.target) == exits.end()) exits.push_back(node.target);
        }
        open(Block, leaving);
        for (size_t i = exits.size(); i-- > 0;) open(Block, firstExit + exits[i]);
        openLabels(0);
        for (size_t i = 0; i < region_.nodes.size(); ++i) writeNode(static_cast<Temp>(i));
        code_.op(Unreachable);
        for (const u16 exit : exits) writeExit(region_.exits[exit]);
        close();
        writeMachine(offsetof(Machine, base_), frameTemp);
        writeMachine(offsetof(Machine, work_), workTemp);
        code_.op(LocalGet).count(resultLocal).op(End);
        return module();
    }

private:
    // Names for blocks, beside the region's labels.
    static constexpr u32 leaving = 1 << 16;
    static constexpr u32 firstExit = leaving + 1;
    /// The first four locals are the pinned values.
    static constexpr u32 resultLocal = 4;

    [[nodiscard]] const Node& nodeOf(Temp temp) const { return region_.nodes[temp]; }

    u32 localOf(Temp temp) {
        if (temp <= workTemp) return temp - 1;
        const Allocation::Home& home = allocation_.homes[temp];
        const size_t key = home.reg >= 0 ? home.reg : 64 + 5 * home.cell + static_cast<size_t>(nodeOf(temp).rep);
        if (key >= locals_.size()) locals_.resize(key + 1);
        if (locals_[key] == 0) {
            localReps_.push_back(nodeOf(temp).rep);
            locals_[key] = static_cast<u32>(localReps_.size());
        }
        return locals_[key];
    }

    void get(Temp temp) {
        const Node& node = nodeOf(temp);
        if (node.code != Code::Constant) {
            code_.op(LocalGet).count(localOf(temp));
            return;
        }
        code_.op(pick(constants, node.rep));
        if (isFloat(node.rep))
            code_.bytes.append(reinterpret_cast<const char*>(&node.immediate), node.rep == Rep::F32 ? 4 : 8);
        else
            code_.integer(node.rep == Rep::I32 ? static_cast<i32>(node.immediate) : node.immediate);
    }

    void set(Temp temp) { code_.op(LocalSet).count(localOf(temp)); }
    void access(u8 opcode, size_t offset) { code_.op(opcode).op(0).count(offset); }

    void readMachine(Temp to, size_t offset) {
        get(machineTemp);
        access(pick(loads, nodeOf(to).rep), offset);
        set(to);
    }

    void writeMachine(size_t offset, Temp from) {
        get(machineTemp);
        get(from);
        access(pick(stores, nodeOf(from).rep), offset);
    }

    void reload() {
        readMachine(heapTemp, offsetof(Machine, heap_));
        readMachine(workTemp, offsetof(Machine, work_));
    }

    /// Pushes an address, and gives what the access must add to it.
    size_t address(const Node& node) {
        get(node.in[0]);
        if (node.in[1]) {
            get(node.in[1]);
            code_.op(I32Add);
        }
        if (node.immediate >= 0) return static_cast<size_t>(node.immediate);
        code_.op(I32Const).integer(node.immediate).op(I32Add);
        return 0;
    }

    void open(u8 opcode, u32 name) {
        code_.op(opcode).op(NoResult);
        blocks_.push_back(name);
    }

    void close() {
        code_.op(End);
        blocks_.pop_back();
    }

    /// A jump forward leaves a block that ends at its label. Those of one loop all begin where it does.
    void openLabels(size_t from) {
        std::vector<u16> labels;
        int depth = 0;
        for (size_t i = from; i < region_.nodes.size() && depth >= 0; ++i) {
            const Node& node = region_.nodes[i];
            depth += (node.code == Code::Loop) - (node.code == Code::LoopEnd);
            if (node.code == Code::Label && depth == 0) labels.push_back(node.target);
        }
        for (size_t i = labels.size(); i-- > 0;) open(Block, labels[i]);
    }

    void jump(u8 opcode, u32 name) {
        code_.op(opcode).count(std::find(blocks_.rbegin(), blocks_.rend(), name) - blocks_.rbegin());
    }

    void relate(const ByRep& opcodes, Temp a, Temp b) {
        get(a);
        get(b);
        code_.op(pick(opcodes, nodeOf(a).rep));
    }

    /// Pushes 1 if the node's relation is as `sense` says, or else 0.
    void test(const Node& node, bool sense) {
        const Temp a = node.in[0];
        const Temp b = node.in[1];
        if (node.relation == Relation::Ordered) {
            relate(equals, a, a);
            if (a != b) relate(equals, b, b);
            if (a != b) code_.op(I32And);
        } else if (node.relation == Relation::SharesBits) {
            relate(ands, a, b);
            code_.op(nodeOf(a).rep == Rep::I32 ? I32Eqz : I64Eqz);
            sense = !sense;
        } else {
            relate(std::array{equals, lessThans, atMosts, belows}[static_cast<size_t>(node.relation)], a, b);
        }
        if (!sense) code_.op(I32Eqz);
    }

    /// Leaves its result pushed.
    void invoke(const Node& node, Rep result) {
        std::string parameters;
        for (const Temp argument : std::span(node.in).subspan(Node::firstArgument)) {
            if (!argument) break;
            get(argument);
            parameters += static_cast<char>(pick(valueTypes, nodeOf(argument).rep));
        }
        const size_t index = std::ranges::find(functions, node.immediate) - functions.begin();
        code_.op(CallFunction).count(index);
        if (index < functions.size()) return;
        functions.push_back(static_cast<u32>(node.immediate));
        types_.op(0x60).sized(parameters).count(result != Rep::None);
        if (result != Rep::None) types_.op(pick(valueTypes, result));
    }

    void call(Temp temp) {
        const Node& node = nodeOf(temp);
        invoke(node, node.rep);
        if (node.rep != Rep::None) set(temp);
        if (node.effect == Effect::MovesHeap) readMachine(heapTemp, offsetof(Machine, heap_));
    }

    void callIf(Temp temp) {
        const Node& node = nodeOf(temp);
        test(node, node.sense);
        code_.op(If).op(NoResult);
        call(temp);
        if (node.rep != Rep::None) {
            code_.op(Else);
            get(node.in[2]);
            set(temp);
        }
        code_.op(End);
    }

    /// Leaves it pushed.
    void writeValue(const Node& node) {
        const Temp a = node.in[0];
        const Temp b = node.in[1];
        if (node.code == Code::Compare) return test(node, node.sense);
        if (node.code == Code::Load) {
            const size_t offset = address(node);
            return access(
                node.width == Width::All ? pick(loads, node.rep) : shortLoads[static_cast<size_t>(node.width)], offset);
        }
        get(a);
        if (b) get(b);
        if (node.code == Code::Min || node.code == Code::Max) {
            relate(lessThans, node.code == Code::Min ? b : a, node.code == Code::Min ? a : b);
            code_.op(I32Eqz).op(Select);
        } else if (node.code == Code::AddScaled) {
            code_.op(I32Const).integer(node.immediate).op(I32Shl).op(I32Add);
        } else if (node.code == Code::Truncate) {
            code_.op(Saturating).op(node.rep == Rep::I32 ? 2 : 6);
        } else if (node.code != Code::Copy) {
            code_.op(opcodeOf(node.code, node.rep));
        }
    }

    void writeNode(Temp temp) {
        const Node& node = nodeOf(temp);
        switch (node.code) {
        case Code::Call: return call(temp);
        case Code::CallIf: return callIf(temp);
        case Code::Store: {
            const size_t offset = address(node);
            get(node.in[2]);
            const u8 whole = pick(stores, nodeOf(node.in[2]).rep);
            return access(node.width == Width::All ? whole : shortStores[static_cast<size_t>(node.width)], offset);
        }
        case Code::Set: get(node.in[1]); return set(node.in[0]);
        case Code::Spend:
            get(workTemp);
            get(node.in[0]);
            code_.op(I64Sub);
            return set(workTemp);
        case Code::Loop: open(LoopBlock, node.target); return openLabels(temp + 1);
        case Code::Label:
        case Code::LoopEnd: return close();
        case Code::Jump: return jump(Br, node.target);
        case Code::Branch: test(node, node.sense); return jump(BrIf, node.target);
        case Code::Guard: test(node, !node.sense); return jump(BrIf, firstExit + node.target);
        case Code::Exit: return jump(Br, firstExit + node.target);
        case Code::Runtime:
            writeMachine(offsetof(Machine, work_), workTemp);
            invoke(node, Rep::I32);
            code_.op(If).op(NoResult).op(I32Const).op(0).op(Return).op(End);
            return reload();
        case Code::Transfer:
            writeMachine(offsetof(Machine, pc_), node.in[0]);
            get(node.in[1]);
            set(frameTemp);
            return jump(Br, leaving);
        default:
            if (node.code <= Code::Variable || node.code == Code::Prefetch) return;
            writeValue(node);
            return set(temp);
        }
    }

    void writeExit(Exit& exit) {
        close();
        u32 cell = 0;
        for (Exit::Part& part : exit.parts) {
            if (nodeOf(part.temp).code == Code::Constant) continue;
            part.cell = static_cast<i32>(cell);
            writeMachine(offsetof(Machine, cells_) + 8 * cell++, part.temp);
        }
        fits &= cell <= Machine::cellCount;
        code_.op(I32Const).integer(reinterpret_cast<intptr_t>(&exit)).op(LocalSet).count(resultLocal);
        jump(Br, leaving);
    }

    [[nodiscard]] std::string module() const {
        enum Section : u8 { Types = 1, Imports, Functions, Exports = 7, Bodies = 10 };
        const size_t own = functions.size();
        WasmBytes whole{std::string("\0asm\1\0\0\0", 8)};

        WasmBytes types;
        types.count(own + 1).bytes += types_.bytes;
        types.op(0x60).op(1).op(valueTypes[0]).op(1).op(valueTypes[0]);
        whole.op(Types).sized(types.bytes);

        WasmBytes imports;
        imports.count(own + 1).sized("e").sized("m").op(2).op(0).op(0);
        for (size_t i = 0; i < own; ++i) imports.sized("e").sized(std::to_string(i)).op(0).count(i);
        whole.op(Imports).sized(imports.bytes);
        whole.op(Functions).sized(WasmBytes().op(1).count(own).bytes);
        whole.op(Exports).sized(WasmBytes().op(1).sized("f").op(0).count(own).bytes);

        WasmBytes body;
        body.count(localReps_.size());
        for (const Rep rep : localReps_) body.op(1).op(pick(valueTypes, rep));
        body.bytes += code_.bytes;
        return whole.op(Bodies).sized(WasmBytes().op(1).sized(body.bytes).bytes).bytes;
    }

    Region& region_;
    const Allocation allocation_;
    WasmBytes code_;
    WasmBytes types_;
    std::vector<u32> blocks_;
    std::vector<u32> locals_;                                               ///< By register or cell.
    std::vector<Rep> localReps_ = {Rep::I32, Rep::I32, Rep::I64, Rep::I32}; ///< Of those after the parameter.
};

} // namespace

Executable::Executable(Region& region, const Instruction* /*code*/, void* const* /*entries*/) {
    WasmWriter writer(region);
    const std::string bytes = writer.write();
    size_ = bytes.size();
    if (writer.fits) start_ = clewInstallWasm(bytes.data(), size_, writer.functions.data(), writer.functions.size());
}

Executable::~Executable() {
    if (start_) clewRemoveWasm(start_);
}

Exit* Executable::run(Machine& machine, void* start) { return reinterpret_cast<Exit* (*)(Machine*)>(start)(&machine); }

} // namespace clew::luawe::jit

#endif
