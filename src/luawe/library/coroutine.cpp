#include "luawe/library/library.h"

namespace clew::luawe {
namespace {

std::string_view statusOf(const Call& call, Value thread) {
    switch (call.memory.object<Thread>(thread).status) {
    case Thread::Status::Fresh:
    case Thread::Status::Yielded: return "suspended";
    case Thread::Status::Dead: return "dead";
    default: return thread == call.vm.runningThread() ? "running" : "normal";
    }
}

bool isResumable(const Call& call, Value thread) {
    return call.memory.object<Thread>(thread).status <= Thread::Status::Yielded;
}

int resumeCoroutine(Call& call) {
    const Value thread = call.thread(0);
    if (isResumable(call, thread)) return call.resume(Stub::Resume, thread, 1);
    return call.give(
        Value(Tag::False), call.memory.string(fmt::format("cannot resume {} coroutine", statusOf(call, thread))));
}

int resumeWrapped(Call& call) {
    const Value thread = call.bound().empty() ? Value() : call.bound()[0];
    if (!thread.is(Tag::Thread)) raise("the state of this coroutine is corrupt");
    if (!isResumable(call, thread)) raise("cannot resume {} coroutine", statusOf(call, thread));
    return call.resume(Stub::Wrap, thread, 0);
}

int wrapCoroutine(Call& call) {
    const Value thread = call.memory.thread(call.function(0));
    return call.give(call.memory.bound(call.vm.program.known.wrapped.payload(), {&thread, 1}));
}

int closeCoroutine(Call& call) {
    const Value value = call.thread(0);
    auto& thread = call.memory.object<Thread>(value);
    if (!isResumable(call, value) && thread.status != Thread::Status::Dead)
        raise("cannot close {} coroutine", statusOf(call, value));
    const bool hasFailed = thread.status == Thread::Status::Dead && thread.slots > 0;
    const Value error = hasFailed ? *call.memory.heap.at<Value>(thread.block) : Value();
    thread = {.status = Thread::Status::Dead};
    return hasFailed ? call.give(Value(Tag::False), error) : call.giveBoolean(true);
}

} // namespace

void openCoroutine(Program& program) {
    program.known.wrapped = program.addNative({"coroutine.wrapped", resumeWrapped});
    program.define("coroutine",
        program.library("coroutine", {
                                         {"close", closeCoroutine},
                                         {"create", [](Call& c) { return c.give(c.memory.thread(c.function(0))); }},
                                         {"isyieldable", [](Call& c) { return c.giveBoolean(c.vm.canYield()); }},
                                         {"resume", resumeCoroutine},
                                         {"running", [](Call& c) { return c.give(c.vm.runningThread()); }},
                                         {"status", [](Call& c) { return c.giveString(statusOf(c, c.thread(0))); }},
                                         {"wrap", wrapCoroutine},
                                         {.name = "yield", .body = [](Call& c) { return c.yield(); }, .waits = true},
                                     }));
}

} // namespace clew::luawe
