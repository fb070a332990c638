#include "sim/binding/convert.h"
#include "text/sentences.h"
#include "ui/widgets/kinds.h"
#include "ui/widgets/rows.h"

namespace clew::ui {
namespace {

/// What a script's table says of one row now. The table is kept, and read again every tick.
struct MenuItem {
    Text text;
    Text value;
    Text body;
    std::optional<double> amount;
    Name image;
    u32 frame = 0;
    bool enabled = true;
    Ref run;
    Hook adjust;
    Ref items;
    Ref when;
    TableRef table;

    [[nodiscard]] bool opens() const { return !items.isNil() || (!body.empty() && run.isNil() && adjust.isNil()); }

    static const Type& describe() {
        using M = MenuItem;
        static const Type type = record<M>("MenuItem",
            "One row of a menu. Any of these but `run` and `adjust` may be a function that gives it.",
            {field("text", &M::text, "Its label. It may also be the table's first item."),
                field("value", &M::value, "Shown at its end."),
                field("body", &M::body,
                    "A paragraph: at the top of its page, or under the menu while an action's row is selected."),
                field("amount", &M::amount, "From 0 to 1, shown as a meter."),
                field("image", &M::image, "A picture at its start."), field("frame", &M::frame, "Of its sheet."),
                field("enabled", &M::enabled, "A condition."),
                field("when", &M::when, "A condition for it to be there."),
                field("run", &M::run,
                    "A function, a step or a list of steps, which starts as a task when the row is chosen."),
                field("adjust", &M::adjust, "The same, with -1 or 1, for left and right."),
                field("items", &M::items, "The rows of a page that it opens."), internal("table", &M::table)});
        return type;
    }
};

bool holdsNow(Tick& tick, Value condition) {
    // `false` as a Condition would be built of parts. It takes the same work either way.
    const bool isFalse = condition == Value::boolean(false);
    return fromScript<Condition>(tick, isFalse ? Value::boolean(true) : condition).holds(tick) && !isFalse;
}

/// False if the row is not there now. `item` keeps its storage.
bool readItem(Tick& tick, Value table, MenuItem& item) {
    const Type& type = MenuItem::describe();
    if (!table.is(luawe::Tag::Table)) raise("a menu's row is a table, such as {{ \"Quit\", run = game.quit }}");
    if (const Value when = tick.memory.get(table, "when"); !when.isNil() && !holdsNow(tick, when)) return false;
    ScratchList<Value> pairs;
    pairs.push_back(table);
    tick.memory.forEach(table, [&](Value key, Value value) { pairs.insert(pairs.end(), {key, value}); });
    const Tick::Keep kept(tick, pairs);
    tick.vm.spend(16 * pairs.size());
    const MenuItem blank{.table = {table}};
    item = blank;
    for (size_t i = 1; i < pairs.size(); i += 2) {
        const std::string name = pairs[i].isNumber() ? "text" : fromScript<std::string>(tick, pairs[i]);
        const Field* field = type.findField(name);
        if (!field)
            raise("a menu's row has no '{:.64}'{}", name,
                suggestion(name == "pressed" ? "run" : name, type.memberNames()));
        Value value = name == "image" ? Value() : pairs[i + 1];
        if (name == "enabled")
            value = Value::boolean(holdsNow(tick, value));
        else if (value.isFunction() && name != "run" && name != "adjust" && name != "items" && name != "when")
            value = tick.vm.call(value, {});
        if (!value.isNil()) fieldFromScript(tick, *field, field->in(&item), value);
    }
    // It comes last, since nothing holds a name that a function has just made.
    if (const Value image = tick.memory.get(table, "image"); !image.isNil())
        item.image = fromScript<std::optional<Name>>(tick, image.isFunction() ? tick.vm.call(image, {}) : image)
                         .value_or(Name());
    return true;
}

struct ShownRow {
    Text text;
    Text value;
    Rect box;

