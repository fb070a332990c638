// A script draws during the tick, and the canvas keeps the marks until it is cleared.

#include "sim/kinds/canvas.h"

#include "sim/binding/convert.h"
#include "sim/kinds/label.h"
#include "sim/kinds/sprite.h"
#include "sim/text/i18n.h"
#include "sim/tick.h"
#include "sim/view/draw_context.h"
#include "text/lines.h"

namespace clew {
namespace {

constexpr size_t markLimit = 100'000;
constexpr size_t cornerLimit = 2000;

struct Style {
    Color color;
    double width = 0;
    double radius = 0;
    Blend blend = Blend::Normal;
    double rotation = 0;
    u32 frame = 0;
    double w = 0;
    double h = 0;
    double size = 0;
    double wrap = 0;
    Align align = Align::Left;
    Name font;
    bool bold = false;

    static const Type& describe() {
        static const Type type = record<Style>("Style", "How a canvas draws one mark. A colour alone will do.",
            {
                field("color", &Style::color, "Default: white."),
                field(
                    "width", &Style::width, "Of a line, where the default is a pixel. Above 0, a shape is an outline.")
                    .range(0),
                field("radius", &Style::radius, "Rounds a rectangle's corners.").range(0),
                field("blend", &Style::blend, "Unless it is normal, it takes the place of the canvas's."),
                field("rotation", &Style::rotation, "Turns an image or a text, in degrees."),
                field("frame", &Style::frame, "Of an image's sheet."),
                field("w", &Style::w, "An image's width, if not its own.").range(0),
                field("h", &Style::h, "An image's height, if not its own.").range(0),
                field("size", &Style::size, "Of a text.").range(0),
                field("wrap", &Style::wrap, "Of a text.").range(0),
                field("align", &Style::align, "Which side of a text its point is on; left by default."),
                field("font", &Style::font, "Of a text."),
                field("bold", &Style::bold, "Of a text."),
            });
        return type;
    }
};

enum class MarkKind : u8 { Path, Polygon, Rectangle, Circle, Image, Text, Clip, Unclip };

const Type& describe(MarkKind /*tag*/) {
    static const Type type = choice<MarkKind>(
        "MarkKind", "", {"path", "polygon", "rectangle", "circle", "image", "text", "clip", "unclip"});
    return type;
}

struct Mark {
    MarkKind kind = MarkKind::Path;
    Style style;
    Vec2 at;
    Vec2 size;
    Name name;      ///< An image's file, or a text's words.
    u32 points = 0; ///< How many of the canvas's points it takes.

    static const Type& describe() {
        static const Type type = record<Mark>("Mark", "",
            {internal("kind", &Mark::kind), internal("style", &Mark::style), internal("at", &Mark::at),
                internal("size", &Mark::size), internal("name", &Mark::name), internal("points", &Mark::points)});
        return type;
    }
};

void drawMark(DrawContext& context, const Mark& mark, std::span<const Vec2> points) {
    Painter& painter = context.painter;
    const Style& style = mark.style;
    if (style.blend != Blend::Normal) painter.brush.pass.blend = style.blend;
    if (mark.kind == MarkKind::Image || mark.kind == MarkKind::Text)
        painter.brush.transform = painter.brush.transform * Transform::placing(mark.at, style.rotation, {1, 1});
    switch (mark.kind) {
    case MarkKind::Path: return painter.path(points, style.color, style.width);
    case MarkKind::Polygon: return painter.polygon(points, style.color, style.width);
    case MarkKind::Rectangle:
        return painter.rectangle(
            {mark.at.x, mark.at.y, mark.size.x, mark.size.y}, style.color, style.radius, style.width);
    case MarkKind::Circle: return painter.ellipse(mark.at, mark.size, style.color, style.width);
    case MarkKind::Image:
        return painter.picture(context.picture(mark.name, style.frame), Rect::around({}, mark.size / 2), style.color);
    default: {
        const luawe::Memory& memory = context.play.memory;
        const Lines lines(context.world.game->fonts, memory.text(mark.name),
            {style.size, style.wrap, style.bold, memory.text(style.font)});
        lines.draw(painter, {-lines.extent().x * lines.share(style.align), 0}, style.align, style.color);
    }
    }
}

struct Canvas {
    std::vector<Mark> marks;
    std::vector<Vec2> points;

    void add(Tick& tick, Mark mark, std::span<const Vec2> corners = {}) {
        if (marks.size() == markLimit)
            raise("this canvas has {} marks, which is the limit; does it need a clear()?", markLimit);
        mark.points = static_cast<u32>(corners.size());
        marks.push_back(mark);
        points.insert(points.end(), corners.begin(), corners.end());
        // Only growth counts, so drawing afresh every tick does not keep the collector busy.
        if (marks.size() == marks.capacity())
            tick.memory.heap.charge(marks.size() * sizeof(Mark) + points.size() * sizeof(Vec2));
    }

