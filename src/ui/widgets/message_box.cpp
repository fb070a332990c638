#include "text/sentences.h"
#include "text/speakers.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"
#include "ui/widgets/reveal.h"
#include "ui/widgets/rows.h"

namespace clew::ui {
namespace {

struct MessageBox : Widget {
    std::vector<Text> pages;
    Text speaker;
    Name portrait;
    u32 frame = 0;
    std::vector<Text> choices;
    std::vector<u32> disabled;
    std::optional<u32> chosen;
    std::optional<double> speed;
    double autoAdvance = 0;
    bool keepsPages = false;

    u32 page = 0; ///< From 1, once it has begun.
    i64 idle = 0;
    Reveal reveal;
    Rows rows;

    MessageBox() {
        focusable = blocks = modal = true;
        anchor = Anchor::Bottom;
        layer = layers::dialog;
    }

    [[nodiscard]] bool isLast() const { return page >= pages.size(); }
    [[nodiscard]] bool asks() const { return isLast() && reveal.isWhole && !choices.empty(); }
    [[nodiscard]] bool offers(size_t row) const { return std::ranges::find(disabled, row + 1) == disabled.end(); }

    void turn(Tick& tick) {
        if (page > 0 && isLast()) return closeWidget(tick, *this);
        if (page == 0 && (!text.empty() || pages.empty())) pages.insert(pages.begin(), text);
        reveal.begin(tick, spokenBy(speaker.source, pages[page++]));
        addToLog(tick, {reveal.text, LogLine::Kind::Response, speaker});
        idle = 0;
    }

    void refresh(Tick& tick, const Look& look) {
        if (page == 0) turn(tick);
        if (tick.play.tasks.isStopped(scope)) return;
        const bool skips = tick.play.tasks.skipping;
        reveal.advance(tick, look, skips ? 0 : speed);
        idle += reveal.isWhole && reveal.voiceTicks == 0 ? 1 : 0;
        while (rows.ends.empty() && rows.cursor + 1 < choices.size() && !offers(rows.cursor)) ++rows.cursor;
        if (asks())
            tick.play.tasks.skipping = false;
        else if (skips || (autoAdvance > 0 && idle >= toTicks(autoAdvance)))
            turn(tick);
    }
    void dispose(Tick& tick) { reveal.end(tick); }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        if (asks()) {
            const bool steps = gesture.kind == Gesture::Kind::Up || gesture.kind == Gesture::Kind::Down;
            const Rows::Outcome outcome = rows.act(tick, look, gesture);
            for (size_t i = 0; steps && i < choices.size() && !offers(rows.cursor); ++i) rows.act(tick, look, gesture);
            if (outcome != Rows::Outcome::Chosen || !offers(rows.cursor)) return gesture.kind < Gesture::Kind::Cancel;
            chosen = rows.cursor + 1;
            const Ref choice = Value::number(*chosen);
            announce(tick, look, {});
            closeWidget(tick, *this, {{&choice, 1}});
        } else if (gesture.kind == Gesture::Kind::Confirm || gesture.kind == Gesture::Kind::Press) {
            reveal.isWhole ? turn(tick) : reveal.advance(tick, look, 0);
        }
        return gesture.kind < Gesture::Kind::Cancel;
    }

    /// Its pages are read as they go into the log.
    void narrate(const World& /*world*/, Narration& out) const {
        if (!asks() || rows.cursor >= choices.size()) return;
        out.item = {choices[rows.cursor], offers(rows.cursor) ? Text() : sentence("Unavailable")};
        out.addPosition(rows.cursor, choices.size());
    }

    static double portraitSide(const Look& look) { return maths::min(4 * look.line, std::round(look.screen.w / 6)); }
    [[nodiscard]] double portraitRoom(const Look& look) const {
        return portrait.isNil() ? 0 : portraitSide(look) + 2 * look.unit;
    }
    [[nodiscard]] double wrapIn(const Look& look, double width) const {
        return maths::max(1, width - 5 * look.unit - portraitRoom(look));
    }
    /// Its box has a clear margin around the panel.
    static Rect inside(const Look& look, const Rect& whole) {
        return {whole.x + 3 * look.unit, whole.y + 2.5 * look.unit, whole.w - 6 * look.unit, whole.h - 5 * look.unit};
    }
    /// The first page that is on show.
    [[nodiscard]] size_t firstShown() const { return keepsPages || page == 0 ? 0 : page - 1; }

    Vec2 measure(Tick& /*tick*/, const Look& look, double room) {
        const double width = w > 0 || wShare > 0 ? room : std::floor(maths::min(room, look.size * 40));
        const double wrap = wrapIn(look, width - 2 * look.unit);
        double words = 0;
        for (size_t i = firstShown(); i < std::min<size_t>(page, pages.size()); ++i)
            words += look.lines(pages[i], wrap).extent().y + (keepsPages ? look.unit : 0);
        rows.ends.clear();
        for (size_t i = 0; i < choices.size() && asks(); ++i)
            rows.add(look, look.lines(choices[i], wrap - 2 * look.unit).extent().y + look.unit / 2);
        const double all = (speaker.empty() ? 0 : look.line) + words + (asks() ? look.unit + rows.length() : 0);
        return {width, maths::max(all, (portrait.isNil() ? 3 : 4) * look.line) + 5 * look.unit};
    }

    void arrange(Tick& /*tick*/, const Look& look) {
        const Rect area = inside(look, box);
        const double height = maths::min(rows.length(), area.h - look.line);
        rows.place(look.along(
            {area.x, area.bottom() - height, area.w, height}, portraitRoom(look), wrapIn(look, box.w - 2 * look.unit)));
    }