    static const Type& describe() {
        static const Type type = record<ShownRow>("ShownRow", "A row of a menu, as the player sees it.",
            {field("text", &ShownRow::text, "Its label."), field("value", &ShownRow::value, "What is at its end."),
                field("box", &ShownRow::box, "The part of it that is in view.")});
        return type;
    }
};

/// The task that choosing a row has started.
struct RowTask {
    std::string row;
    Id<Task> task;

    static const Type& describe() {
        static const Type type = record<RowTask>(
            "RowTask", "", {internal("row", &RowTask::row), internal("task", &RowTask::task)});
        return type;
    }
};

struct Menu : Widget {
    Ref items;
    Text body;
    Text footer;
    bool plain = false;
    Ref under;

    std::vector<MenuItem> path; ///< The rows that were opened.
    std::vector<u32> cursors;   ///< Where each was.
    std::vector<MenuItem> page;
    Rows rows;
    double hidden = 0; ///< How much of the paragraph does not fit.
    double scroll = 0; ///< How far down that it has been read.
    bool isFresh = true;
    bool isReading = false; ///< The finger that is down has only chosen a row's paragraph.
    std::vector<RowTask> running;

    Menu() {
        focusable = blocks = modal = closable = true;
        anchor = Anchor::Center;
        layer = layers::menu;
    }

    void refresh(Tick& tick, const Look& /*look*/) {
        Value list = path.empty() ? items : path.back().items;
        if (list.isFunction()) list = tick.vm.call(list, {});
        const auto tables = list.isNil() ? ScratchList<Ref>() : fromScript<ScratchList<Ref>>(tick, list);
        const Tick::Keep kept(tick, valuesOf({tables}));
        // Each row is read over what was in its place, which is out of the reach of the row's scripts meanwhile.
        ScratchList<MenuItem> former;
        former.assign(std::make_move_iterator(page.begin()), std::make_move_iterator(page.end()));
        former.resize(tables.size());
        page.clear();
        auto item = former.begin();
        for (const Ref table : tables) {
            if (readItem(tick, table, *item)) page.push_back(std::move(*item++));
        }
        if (std::exchange(isFresh, false))
            rows.cursor = static_cast<u32>((std::ranges::find_if(page, &MenuItem::enabled) - page.begin()) %
                                           std::max<ptrdiff_t>(1, std::ssize(page)));
    }

    void listen(Tick& tick, const Look& /*look*/) const {
        if (!path.empty()) offerAction(tick, "cancel");
    }

    /// False on the first page.
    bool back() {
        if (path.empty() || cursors.empty()) return false;
        rows = {.cursor = cursors.back()};
        scroll = 0;
        path.pop_back();
        cursors.pop_back();
        page.clear();
        return true;
    }

    void choose(Tick& tick, const Look& look, const MenuItem& item, int direction) {
        const std::string row = fmt::format("{} {}", rows.cursor, item.text.source);
        std::erase_if(running, [&](const RowTask& each) { return !tick.play.tasks.pool.find(each.task); });
        if (std::ranges::find(running, row, &RowTask::row) != running.end()) return;
        announce(tick, look, {});
        if (direction != 0 || (item.run.isNil() && !item.adjust.isNil())) {
            startFunction(tick, item.adjust, std::array{Value::number(direction == 0 ? 1 : direction)});
        } else if (!item.run.isNil()) {
            const Id<Task> task = startTask(tick, taskFor(tick, item.run), std::array{Value(self)});
            if (tick.play.tasks.pool.find(task)) running.push_back({row, task});
        } else if (item.opens() && path.size() < 256) {
            path.push_back(item);
            cursors.push_back(std::exchange(rows, {}).cursor);
            page.clear();
            isFresh = true;
            scroll = 0;
        }
    }

