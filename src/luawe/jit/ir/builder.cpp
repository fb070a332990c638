#include "luawe/jit/ir/builder.h"

#include <cmath>

namespace clew::luawe::jit {
namespace {

size_t bucketOf(const Node& key) {
    const u64 operands = u64{key.in[0]} | u64{key.in[1]} << 16 | u64{key.in[4]} << 32 |
                         static_cast<u64>(key.code) << 48;
    return (operands * 31 + (key.immediate ^ key.immediate >> 32)) * 0x9E3779B97F4A7C15 >> 54;
}

Node conditionNode(Code code, Condition condition) {
    return {.code = code, .relation = condition.relation, .sense = condition.sense, .in = {condition.a, condition.b}};
}

/// A fact about a condition is under its true sense.
Node truthKey(Condition condition) {
    return conditionNode(Code::Guard, {condition.relation, condition.a, condition.b});
}
constexpr u16 isFalse = 1;
constexpr u16 isTrue = 2;

template <class T> bool holds(Relation relation, T a, T b) {
    return relation == Relation::Equal ? a == b : relation == Relation::Less ? a < b : a <= b;
}

std::optional<u64> foldIntegers(Code code, u64 a, u64 b) {
    switch (code) {
    case Code::Add: return a + b;
    case Code::Sub: return a - b;
    case Code::Mul: return a * b;
    case Code::And: return a & b;
    case Code::Or: return a | b;
    case Code::Xor: return a ^ b;
    case Code::ShiftLeft: return a << b;
    case Code::ShiftRight: return a >> b;
    default: return std::nullopt;
    }
}

} // namespace

Builder::Builder() {
    region.nodes.reserve(1024);
    facts_.reserve(512);
    facts_.emplace_back();
    add({});
    for (const Rep rep : {pointerRep, pointerRep, pointerRep, Rep::I64}) add({Code::Pinned, rep});
}

Temp Builder::add(const Node& node) {
    // Every label and exit comes with a node, so their numbers fit too.
    if (++added_ > 30'000) raise("the region is too large");
    region.nodes.push_back(node);
    return static_cast<Temp>(region.nodes.size() - 1);
}

u16 Builder::recall(const Node& key) const {
    for (u16 i = buckets_[bucketOf(key)]; i != 0; i = facts_[i].previous) {
        if ((known[i] || key.code == Code::Constant) && facts_[i].key == key) return facts_[i].value;
    }
    return 0;
}

void Builder::learn(const Node& key, u16 value, Aliases reads) {
    u16& bucket = buckets_[bucketOf(key)];
    for (u16 i = bucket; i != 0; i = facts_[i].previous) {
        if (facts_[i].key != key) continue;
        // Two ways that learn the same thing still know it where they meet.
        known[i] = facts_[i].value == value;
        if (known[i]) value = 0;
    }
    if (value == 0 || facts_.size() == factLimit) return;
    known[facts_.size()] = true;
    facts_.push_back({key, value, bucket, reads});
    bucket = static_cast<u16>(facts_.size() - 1);
}

void Builder::forget(Aliases changed) {
    written |= changed;
    for (size_t i = 1; changed != 0 && i < facts_.size(); ++i) {
        if (facts_[i].reads & changed) known[i] = false;
    }
}

void Builder::rollBack(Checkpoint to) {
    region.nodes.resize(to.nodes);
    region.exits.resize(to.exits);
    for (; facts_.size() > to.facts; facts_.pop_back()) buckets_[bucketOf(facts_.back().key)] = facts_.back().previous;
}

Temp Builder::findOrAdd(const Node& node, Aliases reads) {
    if (reads == uncached) return add(node);
    if (const Temp found = recall(node)) return found;
    const Temp made = add(node);
    learn(node, made, reads);
    return made;
}

Temp Builder::constant(Rep rep, u64 bits) {
    const bool isShort = rep == Rep::I32 || rep == Rep::F32;
    return findOrAdd(
        {.code = Code::Constant, .rep = rep, .immediate = static_cast<i64>(isShort ? static_cast<u32>(bits) : bits)});
}

std::optional<u64> Builder::bitsOf(Temp temp) const {
    const Node& node = (*this)[temp];
    return node.code == Code::Constant ? std::optional<u64>(node.immediate) : std::nullopt;
}

std::optional<double> Builder::numberOf(Temp temp) const {
    const std::optional<u64> bits = bitsOf(temp);
    if (!bits || !isFloat((*this)[temp].rep)) return std::nullopt;
    return (*this)[temp].rep == Rep::F64 ? std::bit_cast<double>(*bits) : std::bit_cast<float>(static_cast<u32>(*bits));
}

Temp Builder::operate(Code code, Temp a, Temp b) {
    const Node first = (*this)[a];
    const std::optional<u64> right = bitsOf(b);
    if (!isFloat(first.rep) && right) {
        if (const auto folded = bitsOf(a) ? foldIntegers(code, *bitsOf(a), *right) : std::nullopt)
            return constant(first.rep, *folded);
        if (*right == 0 && code != Code::And && code != Code::Mul) return a;
        if (code == Code::Add && first.code == Code::Add && bitsOf(first.in[1]))
            return plus(first.in[0], static_cast<i64>(*right + *bitsOf(first.in[1])));
    }
    if (code == Code::Div && first.rep == Rep::F64 && right) {
        // A power of two has an exact reciprocal.
        const double divisor = *numberOf(b);
        if (*right << 12 == 0 && std::isnormal(divisor) && std::isnormal(1 / divisor))
            return operate(Code::Mul, a, number(1 / divisor));
    }
    const bool isWhole = first.code == Code::FromSigned || first.code == Code::FromUnsigned ||
                         first.code == Code::Floor;
    if ((code == Code::Floor || code == Code::Ceil) && isWhole) return a;
    return findOrAdd({.code = code, .rep = first.rep, .in = {a, b}});
}

Temp Builder::convert(Code code, Rep to, Temp a) {
    const Node from = (*this)[a];
    if (const std::optional<u64> bits = bitsOf(a)) {
        const double value = numberOf(a).value_or(0);
        switch (code) {
        case Code::FromSigned: return number(static_cast<i32>(*bits));
        case Code::FromUnsigned: return number(static_cast<u32>(*bits));
        case Code::Widen: return number(value);
        case Code::Narrow:
            if (std::fabs(value) < 0x1p127) return constant(to, std::bit_cast<u32>(static_cast<float>(value)));
            break;
        case Code::Truncate:
            if (std::fabs(value) < 0x1p62) return constant(to, static_cast<i64>(value));
            break;
        default: return constant(to, *bits);
        }
    }
    const bool undoes = (code == Code::FromBits && from.code == Code::Bits) ||
                        (code == Code::Bits && from.code == Code::FromBits) ||
                        (code == Code::Narrow && from.code == Code::Widen) ||
                        (code == Code::Truncate && to == Rep::I32 && from.code == Code::FromSigned);
    return undoes ? from.in[0] : findOrAdd({.code = code, .rep = to, .in = {a}});
}

Temp Builder::addScaled(Temp a, Temp b, int shift) {
    if (const std::optional<u64> bits = bitsOf(b)) return plus(a, static_cast<i64>(*bits << shift));
    return findOrAdd({.code = Code::AddScaled, .rep = Rep::I32, .in = {a, b}, .immediate = shift});
}

Temp Builder::compare(Condition condition) {
    if (const std::optional<bool> truth = truthOf(condition)) return int32(*truth);
    Node node = conditionNode(Code::Compare, condition);
    node.rep = Rep::I32;
    return findOrAdd(node);
}

/// Moves a small constant from the offset to the displacement. What it was added to is an object's, and never negative.
Address Builder::reduced(Address address) const {
    constexpr u64 small = 4096;
    const Node& offset = (*this)[address.offset];
    if (offset.code == Code::Constant && offset.immediate <= 1 << 30)
        return Address{address.base, 0, address.displacement} + static_cast<size_t>(offset.immediate);
    if (offset.code != Code::Add || bitsOf(offset.in[1]).value_or(small) >= small) return address;
    return Address{address.base, offset.in[0], address.displacement} + static_cast<size_t>(*bitsOf(offset.in[1]));
}

Node Builder::accessNode(Code code, Rep rep, Address address, Width width) const {
    address = reduced(address);
    return {.code = code,
        .rep = rep,
        .width = width,
        .in = {address.base, address.offset},
        .immediate = address.displacement};
}

Temp Builder::load(Rep rep, Address address, Aliases from, Width width) {
    return findOrAdd(accessNode(Code::Load, rep, address, width), from);
}

void Builder::storeUncached(Address address, Temp value, Width width) {
    Node node = accessNode(Code::Store, Rep::None, address, width);
    node.in[2] = value;
    add(node);
}

void Builder::store(Address address, Temp value, Aliases to, Aliases changes, Width width) {
    const Node reading = accessNode(Code::Load, (*this)[value].rep, address, width);
    if (recall(reading) == value) return;
    storeUncached(address, value, width);
    forget(changes);
    learn(reading, value, to);
}

Temp Builder::addCall(Node node, const Callee& callee, Arguments arguments) {
    node.rep = callee.rep;
    node.effect = callee.effect;
    node.immediate = callee.address;
    std::ranges::copy(arguments, node.in.begin() + Node::firstArgument);
    return findOrAdd(node, callee.reads);
}

Temp Builder::call(const Callee& callee, Arguments arguments) { return addCall({Code::Call}, callee, arguments); }

Temp Builder::callIf(Condition condition, Temp otherwise, const Callee& callee, Arguments arguments) {
    if (const std::optional<bool> truth = truthOf(condition)) return *truth ? call(callee, arguments) : otherwise;
    Node node = conditionNode(Code::CallIf, condition);
    node.in[2] = otherwise;
    return addCall(node, callee, arguments);
}

bool Builder::isNeverNan(Temp temp) const {
    const Node& node = (*this)[temp];
    if (recall(truthKey({Relation::Ordered, temp, temp})) == isTrue) return true;
    switch (node.code) {
    case Code::Constant: return !std::isnan(*numberOf(temp));
    case Code::FromSigned:
    case Code::FromUnsigned: return true;
    case Code::Min:
    case Code::Max:
    case Code::Negate:
    case Code::Abs:
    case Code::Floor:
    case Code::Ceil:
    case Code::Narrow:
    case Code::Widen: return isNeverNan(node.in[0]);
    case Code::Add:
    case Code::Sub:
    case Code::Mul:
    case Code::Div: {
        const double by = numberOf(node.in[1]).value_or(0);
        return by != 0 && std::isfinite(by) && isNeverNan(node.in[0]);
    }
    default: return false;
    }
}

std::optional<bool> Builder::truthOf(Condition condition) const {
    const auto [relation, a, b, sense] = condition;
    const Rep rep = (*this)[a].rep;
    const std::optional<u64> left = bitsOf(a);
    const std::optional<u64> right = bitsOf(b);
    if (relation == Relation::Ordered) {
        if (isNeverNan(a) && isNeverNan(b)) return sense;
    } else if (left && right) {
        if (relation == Relation::Below) return (*left < *right) == sense;
        if (relation == Relation::SharesBits) return ((*left & *right) != 0) == sense;
        if (isFloat(rep)) return holds(relation, *numberOf(a), *numberOf(b)) == sense;
        if (rep == Rep::I32) return holds(relation, static_cast<i32>(*left), static_cast<i32>(*right)) == sense;
        return holds(relation, static_cast<i64>(*left), static_cast<i64>(*right)) == sense;
    } else if (relation == Relation::Equal && a == b && (!isFloat(rep) || isNeverNan(a))) {
        return sense;
    }
    const u16 truth = recall(truthKey(condition));
    return truth == 0 ? std::nullopt : std::optional((truth == isTrue) == sense);
}

void Builder::assume(Condition condition) {
    if (condition.a != workTemp) learn(truthKey(condition), condition.sense ? isTrue : isFalse, 0);
}

void Builder::addConditional(Code code, Condition condition, u16 target) {
    Node node = conditionNode(code, condition);
    node.target = target;
    add(node);
}

} // namespace clew::luawe::jit
