#pragma once

#include "core/maths/geometry.h"

#include <vector>

namespace clew::editor {

/// Points that a script gives as plain numbers: `{ x, y }`, a box `{ x, y, w, h }`, or `{ { x, y }, { x, y }, ... }`.
struct AreaLiteral {
    std::string_view whole;
    std::vector<std::string_view> numbers;
    bool isNested = false;

    /// Those that give exactly these points. They refer to the script.
    static std::vector<AreaLiteral> allIn(std::string_view script, std::span<const Vec2> points);
    /// The script with other points here. While their number is the same, only the numbers change.
    [[nodiscard]] std::string changedTo(std::string_view script, std::span<const Vec2> points) const;
};

} // namespace clew::editor
