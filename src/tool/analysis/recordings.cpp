#include "tool/analysis/recordings.h"

#include "core/bytes/files.h"
#include "tool/analysis/rewording.h"
#include "tool/analysis/texts.h"

#include <set>

namespace clew {

Recordings recordingsOf(const Content& content) {
    Recordings all;
    for (const std::string& path : content.files) {
        if (path.starts_with("voice/") && content.has(AssetKind::Sound, path))
            all.emplace(Path(path).stem().string(), path);
    }
    return all;
}

/// Each id stands in for a translation, and is carried over as that would be.
std::map<std::string, std::string> rewordedRecordings(const Game& game, std::vector<po::Entry> before,
    std::vector<po::Entry> now, const std::function<bool(const po::Entry&)>& mayShow) {
    const Recordings recordings = recordingsOf(game.content);
    if (recordings.empty()) return {};
    std::map<std::string, std::string> ids;
    for (const FoundText& each : findTexts(game))
        ids[Catalog::keyOf(each.text.context, each.text.source)] = each.text.id();
    std::vector<size_t> gone;
    std::set<std::string> known;
    for (po::Entry& entry : before) {
        known.insert(entry.key());
        entry.forms = {Text{.source = entry.source, .context = entry.context}.id()};
        if (recordings.contains(entry.forms[0]) && !ids.contains(entry.key()) && !mayShow(entry))
            gone.push_back(&entry - before.data());
    }
    for (po::Entry& entry : now) {
        const auto id = ids.find(entry.key());
        const bool isOpen = id != ids.end() && !known.contains(id->first) && !recordings.contains(id->second);
        entry.forms = {isOpen ? "" : "taken"};
    }
    carryOverRewordings(before, gone, now);

    std::map<std::string, std::string> paths;
    for (const po::Entry& entry : now) {
        if (!entry.isFuzzy()) continue;
        for (auto [each, last] = recordings.equal_range(entry.forms[0]); each != last; ++each) {
            std::string& path = paths[each->second] = each->second;
            path.replace(path.rfind(each->first), each->first.size(), ids[entry.key()]);
        }
    }
    return paths;
}

} // namespace clew
