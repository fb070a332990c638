#pragma once

#include "content/assets/asset.h"
#include "content/mwl/tag.h"
#include "text/text.h"

namespace clew::ui {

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
    Place place;

    static const std::vector<Theme>& presets();
    static const Type& describe();
};

struct Themes {
    std::vector<Theme> own;
    static const Type& describe();
};

} // namespace clew::ui
