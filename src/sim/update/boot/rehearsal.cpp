// Rules:
//
// - Only an instruction's operation is replaced by a Break, since its neighbours may read its operands.
// - An instruction that a frame can be stopped in is never replaced again once it has run.

#include "sim/update/boot/rehearsal.h"

#include "core/bytes/hash.h"
#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"
#include "sim/update/boot/boot_log.h"
#include "sim/update/boot/frontier.h"

namespace clew::update {
namespace {

/// A loop that has come to the same wait this often is waiting for the player, and is left.
constexpr u32 roundsOfALoop = 100;
constexpr u32 waitLimit = 20'000;

class GuidedLog final : public BootLog {
public:
    GuidedLog(Tick& watched, const Rehearsal& rehearsal, u32 mostWaits)
        : BootLog(watched), program_(rehearsal.program), salt_(rehearsal.salt), mostWaits_(mostWaits) {
        if (!rehearsal.guide) return;
        tick.vm.keepToInterpreter();
        frontier_.emplace(*rehearsal.guide);
        code_ = program_.code;
        for (const auto& [first, end] : frontier_->borders()) {
            for (u32 pc = first; pc < end; ++pc) program_.code[pc].op = luawe::Op::Break;
        }
        for (const BootRecord::Draw& draw : rehearsal.guide->record.draws) expectDraw(rehearsal.guide->record, draw);
    }
    GuidedLog(const GuidedLog&) = delete;
    GuidedLog& operator=(const GuidedLog&) = delete;
    ~GuidedLog() override { restoreCode(); }

    void restoreCode() { std::ranges::copy(code_, program_.code.begin()); }

    void beforeNative() override {
        takeBackStreams();
        const std::vector<luawe::Vm::Running> top = expected_.empty() ? decltype(top)() : tick.vm.running(1);
        if (top.empty() || !drawingCalls_.contains(program_.sites[top[0].pc].node.key())) return;
        const auto found = expected_.find(record.paths[currentPath()]);
        if (found == expected_.end()) return;
        lent_ = {found->first, streams()};
        setStreams(found->second);
    }

    void afterNative() override {
        const BootRecord::Draw now = streams();
        if (now.streams != lastStreams.streams || now.generatorsMade != lastStreams.generatorsMade) {
            drew = true;
            if (lent_) expected_.erase(lent_->first);
            lent_.reset();
        }
        BootLog::afterNative();
        takeBackStreams();
    }

    u64 saltOfSeeds() override {
        drew = true;
        return salt_;
    }

    bool atBreak(u32 pc) override {
        if (lastBreak_) program_.code[*lastBreak_].op = luawe::Op::Break;
        program_.code[pc].op = code_[pc].op;
        lastBreak_ = luawe::canStopIn(program_.code[pc].op) ? std::nullopt : std::optional(pc);
        if (!tick.vm.canWait()) return true;
        const std::vector<luawe::Vm::Running> running = tick.vm.running(64);
        const size_t count = frontier_->crossedBy(running, functionOfTask(tick.task));
        if (count == 0) return true;

        BootRecord::Halted halted{tick.play.tasks.pool.find(tick.task)->thread};
        for (size_t i = count; i-- > 0;)
            halted.frames.push_back(frameAt(program_, running[i].pc, running[i].registers));
        halted.frames.back().isInCall = false;
        record.halted.push_back(std::move(halted));
        return false;
    }

    void catchUp() override {
        for (size_t i = 0; frontier_ && i < tasks.size(); ++i) hurry(tasks[i].first);
    }

    void finish() {
        restoreCode();
        for (const BootRecord::Halted& halted : record.halted) {
            tick.memory.resizeThread(halted.thread, 0, 0);
            tick.memory.object<luawe::Thread>(halted.thread).status = luawe::Thread::Status::Dead;
        }
        BootLog::finish();
    }

    bool drew = false;
    std::optional<u32> waitsBeforeFailing;
    std::optional<Diagnostic> stuck;

private:
    void expectDraw(const BootRecord& guide, BootRecord::Draw draw) {
        BootRecord::Path path = guide.paths[draw.path];
        for (BootRecord::Node& call : path) {
            const std::optional<luawe::NodeId> now = luawe::successorOf(
                program_, luawe::NodeId{call.script, call.extent()});
            if (now) call = {now->file, now->extent.begin, now->extent.end};
        }
        if (path.empty()) return;
        for (size_t i = 0; salt_ != 0 && i < draw.streams.size(); ++i)
            draw.streams[i] = Random(mixBits(mixBits(salt_, draw.path), i));
        drawingCalls_.insert(path[0].extent().key());
        expected_[path] = draw;
    }

    void setStreams(const BootRecord::Draw& draw) {
        tick.play.random.random = draw.streams[0];
        tick.memory.random = draw.streams[1];
        tick.play.cosmeticRandom = draw.streams[2];
        tick.play.generatorsMade = draw.generatorsMade;
        lastStreams = draw;
    }

    /// For a call that did not draw this time.
    void takeBackStreams() {
        if (lent_) setStreams(lent_->second);
        lent_.reset();
    }

