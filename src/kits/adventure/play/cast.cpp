#include "kits/adventure/play/cast.h"

#include "core/maths/shape.h"
#include "kits/adventure/definitions/floor.h"
#include "kits/adventure/solving/situation.h"
#include "sim/solving/watcher.h"

namespace clew::adventure {

namespace {

constexpr double secondsBeforeWaiting = 8;

/// Whether some of the floor could be out of reach from the rest.
bool isDivided(const Definitions& definitions, const Scene& scene) {
    return floorsOf(definitions, scene).size() > 1 || !scene.holes.empty();
}

/// -1 for left, 1 for right, and 0 for straight up or down.
int sideOf(Heading heading) {
    constexpr std::array sides = {1, 1, 0, -1, -1, -1, 0, 1};
    return sides[static_cast<size_t>(heading)];
}

Heading mirrorOf(Heading heading) { return static_cast<Heading>((12 - static_cast<int>(heading)) % 8); }

void endWalk(Actor& actor) {
    if (const std::optional<Heading> face = std::exchange(actor.face, {})) turn(actor, *face);
}

void reachCorner(Actor& actor) {
    actor.at = actor.path.back();
    actor.path.pop_back();
    if (actor.path.empty())
        endWalk(actor);
    else
        turnToward(actor, actor.path.back());
}

} // namespace

const std::vector<Patch>& floorsOf(const Definitions& definitions, const Scene& scene) {
    return scene.floors ? *scene.floors : definitions.setup.floors;
}

Floor openFloor(Tick& tick, const Definitions& definitions, const Scene& scene) {
    Floor floor;
    size_t corners = 0;
    const auto add = [&](std::vector<Floor::Polygon>& to, const Patch& patch) {
        corners += patch.area.corners.size();
        if (patch.when.holds(tick)) to.emplace_back(patch.area.corners);
    };
    for (const Patch& each : floorsOf(definitions, scene)) add(floor.floors, each);
    if (floor.floors.empty() && !floorsOf(definitions, scene).empty()) floor.floors.emplace_back();
    for (const Patch& each : scene.holes) add(floor.holes, each);
    tick.vm.spend(corners * corners * corners / 8);
    return floor;
}

bool isPresent(Tick& tick, std::string_view character) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene* scene = state.here();
    if (!scene || definitions->get<Character>(character).bodiless) return false;
    if (character == state.player.name) return !scene->actors || !scene->actors->empty();
    if (const Actor& actor = state.actor(character); actor.scene) return *actor.scene == scene->name;
    return scene->actors && std::ranges::any_of(*scene->actors, [&](const Role& role) {
        return role.character.name == character && role.when.holds(tick);
    });
}

Rect boxOf(const Adventure& state, const Character& character, std::optional<Vec2> feet) {
    const Vec2 at = feet.value_or(state.cast[&character - state.definitions->characters.data()].at);
    const Vec2 size = Vec2{character.w, character.h} * (state.here() ? state.here()->perspective.scaleAt(at.y) : 1);
    return {at.x - size.x / 2, at.y - size.y, size.x, size.y};
}

void turn(Actor& actor, Heading heading) {
    actor.heading = heading;
    if (sideOf(heading) != 0) actor.looksLeft = sideOf(heading) < 0;
}

void turnToward(Actor& actor, Vec2 point) {
    const Vec2 way = point - actor.at;
    if (way.length() < 0.01) return;
    turn(actor,
        static_cast<Heading>((static_cast<int>(std::round(maths::atan2(way.y, way.x) / (maths::pi / 4))) + 8) % 8));
    if (std::fabs(way.x) > 0.5) actor.looksLeft = way.x < 0;
}

void putAt(Actor& actor, Vec2 point) {
    actor.at = actor.previous = point;
    actor.path.clear();
    actor.face.reset();
}

Vec2 nearestFloor(const Adventure& state, Vec2 point) {
    Floor whole;
    if (const Scene* scene = state.here()) {
        for (const Patch& each : floorsOf(*state.definitions, *scene)) whole.floors.emplace_back(each.area.corners);
        for (const Patch& each : scene->holes) {
            if (each.when.isEmpty()) whole.holes.emplace_back(each.area.corners);
        }
    }
    return whole.nearest(point);
}

