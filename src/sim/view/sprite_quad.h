#pragma once

// The arithmetic of a plain sprite's quad, for plain_sprites.cpp.

#include "sim/things/thing.h"

namespace clew::sprite_quad {

inline Pair least(Pair a, Pair b) { return a < b ? a : b; }
inline Pair most(Pair a, Pair b) { return a > b ? a : b; }

/// From a layer's units to the target's pixels, between two ticks.
struct Projection {
    Pair xAxis;
    Pair yAxis;
    Pair origin;
    Pair target; ///< Its size.
    Pair behind; ///< The share of a tick by which the frame is behind the last, twice.

    [[nodiscard]] Pair positionOf(const Thing& thing) const {
        Pair at{thing.x, thing.y};
        if (thing.isInterpolated()) at -= Pair{thing.strideX, thing.strideY} * behind;
        return origin + xAxis * at[0] + yAxis * at[1];
    }
};

/// A quad's shape, wherever it is.
struct Outline {
    Pair across;
    Pair down;
    Pair acrossToOrigin;
    Pair downToOrigin;

    [[nodiscard]] Pair cornerAt(Pair position) const { return position - acrossToOrigin - downToOrigin; }
    [[nodiscard]] bool meets(Pair corner, Pair target) const {
        const auto overlaps = [&](Pair low, Pair high) {
            const Pair overlap = least(target - low, high);
            return overlap[0] >= 0 && overlap[1] >= 0;
        };
        return overlaps(corner, corner) || overlaps(corner + least(across, Pair{}) + least(down, Pair{}),
                                               corner + most(across, Pair{}) + most(down, Pair{}));
    }
};

/// The `u` and `v` of each corner.
using Texels = std::array<std::array<u16, 2>, 4>;

inline Texels texelsOf(const Region& region) {
    return {{{region.left, region.top}, {region.right, region.top}, {region.right, region.bottom},
        {region.left, region.bottom}}};
}

[[gnu::always_inline]] inline void write(
    Corners& quad, const Thing& thing, Pair corner, const Outline& outline, const Texels& texels) {
    static_assert(offsetof(Thing, addColor) == offsetof(Thing, color) + sizeof(Color));
    u64 colors = 0;
    std::memcpy(&colors, reinterpret_cast<const char*>(&thing) + offsetof(Thing, color), sizeof colors);
    if (std::bit_cast<u64>(thing.alpha) != std::bit_cast<u64>(1.0))
        colors = std::bit_cast<u64>(std::array{thing.color.faded(thing.alpha), thing.addColor});
    const auto writeCorner = [&](size_t index, Pair position) {
        const PairOfFloats narrow = narrowed(position);
        std::memcpy(&quad[index].x, &narrow, sizeof narrow);
        std::memcpy(&quad[index].u, &texels[index], sizeof texels[index]);
        std::memcpy(static_cast<void*>(&quad[index].multiply), &colors, sizeof colors);
    };
    writeCorner(0, corner);
    writeCorner(1, corner + outline.across);
    writeCorner(2, corner + outline.across + outline.down);
    writeCorner(3, corner + outline.down);
}

/// Whether their quads can differ only in position and colour. It compares bits, sixteen bytes at a time.
[[gnu::always_inline]] inline bool isAlike(const Thing& one, const Thing& other) {
    using Words = u64 __attribute__((vector_size(16)));
    static_assert(offsetof(Thing, rotation) == 32 && offsetof(Thing, crops) == 63);
    static_assert(offsetof(Thing, w) == 128 && offsetof(Thing, originY) == 168);
    const auto wordsAt = [](const Thing& thing, size_t offset) {
        Words words;
        std::memcpy(&words, static_cast<const char*>(__builtin_assume_aligned(&thing, 16)) + offset, sizeof words);
        return words;
    };
    const auto changesAt = [&](size_t offset) { return wordsAt(one, offset) ^ wordsAt(other, offset); };
    const Words all = changesAt(32) | changesAt(48) | changesAt(128) | changesAt(144) | changesAt(160);
    return (all[0] | all[1] | (std::bit_cast<u64>(one.depth) ^ std::bit_cast<u64>(other.depth))) == 0;
}

} // namespace clew::sprite_quad
