// The meshes of a glTF file, with their materials and textures.

#include "import/media/media.h"
#include "import/models/gltf_reader.h"

#include <numeric>

namespace clew::models {
namespace {

constexpr u64 texelLimit = u64{1} << 28;

u8 byteOf(double share) { return static_cast<u8>(maths::clamp(share, 0, 1) * 255 + 0.5); }

Color fromLinear(std::span<const double> parts) {
    if (parts.size() < 3) return colors::white;
    const auto encoded = [](double part) { return byteOf(maths::pow(maths::clamp(part, 0, 1), 1 / 2.2)); };
    return {encoded(parts[0]), encoded(parts[1]), encoded(parts[2]), byteOf(parts.size() > 3 ? parts[3] : 1)};
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value nothing;
    return object.Has(key) ? object.Get(key) : nothing;
}

double numberOf(const tinygltf::Value& value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

int indexOf(const tinygltf::Value& value, int otherwise) { return value.IsInt() ? value.GetNumberAsInt() : otherwise; }

std::vector<double> numbersOf(const tinygltf::Value& list) {
    std::vector<double> numbers(list.ArrayLen());
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = numberOf(list.Get(static_cast<int>(i)), 0);
    return numbers;
}

Vec2 pairOf(const tinygltf::Value& list, Vec2 otherwise) {
    const std::vector<double> numbers = numbersOf(list);
    return numbers.size() == 2 ? Vec2{numbers[0], numbers[1]} : otherwise;
}

std::vector<u32> trianglesOf(const std::vector<u32>& points, int mode) {
    std::vector<u32> corners;
    for (size_t i = 2; i < points.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        const size_t flips = mode == TINYGLTF_MODE_TRIANGLE_STRIP ? i % 2 : 0;
        corners.insert(corners.end(),
            {points[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2], points[i - 1 + flips], points[i - flips]});
    }
    return corners;
}

} // namespace

const std::vector<u32>& GltfReader::meshesAt(int index) {
    const auto [known, isNew] = meshes_.try_emplace(index);
    if (!isNew) return known->second;
    for (const tinygltf::Primitive& primitive : itemOf(file_.meshes, index, "mesh").primitives) {
        if (!primitive.targets.empty()) warn("its morph targets are not read");
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            warn("its points and lines are not drawn");
            continue;
        }
        Model::Mesh mesh;
        Mapping mapping;
        if (primitive.material >= 0) mesh.material = materialAt(primitive.material, mapping);
        addVertices(primitive, mapping, mesh);

        std::vector<u32> points(primitive.indices < 0 ? mesh.vertices.size() : 0);
        std::iota(points.begin(), points.end(), 0);
        if (primitive.indices >= 0) {
            for (const Numbers indices(file_, primitive.indices, 1, 1, "indices"); const double each : indices.values) {
                if (each < 0 || each >= static_cast<double>(mesh.vertices.size()))
                    raise("a triangle names vertex {}, of a mesh that has {}", each, mesh.vertices.size());
                points.push_back(static_cast<u32>(each));
            }
        }
        mesh.indices = trianglesOf(points, primitive.mode);
        numbers_ += mesh.indices.size();
        if (numbers_ > 12 * Model::vertexLimit)
            raise("it has more than {} triangles, which is the limit", 4 * Model::vertexLimit);
        if (mesh.indices.empty()) continue;
        known->second.push_back(static_cast<u32>(model.meshes.size()));
        model.meshes.push_back(std::move(mesh));
    }
    return known->second;
}

void GltfReader::addVertices(const tinygltf::Primitive& primitive, const Mapping& mapping, Model::Mesh& mesh) {
    using Vertex = Model::Vertex;
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end()) raise("a mesh has no positions");
    const size_t count = itemOf(file_.accessors, position->second, "accessor").count;
    if (count > Model::vertexLimit - vertices_)
        raise("it has more than {} vertices, which is the limit", Model::vertexLimit);
    vertices_ += count;
    mesh.vertices.resize(count);

    const auto each = [&](const std::string& name, size_t least, size_t most, const auto& set) {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return;
        const Numbers numbers(file_, found->second, least, most, name + " values");
        if (numbers.count() != count) raise("a mesh has {} positions, and {} of {}", count, numbers.count(), name);
        for (size_t i = 0; i < count; ++i) set(mesh.vertices[i], std::span(numbers[i], numbers.width));
    };
    using Values = std::span<const double>;
    each("POSITION", 3, 3, [](Vertex& vertex, Values v) { vertex.position = Vertex::narrowed({v[0], v[1], v[2]}); });
    each("NORMAL", 3, 3,
        [](Vertex& vertex, Values v) { vertex.normal = Vertex::narrowed(Vec3{v[0], v[1], v[2]}.unit()); });
    each(fmt::format("TEXCOORD_{}", mapping.set), 2, 2, [&](Vertex& vertex, Values v) {
        const Vec2 uv = mapping.transform({v[0], v[1]});
        vertex.uv = {
            static_cast<float>(maths::clamp(uv.x, -1e9, 1e9)), static_cast<float>(maths::clamp(uv.y, -1e9, 1e9))};
    });
    each("COLOR_0", 3, 4, [](Vertex& vertex, Values v) { vertex.color = fromLinear(v); });
    each("WEIGHTS_0", 4, 4, [](Vertex& vertex, Values v) {
        std::ranges::transform(v, vertex.weights.begin(), byteOf);
        if (vertex.weights == std::array<u8, 4>{}) vertex.weights[0] = 1;
    });
    each("JOINTS_0", 4, 4, [](Vertex& vertex, Values v) {
        for (size_t i = 0; i < 4; ++i)
            vertex.joints[i] = vertex.weights[i] == 0 ? 0 : static_cast<u8>(maths::clamp(v[i], 0, 255));
    });
    if (primitive.attributes.contains("JOINTS_1")) warn("only the first four joints of each vertex are read");
}

