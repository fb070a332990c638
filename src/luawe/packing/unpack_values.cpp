#include "luawe/packing/packing.h"

#include "luawe/packing/codes.h"
#include "luawe/update/succession.h"
#include "luawe/vm.h"

namespace clew::luawe {

ValueUnpacker::ValueUnpacker(
    ByteReader& reader, Memory& memory, const Program& program, const TypeTable* types, Dictionary* dictionary)
    : StoredReader(reader, types), memory_(memory), program_(program), dictionary_(dictionary),
      unpromised_(reader.rest().size()) {}

void ValueUnpacker::unpackGlobals(u32 script) {
    const Program::Script& own = program_.scripts[dictionary_->script(script)];
    const Legend::ScriptName& stored = dictionary_->legend.scripts.at(script);
    for (const std::string& name : stored.globals) {
        const Value value = unpackValue();
        const auto found = std::ranges::lower_bound(own.globals, name);
        if (found == own.globals.end() || *found != name) continue;
        // A script that was retired already has only a stale claim to a slot that it shares.
        const u32 slot = own.slots[found - own.globals.begin()];
        if (!stored.isRetired || (own.isRetired && slot >= own.firstOwnSlot)) memory_.globals[slot] = value;
    }
}

void ValueUnpacker::unpackRoots() {
    for (const auto& [number, script] : dictionary_->legend.scripts) {
        if (script.isRetired) continue;
        // An export leaves out the scripts that can never run, and `clew run` does not.
        if (!dictionary_->hasScript(number)) {
            for (size_t i = 0; i <= script.globals.size(); ++i) unpackValue();
            continue;
        }
        unpackGlobals(number);
        memory_.modules[dictionary_->script(number)] = unpackValue();
    }
    read("@Random", &Random::describe(), &memory_.random);
}

void ValueUnpacker::finishWithRetired() {
    finish();
    while (const u32 number = in.below(~0U)) {
        unpackGlobals(number - 1);
        if (!std::exchange(hasRetired_, true)) memory_.fileLocals = unpackRef(Holds::Table);
        finish();
    }
}

std::vector<Value> ValueUnpacker::objects() const {
    std::vector<Value> all(deferred_.size());
    std::ranges::transform(deferred_, all.begin(), &Deferred::object);
    return all;
}

Value ValueUnpacker::unpackNative() {
    return dictionary_ ? dictionary_->native(in.count()) : Value(Tag::Native, in.below(program_.natives.size()));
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
    case Code::Native: return unpackNative();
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
    case Code::Permanent:
        return dictionary_ ? dictionary_->table(in.count())
                           : program_.permanentTables[in.below(program_.permanentTables.size())].table;
    case Code::Table: {
        const u32 length = promised();
        made.entries = promised();
        made.object = memory_.table(length, made.entries);
        break;
    }
    case Code::Closure: {
        made.function = dictionary_ ? &dictionary_->function(in.count()) : nullptr;
        const FunctionCode& function = made.function ? *made.function->code
                                                     : program_.functions[in.below(program_.functions.size())];
        // An update changes a closure where it lies, so that it stays the same value.
        const FunctionCode* successor = successorOf(program_, function);
        made.object = emptyClosure(memory_, function, successor ? successor->captures.size() : 0);
        break;
    }
    case Code::Bound: {
        const u32 native = unpackNative().payload();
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
    for (; finished_ < deferred_.size(); ++finished_) {
        const Deferred next = deferred_[finished_];
        const Value object = next.object;
        if (object.isHandle()) {
            unpackContents(object);
        } else if (object.is(Tag::Table)) {
            unpackTable(object, next.entries);
        } else if (object.is(Tag::Thread)) {
            unpackThread(object);
        } else if (object.is(Tag::Cell)) {
            const Value value = unpackValue();
            memory_.object<Cell>(object).value = value;
        } else if (object.is(Tag::Closure)) {
            unpackUpvalues(next);
        } else {
            for (u32 i = 0; i < memory_.object<Bound>(object).count; ++i) {
                const Value value = unpackValue();
                memory_.object<Bound>(object).values()[i] = value;
            }
        }
    }
    memory_.heap.releaseOldBlocks();
}

void ValueUnpacker::unpackUpvalues(const Deferred& closure) {
    const size_t count = closure.function ? closure.function->upvalues.size()
                                          : memory_.object<Closure>(closure.object).count;
    for (size_t i = 0; i < count; ++i) {
        const Value value = unpackValue();
        const std::optional<u8> slot = closure.function ? closure.function->upvalues[i] : static_cast<u8>(i);
        if (slot) memory_.object<Closure>(closure.object).upvalues()[*slot] = value;
    }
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

void ValueUnpacker::unpackFrame(StoppedFrame& frame, u64 pc) {
    const Dictionary::Frame* stored = dictionary_ ? &dictionary_->frame(pc) : nullptr;
    frame.pc = stored ? stored->pc : static_cast<u32>(pc);
    const FunctionCode* function = program_.functionAt(frame.pc);
    if (!function || !canStopIn(program_.code[frame.pc].op))
        refuse("it holds a task that is stopped where none can be");
    frame.function = unpackValue();
    if (!frame.function.is(Tag::Closure) || memory_.object<Closure>(frame.function).entry != function->entry)
        refuse("it holds a task that is in the wrong function");
    for (u32 extras = function->vararg ? in.length() : 0; extras > 0; --extras) frame.extras.push_back(unpackValue());

    if (!stored) {
        const Registers live = program_.liveWhileStopped(frame.pc);
        for (u32 i = 0; i < registersAt(program_, frame.pc); ++i)
            frame.registers.push_back(live[i] ? unpackValue() : Value());
        return;
    }
    frame.registers = stored->registers;
    for (const std::optional<u8> slot : stored->slots) {
        const Value value = unpackValue();
        if (slot) frame.registers[*slot] = value;
    }
}

void ValueUnpacker::unpackThread(Value thread) {
    const auto status = static_cast<Thread::Status>(in.below(static_cast<u64>(Thread::Status::Dead) + 1));
    if (status == Thread::Status::Fresh) {
        const Value function = unpackValue();
        *memory_.heap.at<Value>(memory_.object<Thread>(thread).block) = function;
    } else if (status == Thread::Status::Yielded || status == Thread::Status::Waiting) {
        std::vector<StoppedFrame> frames;
        bool inOperator = false;
        for (u32 count = in.below(callDepthLimit + 2); count > 0; --count) {
            StoppedFrame& frame = frames.emplace_back();
            const u64 pc = in.count();
            const bool isStub = pc < stubsEnd;
            const auto stub = stubAt(isStub ? pc : 0);
            if ((isStub && (pc % 2 != 0 || stub <= Stub::Task)) || inOperator != (stub == Stub::Operator))
                refuse("it holds a task that is stopped where none can be");
            if (isStub) {
                frame.pc = static_cast<u32>(pc);
                if (calleeOf(stub) == 1) frame.function = unpackValue();
                if ((stub == Stub::Resume || stub == Stub::Wrap) && !frame.function.is(Tag::Thread))
                    refuse("it holds a task that resumes no coroutine");
            } else {
                unpackFrame(frame, pc);
            }
            inOperator = program_.code[frame.pc].op != Op::Call;
        }
        if (inOperator) refuse("it holds a task that waits in no call");
        setFrames(memory_, program_, thread, frames);
    } else {
        memory_.resizeThread(thread, 0, 0);
    }
    memory_.object<Thread>(thread).status = status;
}

} // namespace clew::luawe
