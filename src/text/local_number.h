#pragma once

// Numbers as a language writes them, by Unicode's CLDR.

#include <optional>
#include <string>
#include <string_view>

namespace clew {

struct NumberStyle {
    std::string_view decimal = ".";
    std::string_view group = ",";
    int groupsFrom = 4;    ///< The digits that a number needs before it has a separator.
    bool isIndian = false; ///< After the first three digits, the groups are of two.
    char32_t zero = '0';

    static NumberStyle of(std::string_view language);
};

/// The options of Fluent's NUMBER. As a placeholder's spec they are "L", or such as "L1,2,2,0".
struct LocalFormat {
    int integerDigits = 1;
    int leastDecimals = 0;
    int mostDecimals = 3;
    bool groups = true;

    static std::optional<LocalFormat> parse(std::string_view spec);
    [[nodiscard]] std::string spec() const;
    [[nodiscard]] std::string format(double number, std::string_view language) const;
    bool operator==(const LocalFormat&) const = default;
};

} // namespace clew
