#include "editor/workspace.h"

#include "debug/running/edit.h"
#include "tool/analysis/script_check.h"

namespace clew::editor {

Address Address::child(size_t position) const {
    Address inner = *this;
    inner.path.push_back(static_cast<u32>(position));
    return inner;
}

void Workspace::import() {
    imported_ = documents.revision();
    ++generation;
    problems.clear();
    game = nullptr;
    isShownCurrent = false;
    GameFiles files;
    if (std::optional<std::string> why = errorOf([&] { files = documents.files(); }))
        return problems.push_back({.message = std::move(*why)});
    paths = files.paths;

    std::vector<Tag> found;
    std::shared_ptr<const Game> made = game = importGame(files, tool.kits, problems,
        {.game = {.stepWithLines = debug::stepWithLines}, .tags = &found, .cache = &cache_});
    cache_.compiled.clear();
    Diagnostics ignored;
    if (game) problems = checkScripts(game, ignored);
    if (!game) {
        // A mistake in a script need not stop the work on a level.
        files.read = [whole = files.read](std::string_view path) { return path.ends_with(".luau") ? "" : whole(path); };
        made = importGame(files, tool.kits, ignored, {.tags = &found});
    }
    if (made) {
        shown = made;
        tags = std::move(found);
        isShownCurrent = true;
    }
}

std::shared_ptr<const Game> Workspace::gameWith(const std::string& path, const std::string& text) {
    GameFiles files;
    if (errorOf([&] { files = documents.files(); })) return nullptr;
    files.read = [path, text, whole = files.read](std::string_view name) { return name == path ? text : whole(name); };
    Diagnostics ignored;
    std::shared_ptr<const Game> made = importGame(files, tool.kits, ignored, {.cache = &cache_});
    cache_.compiled.clear();
    return made;
}

const WrittenTag& Workspace::written(const std::string& file) {
    Outline& outline = outlines_[file];
    if (outline.revision != documents.revision())
        outline = {documents.revision(), WrittenTag::of(documents.text(file))};
    return outline.root;
}

std::optional<Address> Workspace::addressOf(const Tag& tag) {
    if (!tag.place.file.ends_with(".mwl")) return std::nullopt;
    const WrittenTag& root = written(tag.place.file);
    std::optional<std::vector<u32>> path = root.pathToLine(tag.place.line);
    if (!path || root.at(*path)->name != tag.name) return std::nullopt;
    return Address{tag.place.file, std::move(*path)};
}

void Workspace::set(
    const Address& address, std::string_view key, const std::optional<std::string>& value, std::string_view run) {
    if (const WrittenTag* tag = find(address))
        documents.edit(address.file, withAttribute(documents.text(address.file), *tag, key, value), run);
}

Address Workspace::add(
    const Address& parent, std::string_view name, const Attributes& attributes, std::string_view run) {
    const WrittenTag* tag = find(parent);
    Address added = parent.child(tag ? tag->children.size() : 0);
    if (tag) documents.edit(parent.file, withChild(documents.text(parent.file), *tag, name, attributes), run);
    return added;
}

Address Workspace::duplicate(const Address& address, std::string_view run) {
    const WrittenTag* tag = find(address);
    if (!tag) return address;
    const WrittenTag& parent = *find(address.parent());
    Address added = address.parent().child(parent.children.size());
    documents.edit(address.file, withCopy(documents.text(address.file), parent, *tag), run);
    return added;
}

void Workspace::remove(const Address& address, std::string_view run) {
    if (const WrittenTag* tag = find(address))
        documents.edit(address.file, without(documents.text(address.file), *tag), run);
}

} // namespace clew::editor
