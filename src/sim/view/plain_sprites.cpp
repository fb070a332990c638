// A shortcut. It adds the quads that draw_context.cpp and the sprite's own `draw` would.

#include "sim/view/plain_sprites.h"

#include <tuple>

namespace clew {
namespace {

// An x and a y in one of the processor's vector registers.
using Pair = double __attribute__((vector_size(16)));
using PairOfFloats = float __attribute__((vector_size(8)));

Pair pairOf(Vec2 point) { return Pair{point.x, point.y}; }
Pair least(Pair a, Pair b) { return a < b ? a : b; }
Pair most(Pair a, Pair b) { return a > b ? a : b; }
bool differ(Pair a, Pair b) { return a[0] != b[0] || a[1] != b[1]; }

/// What a run of sprites can share a batch and a region by.
struct Look {
    Name image;
    u32 frame = 0;
    Blend blend = Blend::Normal;
    Filter filter = Filter::Auto;
    bool operator==(const Look&) const = default;
};

} // namespace

u32 drawPlainSprites(DrawContext& context, DrawOrder& order, u32 first, u32 place) {
    const Things& things = context.play.things;
    Painter& painter = context.painter;
    const Pair layerX = pairOf(context.toLayer.xAxis);
    const Pair layerY = pairOf(context.toLayer.yAxis);
    const Pair layerOrigin = pairOf(context.toLayer.origin);
    const Pair target{painter.target().w, painter.target().h};
    const double behind = 1 - context.alpha;
    const Thing& leader = things.pool[things.order[first].index];
    const auto company = std::tuple(leader.kind, leader.layer, leader.scope);
    const bool sortsByY = context.play.screen.layers[leader.layer].sortByY;
    const bool isLit = context.lighting && context.play.screen.layers[leader.layer].isLit();
    const auto end = static_cast<u32>(things.order.size());

    std::optional<Look> last;
    Pair lastAcross{};
    Pair lastDown{};
    Region whole;
    Region region;
    for (u32 i = first; i < end; ++i) {
        things.lookAhead<3>(i);
        const Thing* found = things.pool.find(things.order[i]);
        if (!found || std::tie(found->kind, found->layer, found->scope) != company || !isPlain(*found)) return i;
        const Thing& thing = *found;
        if (!thing.visible || thing.alpha == 0) continue;

        Pair at{thing.x, thing.y};
        if (thing.isInterpolated()) at -= Pair{thing.strideX, thing.strideY} * behind;
        Pair across = layerX * thing.scale().x;
        Pair down = layerY * thing.scale().y;
        if (thing.rotation != 0 || thing.turned != 0) {
            const Transform turned = context.toLayer * thing.transformAt(context.alpha);
            across = pairOf(turned.xAxis);
            down = pairOf(turned.yAxis);
        }
        across *= thing.w;
        down *= thing.h;
        const Pair corner = layerOrigin + layerX * at[0] + layerY * at[1] - across * thing.originX -
                            down * thing.originY;
        const Pair low = corner + least(across, Pair{}) + least(down, Pair{});
        const Pair high = corner + most(across, Pair{}) + most(down, Pair{});
        if (const Pair overlap = least(target - low, high); !(overlap[0] >= 0 && overlap[1] >= 0)) continue;

        order.enter({place, thing.depth, sortsByY ? thing.y : 0});
        const Look look{thing.image, thing.frame, thing.blend, thing.filter};
        const bool looksNew = last != look;
        if (looksNew) {
            last = look;
            whole = context.picture(thing.image, thing.frame);
            painter.brush.reduces = context.reduces(thing.filter);
            painter.brush.pass = {.blend = thing.blend,
                .linear = context.isLinear(thing.filter),
                .lit = isLit && thing.blend == Blend::Normal};
        }
        if (looksNew || differ(across, lastAcross) || differ(down, lastDown)) {
            lastAcross = across;
            lastDown = down;
            region = painter.fitted(whole, {across[0], across[1]}, {down[0], down[1]});
            painter.use(region.page);
        }
        std::array colors{thing.color, thing.addColor};
        if (thing.alpha != 1) colors[0] = thing.color.faded(thing.alpha);
        Corners& quad = painter.list.quads.emplace_back();
        __builtin_prefetch(reinterpret_cast<char*>(&quad) + 1024, 1);
        const auto write = [&](Vertex& vertex, Pair position, u16 u, u16 v) {
            const auto narrow = __builtin_convertvector(position, PairOfFloats);
            std::memcpy(&vertex.x, &narrow, sizeof narrow);
            vertex.u = u;
            vertex.v = v;
            std::memcpy(static_cast<void*>(&vertex.multiply), &colors, sizeof colors);
        };
        write(quad[0], corner, region.left, region.top);
        write(quad[1], corner + across, region.right, region.top);
        write(quad[2], corner + across + down, region.right, region.bottom);
        write(quad[3], corner + down, region.left, region.bottom);
    }
    return end;
}

} // namespace clew
