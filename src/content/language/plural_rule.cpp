#include "content/language/catalog.h"

#include "content/language/ordinals.h"
#include "content/language/plural_table.h"
#include "core/describe.h"
#include "core/maths.h"
#include "core/source.h"
#include "core/strings.h"

#include <algorithm>
#include <array>
#include <span>

namespace clew {
namespace {

/// What follows the point, with no zeros at its end.
struct Decimals {
    u64 digits = 0;
    u64 count = 0;
};

/// Works the expression out as it reads it. Both sides of everything are read, so any mistake shows for any `n`.
class PluralReader {
public:
    /// Only with `decimals` may it have `f` and `v`.
    PluralReader(std::string_view text, u64 n, std::optional<Decimals> decimals = {})
        : rest_(text), n_(n), decimals_(decimals) {}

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
        } else if (decimals_ && take("f")) {
            value = decimals_->digits;
        } else if (decimals_ && take("v")) {
            value = decimals_->count;
        } else {
            if (rest_.empty() || !isDigit(rest_[0])) fail();
            for (; !rest_.empty() && isDigit(rest_[0]); rest_.remove_prefix(1))
                value = value * 10 + digitValue(rest_[0]);
        }
        return negations == 0 ? value : (value != 0) == (negations % 2 == 0) ? 1 : 0;
    }

    std::string_view rest_;
    u64 n_;
    std::optional<Decimals> decimals_;
    int depth_ = 0;
};

/// Null for a language that they lack. Portugal is the one region with a rule of its own.
const PluralRow* rowFor(std::span<const PluralRow> rows, std::string_view language) {
    const auto found = std::ranges::find_if(rows, [&](const PluralRow& row) {
        return language == "pt-PT" ? row.languages.find(language) != std::string_view::npos
                                   : isAmong(language, row.languages);
    });
    return found == rows.end() ? nullptr : &*found;
}

/// It goes by six decimals at most, so the last digits of 0.1 + 0.2 make no difference.
std::string_view categoryBy(const PluralRow& row, double number) {
    constexpr std::array<std::string_view, 6> categories = {"zero", "one", "two", "few", "many", "other"};
    constexpr u64 million = 1'000'000;
    if (!std::isfinite(number)) return "other";
    const double size = maths::clamp(std::fabs(number), 0, largestNumber);
    const auto millionths = static_cast<u64>(std::round((size - std::floor(size)) * million));
    Decimals decimals{millionths % million, 6};
    for (; decimals.count > 0 && decimals.digits % 10 == 0; --decimals.count) decimals.digits /= 10;
    return categories[PluralReader(row.category, static_cast<u64>(size) + millionths / million, decimals).whole()];
}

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
    // Those above have gettext's own order, and these two its two forms. For the rest it has no custom but CLDR's.
    const PluralRow* row = isAmong(language, "pt he iw") ? nullptr : rowFor(cardinalRows, language);
    return row ? PluralRule{row->forms, std::string(row->form)} : PluralRule();
}

std::string_view pluralCategory(std::string_view language, double number) {
    const PluralRow* row = rowFor(cardinalRows, language);
    return categoryBy(*(row ? row : rowFor(cardinalRows, "en")), number);
}

std::string_view ordinalCategory(std::string_view language, double number) {
    const PluralRow* row = rowFor(ordinalRows, language);
    return row ? categoryBy(*row, number) : "other";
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
