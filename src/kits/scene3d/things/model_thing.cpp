#include "kits/scene3d/things/model_thing.h"

#include "kits/scene3d/pose.h"
#include "sim/actions/step.h"
#include "sim/tick.h"

namespace clew::scene3d {
namespace {

struct PlayOptions {
    bool loop = true;
    double speed = 1;
    double fade = 0.15;

    static const Type& describe() {
        using O = PlayOptions;
        static const Type type = record<O>("ClipOptions", "How a model plays a clip.",
            {
                field("loop", &O::loop, "True by default. Otherwise it holds its last pose."),
                field("speed", &O::speed, "1 by default.").range(0.001, 1000),
                field("fade", &O::fade, "Seconds in which its weight changes; 0.15 by default.").range(0, 1e6),
            });
        return type;
    }
};

const Asset* assetOf(const Tick& tick, const ModelThing& model) {
    return model.file.isNil() ? nullptr : tick.game.content.find(AssetKind::Model, tick.memory.text(model.file));
}

std::vector<std::string> clipNames(Tick& tick, Id<Thing> id) {
    std::vector<std::string> names;
    if (const Asset* asset = assetOf(tick, tick.part<ModelThing>(id))) {
        for (const Clip& clip : asset->clips) names.push_back(clip.name);
    }
    return names;
}

Playing* findPlaying(ModelThing& model, Name clip) {
    const auto found = std::ranges::find(model.playing, clip, &Playing::clip);
    return found == model.playing.end() ? nullptr : &*found;
}

void fadeTo(Playing& playing, double weight, double seconds) {
    playing.wanted = weight;
    playing.rate = std::fabs(weight - playing.weight) / maths::max(seconds, 1e-6);
    if (seconds == 0) playing.weight = weight;
}

Playing& startClip(Tick& tick, Id<Thing> id, Name clip, const PlayOptions& options) {
    auto& model = tick.part<ModelThing>(id);
    const std::string_view name = tick.memory.text(clip);
    if (const Asset* asset = assetOf(tick, model); asset && !asset->findClip(name)) {
        const std::vector<std::string> names = clipNames(tick, id);
        raise("'{}' has no clip '{:.64}'{}", tick.memory.text(model.file), name,
            suggestion(name, std::vector<std::string_view>(names.begin(), names.end())));
    }
    if (model.file.isNil()) raise("a model needs a file before it can play a clip");
    Playing* playing = findPlaying(model, clip);
    if (!playing) playing = &model.playing.emplace_back(Playing{clip});
    playing->speed = options.speed;
    playing->loops = options.loop;
    return *playing;
}

/// It only waits: the clips themselves go on with the model.
struct ClipStep {
    Id<Thing> thing;
    Name clip;
    double ends = 0;

    [[nodiscard]] Playing* playing(Tick& tick) const {
        const Thing* found = tick.play.things.pool.find(thing);
        auto* model = found ? tick.play.objects.get<ModelThing>(found->part) : nullptr;
        return model && model->clip == clip ? findPlaying(*model, clip) : nullptr;
    }
    bool start(Tick& tick) const { return advance(tick); }
    bool advance(Tick& tick) const { return !playing(tick) || playing(tick)->seconds >= ends - 1e-6; }
    void finish(Tick& tick) const {
        if (Playing* own = playing(tick)) own->seconds = maths::max(own->seconds, ends);
    }

