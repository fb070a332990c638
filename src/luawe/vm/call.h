#pragma once

#include "core/maths.h"
#include "luawe/vm/vm.h"

namespace clew::luawe {

/// A native's view of its call. Arguments count from 0, and a missing one reads as nil. The arguments and
/// whatever is pushed are safe from the collector.
class Call {
public:
    Call(Vm& machine, Value* arguments, const Native& called)
        : vm(machine), memory(machine.memory), native(called), count(static_cast<int>(machine.top_ - arguments)),
          arguments_(arguments) {}

    Vm& vm;
    Memory& memory;
    const Native& native;
    const int count;

    Value operator[](int i) const { return i < count ? arguments_[i] : Value(); }
    [[nodiscard]] std::span<const Value> from(int i) const {
        return {arguments_ + std::min(i, count), arguments_ + count};
    }
    /// The values of the Bound that was called. Valid until the next allocation.
    [[nodiscard]] std::span<Value> bound() const;

    // Each of these refuses an argument of another type. Numbers and strings convert to each other.
    [[nodiscard]] Value any(int i) const;
    [[nodiscard]] double number(int i) const {
        return (*this)[i].isNumber() ? arguments_[i].asNumber() : convertedNumber(i);
    }
    [[nodiscard]] double number(int i, double otherwise) const { return (*this)[i].isNil() ? otherwise : number(i); }
    /// Drops the fraction, and stays within 32 bits.
    [[nodiscard]] i64 integer(int i) const { return static_cast<i64>(maths::clamp(number(i), -0x1p31, 0x1p31 - 1)); }
    [[nodiscard]] i64 integer(int i, i64 otherwise) const { return (*this)[i].isNil() ? otherwise : integer(i); }
    std::string_view string(int i);
    std::string_view string(int i, std::string_view otherwise) { return (*this)[i].isNil() ? otherwise : string(i); }
    [[nodiscard]] Value table(int i) const { return tagged(i, Tag::Table, "table"); }
    [[nodiscard]] Value thread(int i) const { return tagged(i, Tag::Thread, "thread"); }
    /// Valid until the next allocation.
    [[nodiscard]] std::span<char> buffer(int i) const {
        return memory.object<Buffer>(tagged(i, Tag::Buffer, "buffer")).bytes();
    }
    [[nodiscard]] Vector vector(int i) const { return memory.object<Vector>(tagged(i, Tag::Vector, "vector")); }
    [[nodiscard]] Value function(int i) const;
    [[noreturn]] void badArgument(int i, std::string_view why) const;
    [[noreturn]] void badType(int i, std::string_view expected) const;

    Value& push(Value value) {
        vm.reserve(vm.top_);
        return *vm.top_++ = value;
    }
    /// For an Observer, which may change them: the arguments, and what the body has returned.
    [[nodiscard]] std::span<Value> arguments() const { return {arguments_, arguments_ + count}; }
    [[nodiscard]] std::span<Value> results(int given) const { return {vm.top_ - std::max(given, 0), vm.top_}; }
    /// `return call.give(a, b);`
    template <class... Values> int give(Values... values) {
        (push(values), ...);
        return sizeof...(values);
    }
    int giveAll(std::span<const Value> values) {
        vm.reserve(vm.top_ + values.size());
        vm.top_ = std::ranges::copy(values, vm.top_).out;
        return static_cast<int>(values.size());
    }
    int giveNumber(double number) { return give(Value::number(number)); }
    int giveBoolean(bool truth) { return give(Value::boolean(truth)); }
    /// Counts as work in proportion to its length.
    int giveString(std::string_view text);

    // A native may return one of these instead of a count. Each hands control to other script code.
    static constexpr int transferred = -1;
    /// Stops the running task. Vm::resume gives this call its results.
    int wait();
    /// Stops the running coroutine, and gives the arguments to whoever resumed it.
    int yield();
    /// Runs a fresh or yielded coroutine with the arguments from `first`, under Stub::Resume or Stub::Wrap.
    int resume(Stub stub, Value thread, int first);
    /// Calls with the arguments as the registers of Stub::Protect or Stub::Handle.
    int protect(Stub stub);

private:
    [[nodiscard]] double convertedNumber(int i) const;
    [[nodiscard]] Value tagged(int i, Tag tag, std::string_view expected) const {
        if (!(*this)[i].is(tag)) badType(i, expected);
        return arguments_[i];
    }

    Value* arguments_;
};

} // namespace clew::luawe
