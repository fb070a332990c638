// The instructions of `for` loops.

#include "luawe/jit/translate/translator.h"

namespace clew::luawe::jit {

/// Of doubles. The step is a constant, or has been tested.
Condition Translator::isInRange(Temp index, Temp last, Temp step) {
    const bool rises = ir_.truthOf({Relation::Less, ir_.number(0), step}) == true;
    return {Relation::AtMost, rises ? index : last, rises ? last : index};
}

bool Translator::forPrepare() {
    const Operand index = read(in_.a, numberType);
    const Operand last = read(in_.a + 1, numberType);
    const Operand step = read(in_.a + 2, numberType);
    if (!index.isNumber() || !last.isNumber() || !step.isNumber()) return false;
    const u32 next = frame_->pc + 1;
    for (const bool rises : {true, false}) {
        Fork fork(*this);
        fork.require({Relation::Less, ir_.number(0), numberOf(step), rises});
        branch(!isInRange(numberOf(index), numberOf(last), numberOf(step)), next + in_.d, next);
        fork.otherwise();
    }
    exit(Exit::Reason::Guess);
    return true;
}

bool Translator::forLoop() {
    const u32 next = frame_->pc + 1;
    const u32 first = next + in_.d;
    const Operand index = read(in_.a, numberType);
    const Operand last = read(in_.a + 1, numberType);
    Operand step = read(in_.a + 2, numberType);
    if (!index.isNumber() || !last.isNumber() || !step.isNumber()) return false;
    // Where the region began inside the loop, the step is likely to be what the code before it says.
    const Instruction& before = program_.code[first - 2];
    if (!ir_.bitsOf(step.temp()) && before.op == Op::Load && before.a == in_.a + 2 &&
        program_.constants[before.d].isNumber() && program_.constants[before.d].asNumber() != 0) {
        const Operand written = constant(program_.constants[before.d]);
        guard({Relation::Equal, numberOf(step), numberOf(written)});
        slot(slotOf(in_.a + 2)).value = step = written;
    }
    reserveWork(1);

    const auto goRound = [&](Condition goesOn, const Operand& stepped) {
        branchOut(!goesOn, next);
        spend();
        write(in_.a, stepped);
        jumpTo(first);
    };
    const std::optional<u64> stride = step.kind == Kind::Whole ? ir_.bitsOf(step.temp()) : std::nullopt;
    if (stride && !seen_->has(Feedback::Fraction)) {
        // All three are kept small enough for no sum to overflow.
        const auto small = [&](const Operand& value, Code rounding) {
            const Temp number = ir_.operate(rounding, numberOf(value));
            const Temp whole = ir_.convert(Code::Truncate, Rep::I32, number);
            if (value.kind == Kind::Whole)
                guard({Relation::Below, ir_.plus(whole, 1 << 30), ir_.int32(1U << 31)});
            else
                guard({Relation::Less, ir_.operate(Code::Abs, number), ir_.number(0x1p30)});
            return whole;
        };
        const bool rises = static_cast<i32>(*stride) > 0;
        const Temp limit = small(last, rises ? Code::Floor : Code::Ceil);
        const Temp now = index.kind == Kind::Whole ? index.temp() : small(index, Code::Floor);
        guard({Relation::Equal, ir_.convert(Code::FromSigned, Rep::F64, now), numberOf(index)});
        const Temp stepped = ir_.operate(Code::Add, now, step.temp());
        goRound({Relation::AtMost, rises ? stepped : limit, rises ? limit : stepped}, Operand::whole(stepped));
        return true;
    }
    const Temp stepped = ir_.operate(Code::Add, numberOf(index), numberOf(step));
    for (const bool rises : {true, false}) {
        Fork fork(*this);
        fork.require({Relation::Less, ir_.number(0), numberOf(step), rises});
        goRound(isInRange(stepped, numberOf(last), numberOf(step)), Operand::number(stepped));
        fork.otherwise();
    }
    exit(Exit::Reason::Guess);
    return true;
}

bool Translator::eachPrepare() {
    const Operand subject = knownNative(read(in_.a, seen_->a));
    const std::optional<u64> native = subject.is(Tag::Native) ? ir_.bitsOf(subject.temp()) : std::nullopt;
    const bool asItems = native == program_.known.nextItem.payload();
    Operand table = subject;
    if (subject.is(Tag::Table) && !seen_->has(Feedback::Metatable)) {
        guard(equals(tableMember(subject.temp(), offsetof(Table, metatable)), 0));
    } else if (asItems || native == program_.known.next.payload()) {
        table = read(in_.a + 1, tableType);
        const Operand control = read(in_.a + 2);
        if (!table.is(Tag::Table) || control != constant(asItems ? Value::realNumber(0) : Value())) return false;
    } else if (!subject.is(Tag::Closure) && !subject.is(Tag::Bound)) {
        return false;
    }
    if (table.is(Tag::Table)) {
        write(in_.a, constant(Value(Tag::Marker, asItems)));
        write(in_.a + 1, table);
        write(in_.a + 2, constant(Value(Tag::Marker, 0)));
    }
    jumpTo(frame_->pc + 1 + in_.d);
    return true;
}

void Translator::nextRound(Temp cursor, const Operand& key, const Operand& value) {
    spend();
    write(in_.a + 2, Operand::tagged(Tag::Marker, cursor));
    write(in_.a + 3, key);
    write(in_.a + 4, value);
    for (int i = 2; i < in_.c; ++i) write(in_.a + 3 + i, constant({}));
    jumpTo(frame_->pc + 1 + in_.d);
}

bool Translator::eachLoop() {
    const Operand mode = read(in_.a, seen_->a);
    if (mode.kind == Kind::Any) return false;
    if (!mode.is(Tag::Marker)) {
        const std::array state = {mode, read(in_.a + 1), read(in_.a + 2)};
        for (int i = 0; i < 3; ++i) write(in_.a + 3 + i, state[i]);
        return true;
    }
    const Operand subject = read(in_.a + 1, tableType);
    const Operand marker = read(in_.a + 2, typesOf(Tag::Marker));
    if (!subject.is(Tag::Table) || !marker.is(Tag::Marker)) return false;
    const Temp table = subject.temp();
    const Temp cursor = marker.temp();
    const Temp stepped = ir_.plus(cursor, 1);
    const u32 after = frame_->pc + 3;
    const Condition isItem{Relation::Below, cursor, tableMember(table, offsetof(Table, length))};
    const Temp used = tableMember(table, offsetof(Table, used));
    reserveWork(1);

    const bool stops = ir_.bitsOf(mode.temp()).value_or(seen_->has(Feedback::Stops)) != 0;
    if (!seen_->has(Feedback::Holes) && (stops || !seen_->has(Feedback::Keyed))) {
        guard(stops ? !equals(mode.temp(), 0) : equals(used, 0));
        branchOut(!isItem, after, 1);
        if (!state_.isAlive) return true;
        nextRound(
            stepped, Operand::whole(stepped), loadPresent(itemAddress(table, cursor), alias::item, seen_->result));
        return true;
    }

    if (seen_->has(Feedback::Item)) {
        Fork fork(*this);
        fork.require(isItem);
        fork.require(isPresent(itemAddress(table, cursor)));
        nextRound(stepped, Operand::whole(stepped), loadValue(itemAddress(table, cursor), uncached, seen_->result));
        fork.otherwise();
    }
    if (seen_->has(Feedback::Keyed)) {
        const Temp position = ir_.plus(cursor, Cursor::entries);
        Fork fork(*this);
        fork.require(equals(mode.temp(), 0));
        fork.require({Relation::Below, position, used});
        const Temp entries = tableMember(table, offsetof(Table, entries));
        const Address entry = inHeap(ir_.addScaled(entries, ir_.operate(Code::Add, position, position), 3));
        fork.require(isPresent(entry + offsetof(Entry, value)));
        const Operand key = loadValue(entry + offsetof(Entry, key), uncached, seen_->c);
        nextRound(stepped, key, loadValue(entry + offsetof(Entry, value), uncached, seen_->result));
        fork.otherwise();
    }

    const Temp answer = ir_.call({Runtime::advance, Effect::Some, uncached}, {machineTemp, table, cursor, mode.temp()});
    const auto countHoles = [&] {
        const Temp work = ir_.convert(Code::Extend, Rep::I64, ir_.operate(Code::ShiftRight, answer, ir_.int32(1)));
        ir_.add({.code = Code::Spend, .in = {work}});
        state_.credit = 1;
    };
    Fork fork(*this);
    fork.require({Relation::SharesBits, answer, ir_.int32(1)});
    const Address pair = inMachine(offsetof(Machine, pair_));
    const Types keys = seen_->c | (seen_->has(Feedback::Item | Feedback::Holes) ? numberType : 0);
    const Operand key = loadValue(pair + offsetof(Entry, key), uncached, keys);
    const Operand value = loadValue(pair + offsetof(Entry, value), uncached, seen_->result);
    countHoles();
    nextRound(ir_.load(Rep::I32, inMachine(offsetof(Machine, cursor_)), uncached), key, value);
    fork.otherwise();
    countHoles();
    spend();
    jumpTo(after);
    return true;
}

} // namespace clew::luawe::jit
