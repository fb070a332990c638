// The other way is wasm_streams::Joiner.

#include "core/bytes/wasm_streams.h"
#include "export/wasm/module.h"

namespace clew {

namespace {

class CodeSplitter {
public:
    std::array<std::string, wasm_streams::StreamCount> streams;

    void add(u32 index, std::string_view body) {
        highest_ = std::max(highest_, index);
        streams[wasm_streams::Declarations] += takeLocals(body);
        int depth = 1;
        while (!body.empty() && depth > 0) {
            const std::string_view instruction = takeInstruction(body);
            depth += wasm_streams::nestingOf(instruction[0]);
            addInstruction(instruction[0], instruction.substr(1));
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
        if (opcode == wasm_streams::Constant && addAddress(immediates)) return;
        const bool isVerbatim = opcode == wasm_streams::Call ||
                                (isLoadOrStore(opcode) && !immediates.starts_with(usualAlignment(opcode)));
        if (isVerbatim) put(Opcodes, Verbatim);
        put(Opcodes, opcode);
        if (!isVerbatim && isLoadOrStore(opcode)) immediates.remove_prefix(1);
        streams[isVerbatim ? Opcodes : streamOf(opcode)] += immediates;
    }

    bool addCall(u64 function) {
        using namespace wasm_streams;
        constexpr u32 nearness = 64;
        if (function > 0xFFFF) return false;
        if (function == highest_ + 1) {
            put(Opcodes, NextCall);
            ++highest_;
        } else if (function <= highest_ && highest_ - function < nearness) {
            put(Opcodes, NearCall);
            put(NearCalls, highest_ - function);
        } else {
            put(Opcodes, FarCall);
            put(FarCalls, function, 2);
        }
        return true;
    }

    /// Most constants of this size are addresses, or slots of the table.
    bool addAddress(std::string_view immediate) {
        using namespace wasm_streams;
        const u64 address = ByteReader(immediate).count();
        const bool isNegative = (immediate.back() & 0x40) != 0;
        if (isNegative || address < 1024 || address > 0xFFFFFF) return false;
        const u32 step = address + longestStep - std::exchange(address_, address);
        const bool isNear = step < 2 * longestStep;
        put(Opcodes, isNear ? wasm_streams::Step : Address);
        put(isNear ? Steps : Addresses, isNear ? step : address, isNear ? 2 : 3);
        return true;
    }

    u32 highest_ = 0;
    u32 address_ = 0;
};

} // namespace

std::vector<std::string> splitIntoStreams(const WasmModule& module) {
    CodeSplitter splitter;
    const std::vector<std::string_view> bodies = module.bodies();
    ByteWriter out;
    out.count(module.importCount());
    out.count(bodies.size());
    splitter.streams[wasm_streams::Declarations] = out.bytes();
    for (u32 i = 0; i < bodies.size(); ++i) splitter.add(module.importCount() + i, bodies[i]);

    WasmModule before = module;
    const auto code = std::ranges::find(before.sections, WasmModule::Code, &WasmModule::Section::id);
    before.sections.erase(code, before.sections.end());
    splitter.streams[wasm_streams::Before] = before.bytes() + static_cast<char>(WasmModule::Code);
    out.clear();
    for (const WasmModule::Section& each : std::span(module.sections).subspan(before.sections.size() + 1)) {
        out.fixed(each.id);
        out.string(each.bytes);
    }
    splitter.streams[wasm_streams::After] = out.bytes();

    out.clear();
    for (const std::string& stream : splitter.streams) out.fixed(static_cast<u32>(stream.size()));
    splitter.streams[0].insert(0, out.bytes());
    return {splitter.streams.begin(), splitter.streams.end()};
}

} // namespace clew
