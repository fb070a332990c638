#include "import/import.h"

#include "content/mwl/read_tag.h"
#include "core/serialise/serialiser.h"
#include "core/strings.h"
#include "import/aliases.h"
#include "import/assets.h"
#include "import/cache.h"
#include "import/csv.h"
#include "import/exclusion.h"
#include "import/fluent/fluent.h"
#include "import/fonts.h"
#include "import/media/media.h"
#include "import/mwl/mwl.h"
#include "import/po.h"
#include "import/settle.h"
#include "import/usage.h"
#include "import/yarn/yarn.h"

#include <algorithm>
#include <set>

namespace clew {
namespace {

void gatherValues(const Tag& tag, std::set<std::string_view>& values) {
    for (const Attribute& attribute : tag.attributes) {
        if (attribute.value.find('#') != std::string::npos) values.insert(attribute.value);
    }
    for (const Tag& child : tag.children) gatherValues(child, values);
}

class Importer {
public:
    Importer(const GameFiles& files, Diagnostics& problems, const ImportOptions& options)
        : files_(files), problems_(problems), options_(options) {
        content.read = [files, converted = converted_](std::string_view name) {
            const auto found = converted->find(name);
            return found != converted->end() ? found->second : readAsset(files, name);
        };
        content.files = files.paths;
        for (const BuiltInFont& font : builtInFonts()) content.assets[std::string(font.name)] = {AssetKind::Font};
        content.checksAssets = options.checksAssets;
    }

    Content content;

    /// False if the MWL is not whole. What a broken file would have defined is then missing, and going on would
    /// only report that again and again.
    bool readFiles() {
        content.aliases = readAliases(files_, content.warnings);
        std::vector<std::string> mwlFiles;
        for (const std::string& path : files_.paths) {
            const bool isTest = path.starts_with("tests/");
            if ((isTest && !(options_.withTests && luawe::isScriptFile(path))) || path.ends_with(".d.luau")) continue;
            if (path.ends_with(".mwl"))
                mwlFiles.push_back(path);
            else if (kindOfFile(path) == AssetKind::Script)
                about(path, [&] { readScript(path); });
            else if (path.ends_with(".po") || path.ends_with(".pot"))
                about(path, [&] { readCatalog(path); });
            else if (isImportable(path))
                about(path, [&] { readAssets(path); });
        }
        for (fluent::Bundle& bundle : fluent::read(files_, content.warnings))
            content.catalogs.push_back(std::move(bundle.catalog));
        std::optional<std::vector<Tag>> tags = mwl::read(files_, mwlFiles, problems_);
        if (tags) root_.children = std::move(*tags);
        return tags.has_value();
    }

    void readTags() {
        liftFromManifest();
        expandTables(root_.children, files_, problems_);
        if (options_.tags) *options_.tags = root_.children;
        if (!options_.needsManifest && !files_.has("game.mwl")) {
            std::erase_if(root_.children, [](const Tag& tag) { return tag.name == "game"; });
            root_.children.push_back({"game", {{"id", "content"}}});
        }
        const Tag* manifest = root_.child("game");
        if (!manifest)
            return problems_.push_back({.file = "game.mwl", .message = "a game needs a [game] tag with an id"});

        // A script that is run by itself may have any name.
        if (const std::string main((*manifest)["main"]); yarn::isStoryFile(main) && files_.has(main))
            content.assets[main] = {AssetKind::Script};
        else if (!kindOfFile(main) && files_.has(main))
            about(main, [&] { readScript(main); });
        for (const Tag& tag : root_.children) {
            if (tag.name == "tilemap") content.assets.try_emplace(std::string(tag["id"]), Asset{AssetKind::Map});
        }
        keepNamedLayers();
        promiseParts();
        readTag(root_, Content::describe(), &content, content, problems_);
        if (content.manifest.title.empty()) content.manifest.title = content.manifest.id;
        content.manifest.translatesTitle = manifest->find("title") != nullptr;
        if (content.manifest.main.name.empty()) findMain();
        yarn::addStory(files_, content, problems_, options_.coverage);
    }

