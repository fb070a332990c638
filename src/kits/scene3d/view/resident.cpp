#include "kits/scene3d/view/resident.h"

namespace clew::scene3d {
namespace {

struct Attribute {
    int count;
    GLenum type;
    bool isShare;
    size_t offset;
};

// In the order of vertex.glsl.
constexpr auto ofVertex = std::to_array<Attribute>({
    {3, GL_FLOAT, false, offsetof(Model::Vertex, position)},
    {3, GL_FLOAT, false, offsetof(Model::Vertex, normal)},
    {2, GL_FLOAT, false, offsetof(Model::Vertex, uv)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(Model::Vertex, color)},
    {4, GL_UNSIGNED_BYTE, false, offsetof(Model::Vertex, joints)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(Model::Vertex, weights)},
});
constexpr auto ofInstance = std::to_array<Attribute>({
    {4, GL_FLOAT, false, 0},
    {4, GL_FLOAT, false, 4 * sizeof(float)},
    {4, GL_FLOAT, false, 8 * sizeof(float)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(Instance, multiply)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(Instance, add)},
    {4, GL_UNSIGNED_SHORT, false, offsetof(Instance, region)},
    {2, GL_FLOAT, false, offsetof(Instance, tiling)},
});

void pointAt(const Gl3& gl, std::span<const Attribute> attributes, GLuint index, GLsizei stride, size_t first) {
    for (const Attribute& each : attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(first * stride + each.offset);
        gl.VertexAttribPointer(index++, each.count, each.type, each.isShare ? GL_TRUE : GL_FALSE, stride, offset);
    }
}

} // namespace

Resident::Resident(const Gl3& gl, LoadedModel model, int largestSide) : gl_(gl), model_(std::move(model)) {
    for (const Model::Mesh& mesh : model_->model.meshes) addMesh(mesh);
    for (const Model::Texture& each : model_->model.textures) addTexture(each, largestSide);
}

Resident::~Resident() {
    for (const Buffers& mesh : meshes_) {
        gl_.DeleteVertexArrays(1, &mesh.vertexArray);
        gl_.DeleteBuffers(2, mesh.buffers.data());
    }
    gl_.DeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
}

void Resident::addMesh(const Model::Mesh& mesh) {
    Buffers& made = meshes_.emplace_back();
    gl_.GenVertexArrays(1, &made.vertexArray);
    gl_.BindVertexArray(made.vertexArray);
    gl_.GenBuffers(2, made.buffers.data());
    const auto fill = [&](GLenum target, GLuint buffer, const auto& items) {
        gl_.BindBuffer(target, buffer);
        gl_.BufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), GL_STATIC_DRAW);
    };
    fill(GL_ARRAY_BUFFER, made.buffers[0], mesh.vertices);
    fill(GL_ELEMENT_ARRAY_BUFFER, made.buffers[1], mesh.indices);
    pointAt(gl_, ofVertex, 0, sizeof(Model::Vertex), 0);
    for (GLuint i = 0; i < ofVertex.size() + ofInstance.size(); ++i) {
        gl_.EnableVertexAttribArray(i);
        gl_.VertexAttribDivisor(i, i < ofVertex.size() ? 0 : 1);
    }
}

void Resident::addTexture(const Model::Texture& texture, int largestSide) {
    GLuint& id = textures_.emplace_back();
    Bitmap pixels;
    if (errorOf([&] { pixels = Bitmap::decode(texture.file); })) return;
    if (std::max(pixels.width, pixels.height) > largestSide)
        pixels = pixels.shrunkTo(std::min(pixels.width, largestSide), std::min(pixels.height, largestSide));
    gl_.GenTextures(1, &id);
    gl_.BindTexture(GL_TEXTURE_2D, id);
    gl_.TexImage2D(
        GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width, pixels.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.pixels.data());
    gl_.GenerateMipmap(GL_TEXTURE_2D);
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[static_cast<size_t>(texture.wrap[0])]);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[static_cast<size_t>(texture.wrap[1])]);
    gl_.TexParameteri(
        GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texture.isLinear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.isLinear ? GL_LINEAR : GL_NEAREST);
}

void Resident::draw(u32 mesh, size_t first, size_t count) const {
    gl_.BindVertexArray(meshes_[mesh].vertexArray);
    pointAt(gl_, ofInstance, ofVertex.size(), sizeof(Instance), first);
    gl_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(model_->model.meshes[mesh].indices.size()),
        GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(count));
}

} // namespace clew::scene3d
