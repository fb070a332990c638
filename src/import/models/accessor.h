#pragma once

// tinygltf reads a file's structure and checks little of it. Every index and every span of bytes is checked here.

#include "core/base.h"

#include <tiny_gltf.h>

namespace clew::models {

/// Refuses an index that the list lacks.
template <class T> const T& itemOf(const std::vector<T>& list, i64 index, std::string_view what) {
    if (index < 0 || index >= std::ssize(list)) raise("it names {} {}, which it does not have", what, index);
    return list[index];
}

std::span<const u8> bytesOfView(const tinygltf::Model& file, int view);

/// An accessor's elements, one after another. All are finite.
struct Numbers {
    std::vector<double> values;
    size_t width = 1;

    /// Refuses one whose elements have fewer numbers than `least` or more than `most`.
    Numbers(const tinygltf::Model& file, int accessor, size_t least, size_t most, std::string_view what);

    [[nodiscard]] size_t count() const { return values.size() / width; }
    [[nodiscard]] const double* operator[](size_t element) const { return &values[element * width]; }
};

} // namespace clew::models
