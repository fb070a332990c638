// From one level to the next, and back after a fail. A level's own start is a checkpoint too: the one that
// is made as the level before it is left. The first level has none, and a fail there restarts the game.

#include "kits/level/progress.h"

#include "kits/level/cube.h"
#include "sim/tasks/event.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew::level {
namespace {

using Phase = Progress::Phase;

constexpr const char* checkpointName = "level";

const Levels& levelsOf(const Tick& tick) { return tick.game.contentOf<Levels>(); }

void enter(Tick& tick, Phase phase) {
    auto& progress = tick.play.kit<Progress>();
    progress.phase = phase;
    progress.since = tick.play.tasks.clockOf(rootScope);
}

void goToLevel(Tick& tick, const std::string& id) {
    const std::optional<u32> index = findLevel(levelsOf(tick), id);
    if (!index) raise("there is no level '{:.64}'{}", id, suggestion(id, levelsOf(tick).list, &LevelSpec::id));
    tick.play.kit<Progress>().next = *index;
    enter(tick, Phase::Leaving);
}

void checkpointLevel(Tick& tick) {
    if (tick.play.kit<Progress>().phase == Phase::Playing) requestCheckpoint(tick, checkpointName);
}

std::string levelId(Tick& tick) { return specOf(tick).id; }
std::string levelTitle(Tick& tick) { return specOf(tick).title; }
double levelBpm(Tick& tick) { return specOf(tick).bpm; }
u32 levelNumber(Progress& progress) { return progress.index + 1; }
u32 levelCount(Tick& tick) { return std::max(1U, static_cast<u32>(levelsOf(tick).list.size())); }
bool isPlaying(Progress& progress) { return progress.phase == Phase::Playing; }

void placeCamera(Tick& tick, const CameraSpec& spec, Vec2 start) {
    tick.play.camera = {
        .x = spec.x.value_or(start.x), .y = spec.y.value_or(start.y), .zoom = spec.zoom, .bounds = spec.bounds};
    if (!spec.x && !spec.y) followWithCamera(tick, cubeId, spec.lag);
}

} // namespace

const LevelSpec& specOf(Tick& tick) { return levelsOf(tick).at(tick.play.kit<Progress>().index); }

std::optional<u32> findLevel(const Levels& levels, std::string_view id) {
    const auto found = std::ranges::find(levels.list, id, &LevelSpec::id);
    if (found == levels.list.end()) return std::nullopt;
    return static_cast<u32>(found - levels.list.begin());
}

void buildLevel(Tick& tick, const LevelSpec& spec, Diagnostics& problems) {
    auto& progress = tick.play.kit<Progress>();
    // With no list of levels, the main script is the level's, and nothing ever closes.
    if (progress.scope && progress.scope != rootScope) closeScope(tick, progress.scope);
    progress.scope = levelsOf(tick).list.empty() ? rootScope : openScope(tick, false);
    progress.began = tick.play.tasks.clockOf(progress.scope);
    progress.songBegan = tick.play.time.clock;
    progress.beats = progress.coins = 0;
    enter(tick, Phase::Playing);
    tick.play.screen.background = spec.water;
    setPlace(tick, spec.id);
    tick.play.state.placeTitle = {spec.title};

    const Within within(tick, progress.scope, {});
    for (const Tag& tag : spec.things) makeThingFromTag(tick, tag, problems);
    const Vec2 start = findOrMakeStart(tick, {spec.camera.x.value_or(0), spec.camera.y.value_or(0)});
    resetCube(tick, start);
    placeCamera(tick, spec.camera, start);
    if (!spec.song.name.empty() || !levelsOf(tick).list.empty()) startMusic(tick, spec.song.name, 0.25);
}

void startLevelScripts(Tick& tick, const LevelSpec& spec) {
    auto& progress = tick.play.kit<Progress>();
    const Within within(tick, progress.scope, {});
    // A save that has only its named data left goes back to the level's start.
    if (progress.scope != rootScope) {
        if (tick.play.state.holds == 0)
            holdState(tick);
        else
            commitState(tick);
    }
    for (const ScriptName& script : spec.scripts) startScript(tick, script.name);
    fire(tick, progress.opened);
}

void openIfDue(Tick& tick) {
    if (tick.play.kit<Progress>().phase != Phase::Opening) return;
    reseed(tick.play, tick.run);
    buildLevel(tick, specOf(tick), tick.requests.errors);
    startLevelScripts(tick, specOf(tick));
}

