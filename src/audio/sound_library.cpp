#include "audio/sound_library.h"

namespace clew {

std::unique_ptr<Stream> SoundLibrary::open(const std::string& name) {
    const SoundSpec* spec = content_.findSound(name);
    if (spec && spec->file.name.empty())
        return std::make_unique<Stream>(synthesisers_.try_emplace(spec, *spec).first->second);
    const std::string& path = spec ? spec->file.name : name;
    const Asset* asset = content_.find(AssetKind::Sound, path);
    if (!asset) return nullptr;

    const bool isNew = !files_.contains(path);
    if (isNew) dropIdleFiles();
    std::shared_ptr<const std::string>& bytes = files_[path];
    std::unique_ptr<Stream> stream;
    const std::optional<std::string> why = errorOf([&] {
        if (isNew) bytes = std::make_shared<const std::string>(content_.read(path));
        if (bytes) stream = std::make_unique<Stream>(bytes, asset->marks, spec);
    });
    if (why) {
        warnings_.push_back({.file = path, .message = *why});
        bytes = nullptr;
    }
    return stream;
}

/// Only once they are past their budget.
void SoundLibrary::dropIdleFiles() {
    u64 size = 0;
    for (const auto& [path, bytes] : files_) size += bytes ? bytes->size() : 0;
    if (size > u64{content_.manifest.assetBudget} << 20)
        std::erase_if(files_, [](const auto& file) { return file.second.use_count() == 1; });
}

} // namespace clew
