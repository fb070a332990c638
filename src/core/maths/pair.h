#pragma once

#include "core/maths/geometry.h"

namespace clew {

/// An x and a y in one of the processor's vector registers. Each comes out as it would alone, bit for bit.
using Pair = double __attribute__((vector_size(16)));
using PairOfFloats = float __attribute__((vector_size(8)));

inline Pair pairOf(Vec2 point) { return Pair{point.x, point.y}; }
inline Vec2 pointOf(Pair pair) { return {pair[0], pair[1]}; }
inline PairOfFloats narrowed(Pair pair) { return __builtin_convertvector(pair, PairOfFloats); }

} // namespace clew