void announceBeats(Tick& tick) {
    auto& progress = tick.play.kit<Progress>();
    if (tick.play.tasks.isStopped(progress.scope)) return;
    const i64 age = tick.play.tasks.clockOf(progress.scope) - progress.began;
    // The song plays on under a pause, and then comes back to where the level is.
    const i64 lost = tick.play.time.clock - age - std::exchange(progress.songBegan, tick.play.time.clock - age);
    if (Voice& music = tick.play.sounds.music; !music.name.empty() && music.name == specOf(tick).song.name)
        music.began = std::min(music.began + lost, tick.play.time.clock);
    const double due = static_cast<double>(age) * specOf(tick).bpm / (60 * ticksPerSecond) + 1e-9;
    if (static_cast<double>(progress.beats) <= due)
        fire(tick, progress.beat, {Value::number(static_cast<double>(progress.beats++))});
}

void failLevel(Tick& tick) {
    if (!isPlaying(tick.play.kit<Progress>())) return;
    enter(tick, Phase::Failing);
    // A checkpoint of this tick would be one of a level that has failed.
    std::erase(tick.ending.checkpoints, checkpointName);
    fire(tick, tick.play.kit<Progress>().failed);
}

void winLevel(Tick& tick) {
    auto& progress = tick.play.kit<Progress>();
    if (!isPlaying(progress)) return;
    progress.next = progress.index + 1;
    enter(tick, Phase::Winning);
    fire(tick, progress.won);
}

void leaveIfDue(Tick& tick) {
    auto& progress = tick.play.kit<Progress>();
    const Levels& levels = levelsOf(tick);
    const double waited = toSeconds(tick.play.tasks.clockOf(rootScope) - progress.since) + 1e-9;
    if (progress.phase == Phase::Failing && waited >= levels.rules.failPause) {
        if (hasCheckpoint(tick, checkpointName))
            requestRestore(tick, checkpointName);
        else
            requestRestart(tick);
    } else if (progress.phase == Phase::Leaving ||
               (progress.phase == Phase::Winning && waited >= levels.rules.winPause)) {
        if (progress.next >= levels.list.size()) {
            enter(tick, Phase::Finished);
            fire(tick, progress.finished);
            return;
        }
        progress.index = progress.next;
        enter(tick, Phase::Opening);
        requestCheckpoint(tick, checkpointName);
    }
}

void resumeLevel(Tick& tick) {
    auto& progress = tick.play.kit<Progress>();
    if (levelsOf(tick).list.empty()) return;
    const std::optional<u32> index = findLevel(levelsOf(tick), tick.play.state.place);
    if (!index)
        raise("it is in the level '{:.64}', which the game no longer has; a migration can give it another place",
            tick.play.state.place);
    // Opening it again is no new visit.
    u32& visits = countIn(tick.play.state.records, "visits:" + tick.play.state.place);
    visits -= std::min(visits, 1U);
    closeScope(tick, progress.scope);
    progress.next = *index;
    enter(tick, Phase::Leaving);
}

const Type& describe(Phase /*tag*/) {
    static const Type type = choice<Phase>(
        "Phase", "", {"opening", "playing", "failing", "winning", "leaving", "finished"});
    return type;
}

const Type& Progress::describe() {
    using P = Progress;
    static const Type type = record<P>("level", "The level that is being played.",
        {
            computed<&levelId>("id", "From its [level] tag."),
            computed<&levelTitle>("title", "From its [level] tag."),
            computed<&levelBpm>("bpm", "From its [level] tag."),
            computed<&levelNumber>("number", "Its place among the levels, from 1."),
            computed<&levelCount>("count", "How many levels there are."),
            computed<&isPlaying>("playing", "False from a fail or a win until the next start."),
            field("scope", &P::scope, "What is made inside it goes when the level is left.").with(ReadOnly),
            field("coins", &P::coins, "How many the cube has taken in this level."),
            field("opened", &P::opened, "Happens each time that a level starts, after its scripts' first run."),
            field("beat", &P::beat, "Happens on every beat of the song, with the beat's number, from 0."),
            field("failed", &P::failed, "Happens at a fail."),
            field("won", &P::won, "Happens at a win."),
            field("finished", &P::finished,
                "Happens when the last level has been won. With no handler, the kit says so itself."),
            internal("phase", &P::phase, Unmerged),
            internal("since", &P::since, Unmerged),
            internal("index", &P::index, Unmerged),
            internal("next", &P::next, Unmerged),

            internal("began", &P::began, Unmerged),
            internal("songBegan", &P::songBegan, Unmerged),
            internal("beats", &P::beats, Unmerged),
        },
        {
            function<&checkpointLevel>(
                "checkpoint", "", "A fail will come back to the end of this tick, scripts and clock included."),
            function<&failLevel>(
                "fail", "", "Goes back to the checkpoint, or else starts the level and its scripts again."),
            function<&winLevel>("win", "", "Goes on to the next level."),
            function<&goToLevel>("go", "id", "Leaves for any level."),
        },
        {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<Progress>(); }});
    return type;
}

} // namespace clew::level
