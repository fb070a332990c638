#include "ui/theme.h"

#include "core/describe.h"
#include "core/strings.h"
#include "text/sentences.h"

namespace clew::ui {

const std::vector<Theme>& Theme::presets() {
    const auto preset = [](const char* name, const char* shown, const std::array<u32, 9>& hues, double corners) {
        const auto hue = [&](size_t index) { return Color::rgb(hues[index]); };
        return Theme{name, sentence(shown), hue(0), hue(1), hue(2), hue(3), hue(4), hue(5), hue(6), hue(7), hue(8), "",
            0, corners};
    };
    static const std::vector<Theme> themes = {
        {"classic-scumm", sentence("Classic")},
        preset("sierra-coin", "Gold coin",
            {0x17100A, 0x33220F, 0xC8963E, 0xFBEFD3, 0xB39C72, 0xFFC94D, 0x54391A, 0xE0A93F, 0x241505}, 0.6),
        preset("paper-notebook", "Notebook",
            {0xE6DCC3, 0xFBF6E9, 0x9DB4CE, 0x2A2F45, 0x767A8C, 0xB8342C, 0xEBE2CB, 0xFFE27A, 0x2A2F45}, 0.1),
        preset("terminal-green", "Terminal",
            {0x010802, 0x03140A, 0x1F9E4B, 0x6CF59A, 0x2E9556, 0xD6FFE2, 0x08301A, 0x4BE880, 0x02140A}, 0),
        preset("high-contrast", "High contrast",
            {0x000000, 0x000000, 0xFFFFFF, 0xFFFFFF, 0xB8B8B8, 0x4DF3FF, 0x303030, 0xFFFF00, 0x000000}, 0),
    };
    return themes;
}

const WidgetColors* Theme::colorsFor(std::string_view name, std::string_view type) const {
    auto found = std::ranges::find(widgets, name, &WidgetColors::id);
    if (found == widgets.end())
        found = std::ranges::find_if(
            widgets, [&](const WidgetColors& each) { return std::ranges::equal(each.id, type, {}, toLower, toLower); });
    return found == widgets.end() ? nullptr : &*found;
}

void Theme::take(const WidgetColors& colors) {
    for (const Field& field : std::span(WidgetColors::describe().fields).subspan(1)) {
        if (const auto& color = *static_cast<const std::optional<Color>*>(field.in(&colors)))
            *static_cast<Color*>(describe().findField(field.name)->in(this)) = *color;
    }
}

const Type& WidgetColors::describe() {
    using C = WidgetColors;
    constexpr std::string_view same = "In place of the theme's.";
    static const Type type = record<C>("widget", "Colours for some widgets, and for all that is inside them.",
        {field("id", &C::id, "A widget's name, or a type such as chatLog or verbBar.").with(Required),
            field("backdrop", &C::backdrop, same), field("panel", &C::panel, same), field("border", &C::border, same),
            field("text", &C::text, same), field("faint", &C::faint, same), field("accent", &C::accent, same),
            field("control", &C::control, same), field("highlight", &C::highlight, same),
            field("onHighlight", &C::onHighlight, same)});
    return type;
}

const Type& Theme::describe() {
    using T = Theme;
    static const Type type = record<T>("theme",
        "How widgets look. A game starts in its first. One with a preset's id replaces that.",
        {
            field("id", &T::id, "Its name in ui.theme and settings.theme.").with(Required),
            field("title", &T::title, "For the settings screen."),
            field("backdrop", &T::backdrop, "Behind cards, and the shade under a window."),
            field("panel", &T::panel, "Windows and plates."),
            field("border", &T::border, "Their edges."),
            field("text", &T::text, "Most words."),
            field("faint", &T::faint, "Words that matter less, or are disabled."),
            field("accent", &T::accent, "Titles, names and values."),
            field("control", &T::control, "Buttons and tracks."),
            field("highlight", &T::highlight, "Behind what has the focus."),
            field("onHighlight", &T::onHighlight, "Its words."),
            field("font", &T::font, "A file or a built-in font. The default suits the game's scaling."),
            field("size", &T::size, "Of text, in the game's pixels. 0 suits the font and the screen.").range(0, 500),
            field("rounding", &T::rounding, "Of corners, as a share of that.").range(0, 4),
            field("panelImage", &T::panelImage, "A nine-patch in place of the colours of a panel."),
            field("moveSound", &T::moveSound, "As the focus moves."),
            field("pressSound", &T::pressSound, "As something is chosen."),
            field("widget", &T::widgets, "Other colours for some widgets."),
            internal("place", &T::place),
        });
    return type;
}

const Type& Themes::describe() {
    static const Type type = record<Themes>("Themes", "", {field("theme", &Themes::own, "The game's own.")});
    return type;
}

} // namespace clew::ui
