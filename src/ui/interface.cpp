#include "ui/interface.h"

#include "core/bytes/hash.h"
#include "sim/binding/convert.h"
#include "sim/solving/solvable.h"
#include "sim/text/i18n.h"
#include "sim/update/merge/merge.h"
#include "ui/events.luau.h"
#include "ui/screens.luau.h"
#include "ui/sentences.h"
#include "ui/update.h"
#include "ui/widgets/kinds.h"

namespace clew::ui {
namespace {

Ref widgetNamed(Tick& tick, Interface& interface, const std::string& name) {
    ScratchList<Ref> waiting;
    waiting.assign(interface.roots.rbegin(), interface.roots.rend());
    tick.vm.spend(waiting.size() / 16);
    for (size_t i = 0; i < waiting.size() && i < tick.play.objects.slots(); ++i) {
        tick.vm.spend(2);
        const Found widget = findWidget(tick.play, waiting[i]);
        if (!widget || !tick.play.tasks.scopes.find(widget->scope)) continue;
        if (widget->name == name) return waiting[i];
        waiting.insert(waiting.end(), widget->children.begin(), widget->children.end());
    }
    return {};
}

void sayAndWait(Tick& tick, Ref properties) {
    tick.vm.checkCanWait();
    waitForEvent(
        tick, eventIn(tick, findWidget(tick.play, addWidget(tick, Any(messageBoxType()), properties))->closed));
}

void logText(Tick& tick, const Text& text, std::optional<LogLine::Kind> kind, const std::optional<Text>& speaker) {
    addToLog(tick, {text, kind.value_or(LogLine::Kind::System), speaker.value_or(Text())});
}

void limitLog(Interface& interface, std::optional<u32> lines) { interface.logLimit = lines.value_or(~0U); }

std::string truncateText(Tick& tick, const Text& text, double width) {
    const Look look(tick.world);
    const Words words = wordsOf(tick, text);
    tick.vm.spend(200 + 16 * words.text.size());
    const Typeset::Options options{
        look.font, words.language, static_cast<i64>(maths::clamp(width / look.size * Font::em + 1, 1, 1e15))};
    return clipped(tick.game.fonts, Styled::plain(words.text), options).text();
}

std::string currentTheme(Tick& tick) { return Look(tick.world).theme.id; }

void setTheme(Tick& tick, Interface& interface, const std::string& id) {
    std::vector<std::string_view> ids;
    for (const Theme* each : themesOf(tick.world)) ids.push_back(each->id);
    if (std::ranges::find(ids, id) == ids.end()) raise("there is no theme '{:.64}'{}", id, suggestion(id, ids));
    interface.theme = id;
}

TableRef themeTitles(Tick& tick) {
    const TableRef titles{tick.memory.table()};
    for (const Theme* each : themesOf(tick.world)) {
        const Value title = tick.addObject(Any::of(each->title.empty() ? Text{each->id} : each->title));
        tick.memory.set(titles, each->id, title);
    }
    return titles;
}

Color themeColor(Tick& tick, const std::string& name) {
    const Field* field = Theme::describe().findField(name);
    if (!field || &field->type() != &Color::describe()) raise("a theme has no colour '{:.64}'", name);
    return *static_cast<const Color*>(field->in(&Look(tick.world).theme));
}

double textSize(Tick& tick) { return Look(tick.world).size; }

template <class Visit> void forEachWidget(Play& play, Visit visit) {
    std::vector<Ref> waiting = play.kit<Interface>().roots;
    for (size_t i = 0; i < waiting.size() && i < play.objects.slots(); ++i) {
        const Found widget = findWidget(play, waiting[i]);
        if (!widget) continue;
        waiting.insert(waiting.end(), widget->children.begin(), widget->children.end());
        visit(*widget);
    }
}

class InterfaceKit final : public Kit, public Solvable, public Updatable {
public:
    InterfaceKit()
        : Kit({.name = "ui",
              .state = &Interface::describe(),
              .content = &Themes::describe(),
              .always = true,
              .module = "@clew/screens",
              .eventModule = "@clew/events",
              .sentences = widgetSentences,
              .moduleSentences = screenSentences}) {}

