#include "session/backup.h"

#include "core/bytes/hash.h"
#include "core/serialise/serialiser.h"
#include "core/strings.h"
#include "session/documents.h"

namespace clew {
namespace {

constexpr std::string_view backupMagic = "CLEWKEPT";

} // namespace

std::string Backup::bytes() const {
    ByteWriter out;
    out.raw(backupMagic.data(), backupMagic.size());
    for (const std::string& part : {game, now, bytesOfDocument(profile)}) out.string(part);
    for (const auto& [slot, save] : slots) {
        out.string(slot);
        out.string(save);
    }
    return withChecksum(std::string(out.bytes()));
}

Backup Backup::read(const Game& game, std::string_view bytes) {
    if (!bytes.starts_with(backupMagic)) return {readSaveOf(game, bytes).header.game, std::string(bytes)};
    Backup backup;
    readIntact([&] {
        ByteReader in(withoutChecksum(bytes).substr(backupMagic.size()));
        backup.game = in.string();
        backup.now = in.string();
        backup.profile = deserialiseByName<Profile>(contentsOfDocument(in.string()));
        while (!in.rest().empty()) {
            const std::string_view slot = in.string();
            if (!isPlainName(slot.substr(0, slot.find(SlotInfo::historyMark)))) raise("it names an impossible slot");
            backup.slots.emplace_back(slot, in.string());
        }
    });
    if (const std::string& id = game.content.manifest.id; backup.game != id)
        raise("these saves are from the game '{:.64}', not from '{}'", backup.game, id);
    return backup;
}

} // namespace clew
