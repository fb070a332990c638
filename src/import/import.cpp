#include "import/import.h"

#include "content/bitmap.h"
#include "content/read_tag.h"
#include "import/mwl.h"

#include <algorithm>

namespace clew {
namespace {

class Importer {
public:
    Importer(const GameFiles& files, Diagnostics& problems, const ImportOptions& options)
        : files_(files), problems_(problems), options_(options) {
        content.read = files.read;
    }

    Content content;

    void readFiles() {
        for (const std::string& path : files_.paths) {
            const bool isTest = path.starts_with("tests/");
            if ((isTest && !(options_.withTests && path.ends_with(".luau"))) || path.ends_with(".d.luau")) continue;
            if (std::optional<std::string> why = refusalOf([&] { readOne(path); }))
                problems_.push_back({.file = path, .message = std::move(*why)});
        }
    }

    void readTags() {
        const auto manifest = std::ranges::find(root_.children, "game", &Tag::name);
        if (manifest == root_.children.end()) {
            if (mwlIsWhole_)
                problems_.push_back({.file = "game.mwl", .message = "a game needs a [game] tag with an id"});
            return;
        }
        // A script that is run by itself may have any name.
        if (const Attribute* main = manifest->find("main");
            main && !kindOfFile(main->value) && std::ranges::binary_search(files_.paths, main->value))
            readScript(main->value);
        readTag(root_, Content::describe(), &content, content, problems_);
        if (content.manifest.title.empty()) content.manifest.title = content.manifest.id;
        if (content.manifest.main.name.empty() && content.has(AssetKind::Script, "main.luau"))
            content.manifest.main.name = "main.luau";
    }

    void settleDefinitions() {
        settleActions();
        forbidRepeats(content.sounds, [](const SoundSpec& sound) { return sound.id; });
        forbidRepeats(content.sheets, [](const Sheet& sheet) { return sheet.image.name; });
        for (const SoundSpec& sound : content.sounds) {
            const std::string& file = sound.file.name;
            if (!file.empty() && content.findSound(file) && !content.find(AssetKind::Sound, file))
                problems_.push_back(sound.place.problem(fmt::format("'{}' is not a file", file)));
        }
        for (const Sheet& sheet : content.sheets) {
            const auto image = content.assets.find(sheet.image.name);
            if (image == content.assets.end() || image->second.frames.size() != 1 || sheet.width == 0 ||
                sheet.height == 0)
                continue;
            if (std::optional<std::string> why = refusalOf([&] { sheet.cut(image->second); }))
                problems_.push_back(sheet.place.problem(std::move(*why)));
        }
    }

    [[nodiscard]] bool mwlIsWhole() const { return mwlIsWhole_; }

private:
    template <class T> T* reported(Result<T>& result) {
        if (!result) problems_.push_back(result.problem());
        return result ? &*result : nullptr;
    }

    void readScript(const std::string& path) {
        content.assets[path] = {AssetKind::Script};
        Result<Source> source = Source::fromBytes(path, files_.read(path));
        if (!reported(source)) return;
        Result<luawe::Chunk> chunk = luawe::compile(std::move(*source), options_.coverage);
        if (reported(chunk)) content.scripts.push_back(std::move(*chunk));
    }

    void readMwl(const std::string& path) {
        const bool wasWhole = std::exchange(mwlIsWhole_, false);
        Result<Source> source = Source::fromBytes(path, files_.read(path));
        if (!reported(source)) return;
        Result<std::vector<Tag>> tags = parseMwl(*source);
        if (!reported(tags)) return;
        std::ranges::move(*tags, std::back_inserter(root_.children));
        mwlIsWhole_ = wasWhole;
    }

    void readOne(const std::string& path) {
        if (path.ends_with(".mwl")) return readMwl(path);
        const std::optional<AssetKind> kind = kindOfFile(path);
        if (kind == AssetKind::Script) return readScript(path);
        if (!kind) return;
        Asset& asset = content.assets[path] = {*kind};
        if (kind == AssetKind::Image) asset.frames = {Bitmap::measure(files_.read(path))};
    }

    template <class T, class Key> void forbidRepeats(const std::vector<T>& list, Key keyOf) {
        std::map<std::string, const Place*> first;
        for (const T& item : list) {
            const auto [at, isNew] = first.try_emplace(keyOf(item), &item.place);
            if (!isNew && !at->first.empty())
                problems_.push_back(item.place.problem(
                    fmt::format("'{}' is defined already, at {}:{}", at->first, at->second->file, at->second->line)));
        }
    }

    /// The game's own were added after the defaults.
    void settleActions() {
        const std::vector<Action> own(content.actions.begin() + std::ssize(Action::defaults()), content.actions.end());
        forbidRepeats(own, [](const Action& action) { return action.id; });
        content.actions = Action::defaults();
        for (const Action& action : own) {
            if (const std::optional<size_t> index = content.findAction(action.id))
                content.actions[*index] = action;
            else
                content.actions.push_back(action);
        }
        if (!content.touch) return;
        for (const auto* ids : {&content.touch->leftStick, &content.touch->rightStick, &content.touch->buttons}) {
            for (const std::string& id : *ids) {
                if (!content.findAction(id))
                    problems_.push_back(content.touch->place.problem(content.missingAction(id)));
            }
        }
    }

    const GameFiles& files_;
    Diagnostics& problems_;
    const ImportOptions& options_;
    Tag root_;
    bool mwlIsWhole_ = true;
};

} // namespace

std::shared_ptr<const Game> importGame(
    const GameFiles& files, const Kits& kits, Diagnostics& problems, const ImportOptions& options) {
    Importer importer(files, problems, options);
    importer.readFiles();
    // What a broken file would have defined is missing, so going on would only report that again and again.
    if (!importer.mwlIsWhole()) return nullptr;
    importer.readTags();
    importer.settleDefinitions();
    return Game::make(std::move(importer.content), kits, problems, options.game);
}

} // namespace clew
