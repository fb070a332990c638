#include "core/strings.h"
#include "import/models/gltf_reader.h"

namespace clew::models {
namespace {

constexpr size_t gltfByteLimit = 256 << 20;
constexpr size_t keyNumberLimit = 32'000'000;
constexpr size_t partLimit = 65536;
constexpr auto knownExtensions = std::to_array<std::string_view>({"KHR_texture_transform", "KHR_materials_unlit",
    "KHR_materials_pbrSpecularGlossiness", "KHR_mesh_quantization", "EXT_texture_webp"});

Transform3 fromColumns(const double* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

template <size_t Size> void take(std::array<float, Size>& to, const std::vector<double>& from, std::string_view what) {
    if (!from.empty() && from.size() != Size) raise("a node's {} has {} numbers, and not {}", what, from.size(), Size);
    std::ranges::transform(
        from, to.begin(), [](double each) { return static_cast<float>(maths::clamp(each, -1e30, 1e30)); });
}

} // namespace

GltfReader::GltfReader(const GameFiles& files, const std::string& path, Imported& found)
    : files_(files), path_(path), found_(found) {
    parse();
    addNodes();
    for (const tinygltf::Animation& animation : file_.animations) addAnimation(animation);
    if (model.parts.empty()) warn("its scene has no triangles");
}

void GltfReader::parse() {
    const std::string bytes = files_.open(path_);
    if (bytes.size() > gltfByteLimit) raise("it is larger than {} MiB, which is the limit", gltfByteLimit >> 20);

    // It asks for a buffer's size and then for its bytes, by the name that the file has for it.
    std::string buffer;
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({
        .FileExists = [](const std::string&, void*) { return true; },
        .ExpandFilePath = [](const std::string& name, void*) { return name; },
        .ReadWholeFile =
            [&](std::vector<u8>* out, std::string*, const std::string&, void*) {
                out->assign(buffer.begin(), buffer.end());
                return true;
            },
        .WriteWholeFile = [](std::string*, const std::string&, const std::vector<u8>&, void*) { return false; },
        .GetFileSizeInBytes =
            [&](size_t* size, std::string*, const std::string& name, void*) {
                buffer = files_.open(GameFiles::resolve(path_, name));
                *size = buffer.size();
                return true;
            },
    });
    loader.SetMaxExternalFileSize(gltfByteLimit);
    loader.SetImageLoader(
        [](tinygltf::Image* image, int, std::string*, std::string*, int, int, const u8* data, int size, void*) {
            if (image->bufferView < 0) image->image.assign(data, data + size);
            return true;
        },
        nullptr);

    std::string error;
    std::string remarks;
    const auto size = static_cast<unsigned>(bytes.size());
    const bool isRead = bytes.starts_with("glTF")
                            ? loader.LoadBinaryFromMemory(
                                  &file_, &error, &remarks, reinterpret_cast<const u8*>(bytes.data()), size)
                            : loader.LoadASCIIFromString(&file_, &error, &remarks, bytes.data(), size, "");
    if (!file_.asset.version.empty() && !file_.asset.version.starts_with('2'))
        raise("it is glTF {}, and Clew reads glTF 2", file_.asset.version);
    checkExtensions();
    if (!isRead) raise("it is not sound glTF: {:.200}", error.substr(0, error.find('\n')));
    checkGltfTypes(path_, bytes);
}

void GltfReader::checkExtensions() {
    const auto isKnown = [](const std::string& name) { return std::ranges::count(knownExtensions, name) > 0; };
    for (const std::string& name : file_.extensionsRequired) {
        if (!isKnown(name)) raise("it needs the extension {}, which Clew does not read; export it without that", name);
    }
    for (const std::string& name : file_.extensionsUsed) {
        if (!isKnown(name)) warn(fmt::format("its extension {} is not read", name));
    }
}

void GltfReader::addNodes() {
    if (file_.nodes.size() > Model::nodeLimit) raise("it has more than {} nodes, which is the limit", Model::nodeLimit);
    std::vector<int> parents(file_.nodes.size(), -1);
    for (size_t i = 0; i < file_.nodes.size(); ++i) {
        for (const int child : file_.nodes[i].children) {
            if (itemOf(parents, child, "node") >= 0) raise("node {} has two parents", child);
            parents[child] = static_cast<int>(i);
        }
    }

    // A skin may name nodes that are in no scene, so all are kept.
    std::vector<int> order;
    for (size_t i = 0; i < parents.size(); ++i) {
        if (parents[i] < 0) order.push_back(static_cast<int>(i));
    }
    std::vector<bool> isShown(parents.size(), file_.scenes.empty());
    if (!file_.scenes.empty()) {
        for (const int root : itemOf(file_.scenes, std::max(file_.defaultScene, 0), "scene").nodes) {
            static_cast<void>(itemOf(parents, root, "node"));
            isShown[root] = true;
        }
    }
    nodes_.resize(parents.size());
    for (u32 i = 0; i < order.size(); ++i) {
        const int own = order[i];
        const tinygltf::Node& source = file_.nodes[own];
        nodes_[own] = i;
        order.insert(order.end(), source.children.begin(), source.children.end());
        Model::Node& node = model.nodes.emplace_back();
        if (parents[own] >= 0) {
            node.parent = nodes_[parents[own]];
            isShown[own] = isShown[own] || isShown[parents[own]];
        }
        if (source.matrix.size() == 16) node.fixed = fromColumns(source.matrix.data());
        take(node.pose.translation, source.translation, "translation");
        take(node.pose.rotation, source.rotation, "rotation");
        take(node.pose.scale, source.scale, "scale");
    }
    if (order.size() < parents.size()) raise("some of its nodes are inside themselves");
    for (const int own : order) {
        if (isShown[own] && file_.nodes[own].mesh >= 0) addParts(file_.nodes[own], nodes_[own]);
    }
}

void GltfReader::addParts(const tinygltf::Node& node, u32 index) {
    const u32 skin = node.skin < 0 ? Model::none : skinAt(node.skin);
    for (const u32 mesh : meshesAt(node.mesh)) {
        if (model.parts.size() == partLimit) raise("it has more than {} parts, which is the limit", partLimit);
        const std::vector<Model::Vertex>& vertices = model.meshes[mesh].vertices;
        const bool isSkinned = skin != Model::none && vertices[0].weights != std::array<u8, 4>{};
        const auto isAstray = [&](const Model::Vertex& vertex) {
            return std::ranges::max(vertex.joints) >= model.skins[skin].joints.size();
        };
        if (isSkinned && std::ranges::any_of(vertices, isAstray)) raise("a vertex names a joint that its skin lacks");
        model.parts.push_back({mesh, index, isSkinned ? skin : Model::none});
    }
}

u32 GltfReader::skinAt(int index) {
    const auto [known, isNew] = skins_.try_emplace(index, static_cast<u32>(model.skins.size()));
    if (!isNew) return known->second;
    const tinygltf::Skin& source = itemOf(file_.skins, index, "skin");
    if (source.joints.size() > Model::jointLimit)
        raise("a skin has {} joints, and the limit is {}", source.joints.size(), Model::jointLimit);
    Model::Skin& skin = model.skins.emplace_back();
    for (const int joint : source.joints) skin.joints.push_back(itemOf(nodes_, joint, "node"));
    skin.inverseBinds.resize(skin.joints.size());
    if (source.inverseBindMatrices < 0) return known->second;
    const Numbers matrices(file_, source.inverseBindMatrices, 16, 16, "inverse bind matrices");
    if (matrices.count() < skin.joints.size()) raise("a skin has fewer inverse bind matrices than joints");
    for (size_t i = 0; i < skin.joints.size(); ++i) skin.inverseBinds[i] = fromColumns(matrices[i]);
    return known->second;
}

void GltfReader::addAnimation(const tinygltf::Animation& animation) {
    using Channel = Model::Channel;
    Model::Animation made{animation.name};
    if (made.name.empty() || std::ranges::count(model.animations, made.name, &Model::Animation::name) > 0)
        made.name = fmt::format("{}{}", made.name.empty() ? "clip" : made.name, model.animations.size() + 1);
    constexpr auto paths = std::to_array<std::string_view>({"translation", "rotation", "scale"});
    for (const tinygltf::AnimationChannel& source : animation.channels) {
        const auto* path = std::ranges::find(paths, source.target_path);
        if (path == paths.end() || source.target_node < 0) continue;
        const tinygltf::AnimationSampler& sampler = itemOf(animation.samplers, source.sampler, "sampler");
        Channel channel{itemOf(nodes_, source.target_node, "node"), static_cast<Channel::Path>(path - paths.begin())};
        if (sampler.interpolation == "STEP") channel.curve = Channel::Curve::Step;
        if (sampler.interpolation == "CUBICSPLINE") channel.curve = Channel::Curve::Cubic;
        const Numbers times(file_, sampler.input, 1, 1, "key times");
        const Numbers values(file_, sampler.output, channel.width(), channel.width(), "keys");
        if (times.count() == 0 || values.count() != times.count() * (channel.curve == Channel::Curve::Cubic ? 3 : 1))
            raise("the clip '{}' has {} key times, and {} keys", made.name, times.count(), values.count());
        if (!std::ranges::is_sorted(times.values)) raise("the key times of the clip '{}' are out of order", made.name);
        numbers_ += values.values.size();
        if (numbers_ > keyNumberLimit) raise("its clips have more than {} numbers, which is the limit", keyNumberLimit);
        channel.times.assign(times.values.begin(), times.values.end());
        channel.values.assign(values.values.begin(), values.values.end());
        made.seconds = maths::max(made.seconds, channel.times.back());
        made.channels.push_back(std::move(channel));
    }
    model.animations.push_back(std::move(made));
}

Model readGltf(const GameFiles& files, const std::string& path, Imported& found) {
    return GltfReader(files, path, found).model;
}

} // namespace clew::models
