#pragma once

#include "core/bytes/hash.h"
#include "luawe/compiler/compile.h"
#include "luawe/serialise/serialiser.h"
#include "luawe/vm/call.h"
#include "random_program.h"

#include <fmt/ranges.h>

namespace clew::testing {

/// A host with a few records, whose `x` must stay below 1,000. Those of odd numbers are of a kind that is no record.
class RecordHost final : public luawe::Host {
public:
    using Value = luawe::Value;

    explicit RecordHost(const luawe::Program& program) : program_(program) { kinds_[0] = 1; }

    std::string log;
    std::array<u32, 8> generations{1, 1, 1, 1, 1, 1, 1, 1};

    void print(std::string_view line) override { log.append(line).append("\n"); }
    Value get(Value /*handle*/, Value /*key*/, u8& /*hint*/) override { raise("it cannot be read"); }
    void set(Value /*handle*/, Value /*key*/, Value /*value*/, u8& /*hint*/) override { log += "refused\n"; }

    Value peek(Value handle, Value key, u8& /*hint*/) override {
        const Value* place = find(handle, key);
        return place ? *place : Value();
    }

    bool poke(Value handle, Value key, Value value, u8& /*hint*/) override {
        Value* place = find(handle, key);
        if (!place || !(std::fabs(value.asNumber()) <= 1000)) return false;
        *place = value;
        hasChanged_ = true;
        recordChanged(handle);
        return true;
    }

    void showRecords(luawe::Records& records) override {
        records = {reinterpret_cast<char*>(items_.data()), generations.data(), 8, 1, kinds_.data(), &hasChanged_};
    }

    std::optional<luawe::RecordField> recordField(Value key) override {
        const std::string_view name = program_.start.text(key);
        if (name != "x" && name != "y" && name != "data") return std::nullopt;
        return luawe::RecordField{sizeof(Item),
            name == "x"   ? 0U
            : name == "y" ? 8U
                          : 16U,
            name != "data", true, -1000, 1000};
    }

    void recordChanged(Value handle) override { changes_ = changes_ * 31 + handle.asHandle().index; }

    [[nodiscard]] u64 hash() const {
        return hashBytes({reinterpret_cast<const char*>(items_.data()), sizeof items_}, changes_ * 2 + hasChanged_);
    }

private:
    struct Item {
        std::array<Value, 3> fields{Value::number(1), Value::number(2), Value::boolean(true)};
    };

    Value* find(Value handle, Value key) {
        const luawe::Handle own = handle.asHandle();
        const bool isName = key.is(luawe::Tag::String) && program_.start.heap.isPermanent(key.payload());
        const std::optional<luawe::RecordField> field = isName ? recordField(key) : std::nullopt;
        if (!field || own.index >= 8 || generations[own.index] != own.generation) return nullptr;
        return &items_[own.index].fields[field->offset / 8];
    }

    const luawe::Program& program_;
    std::array<Item, 8> items_;
    std::array<u8, 1024> kinds_{};
    bool hasChanged_ = false;
    u64 changes_ = 0;
};

/// Runs a program in the interpreter and compiled.
class TierComparison {
public:
    explicit TierComparison(u64 seed) : TierComparison(seed, RandomProgram(seed).write()) {}
    /// The seed also chooses whether the collector is stressed, or the work is short.
    TierComparison(u64 seed, std::string script) : text(std::move(script)), seed_(seed) {
        using namespace luawe;
        program_.define("wait", program_.addNative({"wait", [](Call& call) { return call.wait(); }}));
        program_.define("record", program_.addNative({"record", [](Call& call) {
                                                          const auto index = static_cast<u32>(call.integer(0));
                                                          return call.give(Value::handle({index == 5, 1, index % 8}));
                                                      }}));
        program_.define(
            "kill", program_.addNative(
                        {"kill", [](Call& call) {
                             static_cast<RecordHost&>(call.vm.host).generations[call[0].asHandle().index % 8] = 2;
                             return 0;
                         }}));
        Result<Chunk> chunk = compile(*Source::fromBytes("main.luau", text));
        if (!chunk)
            raise("the program of seed {} is refused at line {}: {}", seed, chunk.problem().line,
                chunk.problem().message);
        program_.link({std::move(*chunk)});
    }

    const std::string text;
    u64 regionsCompiled = 0;

    /// Empty if the tiers agree.
    std::string difference() {
        const std::string wanted = play(luawe::Compiling::Never);
        // The second time, the code is there from the start.
        for (const auto compiling : {luawe::Compiling::WhenHot, luawe::Compiling::Eagerly, luawe::Compiling::Eagerly}) {
            const std::string given = play(compiling);
            if (given != wanted) return fmt::format("seed {}\ninterpreted:\n{}compiled:\n{}", seed_, wanted, given);
        }
        regionsCompiled = program_.tiers.regionsCompiled();
        return {};
    }

    /// What it prints, and at each wait its work and the hash of all that a save would keep.
    std::string play(luawe::Compiling compiling) {
        using namespace luawe;
        program_.tiers.compiling = compiling;
        Memory memory = program_.start;
        memory.heap.setLimit(16 << 20);
        if (seed_ % 8 == 1) memory.heap.setStress(Heap::Stress::Incremental);
        RecordHost host(program_);
        memory.fileLocals = memory.thread(program_.scripts[0].body);
        while (memory.object<Thread>(memory.fileLocals).status != Thread::Status::Dead) {
            // Some run out of work.
            Vm vm(memory, program_, host, seed_ % 8 == 2 ? 5000 + seed_ % 20'000 : 300'000);
            if (const std::optional<Diagnostic> failure = vm.resume(memory.fileLocals))
                host.log += fmt::format(
                    "{}: {} {}\n", failure->line, failure->message, fmt::join(failure->notes, ", "));
            host.log += fmt::format("work {}, records {:x}, heap {:x}\n", vm.workDone(), host.hash(), hashOf(memory));
        }
        return host.log;
    }

private:
    u64 hashOf(const luawe::Memory& memory) const {
        struct Writer final : luawe::ValueSerialiser {
            using ValueSerialiser::ValueSerialiser;
            bool serialiseHandle(luawe::Value handle) override {
                out.fixed(handle.bits);
                return false;
            }
        };
        ByteWriter bytes;
        Writer writer(bytes, memory, program_, luawe::Purpose::Store);
        writer.serialiseRoots();
        writer.serialiseValue(memory.fileLocals);
        writer.finish();
        return hashBytes(bytes.bytes());
    }

    u64 seed_;
    luawe::Program program_;
};

} // namespace clew::testing
