#pragma once

#include "kits/scene3d/view/frame.h"
#include "kits/scene3d/view/gl3.h"

namespace clew::scene3d {

/// A model's buffers and textures on the GPU.
class Resident {
public:
    Resident(const Gl3& gl, LoadedModel model, int largestSide);
    Resident(const Resident&) = delete;
    Resident& operator=(const Resident&) = delete;
    ~Resident();

    u64 lastDrawn = 0;

    /// 0 for one that is damaged.
    [[nodiscard]] GLuint texture(u32 index) const { return textures_[index]; }
    /// The instances are in the array buffer that is bound, from the one numbered `first`.
    void draw(u32 mesh, size_t first, size_t count) const;

private:
    struct Buffers {
        GLuint vertexArray = 0;
        std::array<GLuint, 2> buffers{};
    };
    void addMesh(const Model::Mesh& mesh);
    void addTexture(const Model::Texture& texture, int largestSide);

    const Gl3& gl_;
    LoadedModel model_;
    std::vector<Buffers> meshes_;
    std::vector<GLuint> textures_;
};

} // namespace clew::scene3d
