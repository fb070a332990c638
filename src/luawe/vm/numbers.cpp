#include "luawe/vm/numbers.h"

#include <fmt/format.h>

namespace clew::luawe {

void appendNumber(std::string& text, double number) {
    if (std::isnan(number)) {
        text += "nan";
        return;
    }
    if (std::signbit(number)) text += '-';
    number = std::fabs(number);
    if (number < 1e15 && number == std::floor(number)) {
        const fmt::format_int whole(static_cast<u64>(number));
        text.append(whole.data(), whole.size());
        return;
    }

    // fmt gives the same digits, but turns to an exponent outside 1e-4 to 1e16, and Luau outside 1e-6 to 1e21.
    const std::string shortest = fmt::format("{}", number);
    const size_t mark = shortest.find('e');
    if (mark == std::string::npos || number < 1e-6 || number >= 1e21) {
        text += shortest;
        return;
    }
    std::string digits = shortest.substr(0, mark);
    std::erase(digits, '.');
    const auto exponent = static_cast<size_t>(std::abs(std::stoi(shortest.substr(mark + 1))));
    if (number < 1)
        text += "0." + std::string(exponent - 1, '0') + digits;
    else
        text += digits + std::string(exponent + 1 - digits.size(), '0');
}

} // namespace clew::luawe
