#pragma once

#include "core/describe/ref.h"

#include <bit>

namespace clew::luawe {

/// The high half of a value that is neither a number nor a handle.
enum class Tag : u32 {
    Nil = Ref::nilBits >> 32,
    False,
    True,
    Native, ///< The low half is its position among the Program's natives.
    Marker, ///< The VM's own bookkeeping, such as a loop's position in a table.
    // For the rest, the low half is an offset in the heap.
    String,
    Table,
    Closure,
    Bound, ///< A native together with values of its own.
    Thread,
    Vector,
    Cell,
    Buffer,
    Proxy, ///< What newproxy makes. It is a Cell that holds its metatable, or nil.
};

/// One of the host's objects. What the parts mean is the host's business.
struct Handle {
    // How they lie in a Value.
    static constexpr u32 kindShift = 40;
    static constexpr u32 kindMask = 0x3FF;
    static constexpr u32 generationShift = 22;
    static constexpr u32 generationMask = 0x3FFFF;
    static constexpr u32 indexMask = 0x3FFFFF;

    u32 kind = 0;
    u32 generation = 0;
    u32 index = 0;
};

/// Eight bytes: a double, or something else written as a NaN that no arithmetic produces. Adding two
/// values as doubles therefore gives a NaN unless both were numbers, and one test covers both operands.
struct Value : Ref {
    static constexpr u64 handleBits = 0xFFFC'0000'0000'0000;
    static constexpr u64 nanBits = 0x7FF8'0000'0000'0000;

    constexpr Value() = default;
    constexpr Value(Ref ref) : Ref(ref) {}
    constexpr explicit Value(Tag tag, u32 payload = 0) : Ref{static_cast<u64>(tag) << 32 | payload} {}

    /// Processors disagree about the bits of a NaN, so every NaN becomes the same one.
    static constexpr Value number(double x) { return x == x ? realNumber(x) : Value(Ref{nanBits}); }
    /// For a number that is known not to be a NaN.
    static constexpr Value realNumber(double x) { return Ref{std::bit_cast<u64>(x)}; }
    static constexpr Value boolean(bool b) { return Value(b ? Tag::True : Tag::False); }
    static constexpr Value handle(Handle h) {
        return Ref{
            handleBits | u64{h.kind} << Handle::kindShift | u64{h.generation} << Handle::generationShift | h.index};
    }

    [[nodiscard]] constexpr Tag tag() const { return static_cast<Tag>(bits >> 32); }
    [[nodiscard]] constexpr u32 payload() const { return static_cast<u32>(bits); }
    /// A NaN unless it is a number.
    [[nodiscard]] constexpr double asNumber() const { return std::bit_cast<double>(bits); }
    [[nodiscard]] constexpr Handle asHandle() const {
        return {static_cast<u32>(bits >> Handle::kindShift) & Handle::kindMask,
            static_cast<u32>(bits >> Handle::generationShift) & Handle::generationMask, payload() & Handle::indexMask};
    }

    [[nodiscard]] constexpr bool is(Tag wanted) const { return tag() == wanted; }
    [[nodiscard]] constexpr bool isNumber() const { return bits < nilBits; }
    [[nodiscard]] constexpr bool isHandle() const { return bits >= handleBits; }
    [[nodiscard]] constexpr bool isBoolean() const { return is(Tag::False) || is(Tag::True); }
    [[nodiscard]] constexpr bool isFunction() const { return is(Tag::Closure) || is(Tag::Native) || is(Tag::Bound); }
    [[nodiscard]] constexpr bool isObject() const { return tag() >= Tag::String && tag() <= Tag::Proxy; }
    [[nodiscard]] constexpr bool isTruthy() const { return (bits >> 33) != (nilBits >> 33); }
};

/// Whether `x` is a whole number from 0 to 2^32 - 1, which is then left in `whole`.
inline bool toWhole(double x, u32& whole) {
    // Adding 2^52 leaves the rounded number in the low bits, and unlike a cast is defined for any input.
    whole = static_cast<u32>(std::bit_cast<u64>(x + 0x1p52));
    return static_cast<double>(whole) == x;
}

} // namespace clew::luawe
