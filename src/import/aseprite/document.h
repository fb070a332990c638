#pragma once

#include "import/aseprite/sheet.h"

#include <map>

namespace clew::aseprite {

/// An .aseprite file. Its pixels are still as the file has them, and are views into it.
struct Document {
    struct Layer {
        std::string name; ///< With the groups that it is in, as "body/arm".
        u16 level = 0;
        bool visible = true;
        bool isBackground = false;
        bool isGroup = false;
        u16 blend = 0;
        u8 opacity = 255;
        u32 tileset = 0;
    };
    struct Cel {
        enum class Sort : u8 { Raw, Linked, Compressed, Tiles };
        Sort sort = Sort::Raw;
        i32 x = 0;
        i32 y = 0;
        i32 lift = 0; ///< How many layers forward it is drawn.
        u8 opacity = 255;
        i32 width = 0; ///< In pixels, or in tiles.
        i32 height = 0;
        std::array<u32, 4> masks{}; ///< Of a tile's number, and of its flips: x, y, diagonal.
        std::string_view data;
    };
    struct Frame {
        std::map<u16, Cel> cels; ///< By layer.
        size_t palette = 0;
    };
    struct Tiles {
        u32 count = 0;
        i32 width = 0;
        i32 height = 0;
        std::string_view data;
    };

    /// Refuses a damaged file.
    explicit Document(std::string_view bytes);

    i32 width = 0;
    i32 height = 0;
    u32 pixelBytes = 0;
    u8 clearIndex = 0;
    bool blendsGroups = false;
    std::vector<Layer> layers; ///< From the back, each group before what is in it.
    std::vector<Frame> frames;
    std::vector<double> seconds;
    std::vector<std::array<Color, 256>> palettes;
    std::map<u32, Tiles> tilesets;
    std::vector<FrameTag> tags;
    std::vector<Slice> slices;
    std::vector<std::string> unsupported;
};

constexpr u16 blendModeCount = 19;
/// `source` over `backdrop`, in one of Aseprite's modes. blend.cpp has it.
Color blended(Color backdrop, Color source, u8 opacity, u16 mode);

} // namespace clew::aseprite
