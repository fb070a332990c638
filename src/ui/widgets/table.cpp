#include "ui/widgets/kinds.h"
#include "ui/widgets/rows.h"

#include <numeric>

namespace clew::ui {
namespace {

struct TableColumn {
    Text title;
    Align align = Align::Start;

    static const Type& describe() {
        static const Type type = record<TableColumn>("TableColumn", "One column of a table.",
            {field("title", &TableColumn::title, "At its head."),
                field("align", &TableColumn::align, "Of its cells; start by default.")});
        return type;
    }
};

struct TableWidget : Widget {
    std::vector<TableColumn> columns;
    std::vector<std::vector<Text>> items;
    u32 visibleRows = 6;
    Rows rows;
    std::vector<double> widths; ///< That its columns would like.
    EventSlot changed;
    EventSlot chosen;

    TableWidget() { focusable = blocks = true; }

    static u32 selected(TableWidget& table) { return table.rows.cursor + 1; }
    static void select(TableWidget& table, u32 number) {
        table.rows.cursor = number - 1;
        table.rows.follows = true;
    }
    static double rowHeight(const Look& look) { return std::ceil(maths::max(look.line + look.unit / 2, look.finger)); }
    [[nodiscard]] double wantedWidth() const { return std::accumulate(widths.begin(), widths.end(), 0.0); }

    Vec2 measure(Tick& tick, const Look& look, double room) {
        tick.vm.spend(items.size() + 32 * columns.size());
        widths.clear();
        for (const TableColumn& column : columns) {
            double widest = look.lines(column.title, 0, 1, true).extent().x;
            // A long table takes its widths from its first rows.
            for (const std::vector<Text>& row : std::span(items).first(std::min<size_t>(items.size(), 32))) {
                if (widths.size() < row.size()) widest = maths::max(widest, look.lines(row[widths.size()]).extent().x);
            }
            widths.push_back(std::ceil(widest) + 2 * look.unit);
        }
        rows.ends.clear();
        while (rows.ends.size() < items.size()) rows.add(look, rowHeight(look));
        return {maths::min(room, wantedWidth() + 3 * look.unit),
            maths::min(rows.length(), visibleRows * rowHeight(look)) + look.line + 2 * look.unit};
    }
    void arrange(Tick& /*tick*/, const Look& look) {
        const Rect inside = box.grown(-look.unit / 2);
        const double head = look.line + look.unit;
        rows.place({inside.x, inside.y + head, inside.w, inside.h - head});
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        return rows.actAsList(tick, look, gesture, changed, chosen);
    }

    void narrate(const World& /*world*/, Narration& out) const {
        if (rows.cursor >= items.size()) return;
        for (size_t i = 0; i < std::min(columns.size(), items[rows.cursor].size()); ++i)
            out.item.insert(out.item.end(), {columns[i].title, items[rows.cursor][i]});
        out.addPosition(rows.cursor, items.size());
    }

    /// The columns share the row in proportion to what they would like.
    void drawCells(
        Painter& painter, const Look& look, const Rect& row, const std::vector<Text>* cells, Color ink) const {
        double offset = 0;
        for (size_t i = 0; i < std::min(columns.size(), widths.size()) && (!cells || i < cells->size()); ++i) {
            const double width = widths[i] * (row.w + 2 * look.unit) / wantedWidth();
            const Rect cell = look.along(row, std::round(offset), width - 2 * look.unit);
            look.write(painter, look.within(cells ? (*cells)[i] : columns[i].title, cell.w, !cells), cell,
                columns[i].align, ink);
            offset += width;
        }
    }
    void draw(DrawContext& context, const Look& look) const {
        Painter& painter = context.painter;
        look.plate(painter, box, look.theme.backdrop, look.theme.control);
        painter.clipTo(box);
        drawCells(painter, look,
            {rows.area.x + look.unit, box.y + look.unit / 2, rows.area.w - 2 * look.unit, look.line + look.unit / 2},
            nullptr, color.value_or(look.theme.accent));
        painter.rectangle({rows.area.x, rows.area.y - look.unit / 2, rows.area.w, look.stroke}, look.theme.border);
        rows.draw(painter, look, lit, [&](size_t row, const Rect& area, Color ink) {
            if (row < items.size()) drawCells(painter, look, area, &items[row], ink);
        });
    }
};

} // namespace

const Type& tableType() {
    using T = TableWidget;
    static const Type type = widgetType<T>("TableWidget",
        "Rows of cells under a heading, which scroll and can be chosen.",
        {field("columns", &T::columns, "A TableColumn for each."),
            field("items", &T::items, "A list of texts for each row."),
            computed<&T::selected>("selected", "From 1.")
                .setBy(function<&T::select>("selected", "value"))
                .range(1, 1e9),
            field("rows", &T::visibleRows, "How many show at once.").range(1, 1000),
            field("changed", &T::changed, "Happens with the number of the row that the player moved to."),
            field("chosen", &T::chosen, "Happens with the number of one that they confirmed or clicked."),
            internal("state", &T::rows), internal("widths", &T::widths, Cosmetic)});
    return type;
}

} // namespace clew::ui
