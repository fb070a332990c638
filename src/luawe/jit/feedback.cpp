#include "luawe/jit/feedback.h"

#include "core/bytes/hash.h"

namespace clew::luawe::jit {
namespace {

/// One instruction, about to run.
struct Sighting {
    Feedback& seen;
    const Memory& memory;
    Host& host;

    [[nodiscard]] const Table& tableOf(Value value) const { return memory.object<Table>(value); }

    /// Notes where a key is, and gives its value.
    Value find(Positions& positions, const Table& table, Value key) const {
        const Entry* entry = memory.findEntry(table, key);
        if (!entry || entry->value.isNil()) {
            if (entry) positions.add(Positions::varied);
            return {};
        }
        positions.add(entry - memory.entries(table).data());
        return entry->value;
    }

    void target(Value function) const {
        if (!function.is(Tag::Closure) && !function.is(Tag::Native)) return;
        const u32 own = 1 + (function.is(Tag::Native) ? function.payload() : memory.object<Closure>(function).entry);
        const auto place = std::ranges::find_if(seen.targets, [&](u32 each) { return each == 0 || each == own; });
        if (place == seen.targets.end())
            seen.flags |= Feedback::ManyTargets;
        else
            *place = own;
    }

    void handle(Value object, bool hasShortcut) const {
        Records records;
        host.showRecords(records);
        seen.flags |= records.kinds && records.kinds[object.asHandle().kind] ? Feedback::Record : Feedback::OtherHandle;
        if (!hasShortcut) seen.flags |= Feedback::Generic;
    }

    void readField(Value object, Value key) const {
        u8 hint = 0;
        if (object.isHandle()) return handle(object, !host.peek(object, key, hint).isNil());
        if (!object.is(Tag::Table)) return;
        for (Feedback::Level& level : seen.levels) {
            if (!object.is(Tag::Table)) break;
            const Table& table = tableOf(object);
            if (!find(level.key, table, key).isNil()) return;
            level.ends |= table.metatable == 0;
            if (table.metatable == 0) return;
            object = find(level.index, tableOf(memory.metatableOf(object)), keyOf(Meta::Index));
            if (object.isNil()) {
                level.index.add(Positions::varied);
                return;
            }
        }
        seen.flags |= object.is(Tag::Table) ? Feedback::Keyed : Feedback::Generic;
    }

    void writeField(Value object, Value key) const {
        if (object.isHandle()) return handle(object, true);
        if (!object.is(Tag::Table)) return;
        const bool isNew = find(seen.levels[0].key, tableOf(object), key).isNil();
        if (isNew) seen.flags |= Feedback::Reshapes;
        if (isNew && !memory.metamethod(object, Meta::NewIndex).isNil()) seen.flags |= Feedback::Generic;
    }

    /// `written` is null for a read.
    void index(Value object, Value key, const Value* written) const {
        if (!object.is(Tag::Table)) return;
        const Table& table = tableOf(object);
        u32 whole = 0;
        const bool isWhole = toWhole(key.asNumber(), whole);
        const bool isItem = isWhole && whole - 1 < table.length;
        const bool appends = written && isWhole && whole - 1 == table.length && !table.wholeKeys && !written->isNil();
        const bool isAbsent = memory.get(object, key).isNil();
        seen.flags |= isItem ? Feedback::Item : appends ? Feedback::Appends : Feedback::Keyed;
        if (key.isNumber() && !(isWhole && whole < 1U << 31) && !toWhole(-key.asNumber(), whole))
            seen.flags |= Feedback::Fraction;
        if (table.metatable != 0) seen.flags |= Feedback::Metatable;
        if (written && (written->isNil() || (isAbsent && !appends && (!isItem || table.metatable != 0))))
            seen.flags |= Feedback::Reshapes;
        if (isAbsent && !memory.metamethod(object, written ? Meta::NewIndex : Meta::Index).isNil())
            seen.flags |= Feedback::Generic;
    }

    void arithmetic(Meta meta, Value first, Value second) const {
        const Value metatable = memory.metatableOf(first.is(Tag::Table) ? first : second);
        if (metatable.isNil()) return;
        const Value handler = find(seen.levels[0].key, tableOf(metatable), keyOf(meta));
        target(handler);
        if (!handler.is(Tag::Closure)) seen.flags |= Feedback::Generic;
    }

    void countedLoop(const Value* loop) const {
        const auto isSmall = [](Value value) { return std::fabs(value.asNumber()) < 0x1p30; };
        const auto isWhole = [&](Value value) {
            return isSmall(value) && value.asNumber() == std::floor(value.asNumber());
        };
        if (!isWhole(loop[0]) || !isSmall(loop[1]) || !isWhole(loop[2])) seen.flags |= Feedback::Fraction;
    }