    void declare(Api& api) const override {
        api.singleton("ui", Interface::describe());
        for (const TypeGetter kind : {labelType, imageType, buttonType, barType, sliderType, toggleType, entryType,
                 listType, panelType, rowType, columnType, gridType, messageBoxType, menuType, cardType, endCardType,
                 letterboxType, statusLineType, topBarType, chatLogType, keyType, customType, tabsType, dropdownType,
                 dropdownListType, tableType, scrollBoxType})
            api.object(kind());
        api.mentioned.push_back(&menuItemType());
    }
    [[nodiscard]] std::string_view script(std::string_view module) const override {
        return module == traits.module ? screensScript : module == traits.eventModule ? eventsScript : "";
    }

    void check(Tick& tick, Diagnostics& problems) const override {
        const Content& content = tick.game.content;
        for (const Theme& theme : tick.game.contentOf<Themes>().own) {
            if (!theme.font.empty() && content.checksAssets && !content.has(AssetKind::Font, theme.font))
                problems.push_back(theme.place.problem(content.missing(AssetKind::Font, theme.font)));
        }
    }

    [[nodiscard]] std::optional<u64> menuShown(const World& world) const override {
        std::optional<u64> shown;
        for (const Ref each : world.play.kit<Interface>().shown) {
            const Found widget = findWidget(world.play, each);
            if (!widget || !widget->shown) continue;
            const Type* type = world.play.objects.find(each)->value.type();
            const bool isMenu = type == &menuType() || (widget->modal && !widget->children.empty());
            if (isMenu) return hashBytes(widget->text.source, widget->site) | 1;
            if (type == &buttonType()) shown = 0;
        }
        return shown;
    }

    void listen(Tick& tick) const override { listenToPlayer(tick); }
    void settle(Tick& tick) const override {
        auto& interface = tick.play.kit<Interface>();
        if (interface.flashTicks > 0 && --interface.flashTicks == 0) interface.flash = {};
        layOut(tick);
        narrateChanges(tick);
    }
    bool dismiss(Tick& tick, Id<Task> waiter) const override {
        Widget* awaited = nullptr;
        forEachWidget(tick.play, [&](Widget& widget) {
            const auto* closed = tick.play.objects.get<Event>(widget.closed);
            if (closed && std::ranges::count(closed->listeners, waiter, &Event::Listener::waiter) > 0)
                awaited = &widget;
        });
        // A question gets its first answer.
        if (awaited) closeWidget(tick, *awaited, {std::array<Ref, 1>{Value::number(1)}});
        return awaited != nullptr;
    }
    void discard(Tick& tick, Value object) const override { removeWidget(tick, object); }
    void merge(update::Merge& merge) const override {
        merge.mergeKitState(Interface::describe());
        reviseChildren(merge);
    }

    [[nodiscard]] std::vector<std::string> commands(Tick& tick) const override { return answersOffered(tick); }
    void apply(Tick& tick, const std::string& command) const override { giveAnswer(tick, command); }
    [[nodiscard]] std::optional<Solvable::Gesture> gesture(Tick& tick, const std::string& command) const override {
        return gestureToAnswer(tick, command);
    }

    [[nodiscard]] bool takesTapAt(const World& world, Vec2 pixel) const override {
        return std::ranges::any_of(world.play.kit<Interface>().shown, [&](Ref each) {
            const Found widget = findWidget(world.play, each);
            return widget && widget->focusable && widget->enabled && !widget->modal && holdsPoint(widget->box, pixel);
        });
    }

