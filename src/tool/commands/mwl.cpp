// clew mwl

#include "import/mwl/mwl.h"

#include "tool/commands.h"

#include <yyjson.h>

#include <set>

namespace clew {
namespace {

namespace fs = std::filesystem;

class JsonFile {
public:
    JsonFile() { yyjson_mut_doc_set_root(document_.get(), root); }

    yyjson_mut_val* string(std::string_view text) const {
        return yyjson_mut_strncpy(document_.get(), text.data(), text.size());
    }
    yyjson_mut_val* object() const { return yyjson_mut_obj(document_.get()); }
    yyjson_mut_val* add(yyjson_mut_val* to, std::string_view key, yyjson_mut_val* value) const {
        yyjson_mut_obj_add(to, string(key), value);
        return value;
    }
    template <class Items, class Make> yyjson_mut_val* list(const Items& items, Make make) const {
        yyjson_mut_val* made = yyjson_mut_arr(document_.get());
        for (const auto& item : items) yyjson_mut_arr_append(made, std::invoke(make, this, item));
        return made;
    }
    yyjson_mut_val* tag(const Tag& from) const {
        yyjson_mut_val* made = object();
        add(made, "tag", string(from.name));
        yyjson_mut_val* attributes = add(made, "attributes", object());
        for (const Attribute& each : from.attributes) add(attributes, each.key, string(each.value));
        add(made, "children", list(from.children, &JsonFile::tag));
        return made;
    }
    [[nodiscard]] static std::string textOf(const yyjson_mut_val* value) {
        const std::unique_ptr<char, void (*)(void*)> text(
            yyjson_mut_val_write(value, YYJSON_WRITE_PRETTY_TWO_SPACES | YYJSON_WRITE_NEWLINE_AT_END, nullptr),
            std::free);
        return text.get();
    }

private:
    std::unique_ptr<yyjson_mut_doc, void (*)(yyjson_mut_doc*)> document_{
        yyjson_mut_doc_new(nullptr), yyjson_mut_doc_free};

public:
    yyjson_mut_val* const root = object();
};

/// What the tags hold, each once and sorted.
struct Survey {
    std::map<std::string, size_t> tags;
    std::set<std::string> messages;
    std::set<std::string> assets;

