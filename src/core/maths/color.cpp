#include "core/maths/color.h"

#include "core/describe.h"
#include "core/diagnostic.h"
#include "core/maths.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {

Color Color::parse(std::string_view text) {
    static constexpr std::array<std::string_view, 13> names = {"white", "black", "gray", "red", "orange", "yellow",
        "green", "cyan", "blue", "purple", "pink", "brown", "clear"};
    static constexpr std::array<Color, names.size()> named = {colors::white, colors::black, rgb(0x808080),
        rgb(0xFF0000), rgb(0xFFA500), rgb(0xFFFF00), rgb(0x00FF00), rgb(0x00FFFF), rgb(0x0000FF), rgb(0x800080),
        rgb(0xFFC0CB), rgb(0x8B4513), colors::clear};
    if (const auto* found = std::ranges::find(names, text); found != names.end()) return named[found - names.begin()];

    const std::string_view digits = text.substr(text.empty() ? 0 : 1);
    const size_t width = digits.size() > 4 ? 2 : 1;
    const size_t parts = digits.size() / width;
    if (!text.starts_with('#') || digits.size() % width != 0 || parts < 3 || parts > 4 ||
        std::ranges::any_of(digits, [](char c) { return digitValue(c) >= 16; })) {
        raise("'{}' is not a colour such as #ff8800{}", text, text.starts_with('#') ? "" : suggestion(text, names));
    }
    const auto part = [&](size_t i) {
        return static_cast<u8>(
            i < parts ? digitValue(digits[i * width]) * 16 + digitValue(digits[i * width + width - 1]) : 255);
    };
    return {part(0), part(1), part(2), part(3)};
}

std::string Color::text() const {
    return fmt::format("#{:02x}{:02x}{:02x}{}", r, g, b, a == 255 ? "" : fmt::format("{:02x}", a));
}

Color Color::mixed(Color other, double share) const {
    const auto mix = [&](u8 from, u8 to) {
        return static_cast<u8>(std::round(maths::clamp(maths::lerp(from, to, share), 0, 255)));
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
}

namespace {

Color newColor(double r, double g, double b, std::optional<double> a) {
    const auto part = [](double value) { return static_cast<u8>(std::round(maths::clamp(value, 0, 255))); };
    return {part(r), part(g), part(b), part(a.value_or(255))};
}

} // namespace

const Type& Color::describe() {
    static const Type type = record<Color>("Color",
        "A colour. Wherever one is wanted, \"#ff8800\", \"orange\" or { r = 255, g = 136, b = 0 } will do.",
        {
            field("r", &Color::r, "Red, from 0 to 255."),
            field("g", &Color::g, "Green, from 0 to 255."),
            field("b", &Color::b, "Blue, from 0 to 255."),
            field("a", &Color::a, "Opacity, from 0 to 255."),
        },
        {
            function<&newColor>("new", "r, g, b, a", "A colour from parts of 0 to 255, which are rounded and clamped."),
            function<&Color::mixed>("mixed", "other, share", "The colour that is `share` of the way to `other`."),
        },
        {.passing = Passing::Object,
            .parse = [](void* self, std::string_view text) { *static_cast<Color*>(self) = parse(text); }});
    return type;
}

} // namespace clew
