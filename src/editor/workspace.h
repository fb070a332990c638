#pragma once

#include "editor/models/breakpoints.h"
#include "editor/models/mwl_text.h"
#include "import/cache.h"
#include "tool/tool.h"

namespace clew::editor {

/// A tag, by where it is written. Changing attributes leaves it good, and so does adding tags.
struct Address {
    std::string file;
    std::vector<u32> path;

    [[nodiscard]] Address child(size_t position) const;
    [[nodiscard]] Address parent() const { return {file, {path.begin(), path.end() - 1}}; }
    auto operator<=>(const Address&) const = default;
};

/// The game that is being edited: its documents, and what they were last made into.
class Workspace {
public:
    Workspace(const Tool& owner, const Path& gameFolder) : tool(owner), folder(gameFolder), documents(gameFolder) {}

    const Tool& tool;
    const Path folder;
    Documents documents;
    Breakpoints breakpoints{documents};

    std::vector<std::string> paths;
    Diagnostics problems;
    std::shared_ptr<const Game> game; ///< Null while it cannot be made.
    /// The last that could be, if need be without its scripts, and its outermost tags.
    std::shared_ptr<const Game> shown;
    std::vector<Tag> tags;
    bool isShownCurrent = false;
    u64 generation = 0; ///< It grows with each import.

    [[nodiscard]] bool needsImport() const { return imported_ != documents.revision(); }
    void import();
    /// The game as it would be with that text in one file, or null. Nothing changes.
    std::shared_ptr<const Game> gameWith(const std::string& path, const std::string& text);

    /// These are good until the next edit.
    const WrittenTag& written(const std::string& file);
    const WrittenTag* find(const Address& address) { return written(address.file).at(address.path); }
    /// For one of `tags` or what is inside them, before any edit. A tag that a macro or a table makes has none.
    std::optional<Address> addressOf(const Tag& tag);

    // These do nothing to an address that leads nowhere. See Documents::edit for `run`.
    void set(
        const Address& address, std::string_view key, const std::optional<std::string>& value, std::string_view run);
    Address add(const Address& parent, std::string_view name, const Attributes& attributes, std::string_view run);
    Address duplicate(const Address& address, std::string_view run);
    void remove(const Address& address, std::string_view run);

private:
    struct Outline {
        u64 revision = 0;
        WrittenTag root;
    };
    std::map<std::string, Outline> outlines_;
    ImportCache cache_;
    u64 imported_ = 0;
};

} // namespace clew::editor
