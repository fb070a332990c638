#include "text/local_number.h"

#include "content/language/language.h"
#include "core/maths.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

constexpr int digitLimit = 20;

/// Its digits up to that many decimals, with no point. A half goes away from zero, by the shortest decimal that reads
/// as the number, so 1.005 becomes 1.01.
std::string roundedDigits(double size, int decimals) {
    const std::string shortest = fmt::format("{}", size);
    const size_t e = std::min(shortest.find('e'), shortest.size());
    std::string digits = '0' + shortest.substr(0, e);
    const i64 whole = static_cast<i64>(std::min(digits.find('.'), digits.size())) +
                      (e < shortest.size() ? std::stoi(shortest.substr(e + 1)) : 0);
    std::erase(digits, '.');
    if (whole + decimals < 1) return "0";
    const auto kept = static_cast<size_t>(whole + decimals);
    bool carries = kept < digits.size() && digits[kept] >= '5';
    digits.resize(kept, '0');
    for (auto digit = digits.rbegin(); carries; ++digit) {
        carries = *digit == '9';
        *digit = carries ? '0' : static_cast<char>(*digit + 1);
    }
    return digits;
}

} // namespace

NumberStyle NumberStyle::of(std::string_view language) {
    constexpr std::string_view space = "\u00A0";
    if (language == "de-CH") return {".", "’"};
    if (language == "de-AT") return {",", space};
    if (language == "pt-PT") return {",", space, 5};
    if (language == "es-MX" || language == "es-US" || language == "es-419") return {};
    if (language == "fr-CA") return {",", space};
    if (language == "ar-EG" || language == "ar-SA") return {"٫", "٬", 4, false, U'٠'};
    if (isAmong(language, "fa ps")) return {"٫", "٬", 4, false, U'۰'};
    if (isAmong(language, "bn")) return {".", ",", 4, true, U'০'};
    if (isAmong(language, "mr ne")) return {".", ",", 4, true, U'०'};
    if (isAmong(language, "hi gu ml pa ta te") || language == "en-IN") return {".", ",", 4, true};
    if (isAmong(language, "fr")) return {",", "\u202F"};
    if (isAmong(language, "es it sl")) return {",", ".", 5};
    if (isAmong(language, "pl be bg et hu hy ka lv sq")) return {",", space, 5};
    if (isAmong(language, "af cs eo fi kk ky lt nb nn no ru sk sv tt uk uz")) return {",", space};
    if (isAmong(language, "az bs ca da de el eu gl hr id is lb mk nl pt ro sr tr vi")) return {",", "."};
    return {};
}

std::optional<LocalFormat> LocalFormat::parse(std::string_view spec) {
    if (spec == "L") return LocalFormat();
    if (!spec.starts_with('L')) return std::nullopt;
    std::vector<int> parts;
    for (const std::string_view part : splitWords(spec.substr(1), ","))
        parts.push_back(static_cast<int>(maths::clamp(parseNumber(part).value_or(0), 0, digitLimit)));
    if (parts.size() != 4) return std::nullopt;
    return LocalFormat{std::max(parts[0], 1), parts[1], std::max(parts[1], parts[2]), parts[3] != 0};
}

std::string LocalFormat::spec() const {
    return *this == LocalFormat() ? "L"
                                  : fmt::format("L{},{},{},{:d}", integerDigits, leastDecimals, mostDecimals, groups);
}

std::string LocalFormat::format(double number, std::string_view language) const {
    std::string out = number < 0 ? "-" : "";
    if (!std::isfinite(number)) return std::isnan(number) ? "NaN" : out + "∞";
    std::string digits = roundedDigits(std::fabs(number), mostDecimals);
    digits.erase(0, digits.find_first_not_of('0'));
    digits.insert(0, std::max<i64>(0, integerDigits + mostDecimals - std::ssize(digits)), '0');
    const int whole = static_cast<int>(digits.size()) - mostDecimals;
    while (std::ssize(digits) > whole + leastDecimals && digits.back() == '0') digits.pop_back();

    const NumberStyle style = NumberStyle::of(language);
    for (int i = 0; i < std::ssize(digits); ++i) {
        const int left = whole - i;
        const bool beginsGroup = i > 0 && left >= 3 && (style.isIndian ? left % 2 == 1 : left % 3 == 0);
        if (groups && beginsGroup && whole >= style.groupsFrom) out += style.group;
        if (left == 0) out += style.decimal;
        appendUtf8(out, style.zero + (digits[i] - '0'));
    }
    return out;
}

} // namespace clew