    /// Takes the cursor to just before the next row that is worth stopping on: one that works or has more to read.
    void passDisabled(bool downward) {
        const auto count = static_cast<u32>(page.size());
        if (rows.length() > rows.area.h || count != rows.ends.size() || std::ranges::none_of(page, &MenuItem::enabled))
            return;
        const auto next = [&] { return (rows.cursor + (downward ? 1 : count - 1)) % count; };
        while (!page[next()].enabled && page[next()].body.empty()) rows.cursor = next();
    }

    /// A paragraph that does not fit is read to its end before the cursor moves on. False if the gesture is not for it.
    bool scrollParagraph(const Look& look, const Gesture& gesture) {
        using Kind = Gesture::Kind;
        const bool isOver = holdsPoint(box, gesture.point) && gesture.point.y < rows.area.y &&
                            gesture.point.y > box.y + titleRoom(look);
        if (hidden > 0 && gesture.kind == Kind::Press && isOver) {
            scroll = scroll < hidden ? maths::min(hidden, scroll + 6 * look.line) : 0;
            return true;
        }
        const double lines = gesture.kind == Kind::Down                     ? 3
                             : gesture.kind == Kind::Up && rows.cursor == 0 ? -3
                             : gesture.kind == Kind::Wheel                  ? 2 * gesture.notches
                                                                            : 0;
        const double before = std::exchange(scroll, maths::clamp(scroll + lines * look.line, 0, hidden));
        return scroll != before;
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        using Kind = Gesture::Kind;
        if (gesture.kind == Kind::Cancel || gesture.kind == Kind::Menu) return back();
        if (scrollParagraph(look, gesture)) return true;
        // The title is the way back for a pointer, as is anywhere outside.
        if (gesture.kind == Kind::Press && (!holdsPoint(box, gesture.point) || gesture.point.y < rows.area.y)) {
            if (!back() && closable && !holdsPoint(box, gesture.point)) closeWidget(tick, *this);
            return true;
        }
        if (gesture.kind == Kind::Up || gesture.kind == Kind::Down) passDisabled(gesture.kind == Kind::Down);
        // A finger cannot hover, so its first tap on a row that has a paragraph only shows that.
        const bool isFinger = tick.run.controls.hardware == Hardware::Touch;
        if (isFinger && gesture.kind == Kind::Hover) return true;
        const Rows::Outcome outcome = rows.act(tick, look, gesture);
        if (rows.cursor >= std::min(page.size(), rows.ends.size()) || !page[rows.cursor].enabled)
            return outcome != Rows::Outcome::Unused;
        const MenuItem item = page[rows.cursor];
        if (gesture.kind == Kind::Press)
            isReading = isFinger && outcome == Rows::Outcome::Moved && !item.opens() && !item.body.empty();
        if (gesture.kind == Kind::Release && std::exchange(isReading, false)) return true;
        int direction = item.adjust.isNil() ? 0 : gesture.sideways(look);
        if (gesture.kind == Kind::Release && outcome == Rows::Outcome::Chosen && !item.adjust.isNil()) {
            const Rect value = valueBox(look, item, rows.boxOf(rows.cursor).grown(-look.unit));
            const double share = (gesture.point.x - value.x) / maths::max(1, value.w);
            const double along = look.mirrored ? 1 - share : share;
            direction = along > -0.1 && along < item.amount.value_or(0.3) ? -1 : 1;
        }
        if (outcome == Rows::Outcome::Chosen || direction != 0) choose(tick, look, item, direction);
        return outcome != Rows::Outcome::Unused || direction != 0;
    }

    void narrate(const World& /*world*/, Narration& out) const {
        out.heading = {title(), paragraph(), footer};
        if (rows.cursor >= page.size()) return;
        const MenuItem& row = page[rows.cursor];
        out.item = {row.text, row.enabled ? Text() : sentence("Unavailable"), row.opens() ? Text() : row.body};
        out.addPosition(rows.cursor, page.size());
        out.value = row.amount ? Text::verbatim(fmt::format("{:.0f}%", *row.amount * 100)) : row.value;
    }