    void eachStep(const Value* state) const {
        if (!state[0].is(Tag::Marker) || !state[1].is(Tag::Table)) return;
        const Table& table = tableOf(state[1]);
        const u32 from = state[2].payload();
        const bool stops = state[0].payload() != 0;
        if (stops) seen.flags |= Feedback::Stops;
        Cursor cursor{from};
        Entry pair;
        if (from < table.length) {
            pair.value = memory.items(table)[from];
            seen.flags |= pair.value.isNil() ? Feedback::Holes : Feedback::Item;
        }
        if (!stops && pair.value.isNil() && table.used > 0) seen.flags |= Feedback::Keyed;
        if (pair.value.isNil() && (stops || !memory.next(table, cursor, pair))) return;
        if (cursor.position > Cursor::entries) seen.c |= typesOf(pair.key);
        seen.result |= typesOf(pair.value);
    }
};

} // namespace

void Positions::add(size_t position) {
    const auto place = std::ranges::find_if(seen, [&](u8 each) { return each == 0 || each == position + 1; });
    if (varies() || position + 1 >= varied || place == seen.end())
        seen = {varied, 0};
    else
        *place = static_cast<u8>(position + 1);
}

u64 Feedback::hash() const {
    static_assert(std::has_unique_object_representations_v<Feedback>);
    Feedback seen = *this;
    seen.flags &= ~Waits;
    return hashBytes({reinterpret_cast<const char*>(&seen), sizeof seen});
}

void Profiler::watch(Feedback* all, const Program& program, const Memory& memory, Host& host, const Instruction* pc,
    const Value* registers, const Value* top) {
    const Instruction& in = *pc;
    const Value* r = registers;
    Feedback& seen = all[program.positionOf(pc)];
    if (last_ && last_ + 1 == pc && lastRegisters_ == r && (operandsOf(last_->op) & SetsA))
        all[program.positionOf(last_)].result |= typesOf(r[last_->a]);
    last_ = pc;
    lastRegisters_ = r;

    const unsigned operands = operandsOf(in.op);
    const Value k = operands & ConstantD ? program.constants[in.d] : Value();
    seen.flags |= Feedback::Reached;
    if ((operands & ReadsA) || in.op == Op::Call || (in.op >= Op::ForPrepare && in.op <= Op::EachLoop))
        seen.a |= typesOf(r[in.a]);
    if (operands & ReadsB) seen.b |= typesOf(r[in.b]);
    if (operands & ReadsC) seen.c |= typesOf(r[in.c]);
    if (takesOpenList(in)) {
        const auto count = static_cast<u16>(std::clamp<ptrdiff_t>(top - r, 0, 1000) + 1);
        if (seen.count == 0) seen.count = count;
        if (seen.count != count) seen.flags |= Feedback::ManyCounts;
    }

    const Sighting sighting{seen, memory, host};
    switch (in.op) {
    case Op::GetField:
    case Op::Method: return sighting.readField(r[in.b], k);
    case Op::SetField: return sighting.writeField(r[in.b], k);
    case Op::InitField:
        if (r[in.a].isNil() || !r[in.b].is(Tag::Table) || sighting.tableOf(r[in.b]).roomCode > Table::scanLimit)
            seen.flags |= Feedback::Reshapes;
        return;
    case Op::SetList:
        if (in.c > 1 && r[in.b + in.c - 2].isNil()) seen.flags |= Feedback::Holes;
        return;
    case Op::GetIndex: return sighting.index(r[in.b], r[in.c], nullptr);
    case Op::GetItem: return sighting.index(r[in.b], Value::realNumber(in.d + 1), nullptr);
    case Op::SetIndex: return sighting.index(r[in.b], r[in.c], &r[in.a]);
    case Op::SetItem: return sighting.index(r[in.b], Value::realNumber(in.d + 1), &r[in.a]);
    case Op::Call: return sighting.target(r[in.a]);
    case Op::ForLoop: return sighting.countedLoop(r + in.a);
    case Op::EachLoop: return sighting.eachStep(r + in.a);
    case Op::EachPrepare: sighting.target(r[in.a]); [[fallthrough]];
    case Op::Length:
        if (!memory.metatableOf(r[in.op == Op::Length ? in.b : in.a]).isNil()) seen.flags |= Feedback::Metatable;
        return;
    default:
        if (in.op >= Op::Add && in.op <= Op::Negate)
            sighting.arithmetic(metaOf(in.op), r[in.b], operands & ReadsC ? r[in.c] : Value());
    }
}

} // namespace clew::luawe::jit
