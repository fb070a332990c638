#pragma once

#include <span>
#include <string_view>

namespace clew {

/// Every game has these as assets. An export carries only the parts that its game needs.
struct BuiltInFont {
    std::string_view name;
    std::string_view bytes;
};
std::span<const BuiltInFont> builtInFonts();

} // namespace clew
