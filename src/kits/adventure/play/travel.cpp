#include "kits/adventure/play/travel.h"

#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/speech.h"
#include "kits/adventure/solving/situation.h"
#include "sim/binding/convert.h"
#include "sim/tasks/event.h"

namespace clew::adventure {

namespace {

void placeRoles(Adventure& state, const Scene& scene) {
    for (Actor& actor : state.cast) arrive(actor);
    for (size_t i = 0; scene.actors && i < scene.actors->size(); ++i) {
        const Role& role = (*scene.actors)[i];
        Actor& actor = state.actor(role.character.name);
        if (actor.scene) continue;
        putAt(actor, role.at);
        actor.held.clear();
        if (role.facing) turn(actor, *role.facing);
    }
}

void placePlayer(Tick& tick, const Scene& scene, const Handle<Scene>& last, std::optional<Vec2> arrival) {
    Adventure& state = Adventure::of(tick);
    Actor& actor = state.actor(state.player.name);
    const auto back = std::ranges::find(scene.exits, last, &Exit::to);
    const Role* role = nullptr;
    for (size_t i = 0; scene.actors && i < scene.actors->size(); ++i) {
        if ((*scene.actors)[i].character == state.player) role = &(*scene.actors)[i];
    }
    const bool comesIn = last && back != scene.exits.end() &&
                         (back->walkTo || (!role && state.definitions->setup.walkOnClick));
    if (!arrival && comesIn) arrival = nearestFloor(state, thresholdOf(tick.game, *state.definitions, scene, *back));
    changePosition(tick, state.player.name);
    putAt(actor, arrival ? *arrival : role ? role->at : state.definitions->get<Character>(state.player.name).start);
    if (!arrival && role && role->facing)
        turn(actor, *role->facing);
    else
        turnToward(actor, {sizeOf(tick.game, *state.definitions, scene).x / 2, actor.at.y});
    actor.scene = scene.name;
    actor.held.clear();
}

void followPlayer(Tick& tick, const Scene& scene, bool jumps) {
    Adventure& state = Adventure::of(tick);
    const Rect view = viewOf(tick.game, *state.definitions);
    const Vec2 goal = scrollFor(tick, scene, state.player ? state.actor(state.player.name).at : Vec2());
    const auto approach = [&](double& at, double wanted) {
        at = jumps || std::fabs(wanted - at) < 0.05 ? wanted : maths::lerp(at, wanted, 0.06);
    };
    const Vec2 before = state.scroll;
    approach(state.scroll.x, goal.x);
    approach(state.scroll.y, goal.y);
    state.isScrolling = state.scroll != before;
    Camera& camera = tick.play.camera;
    camera.x = std::round(state.scroll.x - view.x) + tick.game.screenSize().x / 2;
    camera.y = std::round(state.scroll.y - view.y) + tick.game.screenSize().y / 2;
    if (jumps) camera.previous.reset();
}

} // namespace

Rect viewOf(const Game& game, const Definitions& definitions) {
    const Vec2 screen = game.screenSize();
    const Layout layout = definitions.setup.layout;
    const double foot = layout == Layout::Default  ? 0.2
                        : layout == Layout::Rich   ? 0.28
                        : layout == Layout::Radial ? 0.14
                                                   : 0;
    return definitions.setup.view.value_or(Rect{0, 0, screen.x, screen.y - std::round(screen.y * foot)});
}

Vec2 sizeOf(const Game& game, const Definitions& definitions, const Scene& scene) {
    if (scene.size) return *scene.size;
    for (const Backdrop& layer : scene.layers) {
        const Asset* image = game.content.find(AssetKind::Image, layer.image);
        if (image && layer.parallax == 1) return {image->frames[0].w, image->frames[0].h};
    }
    return {viewOf(game, definitions).w, viewOf(game, definitions).h};
}

Vec2 scrollFor(Tick& tick, const Scene& scene, Vec2 feet) {
    const Adventure& state = Adventure::of(tick);
    const Rect view = viewOf(tick.game, *state.definitions);
    const Vec2 spare = sizeOf(tick.game, *state.definitions, scene) - Vec2{view.w, view.h};
    Vec2 goal = state.scroll;
    if (state.focus || state.player)
        goal = (state.focus ? *state.focus
                            : boxOf(state, state.definitions->get<Character>(state.player.name), feet).centre()) -
               Vec2{view.w, view.h} / 2;
    const auto within = [](double wanted, double most) { return most > 0 ? maths::clamp(wanted, 0, most) : most / 2; };
    return {within(goal.x, spare.x), within(goal.y, spare.y)};
}

Rect boxOf(const Content& content, const Prop& prop) {
    const Asset* image = content.find(AssetKind::Image, prop.image);
    const Rect frame = image ? image->frames[std::min<size_t>(prop.frame, image->frames.size() - 1)]
                             : Rect{0, 0, 24, 24};
    return {prop.at.x, prop.at.y, frame.w, frame.h};
}

Area areaOf(const Game& game, const Definitions& definitions, const Scene& scene, const Exit& exit) {
    return exit.area.corners.empty() ? Area::box(stripOf(game, definitions, scene, exit)) : exit.area;
}

Rect stripOf(const Game& game, const Definitions& definitions, const Scene& scene, const Exit& exit) {
    const Vec2 size = sizeOf(game, definitions, scene);
    const double strip = std::round(viewOf(game, definitions).h * 0.12);
    const std::array<Rect, 4> strips = {{{0, 0, strip, size.y}, {size.x - strip, 0, strip, size.y},
        {strip, 0, size.x - 2 * strip, strip}, {strip, size.y - strip, size.x - 2 * strip, strip}}};
    return strips[static_cast<size_t>(exit.side)];
}

Vec2 thresholdOf(const Game& game, const Definitions& definitions, const Scene& scene, const Exit& exit) {
    const Rect box = areaOf(game, definitions, scene, exit).bounds();
    return exit.walkTo.value_or(Vec2{box.centre().x, box.y + box.h * 0.85});
}

void placeCast(Tick& tick, const Handle<Scene>& last, std::optional<Vec2> arrival) {
    Adventure& state = Adventure::of(tick);
    placeRoles(state, *state.here());
    if (state.player) placePlayer(tick, *state.here(), last, arrival);
}

void dressScene(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene& scene = definitions->get<Scene>(state.scene.name);
    const Within inRoot(tick, rootScope, {});
    if (state.scope) closeScope(tick, state.scope);
    state.scope = openScope(tick, false);
    state.triggers.assign(scene.triggers.size(), 0);
    state.focus.reset();
    state.errand.reset();
    tick.play.state.placeTitle = scene.title;
    while (!state.lines.empty()) endLine(tick, state.lines[0].serial);
    state.layers.assign(scene.layers.size(), {});
    state.props.clear();
    for (const Prop& prop : scene.props) state.props.push_back({.clip = prop.clip});
    if (!scene.music.empty()) keepMusic(tick, scene.music);
    followPlayer(tick, scene, true);
    const Within inScene(tick, state.scope, {});
    state.ambience = openScope(tick, false);
    if (scene.ambience.any) startTask(tick, {.step = scene.ambience, .scope = state.ambience});
}

void enterScene(Tick& tick, const Handle<Scene>& scene, std::optional<Vec2> arrival) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene& next = definitions->get<Scene>(scene.name);
    if (state.here()) enqueue(tick, state.here()->leave);
    const Handle<Scene> last = std::exchange(state.scene, {next.name});
    setPreviousScene(tick, last);
    setPlace(tick, next.name);
    placeCast(tick, last, arrival);
    dressScene(tick);
    enqueue(tick, next.enter);
    fire(tick, state.entered, {toScript(tick, state.scene)});
}

void sampleTriggers(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene* scene = state.here();
    for (size_t i = 0; scene && i < scene->triggers.size(); ++i) {
        const Trigger& trigger = scene->triggers[i];
        if (i >= state.triggers.size() || (state.triggers[i] & Adventure::hasFired)) continue;
        const bool holds = trigger.when.holds(tick);
        if (state.scene.name != scene->name) return;
        const bool fires = holds && state.triggers[i] == 0;
        state.triggers[i] = fires && trigger.once ? Adventure::hasFired : holds ? Adventure::wasTrue : 0;
        if (fires) enqueue(tick, trigger.run);
    }
}

void showScene(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene* scene = state.here();
    if (!scene) return;
    const auto show = [&](const auto& defined, std::vector<Showing>& showings) {
        for (size_t i = 0; i < defined.size(); ++i) {
            const bool shown = defined[i].when.holds(tick);
            if (i < showings.size()) {
                showings[i].shown = shown;
                ++showings[i].played;
            }
        }
    };
    show(scene->layers, state.layers);
    show(scene->props, state.props);
    followPlayer(tick, *scene, tick.play.tasks.skipping);
}

} // namespace clew::adventure
