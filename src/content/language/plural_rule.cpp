#include "content/language/catalog.h"

#include "core/describe.h"
#include "core/maths.h"
#include "core/source.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

/// Works the expression out as it reads it. Both sides of everything are read, so any mistake shows for any `n`.
class PluralReader {
public:
    PluralReader(std::string_view text, u64 n) : rest_(text), n_(n) {}

    u64 whole() {
        const u64 value = conditional();
        if (!trim(rest_).empty()) fail();
        return value;
    }

private:
    [[noreturn]] void fail() const { raise("the plural rule cannot be read from '{:.24}'", rest_); }

    bool take(std::string_view symbol) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(symbol.size());
        return true;
    }

    u64 conditional() {
        if (++depth_ > nestingLimit) fail();
        u64 value = binary(0);
        if (take("?")) {
            const u64 then = conditional();
            if (!take(":")) fail();
            const u64 otherwise = conditional();
            value = value != 0 ? then : otherwise;
        }
        --depth_;
        return value;
    }

    u64 binary(int least) {
        struct Operator {
            std::string_view symbol;
            int rank;
            u64 (*apply)(u64, u64);
        };
        static constexpr Operator operators[] = {
            {"||", 1, [](u64 a, u64 b) -> u64 { return a != 0 || b != 0; }},
            {"&&", 2, [](u64 a, u64 b) -> u64 { return a != 0 && b != 0; }},
            {"==", 3, [](u64 a, u64 b) -> u64 { return a == b; }},
            {"!=", 3, [](u64 a, u64 b) -> u64 { return a != b; }},
            {"<=", 4, [](u64 a, u64 b) -> u64 { return a <= b; }},
            {">=", 4, [](u64 a, u64 b) -> u64 { return a >= b; }},
            {"<", 4, [](u64 a, u64 b) -> u64 { return a < b; }},
            {">", 4, [](u64 a, u64 b) -> u64 { return a > b; }},
            {"+", 5, [](u64 a, u64 b) { return a + b; }},
            {"-", 5, [](u64 a, u64 b) { return a - b; }},
            {"*", 6, [](u64 a, u64 b) { return a * b; }},
            {"/", 6, [](u64 a, u64 b) { return b == 0 ? 0 : a / b; }},
            {"%", 6, [](u64 a, u64 b) { return b == 0 ? 0 : a % b; }},
        };
        for (u64 value = operand();;) {
            const auto* next = std::ranges::find_if(
                operators, [&](const Operator& each) { return each.rank > least && take(each.symbol); });
            if (next == std::end(operators)) return value;
            value = next->apply(value, binary(next->rank));
        }
    }

    u64 operand() {
        int negations = 0;
        while (take("!")) ++negations;
        u64 value = 0;
        if (take("(")) {
            value = conditional();
            if (!take(")")) fail();
        } else if (take("n")) {
            value = n_;
        } else {
            if (rest_.empty() || !isDigit(rest_[0])) fail();
            for (; !rest_.empty() && isDigit(rest_[0]); rest_.remove_prefix(1))
                value = value * 10 + digitValue(rest_[0]);
        }
        return negations == 0 ? value : (value != 0) == (negations % 2 == 0) ? 1 : 0;
    }

    std::string_view rest_;
    u64 n_;
    int depth_ = 0;
};

} // namespace

PluralRule PluralRule::parse(std::string_view header) {
    PluralRule rule{0, ""};
    for (const std::string_view part : splitWords(header.substr(0, 4096), ";")) {
        const std::string_view key = trim(part.substr(0, part.find('=')));
        const std::string_view value = trim(part.substr(part.find('=') + 1));
        if (key == "plural") rule.expression = value;
        if (const double count = parseNumber(value).value_or(0); key == "nplurals" && count >= 1 && count <= 16)
            rule.forms = static_cast<u32>(count);
    }
    if (rule.forms == 0) raise("expected plural forms such as 'nplurals=2; plural=n != 1;'");
    static_cast<void>(rule.formFor(1));
    return rule;
}

