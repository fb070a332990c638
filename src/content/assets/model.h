#pragma once

#include "core/maths/color.h"
#include "core/maths/geometry3.h"

#include <array>

namespace clew {

/// A 3D model as players read it, whichever format it came from. It lies as in glTF: y is up, its front faces z, and
/// the front of a triangle is the side from which it runs anticlockwise.
struct Model {
    static constexpr u32 none = ~0U;
    static constexpr size_t vertexLimit = 2'000'000;
    static constexpr size_t nodeLimit = 16384;
    static constexpr size_t jointLimit = 256;
    static constexpr int textureSideLimit = 8192;

    struct Vertex {
        std::array<float, 3> position{};
        std::array<float, 3> normal{}; ///< Zero for that of its triangle.
        std::array<float, 2> uv{};
        Color color;
        std::array<u8, 4> joints{};
        std::array<u8, 4> weights{}; ///< Shares of their sum.

        [[nodiscard]] Vec3 point() const { return {position[0], position[1], position[2]}; }
        static std::array<float, 3> narrowed(Vec3 v) {
            return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
        }
    };

    struct Material {
        enum class Alpha : u8 { Opaque, Mask, Blend };

        Color color;
        Color emission = colors::black;
        u32 texture = none;
        u8 cutoff = 128;
        Alpha alpha = Alpha::Opaque;
        bool isDoubleSided = false;
        bool isUnlit = false;
    };

    struct Mesh {
        std::vector<Vertex> vertices;
        std::vector<u32> indices; ///< Three to a triangle.
        Material material;

        /// A flat, convex face.
        void addFace(std::span<const Vertex> corners);
    };

    struct Texture {
        enum class Wrap : u8 { Repeat, Clamp, Mirror };

        std::string file; ///< A PNG or a JPEG.
        std::array<Wrap, 2> wrap{};
        bool isLinear = true;
    };

    /// Of a node, in its parent.
    struct Pose {
        std::array<float, 3> translation{};
        std::array<float, 4> rotation{0, 0, 0, 1};
        std::array<float, 3> scale{1, 1, 1};
    };

    struct Node {
        Transform3 fixed; ///< It comes before the pose.
        Pose pose;
        u32 parent = none; ///< It is earlier in the list.
        u32 unused = 0;
    };

    /// One use of a mesh.
    struct Part {
        u32 mesh = 0;
        u32 node = 0;
        u32 skin = none;
    };

    struct Skin {
        std::vector<u32> joints; ///< Nodes.
        std::vector<Transform3> inverseBinds;
    };

    struct Channel {
        enum class Path : u8 { Translation, Rotation, Scale };
        enum class Curve : u8 { Linear, Step, Cubic };

        u32 node = 0;
        Path path = Path::Translation;
        Curve curve = Curve::Linear;
        std::vector<float> times;  ///< At least one, and never falling.
        std::vector<float> values; ///< A cubic curve has a tangent before and after each.

        [[nodiscard]] size_t width() const { return path == Path::Rotation ? 4 : 3; }
    };

    struct Animation {
        std::string name;
        double seconds = 0;
        std::vector<Channel> channels;
    };

    std::vector<Mesh> meshes;
    std::vector<Texture> textures;
    std::vector<Node> nodes;
    std::vector<Part> parts;
    std::vector<Skin> skins;
    std::vector<Animation> animations;

    static Model of(Mesh mesh);
    [[nodiscard]] std::string bytes() const;
    static Model read(std::string_view bytes);
};

} // namespace clew
