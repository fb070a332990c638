// When the collector runs, and for how long. It is paced by bytes allocated, never by time, and nothing a
// script can see depends on it.

#include "luawe/vm/stack.h"

#include <algorithm>

namespace clew::luawe {
namespace {

/// A small heap may grow by this much between collections. It fits in a processor's cache.
constexpr u64 smallestPause = 256 << 10;
/// Bytes marked for each byte allocated while marking.
constexpr u64 markingSpeed = 4;
constexpr u64 everything = ~u64{0};

} // namespace

void Vm::shadeRoots() {
    for (const Value value : std::span(stack_->slots, top_)) memory.shade(value);
    for (const Value value : memory.globals) memory.shade(value);
    for (const Value value : memory.modules) memory.shade(value);
    memory.shade(memory.fileLocals);
    memory.shade(error_);
    rootBytes_ = host.shadeRoots(memory);
}

void Vm::drain(u64 budget) {
    for (u64 done = 0; done < budget && !memory.shaded.empty();) {
        const Value next = memory.shaded.back();
        memory.shaded.pop_back();
        if (next.isHandle()) host.scan(memory, next);
        done += next.isHandle() ? granule : memory.scan(next);
    }
}

void Vm::finishCollection() {
    memory.marking = true;
    shadeRoots();
    drain(everything);
    if (probe) probe->sweeps(*this);
    memory.sweep();
    memory.liveBytes = memory.heap.liveBytes() + host.sweep();
    // The slots above the top may name objects that are now gone.
    limit_ = top_;
    std::fill_n(limit_, frameReach, Value());

    // Near the limit it looks again sooner, but not so soon that a script just under it crawls.
    const u64 limit = memory.heap.limit();
    const u64 headroom = std::max(limit - std::min(limit, memory.liveBytes), limit / 8);
    memory.nextCollection = memory.heap.stress() != Heap::Stress::None
                                ? 0
                                : std::min(std::max(memory.liveBytes + rootBytes_, smallestPause), headroom);
}

void Vm::collectAll() {
    // A collection that is under way has marked things that have died since.
    if (memory.marking) finishCollection();
    finishCollection();
}

void Vm::collectSome() {
    if (trace && trace->collect) {
        Trace* const timing = std::exchange(trace, nullptr);
        timing->collect([this] { collectSome(); });
        trace = timing;
        return;
    }
    const u64 allocated = memory.heap.newBytes();
    const Heap::Stress stress = memory.heap.stress();
    if (stress == Heap::Stress::Whole || memory.liveBytes + allocated > memory.heap.limit()) {
        collectAll();
        if (memory.liveBytes > memory.heap.limit()) memory.heap.exhausted();
        return;
    }
    if (!memory.marking) {
        memory.marking = true;
        shadeRoots();
    }
    const u64 share = std::max(allocated - memory.nextCollection, u64{16} << 10) * markingSpeed;
    drain(stress == Heap::Stress::Incremental ? 8 * granule : share);
    memory.nextCollection = allocated;
    if (memory.shaded.empty()) finishCollection();
}

} // namespace clew::luawe
