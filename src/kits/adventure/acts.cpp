#include "kits/adventure/acts.h"

#include "core/describe.h"
#include "kits/adventure/internals.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/speech.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/solving/situation.h"
#include "sim/binding/convert.h"
#include "sim/progress/records.h"
#include "sim/solving/watcher.h"
#include "sim/tasks/event.h"
#include "text/sentences.h"
#include "ui/interface.h"
#include "ui/widget.h"
#include "ui/widgets/kinds.h"

namespace clew::adventure {

namespace {

const Character& characterOr(const Adventure& state, const Handle<Character>& who) {
    if (!who && !state.player) raise("the setup names no player");
    return state.definitions->get<Character>((who ? who : state.player).name);
}

Actor& actorOr(Adventure& state, const Handle<Character>& who) { return state.actor(characterOr(state, who).name); }

struct SayStep {
    Handle<Character> who;
    Text text;
    bool waits = true;
    u32 serial = 0;

    bool start(Tick& tick) {
        serial = startLine(tick, who, text, !waits || !isBusy(tick) || tick.scope == Adventure::of(tick).ambience);
        return !waits;
    }
    bool advance(Tick& tick) const {
        const std::vector<Line>& lines = Adventure::of(tick).lines;
        return std::ranges::find(lines, serial, &Line::serial) == lines.end();
    }
    void finish(Tick& tick) const { endLine(tick, serial); }
    void cancel(Tick& tick) const {
        if (waits) endLine(tick, serial);
    }

    static const Type& describe() {
        static const Type type = stepType<SayStep>(
            "Say", {internal("who", &SayStep::who), internal("text", &SayStep::text, Cosmetic),
                       internal("waits", &SayStep::waits), internal("serial", &SayStep::serial, Cosmetic | Unmerged)});
        return type;
    }
};

struct WalkStep {
    Handle<Character> who;
    Vec2 to;
    std::optional<Heading> face;
    bool waits = true;

    bool start(Tick& tick) const {
        const std::string name = characterOr(Adventure::of(tick), who).name;
        if (name == Adventure::of(tick).player.name) Adventure::of(tick).errand.reset();
        sendTo(tick, name, to, face);
        return !waits;
    }
    bool advance(Tick& tick) const { return actorOr(Adventure::of(tick), who).path.empty(); }
    void finish(Tick& tick) const { arrive(actorOr(Adventure::of(tick), who)); }

    static const Type& describe() {
        static const Type type = stepType<WalkStep>(
            "Walk", {internal("who", &WalkStep::who), internal("to", &WalkStep::to, Cosmetic),
                        internal("face", &WalkStep::face), internal("waits", &WalkStep::waits)});
        return type;
    }
};

/// Plays a clip of a prop or else of a character, once through.
struct ClipStep {
    Handle<Character> who;
    std::string prop;
    std::string clip;
    i64 ticksLeft = 0;

    /// Null once the scene has changed.
    [[nodiscard]] Showing* showing(Adventure& state) const {
        for (size_t i = 0; state.here() && i < std::min(state.props.size(), state.here()->props.size()); ++i) {
            if (state.here()->props[i].name == prop) return &state.props[i];
        }
        return nullptr;
    }

    [[nodiscard]] const std::string& imageOfProp(const Adventure& state) const {
        std::vector<std::string_view> names;
        for (size_t i = 0; state.here() && i < state.here()->props.size(); ++i) {
            if (names.emplace_back(state.here()->props[i].name) == prop) return state.here()->props[i].image;
        }
        raise("this scene has no prop '{:.64}'{}", prop, suggestion(prop, names));
    }

