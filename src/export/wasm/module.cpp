#include "export/wasm/module.h"

#include "core/bytes/wasm_streams.h"

namespace clew {

namespace {

template <class Skip> std::string_view takeBy(std::string_view& from, Skip skip) {
    const auto* start = reinterpret_cast<const u8*>(from.data());
    wasm_streams::Cursor cursor{start, start + from.size()};
    skip(cursor);
    const std::string_view taken = from.substr(0, cursor.at - start);
    from.remove_prefix(taken.size());
    return taken;
}

} // namespace

WasmModule::WasmModule(std::string_view bytes) {
    ByteReader in(bytes);
    if (in.take(header.size()) != header) raise("this is not WebAssembly");
    while (!in.rest().empty()) sections.push_back({in.fixed<u8>(), std::string(in.string())});
}

std::string WasmModule::bytes() const {
    ByteWriter out;
    out.raw(header.data(), header.size());
    for (const Section& each : sections) {
        out.fixed(each.id);
        out.string(each.bytes);
    }
    return std::string(out.bytes());
}

const std::string& WasmModule::section(SectionId id) const {
    const auto found = std::ranges::find(sections, id, &Section::id);
    if (found == sections.end()) raise("the player has no section {}", static_cast<int>(id));
    return found->bytes;
}

std::string& WasmModule::section(SectionId id) {
    return const_cast<std::string&>(static_cast<const WasmModule&>(*this).section(id));
}

u32 WasmModule::importCount() const { return ByteReader(section(Imports)).length(); }

std::vector<std::string_view> WasmModule::bodies() const {
    ByteReader in(section(Code));
    std::vector<std::string_view> all(in.length());
    for (std::string_view& body : all) body = in.string();
    return all;
}

WasmModule::Table WasmModule::table() const {
    ByteReader in(section(Elements));
    if (in.count() != 1) raise("the player's table is not filled in one piece");
    return {readPlace(in), in.rest()};
}

u64 readPlace(ByteReader& in) {
    const bool isActive = in.count() == 0 && in.fixed<u8>() == wasm_streams::Constant;
    const u64 place = in.count();
    if (!isActive || in.fixed<u8>() != wasm_streams::End) raise("the player has a segment with no fixed place");
    return place;
}

std::string_view takeLocals(std::string_view& body) {
    return takeBy(body, [](wasm_streams::Cursor& cursor) { cursor.skipNumbers(2 * cursor.number()); });
}

std::string_view takeInstruction(std::string_view& instructions) {
    return takeBy(instructions, [](wasm_streams::Cursor& cursor) {
        const u8 opcode = cursor.byte();
        if (wasm_streams::isLoadOrStore(opcode)) cursor.skip(1);
        if (!skipImmediates(opcode, cursor)) raise("the player has an instruction that is not known: {:#x}", opcode);
    });
}

} // namespace clew
