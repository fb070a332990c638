#include "core/strings.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

struct Entry : Widget {
    std::string value;
    u32 limit = 32;
    bool editing = false;
    bool interrupted = false; ///< It goes on when it gets the focus back.
    u32 pastCaret = 0;        ///< Bytes, so that the caret of a new value is at its end.
    EventSlot changed;
    EventSlot submitted;

    Entry() { focusable = blocks = true; }

    void edit(Tick& tick, bool begins) {
        if (std::exchange(editing, begins) != begins) {
            tick.run.controls.composed.clear();
            tick.play.input.typing = begins;
            pastCaret = 0;
        }
        if (begins) tick.play.kit<Interface>().focus = self;
    }
    static void beginEditing(Tick& tick, Entry& entry) { entry.edit(tick, true); }

    void change(Tick& tick, const std::string& next) {
        if (countCharacters(next) > limit && next.size() > value.size()) return;
        if (std::exchange(value, next) != next) fire(tick, changed, {tick.name(value)});
    }

    void submit(Tick& tick, const Look& look) {
        keepComposed(tick, look);
        edit(tick, false);
        announce(tick, look, submitted, {tick.name(value)});
    }

    /// A phone's keyboard composes every word, and the last is not ended before the player taps something else.
    void keepComposed(Tick& tick, const Look& look) {
        if (editing) typeAll(tick, look, std::exchange(tick.run.controls.composed, {}));
    }

    void arrange(Tick& tick, const Look& /*look*/) const {
        if (editing) tick.requests.caret = box;
    }

    void refresh(Tick& tick, const Look& look) {
        const auto& interface = tick.play.kit<Interface>();
        const bool wants = editing || interrupted;
        interrupted = wants && interface.outerFocus == self;
        if (interface.focus != self) keepComposed(tick, look);
        edit(tick, wants && interface.focus == self);
    }
    void dispose(Tick& tick) { edit(tick, false); }

    [[nodiscard]] size_t caret() const {
        size_t at = value.size() - std::min<size_t>(pastCaret, value.size());
        while (at < value.size() && (value[at] & 0xC0) == 0x80) ++at;
        return at;
    }

    /// `character` may be one of the caret's keys.
    void type(Tick& tick, const Look& look, char32_t character) {
        std::string before = value.substr(0, caret());
        std::string_view after = std::string_view(value).substr(before.size());
        const size_t last = before.size() - withoutLastGrapheme(before).size();
        if (character == caretKeys::left || character == caretKeys::right) {
            claimPress(tick, character == caretKeys::left ? "left" : "right");
            const bool goesBack = (character == caretKeys::left) != look.mirrored;
            pastCaret = static_cast<u32>(goesBack ? after.size() + last : withoutFirstGrapheme(after).size());
        } else if (character == caretKeys::home || character == caretKeys::end) {
            pastCaret = static_cast<u32>(character == caretKeys::home ? value.size() : 0);
        } else {
            if (character == caretKeys::erase)
                after = withoutFirstGrapheme(after);
            else if (character == '\b')
                before.resize(before.size() - last);
            else if (character >= ' ')
                appendUtf8(before, character);
            pastCaret = static_cast<u32>(after.size());
            change(tick, before.append(after));
        }
    }

    void listen(Tick& tick, const Look& look) {
        if (editing) typeAll(tick, look, std::exchange(tick.run.controls.typed, {}));
    }

    void typeAll(Tick& tick, const Look& look, const std::string& typed) {
        for (size_t at = 0; at < typed.size() && editing;) {
            const char32_t character = decodeUtf8(typed, at).value_or(0);
            type(tick, look, character);
            if (character == '\n') {
                claimPress(tick, "confirm");
                submit(tick, look);
            }
        }
    }

