#include "sim/update/update.h"
#include "core/compression.h"
#include "sim/saves/format1/format1.h"
namespace clew {
Result<Loaded> carryOn(const std::shared_ptr<const Game>& game, const SaveFile& file) {
    Loaded loaded;
    if (file.format == 1) {
        format1::Reader reader(*game);
        if (reader.fingerprint() != file.header.fingerprint) return Diagnostic{.message = "changed"};
        readIntact([&] { loaded.world = reader.read(nullptr, decompress(file.world, unpackedLimit)).assemble(game); });
        return loaded;
    }
    if (file.header.fingerprint != game->edition || file.header.version != game->content.manifest.version) return Diagnostic{.message = "changed"};
    readIntact([&] { const Vocabulary v = Vocabulary::read(decompress(file.vocabulary, unpackedLimit));
    loaded.world = readWorld({*game, v}, decompress(file.world, unpackedLimit)).assemble(game); });
    return loaded;
}
}
