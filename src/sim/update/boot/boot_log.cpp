#include "sim/update/boot/boot_log.h"

#include "sim/saves/stored.h"
#include "sim/tick.h"

namespace clew {
namespace {

/// Deeper calls than this do not tell two makers apart.
constexpr size_t pathLimit = 16;

} // namespace

BootLog::BootLog(Tick& watched) : tick(watched), lastStreams(streams()) {
    const Play& play = tick.play;
    record.run = tick.run;
    record.run.checkpoints.clear();
    record.place = play.state.place;
    record.arrival = play.stages.arrival;
    tick.memory.forEach(play.state.flags, [&](Value flag, Value) {
        if (flag.is(luawe::Tag::String)) record.flags.emplace_back(tick.memory.text(flag));
    });
    tick.bootLog = this;
    tick.vm.watching = std::max(tick.vm.watching, luawe::Watching::HostsAndDraws);
}

BootLog::~BootLog() {
    tick.bootLog = nullptr;
    if (!tick.watcher) tick.vm.watching = luawe::Watching::Nothing;
}

u32 BootLog::currentPath() {
    const luawe::Program& program = tick.vm.program;
    BootRecord::Path path;
    for (const luawe::Vm::Running frame : tick.vm.running(pathLimit)) {
        const luawe::FunctionCode& function = *program.functionAt(frame.pc);
        const luawe::Extent node = program.sites[frame.pc].node;
        path.push_back({function.script, node.begin, node.end});
        // Which file happened to require a module first is of no account.
        if (&function == &program.functions[program.scripts[function.script].lastFunction]) break;
    }
    const auto [found, isNew] = paths_.try_emplace(path, static_cast<u32>(record.paths.size()));
    if (isNew) record.paths.push_back(std::move(path));
    return found->second;
}

BootRecord::Draw BootLog::streams() const {
    const Play& play = tick.play;
    return {0, {play.random.random, play.memory.random, play.cosmeticRandom}, play.generatorsMade};
}

void BootLog::noteMade(Value handle) {
    if (maker_ != Making::Kit) record.made.push_back({handle, currentPath(), maker_ == Making::Map});
}

void BootLog::noteTask(Id<Task> id) {
    noteMade(tick.handleOf(id));
    const Value thread = tick.play.tasks.pool.find(id)->thread;
    if (!thread.is(luawe::Tag::Thread)) return;
    const Value function = *tick.memory.heap.at<Value>(tick.memory.object<luawe::Thread>(thread).block);
    if (function.is(luawe::Tag::Closure))
        tasks.emplace_back(id, tick.vm.program.functionAt(tick.memory.object<luawe::Closure>(function).entry));
}

const luawe::FunctionCode* BootLog::functionOfTask(Id<Task> id) const {
    const auto found = std::find_if(tasks.rbegin(), tasks.rend(), [&](const auto& each) { return each.first == id; });
    return found == tasks.rend() ? nullptr : found->second;
}

void BootLog::afterNative() {
    const BootRecord::Draw now = streams();
    if (now.streams == lastStreams.streams && now.generatorsMade == lastStreams.generatorsMade) return;
    lastStreams.path = currentPath();
    if (drawnOn_.insert(lastStreams.path).second) record.draws.push_back(lastStreams);
    lastStreams = now;
}

void BootLog::finish() {
    std::erase_if(
        record.made, [&](const BootRecord::Made& each) { return !isAlive(tick.api, tick.play, each.handle); });
    record.failed = !tick.requests.errors.empty();
    std::set<BootRecord::Node> finished;
    for (const auto& [id, function] : tasks) {
        if (!tick.play.tasks.pool.find(id)) finished.insert(nodeOf(*function));
    }
    record.finished.assign(finished.begin(), finished.end());
}

BootLog::Making::Making(Tick& tick, By by) : log_(tick.bootLog) {
    if (log_) outer_ = std::exchange(log_->maker_, std::max(by, log_->maker_));
}

BootLog::Making::~Making() {
    if (log_) log_->maker_ = outer_;
}

bool isAlive(const Api& api, const Play& play, Value handle) {
    const Type* type = api.classOf(handle).type;
    if (type == &Thing::describe()) return play.things.pool.find(idOf(handle)) != nullptr;
    if (type == &Task::describe()) return play.tasks.pool.find(idOf(handle)) != nullptr;
    return type != &Scope::describe() || play.tasks.scopes.find(idOf(handle)) != nullptr;
}

Base Base::of(const std::shared_ptr<const Game>& game, const Play& play, const BootRecord& record) {
    ByteWriter out;
    Base base{.items = storeBase(out, *game, play, record)};
    for (const BootRecord::Made& each : record.made) base.items.emplace_back(each.handle);
    // A base outlives the build that packed it, so it has a vocabulary of its own.
    base.part = std::make_shared<SharedPart>([game, bytes = std::string(out.bytes())] {
        ByteWriter whole;
        whole.string(game->vocabulary.packed().bytes);
        whole.string(bytes);
        return std::string(whole.bytes());
    });
    return base;
}

} // namespace clew
