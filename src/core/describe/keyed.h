#pragma once

#include "core/describe.h"
#include "core/describe/notation.h"

namespace clew {

/// One entry of a map by name. A list of them keeps its order, and reaches scripts as a table with those keys.
/// In MWL it reads `attack:3, defense:2`, and a name alone stands for 1.
template <class T> struct Keyed {
    std::string name;
    T value{};

    static const Type& describe() {
        static const Type type = [] {
            Type entry = record<Keyed>(
                "entry", "", {field("name", &Keyed::name, ""), field("value", &Keyed::value, "")});
            entry.keyed = true;
            if constexpr (std::is_arithmetic_v<T>)
                entry.parse = [](void* self, std::string_view text) { parseKeyed(describe(), self, text); };
            return entry;
        }();
        return type;
    }
};

using Numbers = std::vector<Keyed<double>>;

/// Null if the map has no such name.
template <class Map> auto* findKeyed(Map& map, std::string_view name) {
    for (auto& entry : map) {
        if (entry.name == name) return &entry.value;
    }
    return static_cast<decltype(&map[0].value)>(nullptr);
}

template <class T>
T keyedOr(const std::vector<Keyed<T>>& map, std::string_view name, const std::type_identity_t<T>& otherwise) {
    const T* found = findKeyed(map, name);
    return found ? *found : otherwise;
}

/// Adds the name at the end if it is new.
template <class T> T& keyedSlot(std::vector<Keyed<T>>& map, std::string_view name) {
    T* found = findKeyed(map, name);
    return found ? *found : map.emplace_back(Keyed<T>{std::string(name)}).value;
}

} // namespace clew
