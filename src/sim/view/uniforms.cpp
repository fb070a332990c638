#include "sim/view/uniforms.h"

#include "sim/view/targets.h"

namespace clew {
namespace {

/// More than any driver has room for.
constexpr size_t uniformNumberLimit = 16384;

class UniformReader {
public:
    UniformReader(const Play& play, Effect::Uniform& uniform) : play_(play), uniform_(uniform) {}

    /// False if it is of no type that a shader has. Lists may be three deep, for an array of matrices by their columns.
    bool read(Value value, int depth = 0) {
        if (uniform_.numbers.size() > uniformNumberLimit) return false;
        if (isScalar(value)) return add({scalarOf(value)}, 1);
        if (const auto* color = play_.objects.get<Color>(value)) return add(*color);
        if (value.is(luawe::Tag::String)) return !errorOf([&] { add(Color::parse(play_.memory.text(value))); });
        if (value.is(luawe::Tag::Vector)) {
            const luawe::Vector vector = play_.memory.object<luawe::Vector>(value);
            return add({vector.x, vector.y, vector.z}, 2);
        }
        if (!value.is(luawe::Tag::Table) || depth == 3) return false;

        const std::span<const Value> items = play_.memory.items(value);
        if (items.empty()) {
            const Value x = play_.memory.get(value, "x");
            const Value y = play_.memory.get(value, "y");
            return x.isNumber() && y.isNumber() ? add({x.asNumber(), y.asNumber()}, 2) : depth == 0 && add({}, 0);
        }
        if (items.size() > uniformNumberLimit) return false;
        if (!std::ranges::all_of(items, isScalar))
            return std::ranges::all_of(items, [&](Value item) { return read(item, depth + 1); });
        for (const Value item : items) uniform_.numbers.push_back(scalarOf(item));
        const auto count = static_cast<u32>(items.size());
        uniform_.parts.push_back({count, count});
        return true;
    }

private:
    static bool isScalar(Value value) { return value.isNumber() || value.isBoolean(); }
    static double scalarOf(Value value) { return value.isNumber() ? value.asNumber() : value.isTruthy() ? 1 : 0; }

    bool add(Color color) { return add({color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0}, 3); }
    bool add(std::initializer_list<double> numbers, u32 least) {
        uniform_.numbers.insert(uniform_.numbers.end(), numbers);
        uniform_.parts.push_back({static_cast<u32>(numbers.size()), least});
        return true;
    }

    const Play& play_;
    Effect::Uniform& uniform_;
};

} // namespace

Effect effectOf(DrawContext& context, Name shader, TableRef uniforms) {
    const Play& play = context.play;
    Effect effect{.shader = ScratchString(play.memory.text(shader))};
    if (uniforms.isNil()) return effect;
    play.memory.forEach(uniforms, [&](Value key, Value value) {
        if (!key.is(luawe::Tag::String)) return;
        Effect::Uniform& uniform = effect.uniforms.emplace_back();
        uniform.name.assign(play.memory.text(key));
        if (value.is(luawe::Tag::String) && !play.memory.text(value).starts_with('#')) {
            uniform.image.assign(play.memory.text(value));
            if (const Thing* target = targetNamedBy(play, {value}))
                uniform.page = pictureOfTarget(context, *target).page;
            if (uniform.page < Region::offscreen) uniform.page = 0;
        } else if (!UniformReader(play, uniform).read(value)) {
            uniform.parts.clear();
        }
    });
    return effect;
}

} // namespace clew