    void hurry(Id<Task> id) {
        std::map<BootRecord::Node, u32> rounds;
        for (const Task* task = nullptr; (task = tick.play.tasks.pool.find(id));) {
            const Value thread = task->thread;
            const std::vector<BootRecord::Frame> frames = record.framesOf(program_, tick.play, thread);
            if (!frontier_->isAhead(frames) || !frames.back().isInCall) return;
            if (waits_ == mostWaits_) {
                const u32 pc = luawe::framesOf(tick.memory, program_, thread).front().pc;
                stuck = stuck.value_or(program_.problemAt(pc, "an update cannot get past this new wait, so what is "
                                                              "below it keeps the values that it had"));
                return;
            }
            if (++rounds[frames.back().stop] % roundsOfALoop == 0) leaveLoop(thread);
            const size_t errors = tick.requests.errors.size();
            tick.guarded([&] { pass(id, thread, frames.back().stop); });
            if (tick.requests.errors.size() > errors && !waitsBeforeFailing) waitsBeforeFailing = waits_;
            ++waits_;
        }
    }

    /// Makes the innermost `while` or `repeat` that a thread is in end after this round.
    void leaveLoop(Value thread) {
        std::vector<luawe::StoppedFrame> frames = luawe::framesOf(tick.memory, program_, thread);
        std::ranges::reverse(frames);
        for (const luawe::StoppedFrame& frame : frames) {
            const luawe::FunctionCode* function = program_.functionAt(frame.pc);
            for (const luawe::Loop loop : function ? luawe::loopsOf(program_, *function) : std::vector<luawe::Loop>()) {
                if (!loop.holds(frame.pc) || program_.code[loop.last].op != luawe::Op::Loop) continue;
                program_.code[loop.last] = {luawe::Op::Jump};
                return;
            }
        }
    }

    /// Ends one wait, and whatever was there only to be waited for.
    void pass(Id<Task> id, Value thread, const BootRecord::Node& wait) {
        if (passWait(tick, id)) return;
        for (const Updatable* kit : tick.game.updatables) {
            if (kit->dismiss(tick, id)) return;
        }
        for (const BootRecord::Made& made : std::vector(record.made)) {
            const BootRecord::Path& path = record.paths[made.path];
            if (!path.empty() && path[0] == wait && tick.api.classOf(made.handle).type == &Task::describe())
                endTask(tick, {idOf(made.handle)});
        }
        if (passWait(tick, id) || tick.memory.object<luawe::Thread>(thread).status != luawe::Thread::Status::Waiting)
            return;
        tick.play.objects.forEach<Event>(
            [&](Event& event) { std::erase_if(event.listeners, [&](const auto& each) { return each.waiter == id; }); });
        resumeTask(tick, id);
    }

    luawe::Program& program_;
    u64 salt_;
    u32 mostWaits_;
    u32 waits_ = 0;
    std::optional<Frontier> frontier_;
    std::vector<luawe::Instruction> code_; ///< As it was.
    std::optional<u32> lastBreak_;
    std::map<BootRecord::Path, BootRecord::Draw> expected_;
    std::set<u64> drawingCalls_;
    /// The path that has been given the guide's streams, and the streams as they were before.
    std::optional<std::pair<BootRecord::Path, BootRecord::Draw>> lent_;
};

} // namespace

Rehearsal::Outcome Rehearsal::run(Side& side, const Act& act) const {
    const World before = side.world;
    // What follows a wait may fail without its answer. Then it is all done again, as far as that wait.
    for (u32 mostWaits = waitLimit;; side.world = before) {
        Requests requests;
        Tick tick(side.world, requests);
        tick.isRehearsal = true;
        GuidedLog log(tick, *this, mostWaits);
        tick.guarded([&] { act(tick); });
        log.catchUp();
        tick.guarded([&] { tick.removeDoomed(); });
        if (log.waitsBeforeFailing) {
            mostWaits = *log.waitsBeforeFailing;
            continue;
        }
        log.finish();
        side.record.append(log.record);
        side.stopCollecting();
        std::erase_if(side.record.made, [&](const auto& made) { return !side.contentsOf(made.handle).type; });
        return {std::move(requests.errors), log.drew, std::move(log.stuck)};
    }
}

World worldBeforeBoot(
    const std::shared_ptr<const Game>& game, std::shared_ptr<const luawe::Program> program, const BootRecord& record) {
    World world;
    world.game = game;
    world.run = record.run;
    world.run.controls.actions.assign(game->content.actions.size() * Controls::players, {});
    world.play = world.newPlay(std::move(program));
    world.run.profile.plays = record.run.profile.plays;
    world.play.lifecycle.stage = Lifecycle::Stage::Running;
    world.play.state.place = record.place;
    world.play.stages.arrival = record.arrival;
    for (const std::string& flag : record.flags)
        world.play.memory.set(world.play.state.flags, flag, Value::boolean(true));
    return world;
}

void InOldCode::swapBodies() {
    if (!program_.succession) return;
    program_.staysInOldCode = !program_.staysInOldCode;
    for (const auto& [old, now] : program_.succession->replaced)
        std::swap(program_.scripts[old].body, program_.scripts[now].body);
}

} // namespace clew::update
