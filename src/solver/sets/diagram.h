#pragma once

#include "core/base.h"

#include <vector>

namespace clew::solver {

class Diagram;

/// A set of assignments to bits. It keeps its nodes alive, and must not outlive its Diagram.
class Set {
public:
    /// The empty set.
    Set() = default;
    Set(const Set& other) : Set(other.diagram_, other.node_) {}
    Set& operator=(const Set& other);
    ~Set();

    [[nodiscard]] bool empty() const { return node_ == 0; }
    bool operator==(const Set& other) const { return node_ == other.node_; }
    Set operator&(const Set& other) const;
    Set operator|(const Set& other) const;
    Set operator-(const Set& other) const;

private:
    friend class Diagram;
    Set(Diagram* diagram, u32 node);

    Diagram* diagram_ = nullptr;
    u32 node_ = 0;
};

/// Reduced, ordered binary decision diagrams. A bit is known by its level, and lower ones are nearer the root.
class Diagram {
public:
    struct Literal {
        u32 level = 0;
        bool value = false;
        auto operator<=>(const Literal&) const = default;
    };
    /// The levels of the bits that are 1, in order.
    using Point = std::vector<u32>;
    /// Up to eight numbers, whose bits alternate. Bit `i` of one, from the lowest, is at level `first + 8 * i + lane`.
    struct Numbers {
        u32 first = 0;
        u32 width = 0;
        u8 lanes = 0; ///< A bit for each.
    };

    Diagram();
    Diagram(const Diagram&) = delete;
    Diagram& operator=(const Diagram&) = delete;
    ~Diagram() = default;

    /// All in which each of these holds.
    Set cube(std::vector<Literal> literals);
    /// Lets the bits that a cube names be anything.
    Set release(const Set& set, const Set& bits);
    /// All that comes of taking any one amount from each of the numbers, or of adding it, while they all fit.
    Set slide(const Set& set, const Numbers& numbers, bool isUp);

    [[nodiscard]] bool contains(const Set& set, const Point& point) const;
    /// It has as few ones near the root as can be.
    [[nodiscard]] Point pick(const Set& set) const;
    /// Of assignments to the levels below `levels`, which the set must be confined to.
    [[nodiscard]] double count(const Set& set, u32 levels) const;

    [[nodiscard]] u64 bytes() const;
    /// The steps that it has taken so far.
    [[nodiscard]] u64 work() const { return work_; }

private:
    friend class Set;
    enum class Op : u8 { None, And, Or, Without, Release, Slide };
    struct Node {
        u32 level = 0;
        u32 low = 0;
        u32 high = 0;
        u32 next = 0; ///< In its bucket, or among the free.
    };
    struct Memo {
        u64 tag = 0;
        u32 a = 0;
        u32 b = 0;
        u32 result = 0;
    };

    Set combine(Op op, const Set& a, const Set& b);
    u32 apply(Op op, u32 a, u32 b);
    u32 release(u32 node, u32 bits);
    u32 slide(u32 node, u32 place, u32 carries, u32 digit);
    u32 make(u32 level, u32 low, u32 high);
    Memo& memoOf(u64 tag, u32 a, u32 b);
    void rehash(size_t buckets);
    /// Only between operations.
    void collectIfDue();

    std::vector<Node> nodes_;
    std::vector<u32> holders_;
    std::vector<u32> buckets_;
    std::vector<Memo> memos_;
    u32 free_ = 0;
    size_t used_ = 0;
    size_t nextCollection_ = 1 << 20;
    u64 work_ = 0;
    // Of the slide that is under way.
    Numbers numbers_;
    bool isUp_ = false;
};

} // namespace clew::solver
