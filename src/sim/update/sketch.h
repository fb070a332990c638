#pragma once

// What can be said of an object without knowing which object of another World it is. Sketches find that out.

#include "core/align.h"
#include "sim/update/side.h"

#include <unordered_map>

namespace clew::update {

/// The traits of the fields that are not compared.
constexpr unsigned playsOwn = Unmerged | Instant | Serial;

/// A script value, or else a described object.
struct Subject {
    Value value;
    const Type* type = nullptr;
    const void* data = nullptr;
};

/// Equal for two subjects that are the same, as far as it looks.
u64 digestOf(const Side& side, const Subject& subject);
/// The hash of its id, its name or its title, or 0 if it has none.
u64 nameOf(const Side& side, const Subject& subject);

/// The same, if that is a string.
std::string_view nameTextOf(const Side& side, const Subject& subject);

/// The small facts about a subject.
class Sketch {
public:
    Sketch(const Side& side, const Subject& subject);
    /// How many of some sketches have each fact.
    using Census = std::unordered_map<u64, u32>;
    void addTo(Census& census) const;
    void weigh(const Census& census);
    /// The share of their facts that two have in common. Once they are weighed, a fact may count for less the more have
    /// it.
    [[nodiscard]] double likenessTo(const Sketch& other, bool byRarity) const;
    /// For two script tables, the share of their keys that they have in common.
    [[nodiscard]] double likenessOfKeysTo(const Sketch& other) const;

private:
    std::vector<u64> facts_;
    std::vector<u64> keys_;
    std::vector<double> weights_;
    double weight_ = 0;
};

/// The hash of a string, a number or a boolean, which is the same in every World.
u64 hashOfKey(const luawe::Memory& memory, Value key);
/// The string field that tells apart the items of a list of these, or null.
const Field* nameFieldOf(const Type& record);

} // namespace clew::update
