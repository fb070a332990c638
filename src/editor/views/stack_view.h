#pragma once

#include "editor/views/value_tree.h"

namespace clew::editor {

/// Why the game stopped, its tasks, the stack of one, and the variables of a frame.
class StackView {
public:
    StackView(Debugging& debugging, Log& log) : debugging_(debugging), variables_(debugging, log) {}

    /// Gives the place of a frame that was chosen.
    std::optional<Diagnostic> show();

private:
    void showReason() const;
    void listTasks();
    /// These two give whether another was chosen.
    bool showTasks();
    bool showCalls();
    void showWatches();

    Debugging& debugging_;
    ValueTree variables_;
    std::shared_ptr<debug::Snapshot> listed_;
    std::vector<debug::TaskInfo> tasks_;
};

} // namespace clew::editor
