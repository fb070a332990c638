#include "luawe/library/library.h"

#include "core/maths.h"

namespace clew::luawe {
namespace {

int giveVector(Call& call, Vector vector) { return call.give(call.memory.vector(vector)); }

template <class F> Vector eachPart(Vector a, Vector b, F f) {
    return {static_cast<float>(f(a.x, b.x)), static_cast<float>(f(a.y, b.y)), static_cast<float>(f(a.z, b.z))};
}

float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vector cross(Vector a, Vector b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

template <double (*F)(double)> int mapParts(Call& call) {
    return giveVector(
        call, eachPart(call.vector(0), {}, [](float part, float) { return F(static_cast<double>(part)); }));
}

template <double (*Pick)(double, double)> int extremeParts(Call& call) {
    Vector best = call.vector(0);
    for (int i = 1; i < call.count; ++i) best = eachPart(best, call.vector(i), Pick);
    return giveVector(call, best);
}

int createVector(Call& call) {
    return giveVector(call, {static_cast<float>(call.number(0)), static_cast<float>(call.number(1)),
                                static_cast<float>(call.number(2, 0))});
}

int normalize(Call& call) {
    const Vector v = call.vector(0);
    const float scale = 1 / std::sqrt(dot(v, v));
    return giveVector(call, {v.x * scale, v.y * scale, v.z * scale});
}

int angleBetween(Call& call) {
    const Vector a = call.vector(0);
    const Vector b = call.vector(1);
    const Vector normal = cross(a, b);
    const double angle = maths::atan2(std::sqrt(static_cast<double>(dot(normal, normal))), dot(a, b));
    return call.giveNumber(!call[2].isNil() && dot(normal, call.vector(2)) < 0 ? -angle : angle);
}

int clampParts(Call& call) {
    const Vector v = call.vector(0);
    const Vector low = call.vector(1);
    const Vector high = call.vector(2);
    const char* wrong = !(low.x <= high.x) ? "x" : !(low.y <= high.y) ? "y" : !(low.z <= high.z) ? "z" : nullptr;
    if (wrong) call.badArgument(2, fmt::format("max.{0} must be greater than or equal to min.{0}", wrong));
    return giveVector(call, eachPart(eachPart(v, low, maths::max), high, maths::min));
}

int lerpParts(Call& call) {
    const Vector a = call.vector(0);
    const Vector b = call.vector(1);
    const auto t = static_cast<float>(call.number(2));
    return giveVector(call, eachPart(a, b, [t](float from, float to) { return t == 1 ? to : from + (to - from) * t; }));
}

} // namespace

void openVector(Program& program) {
    program.define(
        "vector", program.library("vector",
                      {
                          {"create", createVector},
                          {"magnitude", [](Call& c) { return c.giveNumber(std::sqrt(dot(c.vector(0), c.vector(0)))); }},
                          {"normalize", normalize},
                          {"dot",
                              [](Call& c) {
                                  const Vector a = c.vector(0);
                                  return c.giveNumber(dot(a, c.vector(1)));
                              }},
                          {"cross",
                              [](Call& c) {
                                  const Vector a = c.vector(0);
                                  return giveVector(c, cross(a, c.vector(1)));
                              }},
                          {"angle", angleBetween},
                          {"floor", mapParts<std::floor>},
                          {"ceil", mapParts<std::ceil>},
                          {"abs", mapParts<std::fabs>},
                          {"sign", mapParts<maths::sign>},
                          {"clamp", clampParts},
                          {"min", extremeParts<maths::min>},
                          {"max", extremeParts<maths::max>},
                          {"lerp", lerpParts},
                      },
                      {{"zero", program.start.vector({0, 0, 0})}, {"one", program.start.vector({1, 1, 1})}}));
}

} // namespace clew::luawe