PluralRule PluralRule::usualFor(std::string_view language) {
    const std::string few = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2";
    if (isAmong(language, "ja ko zh vi th id ms lo km my")) return {1, "0"};
    if (isAmong(language, "fr oc fa hi") || language == "pt-BR") return {2, "n > 1"};
    if (isAmong(language, "ru uk be sr hr bs")) return {3, "n%10==1 && n%100!=11 ? 0 : " + few};
    if (isAmong(language, "pl")) return {3, "n==1 ? 0 : " + few};
    if (isAmong(language, "cs sk")) return {3, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2"};
    if (isAmong(language, "lt")) return {3, "n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2"};
    if (isAmong(language, "lv")) return {3, "n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2"};
    if (isAmong(language, "ro")) return {3, "n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2"};
    if (isAmong(language, "sl")) return {4, "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"};
    if (isAmong(language, "ar")) return {6, "n<3 ? n : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"};
    return {};
}

std::string_view pluralCategory(std::string_view language, double number) {
    constexpr std::array<std::string_view, 6> categories = {"zero", "one", "two", "few", "many", "other"};
    const double size = maths::clamp(std::fabs(number), 0, largestNumber);
    if (size != std::floor(size)) {
        const bool isOne = (size < 2 && isAmong(language, "fr pt da") && language != "pt-PT") ||
                           (size < 1 && isAmong(language, "fa hi he bn gu kn am zu as"));
        return isOne ? "one" : isAmong(language, "cs sk lt") ? "many" : isAmong(language, "ro sl") ? "few" : "other";
    }
    const auto n = static_cast<u64>(size);
    const auto inGettextsOrder = [&](std::initializer_list<size_t> places) {
        return categories[places.begin()[PluralRule::usualFor(language).formFor(n)]];
    };
    if (n > 0 && n % 1'000'000 == 0 && isAmong(language, "fr es it pt ca")) return "many";
    if (isAmong(language, "pt")) return n == 1 || (n == 0 && language != "pt-PT") ? "one" : "other";
    if (isAmong(language, "is mk")) return n % 10 == 1 && n % 100 != 11 ? "one" : "other";
    if (isAmong(language, "bn gu kn am zu as")) return n < 2 ? "one" : "other";
    if (isAmong(language, "cy")) return categories[n < 4 ? n : n == 6 ? 4 : 5];
    if (isAmong(language, "ga")) return categories[n == 0 || n > 10 ? 5 : n < 3 ? n : n < 7 ? 3 : 4];
    if (isAmong(language, "he") && n == 2) return "two";
    if (isAmong(language, "lv") && (n % 10 == 0 || (n % 100 > 10 && n % 100 < 20))) return "zero";
    if (isAmong(language, "ro") && n > 1 && n % 100 == 1) return "few";
    if (isAmong(language, "ru uk be pl")) return inGettextsOrder({1, 3, 4});
    if (isAmong(language, "sr hr bs cs sk lt ro")) return inGettextsOrder({1, 3, 5});
    if (isAmong(language, "sl")) return inGettextsOrder({1, 2, 3, 5});
    if (isAmong(language, "ar")) return inGettextsOrder({0, 1, 2, 3, 4, 5});
    return PluralRule::usualFor(language).forms == 1 ? "other" : inGettextsOrder({1, 5, 5});
}

u32 PluralRule::formFor(u64 n) const {
    const u64 form = PluralReader(expression, n).whole();
    return form < forms ? static_cast<u32>(form) : 0;
}

std::string PluralRule::header() const { return fmt::format("nplurals={}; plural=({});", forms, expression); }

const Type& PluralRule::describe() {
    static const Type type = record<PluralRule>(
        "PluralRule", "", {internal("forms", &PluralRule::forms), internal("expression", &PluralRule::expression)});
    return type;
}

} // namespace clew
