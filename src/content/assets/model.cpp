#include "content/assets/model.h"

#include "core/bytes/bytes.h"

namespace clew {
namespace {

// What is copied whole must have no padding, or two exports of one game would differ.
static_assert(sizeof(Model::Vertex) == 44 && sizeof(Model::Material) == 16 && sizeof(Model::Node) == 144);

struct ModelWriter {
    ByteWriter out;

    template <class T> void operator()(const T& value) { out.fixed(value); }
    void operator()(const std::string& text) { out.string(text); }
    template <class T> void operator()(const std::vector<T>& list) {
        out.count(list.size());
        out.raw(list.data(), list.size() * sizeof(T));
    }
    template <class T> void resize(const std::vector<T>& list) { out.count(list.size()); }
};

struct ModelReader {
    ByteReader in;

    template <class T> void operator()(T& value) { value = in.fixed<T>(); }
    void operator()(std::string& text) { text = in.string(); }
    template <class T> void operator()(std::vector<T>& list) {
        const std::string_view bytes = in.take(u64{in.length()} * sizeof(T));
        list.resize(bytes.size() / sizeof(T));
        std::ranges::copy(bytes, reinterpret_cast<char*>(list.data()));
    }
    template <class T> void resize(std::vector<T>& list) { list.resize(in.length()); }
};

template <class Stream, class M> void transfer(Stream& stream, M& model) {
    const auto all = [&](auto&... members) { (stream(members), ...); };
    all(model.nodes, model.parts);
    stream.resize(model.meshes);
    for (auto& mesh : model.meshes) all(mesh.vertices, mesh.indices, mesh.material);
    stream.resize(model.textures);
    for (auto& texture : model.textures) all(texture.file, texture.wrap, texture.isLinear);
    stream.resize(model.skins);
    for (auto& skin : model.skins) all(skin.joints, skin.inverseBinds);
    stream.resize(model.animations);
    for (auto& animation : model.animations) {
        all(animation.name, animation.seconds);
        stream.resize(animation.channels);
        for (auto& channel : animation.channels)
            all(channel.node, channel.path, channel.curve, channel.times, channel.values);
    }
}

} // namespace

void Model::Mesh::addFace(std::span<const Vertex> corners) {
    const auto first = static_cast<u32>(vertices.size());
    vertices.insert(vertices.end(), corners.begin(), corners.end());
    for (u32 i = 2; i < corners.size(); ++i) indices.insert(indices.end(), {first, first + i - 1, first + i});
}

Model Model::of(Mesh mesh) {
    Model model;
    model.meshes.push_back(std::move(mesh));
    model.nodes.emplace_back();
    model.parts.emplace_back();
    return model;
}

std::string Model::bytes() const {
    ModelWriter writer;
    transfer(writer, *this);
    return std::string(writer.out.bytes());
}

Model Model::read(std::string_view bytes) {
    ModelReader reader{ByteReader(bytes)};
    Model model;
    transfer(reader, model);
    return model;
}

} // namespace clew
