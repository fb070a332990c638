#include "solver/tracing/roots.h"

#include "sim/saves/play_serialiser.h"
#include "sim/solving/steering.h"

namespace clew::solver {
namespace {

using luawe::Tag;

constexpr char globalMark = 'g';
constexpr char factMark = 'f';
constexpr char rootMark = 'r';
constexpr size_t rootLength = 1 + sizeof(u32);

template <class T> std::string bytesOf(const T& value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

template <class T> T valueInBytes(std::string_view bytes) {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    return value;
}

u32 numberInAddress(std::string_view address) { return valueInBytes<u32>(address.substr(1)); }

Atom keyInAddress(std::string_view address) {
    address.remove_prefix(rootLength);
    return {static_cast<Atom::Kind>(address[0]), valueInBytes<u64>(address.substr(1)), std::string(address.substr(9))};
}

bool isKitsFact(std::string_view address) { return address[0] == factMark && address[1] == '@'; }

std::string pathOfKey(Tick& tick, Value key) {
    if (key.is(Tag::String)) return fmt::format(".{:.64}", tick.memory.text(key));
    return key.isNumber() ? fmt::format("[{}]", key.asNumber()) : "[...]";
}

} // namespace

Address addressOfGlobal(u32 slot) { return globalMark + bytesOf(slot); }
Address addressOfFact(std::string_view name) { return factMark + std::string(name); }
Address addressOfRoot(u32 number) { return rootMark + bytesOf(number); }

Address addressOfEntry(u32 table, const Atom& key) {
    return addressOfRoot(table) + bytesOf(key.kind) + bytesOf(key.bits) + key.bytes;
}

std::string_view tableOf(std::string_view address) {
    return address[0] == rootMark ? address.substr(0, rootLength) : address;
}

bool isPooled(const Api& api, Value handle) {
    const Class& owner = api.classOf(handle);
    return owner.sort == Class::Sort::Entity &&
           (owner.type == &Thing::describe() || owner.type == &Task::describe() || owner.type == &Scope::describe());
}

Roots::Roots(World& booted) {
    ByteWriter dropped;
    PlaySerialiser serialiser(dropped, *booted.game, booted.play, luawe::Purpose::Copy);
    serialiser.serialisePlay();
    all_.assign(serialiser.objects().begin(), serialiser.objects().end());
    Requests requests;
    const Tick tick(booted, requests);
    const auto add = [&](auto id, const auto& /*entity*/) { all_.push_back(tick.handleOf(id)); };
    booted.play.things.pool.forEach(add);
    booted.play.tasks.pool.forEach(add);
    booted.play.tasks.scopes.forEach(add);
    for (const Value each : all_) numbers_.emplace(each.bits, numbers_.size());
}

std::optional<u32> Roots::numberOf(Value value) const {
    const auto found = numbers_.find(value.bits);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

Atom Roots::atomOf(const Tick& tick, Value value) const {
    if (value.isNumber()) return Atom::of(value.asNumber());
    if (value.is(Tag::String)) return {Atom::Kind::String, 0, std::string(tick.memory.text(value))};
    if (value.is(Tag::Vector)) return {Atom::Kind::Vector, 0, bytesOf(tick.memory.object<luawe::Vector>(value))};
    if (const std::optional<u32> number = numberOf(value)) return {Atom::Kind::Root, *number};
    const bool isFresh = value.isHandle() ? value.asHandle().generation == 0 || isPooled(tick.api, value)
                                          : value.isObject() && !tick.memory.heap.isPermanent(value.payload());
    return isFresh ? Atom{Atom::Kind::Fresh} : Atom{Atom::Kind::Constant, value.bits};
}

Value Roots::valueOf(Tick& tick, const Atom& atom) const {
    if (atom.kind == Atom::Kind::String) return tick.memory.string(atom.bytes);
    if (atom.kind == Atom::Kind::Vector) return tick.memory.vector(valueInBytes<luawe::Vector>(atom.bytes));
    return atom.kind == Atom::Kind::Root ? all_[atom.bits] : Value(Ref{atom.bits});
}

Value Roots::valueAt(Tick& tick, const Address& address) const {
    if (address[0] == globalMark) return tick.memory.globals[numberInAddress(address)];
    const Value holder = all_[numberInAddress(address)];
    if (holder.is(Tag::Cell)) return tick.memory.object<luawe::Cell>(holder).value;
    return tick.memory.get(holder, valueOf(tick, keyInAddress(address)));
}

Atom Roots::read(Tick& tick, const Address& address) const {
    if (address[0] != factMark) return atomOf(tick, valueAt(tick, address));
    const std::string_view name = std::string_view(address).substr(1);
    if (!isKitsFact(address)) return Atom::of(peekCount(tick.play.state.records, name));
    const Solvable::Fact fact = solvableKitOf(tick.game)->fact(tick, name);
    if (const Vec2* point = std::get_if<Vec2>(&fact)) return {Atom::Kind::Point, 0, bytesOf(*point)};
    return {Atom::Kind::Constant, Value::boolean(std::get<bool>(fact)).bits};
}

void Roots::write(Tick& tick, const Address& address, const Atom& atom) const {
    if (atom.kind == Atom::Kind::Fresh || read(tick, address) == atom) return;
    const std::string_view name = std::string_view(address).substr(1);
    if (isKitsFact(address)) {
        const Solvable::Fact fact = atom.kind == Atom::Kind::Point ? Solvable::Fact(valueInBytes<Vec2>(atom.bytes))
                                                                   : valueOf(tick, atom).isTruthy();
        solvableKitOf(tick.game)->setFact(tick, name, fact);
    } else if (address[0] == factMark) {
        countIn(tick.play.state.records, name) = static_cast<u32>(atom.number());
    } else if (address[0] == globalMark) {
        tick.memory.globals[numberInAddress(address)] = valueOf(tick, atom);
    } else if (const Value holder = all_[numberInAddress(address)]; holder.is(Tag::Cell)) {
        const Value value = valueOf(tick, atom);
        tick.memory.barrier(value);
        tick.memory.object<luawe::Cell>(holder).value = value;
    } else {
        const Value key = valueOf(tick, keyInAddress(address));
        tick.memory.set(holder, key, valueOf(tick, atom));
    }
}

std::string Roots::nameOfObject(Tick& tick, Value object, int depth) const {
    const luawe::Memory& memory = tick.memory;
    if (object == Value(tick.play.state.flags)) return "state.flags";
    if (object == Value(tick.play.state.vars)) return "state.vars";
    for (const Value each : all_) {
        if (!each.is(Tag::Closure)) continue;
        auto& closure = memory.object<luawe::Closure>(each);
        for (const luawe::Variable& upvalue : tick.vm.program.functionAt(closure.entry)->upvalues) {
            if (!upvalue.isConstant && closure.upvalues()[upvalue.slot] == object) return upvalue.name;
        }
    }
    for (const Value each : depth < 4 ? all() : std::span<const Value>()) {
        if (each.is(Tag::Cell) && memory.object<luawe::Cell>(each).value == object)
            return nameOfObject(tick, each, depth + 1);
        std::optional<Value> found;
        if (each.is(Tag::Table))
            memory.forEach(each, [&](Value key, Value value) { found = value == object ? key : found; });
        if (found) return nameOfObject(tick, each, depth + 1) + pathOfKey(tick, *found);
    }
    return "a table";
}

std::string Roots::nameOf(Tick& tick, const Address& address) const {
    if (address.starts_with("fnoted:")) return fmt::format("state.count(\"{}\")", address.substr(7));
    if (address.starts_with("fvisits:")) return fmt::format("state.visits(\"{}\")", address.substr(8));
    if (address[0] == factMark) return address.substr(isKitsFact(address) ? address.find_last_of("@\n") + 1 : 1);
    if (address[0] == rootMark) {
        const std::string holder = nameOfObject(tick, all_[numberInAddress(address)], 0);
        return address.size() == rootLength ? holder : holder + pathOfKey(tick, valueOf(tick, keyInAddress(address)));
    }
    for (const luawe::Program::Script& script : tick.vm.program.scripts) {
        for (size_t i = 0; i < script.globals.size(); ++i) {
            if (script.slots[i] == numberInAddress(address)) return script.globals[i];
        }
    }
    return "a global";
}

} // namespace clew::solver
