#include "draw/draw_list.h"

#include "core/bytes/hash.h"
#include "core/describe.h"

namespace clew {

void Effect::set(std::string_view name, std::initializer_list<double> numbers) {
    Uniform& uniform = uniforms.emplace_back();
    uniform.name.assign(name);
    uniform.numbers.assign(numbers);
    uniform.parts.push_back({static_cast<u32>(numbers.size()), static_cast<u32>(numbers.size())});
}

u64 DrawList::hash(u64 seed) const {
    // A shader can change with the time alone.
    if (!effects.empty()) seed = mixBits(seed, std::bit_cast<u64>(seconds));
    u64 sum = mixBits(mixBits(seed, std::bit_cast<u32>(background)), static_cast<u64>(width) << 32 | height);
    for (const auto& [pass, first] : batches) {
        sum = mixBits(sum, u64{first} << 32 | u32{pass.page} << 16 | static_cast<u8>(pass.blend) << 8 |
                               (pass.lit ? 2 : 0) | (pass.linear ? 1 : 0));
        if (pass.clip) sum = hashOfItems<Rect>({&*pass.clip, 1}, sum);
    }
    if (isCustom) sum = custom->hash(sum);
    for (size_t i = 0; i < offscreenCount; ++i) sum = offscreens[i]->hash(sum);
    return hashOfItems<Corners>(quads, sum);
}

const Type& describe(Blend /*tag*/) {
    static const Type type = choice<Blend>(
        "Blend", "How a picture mixes with what is behind it.", {"normal", "add", "multiply"});
    return type;
}

} // namespace clew
