#pragma once

#include "sim/tick.h"

#include <unordered_map>

namespace clew::solver {

/// A value in a form that means the same in every World that comes of one boot.
struct Atom {
    enum class Kind : u8 {
        Constant, ///< Nil, a boolean, or whatever else has the same bits in every World.
        Number,
        String,
        Vector,
        Point,
        Root,
        Fresh, ///< An object that was made after the boot. What it holds is part of the situation.
    };
    Kind kind = Kind::Constant;
    u64 bits = Ref::nilBits;
    std::string bytes;

    static Atom of(double number) { return {Kind::Number, Value::number(number).bits}; }
    [[nodiscard]] double number() const { return Value(Ref{bits}).asNumber(); }
    auto operator<=>(const Atom&) const = default;
};

/// Names a variable: a global, a captured local, one key of a table, or a fact. A table's own begins each of its keys'.
using Address = std::string;

Address addressOfGlobal(u32 slot);
Address addressOfFact(std::string_view name);
Address addressOfRoot(u32 number);
Address addressOfEntry(u32 table, const Atom& key);
/// Of the table that an address is in, or else the address itself.
std::string_view tableOf(std::string_view address);

/// The objects that a game has when its first tick ends. They never move, and are kept alive, so their numbers name
/// them in every later World.
class Roots {
public:
    explicit Roots(World& booted);

    [[nodiscard]] std::span<const Value> all() const { return all_; }
    [[nodiscard]] std::optional<u32> numberOf(Value value) const;
    [[nodiscard]] Atom atomOf(const Tick& tick, Value value) const;

    // The watcher, if there is one, must not be listening.
    [[nodiscard]] Value valueAt(Tick& tick, const Address& address) const;
    [[nodiscard]] Atom read(Tick& tick, const Address& address) const;
    void write(Tick& tick, const Address& address, const Atom& atom) const;
    /// As the author knows it.
    [[nodiscard]] std::string nameOf(Tick& tick, const Address& address) const;

private:
    [[nodiscard]] Value valueOf(Tick& tick, const Atom& atom) const;
    [[nodiscard]] std::string nameOfObject(Tick& tick, Value object, int depth) const;

    std::vector<Value> all_;
    std::unordered_map<u64, u32> numbers_;
};

/// Whether it stands for a thing, a task or a scope.
bool isPooled(const Api& api, Value handle);

} // namespace clew::solver
