#include "luawe/heap/memory.h"

#include <algorithm>
#include <cmath>

namespace clew::luawe {

Memory::Memory() {
    for (size_t i = 0; i < metaNames.size(); ++i) {
        const Value name = string(metaNames[i]);
        CLEW_ASSERT(name == metaKeys[i], "a metamethod's name is not where it is expected");
    }
}

Value Memory::vector(Vector parts) {
    // Processors disagree about the bits of a NaN.
    const auto settled = [](float part) { return std::isnan(part) ? std::bit_cast<float>(0x7FC00000) : part; };
    const Value made(Tag::Vector, heap.allocate(granule));
    object<std::array<float, 4>>(made) = {settled(parts.x), settled(parts.y), settled(parts.z), 0};
    return made;
}

Value Memory::cell(Value value) {
    const Value made(Tag::Cell, heap.allocate(sizeof(Cell)));
    object<Cell>(made) = {value};
    return made;
}

Value Memory::buffer(std::string_view bytes, u64 length) {
    length = std::max<u64>(length, bytes.size());
    const Value made(Tag::Buffer, heap.allocate(Buffer::sizeFor(length)));
    object<Buffer>(made) = {static_cast<u32>(length)};
    const std::span<char> own = object<Buffer>(made).bytes();
    std::fill(std::ranges::copy(bytes, own.begin()).out, own.end(), 0);
    return made;
}

Value Memory::bound(u32 native, std::span<const Value> values) {
    const Value made(Tag::Bound, heap.allocate(sizeof(Bound) + values.size_bytes()));
    object<Bound>(made) = {native, static_cast<u32>(values.size())};
    std::ranges::copy(values, object<Bound>(made).values());
    return made;
}

Value Memory::thread(Value function) {
    const Value made(Tag::Thread, heap.allocate(sizeof(Thread)));
    object<Thread>(made) = {.status = Thread::Status::Fresh};
    resizeThread(made, 1, 0);
    *heap.at<Value>(object<Thread>(made).block) = function;
    return made;
}

void Memory::resizeThread(Value thread, u32 slots, u32 frames) {
    if (const u32 room = slots + frames; room > object<Thread>(thread).room) {
        const u32 block = heap.allocate(u64{room} * sizeof(Value));
        if (marking) heap.mark(block, u64{room} * sizeof(Value));
        object<Thread>(thread).block = block;
        object<Thread>(thread).room = room;
    }
    object<Thread>(thread).slots = slots;
    object<Thread>(thread).frames = frames;
}

Value Memory::metatableOf(Value value) const {
    if (value.is(Tag::Proxy)) return object<Cell>(value).value;
    const u32 offset = value.is(Tag::Table) ? object<Table>(value).metatable : 0;
    return offset == 0 ? Value() : Value(Tag::Table, offset);
}

Value Memory::metamethod(Value value, Meta meta) const {
    const Value metatable = metatableOf(value);
    const Entry* entry = metatable.isNil() ? nullptr : findEntry(object<Table>(metatable), keyOf(meta));
    return entry ? entry->value : Value();
}

bool Memory::rawEqual(Value a, Value b) const {
    if (a.isNumber()) return a.asNumber() == b.asNumber();
    if (a.is(Tag::Vector) && b.is(Tag::Vector)) return object<Vector>(a) == object<Vector>(b);
    return a == b;
}

} // namespace clew::luawe