    bool start(Tick& tick) {
        Adventure& state = Adventure::of(tick);
        const std::string& image = prop.empty() ? characterOr(state, who).image : imageOfProp(state);
        const Asset* sheet = tick.game.content.find(AssetKind::Image, image);
        const Clip* found = sheet ? sheet->findClip(clip) : nullptr;
        if (prop.empty()) {
            Actor& actor = actorOr(state, who);
            const Posture posture = postureOf(tick.game.content, characterOr(state, who), actor, clip);
            found = posture.isOwn ? posture.clip : nullptr;
            actor.pose = actor.held = clip;
            actor.posed = 0;
        } else if (Showing* shown = showing(state)) {
            *shown = {shown->shown, clip};
        }
        if (sheet && !found) raise("'{}' has no clip '{:.64}'", image, clip);
        ticksLeft = toTicks(found ? found->frames.back().ends : 0.5);
        return false;
    }
    bool advance(Tick& tick) {
        if (--ticksLeft > 0) return false;
        finish(tick);
        return true;
    }
    void finish(Tick& tick) const {
        Adventure& state = Adventure::of(tick);
        if (Showing* shown = prop.empty() ? nullptr : showing(state)) shown->played += std::max<i64>(ticksLeft, 0);
        if (prop.empty() && actorOr(state, who).held == clip) actorOr(state, who).held.clear();
    }

    static const Type& describe() {
        static const Type type = stepType<ClipStep>("Play",
            {internal("who", &ClipStep::who), internal("prop", &ClipStep::prop), internal("clip", &ClipStep::clip),
                internal("ticksLeft", &ClipStep::ticksLeft, Cosmetic | Unmerged)});
        return type;
    }
};

struct TravelStep {
    Handle<Scene> scene;
    std::optional<Vec2> arrival;
    Handle<Character> becomes;

    /// The scene that the next player is in.
    void findPlayer(Adventure& state) {
        const Actor& actor = state.actor(becomes.name);
        scene = {actor.scene.value_or("")};
        arrival = actor.at;
        for (const Scene& each : state.definitions->scenes) {
            for (size_t i = 0; !actor.scene && !scene && each.actors && i < each.actors->size(); ++i) {
                if ((*each.actors)[i].character == becomes) {
                    scene = {each.name};
                    arrival = (*each.actors)[i].at;
                }
            }
        }
        if (!scene) raise("'{}' is in no scene, so cannot be the player", becomes.name);
    }

    bool start(Tick& tick) {
        Adventure& state = Adventure::of(tick);
        if (becomes) {
            // The last player stays where they stand, and the position is the next one's.
            readPosition(tick, state.player.name);
            changePosition(tick, state.player.name);
            state.held = {};
            if (isPresent(tick, becomes.name)) {
                state.player = becomes;
                state.actor(becomes.name).scene = state.scene.name;
                return true;
            }
            findPlayer(state);
        }
        if (!scene) scene = previousScene(tick);
        if (!scene) return true;
        static_cast<void>(state.definitions->get<Scene>(scene.name));
        state.veiling = true;
        return false;
    }
    bool advance(Tick& tick) const {
        if (Adventure::of(tick).veil < 1) return false;
        finish(tick);
        return true;
    }
    void finish(Tick& tick) const {
        Adventure& state = Adventure::of(tick);
        state.veiling = false;
        if (tick.play.tasks.skipping) state.veil = 0;
        if (becomes) state.player = becomes;
        enterScene(tick, scene, arrival);
    }
    static void cancel(Tick& tick) { Adventure::of(tick).veiling = false; }

    static const Type& describe() {
        static const Type type = stepType<TravelStep>(
            "GoTo", {internal("scene", &TravelStep::scene), internal("arrival", &TravelStep::arrival),
                        internal("becomes", &TravelStep::becomes)});
        return type;
    }
};

struct ScriptStep {
    Handle<Script> script;
    Step running;

    bool start(Tick& tick) {
        const Tick::Nesting deeper(tick);
        running = Adventure::of(tick).definitions->get<Script>(script.name).run;
        return running.view().start(tick);
    }
    bool advance(Tick& tick) {
        const Tick::Nesting deeper(tick);
        return running.view().advance(tick);
    }
    bool finish(Tick& tick) {
        const Tick::Nesting deeper(tick);
        return running.view().finish(tick);
    }
    bool catchUp(Tick& tick) {
        const Tick::Nesting deeper(tick);
        return running.view().catchUp(tick);
    }
    void cancel(Tick& tick) { running.view().cancel(tick); }

    static const Type& describe() {
        static const Type type = stepType<ScriptStep>("RunScript",
            {internal("script", &ScriptStep::script), internal("running", &ScriptStep::running, Unmerged)});
        return type;
    }
};

/// It is never over, so nothing that follows it runs.
struct EndStep {
    Handle<Ending> ending;