    /// With no keyboard, up and down turn the last letter, and the other two add and remove one.
    void spell(Tick& tick, const Look& look, const Gesture& gesture) {
        constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789- ";
        pastCaret = 0;
        const std::string before(withoutLastGrapheme(value));
        if (gesture.sideways(look) != 0) return change(tick, gesture.sideways(look) > 0 ? value + 'A' : before);
        const size_t last = value.empty() ? std::string_view::npos : letters.find(value.back());
        const size_t turned = last == std::string_view::npos
                                  ? 0
                                  : last + (gesture.kind == Gesture::Kind::Down ? 1 : letters.size() - 1);
        change(tick, before + letters[turned % letters.size()]);
    }

    bool act(Tick& tick, const Look& look, const Gesture& gesture) {
        using Kind = Gesture::Kind;
        if (!editing || gesture.kind > Kind::Menu) {
            // A phone shows its keyboard only as a finger lifts, so the typing must have begun by then.
            const bool begins = gesture.activates(box) ||
                                (gesture.kind == Kind::Press && tick.run.controls.hardware == Hardware::Touch);
            if (begins) edit(tick, true);
            return begins;
        }
        if (gesture.kind == Kind::Confirm)
            submit(tick, look);
        else if (gesture.kind > Kind::Confirm)
            edit(tick, false);
        else
            spell(tick, look, gesture);
        return true;
    }

    void narrate(const World& /*world*/, Narration& out) const {
        out.item = {text};
        out.value = Text::verbatim(value);
    }

    static Vec2 measure(Tick& /*tick*/, const Look& look, double room) {
        return {maths::min(room, look.size * 10), look.line + 1.5 * look.unit};
    }

    void draw(DrawContext& context, const Look& look) const {
        Painter& painter = context.painter;
        look.plate(painter, box, look.theme.backdrop,
            editing ? look.theme.accent
            : lit   ? look.theme.highlight
                    : look.theme.control);
        const Rect area{box.x + look.unit, box.y, box.w - 2 * look.unit - look.stroke, box.h};
        const std::string composed = editing ? context.world.run.controls.composed : "";
        const std::string all = std::string(value).insert(caret(), composed);
        const auto widthOf = [&](size_t bytes) {
            return bytes == 0 ? 0 : look.lines(Text::verbatim(all.substr(0, bytes))).extent().x;
        };
        const Lines lines = look.lines(all.empty() ? text : Text::verbatim(all));
        const double width = widthOf(caret() + composed.size());
        painter.clipTo(box.grown(-look.stroke));
        // It scrolls to keep the caret in view.
        look.write(painter, lines, look.along(area, maths::min(0, area.w - width), lines.extent().x), Align::Start,
            all.empty() ? look.theme.faint : look.theme.text);
        if (const double underlined = width - widthOf(caret()); !composed.empty())
            painter.rectangle(look.along({area.x, area.centre().y + look.line / 2, area.w, look.stroke},
                                  maths::min(width, area.w) - underlined, underlined),
                look.theme.text);
        if (editing && context.play.time.clock % 60 < 36)
            painter.rectangle(look.along({area.x, area.centre().y - look.size / 2, area.w, look.size},
                                  maths::min(width, area.w), look.stroke),
                look.theme.accent);
    }
};

} // namespace

const Type& entryType() {
    static const Type type = widgetType<Entry>("Entry",
        "A line to type in. Its `text` shows while it is empty. The arrows, Home and End move its caret, and a gamepad "
        "spells with the four directions.",
        {field("value", &Entry::value, "What was typed."),
            field("limit", &Entry::limit, "In characters.").range(1, 4096),
            field("changed", &Entry::changed, "Happens with the new value."),
            field("submitted", &Entry::submitted, "Happens with the value at Enter, which ends the typing."),
            internal("interrupted", &Entry::interrupted), internal("editing", &Entry::editing),
            internal("pastCaret", &Entry::pastCaret)},
        {function<&Entry::beginEditing>("edit", "", "Starts typing, as confirm or a click does.")});
    return type;
}

} // namespace clew::ui
