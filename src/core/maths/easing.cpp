#include "core/maths/easing.h"

#include "core/describe.h"
#include "core/maths.h"

namespace clew {
namespace {

/// A ball dropped on to 1, whose every bounce is a quarter as high as the last.
double dropBall(double t) {
    const double time = t * 2.75;
    const auto arc = [&](double peak, double height) { return (time - peak) * (time - peak) + 1 - height; };
    if (time < 1) return arc(0, 1);
    if (time < 2) return arc(1.5, 1.0 / 4);
    return time < 2.5 ? arc(2.25, 1.0 / 16) : arc(2.625, 1.0 / 64);
}

double easeIn(Easing easing, double t) {
    if (t <= 0 || t >= 1) return t <= 0 ? 0 : 1;
    constexpr double overshoot = 1.70158; // Backs up by a tenth.
    switch (easing) {
    case Easing::Linear: break;
    case Easing::Sine: return 1 - maths::cos(t * maths::pi / 2);
    case Easing::Quad: return t * t;
    case Easing::Cubic: return t * t * t;
    case Easing::Quart: return t * t * t * t;
    case Easing::Quint: return t * t * t * t * t;
    case Easing::Expo: return maths::pow(2, 10 * (t - 1));
    case Easing::Circ: return 1 - std::sqrt(1 - t * t);
    case Easing::Back: return t * t * ((overshoot + 1) * t - overshoot);
    case Easing::Elastic: return maths::pow(2, 10 * (t - 1)) * maths::cos((t - 1) * 2 * maths::pi / 0.3);
    case Easing::Bounce: return 1 - dropBall(1 - t);
    }
    return t;
}

} // namespace

double ease(Easing easing, EasingDirection direction, double t) {
    if (direction == EasingDirection::In || easing == Easing::Linear) return easeIn(easing, t);
    if (direction == EasingDirection::Out) return 1 - easeIn(easing, 1 - t);
    return t < 0.5 ? easeIn(easing, 2 * t) / 2 : 1 - easeIn(easing, 2 - 2 * t) / 2;
}

const Type& describe(Easing /*tag*/) {
    static const Type type = choice<Easing>("Easing", "The curve that a tween follows.",
        {"linear", "sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"});
    return type;
}

const Type& describe(EasingDirection /*tag*/) {
    static const Type type = choice<EasingDirection>(
        "EasingDirection", "Which end of a tween is eased.", {"in", "out", "inOut"});
    return type;
}

} // namespace clew
