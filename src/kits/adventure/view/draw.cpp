#include "kits/adventure/view/draw.h"

#include "core/bytes/hash.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/travel.h"
#include "sim/view/draw_context.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

class SceneDrawer {
public:
    SceneDrawer(DrawContext& context, const Scene& shown)
        : context_(context), painter_(context.painter), game_(*context.world.game),
          state_(context.play.kit<Adventure>()), here_(shown) {}

    void draw(bool front) {
        const Rect view = viewOf(game_, *state_.definitions);
        painter_.brush = {.transform = context_.toScreen, .pass = {.linear = context_.linear}};
        painter_.clipTo(view);
        if (!front) painter_.rectangle(view, ui::Look(context_.world).theme.backdrop);
        if (!front && isSketch()) drawSketch();
        for (const Piece& piece : pieces()) {
            if ((piece.depth > 0) == front) (this->*piece.draw)(piece.index);
        }
        painter_.brush.transform = context_.toScreen;
        if (front)
            drawCover(
                painter_, view, {state_.definitions->setup.transition, colors::black, state_.veil, !state_.veiling});
    }

private:
    struct Piece {
        double depth;
        double baseline;
        void (SceneDrawer::*draw)(size_t);
        size_t index;
    };

    [[nodiscard]] ScratchList<Piece> pieces() const {
        ScratchList<Piece> all;
        for (size_t i = 0; i < std::min(here_.layers.size(), state_.layers.size()); ++i) {
            if (state_.layers[i].shown)
                all.push_back({here_.layers[i].depth, -largestNumber, &SceneDrawer::drawLayer, i});
        }
        for (size_t i = 0; i < std::min(here_.props.size(), state_.props.size()); ++i) {
            const Prop& prop = here_.props[i];
            if (state_.props[i].shown)
                all.push_back({prop.depth, prop.baseline.value_or(boxOf(game_.content, prop).bottom()),
                    &SceneDrawer::drawProp, i});
        }
        for (size_t i = 0; i < state_.cast.size(); ++i) {
            if (state_.cast[i].shown) all.push_back({0, state_.cast[i].at.y, &SceneDrawer::drawActor, i});
        }
        sortInPlace(all, [](const Piece& each) { return std::pair(each.depth, each.baseline); });
        return all;
    }

    [[nodiscard]] const Asset* sheetOf(const std::string& image) const {
        return game_.content.find(AssetKind::Image, image);
    }
    [[nodiscard]] bool isSketch() const {
        return std::ranges::none_of(
            here_.layers, [&](const Backdrop& each) { return each.depth <= 0 && sheetOf(each.image); });
    }

    void useParallax(double parallax) {
        painter_.brush.transform = context_.toScreen * context_.view.toScreen(game_.screenSize(), parallax);
    }

    void drawFrame(const std::string& image, u32 frame, const Rect& box, bool mirrored = false) {
        const std::span<const Region> frames = painter_.atlas.frames(image);
        painter_.picture(
            frames[std::min<size_t>(frame, frames.size() - 1)], box, colors::white, false, mirrored, false);
    }

    static u32 frameOf(const Clip& clip, i64 ticks) {
        return clip.frameAt(clip.loop ? std::fmod(toSeconds(ticks), clip.frames.back().ends) : toSeconds(ticks));
    }

    void drawSketch() {
        const ui::Look look(context_.world);
        const Vec2 size = sizeOf(game_, *state_.definitions, here_);
        const Color wall =
            colorOfName(here_.layers.empty() ? here_.name : here_.layers[0].image).mixed(colors::black, 0.45);
        useParallax(1);
        painter_.gradient({0, 0, size.x, size.y}, wall.mixed(colors::black, 0.35), wall);
        for (const Patch& each : here_.floors ? *here_.floors : state_.definitions->setup.floors)
            painter_.polygon(each.area.corners, wall.mixed(colors::white, 0.16));
        for (const Patch& each : here_.holes) painter_.polygon(each.area.corners, wall.mixed(colors::black, 0.5));
        for (const Mark& mark : state_.marks) {
            if (mark.sort != Mark::Sort::Hotspot && mark.sort != Mark::Sort::Exit) continue;
            const Rect box = mark.area.bounds();
            const Lines lines = look.lines(mark.label, maths::max(box.w, look.size * 5));
            painter_.polygon(
                mark.area.corners, mark.sort == Mark::Sort::Exit ? colors::black.faded(0.35) : colorOfName(mark.name));
            painter_.polygon(mark.area.corners, colors::white.faded(0.3), look.stroke);
            const double left = maths::clamp(box.centre().x - lines.extent().x / 2, 1, size.x - lines.extent().x - 1);
            look.write(
                painter_, lines, {left, box.y, lines.extent().x, box.h}, Align::Center, colors::white.faded(0.85));
        }
    }