    [[nodiscard]] const Text& title() const { return path.empty() ? text : path.back().text; }
    [[nodiscard]] const Text& paragraph() const { return path.empty() ? body : path.back().body; }
    [[nodiscard]] double titleRoom(const Look& look) const { return title().empty() ? 0 : look.line + 2 * look.unit; }
    static double rowHeight(const Look& look, const MenuItem& item) {
        return (item.image.isNil() ? 1 : 2) * look.line + look.unit;
    }
    static double imageRoom(const Look& look, const MenuItem& item) {
        return item.image.isNil()
                   ? 0
                   : (look.world.play.memory.text(item.image).starts_with(SlotInfo::imagePrefix) ? 3.6 : 2) *
                             look.line +
                         look.unit;
    }
    static Rect valueBox(const Look& look, const MenuItem& item, const Rect& row) {
        const double arrows = item.adjust.isNil() ? (item.opens() ? look.size : 0) : 2 * look.size;
        const double wanted = item.amount ? look.size * 6 : look.lines(item.value).extent().x + arrows;
        if (row.w == 0) return look.atEnd(row, wanted);
        // Where both are too long, the label keeps some of the room.
        const double label = imageRoom(look, item) + look.lines(item.text).extent().x + look.unit;
        return look.atEnd(row, maths::min(wanted, maths::max(row.w - label, row.w * 0.6)));
    }

    Vec2 measure(Tick& tick, const Look& look, double room) {
        double widest = maths::max(look.size * (!paragraph().empty() ? 24
                                                   : look.finger > 0 ? 16
                                                                     : 10),
            look.lines(title(), 0, 1, true).extent().x + 3 * look.size);
        rows.ends.clear();
        for (const MenuItem& item : page) {
            widest = maths::max(widest, imageRoom(look, item) + look.lines(item.text).extent().x + look.size * 1.5 +
                                            valueBox(look, item, {}).w);
            if (!item.opens() && !item.body.empty()) widest = maths::max(widest, look.size * 20);
            rows.add(look, rowHeight(look, item));
        }
        const double width = w > 0 || wShare > 0 ? room
                                                 : std::floor(maths::min(room - 2 * look.unit, widest + 5 * look.unit));
        const double list = page.empty() && paragraph().empty() ? look.line + look.unit : rows.length();
        const Found over = path.empty() ? findWidget(tick.play, under) : Found();
        const double clearance = over && over->shown ? over->box.bottom() : 2 * look.unit;
        return {width, maths::min(above(look, width) + list + below(look, width) + 3 * look.unit,
                           look.screen.h - clearance - std::fabs(y))};
    }
    [[nodiscard]] double above(const Look& look, double width) const {
        return titleRoom(look) +
               (paragraph().empty() ? 0 : look.lines(paragraph(), width - 5 * look.unit).extent().y + look.unit);
    }
    /// Room for the longest of its actions' paragraphs, so that it keeps its size as the cursor moves.
    [[nodiscard]] double below(const Look& look, double width) const {
        double tallest = 0;
        for (const MenuItem& item : page) {
            if (!item.opens() && !item.body.empty())
                tallest = maths::max(tallest, look.lines(item.body, width - 5 * look.unit).extent().y + look.unit);
        }
        return tallest + footerRoom(look, width);
    }
    [[nodiscard]] double footerRoom(const Look& look, double width) const {
        return footer.empty() ? 0 : footerLines(look, width).extent().y + look.unit;
    }
    /// With no panel to keep within, it has the whole screen.
    [[nodiscard]] Lines footerLines(const Look& look, double width) const {
        // On a small screen, larger text is for the rows first.
        const double scale = look.screen.h < 14 * look.line ? 1 / maths::max(1, look.world.run.settings.textSize) : 1;
        return look.lines(footer, (plain && path.empty() ? look.screen.w : width) - 5 * look.unit, scale);
    }
    void drawFooter(Painter& painter, const Look& look) const {
        const Lines lines = footerLines(look, box.w);
        const Vec2 size = lines.extent();
        const Rect place{std::round(maths::clamp(
                             box.centre().x - size.x / 2, 2 * look.unit, look.screen.w - 2 * look.unit - size.x)),
            box.bottom() - size.y - 1.5 * look.unit, size.x, size.y};
        const bool bare = plain && path.empty();
        if (bare)
            look.plate(painter,
                {place.x - look.unit, place.y - look.unit / 4, size.x + 2 * look.unit, size.y + look.unit / 2},
                look.theme.backdrop.faded(0.7));
        look.write(painter, lines, place, Align::Center, bare ? look.theme.text : look.theme.faint);
    }
    void arrange(Tick& /*tick*/, const Look& look) {
        const Rect area = box.grown(-std::round(1.5 * look.unit));
        const double lack = above(look, box.w) + maths::min(rows.length(), area.h / 3) + below(look, box.w) - area.h;
        hidden = lack > look.unit ? maths::min(lack, above(look, box.w) - titleRoom(look)) : 0;
        scroll = maths::clamp(scroll, 0, hidden);
        const double top = std::round(above(look, box.w) - hidden);
        rows.place({area.x, area.y + top, area.w, std::ceil(area.h - top - below(look, box.w) + 0.5)});
    }

