#pragma once // Public.

// Maths that gives the same bits on every target. Anything that can reach a World uses these rather than
// <cmath>, except for the functions that IEEE 754 makes exact: sqrt, floor, ceil, round, fmod and fabs.

#include <cmath>
#include <numbers>

// NOLINTBEGIN(readability-identifier-naming): musl's functions under our prefix.
extern "C" {
double clew_sin(double), clew_cos(double), clew_tan(double);
double clew_asin(double), clew_acos(double), clew_atan(double), clew_atan2(double, double);
double clew_sinh(double), clew_cosh(double), clew_tanh(double);
double clew_exp(double), clew_log(double), clew_log2(double), clew_log10(double), clew_pow(double, double);
}
// NOLINTEND(readability-identifier-naming)

namespace clew::maths {

constexpr double pi = std::numbers::pi;

inline double sin(double x) { return clew_sin(x); }
inline double cos(double x) { return clew_cos(x); }
inline double tan(double x) { return clew_tan(x); }
inline double asin(double x) { return clew_asin(x); }
inline double acos(double x) { return clew_acos(x); }
inline double atan(double x) { return clew_atan(x); }
inline double atan2(double y, double x) { return clew_atan2(y, x); }
inline double sinh(double x) { return clew_sinh(x); }
inline double cosh(double x) { return clew_cosh(x); }
inline double tanh(double x) { return clew_tanh(x); }
inline double exp(double x) { return clew_exp(x); }
inline double log(double x) { return clew_log(x); }
inline double log2(double x) { return clew_log2(x); }
inline double log10(double x) { return clew_log10(x); }
inline double pow(double x, double y) { return clew_pow(x, y); }

/// With a NaN or equal zeros these give `a`, where the libraries' fmin and fmax disagree.
constexpr double min(double a, double b) { return b < a ? b : a; }
constexpr double max(double a, double b) { return b > a ? b : a; }

/// A NaN becomes `low`, so the result is always safe to convert to an integer that holds the range.
constexpr double clamp(double x, double low, double high) { return min(max(low, x), high); }
constexpr double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }
constexpr double lerp(double a, double b, double t) { return t == 1 ? b : a + (b - a) * t; }
constexpr double radians(double degrees) { return degrees * (pi / 180); }
constexpr double degrees(double radians) { return radians / (pi / 180); }

} // namespace clew::maths