    void drawLayer(size_t index) {
        const Backdrop& layer = here_.layers[index];
        const Asset* sheet = sheetOf(layer.image);
        useParallax(layer.parallax);
        if (sheet)
            drawFrame(layer.image, sheet->clips.empty() ? 0 : frameOf(sheet->clips[0], state_.layers[index].played),
                {0, 0, sheet->frames[0].w, sheet->frames[0].h});
    }

    void drawProp(size_t index) {
        const Prop& prop = here_.props[index];
        const Asset* sheet = sheetOf(prop.image);
        const Clip* clip = sheet ? sheet->findClip(state_.props[index].clip) : nullptr;
        useParallax(1);
        if (sheet)
            drawFrame(
                prop.image, clip ? frameOf(*clip, state_.props[index].played) : prop.frame, boxOf(game_.content, prop));
        else if (!isSketch())
            painter_.rectangle(boxOf(game_.content, prop), colorOfName(prop.name));
    }

    void drawActor(size_t index) {
        const Character& character = state_.definitions->characters[index];
        const Actor& actor = state_.cast[index];
        const Posture posture = postureOf(game_.content, character, actor, actor.pose);
        const Vec2 behind = (actor.previous - actor.at) * (1 - context_.alpha);
        Rect box = boxOf(state_, character);
        box = {box.x + behind.x, box.y + behind.y, box.w, box.h};
        if (!context_.linear) box = {std::round(box.x), std::round(box.y), std::round(box.w), std::round(box.h)};
        useParallax(1);
        if (sheetOf(character.image))
            drawFrame(character.image, posture.clip ? frameOf(*posture.clip, actor.posed) : 0, box, posture.mirrored);
        else
            drawFigure(painter_, character, box, actor.looksLeft,
                actor.pose == "walk" ? maths::sin(toSeconds(actor.posed) * 11) : 0);
    }

    DrawContext& context_;
    Painter& painter_;
    const Game& game_;
    const Adventure& state_;
    const Scene& here_;
};

} // namespace

Color colorOfName(std::string_view name) {
    const u64 bits = hashBytes(name);
    const auto part = [&](int shift) { return static_cast<u8>(50 + (bits >> shift & 0xFF) * 100 / 255); };
    return {part(0), part(8), part(16)};
}

void drawFigure(Painter& painter, const Character& character, const Rect& box, bool looksLeft, double stride) {
    const Color coat = character.color.value_or(colorOfName(character.name).mixed(colors::white, 0.3));
    const Color dark = coat.mixed(colors::black, 0.45);
    const auto at = [&](double x, double y) {
        return Vec2{box.centre().x + (looksLeft ? -x : x) * box.w, box.y + y * box.h};
    };
    const auto leg = [&](double x, double top, double swing, double width) {
        painter.path(std::array{at(x, top), at(x + swing, 1)}, dark, width * box.w);
    };
    const bool stands = box.w < box.h;
    painter.ellipse(at(0, 1), {box.w * 0.5, box.w * 0.1}, colors::black.faded(0.3));
    for (const double way : {-1.0, 1.0}) {
        if (stands) leg(way * 0.15, 0.6, way * stride * 0.25, 0.24);
        for (size_t pair = 0; !stands && pair < 2; ++pair)
            leg((pair == 0 ? -0.3 : 0.15) + way * 0.04, 0.6, way * stride * 0.1, 0.07);
    }
    const Vec2 head = stands ? at(0, 0.13) : at(0.32, 0.26);
    const double radius = stands ? box.h * 0.13 : box.h * 0.26;
    painter.ellipse(stands ? at(0, 0.47) : at(-0.08, 0.52),
        stands ? Vec2{box.w * 0.42, box.h * 0.24} : Vec2{box.w * 0.38, box.h * 0.24}, coat);
    painter.ellipse(head, {radius, radius}, coat.mixed(colors::white, 0.5));
    painter.ellipse(head + Vec2{looksLeft ? -0.45 : 0.45, -0.1} * radius, Vec2{0.16, 0.2} * radius, colors::black);
}

void drawScene(DrawContext& context, bool front) {
    if (const Scene* here = context.play.kit<Adventure>().here()) SceneDrawer(context, *here).draw(front);
}

} // namespace clew::adventure
