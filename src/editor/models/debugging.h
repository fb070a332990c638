#pragma once

#include "debug/debugger.h"
#include "editor/models/breakpoints.h"

namespace clew::editor {

/// A Debugger as the editor drives it: with the gutters' breakpoints, a chosen frame, and places that are in the text
/// as it now is, which may be newer than what is running.
class Debugging {
public:
    using Direction = debug::Debugger::Direction;
    using Stride = debug::Stride::Sort;

    Debugging(Documents& documents, Breakpoints& breakpoints) : documents_(documents), breakpoints_(breakpoints) {}

    debug::Debugger debugger;

    /// The session's steps must go through the debugger. Call it again for the session after a reload.
    void attach(Session& session);
    /// Call it in each frame. It searches for a part of one, if there is something to search for.
    void follow();

    [[nodiscard]] bool isStopped() const { return debugger.stop().has_value(); }
    [[nodiscard]] bool isInThePast() const { return isStopped() && !debugger.isAtPresent(); }

    // Each of these pauses first, if it must.
    void resume(Direction direction);
    void stride(Stride sort, Direction direction);
    /// In the chosen frame, and gives its value. A game that was playing plays on. Refuses a line that fails.
    std::string run(std::string_view line);
    std::string run(std::string_view line, const debug::Context& context);

    // These are for an item of the stop, and refuse what cannot be watched.
    /// Goes back to its last change, past any breakpoints.
    void findLastChange(const debug::Item& item);
    void watch(const debug::Item& item);
    void unwatch(size_t position);
    [[nodiscard]] const std::vector<std::shared_ptr<debug::Watch>>& watches() const { return watches_; }

    /// The stop's, or else a copy of the game as it lately was.
    const std::shared_ptr<debug::Snapshot>& snapshot();
    [[nodiscard]] Id<Task> task() const { return task_; }
    [[nodiscard]] size_t frame() const { return frame_; }
    /// Of that task, from the innermost.
    const std::vector<debug::CallInfo>& calls();
    debug::Context context();
    /// By default the innermost frame that is in the game's own code.
    void choose(Id<Task> task, std::optional<size_t> frame = {});
    /// Nothing if it is in the engine's own code.
    std::optional<Diagnostic> placeOf(const debug::CallInfo& call);
    /// For a place in the code of the stop. Nothing if its line has been deleted.
    std::optional<Diagnostic> inText(Diagnostic place);
    /// Of the chosen frame, while it is stopped.
    std::optional<Diagnostic> place();
    /// "hero.x = 3", for a variable or a path from one in the chosen frame, or else nothing.
    const std::string& explain(std::string_view path);
    /// True once for each stop.
    bool takeNewStop() { return std::exchange(isNew_, false); }
    /// Why each of a file's breakpoints that does nothing does not, by its line.
    std::map<u32, std::string> troublesIn(const std::string& path);

private:
    void sendBreakpoints();
    void noteStop();
    /// False if there is no tick to stop in yet.
    bool pause();

    Documents& documents_;
    Breakpoints& breakpoints_;
    Session* session_ = nullptr;
    Breakpoints::ByFile wanted_; ///< By the lines of the text,
    Breakpoints::ByFile sent_;   ///< and by those of the running game.
    u64 revision_ = 0;
    std::vector<std::shared_ptr<debug::Watch>> watches_;
    std::shared_ptr<debug::Watch> sought_; ///< While its last change is being looked for.
    std::shared_ptr<debug::Snapshot> live_;
    std::shared_ptr<debug::Snapshot> called_; ///< What `calls_` are of.
    std::vector<debug::CallInfo> calls_;
    std::pair<std::string, std::string> explained_; ///< The last path, and what was said of it.
    Id<Task> task_;
    size_t frame_ = 0;
    u64 stops_ = 0;
    bool isNew_ = false;
};

} // namespace clew::editor
