#pragma once

#include "editor/models/documents.h"
#include "editor/models/search.h"

namespace clew::editor {

/// Find and replace, above a file's text. It outlives the file's pane, so a search can go on in another.
class FindBar {
public:
    /// Takes the keyboard, and looks for `selected`, if that is not empty, from the offset `from`.
    void open(bool replaces, std::string_view selected, size_t from);
    /// To the next match or the one before, and round from either end.
    void step(bool isBackward);

    struct Wishes {
        std::optional<Search::Match> reveal;
        std::optional<Search::Match> select; ///< The text is to have the keyboard again.
    };
    /// `cursor` is where the caret is, while the text has the keyboard.
    Wishes show(Documents& documents, const std::string& path, std::optional<size_t> cursor);

    [[nodiscard]] bool isOpen() const { return isOpen_; }
    [[nodiscard]] std::span<const Search::Match> matches() const { return matches_; }
    [[nodiscard]] const Search::Match* current() const;

private:
    void follow(const std::string& text);
    void showFinding();
    void showReplacing(Documents& documents, const std::string& path);

    Search search_;
    std::string replacement_;
    Search searched_;  ///< What `matches_` are of.
    std::string text_; ///< What they are in.
    std::vector<Search::Match> matches_;
    size_t from_ = 0; ///< The current match is the first that does not begin before this.
    bool isOpen_ = false;
    bool replaces_ = false;
    bool wantsKeyboard_ = false;
    bool hasMoved_ = false;
};

} // namespace clew::editor
