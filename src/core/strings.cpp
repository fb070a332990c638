#include "core/strings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace clew {

bool isPlainName(std::string_view name) {
    return !name.empty() && name.size() <= 64 &&
           std::ranges::all_of(name, [](char c) { return isWordCharacter(c) || c == '-'; });
}

bool hasEnding(std::string_view path, std::string_view ending) {
    return path.size() >= ending.size() &&
           std::ranges::equal(path.substr(path.size() - ending.size()), ending, {}, toLower);
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> splitWords(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view word = trim(text.substr(start, end - start));
        if (!word.empty()) words.push_back(word);
        start = end + 1;
    }
    return words;
}

std::optional<double> parseNumber(std::string_view text) {
    const std::string terminated(trim(text));
    char* end = nullptr;
    const double number = std::strtod(terminated.c_str(), &end);
    if (terminated.empty() || end != terminated.c_str() + terminated.size()) return std::nullopt;
    return number;
}

std::optional<char32_t> decodeUtf8(std::string_view text, size_t& at) {
    const auto lead = static_cast<u8>(text[at++]);
    if (lead < 0x80) return lead;
    const int following = std::countl_one(lead) - 1;
    if (following < 1 || following > 3 || at + following > text.size()) return std::nullopt;
    char32_t character = lead & (0x3F >> following);
    for (const char byte : text.substr(at, following)) {
        if ((byte & 0xC0) != 0x80) return std::nullopt;
        character = character << 6 | (byte & 0x3F);
    }
    constexpr std::array<char32_t, 3> smallest = {0x80, 0x800, 0x10000};
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[following - 1] || character > 0x10FFFF || surrogate) return std::nullopt;
    at += following;
    return character;
}

void appendUtf8(std::string& text, char32_t character) {
    const int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    const unsigned lead = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(lead | character >> (6 * following));
    for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> (6 * i) & 0x3F));
}

size_t countCharacters(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

size_t findNonText(std::string_view bytes) {
    for (size_t at = 0; at < bytes.size();) {
        const size_t start = at;
        const std::optional<char32_t> character = decodeUtf8(bytes, at);
        if (!character || (*character < ' ' && !isSpace(static_cast<char>(*character)))) return start;
    }
    return std::string_view::npos;
}

std::string escapeXml(std::string_view text) {
    std::string out;
    for (size_t at = 0; at < text.size();) {
        const char32_t c = decodeUtf8(text, at).value_or(U'\uFFFD');
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\n')
            out += fmt::format("&#{};", static_cast<u32>(c));
        else
            appendUtf8(out, (c < ' ' && c != '\t') || c == 0xFFFE || c == 0xFFFF ? U'\uFFFD' : c);
    }
    return out;
}

} // namespace clew
