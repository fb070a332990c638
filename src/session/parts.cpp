#include "session/parts.h"

#include "core/bytes/hash.h"
#include "sim/saves/file.h"

#include <set>

namespace clew {
namespace {

std::string keyOfPart(u64 id) { return fmt::format("{:016x}.part", id); }

std::optional<std::string> readPart(Store& store, u64 id) {
    std::optional<std::string> bytes = store.read(keyOfPart(id), std::string::npos);
    return bytes && hashBytes(*bytes) == id ? bytes : std::nullopt;
}

} // namespace

std::string withoutSharedParts(Store& store, std::string_view save, bool& isNew) {
    SaveFile file;
    if (errorOf([&] { file = SaveFile::read(save); }) || file.format != saveFormat) return std::string(save);
    for (SaveFile::Shared* part : {&file.edition, &file.base}) {
        if (part->bytes.empty() || hashBytes(part->bytes) != part->id) continue;
        if (!readPart(store, part->id)) {
            store.write(keyOfPart(part->id), part->bytes);
            isNew = true;
        }
        part->bytes = {};
    }
    return file.bytes();
}

std::string withSharedParts(Store& store, std::string save) {
    SaveFile file;
    if (errorOf([&] { file = SaveFile::read(save); }) || file.format != saveFormat) return save;
    std::array<std::string, 2> found;
    for (SaveFile::Shared* part : {&file.edition, &file.base}) {
        std::string& bytes = found[part == &file.edition ? 0 : 1];
        if (part->id != 0 && part->bytes.empty()) part->bytes = bytes = readPart(store, part->id).value_or("");
    }
    return found[0].empty() && found[1].empty() ? save : file.bytes();
}

void eraseUnusedParts(Store& store) {
    const std::vector<std::string> keys = store.keys();
    std::set<std::string> used;
    for (const std::string& key : keys) {
        if (key.find(".save") == std::string::npos) continue;
        const std::string bytes = store.read(key, std::string::npos).value_or("");
        SaveFile file;
        // Nothing tells what a save from a newer Clew needs.
        if (errorOf([&] { file = SaveFile::read(bytes); }) && !errorOf([&] { withoutChecksum(bytes); })) return;
        used.insert({keyOfPart(file.edition.id), keyOfPart(file.base.id)});
    }
    for (const std::string& key : keys) {
        if (key.ends_with(".part") && !used.contains(key)) store.erase(key);
    }
}

std::string readSaveFile(const Path& file) {
    FolderStore beside(file.parent_path());
    return withSharedParts(beside, readFile(file));
}

} // namespace clew
