#include "import/models/models.h"

#include "content/assets/bitmap.h"
#include "core/strings.h"

namespace clew::models {
namespace {

Model readModel(const GameFiles& files, const std::string& path, Imported& found) {
    return hasEnding(path, ".vox") ? readVox(files.open(path)) : readGltf(files, path, found);
}

} // namespace

Imported import(const GameFiles& files, const std::string& path) {
    Imported found;
    Asset asset{AssetKind::Model};
    const Model model = readModel(files, path, found);
    for (const Model::Texture& texture : model.textures) {
        if (const auto why = errorOf([&] { Bitmap::decode(texture.file); })) raise("one of its images: {}", *why);
    }
    for (const Model::Animation& animation : model.animations)
        asset.clips.emplace_back(Clip{animation.name}).add(0, animation.seconds);
    found.assets.push_back({path, std::move(asset)});
    found.converted = model.bytes();
    return found;
}

std::string convert(const GameFiles& files, const std::string& path) {
    Imported unheard;
    return readModel(files, path, unheard).bytes();
}

} // namespace clew::models