    void draw(DrawContext& context, const Look& look) const {
        Painter& painter = context.painter;
        const Rect area = inside(look, box);
        const double wrap = wrapIn(look, box.w - 2 * look.unit);
        look.panel(painter, box.grown(-look.unit));
        if (!portrait.isNil())
            look.picture(painter, context.play.memory.text(portrait), frame,
                look.along({area.x, area.y, area.w, portraitSide(look)}, 0, portraitSide(look)));
        rows.draw(painter, look, true, [&](size_t row, const Rect& place, Color ink) {
            if (row < choices.size())
                look.write(painter, look.lines(choices[row], wrap - 2 * look.unit), place, Align::Start,
                    offers(row) ? ink : look.theme.faint);
        });
        if (reveal.isWhole && !asks() && autoAdvance == 0)
            look.arrow(painter,
                look.atEnd(
                        {area.x, area.bottom() - look.unit / 2 + (context.play.time.clock % 40 < 20 ? 0 : look.stroke),
                            area.w, 0},
                        look.unit)
                    .centre(),
                {0, 1}, look.theme.accent);

        ScratchList<Lines> passages;
        double height = speaker.empty() ? 0 : look.line;
        for (size_t i = firstShown(); i < std::min<size_t>(page, pages.size()); ++i)
            height += passages.emplace_back(look.lines(pages[i], wrap)).extent().y + (keepsPages ? look.unit : 0);
        // When there is too much, the earliest goes off the top.
        Rect pen = look.along({area.x, maths::min(area.y, area.bottom() - rows.area.h - height), area.w, look.line},
            portraitRoom(look), wrap);
        painter.clipTo(area.grown(look.unit));
        if (!speaker.empty()) {
            look.write(painter, look.lines(speaker, 0, 1, true), pen, Align::Start, color.value_or(look.theme.accent));
            pen.y += look.line;
        }
        for (const Lines& lines : passages) {
            pen.h = lines.extent().y;
            look.write(painter, lines, pen, Align::Start, look.theme.text,
                &lines == &passages.back() ? reveal.visible(context.world) : ~0U);
            pen.y += pen.h + look.unit;
        }
    }
};

MessageBox* asMessageBox(Tick& tick, Ref widget) {
    Objects::Object* object = tick.play.objects.find(widget);
    return object && object->value.type() == &messageBoxType() ? static_cast<MessageBox*>(object->value.data())
                                                               : nullptr;
}

/// Calls `visit(box, number, command)` for each choice of the latest box.
template <class Visit> void eachAnswer(Tick& tick, Visit visit) {
    MessageBox* latest = nullptr;
    for (const Ref each : tick.play.kit<Interface>().roots)
        latest = asMessageBox(tick, each) ? asMessageBox(tick, each) : latest;
    for (u32 i = 0; latest && !latest->isClosed && i < latest->choices.size(); ++i) {
        if (latest->offers(i)) visit(*latest, i + 1, "answer " + latest->choices[i].source);
    }
}

} // namespace

void passMessage(Tick& tick, Ref widget) {
    if (MessageBox* box = asMessageBox(tick, widget); box && box->choices.empty()) closeWidget(tick, *box);
}

std::vector<std::string> answersOffered(Tick& tick) {
    std::vector<std::string> commands;
    eachAnswer(tick, [&](MessageBox&, u32, std::string command) { commands.push_back(std::move(command)); });
    return commands;
}

void giveAnswer(Tick& tick, const std::string& command) {
    bool found = false;
    eachAnswer(tick, [&](MessageBox& box, u32 number, const std::string& each) {
        const Ref choice = Value::number(number);
        if (each == command) {
            found = true;
            box.chosen = number;
            closeWidget(tick, box, {{&choice, 1}});
        }
    });
    if (!found) raise("the player cannot '{:.200}' now", command);
}

Solvable::Gesture gestureToChoice(Tick& tick, Ref widget, u32 position) {
    const MessageBox* box = asMessageBox(tick, widget);
    if (!box) return {};
    const bool isThere = box->asks() && box->rows.cursor == position;
    const char* action = box->asks() && !isThere ? "down" : "confirm";
    return {tapOf(action), isThere};
}

std::optional<Solvable::Gesture> gestureToAnswer(Tick& tick, const std::string& command) {
    std::optional<Solvable::Gesture> gesture;
    eachAnswer(tick, [&](const MessageBox& box, u32 number, const std::string& each) {
        if (each == command && !gesture) gesture = gestureToChoice(tick, box.self, number - 1);
    });
    return gesture;
}

const Type& messageBoxType() {
    using M = MessageBox;
    static const Type type = widgetType<M>("MessageBox",
        "A window that spells out its text. Confirm or a click completes a page, and then turns it. It closes with the "
        "number of any choice.",
        {field("pages", &M::pages, "They follow its `text`."), field("speaker", &M::speaker, "A name above them."),
            field("portrait", &M::portrait, "An image beside them."), field("frame", &M::frame, "Of its sheet."),
            field("choices", &M::choices, "Offered after the last page."),
            field("disabled", &M::disabled, "The numbers of those that cannot be picked."),
            field("chosen", &M::chosen, "The number of the one that was.").with(ReadOnly),
            field("speed", &M::speed, "In place of settings.textSpeed."),
            field("autoAdvance", &M::autoAdvance,
                "Above 0, a page turns this many seconds after it is whole and its recording has ended.")
                .range(0),
            field(
                "keepsPages", &M::keepsPages, "Whether pages pile up, as in a novel, rather than replace each other."),
            internal("page", &M::page), internal("idle", &M::idle, Cosmetic), internal("reveal", &M::reveal, Cosmetic),
            internal("rows", &M::rows, Cosmetic)});
    return type;
}

} // namespace clew::ui