    Survey(const std::vector<Tag>& roots, const Game& game) {
        for (const Tag& root : roots) add(root, Content::describe().findField(root.name) != nullptr);
        for (const Definitions::Use& use : game.definitions.assets) assets.insert(use.name);
    }
    void add(const Tag& tag, bool isEngines) {
        ++tags[tag.name];
        for (const Attribute& each : tag.attributes) {
            if (each.translatable) messages.insert(each.value);
            if (isEngines && kindOfFile(each.value)) assets.insert(each.value);
        }
        for (const Tag& child : tag.children) add(child, isEngines);
    }
};

/// A folder or one file. Neither need be a game.
GameFiles contentAt(const Path& named) {
    const bool isFolder = fs::is_directory(named);
    GameFiles files = isFolder ? GameFiles::under(named) : GameFiles::around(named);
    if (isFolder && std::ranges::none_of(files.paths, [](const std::string& path) { return path.ends_with(".mwl"); }))
        raise("there is no .mwl file here");
    return files;
}

/// With the files of `folder` as its assets.
GameFiles withAssets(const GameFiles& content, const Path& folder) {
    GameFiles joined = GameFiles::under(folder);
    std::erase_if(joined.paths, [&](const std::string& path) { return path.ends_with(".mwl") || content.has(path); });
    joined.read = [content, assets = joined](
                      std::string_view path) { return assets.has(path) ? assets.read(path) : content.open(path); };
    joined.paths.insert(joined.paths.end(), content.paths.begin(), content.paths.end());
    std::ranges::sort(joined.paths);
    joined.partial = content.partial;
    return joined;
}

std::string gameData(const std::vector<Tag>& tags, const Survey& survey) {
    const JsonFile data;
    data.add(data.root, "schema", data.string("0.1"));
    data.add(data.root, "roots", data.list(tags, &JsonFile::tag));
    data.add(data.root, "assets", data.list(survey.assets, &JsonFile::string));
    data.add(data.root, "messages", data.list(survey.messages, &JsonFile::string));
    return JsonFile::textOf(data.root);
}

std::string messagesIn(const std::string& language, const Survey& survey) {
    const JsonFile i18n;
    i18n.add(i18n.root, "locale", i18n.string(language));
    i18n.add(i18n.root, "direction", i18n.string(isRightToLeft(language) ? "rtl" : "ltr"));
    yyjson_mut_val* messages = i18n.add(i18n.root, "messages", i18n.object());
    for (const std::string& message : survey.messages) i18n.add(messages, message, i18n.string(message));
    return JsonFile::textOf(i18n.root);
}

void build(const std::vector<Tag>& tags, const Game& game, const Path& folder) {
    const Survey survey(tags, game);
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    const JsonFile assets;
    assets.add(assets.root, "assets", assets.list(survey.assets, &JsonFile::string));
    const std::map<std::string, std::string> files = {{"game-data.json", gameData(tags, survey)},
        {"i18n.json", messagesIn(game.content.manifest.language, survey)},
        {"assets.json", JsonFile::textOf(assets.root)}};
    for (const auto& [name, text] : files) {
        // What this command wrote begins with the same key.
        const size_t length = text.find(':');
        if (exists(folder / name, ignored) && readFile(folder / name, length) != text.substr(0, length))
            raise("its {} is not one that Clew wrote, so it is left as it is; name another folder", name);
    }
    for (const auto& [name, text] : files) writeFile(folder / name, text);
}

/// For compile, extract-i18n, assets and hooks.
std::string oneOutput(std::string_view verb, const std::vector<Tag>& tags, const Game& game) {
    const Survey survey(tags, game);
    if (verb == "compile") return gameData(tags, survey);
    if (verb == "extract-i18n") return messagesIn(game.content.manifest.language, survey);
    std::set<std::string> hooks;
    for (const Definitions::Use& use : game.definitions.hooks) hooks.insert(use.name);
    return JsonFile::textOf(JsonFile().list(verb == "hooks" ? hooks : survey.assets, &JsonFile::string));
}

void report(const std::vector<Tag>& tags, const Game& game) {
    const Survey survey(tags, game);
    fmt::print("tags\n");
    for (const auto& [name, count] : survey.tags) fmt::print("{:>8}  {}\n", count, name);
    const auto list = [](const char* title, const std::vector<Definitions::Use>& uses) {
        std::map<std::string_view, size_t> counts;
        for (const Definitions::Use& use : uses) ++counts[use.name];
        if (!counts.empty()) fmt::print("{}\n", title);
        for (const auto& [name, count] : counts) fmt::print("{:>8}  {}\n", count, name);
    };
    list("references", game.definitions.references);
    list("hooks", game.definitions.hooks);
    list("assets", game.definitions.assets);
    fmt::print("texts to translate\n{:>8}\n", survey.messages.size());
}

void formatFiles(const GameFiles& files, const Path& folder, bool onlyCheck, Console& console) {
    for (const std::string& path : files.paths) {
        if (!path.ends_with(".mwl")) continue;
        console.about(folder / path, [&] {
            const std::string bytes = files.read(path);
            Result<Source> source = Source::fromBytes(path, bytes);
            if (!source) return console.error(source.problem());
            const std::string formatted = mwl::format(source->text);
            if (formatted == bytes) return;
            if (onlyCheck) raise("this is not formatted");
            writeFile(folder / path, formatted);
            fmt::print("{}\n", (folder / path).string());
        });
    }
}

} // namespace

Exit runMwl(const Tool& tool, std::string_view verb, const Path& named, const MwlFlags& flags) {
    const Path folder = fs::is_directory(named) ? named : named.parent_path();
    Console console(folder);
    GameFiles files;
    if (!console.about(named, [&] { files = contentAt(named); })) return Fault;
    if (verb == "format") {
        formatFiles(files, folder, flags.check, console);
        return console.status();
    }

    const bool checksAssets = !flags.noAssets &&
                              (!flags.assetRoot.empty() || (!files.partial && files.has("game.mwl")));
    if (!flags.assetRoot.empty() &&
        !console.about(flags.assetRoot, [&] { files = withAssets(files, flags.assetRoot); }))
        return Fault;
    Diagnostics problems;
    std::vector<Tag> tags;
    const std::shared_ptr<const Game> game = importGame(
        files, tool.kits, problems, {.needsManifest = false, .checksAssets = checksAssets, .tags = &tags});
    console.errors(problems);
    if (!game) return Fault;
    console.warnings(game->content.warnings);
    if (verb == "validate")
        fmt::print("{}: valid MWL\n", named.string());
    else if (verb == "report")
        report(tags, *game);
    else if (verb == "build")
        console.about(flags.output, [&] { build(tags, *game, flags.output); });
    else
        fmt::print("{}", oneOutput(verb, tags, *game));
    return console.status();
}

} // namespace clew
