// Rules:
//
// - Node 0 is the empty set and node 1 everything. No other has equal children or a twin.
// - Making a node may move the others, so none is held by reference across that.
// - Garbage is collected only as an operation begins, when every node that matters has a Set.

#include "solver/sets/diagram.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace clew::solver {
namespace {

constexpr u32 undecided = 2;
constexpr u32 leafLevel = ~0U;
constexpr u32 freeLevel = leafLevel - 1;

size_t hashOfThree(u64 a, u64 b, u64 c) {
    return (a * 0x9E37'79B9'7F4A'7C15 + b * 0xC2B2'AE3D'27D4'EB4F + c * 0x1656'67B1'9E37'79F9) >> 32;
}

} // namespace

Set::Set(Diagram* diagram, u32 node) : diagram_(diagram), node_(node) {
    if (diagram_) ++diagram_->holders_[node_];
}

Set& Set::operator=(const Set& other) {
    Set copy(other);
    std::swap(diagram_, copy.diagram_);
    std::swap(node_, copy.node_);
    return *this;
}

Set::~Set() {
    if (diagram_) --diagram_->holders_[node_];
}

Set Set::operator&(const Set& other) const {
    return empty() || other.empty() ? Set() : diagram_->combine(Diagram::Op::And, *this, other);
}

Set Set::operator|(const Set& other) const {
    return empty() ? other : diagram_->combine(Diagram::Op::Or, *this, other);
}

Set Set::operator-(const Set& other) const {
    return empty() ? Set() : diagram_->combine(Diagram::Op::Without, *this, other);
}

Diagram::Diagram() : nodes_(2, {leafLevel}), holders_(2) { rehash(1 << 12); }

void Diagram::rehash(size_t buckets) {
    buckets_.assign(buckets, 0);
    memos_.assign(std::min<size_t>(buckets, 1 << 21), {});
    for (u32 i = 2; i < nodes_.size(); ++i) {
        Node& node = nodes_[i];
        if (node.level != freeLevel)
            node.next = std::exchange(buckets_[hashOfThree(node.level, node.low, node.high) & (buckets - 1)], i);
    }
}

void Diagram::collectIfDue() {
    if (used_ < nextCollection_) return;
    std::vector<bool> isLive(nodes_.size());
    std::vector<u32> waiting;
    for (u32 i = 2; i < nodes_.size(); ++i) {
        if (holders_[i] > 0) waiting.push_back(i);
    }
    while (!waiting.empty()) {
        const u32 node = waiting.back();
        waiting.pop_back();
        if (node < 2 || isLive[node]) continue;
        isLive[node] = true;
        waiting.insert(waiting.end(), {nodes_[node].low, nodes_[node].high});
    }
    used_ = free_ = 0;
    for (auto i = static_cast<u32>(nodes_.size() - 1); i >= 2; --i) {
        used_ += isLive[i] ? 1 : 0;
        if (!isLive[i]) nodes_[i] = {.level = freeLevel, .next = std::exchange(free_, i)};
    }
    nextCollection_ = std::max(nextCollection_, 3 * used_);
    rehash(buckets_.size());
}

u32 Diagram::make(u32 level, u32 low, u32 high) {
    if (low == high) return low;
    const size_t hash = hashOfThree(level, low, high);
    for (u32 i = buckets_[hash & (buckets_.size() - 1)]; i != 0; i = nodes_[i].next) {
        if (nodes_[i].level == level && nodes_[i].low == low && nodes_[i].high == high) return i;
    }
    if (++used_ > buckets_.size()) rehash(2 * buckets_.size());
    if (free_ == 0) {
        free_ = static_cast<u32>(nodes_.size());
        nodes_.emplace_back();
        holders_.push_back(0);
    }
    const u32 made = std::exchange(free_, nodes_[free_].next);
    nodes_[made] = {level, low, high, std::exchange(buckets_[hash & (buckets_.size() - 1)], made)};
    return made;
}

Diagram::Memo& Diagram::memoOf(u64 tag, u32 a, u32 b) { return memos_[hashOfThree(tag, a, b) & (memos_.size() - 1)]; }

u32 Diagram::apply(Op op, u32 a, u32 b) {
    if (op == Op::Without) {
        if (a == 0 || b == 1 || a == b) return 0;
        if (b == 0) return a;
    } else {
        if (a > b) std::swap(a, b);
        if (a == b) return a;
        if (a < 2) return (a == 1) == (op == Op::And) ? b : a;
    }
    const auto tag = static_cast<u64>(op);
    if (const Memo& memo = memoOf(tag, a, b); memo.tag == tag && memo.a == a && memo.b == b) return memo.result;
    ++work_;
    const Node first = nodes_[a];
    const Node second = nodes_[b];
    const u32 level = std::min(first.level, second.level);
    const u32 low = apply(op, first.level == level ? first.low : a, second.level == level ? second.low : b);
    const u32 high = apply(op, first.level == level ? first.high : a, second.level == level ? second.high : b);
    const u32 result = make(level, low, high);
    memoOf(tag, a, b) = {tag, a, b, result};
    return result;
}

Set Diagram::combine(Op op, const Set& a, const Set& b) {
    collectIfDue();
    return {this, apply(op, a.node_, b.node_)};
}

Set Diagram::cube(std::vector<Literal> literals) {
    collectIfDue();
    std::ranges::sort(literals, std::greater());
    u32 node = 1;
    for (const Literal each : literals) node = each.value ? make(each.level, 0, node) : make(each.level, node, 0);
    return {this, node};
}

u32 Diagram::release(u32 node, u32 bits) {
    if (node < 2) return node;
    const Node own = nodes_[node];
    while (nodes_[bits].level < own.level) bits = nodes_[bits].low | nodes_[bits].high;
    if (bits < 2) return node;
    const auto tag = static_cast<u64>(Op::Release);
    if (const Memo& memo = memoOf(tag, node, bits); memo.tag == tag && memo.a == node && memo.b == bits)
        return memo.result;
    ++work_;
    const u32 low = release(own.low, bits);
    const u32 high = release(own.high, bits);
    const u32 result = nodes_[bits].level == own.level ? apply(Op::Or, low, high) : make(own.level, low, high);
    memoOf(tag, node, bits) = {tag, node, bits, result};
    return result;
}

Set Diagram::release(const Set& set, const Set& bits) {
    collectIfDue();
    return {this, release(set.node_, bits.node_)};
}

/// It does the sums of all the numbers at once, from their lowest bits, and tries each `digit` of the amount.
u32 Diagram::slide(u32 node, u32 place, u32 carries, u32 digit) {
    for (; place < 8 * numbers_.width && (numbers_.lanes >> place % 8 & 1) == 0; ++place)
        digit = place % 8 == 7 ? undecided : digit;
    if (node == 0 || place == 8 * numbers_.width) return carries == 0 ? node : 0;
    const u64 tag = u64{numbers_.lanes} << 16 | (isUp_ ? 1U << 8 : 0U) | static_cast<u32>(Op::Slide);
    const u32 stage = place << 10 | carries << 2 | digit;
    if (const Memo& memo = memoOf(tag, node, stage); memo.tag == tag && memo.a == node && memo.b == stage)
        return memo.result;
    ++work_;
    const Node own = nodes_[node];
    const u32 level = numbers_.first + place;
    const auto branch = [&](u32 value) {
        if (own.level < level) return slide(value != 0 ? own.high : own.low, place, carries, digit);
        if (digit == undecided) return slide(node, place, carries, value);
        const u32 lane = 1U << place % 8;
        const u32 change = digit + ((carries & lane) != 0 ? 1 : 0);
        const u32 source = isUp_ ? value - change : value + change;
        const u32 next = own.level > level ? node : source % 2 != 0 ? own.high : own.low;
        return slide(
            next, place + 1, source > 1 ? carries | lane : carries & ~lane, place % 8 == 7 ? undecided : digit);
    };
    const u32 low = branch(0);
    const u32 high = branch(1);
    const u32 result = own.level >= level && digit == undecided ? apply(Op::Or, low, high)
                                                                : make(std::min(own.level, level), low, high);
    memoOf(tag, node, stage) = {tag, node, stage, result};
    return result;
}

Set Diagram::slide(const Set& set, const Numbers& numbers, bool isUp) {
    collectIfDue();
    if (numbers.first != numbers_.first || numbers.width != numbers_.width) memos_.assign(memos_.size(), {});
    numbers_ = numbers;
    isUp_ = isUp;
    return {this, slide(set.node_, 0, 0, undecided)};
}

bool Diagram::contains(const Set& set, const Point& point) const {
    u32 node = set.node_;
    while (node >= 2)
        node = std::ranges::binary_search(point, nodes_[node].level) ? nodes_[node].high : nodes_[node].low;
    return node == 1;
}

Diagram::Point Diagram::pick(const Set& set) const {
    Point point;
    for (u32 node = set.node_; node >= 2;) {
        if (nodes_[node].low == 0) point.push_back(nodes_[node].level);
        node = nodes_[node].low == 0 ? nodes_[node].high : nodes_[node].low;
    }
    return point;
}

double Diagram::count(const Set& set, u32 levels) const {
    std::unordered_map<u32, double> known = {{0, 0}, {1, 1}};
    // From the level `from` downward.
    const auto countFrom = [&](const auto& self, u32 node, u32 from) -> double {
        const Node& own = nodes_[node];
        if (!known.contains(node)) {
            const double sum = self(self, own.low, own.level + 1) + self(self, own.high, own.level + 1);
            known[node] = sum;
        }
        return std::ldexp(known[node], static_cast<int>(std::min(own.level, levels) - from));
    };
    return countFrom(countFrom, set.node_, 0);
}

u64 Diagram::bytes() const {
    return nodes_.size() * (sizeof(Node) + sizeof(u32)) + buckets_.size() * sizeof(u32) + memos_.size() * sizeof(Memo);
}

} // namespace clew::solver
