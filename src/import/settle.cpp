#include "import/settle.h"

#include <algorithm>

namespace clew {
namespace {

template <class T, class Key> void forbidRepeats(const std::vector<T>& list, Key keyOf, Diagnostics& problems) {
    std::map<std::string, const Place*> first;
    for (const T& item : list) {
        const auto [at, isNew] = first.try_emplace(std::invoke(keyOf, item), &item.place);
        if (!isNew && !at->first.empty())
            problems.push_back(item.place.repeats(fmt::format("'{}'", at->first), *at->second));
    }
}

/// The game's own were added after the defaults.
void settleActions(Content& content, Diagnostics& problems) {
    const std::vector<Action> own(content.actions.begin() + std::ssize(Action::defaults()), content.actions.end());
    forbidRepeats(own, &Action::id, problems);
    content.actions = Action::defaults();
    for (const Action& action : own) {
        if (const std::optional<size_t> index = content.findAction(action.id))
            content.actions[*index] = action;
        else
            content.actions.push_back(action);
    }
}

void settleSounds(const Content& content, Diagnostics& problems) {
    forbidRepeats(content.sounds, &SoundSpec::id, problems);
    for (const SoundSpec& sound : content.sounds) {
        const std::string& file = sound.file.name;
        if (!file.empty() && content.findSound(file) && !content.find(AssetKind::Sound, file))
            problems.push_back(sound.place.problem(fmt::format("'{}' is not a file", file)));
    }
}

void cutSheets(Content& content, Diagnostics& problems) {
    forbidRepeats(content.sheets, [](const Sheet& sheet) { return sheet.image.name; }, problems);
    for (const Sheet& sheet : content.sheets) {
        const auto image = content.assets.find(sheet.image.name);
        if (image != content.assets.end() && image->second.frames.size() == 1 && sheet.width > 0 && sheet.height > 0)
            sheet.place.attempt(problems, [&] { sheet.cut(image->second); });
    }
}

void makeMaps(Content& content, Diagnostics& problems) {
    forbidRepeats(content.mapSpecs, &MapSpec::id, problems);
    for (const MapSpec& spec : content.mapSpecs) {
        if (const Asset* sheet = content.find(AssetKind::Image, spec.image.name))
            spec.place.attempt(problems, [&] { content.maps.push_back(spec.make(*sheet)); });
    }
    std::ranges::sort(content.maps, {}, &TileMap::name);
}

} // namespace

void settleContent(Content& content, Diagnostics& problems) {
    settleActions(content, problems);
    settleSounds(content, problems);
    cutSheets(content, problems);
    makeMaps(content, problems);
}

} // namespace clew
