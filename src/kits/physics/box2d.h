#pragma once

// Box2D as Clew builds it: in a namespace, with the one libm, and with no clock, assertions or low speed limit. Its own
// sources are compiled after this file too.

// These come first, so that its own includes of them add nothing to the namespace.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

#include <new>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" float clew_sinf(float), clew_cosf(float);

namespace clew::box2d {

inline float sinf(float angle) { return clew_sinf(angle); }
inline float cosf(float angle) { return clew_cosf(angle); }

#include <box2d/b2_settings.h>

#undef b2Assert
#define b2Assert(condition) static_cast<void>(0)
#undef b2_maxTranslation
#define b2_maxTranslation 16.0F

#include <box2d/box2d.h>

inline b2Timer::b2Timer() = default;
inline void b2Timer::Reset() {}
// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
inline float b2Timer::GetMilliseconds() const { return 0; }

/// Box2D's own finds new pairs in an order that depends on the history of its tree. mirror.cpp has this one.
template <> void b2BroadPhase::UpdatePairs(b2ContactManager* callback);

} // namespace clew::box2d
// NOLINTEND(readability-identifier-naming)
