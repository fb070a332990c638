#include "ui/look.h"

#include "sim/text/i18n.h"
#include "sim/world.h"
#include "ui/interface.h"

namespace clew::ui {
namespace {

constexpr double readablePoints = 16;
constexpr double fingerPoints = 42;

const Theme& themeOf(const World& world) {
    const std::vector<Theme>& own = world.game->contentOf<Themes>().own;
    for (const std::string* id : {&world.run.settings.theme, &world.play.kit<Interface>().theme}) {
        for (const std::vector<Theme>* list : {&own, &Theme::presets()}) {
            if (const auto found = std::ranges::find(*list, *id, &Theme::id); found != list->end()) return *found;
        }
    }
    return own.empty() ? Theme::presets()[0] : own[0];
}

} // namespace

Look::Look(const World& shown, bool adapts)
    : world(shown), theme(themeOf(shown)), roomBelow(adapts ? shown.run.controls.handheld.roomBelow : 0),
      screen{0, 0, 1.0 * shown.game->content.manifest.width, shown.game->content.manifest.height + roomBelow},
      mirrored(isRightToLeft(languageOf(shown))), font(theme.font) {
    const Fonts& fonts = world.game->fonts;
    const double shorter = maths::min(screen.w, screen.h - roomBelow);
    if (font.empty() && world.game->content.manifest.scaling != Scaling::Smooth)
        font = shorter >= 300 ? "@pixel" : "@small";
    const int grid = fonts.named(font).grid;
    size = theme.size > 0 ? theme.size
           : grid > 0     ? grid * maths::max(1, std::round(shorter / 30 / grid))
                          : maths::max(10, std::round(shorter / 28));
    if (const double point = adapts ? world.run.controls.handheld.point : 0; point > 0) {
        // A pixel font that is a little small is better than another font. The built-in ones stand in for each other.
        const double wanted = readablePoints * point;
        const auto inStepsOf = [&](double step) { return step * std::round(wanted / step); };
        const double readable = grid == 0               ? wanted
                                : font.starts_with('@') ? maths::max(inStepsOf(12), inStepsOf(16))
                                                        : inStepsOf(grid);
        growth = maths::max(1, readable / size);
        size *= growth;
        finger = std::round(fingerPoints * point);
    }
    size = maths::max(1, std::round(size * world.run.settings.textSize));
    // Between its own sizes a pixel font is uneven.
    if (grid > 0 && std::fmod(size, grid) != 0)
        font = std::fmod(size, 16) == 0 ? "@pixel" : std::fmod(size, 12) == 0 ? "@small" : "@sans";
    line = std::ceil(size * fonts.named(font).lineHeight / Font::em);
    unit = maths::max(2, std::round(size * 0.4));
    stroke = maths::max(1, std::round(size / 14));
}

Look::Look(const Look& other, const Theme& colors)
    : world(other.world), theme(colors), roomBelow(other.roomBelow), screen(other.screen), mirrored(other.mirrored),
      font(other.font), size(other.size), line(other.line), unit(other.unit), stroke(other.stroke),
      finger(other.finger), growth(other.growth) {}

Lines Look::within(const Text& text, double room, bool bold) const {
    if (Lines whole = lines(text, 0, 1, bold); whole.extent().x <= room + 1) return whole;
    return {world.game->fonts, translatorOf(world), text, true,
        {.size = size, .wrap = maths::max(room, 1), .bold = bold, .font = font, .clips = true}};
}

Lines Look::lines(const Text& text, double wrap, double scale, bool bold, bool vertical) const {
    const Fonts& fonts = world.game->fonts;
    if (scale != 1 && fonts.named(font).grid > 0) scale = maths::max(1, std::round(scale));
    return {fonts, translatorOf(world), text, true, {size * scale, wrap, bold, font, vertical}};
}

void Look::write(Painter& painter, const Lines& lines, const Rect& box, Align align, Color color, u32 revealed) const {
    if (align == Align::Start || align == Align::End)
        align = (align == Align::Start) == mirrored ? Align::Right : Align::Left;
    lines.draw(painter,
        {box.x + (box.w - lines.extent().x) * lines.share(align), box.y + (box.h - lines.extent().y) / 2}, align, color,
        revealed);
}

void Look::plate(Painter& painter, const Rect& box, Color fill, Color edge) const {
    const double radius = maths::min(std::round(theme.rounding * size), maths::min(box.w, box.h) / 2);
    if (fill.a > 0) painter.rectangle(box, fill, radius);
    if (edge.a > 0) painter.rectangle(box.grown(-stroke / 2), edge, maths::max(0, radius - stroke / 2), stroke);
}

void Look::panel(Painter& painter, const Rect& box, std::string_view image) const {
    if (image.empty()) image = theme.panelImage.name;
    if (const Asset* asset = world.game->content.find(AssetKind::Image, image))
        painter.nineSlice(painter.atlas.frames(image)[0], asset->middle(), box);
    else
        plate(painter, box, theme.panel, theme.border);
}

void Look::picture(Painter& painter, std::string_view image, u32 frame, const Rect& box) const {
    const std::span<const Region> frames = painter.atlas.frames(image);
    const Region& region = frames[std::min<size_t>(frame, frames.size() - 1)];
    const Vec2 own{maths::max(1, region.right - region.left), maths::max(1, region.bottom - region.top)};
    double scale = maths::min(box.w / own.x, box.h / own.y);
    if (scale > 1 && world.game->content.manifest.scaling != Scaling::Smooth) scale = std::floor(scale);
    const Vec2 corner = box.centre() - own * scale / 2;
    const bool linear = std::exchange(painter.brush.pass.linear, painter.brush.pass.linear || scale < 1);
    painter.picture(region, {std::round(corner.x), std::round(corner.y), own.x * scale, own.y * scale});
    painter.brush.pass.linear = linear;
}

void Look::meter(Painter& painter, const Rect& box, double share, Color fill) const {
    plate(painter, box, theme.control);
    if (share > 0) plate(painter, along(box, 0, std::round(box.w * maths::min(share, 1))), fill);
}

void Look::arrow(Painter& painter, Vec2 centre, Vec2 heading, Color color) const {
    const Vec2 ahead = heading * std::round(size * 0.25);
    const Vec2 base = Vec2{std::round(centre.x), std::round(centre.y)} - ahead / 2;
    painter.polygon(std::array{base + ahead * 1.2, base + ahead.turned(), base - ahead.turned()}, color);
}

std::vector<const Theme*> themesOf(const World& world) {
    std::vector<const Theme*> all;
    for (const std::vector<Theme>* list : {&world.game->contentOf<Themes>().own, &Theme::presets()}) {
        for (const Theme& each : *list) {
            if (std::ranges::find(all, each.id, &Theme::id) == all.end()) all.push_back(&each);
        }
    }
    return all;
}

} // namespace clew::ui
