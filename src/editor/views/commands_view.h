#pragma once

#include "editor/models/job.h"
#include "editor/views/log.h"
#include "editor/workspace.h"

namespace clew::editor {

/// The Game menu, which runs `clew check`, `test`, `playtest`, `solve` and `export` beside the editor, and their
/// output.
class CommandsView {
public:
    explicit CommandsView(Workspace& workspace) : workspace_(workspace) {}

    /// Call it in each frame. True if the output should come to the front.
    bool follow();
    void takeKeys();
    void showMenu();
    /// What must be asked before a command runs.
    void showDialog();
    /// Gives a place that was clicked.
    std::optional<Diagnostic> showOutput();

    /// The command that is running, or nothing.
    [[nodiscard]] std::string_view running() const { return job_ ? std::string_view(name_) : ""; }
    [[nodiscard]] bool hasFailed() const { return hasFailed_; }

private:
    /// At once, if there is nothing to ask.
    void ask(const std::string& name, std::string_view target = {});
    void start();
    void end(const std::string& verdict, ImU32 color);
    /// A file for the game, beside its folder.
    [[nodiscard]] std::string besideGame(std::string_view ending) const;
    [[nodiscard]] Path folder() const;

    Workspace& workspace_;
    std::optional<Job> job_;
    Log output_;
    std::string name_;
    std::string target_;                       ///< Of an export.
    std::map<std::string, std::string> files_; ///< For each target.
    std::string error_;
    double began_ = 0;
    bool opensDialog_ = false;
    bool hasNews_ = false;
    bool hasFailed_ = false;
};

} // namespace clew::editor
