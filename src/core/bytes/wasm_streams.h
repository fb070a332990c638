#pragma once

// A WebAssembly module as streams of like things, which compress a seventh better than its code does.
// export/wasm/split.cpp makes them. A page joins them with web/unpack/main.cpp, so nothing here may need a library.

#include <array>
#include <cstdint>
#include <cstring>

namespace clew::wasm_streams {

enum Stream : uint8_t {
    Before,       ///< The module up to the functions that fill its table.
    Slots,        ///< How many, and for each: twice how far above the highest so far, or else twice its number plus 1.
    Between,      ///< From there to the size of the code section.
    After,        ///< The sections after that one.
    Declarations, ///< How many functions are imported and how many are not, and then the locals of each.
    Opcodes,      ///< With whatever immediates have no other stream.
    Locals,
    Labels,
    Constants,
    WideConstants,
    Addends,
    LoadOffsets,
    StoreOffsets,
    /// High byte first: two bytes, of `highBit` plus `longestStep` plus the step from the last, or three, of itself.
    Addresses,
    /// One byte, of how far below the first function that has not been met, or two, of `highBit` plus its number.
    Calls,
    StreamCount,
};

enum Opcode : uint8_t {
    End = 0x0B,
    Call = 0x10,
    Constant = 0x41,
    Add = 0x6A,
    // These stand only in the stream, in a gap among WebAssembly's own.
    Address = 0xE0, ///< A Constant that is likely to be one.
    AddConstant,    ///< A Constant and an Add.
    Verbatim,       ///< A whole instruction follows.
};

constexpr uint32_t highBit = 0x8000;
constexpr uint32_t longestStep = 2048;

/// Past its end it reads zeros.
struct Cursor {
    const uint8_t* at = nullptr;
    const uint8_t* end = nullptr;

    uint8_t byte() { return at < end ? *at++ : 0; }
    void skip(uint32_t count) { at = count < static_cast<size_t>(end - at) ? at + count : end; }

    /// LEB128, of which only the low 32 bits are kept.
    uint32_t number() {
        uint32_t value = 0;
        for (uint32_t shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            next = byte();
            if (shift < 32) value |= (next & 0x7F) << shift;
        }
        return value;
    }

    void skipNumbers(uint32_t count) {
        while (count > 0 && at < end) count -= *at++ < 0x80 ? 1 : 0;
    }
};

constexpr bool isLoadOrStore(uint8_t opcode) { return opcode >= 0x28 && opcode <= 0x3E; }
constexpr uint8_t usualAlignment(uint8_t opcode) { return "23230011001122232301012"[opcode - 0x28] - '0'; }

/// What an instruction does to the depth of blocks.
constexpr int nestingOf(uint8_t opcode) {
    if ((opcode >= 0x02 && opcode <= 0x04) || opcode == 0x06) return 1;
    return opcode == End || opcode == 0x18 ? -1 : 0;
}

constexpr Stream streamOf(uint8_t opcode) {
    if (opcode >= 0x20 && opcode <= 0x22) return Locals;
    if (opcode >= 0x0C && opcode <= 0x0E) return Labels;
    if (isLoadOrStore(opcode)) return opcode < 0x36 ? LoadOffsets : StoreOffsets;
    if (opcode == Constant) return Constants;
    return opcode >= 0x42 && opcode <= 0x44 ? WideConstants : Opcodes;
}

inline bool skipVectorImmediates(Cursor& from) {
    const uint32_t kind = from.number();
    if (kind <= 11 || (kind >= 84 && kind <= 93)) from.skipNumbers(2);
    if (kind == 12 || kind == 13) from.skip(16);
    if ((kind >= 21 && kind <= 34) || (kind >= 84 && kind <= 91)) from.skip(1);
    return kind <= 0xFF;
}

/// Those after the alignment, of a load or a store. False for an instruction that Clew's player is not built to have,
/// which includes any but Call that names a function.
inline bool skipImmediates(uint8_t opcode, Cursor& from) {
    if (opcode >= 0x45 && opcode <= 0xC4) return true;
    if ((opcode >= 0x20 && opcode <= 0x26) || (opcode >= 0x28 && opcode <= 0x42)) {
        from.skipNumbers(1);
        return true;
    }
    // clang-format off
    switch (opcode) {
    case 0x00: case 0x01: case 0x05: case End: case 0x0F: case 0x19: case 0x1A: case 0x1B: break;
    case 0x02: case 0x03: case 0x04: case 0x06: case 0x07: case 0x08: case 0x09: case 0x0C: case 0x0D: case Call:
    case 0x18: from.skipNumbers(1); break;
    case 0x0E: from.skipNumbers(from.number() + 1); break;
    case 0x11: from.skipNumbers(2); break;
    case 0x43: from.skip(4); break;
    case 0x44: from.skip(8); break;
    case 0xFC: {
        const uint32_t kind = from.number();
        from.skipNumbers(kind == 10 ? 2 : kind == 11 ? 1 : 0);
        return kind < 8 || kind == 10 || kind == 11;
    }
    case 0xFD: return skipVectorImmediates(from);
    default: return false;
    }
    // clang-format on
    return true;
}

/// Trusts its input, and that there is room for the module: as much as it had before, and four bytes for each function.
class Joiner {
public:
    /// `from` has the size of each stream in four bytes, and then the streams. Gives the size of the module.
    static size_t join(const uint8_t* from, uint8_t* to) {
        Joiner joiner(from, to);
        joiner.joinModule();
        return joiner.out_ - to;
    }

private:
    static constexpr size_t sizeOfSize = 5;

