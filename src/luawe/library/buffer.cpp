// Numbers lie in a buffer with their lowest byte first, as they do in the memory of every target.

#include "luawe/library/library.h"

#include <cstring>

namespace clew::luawe {
namespace {

constexpr i64 bufferSizeLimit = 1 << 30;

/// Refuses bytes that are not all inside the buffer.
std::span<char> partOf(std::span<char> buffer, i64 offset, i64 count) {
    if (offset < 0 || count < 0 || offset + count > std::ssize(buffer)) raise("buffer access out of bounds");
    return buffer.subspan(static_cast<size_t>(offset), static_cast<size_t>(count));
}

/// The bytes of the first argument from the offset that is the second.
std::span<char> bytesAt(const Call& call, i64 count) {
    const std::span<char> buffer = call.buffer(0);
    return partOf(buffer, call.integer(1), count);
}

template <class T> int readNumber(Call& call) {
    T number;
    std::memcpy(&number, bytesAt(call, sizeof number).data(), sizeof number);
    return call.giveNumber(number);
}

template <class T> int writeNumber(Call& call) {
    const std::span<char> bytes = bytesAt(call, sizeof(T));
    const double given = call.number(2);
    T number;
    // Processors disagree about the bits of a NaN that is converted.
    if constexpr (std::is_floating_point_v<T>)
        number = std::isnan(given) ? std::numeric_limits<T>::quiet_NaN() : static_cast<T>(given);
    else
        number = static_cast<T>(toBits(given));
    std::memcpy(bytes.data(), &number, sizeof number);
    return 0;
}

int giveBuffer(Call& call, std::string_view bytes, i64 length) {
    if (length < 0) call.badArgument(0, "size");
    if (length > bufferSizeLimit) raise("memory allocation error: block too big");
    call.vm.spend(length / 64);
    return call.give(call.memory.buffer(bytes, length));
}

int bufferFromString(Call& call) {
    const std::string_view text = call.string(0);
    return giveBuffer(call, text, std::ssize(text));
}

int giveBytes(Call& call, std::span<const char> bytes) { return call.giveString({bytes.data(), bytes.size()}); }

int readString(Call& call) {
    if (call.integer(2) < 0) call.badArgument(2, "size");
    return giveBytes(call, bytesAt(call, call.integer(2)));
}

int writeString(Call& call) {
    const std::string_view text = call.string(2);
    const i64 count = call.integer(3, std::ssize(text));
    if (count < 0) call.badArgument(3, "count");
    if (count > std::ssize(text)) raise("string length overflow");
    call.vm.spend(count / 64);
    std::copy_n(text.begin(), count, bytesAt(call, count).begin());
    return 0;
}

int copyBytes(Call& call) {
    const std::span<char> source = call.buffer(2);
    const i64 from = call.integer(3, 0);
    const std::span<char> copied = partOf(source, from, call.integer(4, std::ssize(source) - from));
    call.vm.spend(copied.size() / 64);
    std::memmove(bytesAt(call, std::ssize(copied)).data(), copied.data(), copied.size());
    return 0;
}

int fillBytes(Call& call) {
    const i64 size = std::ssize(call.buffer(0));
    const std::span<char> filled = bytesAt(call, call.integer(3, size - call.integer(1)));
    call.vm.spend(filled.size() / 64);
    std::ranges::fill(filled, static_cast<char>(toBits(call.number(2))));
    return 0;
}

/// The bits that readbits and writebits name, among the bytes that hold them.
struct BitField {
    std::span<char> bytes;
    u64 word = 0;
    u64 mask = 0;
    int shift = 0;

    explicit BitField(const Call& call) {
        const std::span<char> buffer = call.buffer(0);
        const auto first = static_cast<i64>(maths::clamp(call.number(1), -1, 0x1p40));
        const i64 count = call.integer(2);
        if (first < 0) raise("buffer access out of bounds");
        if (count < 0 || count > 32) raise("bit count is out of range of [0; 32]");
        bytes = partOf(buffer, first / 8, (first + count + 7) / 8 - first / 8);
        shift = static_cast<int>(first % 8);
        mask = ((u64{1} << count) - 1) << shift;
        std::memcpy(&word, bytes.data(), bytes.size());
    }
};

int readBits(Call& call) {
    const BitField bits(call);
    return call.giveNumber(static_cast<double>((bits.word & bits.mask) >> bits.shift));
}

int writeBits(Call& call) {
    const BitField bits(call);
    const u64 word = (bits.word & ~bits.mask) | (u64{toBits(call.number(3))} << bits.shift & bits.mask);
    std::memcpy(bits.bytes.data(), &word, bits.bytes.size());
    return 0;
}

} // namespace

void openBuffer(Program& program) {
    std::vector<Native> functions = {
        {"create", [](Call& c) { return giveBuffer(c, {}, c.integer(0)); }},
        {"fromstring", bufferFromString},
        {"tostring", [](Call& c) { return giveBytes(c, c.buffer(0)); }},
        {"len", [](Call& c) { return c.giveNumber(static_cast<double>(c.buffer(0).size())); }},
        {"readstring", readString},
        {"writestring", writeString},
        {"copy", copyBytes},
        {"fill", fillBytes},
        {"readbits", readBits},
        {"writebits", writeBits},
    };
    const auto add = [&]<class T>(const std::string& name, T /*sample*/) {
        functions.push_back({"read" + name, readNumber<T>});
        functions.push_back({"write" + name, writeNumber<T>});
    };
    add("i8", int8_t());
    add("u8", u8());
    add("i16", int16_t());
    add("u16", u16());
    add("i32", i32());
    add("u32", u32());
    add("f32", float());
    add("f64", double());
    program.define("buffer", program.library("buffer", std::move(functions)));
}

} // namespace clew::luawe