bool sendTo(Tick& tick, std::string_view character, Vec2 goal, std::optional<Heading> face) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    const Scene* scene = state.here();
    Floor::Route route{{goal}, true};
    if (scene) {
        // On one floor, where a walk begins decides only how long it takes and what it crosses.
        const bool isDirect = tick.play.tasks.hurrying && !isDivided(*definitions, *scene);
        if (!isDirect) readPosition(tick, character);
        changePosition(tick, character);
        const Floor floor = openFloor(tick, *definitions, *scene);
        route = floor.route(state.actor(character).at, nearestFloor(state, goal));
    }
    Actor& actor = state.actor(character);
    actor.path.assign(route.points.rbegin(), route.points.rend());
    actor.face = face;
    actor.held.clear();
    if (actor.path.empty())
        endWalk(actor);
    else
        turnToward(actor, actor.path.back());
    return route.arrives;
}

void arrive(Actor& actor) {
    while (!actor.path.empty()) reachCorner(actor);
    actor.previous = actor.at;
}

void moveCast(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    const Scene* scene = state.here();
    for (size_t i = 0; scene && i < state.cast.size(); ++i) {
        Actor& actor = state.cast[i];
        const std::string& name = state.definitions->characters[i].name;
        if (tick.play.tasks.hurrying) actor.previous = actor.at;
        if (actor.path.empty() || (!tick.pace.playerWalks && !tick.play.tasks.hurrying && name == state.player.name))
            continue;
        changePosition(tick, name);
        if (tick.play.tasks.hurrying) arrive(actor);
        double left = toSeconds(state.definitions->characters[i].speed) * scene->perspective.scaleAt(actor.at.y);
        left *= tick.play.tasks.rateOf(rootScope);
        while (!actor.path.empty() && left > 0) {
            const Vec2 way = actor.path.back() - actor.at;
            if (way.length() > left)
                actor.at = actor.at + way.unit() * left;
            else
                reachCorner(actor);
            left -= way.length();
        }
    }
}

void poseCast(Tick& tick) {
    Adventure& state = Adventure::of(tick);
    const Shared<Definitions> definitions = state.definitions;
    for (size_t i = 0; i < definitions->characters.size(); ++i) {
        const Character& character = definitions->characters[i];
        const bool shown = isPresent(tick, character.name);
        Actor& actor = state.cast[i];
        actor.shown = shown;
        const bool speaks = std::ranges::find(state.lines, character.name, &Line::speaker) != state.lines.end();
        std::string pose = !actor.held.empty() ? actor.held : !actor.path.empty() ? "walk" : speaks ? "talk" : "idle";
        if (pose == "idle" &&
            (actor.pose == "wait" || (actor.pose == "idle" && actor.posed >= toTicks(secondsBeforeWaiting)))) {
            const Posture waiting = postureOf(tick.game.content, character, actor, "wait");
            const bool isOver = actor.pose == "wait" && waiting.isOwn && !waiting.clip->loop &&
                                toSeconds(actor.posed) >= waiting.clip->frames.back().ends;
            if (waiting.isOwn && !isOver) pose = "wait";
        }
        actor.posed = pose == actor.pose ? actor.posed + 1 : 0;
        actor.pose = std::move(pose);
    }
}

Posture postureOf(const Content& content, const Character& character, const Actor& actor, std::string_view pose) {
    const Asset* sheet = content.find(AssetKind::Image, character.image);
    const Heading level = actor.looksLeft ? Heading::Left : Heading::Right;
    const bool isMirrored = actor.looksLeft != (sideOf(character.drawnFacing) < 0);
    for (const std::string_view name : {pose, std::string_view("idle")}) {
        if (!sheet) break;
        for (const auto& [heading, mirrored] : {std::pair{actor.heading, false}, {mirrorOf(actor.heading), true},
                 {level, false}, {mirrorOf(level), true}}) {
            if (const Clip* clip = sheet->findClip(
                    fmt::format("{}-{}", name, describe(heading).choices[static_cast<size_t>(heading)])))
                return {clip, mirrored, name == pose};
        }
        if (const Clip* clip = sheet->findClip(name)) return {clip, isMirrored, name == pose};
    }
    return {nullptr, isMirrored};
}

} // namespace clew::adventure
