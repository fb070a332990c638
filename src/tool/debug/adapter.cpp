#include "tool/debug/adapter.h"

#include "core/strings.h"
#include "tool/commands.h"

namespace dap {

/// Its attributes take any type, so that a wrong one gets an answer.
struct ClewLaunchRequest : LaunchRequest {
    optional<any> game;
    optional<any> headless;
    optional<any> seed;
    optional<any> input;
    optional<any> load;
    optional<any> test;
};
// NOLINTNEXTLINE
DAP_STRUCT_TYPEINFO_EXT(ClewLaunchRequest, LaunchRequest, "launch", DAP_FIELD(game, "game"),
    DAP_FIELD(headless, "headless"), DAP_FIELD(seed, "seed"), DAP_FIELD(input, "input"), DAP_FIELD(load, "load"),
    DAP_FIELD(test, "test"));

} // namespace dap

namespace clew {
namespace {

using Heading = debug::Debugger::Direction;

template <class T>
std::optional<T> attribute(const dap::optional<dap::any>& given, const char* name, const char* expected) {
    if (!given || given->is<std::nullptr_t>()) return std::nullopt;
    if (!given->is<T>()) raise("`{}` must be {}", name, expected);
    return given->get<T>();
}

Debuggee::Launch launchOf(const dap::ClewLaunchRequest& request) {
    const std::optional<std::string> game = attribute<std::string>(request.game, "game", "a path");
    if (!game) raise("the launch configuration needs `game`: a game's folder, or one script");
    Debuggee::Launch launch{*game};
    launch.flags.headless = attribute<dap::boolean>(request.headless, "headless", "true or false").value_or(false);
    if (const std::optional<dap::integer> seed = attribute<dap::integer>(request.seed, "seed", "a whole number"))
        launch.flags.seed = static_cast<i64>(*seed);
    launch.flags.input = attribute<std::string>(request.input, "input", "a path").value_or("");
    launch.flags.load = attribute<std::string>(request.load, "load", "a path").value_or("");
    // A client chooses the working folder, so a file is also looked for in the game's.
    for (std::string* file : {&launch.flags.input, &launch.flags.load}) {
        std::error_code ignored;
        if (!file->empty() && !exists(Path(*file), ignored) && exists(Project::folderOf(*game) / *file, ignored))
            *file = (Project::folderOf(*game) / *file).string();
    }
    launch.test = attribute<std::string>(request.test, "test", "a part of a test's name");
    return launch;
}

dap::InitializeResponse capabilities() {
    dap::InitializeResponse can;
    can.supportsConfigurationDoneRequest = true;
    can.supportsConditionalBreakpoints = true;
    can.supportsHitConditionalBreakpoints = true;
    can.supportsLogPoints = true;
    can.supportsDataBreakpoints = true;
    can.supportsStepBack = true;
    can.supportsSteppingGranularity = true;
    can.supportsEvaluateForHovers = true;
    can.supportsSetVariable = true;
    can.supportsSetExpression = true;
    can.supportsExceptionInfoRequest = true;
    can.supportsDelayedStackTraceLoading = true;
    dap::ExceptionBreakpointsFilter errors;
    errors.filter = "errors";
    errors.label = "Uncaught errors";
    errors.def = true;
    can.exceptionBreakpointFilters = {{errors}};
    return can;
}

} // namespace

Adapter::Adapter(const Tool& tool) : tool_(tool) {
    debugger_.print = [this](std::string_view text) { output("stdout", text); };
    debugger_.remark = [this](const std::string& text) { output("console", text + '\n'); };
    handleLaunching();
    handleBreakpoints();
    handleMoving();
    handleStacks();
    handleValues();
    handleChanges();
    channel_.start();
}

void Adapter::output(const char* category, std::string_view text) {
    dap::OutputEvent event;
    event.category = category;
    event.output = DapChannel::textOf(text);
    channel_.send(event);
}

void Adapter::handleLaunching() {
    channel_.handle<dap::InitializeRequest>([this](const auto& request, auto& response) {
        firstLine_ = request.linesStartAt1.value(true) ? 1 : 0;
        firstColumn_ = request.columnsStartAt1.value(true) ? 1 : 0;
        takesInvalidated_ = request.supportsInvalidatedEvent.value(false);
        response = capabilities();
        isInitializing_ = true;
    });
    channel_.handle<dap::ClewLaunchRequest>([this](const auto& request, auto&) {
        if (debuggee_) raise("a game has been launched already");
        debuggee_.emplace(
            tool_, launchOf(request), debugger_, [this](std::string_view text) { output("stderr", text); });
        debugger_.breakpoints().renameFiles([this](const std::string& path) { return fileOf(path); });
        ignoresStops_ = request.noDebug.value(false);
    });
    channel_.handle<dap::AttachRequest>([](const auto&, auto&) { raise("clew debug launches its own game"); });
    channel_.handle<dap::ConfigurationDoneRequest>([this](const auto&, auto&) { isConfigured_ = true; });
    channel_.handle<dap::DisconnectRequest>([this](const auto&, auto&) { channel_.close(); });
}

std::string Adapter::fileOf(const std::string& path) const {
    if (!debuggee_) return path;
    // One folder has many spellings: through a link, or with a drive's letter in either case.
    const Path file = Path(path).lexically_normal();
    std::error_code ignored;
    for (Path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (equivalent(folder, debuggee_->folder, ignored)) return file.lexically_relative(folder).generic_string();
    }
    return path;
}

dap::Breakpoint Adapter::statusOf(const debug::Breakpoint& breakpoint) {
    announced_[breakpoint.id] = {breakpoint.boundLine, breakpoint.trouble};
    dap::Breakpoint status;
    status.id = breakpoint.id;
    status.verified = breakpoint.trouble.empty();
    status.line = (status.verified ? breakpoint.boundLine : breakpoint.line) + firstLine_ - 1;
    if (!status.verified) status.message = DapChannel::textOf(breakpoint.trouble);
    return status;
}

void Adapter::handleBreakpoints() {
    channel_.handle<dap::SetBreakpointsRequest>([this](const auto& request, auto& response) {
        std::vector<debug::Breakpoint> wanted;
        const dap::array<dap::SourceBreakpoint> given = request.breakpoints.value({});
        for (const dap::SourceBreakpoint& each : given) {
            wanted.push_back({static_cast<u32>(each.line + 1 - firstLine_), each.condition.value(""),
                each.hitCondition.value(""), each.logMessage.value("")});
        }
        for (const auto& each : debugger_.breakpoints().set(fileOf(request.source.path.value("")), std::move(wanted)))
            response.breakpoints.push_back(statusOf(each));
    });
    channel_.handle<dap::SetExceptionBreakpointsRequest>(
        [this](const auto& request, auto&) { debugger_.stopOnErrors(!request.filters.empty()); });
    channel_.handle<dap::SetFunctionBreakpointsRequest>(
        [](const auto& request, auto& response) { response.breakpoints.resize(request.breakpoints.size()); });
    channel_.handle<dap::DataBreakpointInfoRequest>([this](const auto& request, auto& response) {
        response.dataId = nullptr;
        const std::optional<std::string> why = errorOf([&] {
            const i64 parent = request.variablesReference.value(0);
            snapshot();
            const std::optional<debug::Item> item = parent != 0 ? childOf(parent, request.name)
                                                                : debug::itemNamed(debugger_.snapshot(),
                                                                      contextOf(request.frameId), request.name);
            if (!item) raise("'{}' is no variable or field here", request.name);
            response.description = offeredWatches_.emplace_back(debugger_.makeWatch(*item))->target.name;
            response.dataId = std::to_string(offeredWatches_.size());
            response.accessTypes = dap::array<dap::string>{"write"};
        });
        if (why) response.description = DapChannel::textOf(*why);
    });
    channel_.handle<dap::SetDataBreakpointsRequest>([this](const auto& request, auto& response) {
        std::vector<std::shared_ptr<debug::Watch>> watches;
        for (const dap::DataBreakpoint& each : request.breakpoints) {
            const double number = parseNumber(each.dataId).value_or(0);
            const bool isKnown = number >= 1 && number <= static_cast<double>(offeredWatches_.size());
            const auto watch = isKnown ? offeredWatches_[static_cast<size_t>(number) - 1] : nullptr;
            dap::Breakpoint& status = response.breakpoints.emplace_back();
            if (!watch || watch->isLost)
                status.message = "this is from another run, or from before a change";
            else if (!each.condition.value("").empty() || !each.hitCondition.value("").empty())
                status.message = "a data breakpoint takes no condition or count";
            else
                watches.push_back(watch);
            status.verified = !status.message;
        }
        debugger_.setWatches(std::move(watches));
    });
}

void Adapter::handleMoving() {
    using Sort = debug::Stride::Sort;
    channel_.handle<dap::ContinueRequest>([this](const auto&, auto& response) {
        debugger_.resume(Heading::Forward);
        response.allThreadsContinued = true;
    });
    channel_.handle<dap::ReverseContinueRequest>([this](const auto&, auto&) { debugger_.resume(Heading::Backward); });
    const auto forward = [this](Sort sort) {
        return [this, sort](
                   const auto& request, auto&) { debugger_.stride(sort, taskOf(request.threadId), Heading::Forward); };
    };
    channel_.handle<dap::NextRequest>(forward(Sort::Over));
    channel_.handle<dap::StepInRequest>(forward(Sort::In));
    channel_.handle<dap::StepOutRequest>(forward(Sort::Out));
    channel_.handle<dap::StepBackRequest>([this](const auto& request, auto&) {
        const Sort sort = request.granularity.value("") == "instruction" ? Sort::In : Sort::Over;
        debugger_.stride(sort, taskOf(request.threadId), Heading::Backward);
    });
    channel_.handle<dap::PauseRequest>([this](const auto&, auto&) {
        if (!hasEnded_) debugger_.pause();
    });
}

void Adapter::announceBreakpoints() {
    for (const auto& [file, breakpoints] : debugger_.breakpoints().byFile()) {
        for (const debug::Breakpoint& each : breakpoints) {
            if (announced_[each.id] == std::pair(each.boundLine, each.trouble)) continue;
            dap::BreakpointEvent event;
            event.reason = "changed";
            event.breakpoint = statusOf(each);
            channel_.send(event);
        }
    }
}

void Adapter::announceStop() {
    if (!debugger_.stop() || std::exchange(stopsAnnounced_, debugger_.stops()) == debugger_.stops()) return;
    if (ignoresStops_) return debugger_.resume(Heading::Forward);
    frames_.clear();
    references_.clear();
    constexpr std::array reasons = {"step", "breakpoint", "data breakpoint", "exception", "pause", "entry", "step"};
    const debug::Stop& stop = *debugger_.stop();
    const Id<Task> task = debug::runningTaskOf(snapshot());
    dap::StoppedEvent event;
    event.reason = reasons[static_cast<size_t>(stop.reason)];
    event.threadId = task ? engineThread + 1 + task.index : engineThread;
    event.allThreadsStopped = true;
    event.description = fmt::format("Paused in tick {}", stop.moment.tick);
    if (!stop.text.empty()) event.text = DapChannel::textOf(stop.text);
    if (!stop.text.empty() && !stop.error) debugger_.remark(fmt::format("Tick {}: {}", stop.moment.tick, stop.text));
    if (stop.breakpoint != 0) event.hitBreakpointIds = dap::array<dap::integer>{stop.breakpoint};
    channel_.send(event);
}

bool Adapter::attend(bool isIdle) {
    using std::chrono::milliseconds;
    // A client asks for many things one after another, which should not each wait for a frame.
    for (milliseconds patience(isIdle ? 20 : 0);; patience = milliseconds(debugger_.stop() ? 3 : 0)) {
        if (std::exchange(isInitializing_, false)) channel_.send(dap::InitializedEvent());
        announceBreakpoints();
        announceStop();
        if (!channel_.isOpen() || !channel_.serve(patience)) return channel_.isOpen();
    }
}

Exit Adapter::run() {
    while (!(debuggee_ && isConfigured_)) {
        if (!attend(true)) return Success;
    }
    const Exit status = debuggee_->run([this](bool isIdle) { return attend(isIdle); });
    hasEnded_ = true;
    debugger_.forgetRun();
    if (!channel_.isOpen()) return Success;
    dap::ExitedEvent exited;
    exited.exitCode = status;
    channel_.send(exited);
    channel_.send(dap::TerminatedEvent());
    // A signal has ended the game, and the reader cannot be woken.
    if (status == CutShort) std::_Exit(status);
    while (attend(true)) {
    }
    return Success;
}

Exit debugGame(const Tool& tool) { return Adapter(tool).run(); }

} // namespace clew
