// MagicaVoxel's files. There z is up, and a scene is a tree of transforms, groups and shapes.

#include "core/bytes/bytes.h"
#include "core/strings.h"
#include "import/models/models.h"

namespace clew::models {
namespace {

constexpr double voxelSize = 0.1;
constexpr u32 voxSideLimit = 256;
constexpr u64 voxCellLimit = u64{1} << 27;

using VoxPalette = std::array<Color, 256>;
using Triple = std::array<int, 3>;

/// A cube of six levels without its black, and then ten each of red, green, blue and grey.
VoxPalette defaultPalette() {
    VoxPalette palette;
    const auto level = [](int step) { return static_cast<u8>(255 - 51 * (step % 6)); };
    for (int i = 0; i < 215; ++i) palette[i + 1] = {level(i / 36), level(i / 6), level(i)};
    for (int i = 0; i < 40; ++i) {
        const auto part = [&](int ramp) {
            return static_cast<u8>(i / 10 == ramp || i >= 30 ? 17 * (14 - i % 10 - i % 10 / 2) : 0);
        };
        palette[i + 216] = {part(0), part(1), part(2)};
    }
    return palette;
}

struct VoxShape {
    Triple size{};
    std::string_view voxels; ///< Four bytes each: x, y, z and a colour.
};

struct VoxNode {
    Transform3 transform;
    bool isHidden = false;
    u32 layer = Model::none;
    std::vector<u32> children;
    u32 shape = Model::none;
};

std::map<std::string_view, std::string_view> readDictionary(ByteReader& in) {
    std::map<std::string_view, std::string_view> entries;
    for (auto count = in.fixed<u32>(); count > 0; --count) {
        const std::string_view key = in.take(in.fixed<u32>());
        entries[key] = in.take(in.fixed<u32>());
    }
    return entries;
}

/// The rotation is one byte: where the first two rows have their 1, and the sign of each row.
Transform3 transformOf(std::string_view rotation, std::string_view translation) {
    const auto bits = static_cast<u32>(maths::clamp(parseNumber(rotation).value_or(4), 0, 127));
    const std::array<u32, 3> columns{bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    if (std::ranges::max(columns) > 2 || columns[0] == columns[1]) raise("it has a rotation that is none");
    std::array<Vec3, 4> axes{};
    const std::vector<std::string_view> offsets = splitWords(translation);
    size_t row = 0;
    for (const auto part : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        axes[columns[row]].*part = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
        if (row < offsets.size()) axes[3].*part = maths::clamp(parseNumber(offsets[row]).value_or(0), -1e6, 1e6);
        ++row;
    }
    return {axes[0], axes[1], axes[2], axes[3]};
}

/// The faces that can be seen. Those of one colour in a row are one. The shape's middle is at 0.
Model::Mesh meshOf(const VoxShape& shape, const VoxPalette& palette, size_t& vertices) {
    const Triple& size = shape.size;
    std::vector<u8> cells(static_cast<size_t>(size[0]) * size[1] * size[2]);
    const auto cellAt = [&](const Triple& at) -> u8* {
        for (size_t i = 0; i < 3; ++i) {
            if (at[i] < 0 || at[i] >= size[i]) return nullptr;
        }
        return &cells[(static_cast<size_t>(at[2]) * size[1] + at[1]) * size[0] + at[0]];
    };
    const auto placeOf = [&](size_t i) {
        const auto byte = [&](size_t part) { return static_cast<int>(static_cast<u8>(shape.voxels[i + part])); };
        return Triple{byte(0), byte(1), byte(2)};
    };
    for (size_t i = 0; i < shape.voxels.size(); i += 4) {
        if (!cellAt(placeOf(i))) raise("it has a voxel outside its model");
        *cellAt(placeOf(i)) = static_cast<u8>(shape.voxels[i + 3]);
    }

    Model::Mesh mesh;
    const auto moved = [](Triple at, int axis, int by) {
        at[axis] += by;
        return at;
    };
    const auto addRun = [&](Triple at, int axis, int side) {
        const auto shown = [&](const Triple& place) -> u8 {
            const u8* beyond = cellAt(moved(place, axis, side));
            return cellAt(place) && !(beyond && *beyond != 0) ? *cellAt(place) : 0;
        };
        const int along = (axis + 1) % 3;
        const u8 color = shown(at);
        if (color == 0 || shown(moved(at, along, -1)) == color) return;
        int length = 1;
        while (shown(moved(at, along, length)) == color) ++length;
        vertices += 4;
        if (vertices > Model::vertexLimit)
            raise("it has more than {} vertices, which is the limit", Model::vertexLimit);
        std::array<Model::Vertex, 4> corners;
        for (int i = 0; i < 4; ++i) {
            Triple corner = moved(at, axis, side > 0 ? 1 : 0);
            corner[along] += i == 1 || i == 2 ? length : 0;
            corner[(axis + 2) % 3] += i / 2;
            Model::Vertex& vertex = corners[side > 0 ? i : 3 - i];
            for (size_t j = 0; j < 3; ++j) vertex.position[j] = static_cast<float>(corner[j] - (size[j] >> 1));
            vertex.normal[axis] = static_cast<float>(side);
            vertex.color = palette[color];
        }
        mesh.addFace(corners);
    };
    for (size_t i = 0; i < shape.voxels.size(); i += 4) {
        for (int face = 0; face < 6; ++face) addRun(placeOf(i), face / 2, face % 2 * 2 - 1);
    }
    return mesh;
}

class VoxReader {
public:
    explicit VoxReader(std::string_view bytes) {
        if (!bytes.starts_with("VOX ")) raise("it is not a MagicaVoxel file");
        ByteReader in(bytes);
        in.take(8);
        while (!in.rest().empty()) {
            const std::string_view name = in.take(4);
            const auto size = in.fixed<u32>();
            if (in.fixed<u32>() > in.rest().size()) raise("it is cut short");
            readChunk(name, ByteReader(in.take(size)));
        }
        if (shapes_.empty()) raise("it has no voxels");
        size_t vertices = 0;
        for (const VoxShape& shape : shapes_) model.meshes.push_back(meshOf(shape, palette_, vertices));
        // With no scene, any further shapes are the frames of an animation.
        if (nodes_.empty()) nodes_[0].shape = 0;
        model.nodes.emplace_back();
        place(0, {}, 0);
        stand();
    }

    Model model;

private:
    void readChunk(std::string_view name, ByteReader in) {
        if (name == "SIZE") {
            const auto size = in.fixed<std::array<u32, 3>>();
            if (std::ranges::max(size) > voxSideLimit) raise("a model may have {} voxels a side", voxSideLimit);
            cells_ += u64{size[0]} * size[1] * size[2];
            if (cells_ > voxCellLimit)
                raise("its models have more than {} million cells, which is the limit", voxCellLimit >> 20);
            shapes_.push_back({std::bit_cast<Triple>(size)});
        } else if (name == "XYZI" && !shapes_.empty()) {
            shapes_.back().voxels = in.take(u64{in.fixed<u32>()} * 4);
        } else if (name == "RGBA") {
            for (Color& color : std::span(palette_).subspan(1)) color = in.fixed<Color>();
        } else if (name == "LAYR") {
            const auto id = in.fixed<u32>();
            if (readDictionary(in)["_hidden"] == "1") hiddenLayers_.push_back(id);
        } else if (name == "nTRN" || name == "nGRP" || name == "nSHP") {
            readNode(name, in);
        }
    }

    void readNode(std::string_view name, ByteReader& in) {
        VoxNode& node = nodes_[in.fixed<u32>()];
        node.isHidden = readDictionary(in)["_hidden"] == "1";
        for (u32 count = name == "nTRN" ? 1 : in.fixed<u32>(); count > 0 && node.shape == Model::none; --count)
            (name == "nSHP" ? node.shape : node.children.emplace_back()) = in.fixed<u32>();
        if (name != "nTRN") return;
        in.take(4);
        node.layer = in.fixed<u32>();
        if (in.fixed<u32>() == 0) return;
        auto frame = readDictionary(in);
        node.transform = transformOf(frame["_r"], frame["_t"]);
    }

    void place(u32 id, const Transform3& above, int depth) {
        const auto found = nodes_.find(id);
        if (found == nodes_.end()) raise("it names node {}, which it does not have", id);
        if (depth > 64 || ++visits_ > Model::nodeLimit)
            raise("its scene is too deep, or has more than {} nodes", Model::nodeLimit);
        const VoxNode& node = found->second;
        if (node.isHidden || std::ranges::count(hiddenLayers_, node.layer) > 0) return;
        const Transform3 transform = above * node.transform;
        for (const u32 child : node.children) place(child, transform, depth + 1);
        if (node.shape == Model::none) return;
        if (node.shape >= shapes_.size()) raise("it names model {}, which it does not have", node.shape);
        if (model.meshes[node.shape].indices.empty()) return;
        model.parts.push_back({node.shape, static_cast<u32>(model.nodes.size())});
        model.nodes.push_back({.fixed = transform, .parent = 0});
        for (const Model::Vertex& vertex : model.meshes[node.shape].vertices) bounds_.add(transform(vertex.point()));
    }

    /// On its middle, and upright as glTF has it.
    void stand() {
        if (bounds_.isEmpty()) raise("it has no voxels that are shown");
        const Vec3 foot{bounds_.centre().x, bounds_.centre().y, bounds_.low.z};
        model.nodes[0].fixed = Transform3{{voxelSize, 0, 0}, {0, 0, -voxelSize}, {0, voxelSize, 0}} *
                               Transform3{.origin = foot * -1};
    }

    std::vector<VoxShape> shapes_;
    std::map<u32, VoxNode> nodes_;
    std::vector<u32> hiddenLayers_;
    VoxPalette palette_ = defaultPalette();
    Box3 bounds_;
    u64 cells_ = 0;
    size_t visits_ = 0;
};

} // namespace

Model readVox(std::string_view bytes) { return VoxReader(bytes).model; }

} // namespace clew::models
