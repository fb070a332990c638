#pragma once

#include "content/assets/asset.h"
#include "content/mwl/tag.h"
#include "text/text.h"

namespace clew::ui {

/// The [widget] tag of a theme.
struct WidgetColors {
    std::string id;
    std::optional<Color> backdrop, panel, border, text, faint, accent, control, highlight, onHighlight;
    static const Type& describe();
};

/// The [theme] tag.
struct Theme {
    std::string id;
    Text title;
    Color backdrop = Color::rgb(0x100E1C);
    Color panel = Color::rgb(0x1D1A33);
    Color border = Color::rgb(0x5B4F9E);
    Color text = Color::rgb(0xECE9F8);
    Color faint = Color::rgb(0x948DB8);
    Color accent = Color::rgb(0xFFD166);
    Color control = Color::rgb(0x322C57);
    Color highlight = Color::rgb(0x6C5CE0);
    Color onHighlight = colors::white;
    std::string font;
    double size = 0;
    double rounding = 0.3;
    ImageName panelImage;
    SoundName moveSound;
    SoundName pressSound;
    std::vector<WidgetColors> widgets;
    Place place;

    /// Those that it has for a widget's name or, in either case, its type's. Null if it has none.
    [[nodiscard]] const WidgetColors* colorsFor(std::string_view name, std::string_view type) const;
    void take(const WidgetColors& colors);

    static const std::vector<Theme>& presets();
    static const Type& describe();
};

struct Themes {
    std::vector<Theme> own;
    static const Type& describe();
};

} // namespace clew::ui