    /// A file that cannot be read stops the game only if the game uses it, and a picture not even then.
    void weighFailures() {
        const Usage usage(content, root_.children);
        std::set<std::string_view> sources;
        for (const auto& [name, asset] : content.assets) sources.insert(asset.sources.begin(), asset.sources.end());
        Diagnostics fatal;
        std::vector<std::string> unused;
        for (auto& [path, problem] : failures_) {
            const std::optional<AssetKind> kind = kindOfFile(path);
            const bool isUsed = path.ends_with(".po") || path == content.manifest.main.name ||
                                (kind != AssetKind::Script   ? usage.names(path) || sources.contains(path)
                                    : path.ends_with(".lua") ? usage.isRequired(path)
                                                             : usage.mayRun(path));
            if (isUsed && kind != AssetKind::Image) {
                fatal.push_back(std::move(problem));
                continue;
            }
            problem.notes.emplace_back(
                isUsed ? "a placeholder is drawn for it" : "the game does not name this file, so it goes on");
            content.warnings.push_back(std::move(problem));
            if (!isUsed) unused.push_back(path);
        }
        problems_.insert(problems_.begin(), fatal.begin(), fatal.end());
        // Folders often have Lua that is for other programs, and it would count in the game's hash.
        for (const luawe::Chunk& script : content.scripts) {
            if (script.source.name.ends_with(".lua") && !usage.mayRun(script.source.name))
                unused.push_back(script.source.name);
        }
        for (const std::string& path : unused) content.assets.erase(path);
        std::erase_if(
            content.scripts, [&](const luawe::Chunk& each) { return !content.assets.contains(each.source.name); });
    }

    /// For when the content is too broken to tell what it uses.
    void reportFailures() {
        for (auto each = failures_.rbegin(); each != failures_.rend(); ++each) {
            if (each->first.ends_with(".luau")) problems_.insert(problems_.begin(), each->second);
        }
    }

private:
    void about(const std::string& path, const std::function<void()>& read) {
        try {
            placed({path}, read);
        } catch (const Misread& misread) {
            failures_.emplace_back(path, misread.problem);
            content.unreadable[path] = misread.problem.message;
            if (kindOfFile(path) == AssetKind::Image) content.assets[path] = {.frames = {{0, 0, 32, 32}}};
        }
    }

    /// Tags may name the parts of images that other tags cut.
    void promiseParts() {
        for (const Tag& sheet : root_.children) {
            if (sheet.name != "sheet") continue;
            const auto promise = [&](const Tag& part) {
                if (part.name != "clip" && !part["id"].empty())
                    content.assets.try_emplace(fmt::format("{}#{}", sheet["image"], part["id"]),
                        Asset{.frames = {{0, 0, 1, 1}}, .sources = {std::string(sheet["image"])}});
            };
            promise(sheet);
            std::ranges::for_each(sheet.children, promise);
        }
    }

    /// What `compile(files)` gives, or gave before.
    template <class Compile, class T>
    T cached(const std::string& path, Compile compile, std::string (*serialise)(const T&),
        T (*deserialise)(std::string_view)) {
        if (!options_.cache || options_.coverage != luawe::Coverage::Off) return compile(files_);
        T made;
        const std::string* before = options_.cache->reuseOr(
            files_, path, [&](const GameFiles& files) { return serialise(made = compile(files)); });
        return before ? deserialise(*before) : made;
    }

    void readScript(const std::string& path) {
        content.assets[path] = {AssetKind::Script};
        const auto compile = [&](const GameFiles& files) {
            Result<luawe::Chunk> chunk = luawe::compile(sourceOf(files, path), options_.coverage);
            if (!chunk) throw Misread(chunk.problem());
            return std::move(*chunk);
        };
        content.scripts.push_back(cached(path, compile, luawe::serialiseChunk, luawe::deserialiseChunk));
    }

