#include "core/bytes/base64.h"

#include "core/strings.h"

namespace clew {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string toBase64(std::string_view bytes) {
    std::string text;
    u32 bits = 0;
    int count = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<u8>(byte);
        for (count += 8; count >= 6; count -= 6) text += alphabet[bits >> (count - 6) & 63];
    }
    if (count > 0) text += alphabet[bits << (6 - count) & 63];
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

std::string fromBase64(std::string_view text) {
    std::string bytes;
    u32 bits = 0;
    int count = 0;
    for (const char c : text) {
        if (c == '=' || isSpace(c)) continue;
        const size_t digit = alphabet.find(c);
        if (digit == std::string_view::npos) raise("this is not base64");
        bits = bits << 6 | static_cast<u32>(digit);
        count += 6;
        if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

} // namespace clew
