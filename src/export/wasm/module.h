#pragma once

// Makes Clew's own web player as small as one game allows. It understands only the WebAssembly that the player has.

#include "core/bytes/bytes.h"

#include <set>
#include <vector>

namespace clew {

struct WasmModule {
    enum SectionId : u8 {
        Custom = 0,
        Imports = 2,
        Functions = 3,
        Exports = 7,
        Start = 8,
        Elements = 9,
        Code = 10,
        Data = 11
    };
    struct Section {
        u8 id = Custom;
        std::string bytes;
    };
    static constexpr std::string_view header{"\0asm\1\0\0\0", 8};

    std::vector<Section> sections;

    /// Refuses one that is cut short.
    explicit WasmModule(std::string_view bytes);
    [[nodiscard]] std::string bytes() const;

    /// Refuses if it has none.
    [[nodiscard]] const std::string& section(SectionId id) const;
    std::string& section(SectionId id);
    /// They are all functions, and have the first numbers.
    [[nodiscard]] u32 importCount() const;
    /// Each function that is not imported: its locals, and then its instructions.
    [[nodiscard]] std::vector<std::string_view> bodies() const;

    struct Table {
        u64 firstSlot = 0;
        std::string_view functions; ///< The rest of the section: a count, and their numbers.
    };
    [[nodiscard]] Table table() const;
};

/// Reads the head of a segment of data or of the table. Refuses one with no fixed place.
u64 readPlace(ByteReader& in);
/// Gives the declarations of a body's locals, and leaves its instructions.
std::string_view takeLocals(std::string_view& body);
std::string_view takeInstruction(std::string_view& instructions);

/// Whether it has the section that cmake/parts/parts.mjs adds.
bool hasParts(std::string_view wasm);
/// Takes out whatever only those parts need. Functions get new numbers, but keep their slots in the table.
void leaveOut(WasmModule& module, const std::set<std::string>& parts);
/// What wasm_streams::Joiner takes, in pieces that are best compressed apart.
std::vector<std::string> splitIntoStreams(const WasmModule& module);

} // namespace clew
