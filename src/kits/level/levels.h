#pragma once

#include "content/assets/asset.h"
#include "content/mwl/tag.h"
#include "core/maths/color.h"

namespace clew::level {

/// The [camera] tag.
struct CameraSpec {
    std::optional<double> x;
    std::optional<double> y;
    double zoom = 1;
    double lag = 0.18;
    std::optional<Rect> bounds;
    static const Type& describe();
};

/// The [level] tag.
struct LevelSpec {
    std::string id;
    std::string title;
    std::vector<ScriptName> scripts;
    SoundName song;
    double bpm = 120;
    Color water = Color::rgb(0x1B5E82);
    Color floor = Color::rgb(0xE9DCC0);
    CameraSpec camera;
    std::vector<Tag> things;
    Place place;
    static const Type& describe();
};

/// The [rules] tag.
struct Rules {
    u32 thingsPerTick = 64;
    double failPause = 0;
    double winPause = 0;
    static const Type& describe();
};

/// The kit's content.
struct Levels {
    Rules rules;
    std::vector<LevelSpec> list;

    /// A game that lists none has one empty level.
    [[nodiscard]] const LevelSpec& at(size_t index) const;
    static const Type& describe();
};

} // namespace clew::level
