#include "kits/rpg/story.h"

#include "content/maps/tile_grid.h"
#include "content/mwl/expression.h"
#include "core/strings.h"
#include "kits/rpg/events.h"
#include "rules/rule.h"
#include "sim/binding/expression.h"

namespace clew::rpg {
namespace {

constexpr std::string_view questPrefix = "quest.";

} // namespace

Datum questNamed(Tick& tick, std::string_view name) {
    if (!name.starts_with(questPrefix)) return {};
    const std::string id(name.substr(questPrefix.size()));
    const rules::QuestStatus status = Rpg::of(tick).quests.in(tick).status(tick, id);
    return Datum::of(describe(status).choices[static_cast<size_t>(status)]);
}

void checkFormula(Tick& tick, const Formula& formula) {
    if (formula.text.empty()) return;
    checkExpression(formula.text);
    for (const std::string_view word : splitWords(formula.text, " \t\n()=~!<>,")) {
        if (word.starts_with(questPrefix)) rules::definitionOf<rules::Quest>(tick, word.substr(questPrefix.size()));
    }
}

Hook Callback::in(const Tick& tick) const {
    if (name.empty()) return function;
    const auto found = tick.game.hooks.find(name);
    if (found == tick.game.hooks.end()) raise("a script gives the function itself, and not the name '{:.64}'", name);
    return {found->second};
}

bool Callback::read(Tick& /*tick*/, void* object, Value value) {
    if (value.isFunction()) *static_cast<Callback*>(object) = {.function = {value}};
    return value.isFunction();
}

bool Guard::holds(Tick& tick) const {
    // A script that `when` calls may move this very guard.
    const ScratchString formula(test.text);
    return when.holds(tick) && (formula.empty() || evaluateInGame(tick, formula).isTrue());
}

u32 Character::frameOf(std::string_view expression) const {
    const auto found = std::ranges::find(expressions, expression);
    if (found != expressions.end()) return static_cast<u32>(found - expressions.begin());
    if (expression.empty()) return 0;
    raise("'{}' has no expression '{:.64}'{}", id, expression,
        suggestion(expression, std::vector<std::string_view>(expressions.begin(), expressions.end())));
}

Type Guard::addedTo(Type type) {
    type.fields.push_back(field("when", &Guard::when, "A flag that must be set or, in a script, any condition."));
    type.fields.push_back(field("test", &Guard::test, "An expression that must be true."));
    return type;
}

const Type& Formula::describe() {
    static const Type type = [] {
        Type made = record<Formula>("expression", "Over the flags, the vars, `quest.ID`, and what state.define names.",
            {internal("text", &Formula::text)}, {},
            {.parse = [](void* self, std::string_view words) { static_cast<Formula*>(self)->text = words; }});
        made.checkIn = [](Caller& caller, const void* self) {
            checkFormula(static_cast<Tick&>(caller), *static_cast<const Formula*>(self));
        };
        return made;
    }();
    return type;
}

const Type& Callback::describe() {
    static const Type type = record<Callback>("hook", "A function or, in MWL, module.function.",
        {internal("name", &Callback::name), internal("function", &Callback::function)}, {},
        {.parse = [](void* self, std::string_view text) { static_cast<Callback*>(self)->name = text; }});
    return type;
}

const Type& describe(Facing /*tag*/) {
    static const Type type = choice<Facing>("Facing", "The way that a walker looks.", {"down", "up", "right", "left"});
    return type;
}

const Type& describe(Stride /*tag*/) {
    static const Type type = choice<Stride>("Stride", "One step of a route. `towards` and `away` are from the player.",
        {"down", "up", "right", "left", "faceDown", "faceUp", "faceRight", "faceLeft", "facePlayer", "towards", "away",
            "random", "wait"});
    return type;
}

const Type& describe(Trigger /*tag*/) {
    static const Type type = choice<Trigger>("Trigger",
        "What starts a page: `confirm` at it; walking onto or into it; nothing else running; or its own last run "
        "ending.",
        {"action", "touch", "autorun", "parallel"});
    return type;
}

const Type& Page::describe() {
    static const Type type = Guard::addedTo(
        record<Page>("page", "One way for an event to be. The tags inside it are its commands.",
            {
                field("trigger", &Page::trigger, "What starts it."),
                field("image", &Page::image, "Clips such as walk-down and idle-down follow what it does."),
                field("frame", &Page::frame, "Of an image that has no such clips."),
                field("facing", &Page::facing, "It turns this way as the page becomes active."),
                field("solid", &Page::solid, "It blocks the way. By default it does if it has an image."),
                field("route", &Page::route, "What it does, round and round, while no event is running."),
                field("speed", &Page::speed, "In cells a second.").range(0.1, 60),
                field("run", &Page::run, "In place of commands. It gets the event's id."),
                internal("commands", &Page::commands),
            },
            {}, {.check = [](const void* self) {
                const auto& page = *static_cast<const Page*>(self);
                if (!page.commands.empty() && !page.run.name.empty())
                    raise("a page has run= or commands, not both; [call] runs a function among commands");
            }}));
    return type;
}

const Type& MapEvent::describe() {
    using T = MapEvent;
    static const Type type = [] {
        Type made = record<T>("map_event",
            "Someone or something in an area. The last page that holds is the active one.",
            {
                field("id", &T::id, "Its name in scripts and commands.").with(Required),
                field("area", &T::area, "With none it has no cell, and runs in every area.").naming(&Area::describe),
                field("at", &T::at, "The object of the map whose cells it has; the one of its own id by default."),
                field("x", &T::x, "Or else its column."),
                field("y", &T::y, "And its row."),
                field("page", &T::pages, "From its usual state to its most particular."),
            });
        made.checkIn = [](Caller& caller, const void* self) {
            checkEvent(static_cast<Tick&>(caller), *static_cast<const T*>(self));
        };
        return made;
    }();
    return type;
}

const Type& Area::describe() {
    static const Type type = record<Area>("area", "A map to walk on.",
        {
            field("id", &Area::id, "Its name in scripts and saves.").with(Required),
            field("name", &Area::name, "For the player."),
            field("file", &Area::file, "A Tiled or LDtk file, or the id of a [tilemap].").with(Required),
            field("music", &Area::music, "It starts on entering, unless it is playing."),
        });
    return type;
}

const Type& Character::describe() {
    using T = Character;
    static const Type type = record<T>("character", "Someone who speaks, or stands on the stage.",
        {
            field("id", &T::id, "Its name in commands.").with(Required),
            field("name", &T::name, "For the player."),
            field("color", &T::color, "Of that name, in place of the theme's."),
            field("image", &T::image, "Its figure on the stage."),
            field("portrait", &T::portrait, "Its picture beside what it says."),
            field("expressions", &T::expressions, "A name for each frame of those two."),
        });
    return type;
}

const Type& Passage::describe() {
    static const Type type = record<Passage>("passage", "Commands with a name, for [goto] and rpg.passage.",
        {field("id", &Passage::id, "That name.").with(Required), internal("commands", &Passage::commands)});
    return type;
}

const Type& Story::describe() {
    static const Type type = record<Story>("RpgDefinitions", "The rpg kit's tags, as a script gives them.",
        {
            field("area", &Story::areas, "Maps to walk on."),
            field("map_event", &Story::events, "What is on them."),
            field("passage", &Story::passages, "Commands with a name."),
            field("character", &Story::characters, "Who speaks."),
            field("quest", &Story::quests, "What there is to do."),
        });
    return type;
}

} // namespace clew::rpg
