// A `for` loop that is going through a list goes on after the item that it is at, wherever that is now. One
// that counts takes its new limit, if it still had the one that its head would give.

#include "luawe/update/loop_header.h"
#include "luawe/update/mover.h"
#include "luawe/update/objects/evaluation.h"
#include "luawe/vm/frames.h"
#include "sim/tick.h"
#include "sim/update/merge/members.h"
#include "sim/update/merge/merge.h"

namespace clew::update {
namespace {

using luawe::Op;

/// For a loop such as `for i = 1, #level.waves`, whose counter is in the register `index`: that list. Otherwise nil.
Value listCountedIn(const Tick& tick, const luawe::StoppedFrame& frame, u8 index) {
    const luawe::FieldReader field = [&](Value table, Value key) { return tick.memory.get(table, key); };
    for (const u32 prepare : numericLoopsAround(tick.vm.program, frame.pc)) {
        if (tick.vm.program.code[prepare].a == index)
            return readLoopHeader(tick.memory, tick.vm.program, frame, prepare, field).counted;
    }
    return {};
}

/// The same for a loop's ForPrepare in the old code and in the new.
u64 identityOfLoop(const luawe::Program& program, u32 prepare) {
    const luawe::NodeId own{program.functionAt(prepare)->script, program.sites[prepare].node};
    const luawe::NodeId node = successorOf(program, own).value_or(own);
    return u64{node.file} << 32 | node.extent.begin;
}

/// Whether the rest of a counted loop's round does more with the counter in `index` than put it in a text.
bool looksUpCounter(const luawe::Program& program, u32 stop, u8 index) {
    const luawe::FunctionCode& function = *program.functionAt(stop);
    u32 first = stop + 1;
    u32 last = first;
    for (const luawe::Loop loop : luawe::loopsOf(program, function)) {
        if (!loop.holds(stop)) continue;
        last = loop.last;
        if (program.code[last].op == Op::ForLoop && program.code[last].a == index) break;
        first = loop.first;
    }
    const auto isJoined = [&](u32 pc) {
        const u8 copy = program.code[pc].a;
        while (++pc < last && program.live[pc][copy]) {
            const luawe::Instruction& in = program.code[pc];
            if ((in.op == Op::Concat || in.op == Op::Interpolate) && in.b <= copy && copy <= in.c) return true;
        }
        return false;
    };
    for (u32 pc = first; pc < last; ++pc) {
        const bool reads = luawe::registersReadBy(&program.code[pc], program.functions)[index];
        if (reads && (program.code[pc].op != Op::Move || !isJoined(pc))) return true;
    }
    return false;
}

} // namespace

bool Merge::moveCursor(luawe::StoppedFrame& frame, u8 slot) const {
    const std::span<Value> loop = std::span(frame.registers).subspan(slot - 2, 3);
    if (loop[2].is(luawe::Tag::Marker)) {
        const u32 position = loop[2].payload();
        if (const auto table = data_.moves.find(loop[1].bits);
            table != data_.moves.end() && position >= luawe::Cursor::entries) {
            const u32 entry = position - luawe::Cursor::entries;
            if (entry > table->second.entries.size()) return false;
            loop[2] = Value(luawe::Tag::Marker, luawe::Cursor::entries + positionAfter(table->second.entries, entry));
            return true;
        }
        const auto list = relisted_.find(loop[1].bits);
        if (list == relisted_.end() || position > list->second.size()) return false;
        const u32 moved = positionAfter(list->second, position);
        loop[2] = Value(luawe::Tag::Marker, moved);
        // The loop's first variable is the item's position.
        if (slot + 1U < frame.registers.size() && frame.registers[slot + 1] == Value::number(position))
            frame.registers[slot + 1] = Value::number(std::max(moved, 1U));
        return true;
    }

    const Value counted = listCountedIn(tick, frame, slot - 2);
    const auto list = relisted_.find(counted.bits);
    const bool wasLent = loop[1].is(luawe::Tag::Table);
    u32 position = 0;
    if (list == relisted_.end() || loop[2] != Value::number(1) ||
        (!wasLent && loop[1] != Value::number(static_cast<double>(list->second.size()))) ||
        !luawe::toWhole(loop[0].asNumber() - (wasLent ? 1 : 0), position) || position > list->second.size())
        return false;
    const u32 moved = positionAfter(list->second, position);
    const bool isDeleted = position == 0 || list->second[position - 1] == unaligned;
    const bool needsItem = isDeleted && looksUpCounter(tick.vm.program, frame.pc, slot - 2);
    if (needsItem) {
        tick.requests.warnings.push_back(tick.vm.program.problemAt(frame.pc,
            "this loop was at an item that has been deleted, so the rest of that round reads the item beside it"));
    }
    // There is no item before the first, so the round borrows the next one's counter. ForLoop gives that back.
    const bool borrows = needsItem && moved == 0;
    loop[0] = Value::number(borrows ? 1 : moved);
    loop[1] = borrows ? counted : Value::number(static_cast<double>(tick.memory.items(counted).size()));
    return true;
}

void Merge::moveCursors() {
    for (const auto& [table, moves] : data_.moves) relisted_[table] = moves.items;
    for (const Value thread : relisted_.empty() ? std::vector<Value>() : saved.objects) {
        if (!thread.is(luawe::Tag::Thread)) continue;
        std::vector<luawe::StoppedFrame> frames = luawe::framesOf(tick.memory, tick.vm.program, thread);
        bool hasMoved = false;
        for (luawe::StoppedFrame& frame : frames) {
            if (!tick.vm.program.functionAt(frame.pc)) continue;
            for (const luawe::Register& each : luawe::registersNamedAt(tick.vm.program, frame.pc)) {
                if (each.holding.part == luawe::Holding::Loop + 2) hasMoved |= moveCursor(frame, each.slot);
            }
        }
        if (hasMoved) luawe::setFrames(tick.memory, tick.vm.program, thread, frames);
    }
}

void Merge::noteCountingLoops() {
    const luawe::Program& program = tick.vm.program;
    const luawe::FieldReader former = [&](Value table, Value key) {
        return data_.formerField(tick.memory, table, key);
    };
    for (const Value thread : saved.objects) {
        if (!thread.is(luawe::Tag::Thread)) continue;
        const std::vector<luawe::StoppedFrame> frames = luawe::framesOf(tick.memory, program, thread);
        for (size_t depth = 0; depth < frames.size(); ++depth) {
            for (const u32 prepare : numericLoopsAround(program, frames[depth].pc)) {
                const luawe::LoopHeader header = readLoopHeader(tick.memory, program, frames[depth], prepare, former);
                if (header.limit == frames[depth].registers[program.code[prepare].a + 1])
                    countingLoops_.push_back({thread, depth, identityOfLoop(program, prepare), header.start});
            }
        }
    }
}

void Merge::renewLimits() {
    const luawe::Program& program = tick.vm.program;
    for (const CountingLoop& loop : countingLoops_) {
        std::vector<luawe::StoppedFrame> frames = luawe::framesOf(tick.memory, program, loop.thread);
        if (loop.depth >= frames.size()) continue;
        luawe::StoppedFrame& frame = frames[loop.depth];
        for (const u32 prepare : numericLoopsAround(program, frame.pc)) {
            if (identityOfLoop(program, prepare) != loop.identity) continue;
            bool readsPlay = false;
            const luawe::LoopHeader header = readLoopHeader(
                tick.memory, program, frame, prepare, [&](Value table, Value key) {
                    readsPlay |= key.is(luawe::Tag::String) && constructors.changing.contains(tick.memory.text(key));
                    return tick.memory.get(table, key);
                });
            const std::span<Value> own = std::span(frame.registers).subspan(program.code[prepare].a, 3);
            // From another start or by another step, the counter would not mean the same.
            if (!header.limit || !header.limit->isNumber() || !own[1].isNumber() || header.limit == own[1] ||
                header.start != loop.start || header.step != own[2])
                continue;
            if (readsPlay || outrunsTable(tick.memory, program, frame, prepare, own[1], *header.limit)) continue;
            own[1] = *header.limit;
            luawe::setFrames(tick.memory, program, loop.thread, frames);
        }
    }
}

/// A number that play keeps may be a position or a count, such as a level, and nothing says which. So it stays.
void Merge::warnOfMovedPositions(const luawe::GameReader& now) {
    std::unordered_set<u64> warned;
    for (const luawe::Lookup& lookup : constructors.lookups) {
        const Value list = luawe::Evaluation{tick.vm, now}.of(lookup.list).value_or(Value());
        const auto merged = relisted_.find(list.bits);
        const auto ofData = data_.moves.find(list.bits);
        const Alignment* moves = merged != relisted_.end()     ? &merged->second
                                 : ofData != data_.moves.end() ? &ofData->second.items
                                                               : nullptr;
        if (!moves || *moves == unchanged(moves->size()) || !warned.insert(list.bits).second) continue;
        Diagnostic& warning = tick.requests.warnings.emplace_back(
            tick.vm.program.scripts[lookup.place.file].source.problem(lookup.place.declaredAt,
                "items of this list have moved or gone, so a position that a save holds may "
                "mean another item, or none"));
        warning.notes.emplace_back("add new items at the end, or convert the position in game.updated");
    }
}

} // namespace clew::update
