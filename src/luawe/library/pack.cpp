// string.pack, string.unpack and string.packsize.

#include "luawe/library/library.h"

#include "core/maths.h"
#include "core/strings.h"

namespace clew::luawe {
namespace {

constexpr u64 longestPacked = 1 << 30;

/// Reads a format one item at a time.
class Layout {
public:
    enum class Kind : u8 { Signed, Unsigned, Float, Fixed, Counted, Terminated, Padding, Nothing };
    struct Item {
        Kind kind = Kind::Nothing;
        u64 size = 0;
        u64 padding = 0; ///< Before it.
    };

    explicit Layout(Call& call) : call_(call), format_(call.string(0)) { call.vm.spend(format_.size()); }
    [[nodiscard]] bool done() const { return format_.empty(); }

    /// The next item, given that it would start at `offset`.
    Item next(u64 offset) {
        const bool aligning = format_.starts_with('X');
        if (aligning) format_.remove_prefix(1);
        Item item = done() ? Item{} : option();
        if (aligning && (item.kind == Kind::Fixed || item.size == 0))
            call_.badArgument(0, "invalid next option for option 'X'");
        if (const u64 alignment = std::min(item.size, largestAlignment_); alignment > 1 && item.kind != Kind::Fixed) {
            if (!std::has_single_bit(alignment)) call_.badArgument(0, "format asks for alignment not power of 2");
            item.padding = (alignment - offset % alignment) % alignment;
        }
        return aligning ? Item{.padding = item.padding} : item;
    }

    void write(std::string& out, u64 bits, u64 size, bool negative) const {
        std::string bytes(size, negative ? '\xFF' : '\0');
        for (u64 i = 0; i < std::min<u64>(size, 8); ++i) bytes[i] = static_cast<char>(bits >> (8 * i));
        if (bigEndian_) std::ranges::reverse(bytes);
        out += bytes;
    }

    [[nodiscard]] u64 read(std::string_view data, bool isSigned) const {
        const auto byteAt = [&](size_t i) { return static_cast<u8>(data[bigEndian_ ? data.size() - 1 - i : i]); };
        const size_t kept = std::min<size_t>(data.size(), 8);
        u64 bits = isSigned && byteAt(kept - 1) >= 0x80 ? ~u64{0} : 0;
        const auto filler = static_cast<u8>(bits);
        for (size_t i = data.size(); i-- > 0;) {
            if (i >= kept && byteAt(i) != filler) raise("{}-byte integer does not fit into Lua Integer", data.size());
            bits = bits << 8 | byteAt(i);
        }
        return bits;
    }

private:
    std::optional<u64> number() {
        std::optional<u64> value;
        for (; !done() && isDigit(format_[0]); format_.remove_prefix(1)) {
            value = value.value_or(0) * 10 + digitValue(format_[0]);
            if (value > longestPacked) raise("size specifier is too large");
        }
        return value;
    }

    u64 integerSize(u64 otherwise) {
        const u64 size = number().value_or(otherwise);
        if (size < 1 || size > 16) raise("integral size ({}) out of limits [1,16]", size);
        return size;
    }

    Item option() {
        const char letter = format_[0];
        format_.remove_prefix(1);
        const Kind integer = isLower(letter) ? Kind::Signed : Kind::Unsigned;
        switch (letter) {
        case 'b':
        case 'B': return {integer, 1};
        case 'h':
        case 'H': return {integer, 2};
        case 'j':
        case 'J':
        case 'T': return {integer, 4};
        case 'l':
        case 'L': return {integer, 8};
        case 'i':
        case 'I': return {integer, integerSize(4)};
        case 'f': return {Kind::Float, 4};
        case 'd':
        case 'n': return {Kind::Float, 8};
        case 's': return {Kind::Counted, integerSize(4)};
        case 'z': return {Kind::Terminated};
        case 'x': return {Kind::Padding, 1};
        case 'c':
            if (const std::optional<u64> size = number()) return {Kind::Fixed, *size};
            raise("missing size for format option 'c'");
        case '<':
        case '=':
        case '>': bigEndian_ = letter == '>'; return {};
        case '!': largestAlignment_ = integerSize(8); return {};
        case ' ':
        case 'X': return {};
        default: raise("invalid format option '{}'", letter);
        }
    }

