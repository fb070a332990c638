// What each kind of object occupies and refers to.

#include "luawe/heap/memory.h"

namespace clew::luawe {

void Memory::shade(Value value) {
    if (!value.isObject()) {
        if (value.isHandle()) shaded.push_back(value);
        return;
    }
    const u32 offset = value.payload();
    if (heap.isMarked(offset)) return;
    if (value.is(Tag::String)) return heap.mark(offset, String::sizeFor(object<String>(value).length));
    if (value.is(Tag::Buffer)) return heap.mark(offset, Buffer::sizeFor(object<Buffer>(value).length));
    heap.mark(offset, granule);
    if (!value.is(Tag::Vector)) shaded.push_back(value);
}

u64 Memory::scan(Value object) {
    const u32 offset = object.payload();
    const auto shadeAll = [this](const Value* values, u64 count) {
        for (const Value value : std::span(values, count)) {
            if (!value.isNumber()) shade(value);
        }
        return granule + count * sizeof(Value);
    };

    switch (object.tag()) {
    case Tag::Table: {
        const Table& table = *heap.at<Table>(offset);
        heap.mark(offset, sizeof(Table));
        heap.mark(table.array, u64{table.arrayRoom} * sizeof(Value));
        heap.mark(table.entries, Table::entriesSizeFor(table.entryRoom()));
        if (table.metatable != 0) shade(Value(Tag::Table, table.metatable));
        return shadeAll(heap.at<Value>(table.array), table.length) +
               shadeAll(heap.at<Value>(table.entries), u64{table.used} * 2);
    }
    case Tag::Closure: {
        Closure& closure = *heap.at<Closure>(offset);
        heap.mark(offset, sizeof(Closure) + closure.count * sizeof(Value));
        return shadeAll(closure.upvalues(), closure.count);
    }
    case Tag::Bound: {
        Bound& bound = *heap.at<Bound>(offset);
        heap.mark(offset, sizeof(Bound) + bound.count * sizeof(Value));
        return shadeAll(bound.values(), bound.count);
    }
    case Tag::Thread: {
        const Thread& thread = *heap.at<Thread>(offset);
        heap.mark(offset, sizeof(Thread));
        heap.mark(thread.block, u64{thread.room} * sizeof(Value));
        return shadeAll(heap.at<Value>(thread.block), thread.slots);
    }
    default: return shadeAll(&heap.at<Cell>(offset)->value, 1);
    }
}

void Memory::sweep() {
    strings_.dropUnmarked(heap);
    std::erase_if(labels, [this](const auto& each) { return !heap.isMarked(each.first); });
    heap.sweep();
    marking = false;
}

} // namespace clew::luawe
