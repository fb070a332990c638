#include "luawe/jit/translate/translator.h"

#include "core/strings.h"

namespace clew::luawe::jit {
namespace {

// The last word of a Table is read and written whole.
constexpr size_t flagsWord = offsetof(Table, roomCode);
// Table's bit-fields follow `indexHint`, from the lowest bit on every target.
constexpr u32 frozenFlag = 1U << 8 * (offsetof(Table, indexHint) + 1 - flagsWord);
constexpr u32 wholeKeysFlag = frozenFlag << 1;
constexpr u32 firstOrigin = wholeKeysFlag << 1;

Aliases aliasOfMember(size_t member) {
    if (member == offsetof(Table, metatable)) return alias::metatable;
    return member < offsetof(Table, entries) ? alias::array : alias::shape;
}

/// Whether it is an allocation. The collector has not run since, and so has not scanned it.
bool isFresh(const Node& table) { return table.code == Code::CallIf; }

} // namespace

Temp Translator::tableMember(Temp table, size_t member) {
    return ir_.load(Rep::I32, inHeap(table, member), aliasOfMember(member));
}

void Translator::guardWritable(Temp table) {
    guard({Relation::SharesBits, tableMember(table, flagsWord), ir_.int32(frozenFlag), false});
}

/// For each place where a key has been, if it is there, `use` finishes the instruction with the address of its value.
template <class Use>
void Translator::atPositions(Temp table, Value key, const Positions& positions, bool mustBeThere, Use use) {
    for (size_t i = 0; i < positions.seen.size() && positions.seen[i] != 0 && !positions.varies(); ++i) {
        const u32 position = positions.seen[i] - 1U;
        const bool isLast = mustBeThere && (i + 1 == positions.seen.size() || positions.seen[i + 1] == 0);
        const Address entry = inHeap(tableMember(table, offsetof(Table, entries)), position * sizeof(Entry));
        const Condition isUsed{Relation::Below, ir_.int32(position), tableMember(table, offsetof(Table, used))};
        Fork fork(*this);
        const auto require = [&](Condition condition) { isLast ? guard(condition) : fork.require(condition); };
        require(isUsed);
        require(equals(ir_.load(Rep::I64, entry + offsetof(Entry, key), alias::shape), key.bits));
        use(entry + offsetof(Entry, value));
        jumpTo(frame_->pc + 1);
        fork.otherwise();
    }
}

/// As Runtime::locateField.
Temp Translator::locateField(Temp table, Value key) {
    const Condition mayHave{
        Relation::SharesBits, tableMember(table, offsetof(Table, filter)), ir_.int32(Table::filterBit(key))};
    return ir_.callIf(mayHave, ir_.int32(0), {Runtime::locateField, Effect::None, alias::shape},
        {machineTemp, table, ir_.int32(key.payload())});
}

/// What a table's metatable has under a name. There must be both.
Operand Translator::metaField(Temp table, Meta meta, const Positions& positions, Types seen) {
    const Value key = keyOf(meta);
    const Temp metatable = tableMember(table, offsetof(Table, metatable));
    guard(!equals(metatable, 0));
    if (positions.isEmpty() || positions.varies() || positions.seen[1] != 0)
        return loadValue(inHeap(locateField(metatable, key)), alias::field(key), seen);
    const u32 position = positions.seen[0] - 1U;
    guard({Relation::Below, ir_.int32(position), tableMember(metatable, offsetof(Table, used))});
    const Address entry = inHeap(tableMember(metatable, offsetof(Table, entries)), position * sizeof(Entry));
    guard(equals(ir_.load(Rep::I64, entry + offsetof(Entry, key), alias::shape), key.bits));
    return loadValue(entry + offsetof(Entry, value), alias::field(key), seen);
}

void Translator::giveField(const Operand& object, const Operand& value) {
    write(in_.a, value);
    if (in_.op == Op::Method) write(in_.a + 1, object);
}

bool Translator::getField() {
    const Value key = program_.constants[in_.d];
    const Operand object = read(in_.b, seen_->b);
    const std::string_view name = program_.start.text(key);
    if (object.isVector() && name.size() == 1 && toLower(name[0]) >= 'x' && toLower(name[0]) <= 'z') {
        giveField(
            object, Operand::number(ir_.convert(Code::Widen, Rep::F64, floatsOf(object)[toLower(name[0]) - 'x'])));
        return true;
    }
    const std::optional<u64> offset = object.is(Tag::Table) ? ir_.bitsOf(object.temp()) : std::nullopt;
    if (object.is(Tag::String) || offset) {
        const Value table = offset ? Value(Tag::Table, static_cast<u32>(*offset)) : program_.known.strings;
        const Value value = program_.start.get(table, key);
        if (!value.isNil()) giveField(object, constant(value));
        return !value.isNil();
    }
    if (object.kind == Kind::Any && seen_->b == handleType) return getOfHandle(object, key);
    if (!object.is(Tag::Table)) return false;
    getTableField(object, key);
    return true;
}

void Translator::getTableField(const Operand& object, Value key) {
    const Aliases from = alias::field(key);
    const Types seen = seen_->result;
    const auto varies = [](const Feedback::Level& level) { return level.key.varies() || level.index.varies(); };
    if (seen_->has(Feedback::Keyed) || std::ranges::any_of(seen_->levels, varies)) {
        const Temp place = ir_.call({Runtime::locateInherited, Effect::None, alias::tables},
            {machineTemp, object.temp(), ir_.int32(key.payload())});
        guard(!equals(place, Runtime::refused));
        return giveField(object, loadValue(inHeap(place), from, seen));
    }
    Temp table = object.temp();
    for (const Feedback::Level& level : seen_->levels) {
        const bool goesOn = !level.index.isEmpty();
        atPositions(table, key, level.key, !goesOn && !level.ends,
            [&](Address place) { giveField(object, loadPresent(place, from, seen)); });
        if (!state_.isAlive || (!goesOn && !level.ends)) break;
        guard(equals(locateField(table, key), 0));
        if (level.ends) {
            const Condition isLast = equals(tableMember(table, offsetof(Table, metatable)), 0);
            Fork fork(*this);
            goesOn ? fork.require(isLast) : guard(isLast);
            giveField(object, constant({}));
            jumpTo(frame_->pc + 1);
            fork.otherwise();
        }
        if (!state_.isAlive) break;
        const Operand next = metaField(table, Meta::Index, level.index, tableType);
        if (!next.is(Tag::Table)) break;
        table = next.temp();
    }
    exit(Exit::Reason::Guess);
}

bool Translator::setField() {
    const Value key = program_.constants[in_.d];
    const Operand object = read(in_.b, seen_->b);
    if (object.kind == Kind::Any && seen_->b == handleType) return setOfHandle(object, key);
    if (!object.is(Tag::Table)) return false;
    const Operand value = readStorable(in_.a, seen_->a);
    const bool reshapes = seen_->has(Feedback::Reshapes);
    const auto replace = [&](Address place) {
        guardWritable(object.temp());
        const u16 known = ir_.noteAt(place);
        guard(known ? !isNil(noted_[known]) : isPresent(place));
        barrier(value);
        storeValue(place, value, alias::field(key), alias::field(key));
    };
    const Positions& positions = seen_->levels[0].key;
    if (!reshapes && (positions.isEmpty() || positions.varies()))
        replace(inHeap(locateField(object.temp(), key)));
    else if (!reshapes)
        atPositions(object.temp(), key, positions, true, replace);
    else
        assignByRuntime(object.temp(), constant(key), value);
    return true;
}

void Translator::assignByRuntime(Temp table, const Operand& key, const Operand& value) {
    const Temp bits = bitsOf(value);
    const Temp answer = key.is(Tag::String) ? ir_.call({Runtime::assignField, Effect::MovesHeap, uncached},
                                                  {machineTemp, table, key.temp(), bits})
                                            : ir_.call({Runtime::assign, Effect::MovesHeap, uncached},
                                                  {machineTemp, table, bitsOf(key), bits});
    guard(equals(answer, 0));
    ir_.forget(alias::tables & ~alias::metatable);
}

/// The table is being made, so nothing else is known to be it.
bool Translator::initField() {
    const Value key = program_.constants[in_.d];
    const Operand object = read(in_.b, seen_->b);
    if (!object.is(Tag::Table)) return false;
    const Operand value = readStorable(in_.a, seen_->a);
    const Temp table = object.temp();
    const Temp used = tableMember(table, offsetof(Table, used));
    const Temp flags = tableMember(table, flagsWord);
    const Temp room = ir_.operate(Code::And, flags, ir_.int32(0xFF | frozenFlag));
    if (seen_->has(Feedback::Reshapes)) {
        assignByRuntime(table, constant(key), value);
        return true;
    }
    guard({Relation::Below, used, room});
    guard({Relation::Below, room, ir_.int32(Table::scanLimit + 1)});
    guard(!isNil(value));
    if (!isFresh(ir_[table])) barrier(value);
    const Address entry = inHeap(
        ir_.addScaled(tableMember(table, offsetof(Table, entries)), ir_.operate(Code::Add, used, used), 3));
    const Temp filter = ir_.operate(
        Code::Or, tableMember(table, offsetof(Table, filter)), ir_.int32(Table::filterBit(key)));
    ir_.store(entry + offsetof(Entry, key), ir_.constant(Rep::I64, key.bits), alias::shape, 0);
    storeValue(entry + offsetof(Entry, value), value, alias::field(key), 0);
    ir_.store(inHeap(table, offsetof(Table, used)), ir_.plus(used, 1), alias::shape, 0);
    ir_.store(inHeap(table, offsetof(Table, filter)), filter, alias::shape, 0);
    return true;
}

/// Where a key would be in an array, if it has always been whole.
std::optional<Temp> Translator::positionOf(const Operand& key) {
    if (key.kind == Kind::Whole) return ir_.plus(key.temp(), -1);
    if (!key.isNumber() || seen_->has(Feedback::Fraction)) return std::nullopt;
    return ir_.plus(wholeOf(key.temp()), -1);
}

Address Translator::itemAddress(Temp table, Temp position) {
    return inHeap(ir_.addScaled(tableMember(table, offsetof(Table, array)), position, 3));
}

bool Translator::getIndex() {
    const Operand object = read(in_.b, seen_->b);
    if (!object.is(Tag::Table)) return false;
    const Temp table = object.temp();
    const Operand key = in_.op == Op::GetItem ? constant(Value::realNumber(in_.d + 1)) : read(in_.c, seen_->c);
    const std::optional<Temp> position = seen_->has(Feedback::Item) ? positionOf(key) : std::nullopt;
    const Condition isItem = position
                                 ? Condition{Relation::Below, *position, tableMember(table, offsetof(Table, length))}
                                 : always(false);
    Operand value;
    if (position && !seen_->has(Feedback::Keyed)) {
        guard(isItem);
        value = loadValue(itemAddress(table, *position), alias::item, seen_->result);
    } else {
        const Temp item = position ? itemAddress(table, *position).offset : 0;
        const Callee locate(Runtime::locate, Effect::None, alias::shape | alias::array);
        const Temp place = ir_.callIf(!isItem, item, locate, {machineTemp, table, bitsOf(storable(key))});
        value = loadValue(inHeap(place), alias::item | alias::fields, seen_->result);
    }
    if (ir_.truthOf(isNil(value)) != false) {
        const Temp metatable = tableMember(table, offsetof(Table, metatable));
        if (!seen_->has(Feedback::Metatable))
            guard(equals(metatable, 0));
        else if (!(seen_->result & nilType))
            guard(!isNil(value));
        else
            guard(equals(
                ir_.callIf(!equals(metatable, 0), ir_.int32(0), {Runtime::locateField, Effect::None, alias::shape},
                    {machineTemp, metatable, ir_.int32(keyOf(Meta::Index).payload())}),
                0));
    }
    write(in_.a, value);
    return true;
}

/// And Append.
bool Translator::setIndex() {
    const Operand object = read(in_.b, seen_->b);
    if (!object.is(Tag::Table)) return false;
    const Temp table = object.temp();
    if (in_.op == Op::Append) {
        append(table, readStorable(in_.c, seen_->c));
        return true;
    }
    const Operand value = readStorable(in_.a, seen_->a);
    const Operand key = in_.op == Op::SetItem ? constant(Value::realNumber(in_.d + 1)) : read(in_.c, seen_->c);
    const std::optional<Temp> position = seen_->has(Feedback::Item | Feedback::Appends) ? positionOf(key)
                                                                                        : std::nullopt;
    const bool isIrregular = !position || seen_->has(Feedback::Keyed | Feedback::Reshapes);
    const Temp count = tableMember(table, offsetof(Table, length));
    if (position && seen_->has(Feedback::Item)) {
        guardWritable(table);
        const bool isLast = !isIrregular && !seen_->has(Feedback::Appends);
        Fork fork(*this);
        const auto require = [&](Condition condition) { isLast ? guard(condition) : fork.require(condition); };
        require({Relation::Below, *position, count});
        require(!isNil(value));
        const Address place = itemAddress(table, *position);
        if (seen_->has(Feedback::Metatable))
            require(isPresent(place));
        else
            require(equals(tableMember(table, offsetof(Table, metatable)), 0));
        barrier(value);
        storeValue(place, value, alias::item, alias::item);
        jumpTo(frame_->pc + 1);
        fork.otherwise();
    }
    if (!state_.isAlive) return true;
    if (isIrregular || seen_->has(Feedback::Metatable)) {
        assignByRuntime(table, storable(key), value);
        return true;
    }
    guard({Relation::Equal, *position, count});
    guard(equals(tableMember(table, offsetof(Table, metatable)), 0));
    append(table, value);
    return true;
}

void Translator::append(Temp table, const Operand& value) {
    guard({Relation::SharesBits, tableMember(table, flagsWord), ir_.int32(frozenFlag | wholeKeysFlag), false});
    guard(!isNil(value));
    const Temp count = tableMember(table, offsetof(Table, length));
    const Temp usual = tableMember(table, offsetof(Table, array));
    const Condition hasRoom{Relation::Below, count, tableMember(table, offsetof(Table, arrayRoom))};
    const Temp array = ir_.callIf(
        !hasRoom, usual, {Runtime::growArray, Effect::MovesHeap, uncached}, {machineTemp, table});
    guard(!equals(array, Runtime::refused), Exit::Reason::Routine);
    barrier(value);
    ir_.store(inHeap(table, offsetof(Table, length)), ir_.plus(count, 1), alias::array, alias::array);
    storeValue(inHeap(ir_.addScaled(array, count, 3)), value, alias::item, alias::item);
}

/// How many fields the code that follows has been seen to add, as a constructor does to an empty table.
u32 Translator::fieldsToCome() const {
    constexpr u32 lookAhead = 48;
    u32 count = 0;
    for (u32 pc = frame_->pc + 1; pc < std::min(frame_->function->end, frame_->pc + lookAhead); ++pc) {
        const Instruction& in = program_.code[pc];
        // setmetatable gives it back in the register below.
        count += in.op == Op::SetField && (in.b == in_.a || in.b + 1 == in_.a) && feedback_[pc].has(Feedback::Reshapes);
    }
    return std::min(count, Table::scanLimit);
}

bool Translator::newTable() {
    const u32 entries = in_.b == 0 && NewTable::items(in_) == 0 ? fieldsToCome() : in_.b;
    const u32 items = (NewTable::items(in_) + 1) & ~1U;
    const u32 entryBytes = entries * sizeof(Entry);
    const u32 bytes = sizeof(Table) + entryBytes + items * sizeof(Value);
    if (entries > Table::scanLimit || items > 16 || bytes > Heap::largestSmall) return false;
    const Temp table = allocate(bytes);
    const Temp zero = ir_.int32(0);
    const auto set = [&](size_t member, Temp value) {
        ir_.store(inHeap(table, member), value, aliasOfMember(member), 0);
    };
    set(offsetof(Table, array), items ? ir_.plus(table, sizeof(Table) + entryBytes) : zero);
    set(offsetof(Table, length), zero);
    set(offsetof(Table, arrayRoom), ir_.int32(items));
    set(offsetof(Table, entries), entries ? ir_.plus(table, sizeof(Table)) : zero);
    set(offsetof(Table, used), zero);
    set(offsetof(Table, metatable), zero);
    set(offsetof(Table, filter), zero);
    set(flagsWord, ir_.int32(entries + NewTable::origin(in_) * firstOrigin));
    write(in_.a, Operand::tagged(Tag::Table, table));
    return true;
}

/// Like initField, it is for a table that is being made.
bool Translator::setList() {
    const Operand object = read(in_.a, seen_->a);
    const std::optional<int> count = listLength(in_.b, in_.c);
    if (!object.is(Tag::Table) || !count || *count == 0 || in_.c == 0 || seen_->has(Feedback::Holes)) return false;
    const Temp table = object.temp();
    std::vector<Operand> values;
    for (int i = 0; i < *count; ++i) values.push_back(readStorable(in_.b + i));
    const u32 end = in_.d + *count;
    guard(equals(tableMember(table, offsetof(Table, length)), in_.d));
    guard({Relation::Below, tableMember(table, offsetof(Table, arrayRoom)), ir_.int32(end), false});
    guard({Relation::SharesBits, tableMember(table, flagsWord), ir_.int32(frozenFlag | wholeKeysFlag), false});
    guard(!isNil(values.back()));
    for (int i = 0; i < *count; ++i) {
        if (!isFresh(ir_[table])) barrier(values[i]);
        storeValue(itemAddress(table, ir_.int32(in_.d + i)), values[i], alias::item, 0);
    }
    ir_.store(inHeap(table, offsetof(Table, length)), ir_.int32(end), alias::array, 0);
    return true;
}

bool Translator::length() {
    const Operand object = read(in_.b, seen_->b);
    if (object.is(Tag::String)) {
        write(in_.a, Operand::whole(ir_.load(Rep::I32, inHeap(object.temp(), offsetof(String, length)), alias::fixed)));
        return true;
    }
    if (!object.is(Tag::Table)) return false;
    const Temp metatable = tableMember(object.temp(), offsetof(Table, metatable));
    if (seen_->has(Feedback::Metatable)) {
        guard(!equals(metatable, 0));
        guard(equals(locateField(metatable, keyOf(Meta::Len)), 0));
    } else {
        guard(equals(metatable, 0));
    }
    write(in_.a, Operand::whole(tableMember(object.temp(), offsetof(Table, length))));
    return true;
}

} // namespace clew::luawe::jit
