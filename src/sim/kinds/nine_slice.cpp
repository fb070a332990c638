#include "sim/kinds/kinds.h"
#include "sim/kinds/sprite.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"

namespace clew {
namespace {

struct NineSlice {
    std::optional<double> left;
    std::optional<double> top;
    std::optional<double> right;
    std::optional<double> bottom;

    [[nodiscard]] Rect middleOf(const Asset& image) const {
        const Rect usual = image.middle();
        const Rect& whole = image.frames[0];
        const double x = maths::min(left.value_or(usual.x), whole.w);
        const double y = maths::min(top.value_or(usual.y), whole.h);
        return {x, y, maths::max(0, (right ? whole.w - *right : usual.right()) - x),
            maths::max(0, (bottom ? whole.h - *bottom : usual.bottom()) - y)};
    }

    static void draw(DrawContext& context, const Thing& thing) {
        const Game& game = *context.world.game;
        const Region region = context.picture(thing.image, 0);
        const Asset* image = game.content.find(AssetKind::Image, context.play.memory.text(thing.image));
        if (!image) return context.painter.picture(region, thing.box());
        context.painter.nineSlice(
            region, context.partOf<NineSlice>(thing).middleOf(*image), thing.box(), 1 / game.pixelsPerUnit);
    }

    static Name image(Thing& thing) { return thing.image; }
    static void setImage(Tick& tick, Thing& thing, Name image) {
        sizeOfPicture(tick, image, 0);
        thing.image = image;
    }
    static std::optional<double> margin(NineSlice& slice) { return slice.left; }
    static void setMargin(NineSlice& slice, std::optional<double> texels) {
        if (texels && *texels < 0) raise("a margin cannot be below 0");
        slice = {texels, texels, texels, texels};
    }

    static const Type& describe() {
        using N = NineSlice;
        static const Type type = record<N>("nineSlice",
            "A picture that fills its box while its corners keep their size. With no margins, the centre of its first "
            "slice stretches, or else its middle third.",
            {
                computed<&image>("image", "Any image.").setBy(function<&setImage>("image", "value")),
                computed<&margin>("margin", "Sets all four.").setBy(function<&setMargin>("margin", "value")),
                field("marginLeft", &N::left, "In the image's pixels.").range(0),
                field("marginTop", &N::top, "In the image's pixels.").range(0),
                field("marginRight", &N::right, "In the image's pixels.").range(0),
                field("marginBottom", &N::bottom, "In the image's pixels.").range(0),
            });
        return type;
    }
};

} // namespace

void declareNineSlice(Api& api) { api.kind({.type = &NineSlice::describe(), .draw = NineSlice::draw}); }

} // namespace clew
