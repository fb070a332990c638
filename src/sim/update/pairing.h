#pragma once

#include "sim/maps/map.h"
#include "sim/update/sketch.h"

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace clew::update {

/// Which object of one World is which object of another. pairing.cpp follows references from what is paired already,
/// pair_entities.cpp pairs what nothing may refer to, and compare.cpp answers questions.
class Pairing {
public:
    /// The first World is always as a boot left it. The second may have been played in since, and then it takes more to
    /// believe that two objects are one. A probe is only compared, so neither World is changed for it.
    enum class Second : u8 { Booted, Played, Probe };

    Pairing(Side& one, Side& other, Second sort) : first(one), second(other), sort_(sort) {}

    /// For two that are known to be one. `b` may be an entity that is gone.
    void seed(Value a, Value b);
    /// Both sides must have been surveyed.
    void run();

    /// What an object of the first World is in the second, and the other way round.
    [[nodiscard]] std::optional<Value> after(Value a) const;
    [[nodiscard]] std::optional<Value> before(Value b) const;
    /// The same for any value that may be a key.
    [[nodiscard]] std::optional<Value> keyAfter(Value a) const;
    [[nodiscard]] std::optional<Value> keyBefore(Value b) const;

    /// Whether two values are equal, or are one object, whatever that holds.
    [[nodiscard]] bool same(Value a, Value b) const;
    [[nodiscard]] bool same(std::span<const Value> a, std::span<const Value> b) const;
    [[nodiscard]] bool same(const Type& type, const void* a, const void* b) const;

    /// What became of each item of a list. Two that are less alike than `least` are not taken for one.
    [[nodiscard]] Alignment alignItems(const Type& list, const void* a, const void* b, double least = 0) const;

    Side& first;
    Side& second;
    std::vector<std::pair<Value, Value>> pairs;
    /// The steps that definitions hold, but not those that are inside a sequence.
    std::vector<std::pair<const Step*, const Step*>> steps;

private:
    [[nodiscard]] bool mayPair(Value a, Value b) const;
    [[nodiscard]] bool mayPair(const Subject& a, const Subject& b) const;
    [[nodiscard]] double leastLikeness() const { return sort_ == Second::Played ? 0.4 : 0; }
    [[nodiscard]] Alignment alignItems(std::span<const Subject> a, std::span<const Subject> b, double least) const;

    void pair(Value a, Value b);
    void pairLists(std::span<const Value> a, std::span<const Value> b, double least);
    void follow(bool intoCode);
    void visit(Value a, Value b);
    void visitCode(Value a, Value b);
    void visitTables(Value a, Value b);
    void visitDescribed(const Type& type, void* a, void* b, bool isInside = false);
    void visitRoots();
    void visitThings(Thing& a, Thing& b);
    void visitMaps(const PlacedMap& a, const PlacedMap& b);
    void makeIfOnlyOneHas(Ref& a, Ref& b, Value (*make)(Side& side));

    void pairByNames(bool placedToo);
    /// Goes by that many of the calls that made them, from the innermost.
    void pairByPaths(size_t calls);
    void pairLeftovers();

    Second sort_;
    std::unordered_map<u64, Value> after_;
    std::unordered_map<u64, Value> before_;
    /// Entities that references must not pair: a map knows them better, or no record has them.
    std::array<std::unordered_set<u64>, 2> reserved_;
    /// Those that one statement made in both Worlds, and that have been compared with all the others that it made.
    std::array<std::unordered_set<u64>, 2> compared_;
    size_t visited_ = 0;
    size_t codeVisited_ = 0;
};

} // namespace clew::update
