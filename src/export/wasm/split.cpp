// The other way is wasm_streams::Joiner.

#include "core/bytes/wasm_streams.h"
#include "export/wasm/module.h"

namespace clew {

namespace {

class CodeSplitter {
public:
    std::array<std::string, wasm_streams::StreamCount> streams;

    void add(u32 index, std::string_view body) {
        unmet_ = std::max(unmet_, index + 1);
        streams[wasm_streams::Declarations] += takeLocals(body);
        int depth = 1;
        while (!body.empty() && depth > 0) {
            const std::string_view instruction = takeInstruction(body);
            depth += wasm_streams::nestingOf(instruction[0]);
            if (instruction[0] != wasm_streams::Constant)
                addInstruction(instruction[0], instruction.substr(1));
            else if (!addAddress(instruction.substr(1)))
                addConstant(instruction.substr(1), body);
        }
        if (!body.empty() || depth > 0) raise("the player's function {} does not end where it should", index);
    }

private:
    void put(wasm_streams::Stream stream, u32 number, int size = 1) {
        while (size-- > 0) streams[stream] += static_cast<char>(number >> size * 8);
    }

    void addInstruction(u8 opcode, std::string_view immediates) {
        using namespace wasm_streams;
        if (opcode == wasm_streams::Call && addCall(ByteReader(immediates).count())) return;
        const bool isVerbatim = opcode == wasm_streams::Call ||
                                (isLoadOrStore(opcode) && !immediates.starts_with(usualAlignment(opcode)));
        if (isVerbatim) put(Opcodes, Verbatim);
        put(Opcodes, opcode);
        if (!isVerbatim && isLoadOrStore(opcode)) immediates.remove_prefix(1);
        streams[isVerbatim ? Opcodes : streamOf(opcode)] += immediates;
    }

    bool addCall(u64 function) {
        if (function >= wasm_streams::highBit) return false;
        put(wasm_streams::Opcodes, wasm_streams::Call);
        if (function <= unmet_ && unmet_ - function < 64)
            put(wasm_streams::Calls, unmet_ - function);
        else
            put(wasm_streams::Calls, wasm_streams::highBit + function, 2);
        if (function == unmet_) ++unmet_;
        return true;
    }

    void addConstant(std::string_view immediate, std::string_view& following) {
        if (!following.starts_with(wasm_streams::Add)) return addInstruction(wasm_streams::Constant, immediate);
        following.remove_prefix(1);
        put(wasm_streams::Opcodes, wasm_streams::AddConstant);
        streams[wasm_streams::Addends] += immediate;
    }

    /// Most constants of this size are addresses, or slots of the table.
    bool addAddress(std::string_view immediate) {
        using namespace wasm_streams;
        const u64 address = ByteReader(immediate).count();
        const bool isNegative = (immediate.back() & 0x40) != 0;
        if (isNegative || address < 1024 || address >= highBit << 8) return false;
        const u32 step = address + longestStep - std::exchange(address_, address);
        const bool isNear = step < 2 * longestStep;
        put(Opcodes, Address);
        put(Addresses, isNear ? highBit + step : address, isNear ? 2 : 3);
        return true;
    }

    u32 unmet_ = 0;
    u32 address_ = 0;
};

std::string slotsOf(std::string_view functions) {
    ByteReader in(functions);
    ByteWriter out;
    const u32 count = in.length();
    out.count(count);
    for (u64 i = 0, highest = 0; i < count; ++i) {
        const u64 function = in.count();
        out.count(function > highest ? 2 * (function - highest) : 2 * function + 1);
        highest = std::max(highest, function);
    }
    return std::string(out.bytes());
}

} // namespace

std::vector<std::string> splitIntoStreams(const WasmModule& module) {
    CodeSplitter splitter;
    const std::vector<std::string_view> bodies = module.bodies();
    ByteWriter out;
    out.count(module.importCount());
    out.count(bodies.size());
    splitter.streams[wasm_streams::Declarations] = out.bytes();
    for (u32 i = 0; i < bodies.size(); ++i) splitter.add(module.importCount() + i, bodies[i]);

    wasm_streams::Stream frame = wasm_streams::Before;
    splitter.streams[frame] = WasmModule::header;
    for (const auto& [id, bytes] : module.sections) {
        out.clear();
        out.fixed(id);
        if (id != WasmModule::Code) out.string(bytes);
        const std::string_view slots = id == WasmModule::Elements ? module.table().functions : "";
        splitter.streams[frame] += out.bytes().substr(0, out.size() - slots.size());
        if (id == WasmModule::Elements) splitter.streams[wasm_streams::Slots] = slotsOf(slots);
        if (id == WasmModule::Elements) frame = wasm_streams::Between;
        if (id == WasmModule::Code) frame = wasm_streams::After;
    }

    out.clear();
    for (const std::string& stream : splitter.streams) out.fixed(static_cast<u32>(stream.size()));
    splitter.streams[0].insert(0, out.bytes());
    return {splitter.streams.begin(), splitter.streams.end()};
}

} // namespace clew
