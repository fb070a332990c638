#include "import/settle.h"

#include <algorithm>
#include <set>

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

bool hasFrames(const Sheet& sheet) {
    return sheet.regions.empty() || sheet.width > 0 || sheet.height > 0 || !sheet.id.empty();
}

void cutSheet(Content& content, const Sheet& sheet, const Asset& whole, std::set<std::string>& names) {
    Asset part{
        .frames = whole.frames, .sources = whole.sources.empty() ? std::vector{sheet.image.name} : whole.sources};
    const bool hasParts = !sheet.id.empty() || !sheet.regions.empty();
    if (whole.frames.size() != 1 || !whole.sources.empty()) {
        if (hasParts)
            raise("'{}' is cut up already, so it can have no sheet with an id and no region", sheet.image.name);
        if (whole.frames.size() != 1) return;
    }
    const auto add = [&](const std::string& id, Asset asset) {
        if (!names.insert(sheet.nameOf(id)).second) raise("there are two of '{}'", sheet.nameOf(id));
        content.assets[sheet.nameOf(id)] = std::move(asset);
    };
    if (hasFrames(sheet)) {
        Asset cut = sheet.id.empty() ? whole : part;
        sheet.cut(cut);
        add(sheet.id, std::move(cut));
    }
    for (const auto& [id, x, y, width, height] : sheet.regions) {
        part.frames = {{1.0 * x, 1.0 * y, 1.0 * width, 1.0 * height}};
        if (part.frames[0].clipped(whole.frames[0]) != part.frames[0])
            raise("the region '{}' is outside {}, which is {}x{}", id, sheet.image.name, whole.frames[0].w,
                whole.frames[0].h);
        add(id, part);
    }
}

void cutSheets(Content& content, Diagnostics& problems) {
    const size_t before = problems.size();
    forbidRepeats(
        content.sheets, [](const Sheet& sheet) { return hasFrames(sheet) ? sheet.nameOf(sheet.id) : ""; }, problems);
    if (problems.size() > before) return;
    std::map<std::string, Asset> wholes;
    std::set<std::string> names;
    for (const Sheet& sheet : content.sheets) {
        const Asset* image = content.find(AssetKind::Image, sheet.image.name);
        if (!image) continue;
        Asset& whole = wholes.try_emplace(sheet.image.name, *image).first->second;
        if (!content.unreadable.contains(sheet.image.name)) {
            sheet.place.attempt(problems, [&] { cutSheet(content, sheet, whole, names); });
            continue;
        }
        // Nobody knows the size of a damaged one. It gets frames enough, and each shows the placeholder.
        constexpr double frames = 64;
        whole.frames = {{0, 0, sheet.x + frames * (sheet.width + sheet.spacing),
            sheet.y + frames * (sheet.height + sheet.spacing)}};
        errorOf([&] { cutSheet(content, sheet, whole, names); });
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