    bool start(Tick& tick) const {
        Adventure& state = Adventure::of(tick);
        const Ending reached = state.definitions->get<Ending>(ending.name);
        state.ending = ending;
        addToCount(tick, "ended", ending.name);
        if (!reached.title.empty() || !reached.text.empty()) {
            const Within inRoot(tick, rootScope, {});
            const Value properties = tick.memory.table();
            tick.memory.set(properties, "title", tick.addObject(Any::of(reached.title)));
            tick.memory.set(properties, "text", tick.addObject(Any::of(reached.text)));
            ui::addWidget(tick, Any(ui::endCardType()), properties);
        }
        fire(tick, state.finished, {toScript(tick, ending)});
        return false;
    }
    static bool advance(Tick& /*tick*/) { return false; }
    static bool finish(Tick& tick) { return tick.play.tasks.skipping = false; }

    static const Type& describe() {
        static const Type type = stepType<EndStep>("Finish", {internal("ending", &EndStep::ending)});
        return type;
    }
};

enum class Deed : u8 { Face, FaceToward, Pose, Place, Give, TakeAway, Need, Flash, Open };

const Type& describe(Deed /*tag*/) {
    static const Type type = choice<Deed>(
        "Deed", "", {"face", "faceToward", "pose", "place", "give", "takeAway", "need", "flash", "open"});
    return type;
}

/// Any of those that take no time.
struct DeedStep {
    Deed deed = Deed::Face;
    Handle<Character> who;
    Handle<Character> other;
    Handle<Item> item;
    Handle<Scene> scene;
    std::optional<Vec2> at;
    Heading heading = Heading::Right;
    std::string clip;
    Text text;

    void move(Tick& tick, Adventure& state) const {
        Actor& actor = actorOr(state, who);
        if (scene) static_cast<void>(state.definitions->get<Scene>(scene.name));
        if (characterOr(state, who).name == state.player.name && scene != state.scene)
            raise("the player changes scene by adventure.goTo");
        actor.scene = scene.name;
        if (at) changePosition(tick, characterOr(state, who).name);
        putAt(actor, at.value_or(actor.at));
    }

    static void open(Tick& tick) {
        if (tick.play.state.place == "@explorer") return startScript(tick, "@clew/adventure-debug.luau");
        const Shared<Definitions> definitions = Adventure::of(tick).definitions;
        const bool jumps = !tick.play.state.place.empty();
        enterScene(tick, jumps ? Handle<Scene>{tick.play.state.place} : definitions->setup.scene, {});
        if (!jumps) enqueue(tick, definitions->setup.start);
        enqueue(tick, definitions->setup.finale);
    }

    bool start(Tick& tick) const {
        Adventure& state = Adventure::of(tick);
        switch (deed) {
        case Deed::Face: turn(actorOr(state, who), heading); break;
        case Deed::FaceToward: turnToward(actorOr(state, who), actorOr(state, other).at); break;
        case Deed::Pose: actorOr(state, who).held = clip; break;
        case Deed::Place: move(tick, state); break;
        case Deed::Give: addItem(tick, item, who); break;
        case Deed::TakeAway: removeItem(tick, item, who); break;
        case Deed::Need:
            if (!hasNeeded(tick, item)) endTask(tick, tick.task);
            break;
        case Deed::Flash: ui::flashLine(tick, text); break;
        case Deed::Open: open(tick); break;
        }
        return true;
    }
    static bool advance(Tick& /*tick*/) { return true; }
    void finish(Tick& /*tick*/) const {}

