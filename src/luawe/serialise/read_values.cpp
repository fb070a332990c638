#include "luawe/serialise/serialiser.h"

#include "luawe/serialise/codes.h"
#include "luawe/update/succession.h"
#include "luawe/vm/vm.h"

namespace clew::luawe {

ValueDeserialiser::ValueDeserialiser(
    ByteReader& reader, Memory& memory, const Program& program, const TypeTable* types, Dictionary* dictionary)
    : StoredReader(reader, types), memory_(memory), program_(program), dictionary_(dictionary),
      unpromised_(reader.rest().size()) {}

void ValueDeserialiser::deserialiseGlobals(u32 script) {
    const Program::Script& own = program_.scripts[dictionary_->script(script)];
    const Legend::ScriptName& stored = dictionary_->legend.scripts.at(script);
    for (const std::string& name : stored.globals) {
        const Value value = deserialiseValue();
        const auto found = std::ranges::lower_bound(own.globals, name);
        if (found == own.globals.end() || *found != name) continue;
        // A script that was retired already has only a stale claim to a slot that it shares.
        const u32 slot = own.slots[found - own.globals.begin()];
        if (!stored.isRetired || (own.isRetired && slot >= own.firstOwnSlot)) memory_.globals[slot] = value;
    }
}

void ValueDeserialiser::deserialiseRoots() {
    if (!dictionary_->legend.scripts.empty() && in.rest().starts_with(static_cast<char>(Code::LastLabel))) {
        in.fixed<Code>();
        memory_.lastLabel = in.count();
    }
    std::set<const Program::Script*> scriptsRead;
    for (const auto& [number, script] : dictionary_->legend.scripts) {
        if (script.isRetired) continue;
        // An export leaves out the scripts that can never run, and `clew run` does not.
        if (!dictionary_->hasScript(number)) {
            for (size_t i = 0; i <= script.globals.size(); ++i) deserialiseValue();
            continue;
        }
        deserialiseGlobals(number);
        scriptsRead.insert(&program_.scripts[dictionary_->script(number)]);
        memory_.modules[dictionary_->script(number)] = deserialiseValue();
    }
    shareGlobalTable(scriptsRead);
    read("@Random", &Random::describe(), &memory_.random);
}

/// The scripts that a save does not have must see the same `_G` as those that it has.
void ValueDeserialiser::shareGlobalTable(const std::set<const Program::Script*>& read) {
    std::vector<u32> untouched;
    std::optional<Value> loaded;
    for (const Program::Script& script : program_.scripts) {
        const auto found = std::ranges::find(script.globals, "_G");
        if (script.isRetired || found == script.globals.end()) continue;
        const u32 slot = script.slots[found - script.globals.begin()];
        if (!read.contains(&script))
            untouched.push_back(slot);
        else if (!loaded)
            loaded = memory_.globals[slot];
    }
    for (const u32 slot : loaded ? untouched : std::vector<u32>()) memory_.globals[slot] = *loaded;
}

void ValueDeserialiser::finishWithRetired() {
    finish();
    while (const u32 number = in.below(~0U)) {
        deserialiseGlobals(number - 1);
        if (!std::exchange(hasRetired_, true)) memory_.fileLocals = deserialiseRef(Holds::Table);
        finish();
    }
}

std::vector<Value> ValueDeserialiser::objects() const {
    std::vector<Value> all(deferred_.size());
    std::ranges::transform(deferred_, all.begin(), &Deferred::object);
    return all;
}

Value ValueDeserialiser::deserialiseNative() {
    return dictionary_ ? dictionary_->native(in.count()) : Value(Tag::Native, in.below(program_.natives.size()));
}

Ref ValueDeserialiser::deserialiseRef(Holds holds) {
    const Value value = deserialiseValue();
    const bool fits = holds == Holds::String  ? value.is(Tag::String)
                      : holds == Holds::Table ? value.is(Tag::Table)
                                              : holds != Holds::Function || value.isFunction();
    if (!fits && !value.isNil()) raise("it holds a script value of the wrong type");
    return value;
}

Value ValueDeserialiser::deserialiseValue() {
    constexpr u64 words = u64{1} << 32;
    const auto code = in.fixed<u8>();
    if (code >= static_cast<u8>(Code::SmallWhole)) return Value::realNumber(code - static_cast<u8>(Code::SmallWhole));
    switch (static_cast<Code>(code)) {
    case Code::Nil: return {};
    case Code::False: return Value(Tag::False);
    case Code::True: return Value(Tag::True);
    case Code::Number: return Value::number(in.fixed<double>());
    case Code::Whole: return Value::realNumber(in.below(words));
    case Code::Native: return deserialiseNative();
    case Code::Marker: return Value(Tag::Marker, in.below(words));
    case Code::Handle: return deserialiseHandle();
    case Code::Vector: return memory_.vector(in.fixed<Vector>());
    case Code::Seen: return objects_[in.below(objects_.size())];
    case Code::Labelled: {
        const u64 label = in.count();
        const Value object = objects_.emplace_back(deserialiseObject(in.fixed<u8>()));
        if (object.isObject()) memory_.labels[object.payload()] = label;
        return object;
    }
    default: return objects_.emplace_back(deserialiseObject(code));
    }
}

/// A count of values that are still to come.
u32 ValueDeserialiser::promised() {
    const u32 count = in.below(unpromised_ + 1);
    unpromised_ -= count;
    return count;
}

Value ValueDeserialiser::deserialiseObject(u8 code) {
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
        const u32 native = deserialiseNative().payload();
        made.object = memory_.bound(native, std::vector<Value>(promised()));
        break;
    }
    case Code::Thread: made.object = memory_.thread({}); break;
    case Code::Cell: made.object = memory_.cell({}); break;
    case Code::Buffer: made.object = memory_.buffer({}, promised()); break;
    case Code::Proxy: made.object = memory_.proxy({}); break;
    default: raise("it holds a value of an unknown kind");
    }
    return deferred_.emplace_back(made).object;
}

