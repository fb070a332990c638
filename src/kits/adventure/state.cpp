#include "kits/adventure/state.h"

#include "core/describe.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {

bool isBusy(Tick& tick) {
    const Adventure& state = Adventure::of(tick);
    return tick.play.tasks.isBusy() || !state.talk.dialog.empty() || !state.outcomes.empty() || state.ending ||
           state.veiling;
}

// It is kept as a record, so that the solver finds out by itself whether anything depends on it.

Handle<Scene> previousScene(Tick& tick) {
    const Adventure& state = Adventure::of(tick);
    return sceneNumbered(state, countOf(tick, "previous", "scene", static_cast<u32>(state.definitions->scenes.size())));
}

Handle<Scene> sceneNumbered(const Adventure& state, u32 number) {
    return {
        number >= 1 && number <= state.definitions->scenes.size() ? state.definitions->scenes[number - 1].name : ""};
}

void setPreviousScene(Tick& tick, const Handle<Scene>& scene) {
    const Definitions& definitions = *Adventure::of(tick).definitions;
    const Scene* found = definitions.find<Scene>(scene.name);
    if (tick.watcher) tick.watcher->writesFact("previous:scene");
    countIn(tick.play.state.records, "previous:scene") = found ? static_cast<u32>(found - definitions.scenes.data()) + 1
                                                               : 0;
}

const Type& Actor::describe() {
    static const Type type = record<Actor>("Actor", "",
        {
            internal("scene", &Actor::scene),
            internal("at", &Actor::at, Cosmetic),
            internal("heading", &Actor::heading, Cosmetic),
            internal("previous", &Actor::previous, Cosmetic),
            internal("looksLeft", &Actor::looksLeft, Cosmetic),
            internal("path", &Actor::path, Cosmetic),
            internal("face", &Actor::face, Cosmetic),
            internal("held", &Actor::held, Cosmetic),
            internal("pose", &Actor::pose, Cosmetic),
            internal("posed", &Actor::posed, Cosmetic).range(0),
            internal("shown", &Actor::shown, Cosmetic),
        });
    return type;
}

const Type& Showing::describe() {
    static const Type type = record<Showing>("Showing", "",
        {internal("shown", &Showing::shown), internal("clip", &Showing::clip),
            internal("played", &Showing::played).range(0)});
    return type;
}

const Type& Holding::describe() {
    static const Type type = record<Holding>("Holding", "",
        {internal("carrier", &Holding::carrier), internal("item", &Holding::item),
            internal("serial", &Holding::serial, Cosmetic)});
    return type;
}

const Type& Line::describe() {
    static const Type type = record<Line>("SpokenLine", "",
        {internal("serial", &Line::serial), internal("speaker", &Line::speaker), internal("reveal", &Line::reveal),
            internal("ticksLeft", &Line::ticksLeft), internal("boxed", &Line::boxed),
            internal("background", &Line::background)});
    return type;
}

const Type& Talk::describe() {
    static const Type type = record<Talk>("Talk", "",
        {internal("dialog", &Talk::dialog), internal("node", &Talk::node), internal("next", &Talk::next),
            internal("ends", &Talk::ends), internal("inLines", &Talk::inLines), internal("asks", &Talk::asks),
            internal("answer", &Talk::answer), internal("offered", &Talk::offered, Cosmetic),
            internal("lastWords", &Talk::lastWords, Cosmetic), internal("task", &Talk::task)});
    return type;
}

const Type& Command::describe() {
    static const Type type = record<Command>("PlayerCommand",
        "What the player asked for. In a line, {item} and {target} stand for their labels.",
        {
            field("verb", &Command::verb, "Its name."),
            field("item", &Command::item, "The one in hand, or nil."),
            field("target", &Command::target, "The name of the hotspot, or of the other item."),
            field("label", &Command::label, "Its label.").with(Cosmetic),
        });
    return type;
}

const Type& describe(Mark::Sort /*tag*/) {
    static const Type type = choice<Mark::Sort>("MarkSort", "", {"hotspot", "exit", "character", "item", "panel"});
    return type;
}

const Type& Mark::describe() {
    static const Type type = record<Mark>("Mark", "",
        {internal("sort", &Mark::sort), internal("name", &Mark::name), internal("label", &Mark::label),
            internal("area", &Mark::area)});
    return type;
}

} // namespace clew::adventure