    static const Type& describe() {
        using C = ClipStep;
        static const Type type = stepType<C>(
            "ModelClipStep", {internal("thing", &C::thing), internal("clip", &C::clip), internal("ends", &C::ends)});
        return type;
    }
};

void showClip(Tick& tick, Id<Thing> id, Name clip, const PlayOptions& options) {
    auto& model = tick.part<ModelThing>(id);
    Playing& playing = startClip(tick, id, clip, options);
    if (model.clip == clip && options.loop) return;
    if (!options.loop) playing.seconds = 0;
    model.clip = clip;
    // The first has only the rest pose to fade from, which is seldom meant to be seen.
    const double fade = model.playing.size() == 1 ? 0 : options.fade;
    for (Playing& each : model.playing) fadeTo(each, each.clip == clip ? 1 : 0, fade);
}

Id<Task> playClip(Tick& tick, Id<Thing> id, Name clip, std::optional<PlayOptions> options) {
    showClip(tick, id, clip, options.value_or(PlayOptions()));
    auto& model = tick.part<ModelThing>(id);
    const Asset* asset = assetOf(tick, model);
    const double length = asset ? asset->findClip(tick.memory.text(clip))->frames[0].ends : 0;
    const Playing& playing = *findPlaying(model, clip);
    const double ends = playing.loops && length > 0 ? (std::floor(playing.seconds / length + 1e-6) + 1) * length
                                                    : length;
    const Thing& thing = tick.thing(id);
    // A script may ask for its clip in every tick.
    const Task* waiting = tick.play.tasks.pool.find(thing.animation);
    if (const auto* step = waiting ? waiting->step.any.as<ClipStep>() : nullptr;
        step && step->clip == clip && step->ends == ends)
        return thing.animation;
    const Id<Task> task = startTask(tick, {.step = Step::of(ClipStep{id, clip, ends}), .scope = thing.scope});
    return tick.thing(id).animation = task;
}

void blendClip(Tick& tick, Id<Thing> id, Name clip, double weight, std::optional<PlayOptions> given) {
    if (weight < 0 || weight > 1) raise("a clip's weight is from 0 to 1, and this is {}", weight);
    const PlayOptions options = given.value_or(PlayOptions());
    Playing& playing = startClip(tick, id, clip, options);
    if (playing.wanted != weight) fadeTo(playing, weight, options.fade);
}

void stopClips(Tick& tick, Id<Thing> id, std::optional<double> fade) {
    auto& model = tick.part<ModelThing>(id);
    model.clip = {};
    for (Playing& each : model.playing) fadeTo(each, 0, maths::max(fade.value_or(PlayOptions().fade), 0));
}

void setModelClip(Tick& tick, Id<Thing> id, std::optional<Name> clip) {
    if (clip)
        showClip(tick, id, *clip, {});
    else
        stopClips(tick, id, {});
}

void setModelFile(Tick& tick, Id<Thing> id, Name file) {
    const std::string_view name = tick.memory.text(file);
    if (!tick.game.content.find(AssetKind::Model, name)) raise("{}", tick.game.content.missing(AssetKind::Model, name));
    tick.part<ModelThing>(id).file = file;
}

} // namespace

const LoadedModel* ModelThing::loaded(const World& world) const {
    if (file.isNil()) return nullptr;
    const LoadedModel* found = nullptr;
    errorOf([&] { found = &libraryOf(world).model(world.game->content, world.play.memory.text(file)); });
    return found;
}

std::span<const Transform3> ModelThing::pose(const World& world, const Loaded& own, double ago) const {
    if (playing.empty()) return own.rest;
    thread_local std::vector<Sample> samples;
    thread_local std::vector<Transform3> nodes;
    samples.clear();
    for (const Playing& each : playing) {
        const auto found = std::ranges::find(
            own.model.animations, world.play.memory.text(each.clip), &Model::Animation::name);
        if (found == own.model.animations.end()) continue;
        const double seconds = maths::max(each.seconds - ago * each.speed, 0);
        samples.push_back(
            {&*found, each.loops && found->seconds > 0 ? std::fmod(seconds, found->seconds) : seconds, each.weight});
    }
    poseNodes(own.model, samples, nodes);
    return nodes;
}

void advanceClips(ModelThing& model, double delta) {
    for (Playing& each : model.playing) {
        each.seconds += each.speed * delta;
        const double change = each.rate * delta;
        each.weight = maths::clamp(each.wanted, each.weight - change, each.weight + change);
    }
    std::erase_if(model.playing,
        [&](const Playing& each) { return each.weight == 0 && each.wanted == 0 && each.clip != model.clip; });
}

const Type& Playing::describe() {
    using P = Playing;
    static const Type type = record<P>("PlayingClip", "",
        {internal("clip", &P::clip), internal("seconds", &P::seconds, Cosmetic | Unmerged).range(0),
            internal("speed", &P::speed).range(0), internal("loops", &P::loops),
            internal("weight", &P::weight, Cosmetic | Unmerged).range(0, 1), internal("wanted", &P::wanted).range(0, 1),
            internal("rate", &P::rate, Cosmetic | Unmerged).range(0)});
    return type;
}

const Type& ModelThing::describe() {
    using M = ModelThing;
    static const Type type = asSolid(record<M>("model",
        "A glTF, GLB or MagicaVoxel file, at its own size times `scale`. Its w and h are only its footprint.",
        {
            computed<&nameIn<M, &M::file>>("file", "Its path.").setBy(function<&setModelFile>("file", "value")),
            computed<&nameIn<M, &M::clip>>("clip", "The last that it was told to play, or nil. Setting it plays one.")
                .setBy(function<&setModelClip>("clip", "value")),
            computed<&clipNames>("clips", "The names of its file's animations."),
            internal("fileName", &M::file),
            internal("clipName", &M::clip),
            internal("playing", &M::playing),
        },
        {
            function<&playClip>("play", "clip, options",
                "Fades from all its clips to one. A loop that is playing goes on. Wait on the result for the clip's "
                "end."),
            function<&blendClip>("mix", "clip, weight, options", "Fades one clip's share of its pose, and no other's."),
            function<&stopClips>("stop", "fade", "Fades to its rest pose."),
        }));
    return type;
}

void declareModel(Api& api) {
    declareSolid(api, Sort::Model, [](Tick&, Thing& thing) { thing.w = thing.h = 0.5; });
    api.object(ClipStep::describe());
}

} // namespace clew::scene3d