    Joiner(const uint8_t* from, uint8_t* to) : out_(to) {
        const uint8_t* next = from + StreamCount * sizeof(uint32_t);
        for (Cursor& stream : streams_) {
            uint32_t size = 0;
            std::memcpy(&size, from, sizeof size);
            from += sizeof size;
            stream = {next, next + size};
            next += size;
        }
    }

    void copy(const uint8_t* from, const uint8_t* end) {
        while (from < end) *out_++ = *from++;
    }

    void copyWhole(Stream stream) {
        const size_t size = streams_[stream].end - streams_[stream].at;
        std::memcpy(out_, streams_[stream].at, size);
        out_ += size;
    }

    /// `limit` is 0x40 for a number that is read with a sign.
    void put(uint32_t number, uint32_t limit = 0x80) {
        for (; number >= limit; number >>= 7) *out_++ = static_cast<uint8_t>(number | 0x80);
        *out_++ = static_cast<uint8_t>(number);
    }

    template <class Write> void sized(Write write) {
        uint8_t* const start = out_;
        out_ += sizeOfSize;
        write();
        const auto size = static_cast<uint32_t>(out_ - start - sizeOfSize);
        for (size_t i = 0; i < sizeOfSize; ++i)
            start[i] = static_cast<uint8_t>((size >> 7 * i & 0x7F) | (i + 1 < sizeOfSize ? 0x80 : 0));
    }

    void joinModule() {
        copyWhole(Before);
        joinSlots();
        copyWhole(Between);
        sized([&] {
            const uint32_t first = streams_[Declarations].number();
            const uint32_t count = streams_[Declarations].number();
            put(count);
            for (uint32_t index = first; index < first + count; ++index) {
                if (index >= unmet_) unmet_ = index + 1;
                sized([&] { joinFunction(); });
            }
        });
        copyWhole(After);
    }

    void joinSlots() {
        const uint32_t count = streams_[Slots].number();
        put(count);
        for (uint32_t i = 0, highest = 0; i < count; ++i) {
            const uint32_t number = streams_[Slots].number();
            put(number % 2 == 0 ? highest += number / 2 : number / 2);
        }
    }

    uint8_t take(Stream stream) { return *streams_[stream].at++; }

    void copyNumber(Stream stream) {
        const uint8_t* from = streams_[stream].at;
        uint8_t* to = out_;
        while (*from >= 0x80) *to++ = *from++;
        *to = *from;
        streams_[stream].at = from + 1;
        out_ = to + 1;
    }

    void copyImmediates(uint8_t opcode, Cursor& from) {
        const uint8_t* const start = from.at;
        skipImmediates(opcode, from);
        copy(start, from.at);
    }

    // A browser optimises a function only for its next call, so this must be called many times.
    [[gnu::noinline]] void joinFunction() {
        Cursor& declarations = streams_[Declarations];
        const uint8_t* const start = declarations.at;
        declarations.skipNumbers(2 * declarations.number());
        copy(start, declarations.at);
        for (int depth = 1; depth > 0;) depth += joinInstruction(take(Opcodes));
    }

    /// Gives its nesting. The commonest come first.
    int joinInstruction(uint8_t opcode) {
        *out_++ = opcode;
        if (streamOf(opcode) == Locals) {
            copyNumber(Locals);
        } else if (isLoadOrStore(opcode)) {
            *out_++ = usualAlignment(opcode);
            copyNumber(streamOf(opcode));
        } else if (opcode == Constant) {
            copyNumber(Constants);
        } else if (opcode == Call) {
            const uint32_t first = take(Calls);
            put(first == 0 ? unmet_++ : first < 0x80 ? unmet_ - first : (first << 8 | take(Calls)) - highBit);
        } else if (opcode >= Address && opcode <= Verbatim) {
            --out_;
            joinStandIn(opcode);
        } else {
            copyImmediates(opcode, streams_[streamOf(opcode)]);
            return nestingOf(opcode);
        }
        return 0;
    }

    void joinStandIn(uint8_t standIn) {
        const uint8_t opcode = standIn == Verbatim ? take(Opcodes) : uint8_t{Constant};
        *out_++ = opcode;
        if (standIn == AddConstant) {
            copyNumber(Addends);
            *out_++ = Add;
        } else if (standIn == Address) {
            const uint32_t first = take(Addresses);
            const uint32_t high = first << 8 | take(Addresses);
            address_ = high >= highBit ? address_ + high - highBit - longestStep : high << 8 | take(Addresses);
            put(address_, 0x40);
        } else {
            if (isLoadOrStore(opcode)) *out_++ = take(Opcodes);
            copyImmediates(opcode, streams_[Opcodes]);
        }
    }

    std::array<Cursor, StreamCount> streams_;
    uint8_t* out_;
    uint32_t unmet_ = 0;
    uint32_t address_ = 0;
};

} // namespace clew::wasm_streams