    void readCatalog(const std::string& path) {
        const std::string& language =
            content.catalogs.emplace_back(po::compile(path, po::read(sourceOf(files_, path)))).language;
        const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
        if (name.size() == 5 && isLower(name[0]) && !language.empty() && closeness(name.substr(0, 2), language) == 0)
            content.warnings.push_back({.file = path,
                .message = fmt::format("its header has Language: {}, so that is what it is used for", language)});
    }

    void findMain() {
        if (content.has(AssetKind::Script, "main.luau")) {
            content.manifest.main.name = "main.luau";
            return;
        }
        for (const std::string& path : files_.paths) {
            for (const std::string_view slip : {"main.luau", "main.lua", "main.luau.txt"}) {
                if (options_.needsManifest && !files_.has("main.luau") && std::ranges::equal(path, slip, {}, toLower))
                    problems_.push_back({.file = path, .message = "the main script must be named main.luau"});
            }
        }
    }

    void readAssets(const std::string& path) {
        const auto compile = [&](const GameFiles& files) { return importFile(files, path); };
        // Any other kind is only measured, which is quicker than hashing it.
        Imported found = kindOfFile(path).value_or(AssetKind::Map) == AssetKind::Map || media::isModule(path)
                             ? cached(path, compile, serialiseByName<Imported>, deserialiseByName<Imported>)
                             : compile(files_);
        for (Imported::Named& each : found.assets) content.assets[each.name] = std::move(each.asset);
        if (!found.converted.empty()) (*converted_)[path] = std::move(found.converted);
        std::ranges::move(found.maps, std::back_inserter(content.maps));
        for (const auto& [file, line, message] : found.warnings)
            content.warnings.push_back({.file = file, .line = line, .message = message});
    }

    /// mwg's content puts everything inside [game].
    void liftFromManifest() {
        const auto manifest = std::ranges::find(root_.children, "game", &Tag::name);
        if (manifest == root_.children.end()) return;
        std::vector<Tag> inside = std::exchange(manifest->children, {});
        root_.children.insert(manifest + 1, std::move_iterator(inside.begin()), std::move_iterator(inside.end()));
    }

    /// An image's layers arrive empty. Each would cost as much as the image, so only those are kept whose names,
    /// or the start of them, the game has written down.
    void keepNamedLayers() {
        std::set<std::string_view> written;
        gatherValues(root_, written);
        for (const luawe::Chunk& script : content.scripts) {
            for (const luawe::Mention& each : script.strings) written.insert(each.text);
        }
        const auto isEmpty = [](const auto& entry) {
            return entry.second.kind == AssetKind::Image && entry.second.frames.empty();
        };
        for (auto& entry : content.assets) {
            const std::string_view name = entry.first;
            const size_t mark = name.find('#', name.rfind(".ase"));
            if (!isEmpty(entry) || mark == std::string_view::npos) continue;
            for (size_t length = mark + 1; length <= name.size(); ++length) {
                const Asset* whole = content.find(AssetKind::Image, name.substr(0, mark));
                if (whole && written.contains(name.substr(0, length))) entry.second = *whole;
            }
        }
        std::erase_if(content.assets, isEmpty);
    }

    const GameFiles& files_;
    Diagnostics& problems_;
    const ImportOptions& options_;
    Tag root_;
    using Converted = std::map<std::string, std::string, std::less<>>;
    std::shared_ptr<Converted> converted_ = std::make_shared<Converted>();
    std::vector<std::pair<std::string, Diagnostic>> failures_; ///< By the file that was being imported.
};

} // namespace

std::shared_ptr<const Game> importGame(
    const GameFiles& files, const Kits& kits, Diagnostics& problems, const ImportOptions& options) {
    Diagnostics warnings;
    const GameFiles kept = withoutExcluded(files, warnings);
    Importer importer(kept, problems, options);
    importer.content.warnings = std::move(warnings);
    if (!importer.readFiles()) {
        importer.reportFailures();
        return nullptr;
    }
    importer.readTags();
    importer.weighFailures();
    settleContent(importer.content, problems);
    if (options.content) *options.content = importer.content;
    return Game::make(std::move(importer.content), kits, problems, options.game);
}

} // namespace clew