    void drawAbove(DrawContext& context) const override { drawWidgets(context); }
    void drawAround(DrawContext& context) const override { drawRoom(context); }
};

} // namespace

const Kit& kit() {
    static const InterfaceKit made;
    return made;
}

void flashLine(Tick& tick, const Text& text) {
    auto& interface = tick.play.kit<Interface>();
    readAloud(tick, text);
    interface.flash = text;
    interface.flashTicks = toTicks(2);
}

void addToLog(Tick& tick, const LogLine& line) {
    auto& interface = tick.play.kit<Interface>();
    // The player knows what they have done, and a recording speaks for itself.
    if (tick.run.settings.selfVoicing && line.kind != LogLine::Kind::Action &&
        (!tick.run.settings.voices || translatorOf(tick.world).voiceOf(line.text).empty())) {
        readAloud(tick, line.speaker);
        readAloud(tick, line.text);
    }
    interface.log.push_back(line);
    tick.memory.heap.charge(sizeof line + line.text.source.size());
    if (interface.log.size() <= interface.logLimit) return;
    tick.vm.count(8 * interface.log.size());
    interface.log.erase(interface.log.begin(), interface.log.end() - static_cast<ptrdiff_t>(interface.logLimit));
}

const Type& describe(LogLine::Kind /*tag*/) {
    static const Type type = choice<LogLine::Kind>("LogKind",
        "Whether a line was said in the world, done by the player, or comes from the game.",
        {"response", "action", "system"});
    return type;
}

const Type& LogLine::describe() {
    static const Type type = record<LogLine>("LogLine", "One line of the log.",
        {field("text", &LogLine::text, "Its words."), field("kind", &LogLine::kind, "What it is."),
            field("speaker", &LogLine::speaker, "Who said it.")});
    return type;
}

const Type& Interface::describe() {
    using I = Interface;
    static const Type type = record<I>("ui",
        "Makes widgets. A table of properties may also list its children or its text, and give its events their "
        "handlers.",
        {
            computed<&currentTheme>(
                "theme", "The one in use. Setting it chooses the game's own, which settings.theme overrides.")
                .setBy(function<&setTheme>("theme", "value")),
            computed<&themeTitles>("themes", "The title of each, by its id."),
            computed<&textSize>("size", "Of the widgets' text now."),
            field("hint", &I::hint, "What a status line says while nothing is flashed.").with(Cosmetic),
            field("lines", &I::log, "The log, oldest first.").with(ReadOnly | Cosmetic),
            field("logLimit", &I::logLimit, "How many lines it keeps. With nil it keeps them all.")
                .setBy(function<&limitLog>("logLimit", "value")),
            internal("roots", &I::roots),
            internal("shown", &I::shown, Cosmetic),
            internal("focus", &I::focus, Cosmetic),
            internal("outerFocus", &I::outerFocus, Cosmetic),
            internal("hovered", &I::hovered, Cosmetic),
            internal("grabbed", &I::grabbed, Cosmetic),
            internal("pointer", &I::pointer, Cosmetic),
            internal("byKeys", &I::byKeys, Cosmetic),
            internal("rested", &I::rested, Cosmetic),
            internal("repeating", &I::repeating, Cosmetic).range(0, 4),
            internal("repeatTicks", &I::repeatTicks, Cosmetic),
            internal("ownTheme", &I::theme, Cosmetic),
            internal("flashed", &I::flash, Cosmetic),
            internal("told", &I::told, Cosmetic),
            internal("flashTicks", &I::flashTicks, Cosmetic),
        },
        {
            maker<labelType>("label"),
            maker<imageType>("image"),
            maker<buttonType>("button"),
            maker<barType>("bar"),
            maker<sliderType>("slider"),
            maker<toggleType>("toggle"),
            maker<entryType>("entry"),
            maker<listType>("list"),
            maker<tabsType>("tabs"),
            maker<dropdownType>("dropdown"),
            maker<tableType>("table"),
            maker<scrollBoxType>("scrollBox"),
            maker<panelType>("panel"),
            maker<rowType>("row"),
            maker<columnType>("column"),
            maker<gridType>("grid"),
            maker<messageBoxType>("messageBox"),
            maker<menuType>("menu"),
            maker<cardType>("card"),
            maker<endCardType>("endCard"),
            maker<letterboxType>("letterbox"),
            maker<statusLineType>("statusLine"),
            maker<topBarType>("topBar"),
            maker<chatLogType>("chatLog"),
            maker<keyType>("key"),
            maker<customType>("custom"),
            function<&sayAndWait>("say", "properties",
                "Shows a message box, which adds its text to the log. It waits until that closes, and returns the "
                "number of any choice.")
                .reading(messageBoxType)
                .waiting(),
            function<&widgetNamed>("find", "name", "The widget of that name, or nil."),
            function<&flashLine>("flash", "text", "Puts it in the status line for two seconds."),
            function<&readAloud>("announce", "text", "Has it read aloud, if the player has turned self-voicing on."),
            function<&truncateText>("truncate", "text, width",
                "Its words, cut with an ellipsis if they are wider than that in the theme's font."),
            function<&logText>("log", "text, kind, speaker", "Adds a line to the log."),
            function<&themeColor>("color", "name", "One of the theme's colours."),
            function<&isBlockedAt>("blocks", "point",
                "Whether a widget has that point, or a window has all input. It is in the units of "
                "input.screenPointer, which a kit may make larger than a widget's pixels."),
        },
        {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Interface>(); }});
    return type;
}

} // namespace clew::ui