    static void drawRow(DrawContext& context, const Look& look, const MenuItem& item, const Rect& row, Color ink,
        bool selected, Align align) {
        Painter& painter = context.painter;
        const Color accent = !item.enabled ? look.theme.faint : selected ? ink : look.theme.accent;
        const Rect value = valueBox(look, item, row);
        const double indent = imageRoom(look, item);
        const Vec2 onward{look.mirrored ? -1.0 : 1.0, 0};
        if (!item.image.isNil())
            look.picture(painter, context.play.memory.text(item.image), item.frame,
                look.along(row, 0, indent - look.unit).grown(-look.stroke));
        const double room = row.w - indent - (value.w > 0 ? value.w + look.unit : 0);
        look.write(painter, look.within(item.text, room), look.along(row, indent, row.w - indent), align,
            item.enabled ? ink
            : selected   ? ink.faded(0.65)
                         : look.theme.faint);
        if (item.amount)
            return look.meter(painter, {value.x, std::round(value.centre().y - look.unit / 2), value.w, look.unit},
                *item.amount, accent);
        if (!item.adjust.isNil()) look.arrow(painter, look.along(value, 0, look.unit).centre(), onward * -1, accent);
        if (!item.adjust.isNil() || (item.opens() && align == Align::Start))
            look.arrow(painter, look.atEnd(value, look.unit).centre(), onward, accent);
        look.write(painter, look.within(item.value, value.w), value, item.adjust.isNil() ? Align::Start : Align::Center,
            accent);
    }

