#include "luawe/library/library.h"

namespace clew::luawe {
namespace {

Value keyAt(i64 position) { return Value::realNumber(static_cast<double>(position)); }
i64 lengthOf(const Call& call, Value table) { return call.memory.object<Table>(table).length; }

Value writableTable(const Call& call, int i) {
    call.memory.checkWritable(call.table(i));
    return call[i];
}

int insertItem(Call& call) {
    const Value table = writableTable(call, 0);
    if (call.count != 2 && call.count != 3) raise("wrong number of arguments to 'insert'");
    const i64 length = lengthOf(call, table);
    const i64 position = call.count == 2 ? length + 1 : call.integer(1);
    if (position >= 1 && position <= length) {
        call.vm.spend((length - position) / 8);
        call.memory.append(table, call.memory.items(table).back());
        Value* items = call.memory.items(table).data();
        std::copy_backward(items + position - 1, items + length - 1, items + length);
    }
    call.memory.set(table, keyAt(position), call[call.count - 1]);
    return 0;
}

int removeItem(Call& call) {
    const Value table = writableTable(call, 0);
    const i64 length = lengthOf(call, table);
    const i64 position = call.integer(1, length);
    if (position < 1 || position > length) return 0;
    call.vm.spend((length - position) / 8);
    Value* items = call.memory.items(table).data();
    const Value removed = items[position - 1];
    std::copy(items + position, items + length, items + position - 1);
    call.memory.set(table, keyAt(length), {});
    return call.give(removed);
}

int concatItems(Call& call) {
    const Value table = call.table(0);
    const std::string_view separator = call.string(1, "");
    const i64 first = call.integer(2, 1);
    const i64 last = call.integer(3, lengthOf(call, table));
    ScratchString text;
    for (i64 i = first; i <= last; ++i) {
        const Value item = call.memory.get(table, keyAt(i));
        if (!item.is(Tag::String) && !item.isNumber())
            raise("invalid value ({}) at index {} in table for 'concat'", call.vm.fullTypeName(item), i);
        call.vm.spend(1 + separator.size() / 8);
        call.vm.appendText(i > first ? text += separator : text, item);
    }
    return call.giveString(text);
}

int unpackItems(Call& call) {
    const Value table = call.table(0);
    const i64 first = call.integer(1, 1);
    const i64 count = std::max<i64>(call.integer(2, lengthOf(call, table)) - first + 1, 0);
    if (count > 1'000'000) raise("too many results to unpack");
    call.vm.spend(count);
    const bool areItems = first >= 1 && first - 1 + count <= lengthOf(call, table) && !call.memory.observer;
    if (areItems) return call.giveAll(call.memory.items(table).subspan(first - 1, count));
    for (i64 i = 0; i < count; ++i) call.push(call.memory.get(table, keyAt(first + i)));
    return static_cast<int>(count);
}

int packItems(Call& call) {
    const Value table = call.memory.table(call.count, 1);
    call.memory.setRange(table, 0, call.from(0));
    call.memory.set(table, "n", Value::number(call.count));
    return call.give(table);
}

int moveItems(Call& call) {
    const Value from = call.table(0);
    const i64 first = call.integer(1);
    const i64 last = call.integer(2);
    const i64 start = call.integer(3);
    const Value to = writableTable(call, call[4].isNil() ? 0 : 4);
    const i64 count = std::max<i64>(last - first + 1, 0);
    if (count > 0x7FFFFFFF) call.badArgument(2, "too many elements to move");
    if (start + count - 1 > 0x7FFFFFFF) call.badArgument(3, "destination wrap around");
    call.vm.spend(count);
    if (first >= 1 && last <= lengthOf(call, from) && start >= 1 && start <= lengthOf(call, to) + 1 && count > 0) {
        const std::span<const Value> source = call.memory.items(from).subspan(first - 1, count);
        call.memory.setRange(to, start - 1, std::vector(source.begin(), source.end()));
        return call.give(to);
    }
    const bool backward = from == to && start > first && start <= last;
    for (i64 n = 0; n < count; ++n) {
        const i64 i = backward ? count - 1 - n : n;
        call.memory.set(to, keyAt(start + i), call.memory.get(from, keyAt(first + i)));
    }
    return call.give(to);
}

int createTable(Call& call) {
    const i64 size = call.integer(0);
    if (size < 0) call.badArgument(0, "size out of range");
    const Value table = call.memory.table(size);
    call.vm.spend(size / 8);
    if (!call[1].isNil()) call.memory.object<Table>(table).length = size;
    std::ranges::fill(call.memory.items(table), call[1]);
    return call.give(table);
}

int findItem(Call& call) {
    const Value table = call.table(0);
    const Value wanted = call.any(1);
    const i64 first = call.integer(2, 1);
    if (first < 1) call.badArgument(2, "index out of range");
    const bool isPlain = wanted.tag() <= Tag::String ||
                         (wanted.is(Tag::Table) && call.memory.metatableOf(wanted).isNil());
    for (i64 i = first;; ++i) {
        const bool isItem = i <= lengthOf(call, table) && !call.memory.observer;
        const Value item = isItem ? call.memory.items(table)[i - 1] : call.memory.get(table, keyAt(i));
        if (item.isNil()) return call.give(item);
        call.vm.spend(1);
        if (!isPlain            ? call.vm.equal(item, wanted)
            : wanted.isNumber() ? item.asNumber() == wanted.asNumber()
                                : item == wanted)
            return call.give(keyAt(i));
    }
}

Value unprotectedTable(const Call& call) {
    if (!call.memory.metamethod(call.table(0), Meta::Metatable).isNil())
        call.badArgument(0, "table has a protected metatable");
    return call[0];
}

int freezeTable(Call& call) {
    auto& table = call.memory.object<Table>(unprotectedTable(call));
    if (table.frozen) call.badArgument(0, "table is already frozen");
    table.frozen = true;
    return call.give(call[0]);
}

int cloneTable(Call& call) {
    const Table& table = call.memory.object<Table>(unprotectedTable(call));
    call.vm.spend((table.length + table.used) / 4);
    return call.give(call.memory.clone(call[0]));
}

int largestKey(Call& call) {
    double largest = 0;
    call.memory.forEach(call.table(0), [&](Value key, Value) {
        call.vm.spend(1);
        largest = std::max(largest, key.asNumber());
    });
    return call.giveNumber(largest);
}

template <bool ItemsOnly> int forEachPair(Call& call) {
    const Value table = call.table(0);
    const Value function = call.function(1);
    Entry pair;
    for (Cursor cursor; call.vm.nextPair(call.memory.object<Table>(table), cursor, pair) &&
                        !(ItemsOnly && cursor.position > Cursor::entries);) {
        if (const Value result = call.vm.call(function, {pair.key, pair.value}); !result.isNil())
            return call.give(result);
    }
    return 0;
}

/// A merge sort of our own, because the order of its comparisons can be seen, and so must be the same with
/// every standard library. It stays in bounds whatever `less` answers.
template <class Less> void mergeSort(std::span<Value> items, std::span<Value> spare, Less& less) {
    if (items.size() < 2) return;
    const size_t middle = items.size() / 2;
    mergeSort(items.first(middle), spare, less);
    mergeSort(items.subspan(middle), spare, less);
    if (items.size() > 8 && !less(items[middle], items[middle - 1])) return;
    std::ranges::copy(items.first(middle), spare.begin());
    size_t left = 0;
    size_t right = middle;
    size_t out = 0;
    // With no branch on the answer, which cannot be predicted.
    while (left < middle && right < items.size()) {
        const std::array both = {spare[left], items[right]};
        const size_t takesRight = less(both[1], both[0]) ? 1 : 0;
        items[out++] = both[takesRight];
        right += takesRight;
        left += 1 - takesRight;
    }
    while (left < middle) items[out++] = spare[left++];
}

int sortItems(Call& call) {
    const Value table = writableTable(call, 0);
    const Value comparer = call[1].isNil() ? Value() : call.function(1);
    // The comparer may change the table, so a copy keeps the items alive.
    const Value original = call.push(call.memory.list(call.memory.items(table)));
    std::vector<Value> items(call.memory.items(original).begin(), call.memory.items(original).end());
    std::vector<Value> spare(items.size() / 2);
    call.vm.spend(items.size() * std::bit_width(items.size()));
    auto less = [&](Value a, Value b) {
        if (!comparer.isNil()) return call.vm.call(comparer, {a, b}).isTruthy();
        return a.isNumber() && b.isNumber() ? a.asNumber() < b.asNumber() : call.vm.less(a, b);
    };
    auto isSmaller = [](Value a, Value b) { return a.asNumber() < b.asNumber(); };
    if (comparer.isNil() && std::ranges::all_of(items, &Value::isNumber))
        mergeSort(items, spare, isSmaller);
    else
        mergeSort(items, spare, less);
    if (lengthOf(call, table) != std::ssize(items)) raise("table modified during sorting");
    call.memory.setRange(table, 0, items);
    return 0;
}

} // namespace

void openTable(Program& program) {
    program.define(
        "table", program.library("table",
                     {
                         {"clear",
                             [](Call& c) {
                                 c.memory.clear(c.table(0));
                                 return 0;
                             }},
                         {"clone", cloneTable},
                         {"concat", concatItems},
                         {"create", createTable},
                         {"find", findItem},
                         {"foreach", forEachPair<false>},
                         {"foreachi", forEachPair<true>},
                         {"freeze", freezeTable},
                         {"getn", [](Call& c) { return c.give(keyAt(lengthOf(c, c.table(0)))); }},
                         {"insert", insertItem},
                         {"isfrozen", [](Call& c) { return c.giveBoolean(c.memory.object<Table>(c.table(0)).frozen); }},
                         {"maxn", largestKey},
                         {"move", moveItems},
                         {"pack", packItems},
                         {"remove", removeItem},
                         {"sort", sortItems},
                         {"unpack", unpackItems},
                     }));
    program.define("unpack", program.builtin("table.unpack"));
}

} // namespace clew::luawe
