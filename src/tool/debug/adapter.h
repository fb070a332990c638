#pragma once

#include "tool/debug/channel.h"
#include "tool/debug/debuggee.h"

namespace clew {

/// `clew debug`. adapter.cpp has the requests that start, stop and move, and values.cpp those that look and change.
class Adapter {
public:
    explicit Adapter(const Tool& tool);
    Exit run();

private:
    /// The engine's own, for when no task is running. A task's is its slot after that.
    static constexpr i64 engineThread = 1;

    /// Something that the client has been given a number for. After a change it is found again, by its name.
    struct Reference {
        debug::Item item;
        std::optional<size_t> parent;
        std::optional<debug::Context> scopeOf;
        u64 changes = 0; ///< How many there had been when it was found.
    };

    void handleLaunching();
    void handleBreakpoints();
    void handleMoving();
    bool attend(bool isIdle);
    void announceStop();
    void announceBreakpoints();
    void output(const char* category, std::string_view text);
    dap::Breakpoint statusOf(const debug::Breakpoint& breakpoint);
    /// As the game knows it.
    [[nodiscard]] std::string fileOf(const std::string& path) const;

    void handleStacks();
    void handleValues();
    void handleChanges();
    debug::Snapshot& snapshot();
    Id<Task> taskOf(i64 thread);
    dap::Source sourceOf(const luawe::Program::Script& script);
    debug::Context contextOf(const dap::optional<dap::integer>& frame);
    const debug::Item& itemOf(i64 reference);
    debug::Item childOf(i64 reference, const std::string& name);
    /// 0 if it does not open.
    i64 refer(debug::Item item, std::optional<size_t> parent = {});
    debug::Item assign(const std::string& place, const debug::Context& context, const std::string& value);
    debug::Item runLine(const std::string& line, const debug::Context& context);

    const Tool& tool_;
    DapChannel channel_;
    debug::Debugger debugger_;
    std::optional<Debuggee> debuggee_;
    bool isInitializing_ = false; ///< The event is due, after the response.
    bool isConfigured_ = false;
    bool ignoresStops_ = false;
    bool hasEnded_ = false;
    bool takesInvalidated_ = false;
    int firstLine_ = 1;
    int firstColumn_ = 1;
    u64 stopsAnnounced_ = 0;
    u64 changes_ = 0;
    std::map<int, std::pair<u32, std::string>> announced_; ///< Each breakpoint's line and trouble.
    std::vector<std::shared_ptr<debug::Watch>> offeredWatches_;
    std::vector<std::string> sources_; ///< Those that are in no file.

    // These last for one stop.
    std::vector<debug::Context> frames_;
    std::vector<Reference> references_;
};

} // namespace clew