// Reading a value may move the heap, so each object is looked up again after each value.
void ValueDeserialiser::finish() {
    for (; finished_ < deferred_.size(); ++finished_) {
        const Deferred next = deferred_[finished_];
        const Value object = next.object;
        if (object.isHandle()) {
            deserialiseContents(object);
        } else if (object.is(Tag::Table)) {
            deserialiseTable(object, next.entries);
        } else if (object.is(Tag::Thread)) {
            deserialiseThread(object);
        } else if (object.is(Tag::Cell) || object.is(Tag::Proxy)) {
            const Value value = object.is(Tag::Proxy) ? Value(deserialiseRef(Holds::Table)) : deserialiseValue();
            memory_.object<Cell>(object).value = value;
        } else if (object.is(Tag::Buffer)) {
            const std::string_view bytes = in.string();
            if (bytes.size() != memory_.object<Buffer>(object).length) raise("it holds a buffer of the wrong length");
            std::ranges::copy(bytes, memory_.object<Buffer>(object).bytes().begin());
        } else if (object.is(Tag::Closure)) {
            deserialiseUpvalues(next);
        } else {
            for (u32 i = 0; i < memory_.object<Bound>(object).count; ++i) {
                const Value value = deserialiseValue();
                memory_.object<Bound>(object).values()[i] = value;
            }
        }
    }
    memory_.heap.releaseOldBlocks();
}

void ValueDeserialiser::deserialiseUpvalues(const Deferred& closure) {
    const size_t count = closure.function ? closure.function->upvalues.size()
                                          : memory_.object<Closure>(closure.object).count;
    for (size_t i = 0; i < count; ++i) {
        const Value value = deserialiseValue();
        const std::optional<u8> slot = closure.function ? closure.function->upvalues[i] : static_cast<u8>(i);
        if (slot) memory_.object<Closure>(closure.object).upvalues()[*slot] = value;
    }
}

