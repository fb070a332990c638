#pragma once

#include "import/game_files.h"

#include <optional>

namespace clew::editor {

/// A game's text files as the editor has them. Every edit of any kind is a change to their text, so one history undoes
/// them all.
class Documents {
public:
    /// Brings back whatever was left unsaved.
    explicit Documents(Path folder);

    /// With its lines ending in LF. It is empty for a file that is not there, or is not text.
    const std::string& text(const std::string& path);
    bool exists(const std::string& path) { return open(path).text.has_value(); }
    /// Why it cannot be edited, or nothing.
    const std::string& trouble(const std::string& path) { return open(path).trouble; }
    /// Edits in a row with the same `run` are undone together.
    void edit(const std::string& path, std::string text, std::string_view run = {});
    void endRun() { run_.clear(); }

    /// Where the text has changed.
    struct Spot {
        std::string path;
        size_t offset = 0;
    };
    std::optional<Spot> undo() { return replay(undone_, done_); }
    std::optional<Spot> redo() { return replay(done_, undone_); }
    [[nodiscard]] bool canUndo() const { return !done_.empty(); }
    [[nodiscard]] bool canRedo() const { return !undone_.empty(); }

    [[nodiscard]] std::vector<std::string> unsaved() const;
    /// With each file's own line endings. Refuses if one cannot be written or is in conflict, after saving the others.
    void save();
    /// Writes what is unsaved where the next Documents finds it, if that has changed. Refuses if it cannot.
    void keepUnsaved();
    void dropUnsaved();

    /// Takes what other programs have written. A file with unsaved edits is then in conflict, and keeps them.
    void readOutsideChanges();
    [[nodiscard]] std::vector<std::string> conflicts() const;
    /// Taking theirs is an edit, which can be undone.
    void resolve(const std::string& path, bool takesTheirs);

    /// The folder with the edits over it. Refuses a folder that is no game.
    [[nodiscard]] GameFiles files() const;
    /// It grows with every change to what `files` gives.
    [[nodiscard]] u64 revision() const { return revision_; }

private:
    struct Document {
        std::optional<std::string> text;
        std::optional<std::string> onDisk;
        std::string trouble;
        bool hasMark = false; ///< A byte-order mark.
        bool hasReturns = false;
        bool inConflict = false;
    };
    /// Puts `text` in the place of `length` bytes.
    struct Splice {
        std::string path;
        size_t at = 0;
        size_t length = 0;
        std::string text;
        bool exists = true;
    };
    using Step = std::vector<Splice>;

    Document& open(const std::string& path);
    void read(const std::string& path, Document& document) const;
    void change(const std::string& path, const std::optional<std::string>& text, std::string_view run);
    /// Gives the one that undoes it.
    Splice apply(const Splice& splice);
    std::optional<Spot> replay(std::vector<Step>& onto, std::vector<Step>& from);
    [[nodiscard]] Path recoveryFile() const { return folder_ / ".clew/unsaved"; }

    Path folder_;
    std::map<std::string, Document> documents_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::string run_;
    std::string kept_;
    u64 revision_ = 1;
};

} // namespace clew::editor
