#include "luawe/serialise/serialiser.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/codes.h"
#include "luawe/vm/numbers.h"

#include <algorithm>

namespace clew::luawe {

ValueSerialiser::ValueSerialiser(ByteWriter& writer, const Memory& memory, const Program& program, Purpose given)
    : Serialiser(writer, given == Purpose::Hash ? Keying::ForHash : Keying::ByPosition), purpose(given),
      memory_(memory), program_(program), numbers_(memory.heap.size() / granule) {}

void ValueSerialiser::serialiseScripts() {
    for (u32 i = 0; i < program_.scripts.size() && !program_.scripts[i].isRetired; ++i) {
        const Program::Script& script = program_.scripts[i];
        if (purpose == Purpose::Store) legend.addScript(program_, i);
        for (size_t global = 0; global < script.globals.size(); ++global) {
            under([&] { return fmt::format(".<{}>.{}", script.source.name, script.globals[global]); },
                [&] { serialiseValue(memory_.globals[script.slots[global]]); });
        }
        under([&] { return fmt::format(".<{}>", script.source.name); }, [&] { serialiseValue(memory_.modules[i]); });
    }
}

void ValueSerialiser::finishWithRetired() {
    finish();
    for (; retiredDone_ < retired_.size(); ++retiredDone_) {
        const u32 script = retired_[retiredDone_];
        out.count(purpose == Purpose::Hash ? 1 : script + 1);
        for (const u32 slot : program_.scripts[script].slots) serialiseValue(memory_.globals[slot]);
        if (retiredDone_ == 0) serialiseValue(memory_.fileLocals);
        finish();
    }
    out.count(0);
}

void ValueSerialiser::serialiseRoots() {
    if (memory_.lastLabel > 0) {
        out.fixed(Code::LastLabel);
        out.count(memory_.lastLabel);
    }
    serialiseScripts();
    under([] { return ".math.random"; }, [&] { serialise(Random::describe(), &memory_.random); });
}

void ValueSerialiser::serialiseValue(Value value) {
    if (value.isNumber()) {
        u32 whole = 0;
        if (!toWhole(value.asNumber(), whole) || std::signbit(value.asNumber())) {
            out.fixed(Code::Number);
            out.fixed(value.bits);
        } else if (whole < smallWholes) {
            out.fixed(static_cast<u8>(static_cast<u32>(Code::SmallWhole) + whole));
        } else {
            out.fixed(Code::Whole);
            out.count(whole);
        }
    } else if (abbreviates && abbreviate(value)) {
        return;
    } else if (value.isHandle()) {
        out.fixed(Code::Handle);
        if (serialiseHandle(value)) defer(value);
    } else if (value.is(Tag::Vector)) {
        out.fixed(Code::Vector);
        out.fixed(memory_.object<Vector>(value));
    } else if (value.isObject()) {
        serialiseObject(value);
    } else if (value.is(Tag::Native)) {
        out.fixed(Code::Native);
        serialiseNative(value.payload());
    } else if (value.is(Tag::Marker)) {
        out.fixed(Code::Marker);
        out.count(value.payload());
    } else {
        out.fixed(value.isNil() ? Code::Nil : value.isTruthy() ? Code::True : Code::False);
    }
}

void ValueSerialiser::serialiseNative(u32 native) {
    if (purpose == Purpose::Hash) return out.fixed(program_.natives[native].id);
    out.count(native);
}

void ValueSerialiser::serialiseFunction(const FunctionCode& function) {
    const auto position = static_cast<u32>(&function - program_.functions.data());
    const Program::Script& script = program_.scripts[function.script];
    if (script.isRetired && std::ranges::find(retired_, function.script) == retired_.end())
        retired_.push_back(function.script);
    if (purpose == Purpose::Store) legend.addFunction(program_, position);
    if (purpose == Purpose::Hash && script.isRetired) return out.fixed(mixBits(script.digest, function.extent.key()));
    out.count(position);
}

/// Writes as much as it takes to make the object.
void ValueSerialiser::serialiseObject(Value object) {
    const auto write = [this](Code code, u64 number) {
        out.fixed(code);
        out.count(number);
    };
    u32& number = numbers_[object.payload() / granule];
    if (number != 0) return write(Code::Seen, number - 1);
    number = ++count_;
    if (!memory_.labels.empty() && !abbreviates) {
        if (const auto label = memory_.labels.find(object.payload()); label != memory_.labels.end())
            write(Code::Labelled, label->second);
    }

    switch (object.tag()) {
    case Tag::String: out.fixed(Code::String); return out.string(memory_.text(object));
    case Tag::Table:
        if (memory_.heap.isPermanent(object.payload())) {
            const Program::PermanentTable& found = program_.permanentTableOf(object);
            const auto position = static_cast<u32>(&found - program_.permanentTables.data());
            if (purpose == Purpose::Store) legend.tables[position] = found.id;
            return write(Code::Permanent, purpose == Purpose::Hash ? found.id : position);
        }
        out.fixed(Code::Table);
        serialiseShape(memory_.object<Table>(object));
        break;
    case Tag::Closure:
        out.fixed(Code::Closure);
        serialiseFunction(*program_.functionAt(memory_.object<Closure>(object).entry));
        break;
    case Tag::Bound:
        out.fixed(Code::Bound);
        serialiseNative(memory_.object<Bound>(object).native);
        out.count(memory_.object<Bound>(object).count);
        break;
    case Tag::Buffer: write(Code::Buffer, memory_.object<Buffer>(object).length); break;
    case Tag::Proxy: out.fixed(Code::Proxy); break;
    default: out.fixed(object.is(Tag::Thread) ? Code::Thread : Code::Cell);
    }
    defer(object);
}

void ValueSerialiser::defer(Value object) {
    deferred_.push_back(object);
    if (trail)
        paths_.push_back(trail->path.size() > 400 ? "..." + trail->path.substr(trail->path.size() - 300) : trail->path);
}

void ValueSerialiser::finish() {
    const auto serialiseAll = [this](const Value* values, u32 count) {
        for (u32 i = 0; i < count; ++i)
            under([&] { return fmt::format(".<upvalue {}>", i + 1); }, [&] { serialiseValue(values[i]); });
    };
    for (; finished_ < deferred_.size(); ++finished_) {
        const Value object = deferred_[finished_];
        under([&] { return paths_[finished_]; },
            [&] {
                if (object.isHandle()) return serialiseContents(object);
                switch (object.tag()) {
                case Tag::Table: return serialiseTable(memory_.object<Table>(object));
                case Tag::Closure:
                    return serialiseAll(
                        memory_.object<Closure>(object).upvalues(), memory_.object<Closure>(object).count);
                case Tag::Bound:
                    return serialiseAll(memory_.object<Bound>(object).values(), memory_.object<Bound>(object).count);
                case Tag::Thread: return serialiseThread(memory_.object<Thread>(object));
                case Tag::Buffer: return out.string(memory_.object<Buffer>(object).view());
                default: return serialiseValue(memory_.object<Cell>(object).value);
                }
            });
    }
}

void ValueSerialiser::serialiseShape(const Table& table) {
    out.count(table.length);
    out.count(table.used);
}

void ValueSerialiser::serialiseTable(const Table& table) {
    const std::span<const Value> items = memory_.items(table);
    for (size_t i = 0; i < items.size(); ++i)
        under([&] { return fmt::format("[{}]", i + 1); }, [&] { serialiseValue(items[i]); });
    for (const Entry& entry : memory_.entries(table)) {
        const auto label = [&] {
            if (entry.key.is(Tag::String)) return fmt::format(".{}", memory_.text(entry.key));
            return entry.key.isNumber() ? fmt::format("[{}]", entry.key.asNumber()) : "[?]";
        };
        under(label, [&] {
            serialiseValue(entry.key);
            serialiseValue(entry.value);
        });
    }
    const bool hasOrigin = table.origin != 0 && purpose != Purpose::Hash;
    out.fixed(static_cast<u8>(
        (table.frozen ? IsFrozen : 0) | (table.metatable != 0 ? HasMetatable : 0) | (hasOrigin ? HasOrigin : 0)));
    if (hasOrigin) out.count(table.origin);
    if (table.metatable != 0)
        under([] { return ".<metatable>"; }, [&] { serialiseValue(Value(Tag::Table, table.metatable)); });
}

const std::vector<u8>& ValueSerialiser::slotsKeptAt(u32 pc) {
    const auto [found, isNew] = slotsKept_.try_emplace(pc);
    if (isNew) {
        const std::vector<Register> registers = registersNamedAt(program_, pc);
        legend.addStop(program_, pc, registers);
        for (const Register& each : registers) found->second.push_back(each.slot);
    }
    return found->second;
}

/// Each frame is its pc and its values. Where they lie follows from the code; see setFrames.
void ValueSerialiser::serialiseThread(const Thread& thread) {
    // One that failed has its error, and is written as the status after the last.
    const bool hasFailed = thread.status == Thread::Status::Dead && thread.slots > 0;
    out.fixed(static_cast<u8>(static_cast<u8>(thread.status) + (hasFailed ? 1 : 0)));
    const Value* slots = memory_.heap.at<Value>(thread.block);
    if (thread.status == Thread::Status::Fresh || hasFailed) return serialiseValue(slots[0]);
    if (thread.status != Thread::Status::Yielded && thread.status != Thread::Status::Waiting) return;

    out.count(thread.frames - 1);
    for (const SavedFrame frame :
        std::span(reinterpret_cast<const SavedFrame*>(slots + thread.slots), thread.frames).subspan(1)) {
        const u32 pc = frame.pc - 1;
        const Value* r = slots + frame.base - 1;
        const FunctionCode* function = program_.functionAt(pc);
        out.count(purpose == Purpose::Hash && function ? stubsEnd + pc - function->entry : pc);
        if (!function) {
            if (calleeOf(stubAt(pc)) == 1) serialiseValue(r[0]);
            continue;
        }
        const Program::Script& script = program_.scripts[function->script];
        under(
            [&] { return fmt::format(".<locals at {}:{}>", script.source.name, script.lineOf(program_.sites[pc].at)); },
            [&] {
                serialiseValue(r[-1]);
                if (function->vararg) {
                    const u32 extras = r[-2].payload();
                    out.count(extras);
                    for (const Value extra : std::span(r - 2 - extras, extras)) serialiseValue(extra);
                }
                if (purpose == Purpose::Store) {
                    for (const u8 slot : slotsKeptAt(pc)) serialiseValue(r[slot]);
                    return;
                }
                const Registers live = program_.liveWhileStopped(pc);
                for (u32 i = 0; i < function->registers; ++i) {
                    if (live[i]) serialiseValue(r[i]);
                }
            });
    }
}

} // namespace clew::luawe
