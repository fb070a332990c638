#include "editor/models/debugging.h"

#include "editor/models/line_moves.h"
#include "session/session.h"

namespace clew::editor {
namespace {

constexpr std::chrono::milliseconds searchInAFrame(12);
/// While the game plays, its values are read anew this often.
constexpr i64 ticksBetweenLooks = 10;

} // namespace

void Debugging::attach(Session& session) {
    session_ = &session;
    live_.reset();
    debugger.breakpoints().bindTo(session.world().game);
    revision_ = 0;
    sendBreakpoints();
    if (isStopped()) debugger.goOnIn(session);
    noteStop();
}

void Debugging::sendBreakpoints() {
    const Breakpoints::ByFile& wanted = breakpoints_.all();
    debugger.passBreakpoints(sought_ != nullptr);
    debugger.stopOnErrors(breakpoints_.stopsOnErrors && !sought_);
    if (std::exchange(revision_, documents_.revision()) == documents_.revision() && wanted == wanted_) return;
    wanted_ = wanted;
    Breakpoints::ByFile running = wanted;
    for (const auto& [path, points] : sent_) running.try_emplace(path);
    const luawe::Program& program = session_->world().game->program;
    for (auto& [path, points] : running) {
        if (const std::optional<u32> script = program.findScript(path); script && !path.ends_with(".yarn")) {
            const LineMoves moves(documents_.text(path), program.scripts[*script].source.text);
            for (Breakpoints::Point& point : points) point.line = moves.of(point.line).value_or(~0U);
        }
        if (sent_[path] == points) continue;
        std::vector<debug::Breakpoint> given;
        for (const auto& [line, condition, count, message] : points) given.push_back({line, condition, count, message});
        debugger.breakpoints().set(path, std::move(given));
    }
    sent_ = std::move(running);
}

std::map<u32, std::string> Debugging::troublesIn(const std::string& path) {
    std::map<u32, std::string> troubles;
    const auto points = wanted_.find(path);
    const auto& bound = debugger.breakpoints().byFile();
    for (size_t i = 0; points != wanted_.end() && i < points->second.size(); ++i) {
        const debug::Breakpoint& each = bound.at(path)[i];
        if (!each.trouble.empty())
            troubles[points->second[i].line] = each.line == ~0U ? "the running game does not have this line"
                                                                : each.trouble;
    }
    return troubles;
}

void Debugging::follow() {
    sendBreakpoints();
    const auto began = std::chrono::steady_clock::now();
    while (debugger.isSearching() && std::chrono::steady_clock::now() - began < searchInAFrame) debugger.work();
    noteStop();
}

void Debugging::noteStop() {
    std::erase_if(watches_, [](const auto& watch) { return watch->isLost; });
    if (!isStopped() || std::exchange(stops_, debugger.stops()) == debugger.stops()) return;
    const debug::Stop& stop = *debugger.stop();
    if (const std::shared_ptr<debug::Watch> sought = std::exchange(sought_, nullptr)) {
        debugger.setWatches(watches_);
        sendBreakpoints();
        if (stop.reason == debug::Stop::Reason::Start)
            debugger.remark(fmt::format("Nothing had changed {} since the run began.", sought->target.name));
    }
    if (!stop.text.empty() && !stop.error) debugger.remark(fmt::format("Tick {}: {}", stop.moment.tick, stop.text));
    choose(debug::runningTaskOf(*debugger.snapshot()));
    isNew_ = true;
}

bool Debugging::pause() {
    if (debugger.timeline().isEmpty()) return false;
    debugger.pause();
    noteStop();
    return isStopped();
}

void Debugging::resume(Direction direction) {
    if (!pause()) return;
    debugger.resume(direction);
    follow();
}

void Debugging::stride(Stride sort, Direction direction) {
    if (!pause()) return;
    debugger.stride(sort, task_, direction);
    follow();
}

std::string Debugging::run(std::string_view line) { return run(line, isStopped() ? context() : debug::Context()); }

std::string Debugging::run(std::string_view line, const debug::Context& context) {
    if (debugger.isSearching() || debugger.timeline().isEmpty()) raise("the debugger is busy; pause it first");
    const bool wasPlaying = !isStopped();
    debugger.pause();
    std::string value;
    const std::optional<std::string> why = errorOf([&] { value = debugger.run(*session_, line, context).summary; });
    if (wasPlaying) debugger.resume(Direction::Forward);
    follow();
    if (why) raise("{}", *why);
    return value;
}

void Debugging::findLastChange(const debug::Item& item) {
    sought_ = debugger.makeWatch(item);
    debugger.setWatches({sought_});
    sendBreakpoints();
    resume(Direction::Backward);
}

void Debugging::watch(const debug::Item& item) {
    watches_.push_back(debugger.makeWatch(item));
    debugger.setWatches(watches_);
}

void Debugging::unwatch(size_t position) {
    watches_.erase(watches_.begin() + static_cast<ptrdiff_t>(position));
    if (!sought_) debugger.setWatches(watches_);
}

const std::shared_ptr<debug::Snapshot>& Debugging::snapshot() {
    if (isStopped() || (debugger.isSearching() && debugger.snapshot())) return debugger.snapshot();
    const World& world = session_->world();
    if (!live_ || std::abs(world.run.tick - live_->world.run.tick) >= ticksBetweenLooks) {
        live_ = std::make_shared<debug::Snapshot>();
        live_->world = world;
    }
    return live_;
}

const std::vector<debug::CallInfo>& Debugging::calls() {
    if (called_ == snapshot()) return calls_;
    called_ = snapshot();
    explained_ = {};
    if (!called_->world.play.tasks.pool.find(task_)) task_ = {};
    calls_ = debug::callsOf(*called_, task_);
    return calls_;
}

debug::Context Debugging::context() { return frame_ < calls().size() ? calls()[frame_].context : debug::Context(); }

const std::string& Debugging::explain(std::string_view path) {
    const debug::Context within = context();
    if (explained_.first != path) {
        const std::optional<debug::Item> item = debug::itemNamed(snapshot(), within, path);
        explained_ = {std::string(path), item ? fmt::format("{} = {}", path, item->summary) : ""};
    }
    return explained_.second;
}

void Debugging::choose(Id<Task> task, std::optional<size_t> frame) {
    task_ = task;
    called_.reset();
    const std::vector<debug::CallInfo>& all = calls();
    const auto own = std::ranges::find_if(all, [](const auto& call) { return debug::isAuthors(*call.script); });
    frame_ = frame.value_or(own == all.end() ? 0 : own - all.begin());
}

std::optional<Diagnostic> Debugging::placeOf(const debug::CallInfo& call) {
    const Source& source = call.script->source;
    if (!debug::isAuthors(*call.script) || !documents_.exists(source.name)) return std::nullopt;
    // What runs of a story is the Luawe that it became, on the same lines.
    const std::optional<u32> line = debug::isStory(*call.script)
                                        ? call.line
                                        : LineMoves(source.text, documents_.text(source.name)).of(call.line);
    return line ? std::optional(Diagnostic{source.name, *line, call.column}) : std::nullopt;
}

std::optional<Diagnostic> Debugging::inText(Diagnostic place) {
    const luawe::Program& program = snapshot()->world.game->program;
    const std::optional<u32> script = program.findScript(place.file);
    if (!script || debug::isStory(program.scripts[*script]) || !documents_.exists(place.file)) return place;
    place.line =
        LineMoves(program.scripts[*script].source.text, documents_.text(place.file)).of(place.line).value_or(0);
    return place.line > 0 ? std::optional(place) : std::nullopt;
}

std::optional<Diagnostic> Debugging::place() {
    return isStopped() && frame_ < calls().size() ? placeOf(calls()[frame_]) : std::nullopt;
}

} // namespace clew::editor
