// Loading a slot, from whatever is left of it.

#include "core/bytes/hash.h"
#include "session/archive.h"
#include "session/parts.h"

namespace clew {
namespace {

/// Refuses a save that is whole, but is of another game or of a later version. An earlier copy is no answer to that.
void checkIsForGame(const Game& game, std::string_view bytes) {
    if (!errorOf([&] { withoutChecksum(bytes); }) && bytes.starts_with("CLEWSAVE")) readSaveOf(game, bytes);
}

} // namespace

std::string Archive::loadSlot(
    const std::string& slot, const std::shared_ptr<const Game>& game, const Start& start, Diagnostics& warnings) {
    const std::string own = keyOfSlot(slot);
    std::optional<std::string> problem;
    std::optional<std::string> result;
    const auto attempt = [&](const std::string& key, bool isWhole) {
        std::optional<std::string> bytes = store.read(key, std::string::npos);
        if (!bytes) return;
        if (key == own) checkIsForGame(*game, *bytes);
        const std::optional<std::string> why = errorOf([&] {
            if (errorOf([&] { withoutChecksum(*bytes); })) bytes = SaveFile::salvage(*bytes);
            bytes = withSharedParts(store, std::move(*bytes));
            Loaded loaded = isWhole ? load(game, *bytes, start) : loadNamed(game, *bytes, start, problem.value_or(""));
            const SaveHeader header = SaveHeader::read(*bytes);
            const bool isUpdated = header.fingerprint != game->edition ||
                                   header.version != game->content.manifest.version;
            const auto keep = [&] { keepFromBeforeUpdate(slot.substr(0, slot.find(SlotInfo::historyMark)), *bytes); };
            if (const std::optional<std::string> failure = isUpdated ? errorOf(keep) : std::nullopt)
                notices.push_back(
                    sentence("could not keep a copy of the slot '{slot}': {why}", {{"slot", slot}, {"why", *failure}}));
            std::ranges::move(loaded.warnings, std::back_inserter(warnings));
            result = loaded.route == Loaded::Route::Exact ? std::move(*bytes) : save(loaded.world);
        });
        if (!problem) problem = why;
        if (!result || (key == own && isWhole)) return;
        const char* notice = key == own ? "{file} is damaged, so only a part of it was used"
                             : problem  ? "{file} is damaged, so the copy before it was used"
                                        : "{file} is missing, so the copy before it was used";
        notices.push_back(sentence(notice, {{"file", own}}));
    };

    // A whole copy that is a little older has more than the named data of the newest.
    std::vector<std::vector<std::string>> rounds = {{own, own + ".previous"}};
    rounds.push_back(keysFrom(slot + SlotInfo::historyMark));
    std::ranges::copy(keysFrom(own + ".before-"), std::back_inserter(rounds.back()));
    for (const std::vector<std::string>& keys : rounds) {
        for (const bool isWhole : {true, false}) {
            for (size_t i = 0; i < keys.size() && !result; ++i) attempt(keys[i], isWhole);
        }
    }
    if (!result) raise("{}", problem.value_or("there is no such save"));
    return std::move(*result);
}

} // namespace clew
