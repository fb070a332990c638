#pragma once

#include "content/assets/model.h"
#include "content/content.h"

#include <mutex>

namespace clew::scene3d {

/// A model, with what is worked out from it once.
struct Loaded {
    explicit Loaded(Model given);

    Model model;
    std::vector<Transform3> rest; ///< Of each node.
    std::vector<Box3> meshBounds;
    Box3 bounds;      ///< At rest, in the model's own axes.
    double reach = 0; ///< From its origin, in any of its clips.
};
using LoadedModel = std::shared_ptr<const Loaded>;

/// Each fills the cube from -0.5 to 0.5. A plane and a cap face up at a height of 0, and a card and a wall face the
/// front. A column is the sides of a cap, whose hexagon has its points to the left and the right.
enum class UnitShape : u8 { Box, Sphere, Cylinder, Plane, Card, Wall, SquareColumn, HexColumn, HexCap };
const LoadedModel& unitShape(UnitShape shape);

/// The heights of a greyscale image, from 0 to 1, over the square from 0 to 1.
struct Heightmap {
    static constexpr int sideLimit = 1025;

    int width = 0;
    int height = 0;
    std::vector<u8> levels;
    LoadedModel mesh;

    [[nodiscard]] Vec3 corner(int x, int y) const;
    /// On its triangles. Nothing outside it.
    [[nodiscard]] std::optional<double> at(Vec2 point) const;
};

/// The kit's content: what has been decoded so far. Worlds on several threads may share it.
class Library {
public:
    /// These refuse a file that cannot be read. What they give lasts as long as the Game.
    const LoadedModel& model(const Content& content, std::string_view name) const;
    const Heightmap& heightmap(const Content& content, std::string_view name) const;

    static const Type& describe();

private:
    struct Shelf {
        std::mutex mutex;
        std::map<std::string, LoadedModel, std::less<>> models;
        std::map<std::string, Heightmap, std::less<>> heightmaps;
    };
    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

} // namespace clew::scene3d