Model::Material GltfReader::materialAt(int index, Mapping& mapping) {
    using Alpha = Model::Material::Alpha;
    const tinygltf::Material& source = itemOf(file_.materials, index, "material");
    const tinygltf::Value extensions(source.extensions);
    Model::Material material{
        .color = fromLinear(source.pbrMetallicRoughness.baseColorFactor),
        .cutoff = byteOf(source.alphaCutoff),
        .alpha = source.alphaMode == "BLEND"  ? Alpha::Blend
                 : source.alphaMode == "MASK" ? Alpha::Mask
                                              : Alpha::Opaque,
        .isDoubleSided = source.doubleSided,
        .isUnlit = extensions.Has("KHR_materials_unlit"),
    };
    if (source.emissiveTexture.index >= 0)
        warn("its emissive textures are not drawn");
    else if (source.emissiveFactor.size() == 3)
        material.emission = fromLinear(source.emissiveFactor);

    const tinygltf::TextureInfo& base = source.pbrMetallicRoughness.baseColorTexture;
    int texture = base.index;
    mapping.set = base.texCoord;
    tinygltf::Value aboutTexture(base.extensions);
    if (const tinygltf::Value& older = memberOf(extensions, "KHR_materials_pbrSpecularGlossiness"); older.IsObject()) {
        const tinygltf::Value& diffuse = memberOf(older, "diffuseTexture");
        material.color = fromLinear(numbersOf(memberOf(older, "diffuseFactor")));
        texture = indexOf(memberOf(diffuse, "index"), -1);
        mapping.set = indexOf(memberOf(diffuse, "texCoord"), 0);
        aboutTexture = memberOf(diffuse, "extensions");
    }
    if (texture >= 0) material.texture = textureAt(texture);
    const tinygltf::Value& moved = memberOf(aboutTexture, "KHR_texture_transform");
    mapping.set = indexOf(memberOf(moved, "texCoord"), mapping.set);
    mapping.transform = Transform::placing(pairOf(memberOf(moved, "offset"), {}),
        -maths::degrees(numberOf(memberOf(moved, "rotation"), 0)), pairOf(memberOf(moved, "scale"), {1, 1}));
    return material;
}

u32 GltfReader::textureAt(int index) {
    using Wrap = Model::Texture::Wrap;
    if (const auto known = textures_.find(index); known != textures_.end()) return known->second;
    const tinygltf::Texture& source = itemOf(file_.textures, index, "texture");
    const tinygltf::Value extensions(source.extensions);
    const int image = source.source >= 0 ? source.source
                                         : indexOf(memberOf(memberOf(extensions, "EXT_texture_webp"), "source"), -1);
    if (image < 0) return Model::none;

    Model::Texture texture{imageAt(image)};
    if (media::isWebP(texture.file)) texture.file = media::convertWebP(texture.file);
    Rect size;
    if (const auto why = errorOf([&] { size = Bitmap::measure(texture.file); })) raise("its image {}: {}", image, *why);
    if (maths::max(size.w, size.h) > Model::textureSideLimit)
        raise("its image {} is {} by {} pixels, and the limit is {} a side", image, size.w, size.h,
            Model::textureSideLimit);
    texels_ += static_cast<u64>(size.w * size.h);
    if (texels_ > texelLimit)
        raise("its textures have more than {} million pixels, which is the limit", texelLimit >> 20);
    if (source.sampler >= 0) {
        const tinygltf::Sampler& sampler = itemOf(file_.samplers, source.sampler, "sampler");
        const auto wrapOf = [](int wrap) {
            return wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Wrap::Clamp
                   : wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror
                                                                   : Wrap::Repeat;
        };
        texture.wrap = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
        texture.isLinear = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    model.textures.push_back(std::move(texture));
    return textures_[index] = static_cast<u32>(model.textures.size() - 1);
}

std::string GltfReader::imageAt(int index) {
    const tinygltf::Image& image = itemOf(file_.images, index, "image");
    const std::span<const u8> bytes = image.bufferView >= 0 ? bytesOfView(file_, image.bufferView) : image.image;
    if (!bytes.empty()) return {bytes.begin(), bytes.end()};
    std::string name;
    tinygltf::URIDecode(image.uri, &name, nullptr);
    return files_.open(GameFiles::resolve(path_, name));
}

} // namespace clew::models
