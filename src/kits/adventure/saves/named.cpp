#include "kits/adventure/saves/named.h"

#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/travel.h"
#include "sim/binding/convert.h"

namespace clew::adventure {

namespace {

struct Whereabouts {
    std::optional<std::string> scene;
    double x = 0;
    double y = 0;
    Heading heading = Heading::Right;

    static const Type& describe() {
        using W = Whereabouts;
        static const Type type = record<W>("Whereabouts", "",
            {field("scene", &W::scene, ""), field("x", &W::x, ""), field("y", &W::y, ""),
                field("facing", &W::heading, "")});
        return type;
    }
};

struct Progress {
    std::string player;
    std::string previous;
    std::vector<Keyed<std::vector<std::string>>> items;
    std::vector<Keyed<u8>> triggers;
    std::vector<Keyed<Whereabouts>> cast;

    static const Type& describe() {
        using P = Progress;
        static const Type type = record<P>("Progress", "",
            {field("player", &P::player, ""), field("previous", &P::previous, ""), field("items", &P::items, ""),
                field("triggers", &P::triggers, ""), field("cast", &P::cast, "")});
        return type;
    }
};

void writeItems(const Adventure& state, DataWriter& out) {
    std::vector<Holding> holdings = state.holdings;
    std::ranges::stable_sort(holdings, {}, [](const Holding& each) { return std::tie(each.carrier, each.serial); });
    out.beginTable();
    for (auto each = holdings.begin(); each != holdings.end();) {
        const std::string& carrier = each->carrier;
        out.string(carrier);
        out.beginTable();
        for (int number = 1; each != holdings.end() && each->carrier == carrier; ++each, ++number) {
            out.number(number);
            out.string(each->item);
        }
        out.endTable();
    }
    out.endTable();
}

void writeActor(const Actor& actor, DataWriter& out) {
    const Vec2 at = actor.path.empty() ? actor.at : actor.path[0];
    out.beginTable();
    if (actor.scene) {
        out.string("scene");
        out.string(*actor.scene);
    }
    out.string("x");
    out.number(at.x);
    out.string("y");
    out.number(at.y);
    out.string("facing");
    out.string(describe(actor.heading).choices[static_cast<size_t>(actor.heading)]);
    out.endTable();
}

/// Warns of a name that the game no longer has.
template <class T> bool stillHas(Tick& tick, const std::string& name) {
    const bool has = Adventure::of(tick).definitions->find<T>(name) != nullptr;
    if (!has && !name.empty())
        tick.warn(fmt::format("the save has the {} '{:.64}', which the game no longer has", T::describe().name, name));
    return has;
}

void readItems(Tick& tick, const Progress& progress) {
    Adventure& state = Adventure::of(tick);
    state.holdings.clear();
    for (const auto& [carrier, items] : progress.items) {
        // Nothing is lost with a carrier who was renamed.
        const std::string& owner = state.definitions->find<Character>(carrier) ? carrier : state.player.name;
        for (const std::string& item : items) {
            if (stillHas<Item>(tick, item)) state.holdings.push_back({owner, item, ++state.serial});
        }
    }
    std::ranges::stable_sort(state.holdings, {}, [](const Holding& each) { return std::tie(each.carrier, each.item); });
}

} // namespace

void writeProgress(const Play& play, DataWriter& out) {
    const auto& state = play.kit<Adventure>();
    const Scene* scene = state.here();
    if (!scene) return;
    out.string("adventure");
    out.beginTable();
    out.string("player");
    out.string(state.player.name);
    out.string("previous");
    out.string(sceneNumbered(state, peekCount(play.state.records, "previous:scene")).name);
    out.string("items");
    writeItems(state, out);
    out.string("triggers");
    out.beginTable();
    for (size_t i = 0; i < std::min(state.triggers.size(), scene->triggers.size()); ++i) {
        out.string(scene->triggers[i].name);
        out.number(state.triggers[i]);
    }
    out.endTable();
    out.string("cast");
    out.beginTable();
    for (size_t i = 0; i < state.cast.size(); ++i) {
        if (state.cast[i].scene || state.cast[i].shown) {
            out.string(state.definitions->characters[i].name);
            writeActor(state.cast[i], out);
        }
    }
    out.endTable();
    out.endTable();
}

void readProgress(Tick& tick, Value saved) {
    Adventure& state = Adventure::of(tick);
    if (saved.isNil() || !state.checked) return;
    const auto progress = fromScript<Progress>(tick, saved);
    const bool isInPlace = stillHas<Scene>(tick, tick.play.state.place);
    if (!isInPlace) tick.play.state.place = state.definitions->setup.scene.name;
    if (stillHas<Character>(tick, progress.player)) state.player = {progress.player};
    setPreviousScene(tick, {progress.previous});
    readItems(tick, progress);
    state.begun = true;
    state.scene = {tick.play.state.place};
    placeCast(tick, {}, {});
    for (const auto& [name, was] : progress.cast) {
        if (!stillHas<Character>(tick, name) || (name == state.player.name && !isInPlace)) continue;
        Actor& actor = state.actor(name);
        if (name != state.player.name) actor.scene = was.scene;
        putAt(actor, {was.x, was.y});
        turn(actor, was.heading);
    }
    dressScene(tick);
    for (size_t i = 0; isInPlace && i < state.triggers.size(); ++i)
        state.triggers[i] = keyedOr(progress.triggers, state.here()->triggers[i].name, 0);
}

} // namespace clew::adventure