    void draw(DrawContext& context, const Look& look) const {
        Painter& painter = context.painter;
        const bool bare = plain && path.empty();
        if (modal && !bare) painter.rectangle(look.screen, look.theme.backdrop.faded(0.55));
        if (!bare) look.panel(painter, box);
        // Rows that have grown for a finger reach over art that was drawn to leave smaller ones clear.
        if (bare && look.finger > 0) look.plate(painter, rows.area, look.theme.backdrop.faded(0.6));
        if (!footer.empty()) drawFooter(painter, look);
        painter.clipTo(box);
        const Rect area = box.grown(-std::round(2.5 * look.unit));
        const Rect head{area.x, area.y - look.unit, area.w, look.line + look.unit};
        if (!title().empty()) {
            look.write(
                painter, look.within(title(), head.w - 2 * look.unit, true), head, Align::Center, look.theme.accent);
            if (!path.empty())
                look.arrow(painter, look.along(head, 0, look.unit).centre(), {look.mirrored ? 1.0 : -1.0, 0},
                    look.theme.accent);
            painter.rectangle({area.x, head.bottom(), area.w, look.stroke}, look.theme.border.faded(0.6));
        }
        const auto note = [&](const Text& words, double at, Color ink) {
            const Lines lines = look.lines(words, box.w - 5 * look.unit);
            look.write(painter, lines, {area.x, at, area.w, lines.extent().y}, Align::Start, ink);
        };
        const Painter::Brush whole = painter.brush;
        const double top = head.y + titleRoom(look);
        if (const double height = rows.area.y - look.unit - top; hidden > 0 && height > 0) {
            const Rect rail = look.along({area.x, top, area.w, height}, area.w + look.stroke, 2 * look.stroke);
            const double share = height / (height + hidden);
            painter.rectangle({rail.x, top + scroll * share, rail.w, height * share}, look.theme.faint, look.stroke);
            painter.clipTo({box.x, top, box.w, height});
        }
        note(paragraph(), top - std::round(scroll), look.theme.text);
        painter.brush = whole;
        if (page.empty() && paragraph().empty())
            look.write(painter, look.lines(sentence("Nothing here")), rows.area, Align::Center, look.theme.faint);
        if (rows.cursor < page.size() && !page[rows.cursor].opens())
            note(page[rows.cursor].body, rows.area.bottom() + look.unit / 2, look.theme.faint);
        rows.draw(painter, look, lit, [&](size_t row, const Rect& place, Color ink) {
            if (row < page.size())
                drawRow(context, look, page[row], place, ink, lit && row == rows.cursor,
                    bare ? Align::Center : Align::Start);
        });
    }

    static u32 selected(Menu& menu) { return menu.rows.cursor + 1; }
    static void select(Menu& menu, u32 row) {
        menu.rows.cursor = row - 1;
        menu.rows.follows = true;
        menu.isFresh = false;
    }
    static u32 depth(Menu& menu) { return static_cast<u32>(menu.path.size()); }
    static std::vector<ShownRow> rowsInView(Menu& menu) {
        std::vector<ShownRow> shown;
        for (size_t i = 0; i < std::min(menu.page.size(), menu.rows.ends.size()); ++i) {
            if (const Rect part = menu.rows.boxOf(i).clipped(menu.rows.area); part.h > 0)
                shown.push_back({menu.page[i].text, menu.page[i].value, part});
        }
        return shown;
    }
    static bool goBack(Menu& menu) { return menu.back(); }
};

} // namespace

const Type& menuItemType() { return MenuItem::describe(); }

const Type& menuType() {
    static const Type type = widgetType<Menu>("Menu",
        "A window of rows, any of which may open a page of its own. Its `text` is its title. Cancel goes back.",
        {field("items", &Menu::items, "A list of MenuItems, or a function that gives one. `run` is given the menu."),
            field("body", &Menu::body, "A paragraph above them."),
            field("footer", &Menu::footer, "A line along the foot of every page, such as what the keys do."),
            field("plain", &Menu::plain, "Whether its first page is centred words with no panel, as over a picture."),
            field("under", &Menu::under,
                "A widget above it, in a lower layer, which its first page scrolls rather than cover."),
            computed<&Menu::selected>("selected", "The row that the cursor is on.")
                .range(1)
                .setBy(function<&Menu::select>("selected", "value")),
            computed<&Menu::rowsInView>("shownRows", "Those in view, as they were last laid out."),
            computed<&Menu::depth>("depth", "How many pages in it is."), internal("path", &Menu::path),
            internal("running", &Menu::running), internal("cursors", &Menu::cursors),
            internal("page", &Menu::page, Cosmetic), internal("rows", &Menu::rows, Cosmetic),
            internal("isFresh", &Menu::isFresh, Cosmetic), internal("isReading", &Menu::isReading, Cosmetic),
            internal("hidden", &Menu::hidden, Cosmetic), internal("scroll", &Menu::scroll, Cosmetic)},
        {function<&Menu::goBack>("back", "", "Goes back a page, if it can.")});
    return type;
}

} // namespace clew::ui
