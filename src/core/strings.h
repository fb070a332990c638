#pragma once

#include "core/base.h"

#include <optional>
#include <vector>

namespace clew {

// These ignore the locale, unlike <cctype>.
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLetter(char c) { return isLower(c) || isUpper(c); }
constexpr bool isWordCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char toLower(char c) { return isUpper(c) ? static_cast<char>(c + 32) : c; }
constexpr char toUpper(char c) { return isLower(c) ? static_cast<char>(c - 32) : c; }

/// The worth of a digit in any base up to 36, or 36 when `c` is no digit.
constexpr int digitValue(char c) {
    if (isDigit(c)) return c - '0';
    return isLetter(c) ? toLower(c) - 'a' + 10 : 36;
}

/// Whether it is 1 to 64 letters, digits, - and _, and so can be a word in a file or part of a file's name.
bool isPlainName(std::string_view name);

/// In either case. `ending` is in lower case.
bool hasEnding(std::string_view path, std::string_view ending);

std::string_view trim(std::string_view text);

/// The trimmed, non-empty pieces between any of the `separators`.
std::vector<std::string_view> splitWords(std::string_view text, std::string_view separators = " \t\n");

/// The whole of `text` as a number, in C's notation.
std::optional<double> parseNumber(std::string_view text);

/// Reads the character at `at` and moves past it. Malformed UTF-8 gives nothing and skips one byte.
std::optional<char32_t> decodeUtf8(std::string_view text, size_t& at);
void appendUtf8(std::string& text, char32_t character);
size_t countCharacters(std::string_view text);
/// For an element or an attribute. What XML cannot hold becomes U+FFFD.
std::string escapeXml(std::string_view text);

/// The first byte that has no place in a UTF-8 text file, or npos.
size_t findNonText(std::string_view bytes);

} // namespace clew