    static const Type& describe() {
        using D = DeedStep;
        static const Type type = stepType<D>("Do",
            {internal("deed", &D::deed), internal("who", &D::who), internal("other", &D::other),
                internal("item", &D::item), internal("scene", &D::scene), internal("at", &D::at),
                internal("heading", &D::heading), internal("clip", &D::clip), internal("text", &D::text, Cosmetic)});
        return type;
    }
};

} // namespace

Step say(const Handle<Character>& who, const Text& text) { return Step::of(SayStep{who, text}); }
Step mutter(const Handle<Character>& who, const Text& text) { return Step::of(SayStep{who, text, false}); }
Step walk(const Handle<Character>& who, Vec2 to, std::optional<Heading> face) {
    return Step::of(WalkStep{who, to, face});
}
Step stroll(const Handle<Character>& who, Vec2 to, std::optional<Heading> face) {
    return Step::of(WalkStep{who, to, face, false});
}
Step face(const Handle<Character>& who, Heading heading) {
    return Step::of(DeedStep{.deed = Deed::Face, .who = who, .heading = heading});
}
Step faceToward(const Handle<Character>& who, const Handle<Character>& other) {
    return Step::of(DeedStep{Deed::FaceToward, who, other});
}
Step pose(const Handle<Character>& who, const std::string& clip) {
    return Step::of(DeedStep{.deed = Deed::Pose, .who = who, .clip = clip});
}
Step play(const Handle<Character>& who, const std::string& clip) {
    return Step::of(ClipStep{.who = who, .clip = clip});
}
Step place(const Handle<Character>& who, const Handle<Scene>& scene, std::optional<Vec2> at) {
    return Step::of(DeedStep{.deed = Deed::Place, .who = who, .scene = scene, .at = at});
}
Step animate(const std::string& prop, const std::string& clip) {
    return Step::of(ClipStep{.prop = prop, .clip = clip});
}
Step give(const Handle<Item>& item, const Handle<Character>& to) {
    return Step::of(DeedStep{.deed = Deed::Give, .who = to, .item = item});
}
Step takeAway(const Handle<Item>& item, const Handle<Character>& from) {
    return Step::of(DeedStep{.deed = Deed::TakeAway, .who = from, .item = item});
}
Step needItem(const Handle<Item>& item) { return Step::of(DeedStep{.deed = Deed::Need, .item = item}); }
Step flash(const Text& text) { return Step::of(DeedStep{.deed = Deed::Flash, .text = text}); }
Step goTo(const Handle<Scene>& scene, std::optional<Vec2> arrival) { return Step::of(TravelStep{scene, arrival}); }
Step switchTo(const Handle<Character>& who) { return Step::of(TravelStep{.becomes = who}); }
Step opening() { return Step::of(DeedStep{Deed::Open}); }
Step runScript(const Handle<Script>& script) { return Step::of(ScriptStep{script}); }
Step finish(const Handle<Ending>& ending) { return Step::of(EndStep{ending}); }

bool hasNeeded(Tick& tick, const Handle<Item>& item) {
    const Adventure& state = Adventure::of(tick);
    const Text& label = state.definitions->get<Item>(item.name).label;
    if (carries(tick, item.name)) return true;
    ui::flashLine(tick, sentence("That needs {item}.").with("item", label));
    return false;
}

void checkPropOf(const Any& step, const Definitions& definitions, const Scene* around) {
    const auto* plays = step.as<ClipStep>();
    if (!plays || plays->prop.empty()) return;
    // An action may have gone to any other scene by then.
    const auto hasIt = [&](const Scene& scene) {
        return std::ranges::find(scene.props, plays->prop, &Prop::name) != scene.props.end();
    };
    if (!(around && hasIt(*around)) && std::ranges::none_of(definitions.scenes, hasIt))
        raise("no scene has a prop '{:.64}'{}", plays->prop,
            around ? suggestion(plays->prop, around->props, &Prop::name) : "");
}

bool isQuietAct(Tick& tick, const Any& step) {
    if (step.as<SayStep>()) return !countsSpeakers(tick);
    if (const auto* does = step.as<DeedStep>()) return does->deed <= Deed::Pose || does->deed == Deed::Flash;
    return step.as<ClipStep>() != nullptr;
}

bool changesStory(const Any& step) {
    if (const auto* does = step.as<DeedStep>()) return does->deed >= Deed::Place && does->deed <= Deed::TakeAway;
    return step.as<TravelStep>() || step.as<ScriptStep>() || step.as<EndStep>();
}

void declareActs(Api& api) {
    for (const Type* type : {&SayStep::describe(), &WalkStep::describe(), &ClipStep::describe(),
             &TravelStep::describe(), &ScriptStep::describe(), &EndStep::describe(), &DeedStep::describe()})
        api.object(*type);
    declareDialogActs(api);
}

} // namespace clew::adventure