    Call& call_;
    std::string_view format_;
    bool bigEndian_ = false;
    u64 largestAlignment_ = 1;
};

void packItem(Call& call, int i, const Layout& layout, const Layout::Item& item, std::string& out) {
    using enum Layout::Kind;
    const double span = maths::pow(2, 8.0 * static_cast<double>(item.size));
    if (item.kind == Float) {
        const double x = Value::number(call.number(i)).asNumber();
        layout.write(
            out, item.size == 4 ? std::bit_cast<u32>(static_cast<float>(x)) : std::bit_cast<u64>(x), item.size, false);
    } else if (item.kind == Signed || item.kind == Unsigned) {
        const double x = std::trunc(maths::clamp(call.number(i), -0x1p63, 0x1p63 - 1024));
        const double low = item.kind == Signed ? -span / 2 : 0;
        if (item.size < 8 && (x < low || x >= low + span))
            call.badArgument(i, item.kind == Signed ? "integer overflow" : "unsigned overflow");
        layout.write(out, static_cast<u64>(static_cast<i64>(x)), item.size, item.kind == Signed && x < 0);
    } else {
        const std::string_view text = call.string(i);
        if (item.kind == Fixed && text.size() > item.size) call.badArgument(i, "string longer than given size");
        if (item.kind == Counted && static_cast<double>(text.size()) >= span)
            call.badArgument(i, "string length does not fit in given size");
        if (item.kind == Terminated && text.find('\0') != std::string_view::npos)
            call.badArgument(i, "string contains zeros");
        if (item.kind == Counted) layout.write(out, text.size(), item.size, false);
        call.memory.heap.checkSize(out.size() + text.size() + item.size);
        out.append(text).append(item.kind == Fixed ? item.size - text.size() : item.kind == Terminated ? 1 : 0, '\0');
    }
}

int packString(Call& call) {
    std::string out;
    int argument = 0;
    for (Layout layout(call); !layout.done();) {
        const Layout::Item item = layout.next(out.size());
        out.append(item.padding + (item.kind == Layout::Kind::Padding ? 1 : 0), '\0');
        if (item.kind < Layout::Kind::Padding) packItem(call, ++argument, layout, item, out);
    }
    return call.giveString(out);
}

int packedSize(Call& call) {
    u64 size = 0;
    for (Layout layout(call); !layout.done();) {
        const Layout::Item item = layout.next(size);
        if (item.kind == Layout::Kind::Counted || item.kind == Layout::Kind::Terminated)
            call.badArgument(0, "variable-length format");
        size += item.padding + item.size;
        if (size > longestPacked) call.badArgument(0, "format result too large");
    }
    return call.giveNumber(static_cast<double>(size));
}

int unpackString(Call& call) {
    using enum Layout::Kind;
    Layout layout(call);
    const std::string_view data = call.string(1);
    auto at = static_cast<u64>(std::max<i64>(fromEitherEnd(call.integer(2, 1), data.size()), 1) - 1);
    if (at > data.size()) call.badArgument(2, "initial position out of string");
    const auto take = [&](u64 size) {
        if (size > data.size() - at) call.badArgument(1, "data string too short");
        return data.substr((at += size) - size, size);
    };

    int count = 0;
    while (!layout.done()) {
        const Layout::Item item = layout.next(at);
        take(item.padding);
        const std::string_view bytes = take(item.size);
        if (item.kind == Signed)
            count += call.giveNumber(static_cast<double>(static_cast<i64>(layout.read(bytes, true))));
        if (item.kind == Unsigned) count += call.giveNumber(static_cast<double>(layout.read(bytes, false)));
        if (item.kind == Fixed) count += call.giveString(bytes);
        if (item.kind == Counted) count += call.giveString(take(layout.read(bytes, false)));
        if (item.kind == Float) {
            const u64 bits = layout.read(bytes, false);
            count += call.giveNumber(
                item.size == 4 ? std::bit_cast<float>(static_cast<u32>(bits)) : std::bit_cast<double>(bits));
        }
        if (item.kind == Terminated) {
            const size_t end = data.find('\0', at);
            if (end == std::string_view::npos) call.badArgument(1, "unfinished string for format 'z'");
            count += call.giveString(take(end - at));
            take(1);
        }
    }
    return count + call.giveNumber(static_cast<double>(at + 1));
}

} // namespace

std::vector<Native> packFunctions() {
    return {{"pack", packString}, {"packsize", packedSize}, {"unpack", unpackString}};
}

} // namespace clew::luawe
