#include "luawe/packing/packing.h"

#include "luawe/packing/codes.h"
#include "luawe/vm.h"

namespace clew::luawe {
namespace {

bool callsMetamethods(Op op) {
    return (op >= Op::GetField && op <= Op::SetItem) || (op >= Op::Add && op <= Op::Concat && op != Op::Not) ||
           (op >= Op::JumpEq && op <= Op::TestGe);
}

} // namespace

ValueUnpacker::ValueUnpacker(ByteReader& reader, Memory& memory, const Program& program)
    : Unpacker(reader), memory_(memory), program_(program), unpromised_(reader.rest().size()) {}

void ValueUnpacker::unpackRoots() {
    size_t slot = 0;
    for (size_t i = 0; i < program_.scripts.size(); ++i) {
        for (size_t count = program_.scripts[i].globals.size(); count > 0; --count)
            memory_.globals[slot++] = unpackValue();
        memory_.modules[i] = unpackValue();
    }
    unpack(Random::describe(), &memory_.random);
}

Ref ValueUnpacker::unpackRef(Holds holds) {
    const Value value = unpackValue();
    const bool fits = holds == Holds::String  ? value.is(Tag::String)
                      : holds == Holds::Table ? value.is(Tag::Table)
                                              : holds != Holds::Function || value.isFunction();
    if (!fits && !value.isNil()) refuse("it holds a script value of the wrong type");
    return value;
}

Value ValueUnpacker::unpackValue() {
    constexpr u64 words = u64{1} << 32;
    const auto code = in.fixed<u8>();
    if (code >= static_cast<u8>(Code::SmallWhole)) return Value::realNumber(code - static_cast<u8>(Code::SmallWhole));
    switch (static_cast<Code>(code)) {
    case Code::Nil: return {};
    case Code::False: return Value(Tag::False);
    case Code::True: return Value(Tag::True);
    case Code::Number: return Value::number(in.fixed<double>());
    case Code::Whole: return Value::realNumber(in.below(words));
    case Code::Native: return Value(Tag::Native, in.below(program_.natives.size()));
    case Code::Marker: return Value(Tag::Marker, in.below(words));
    case Code::Handle: return unpackHandle();
    case Code::Vector: return memory_.vector(in.fixed<Vector>());
    case Code::Seen: return objects_[in.below(objects_.size())];
    default: return objects_.emplace_back(unpackObject(code));
    }
}

/// A count of values that are still to come.
u32 ValueUnpacker::promised() {
    const u32 count = in.below(unpromised_ + 1);
    unpromised_ -= count;
    return count;
}

Value ValueUnpacker::unpackObject(u8 code) {
    Deferred made;
    switch (static_cast<Code>(code)) {
    case Code::String: return memory_.string(in.string());
    case Code::Permanent: return program_.permanentTables[in.below(program_.permanentTables.size())];
    case Code::Table: {
        const u32 length = promised();
        made.entries = promised();
        made.object = memory_.table(length, made.entries);
        break;
    }
    case Code::Closure: {
        const FunctionCode& function = program_.functions[in.below(program_.functions.size())];
        made.object = Value(
            Tag::Closure, memory_.heap.allocate(sizeof(Closure) + function.captures.size() * sizeof(Value)));
        memory_.object<Closure>(made.object) = {
            function.entry, function.parameters, function.registers, static_cast<u8>(function.captures.size())};
        break;
    }
    case Code::Bound: {
        const u32 native = in.below(program_.natives.size());
        made.object = memory_.bound(native, std::vector<Value>(promised()));
        break;
    }
    case Code::Thread: made.object = memory_.thread({}); break;
    case Code::Cell: made.object = memory_.cell({}); break;
    default: refuse("it holds a value of an unknown kind");
    }
    return deferred_.emplace_back(made).object;
}

// Reading a value may move the heap, so each object is looked up again after each value.
void ValueUnpacker::finish() {
    for (size_t next = 0; next < deferred_.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        const auto [object, entries] = deferred_[next];
        if (object.isHandle()) {
            unpackContents(object);
        } else if (object.is(Tag::Table)) {
            unpackTable(object, entries);
        } else if (object.is(Tag::Thread)) {
            unpackThread(object);
        } else if (object.is(Tag::Cell)) {
            const Value value = unpackValue();
            memory_.object<Cell>(object).value = value;
        } else {
            const bool isClosure = object.is(Tag::Closure);
            const u32 count = isClosure ? memory_.object<Closure>(object).count : memory_.object<Bound>(object).count;
            for (u32 i = 0; i < count; ++i) {
                const Value value = unpackValue();
                (isClosure ? memory_.object<Closure>(object).upvalues()
                           : memory_.object<Bound>(object).values())[i] = value;
            }
        }
    }
    memory_.heap.releaseOldBlocks();
}

void ValueUnpacker::unpackTable(Value table, u32 entries) {
    for (u32 i = 0, length = memory_.object<Table>(table).arrayRoom; i < length; ++i) {
        const Value item = unpackValue();
        if (item.isNil() && i + 1 == length) refuse("it holds an array that ends in nil");
        Table& t = memory_.object<Table>(table);
        memory_.heap.at<Value>(t.array)[t.length++] = item;
    }
    for (; entries > 0; --entries) {
        const Value key = unpackValue();
        if (key.isNil() || !memory_.rawEqual(key, key)) refuse("it holds a table with an impossible key");
        memory_.addEntry(table, {key, unpackValue()});
    }
    const u32 flags = in.below(4);
    const Value metatable = flags & 2 ? Value(unpackRef(Holds::Table)) : Value();
    memory_.object<Table>(table).metatable = metatable.payload();
    memory_.object<Table>(table).frozen = (flags & 1) != 0;
}

/// Lays the frames out as the calls that made them would have, so nothing about their positions is trusted.
void ValueUnpacker::unpackThread(Value thread) {
    const auto status = static_cast<Thread::Status>(in.below(static_cast<u64>(Thread::Status::Dead) + 1));
    std::vector<Value> stack(1); // From the first register of the thread's stub.
    std::vector<SavedFrame> frames;
    if (status == Thread::Status::Fresh) stack.push_back(unpackValue());
    if (status == Thread::Status::Yielded || status == Thread::Status::Waiting) {
        frames.push_back({2 * static_cast<u32>(Stub::Task) + 1, 0});
        bool inOperator = false;
        for (u32 count = in.below(callDepthLimit + 2); count > 0; --count) {
            const u32 pc = in.below(program_.code.size());
            const Op op = program_.code[pc].op;
            const FunctionCode* function = program_.functionAt(pc);
            const auto stub = static_cast<Stub>(function ? 0 : pc / 2);
            const bool possible = function ? op == Op::Call || callsMetamethods(op)
                                           : op == Op::Call && stub > Stub::Task;
            if (!possible || inOperator != (stub == Stub::Operator))
                refuse("it holds a task that is stopped where none can be");
            inOperator = op != Op::Call;

            if (!function) {
                if (stub != Stub::Wrap && stub != Stub::Operator) stack.emplace_back(); // Where the native was.
                frames.push_back({pc + 1, static_cast<u32>(stack.size())});
                if (calleeOf(stub) == 1) stack.push_back(unpackValue());
                if ((stub == Stub::Resume || stub == Stub::Wrap) && !stack.back().is(Tag::Thread))
                    refuse("it holds a task that resumes no coroutine");
                continue;
            }
            const Value closure = stack.emplace_back(unpackValue());
            if (!closure.is(Tag::Closure) || memory_.object<Closure>(closure).entry != function->entry)
                refuse("it holds a task that is in the wrong function");
            if (function->vararg) {
                const u32 extras = in.length();
                stack.resize(stack.size() + function->parameters);
                for (u32 i = 0; i < extras; ++i) stack.push_back(unpackValue());
                stack.insert(stack.end(), {Value(Tag::Marker, extras), closure});
            }
            frames.push_back({pc + 1, static_cast<u32>(stack.size())});
            const Registers live = program_.liveWhileStopped(pc);
            for (u32 i = 0; i < (inOperator ? function->registers : program_.code[pc].a); ++i)
                stack.push_back(live[i] ? unpackValue() : Value());
        }
        if (inOperator) refuse("it holds a task that waits in no call");
    }

    memory_.resizeThread(thread, static_cast<u32>(stack.size() - 1), static_cast<u32>(frames.size()));
    auto& made = memory_.object<Thread>(thread);
    made.status = status;
    Value* end = std::copy(stack.begin() + 1, stack.end(), memory_.heap.at<Value>(made.block));
    std::ranges::copy(frames, reinterpret_cast<SavedFrame*>(end));
}

} // namespace clew::luawe
