#pragma once

#include "import/models/accessor.h"
#include "import/models/models.h"

namespace clew::models {

/// Refuses a file with a property of the wrong type, which tinygltf takes to be missing. It must have read the file.
void checkGltfTypes(const std::string& path, std::string_view bytes);

/// From tinygltf's structures to a Model. gltf.cpp has the file and its nodes, and gltf_mesh.cpp what is drawn.
class GltfReader {
public:
    GltfReader(const GameFiles& files, const std::string& path, Imported& found);

    Model model;

private:
    /// Which of a mesh's coordinates its texture goes by, and how they are moved.
    struct Mapping {
        int set = 0;
        Transform transform;
    };

    void parse();
    void checkExtensions();
    void addNodes();
    void addParts(const tinygltf::Node& node, u32 index);
    u32 skinAt(int index);
    void addAnimation(const tinygltf::Animation& animation);

    const std::vector<u32>& meshesAt(int index);
    void addVertices(const tinygltf::Primitive& primitive, const Mapping& mapping, Model::Mesh& mesh);
    Model::Material materialAt(int index, Mapping& mapping);
    u32 textureAt(int index);
    std::string imageAt(int index);
    void warn(std::string message) { found_.warn({path_}, std::move(message)); }

    const GameFiles& files_;
    const std::string& path_;
    Imported& found_;
    tinygltf::Model file_;
    // What has been made of the file's own, by their indices there.
    std::vector<u32> nodes_;
    std::map<int, std::vector<u32>> meshes_;
    std::map<int, u32> skins_;
    std::map<int, u32> textures_;
    size_t numbers_ = 0;
    size_t vertices_ = 0;
    u64 texels_ = 0;
};

} // namespace clew::models