    /// From a list of points, or of their numbers in turn.
    static ScratchList<Vec2> cornersOf(Tick& tick, TableRef list) {
        ScratchList<Vec2> corners;
        if (tick.memory.get(list, Value::number(1)).isNumber()) {
            const auto numbers = fromScript<ScratchList<double>>(tick, list);
            if (numbers.size() % 2 != 0) raise("the last x has no y");
            for (size_t i = 0; i < numbers.size(); i += 2) corners.push_back({numbers[i], numbers[i + 1]});
        } else {
            corners = fromScript<ScratchList<Vec2>>(tick, list);
        }
        if (corners.size() > cornerLimit) raise("this has {} points, and the limit is {}", corners.size(), cornerLimit);
        return corners;
    }

    void stroke(Tick& tick, std::span<const Vec2> corners, Style style) {
        if (style.width == 0) style.width = 1 / tick.game.pixelsPerUnit;
        add(tick, {MarkKind::Path, style}, corners);
    }

    void line(Tick& tick, Vec2 from, Vec2 to, const Style& style) { stroke(tick, std::array{from, to}, style); }
    void path(Tick& tick, TableRef corners, const Style& style) { stroke(tick, cornersOf(tick, corners), style); }
    void polygon(Tick& tick, TableRef corners, const Style& style) {
        add(tick, {MarkKind::Polygon, style}, cornersOf(tick, corners));
    }
    void rect(Tick& tick, double x, double y, double w, double h, const Style& style) {
        add(tick,
            {MarkKind::Rectangle, style, {maths::min(x, x + w), maths::min(y, y + h)}, {std::fabs(w), std::fabs(h)}});
    }
    void circle(Tick& tick, Vec2 centre, double radius, const Style& style) {
        add(tick, {MarkKind::Circle, style, centre, Vec2{1, 1} * maths::max(radius, 0)});
    }

    void image(Tick& tick, Name file, Vec2 centre, const Style& style) {
        const Vec2 own = sizeOfPicture(tick, file, style.frame);
        add(tick,
            {MarkKind::Image, style, centre, {style.w > 0 ? style.w : own.x, style.h > 0 ? style.h : own.y}, file});
    }

    void text(Tick& tick, const Text& words, Vec2 at, Style style) {
        checkFont(tick, tick.memory.text(style.font));
        if (style.size == 0) style.size = defaultTextSize(tick);
        add(tick, {MarkKind::Text, style, at, {}, tick.name(wordsOf(tick, words).text)});
    }

    void clip(Tick& tick, double x, double y, double w, double h) { add(tick, {MarkKind::Clip, {}, {x, y}, {w, h}}); }
    void unclip(Tick& tick) { add(tick, {MarkKind::Unclip}); }
    void clear() {
        marks.clear();
        points.clear();
    }

    static void draw(DrawContext& context, const Thing& thing) {
        const auto& canvas = context.partOf<Canvas>(thing);
        Painter& painter = context.painter;
        const Painter::Brush whole = painter.brush;
        Painter::Brush current = whole;
        std::span<const Vec2> points = canvas.points;
        for (const Mark& mark : canvas.marks) {
            const bool changesClip = mark.kind == MarkKind::Clip || mark.kind == MarkKind::Unclip;
            const size_t count = std::min<size_t>(mark.points, points.size());
            painter.brush = changesClip ? whole : current;
            if (mark.kind == MarkKind::Clip) painter.clipTo({mark.at.x, mark.at.y, mark.size.x, mark.size.y});
            if (changesClip)
                current = painter.brush;
            else
                drawMark(context, mark, points.first(count));
            points = points.subspan(count);
        }
    }

    static const Type& describe() {
        static const Type type = record<Canvas>("canvas",
            "Keeps what a script draws on it, measured from its own position, until it is cleared.",
            {internal("marks", &Canvas::marks), internal("points", &Canvas::points)},
            {
                function<&Canvas::clear>("clear", "", "Forgets every mark."),
                function<&Canvas::line>("line", "from, to, style", "A straight line."),
                function<&Canvas::path>("path", "points, style",
                    "A line through points, given as { x1, y1, x2, y2, ... } or as a list of points."),
                function<&Canvas::polygon>(
                    "polygon", "points, style", "A closed shape. It may be concave, but must not cross itself."),
                function<&Canvas::rect>("rect", "x, y, w, h, style", "A rectangle, by its top left corner."),
                function<&Canvas::circle>("circle", "point, radius, style", "A circle."),
                function<&Canvas::image>("image", "image, point, style", "An image, by its centre."),
                function<&Canvas::text>("text", "text, point, style", "Words, with their top at the point."),
                function<&Canvas::clip>(
                    "clip", "x, y, w, h", "Cuts the next marks off at the upright box around this rectangle."),
                function<&Canvas::unclip>("unclip", "", "Ends that."),
            });
        return type;
    }
};

} // namespace

void declareCanvas(Api& api) {
    api.kind({.type = &Canvas::describe(), .draw = Canvas::draw, .collides = false, .drawsOutside = true});
}

} // namespace clew
