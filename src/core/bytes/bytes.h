#pragma once

#include "core/base.h"

#include <bit>
#include <cstring>

namespace clew {

static_assert(std::endian::native == std::endian::little, "Clew's files hold numbers low byte first");

class ByteWriter {
public:
    void raw(const void* data, size_t size) {
        if (size_ + size > buffer_.size()) buffer_.resize((size_ + size) * 2);
        if (size > 0) std::memcpy(buffer_.data() + size_, data, size);
        size_ += size;
    }
    template <class T> void fixed(T value) { raw(&value, sizeof value); }

    /// Seven bits a byte, low bits first.
    void count(u64 value) {
        for (; value >= 0x80; value >>= 7) fixed(static_cast<u8>(value | 0x80));
        fixed(static_cast<u8>(value));
    }

    void string(std::string_view text) {
        count(text.size());
        raw(text.data(), text.size());
    }

    /// Writes over four bytes that were written earlier.
    void patch(size_t at, u32 value) { std::memcpy(buffer_.data() + at, &value, sizeof value); }
    void clear() { size_ = 0; }
    /// Takes back what was written past `size`.
    void truncate(size_t size) { size_ = size; }

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] std::string_view bytes() const { return {buffer_.data(), size_}; }

private:
    std::string buffer_;
    size_t size_ = 0;
};

// For other people's formats. Bytes past the end are left out of the number.
inline u32 bigEndian(std::string_view bytes, size_t at, size_t size) {
    u32 number = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), size)) number = number << 8 | static_cast<u8>(byte);
    return number;
}

inline u32 littleEndian(std::string_view bytes, size_t at, size_t size) {
    u32 number = 0;
    if (at < bytes.size()) std::memcpy(&number, &bytes[at], std::min(size, bytes.size() - at));
    return number;
}

/// Reads what a ByteWriter wrote, and refuses to go past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(u64 size) {
        if (size > rest_.size()) raise("it is cut short");
        const std::string_view taken(rest_.data(), size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <class T> T fixed() {
        T value;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    u64 count() {
        u64 value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const auto byte = fixed<u8>();
            value |= static_cast<u64>(byte & 0x7F) << shift;
            if (byte < 0x80) return value;
        }
        raise("it holds a number that never ends");
    }

    /// A count below `limit`.
    u32 below(u64 limit) {
        const u64 value = count();
        if (value >= limit) raise("it holds a number that is out of range");
        return static_cast<u32>(value);
    }

    /// A count of items that each take at least a byte, and so is safe to allocate for.
    u32 length() { return below(rest_.size() + 1); }
    std::string_view string() { return take(count()); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

} // namespace clew
