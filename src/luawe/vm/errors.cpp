// Raising errors, finding who catches them, and describing the ones that nobody does.

#include "luawe/update/succession.h"
#include "luawe/vm/frames.h"
#include "luawe/vm/stack.h"

#include <algorithm>
#include <new>
#include <utility>

namespace clew::luawe {
namespace {

/// A longer traceback keeps this many calls from each end.
constexpr size_t tracebackEnds = 8;
/// Throwing an error, and describing one, take about as long as this many loop rounds.
constexpr i64 throwingWork = 1000;
constexpr i64 refusingWork = 1500;  ///< More, since it is thrown again wherever words are added to it.
constexpr i64 suggestingWork = 100; ///< For each name.
constexpr i64 describingWork = 600;

} // namespace

void Vm::throwValue(Value error) {
    error_ = error;
    errorIsFatal_ = false;
    throw Raised();
}

void Vm::countSuggestions() {
    const u64 paidFor = std::exchange(namesPaidFor_, namesTried());
    work_ -= suggestingWork * static_cast<i64>(namesPaidFor_ - paidFor);
}

/// Runs until the stub at `floor` finishes.
void Vm::execute(const Frame* floor) {
    for (;;) {
        try {
            if (!tier_ || !finishesCompiled(floor)) interpret();
            return;
        } catch (...) {
            takeException();
        }
        if (!recover(floor)) throw Raised();
    }
}

/// Turns the exception being handled into error_.
void Vm::takeException() {
    work_ -= throwingWork;
    const auto take = [this](std::string_view message, bool fatal) {
        error_ = memory.string(where(1).append(message));
        errorIsFatal_ = fatal;
    };
    try {
        throw;
    } catch (const Raised&) { // NOLINT(bugprone-empty-catch): error_ is set already.
    } catch (const Exhausted& limit) {
        take(limit.what(), true);
    } catch (const Error& error) {
        work_ -= refusingWork;
        countSuggestions();
        take(error.what(), false);
    } catch (const std::bad_alloc&) {
        take("this machine has run out of memory", true);
    }
}

/// Hands error_ to whatever catches it. False when that lies below `floor`, beyond some C++ caller.
bool Vm::recover(const Frame* floor) {
    const unsigned catchers = errorIsFatal_ ? 0 : bitOf(Stub::Protect) | bitOf(Stub::Handle) | bitOf(Stub::Resume);
    Frame* catcher = innermost(catchers | bitOf(Stub::Task));
    if (!catcher || catcher < floor) return false;
    const std::optional<Stub> stub = stubOf(*catcher);

    if (stub == Stub::Task) {
        const Value error = error_;
        failure_ = describeError();
        error_ = error;
        unwindTo(catcher);
        error_ = {};
        pc_ = &program.code[2 * static_cast<size_t>(Stub::Task) + 1];
        return true;
    }
    if (stub == Stub::Handle) {
        // The handler runs on top of the failed frames, so that it can see them. Its own errors find
        // this same catcher below their floor, and so arrive in the catch here.
        Frame* const usualLimit = std::exchange(frameLimit_, stack_->frames + callDepthLimit + spareFrames);
        try {
            error_ = call(catcher->base[0], {error_});
        } catch (...) {
            takeException();
            if (!errorIsFatal_) error_ = memory.string("error in error handling");
        }
        frameLimit_ = usualLimit;
        if (errorIsFatal_) return recover(floor);
    }
    unwindTo(catcher);
    popFrame();
    const std::array results = {Value(Tag::False), std::exchange(error_, {})};
    deliver(results.data(), results.size());
    return true;
}

/// Makes `stub` the running frame. The threads that were running on top of it, and its own, are dead.
/// Each keeps error_ as its only slot, for coroutine.close. Its block has had room for one since it was made.
void Vm::unwindTo(Frame* stub) {
    *frame_ = {pc_, base_};
    for (const Frame& frame : std::span(stub, frame_ + 1)) {
        const std::optional<Stub> kind = stubOf(frame);
        if (!kind || (bitOf(*kind) & threadStubs) == 0) continue;
        memory.resizeThread(frame.base[0], 1, 0);
        auto& thread = memory.object<Thread>(frame.base[0]);
        thread.status = Thread::Status::Dead;
        *memory.heap.at<Value>(thread.block) = error_;
        memory.barrier(error_);
    }
    frame_ = stub + 1;
    popFrame();
}

Vm::Mark Vm::mark() const { return {frame_ - stack_->frames, top_}; }

Diagnostic Vm::currentFailure(Mark mark) {
    takeException();
    if (errorIsFatal_ && mark.frames > 0) throw Raised();
    const Value error = error_;
    Diagnostic failure = describeError();
    if (Frame* const below = stack_->frames + mark.frames; frame_ > below) {
        error_ = error;
        unwindTo(below + 1);
        error_ = {};
        popFrame();
    }
    top_ = mark.top;
    return failure;
}

/// The frames of script functions, innermost first. Each pc is at the instruction that the frame is in.
std::vector<Vm::Frame> Vm::scriptFrames() const {
    std::vector<Frame> frames;
    *frame_ = {pc_, base_};
    for (const Frame* frame = frame_; frame > stack_->frames; --frame) {
        if (!stubOf(*frame)) frames.push_back({frame->pc - 1, frame->base});
    }
    return frames;
}

std::vector<Vm::Running> Vm::running(size_t most) const {
    std::vector<Running> frames;
    *frame_ = {pc_, base_};
    for (const Frame* frame = frame_; frame > stack_->frames && frames.size() < most; --frame) {
        if (!stubOf(*frame)) frames.push_back({program.positionOf(frame->pc - 1), frame->base});
    }
    return frames;
}

std::vector<LiveFrame> Vm::liveFrames() const {
    std::vector<LiveFrame> frames;
    *frame_ = {pc_, base_};
    const Frame* task = stack_->frames;
    for (const Frame* frame = stack_->frames + 1; frame <= frame_; ++frame) {
        const std::optional<Stub> stub = stubOf(*frame);
        if (stub == Stub::Task) task = frame;
        if (stub) continue;
        const u32 pc = program.positionOf(frame->pc - 1);
        frames.push_back(
            {pc, frame->base, frame == frame_ ? program.functionAt(pc)->registers : registersAt(program, pc),
                task == stack_->frames ? Value() : task->base[0], static_cast<u32>(frame - task)});
    }
    std::ranges::reverse(frames);
    return frames;
}

std::pair<Value, ptrdiff_t> Vm::runningTask() const {
    const Frame* task = innermost(bitOf(Stub::Task));
    return task ? std::pair(task->base[0], task - stack_->frames) : std::pair(Value(), ptrdiff_t{0});
}

std::string Vm::where(int level) const {
    *frame_ = {pc_, base_};
    for (const Frame* frame = frame_; frame > stack_->frames; --frame) {
        // The stubs of pcall and resume stand for those functions, which have no line. The rest are unseen.
        const std::optional<Stub> stub = stubOf(*frame);
        if (stub == Stub::Operator || --level > 0) continue;
        if (stub) break;
        const u32 pc = program.positionOf(frame->pc - 1);
        const Program::Script& script = program.scripts[program.functionAt(pc)->script];
        return fmt::format("{}:{}: ", script.source.name, script.lineOf(program.sites[pc].at));
    }
    return {};
}

const Program::Script* Vm::runningScript() const {
    const std::vector<Frame> frames = scriptFrames();
    return frames.empty() ? nullptr : &program.scripts[program.functionAt(program.positionOf(frames[0].pc))->script];
}

std::vector<std::string> Vm::traceback() const {
    const std::vector<Frame> frames = scriptFrames();
    std::vector<std::string> lines;
    for (size_t i = 0; i < frames.size(); ++i) {
        if (i == tracebackEnds && frames.size() > 2 * tracebackEnds + 1) {
            lines.push_back(fmt::format("... {} more calls", frames.size() - 2 * tracebackEnds));
            i = frames.size() - tracebackEnds;
        }
        const u32 pc = program.positionOf(frames[i].pc);
        const FunctionCode& function = *program.functionAt(pc);
        const Program::Script& script = program.scripts[function.script];
        const bool isBody = memory.object<Closure>(script.body).entry == function.entry;
        const std::string name = isBody ? "the script" : function.name.empty() ? "a function" : function.name;
        lines.push_back(fmt::format("{}:{} in {}", script.source.name, script.lineOf(program.sites[pc].at), name));
    }
    return lines;
}

u32 Vm::site() const {
    u32 pc = 0;
    for (const Running& frame : running(nestedCallLimit)) {
        const Program::Script& script = program.scripts[program.functionAt(frame.pc)->script];
        // Where retired code lies differs from one load to the next.
        if (script.isRetired) return 0;
        pc = frame.pc;
        if (!script.source.name.starts_with('@')) break;
    }
    return pc;
}

bool Vm::isCalledPlainlyAs(std::string_view name) const {
    const u32 pc = position();
    const FunctionCode* function = program.functionAt(pc);
    if (!function || program.code[pc].op != Op::Call || program.code[pc].b == 0) return false;
    const Program::Script& script = program.scripts[function->script];
    const Span callee = program.sites[pc].subject;
    std::string_view before = std::string_view(script.source.text).substr(0, callee.end);
    if (!before.ends_with(name)) return false;
    before.remove_suffix(name.size());
    // What a local is called must make no difference.
    if (before.size() == callee.begin) return std::ranges::count(script.builtins, callee.begin, &Mention::at) > 0;
    return before.ends_with('.') || before.ends_with(':');
}

Diagnostic Vm::diagnose(std::string message) const {
    const std::vector<Frame> frames = scriptFrames();
    if (frames.empty()) return {.message = std::move(message)};
    return program.problemAt(program.positionOf(frames[0].pc), std::move(message));
}

Diagnostic Vm::describeError() {
    const Value error = std::exchange(error_, {});
    std::string message;
    const Value told = error.is(Tag::Table) ? memory.get(error, "message") : error;
    if (told.is(Tag::String) || told.isNumber())
        appendText(message, told);
    else
        message = fmt::format("a script raised a {} as its error", fullTypeName(error));

    // The message may begin with the place that it blames, which with error(text, 2) is a caller.
    const std::vector<Frame> frames = scriptFrames();
    Diagnostic failure = diagnose(message);
    work_ -= describingWork + 8 * (failure.line + std::ssize(frames));
    for (size_t i = 0; i < std::min(frames.size(), tracebackEnds); ++i) {
        const u32 pc = program.positionOf(frames[i].pc);
        const Site& site = program.sites[pc];
        const Program::Script& script = program.scripts[program.functionAt(pc)->script];
        const std::string prefix = fmt::format("{}:{}: ", script.source.name, script.lineOf(site.at));
        if (!message.starts_with(prefix)) continue;

        failure = script.source.problem(site.at, message.substr(prefix.size()));
        const std::string subject = script.source.text.substr(
            site.subject.begin, site.subject.end - site.subject.begin);
        const bool aboutNil = failure.message.starts_with("attempt to index nil") ||
                              failure.message.find(" a nil value") != std::string::npos;
        if (aboutNil && failure.message.starts_with("attempt to") && !subject.empty() && subject.size() <= 60) {
            const std::string meant = program.nearestBuiltin(subject);
            failure.notes.push_back(
                fmt::format("'{}' is nil{}", subject, meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant)));
        }
        break;
    }
    const FunctionCode* failed = frames.empty() ? nullptr : program.functionAt(program.positionOf(frames[0].pc));
    if (failed && program.succession && program.succession->scripts.contains(failed->script))
        failure.notes.emplace_back("this line is from the older version of the file that the game was saved in");
    for (std::string& line : traceback())
        failure.notes.push_back(line.starts_with("...") ? std::move(line) : "at " + line);
    if (probe) {
        Value* const top = top_;
        if (!frames.empty())
            top_ = std::max(top, frames[0].base + memory.object<Closure>(frames[0].base[-1]).registers);
        probe->fails(*this, failure);
        top_ = top;
    }
    return failure;
}

} // namespace clew::luawe
