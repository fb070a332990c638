#include "ui/layout.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

enum class Sort : u8 { Panel, Row, Column, Grid };

template <Sort Kind> struct Container : Widget {
    bool plate = Kind == Sort::Panel;
    std::string image;
    std::optional<double> padding;
    std::optional<double> gap;
    std::optional<Align> align;
    u32 columns = 2;

    [[nodiscard]] bool hasPlate() const { return plate || !image.empty(); }
    [[nodiscard]] double inset(const Look& look) const { return padding.value_or(hasPlate() ? look.unit * 2 : 0); }
    /// How many are side by side.
    [[nodiscard]] size_t across(size_t count) const {
        return Kind == Sort::Row ? std::max<size_t>(count, 1) : Kind == Sort::Grid ? columns : 1;
    }

    void refresh(Tick& /*tick*/, const Look& /*look*/) { blocks |= hasPlate(); }

    /// The width of each column and the height of each row, as its children would like them.
    struct Tracks {
        ScratchList<double> widths;
        ScratchList<double> heights;
    };
    Tracks tracksFor(const std::vector<Found>& inside) const {
        const size_t count = across(inside.size());
        Tracks tracks;
        tracks.widths.resize(count);
        tracks.heights.resize((inside.size() + count - 1) / count);
        for (size_t i = 0; i < inside.size(); ++i) {
            tracks.widths[i % count] = maths::max(tracks.widths[i % count], inside[i]->wanted.x);
            tracks.heights[i / count] = maths::max(tracks.heights[i / count], inside[i]->wanted.y);
        }
        return tracks;
    }
    double spanOf(const Look& look, const std::vector<double>& sizes) const {
        double total = sizes.empty() ? 0 : -gap.value_or(look.unit);
        for (const double size : sizes) total += size + gap.value_or(look.unit);
        return total;
    }

    Vec2 measure(Tick& tick, const Look& look, double room) {
        const ScratchList<Found> inside = shownChildren(tick, *this);
        const Vec2 edges = Vec2{2, 2} * inset(look);
        room -= edges.x;
        if (Kind == Sort::Grid) room = (room + gap.value_or(look.unit)) / columns - gap.value_or(look.unit);
        // In a row, those that grow are measured last, in what the others have left.
        Vec2 largest;
        for (const bool grows : {false, true}) {
            for (const Found child : inside) {
                if ((child->grow > 0) != grows) continue;
                const Vec2 size = measureWidget(tick, look, child, room);
                if (Kind == Sort::Row) room -= size.x + gap.value_or(look.unit);
                largest = {maths::max(largest.x, size.x + child->x), maths::max(largest.y, size.y + child->y)};
            }
        }
        if (Kind == Sort::Panel) return largest + edges;
        const Tracks tracks = tracksFor(inside);
        return Vec2{spanOf(look, tracks.widths), spanOf(look, tracks.heights)} + edges;
    }

    /// Shares out what is spare: by `grow` along a row or a column, and else evenly.
    void stretch(const Look& look, std::vector<double>& sizes, double room, const std::vector<Found>& inside,
        bool byGrowth) const {
        double total = 0;
        for (size_t i = 0; i < sizes.size(); ++i) total += byGrowth ? inside[i]->grow : 1;
        const double spare = room - spanOf(look, sizes);
        for (size_t i = 0; i < sizes.size() && total > 0; ++i)
            sizes[i] = maths::max(0, sizes[i] + spare * (byGrowth ? inside[i]->grow : 1) / total);
    }

    void arrange(Tick& tick, const Look& look) {
        const ScratchList<Found> inside = shownChildren(tick, *this);
        const Rect area = box.grown(-inset(look));
        if (Kind == Sort::Panel) {
            for (const Found child : inside) anchorWithin(tick, look, child, area);
            return;
        }
        auto [widths, heights] = tracksFor(inside);
        stretch(look, widths, area.w, inside, Kind == Sort::Row && !inside.empty());
        stretch(look, heights, area.h, inside, Kind == Sort::Column);
        const double share = !align || align == Align::Start || align == Align::Left ? 0
                             : align == Align::Center                                ? 0.5
                                                                                     : 1;
        Vec2 pen;
        for (size_t i = 0; i < inside.size(); ++i) {
            const size_t column = i % widths.size();
            if (column == 0) pen.x = Kind == Sort::Row ? (area.w - spanOf(look, widths)) * share : 0;
            const bool keepsWidth = Kind != Sort::Row && (align || inside[i]->w > 0);
            const Vec2 cell{widths[column], heights[i / widths.size()]};
            const Vec2 size{keepsWidth ? maths::min(inside[i]->wanted.x, cell.x) : cell.x,
                inside[i]->h > 0 ? inside[i]->wanted.y : cell.y};
            giveBox(tick, look, inside[i],
                look.along({area.x, area.y + pen.y + (cell.y - size.y) / 2, area.w, size.y},
                    pen.x + (cell.x - size.x) * share, size.x));
            pen.x += cell.x + gap.value_or(look.unit);
            if (column + 1 == widths.size()) pen.y += cell.y + gap.value_or(look.unit);
        }
    }

    void draw(DrawContext& context, const Look& look) const {
        if (modal && hasPlate()) context.painter.rectangle(look.screen, look.theme.backdrop.faded(0.55));
        if (color)
            look.plate(context.painter, box, *color);
        else if (hasPlate())
            look.panel(context.painter, box, image);
    }

    static Type described(std::string_view title, std::string_view doc) {
        using C = Container;
        Type type = widgetType<C>(title, doc,
            {field("plate", &C::plate, "Whether it is drawn as the theme's panel, and blocks clicks."),
                field("image", &C::image,
                    "A nine-patch to draw in place of that: its first slice's centre stretches, or else its middle "
                    "third."),
                field("padding", &C::padding, "Inside its edge.").range(0, 1e5),
                field("gap", &C::gap, "Between its children.").range(0, 1e5),
                field("align", &C::align, "Where its children go if there is spare width. With none they fill it.")});
        if (Kind == Sort::Grid)
            type.fields.push_back(field("columns", &C::columns, "How many are side by side.").range(1, 256));
        return type;
    }
};

} // namespace

const Type& panelType() {
    static const Type type = Container<Sort::Panel>::described(
        "Panel", "A plate that places its children by their anchors.");
    return type;
}

const Type& rowType() {
    static const Type type = Container<Sort::Row>::described(
        "Row", "Its children side by side, in the direction of reading.");
    return type;
}

const Type& columnType() {
    static const Type type = Container<Sort::Column>::described("Column", "Its children from top to bottom.");
    return type;
}

const Type& gridType() {
    static const Type type = Container<Sort::Grid>::described("GridPanel", "Its children in rows of a few columns.");
    return type;
}

} // namespace clew::ui