void ValueDeserialiser::deserialiseTable(Value table, u32 entries) {
    for (u32 i = 0, length = memory_.object<Table>(table).arrayRoom; i < length; ++i) {
        const Value item = deserialiseValue();
        if (item.isNil() && i + 1 == length) raise("it holds an array that ends in nil");
        Table& t = memory_.object<Table>(table);
        memory_.heap.at<Value>(t.array)[t.length++] = item;
    }
    for (; entries > 0; --entries) {
        const Value key = deserialiseValue();
        if (key.isNil() || !memory_.rawEqual(key, key)) raise("it holds a table with an impossible key");
        memory_.addEntry(table, {key, deserialiseValue()});
    }
    const u32 flags = in.below(2 * u64{HasOrigin});
    if (flags & HasOrigin) memory_.object<Table>(table).origin = in.below(1U << Table::originBits);
    const Value metatable = flags & HasMetatable ? Value(deserialiseRef(Holds::Table)) : Value();
    memory_.object<Table>(table).metatable = metatable.payload();
    memory_.object<Table>(table).frozen = (flags & IsFrozen) != 0;
}

void ValueDeserialiser::deserialiseFrame(StoppedFrame& frame, u64 pc) {
    const Dictionary::Frame* stored = dictionary_ ? &dictionary_->frame(pc) : nullptr;
    frame.pc = stored ? stored->pc : static_cast<u32>(pc);
    const FunctionCode* function = program_.functionAt(frame.pc);
    if (!function || !canStopIn(program_.code[frame.pc].op)) raise("it holds a task that is stopped where none can be");
    frame.function = deserialiseValue();
    if (!frame.function.is(Tag::Closure) || memory_.object<Closure>(frame.function).entry != function->entry)
        raise("it holds a task that is in the wrong function");
    for (u32 extras = function->vararg ? in.length() : 0; extras > 0; --extras)
        frame.extras.push_back(deserialiseValue());

    if (!stored) {
        const Registers live = program_.liveWhileStopped(frame.pc);
        for (u32 i = 0; i < registersAt(program_, frame.pc); ++i)
            frame.registers.push_back(live[i] ? deserialiseValue() : Value());
        return;
    }
    frame.registers = stored->registers;
    for (const std::optional<u8> slot : stored->slots) {
        const Value value = deserialiseValue();
        if (slot) frame.registers[*slot] = value;
    }
}

void ValueDeserialiser::deserialiseThread(Value thread) {
    constexpr u64 failed = static_cast<u64>(Thread::Status::Dead) + 1;
    const u64 stored = in.below(failed + 1);
    const auto status = stored == failed ? Thread::Status::Dead : static_cast<Thread::Status>(stored);
    if (status == Thread::Status::Fresh || stored == failed) {
        const Value functionOrError = deserialiseValue();
        *memory_.heap.at<Value>(memory_.object<Thread>(thread).block) = functionOrError;
    } else if (status == Thread::Status::Yielded || status == Thread::Status::Waiting) {
        std::vector<StoppedFrame> frames;
        bool inOperator = false;
        for (u32 count = in.below(callDepthLimit + 2); count > 0; --count) {
            StoppedFrame& frame = frames.emplace_back();
            const u64 pc = in.count();
            const bool isStub = pc < stubsEnd;
            const auto stub = stubAt(isStub ? pc : 0);
            if ((isStub && (pc % 2 != 0 || stub <= Stub::Task)) || inOperator != (stub == Stub::Operator))
                raise("it holds a task that is stopped where none can be");
            if (isStub) {
                frame.pc = static_cast<u32>(pc);
                if (calleeOf(stub) == 1) frame.function = deserialiseValue();
                if ((stub == Stub::Resume || stub == Stub::Wrap) && !frame.function.is(Tag::Thread))
                    raise("it holds a task that resumes no coroutine");
            } else {
                deserialiseFrame(frame, pc);
            }
            inOperator = program_.code[frame.pc].op != Op::Call;
        }
        if (inOperator) raise("it holds a task that waits in no call");
        setFrames(memory_, program_, thread, frames);
    } else {
        memory_.resizeThread(thread, 0, 0);
    }
    memory_.object<Thread>(thread).status = status;
}

} // namespace clew::luawe
