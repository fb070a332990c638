#pragma once

#include "core/maths/color.h"
#include "sim/basics.h"

namespace clew {

struct Layer {
    std::string name;
    double depth = 0;
    double parallax = 1;
    bool sortByY = false;
    bool onScreen = false;
    bool visible = true;
    bool lit = true;
    std::vector<Ref> effects;

    [[nodiscard]] bool isLit() const { return lit && !onScreen; }
    static const Type& describe();
};

enum class CursorMode : u8 { Visible, Hidden, Captured };
const Type& describe(CursorMode);

/// The global `screen`.
struct Screen {
    static constexpr size_t layerLimit = 64;

    Color background;
    Color tint;
    double fade = 0;
    Color fadeColor = colors::black;
    Name shader;
    TableRef uniforms;
    std::vector<Ref> effects;
    Color ambient;
    CursorMode cursor = CursorMode::Visible;
    std::vector<Layer> layers; ///< They are never removed, so a position names one.

    /// A bit for each layer that is visible.
    [[nodiscard]] u64 visibleLayers(bool inWorld, bool onScreen) const;
    /// Refuses an unknown name.
    [[nodiscard]] u8 findLayer(std::string_view name) const;
    static const Type& describe();
};

/// Refuses a shader that the game does not have.
Name checkedShader(const Tick& tick, std::optional<Name> shader);

} // namespace clew
