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
    CursorMode cursor = CursorMode::Visible;
    std::vector<Layer> layers; ///< They are never removed, so a position names one.

    /// Refuses an unknown name.
    [[nodiscard]] u8 findLayer(std::string_view name) const;
    static const Type& describe();
};

/// Refuses a shader that the game does not have.
Name checkedShader(const Tick& tick, std::optional<Name> shader);

} // namespace clew
