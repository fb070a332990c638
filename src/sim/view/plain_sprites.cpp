// A shortcut. It adds the quads that draw_context.cpp and the sprite's own `draw` would.
//
// Rule: sprite_quad::isAlike must compare every member of a Thing that this reads, but for those that `makeAlike`
// reads itself.

#include "sim/view/plain_sprites.h"

#include "sim/view/sprite_quad.h"

namespace clew {
namespace {

bool differ(Pair a, Pair b) { return a[0] != b[0] || a[1] != b[1]; }

/// Sprites of one layer.
class SpriteRun {
public:
    SpriteRun(DrawContext& context, DrawOrder& order, const Thing& leader, u32 place)
        : context_(context), things_(context.play.things), painter_(context.painter), order_(order), place_(place),
          sortsByY_(context.play.screen.layers[leader.layer].sortByY),
          isLit_(context.lighting && context.play.screen.layers[leader.layer].isLit()),
          hidesWorld_(context.play.stages.hidesWorld),
          projection_{pairOf(context.toLayer.xAxis), pairOf(context.toLayer.yAxis), pairOf(context.toLayer.origin),
              Pair{painter_.target().w, painter_.target().h}, Pair{1, 1} - context.alpha} {}

    /// A scope matters only while a stage hides the world, and to look at it takes one more cache line.
    [[nodiscard]] bool isShownWith(const Thing& one, const Thing& other) const {
        return !hidesWorld_ || one.scope == other.scope;
    }
    /// False if it is out of view.
    bool add(const Thing& thing);
    /// Goes on from `first` in Things::order while they are like the one that `add` was last given. Gives where it
    /// stopped.
    u32 addAlike(const Thing& model, bool wasInView, u32 first);

private:
    struct Made {
        u32 reached; ///< In Things::order.
        u32 count;
    };
    /// With nowhere to write, it passes over only those that are out of view.
    Made makeAlike(const Thing& model, u32 first, u32 end, Corners* __restrict quads) const;
    void choosePicture(const Thing& thing);

    DrawContext& context_;
    const Things& things_;
    Painter& painter_;
    DrawOrder& order_;
    u32 place_;
    bool sortsByY_;
    bool isLit_;
    bool hidesWorld_;
    sprite_quad::Projection projection_;
    sprite_quad::Outline outline_{};

    // Of the last that was in view.
    const Thing* shown_ = nullptr;
    Pair shownAcross_{};
    Pair shownDown_{};
    Region whole_;
    sprite_quad::Texels texels_{};
};

void SpriteRun::choosePicture(const Thing& thing) {
    const Thing* last = std::exchange(shown_, &thing);
    const bool isNewPass = !last || last->image != thing.image || last->blend != thing.blend ||
                           last->filter != thing.filter;
    if (isNewPass || last->frame != thing.frame)
        whole_ = context_.picture(thing.image, thing.frame);
    else if (!differ(outline_.across, shownAcross_) && !differ(outline_.down, shownDown_))
        return;
    if (isNewPass) {
        painter_.brush.reduces = context_.reduces(thing.filter);
        painter_.brush.pass = {.blend = thing.blend,
            .linear = context_.isLinear(thing.filter),
            .lit = isLit_ && thing.blend == Blend::Normal};
    }
    shownAcross_ = outline_.across;
    shownDown_ = outline_.down;
    const Region region = painter_.fitted(whole_, pointOf(outline_.across), pointOf(outline_.down));
    if (isNewPass || region.page != painter_.brush.pass.page) painter_.use(region.page);
    texels_ = sprite_quad::texelsOf(region);
}

bool SpriteRun::add(const Thing& thing) {
    Pair across = projection_.xAxis * thing.scale().x;
    Pair down = projection_.yAxis * thing.scale().y;
    if (thing.rotation != 0 || thing.turned != 0) {
        const Transform turned = context_.toLayer * thing.transformAt(context_.alpha);
        across = pairOf(turned.xAxis);
        down = pairOf(turned.yAxis);
    }
    across *= thing.w;
    down *= thing.h;
    outline_ = {across, down, across * thing.originX, down * thing.originY};
    const Pair corner = outline_.cornerAt(projection_.positionOf(thing));
    if (!outline_.meets(corner, projection_.target)) return false;

    order_.enter({place_, thing.depth, sortsByY_ ? thing.y : 0});
    choosePicture(thing);
    Corners& quad = painter_.list.quads.emplace_back();
    __builtin_prefetch(reinterpret_cast<char*>(&quad) + 1024, 1);
    sprite_quad::write(quad, thing, corner, outline_, texels_);
    return true;
}

// Its loop has no call, and nothing else points to its quads, so what it needs stays in registers.
[[gnu::noinline]] SpriteRun::Made SpriteRun::makeAlike(
    const Thing& model, u32 first, u32 end, Corners* __restrict quads) const {
    u32 count = 0;
    for (u32 i = first; i < end; ++i) {
        things_.lookAheadToDraw(i);
        const Thing* thing = things_.pool.find(things_.order[i]);
        if (!thing || !sprite_quad::isAlike(*thing, model) || !isShownWith(*thing, model)) [[unlikely]]
            return {i, count};
        const Pair corner = outline_.cornerAt(projection_.positionOf(*thing));
        if (!outline_.meets(corner, projection_.target) || thing->alpha == 0) continue;
        if (!quads) return {i, count};
        sprite_quad::write(quads[count++], *thing, corner, outline_, texels_);
    }
    return {end, count};
}

u32 SpriteRun::addAlike(const Thing& model, bool wasInView, u32 first) {
    const auto end = static_cast<u32>(things_.order.size());
    if (!wasInView) return makeAlike(model, first, end, nullptr).reached;
    if (sortsByY_) return first;

    thread_local std::array<Corners, 16> made;
    std::vector<Corners>& quads = painter_.list.quads;
    for (;;) {
        const u32 stop = std::min<u32>(end, first + made.size());
        const auto [reached, count] = makeAlike(model, first, stop, made.data());
        quads.insert(quads.end(), made.begin(), made.begin() + count);
        if (reached < stop || reached == end) return reached;
        first = reached;
        if (quads.capacity() - quads.size() < made.size()) continue;
        const auto* coming = reinterpret_cast<const char*>(quads.data() + quads.size());
        for (size_t byte = 0; byte < count * sizeof(Corners); byte += 64) __builtin_prefetch(coming + byte, 1);
    }
}

} // namespace

u32 drawPlainSprites(DrawContext& context, DrawOrder& order, u32 first, u32 place) {
    const Things& things = context.play.things;
    const Thing& leader = things.pool[things.order[first].index];
    const auto end = static_cast<u32>(things.order.size());
    SpriteRun run(context, order, leader, place);
    const Thing* last = nullptr;
    for (u32 i = first; i < end;) {
        things.lookAheadToDraw(i);
        const Thing* thing = things.pool.find(things.order[i]);
        if (!thing || thing->kind != leader.kind || thing->layer != leader.layer || !isPlain(*thing) ||
            !run.isShownWith(*thing, leader))
            return i;
        ++i;
        if (!thing->visible || thing->alpha == 0) continue;
        const bool isInView = run.add(*thing);
        // Two that are alike are a sign of more. How far a turning one has got depends on whether it has jumped.
        if (last && thing->turned == 0 && sprite_quad::isAlike(*thing, *last)) i = run.addAlike(*thing, isInView, i);
        last = thing;
    }
    return end;
}

} // namespace clew
