#include "session/session.h"

#include "core/packing.h"
#include "session/scramble.h"
#include "sim/saves/exact.h"
#include "text/typography.h"

#include <algorithm>

namespace clew {
namespace {

using EventKind = InputEvent::Kind;
using Verb = Requests::Slot::Verb;

constexpr i64 ticksBetweenHashes = ticksPerSecond;
/// A slider that is being dragged changes a setting every tick.
constexpr i64 ticksBetweenStores = ticksPerSecond / 2;

} // namespace

Session::Session(const std::shared_ptr<const Game>& game, Options options)
    : options_(std::move(options)), archive_(options_.store && !options_.replay ? *options_.store : ownStore_) {
    begin(game);
    answers_.insert(answers_.end(), options_.opening.begin(), options_.opening.end());
    firstTick_ = lastGoodTick_ = world_.run.tick;
    if (options_.rewinds) history_.note(world_);
}

void Session::begin(const std::shared_ptr<const Game>& game) {
    const std::optional<Recording>& replay = options_.replay;
    Start start{
        options_.seed, replay ? replay->settings : archive_.settings(), replay ? replay->profile : archive_.profile()};
    storedLanguage_ = start.settings.language;
    const auto isSpoken = [&](const std::string& wanted) {
        return std::ranges::any_of(
            game->languages, [&](const std::string& each) { return closeness(wanted, each) > 0; });
    };
    for (const std::string& wanted : options_.systemLanguages) {
        if (isSpoken(wanted) && !replay && options_.language.empty() && storedLanguage_.empty())
            refusalOf([&] { options_.language = languageTag(wanted); });
    }
    if (const std::string& wanted = options_.language; !wanted.empty() && wanted != pseudoLanguage && !isSpoken(wanted))
        warnings_.push_back({.message = fmt::format("{} is not one of the game's languages: {}", wanted,
                                 fmt::join(game->languages, ", "))});
    if (!options_.language.empty()) start.settings.language = options_.language;
    const std::string& from = replay && options_.save.empty() ? replay->from : options_.save;
    recording_ = {true, game->fingerprint, start.seed, start.settings, start.profile, from};

    checksHashes_ = replay && replay->fingerprint == game->fingerprint;
    if (from.empty()) {
        world_ = World(game, start);
        if (options_.prepare) options_.prepare(world_);
    } else {
        Loaded loaded = load(game, from, start);
        world_ = std::move(loaded.world);
        std::ranges::move(loaded.warnings, std::back_inserter(warnings_));
        checksHashes_ &= loaded.route == Loaded::Route::Exact || options_.save.empty();
    }
    if (replay && !replay->checks.empty() && !checksHashes_) {
        warnings_.push_back({.message = fmt::format("the recording's hashes are not checked, since {}",
                                 replay->fingerprint == game->fingerprint
                                     ? "the save is from another version of the game"
                                     : "the game or Clew's simulation has changed since it was made"),
            .notes = {"its `expect` lines still are; 'clew test --update' records it anew"}});
    }
    if (!from.empty() && options_.store && !replay) {
        // The save has the keys, settings and profile of the day that it was made.
        answer(EventKind::Blur);
        answer(EventKind::Settings, packByName(start.settings));
        answer(EventKind::Profile, packByName(start.profile));
    } else if (!from.empty() && !options_.language.empty()) {
        answer(EventKind::Language, options_.language);
    }
    if (options_.store && !replay) listSlots();
}

Requests Session::advance(const Input& live) {
    const i64 tick = world_.run.tick;
    const bool replaying = isReplaying();
    Input input = options_.replay ? options_.replay->inputAt(tick) : Input();
    if (!replaying) {
        input.insert(input.begin(), answers_.begin(), answers_.end());
        input.insert(input.end(), live.begin(), live.end());
    }
    answers_.clear();
    for (const InputEvent& event : input) recording_.lines.push_back({tick, event});

    Requests requests = step(world_, input, options_.trace);
    failed_ |= !requests.errors.empty();
    std::ranges::move(std::exchange(warnings_, {}), std::back_inserter(requests.warnings));
    if (options_.hashes && world_.run.tick % ticksBetweenHashes == 0)
        recording_.checks.push_back({world_.run.tick, hash(world_)});
    if (options_.rewinds) history_.note(world_);
    if (options_.replay && !diverged_) verify(requests);
    if (!isReplaying()) serve(requests);
    return requests;
}

void Session::verify(Requests& requests) {
    const Recording& replay = *options_.replay;
    const i64 tick = world_.run.tick;
    const auto check = std::ranges::lower_bound(replay.checks, tick, {}, &Recording::Check::tick);
    if (checksHashes_ && check != replay.checks.end() && check->tick == tick) {
        diverged_ = check->hash != hash(world_);
        if (!diverged_)
            lastGoodTick_ = tick;
        else
            requests.errors.push_back(
                {.message = fmt::format(
                     "the replay diverges at tick {}; it still agreed at tick {}", tick, lastGoodTick_),
                    .notes = {"'clew save diff' names the first field that differs between two saves of that tick"}});
    }
    if (std::optional<std::string> why = diverged_ ? std::nullopt : replay.disappointment(world_))
        requests.errors.push_back({.message = std::move(*why)});
}

bool Session::mayAutosave() const {
    const Lifecycle& lifecycle = world_.play.lifecycle;
    return world_.game->content.manifest.autosave > 0 && !failed_ && lifecycle.autosaves &&
           lifecycle.stage != Lifecycle::Stage::Unstarted;
}

void Session::serve(Requests& requests) {
    std::ranges::move(requests.input, std::back_inserter(answers_));
    if (requests.date) answer(EventKind::Date, options_.date ? options_.date() : "1970-01-01 00:00:00");
    settingsChanged_ |= requests.storeSettings;
    profileChanged_ |= requests.storeProfile;
    if (mayAutosave() && world_.run.tick % toTicks(world_.game->content.manifest.autosave) == 0)
        ask({Verb::Save, "auto"});
    std::ranges::move(std::exchange(asked_, {}), std::back_inserter(requests.slots));

    for (const Requests::Slot& request : requests.slots) {
        constexpr std::array<std::string_view, 5> verbs = {"save to", "load", "erase", "copy", "paste into"};
        if (const std::optional<std::string> why = refusalOf([&] { serveSlot(request); })) {
            answer(EventKind::Failed, fmt::format("could not {} the slot '{}': {}",
                                          verbs[static_cast<size_t>(request.verb)], request.name, *why));
        }
    }
    if (world_.run.tick >= nextStore_ || !requests.slots.empty()) storeDocuments();
    std::ranges::move(std::exchange(archive_.notices, {}), std::back_inserter(requests.notices));
}

void Session::serveSlot(const Requests::Slot& request) {
    const std::string& slot = request.name;
    const std::string& key = world_.game->content.manifest.id;
    if (request.verb == Verb::Load) return answer(EventKind::Load, readSlot(slot));
    if (request.verb == Verb::Copy) {
        if (!options_.writeClipboard) refuse("there is no clipboard");
        return options_.writeClipboard(exportSave(archive_.readSlot(slot), key));
    }

    if (request.verb == Verb::Erase) {
        archive_.eraseSlot(slot);
    } else if (request.verb == Verb::Paste) {
        const std::string bytes = importSave(options_.readClipboard ? options_.readClipboard() : "", key);
        load(world_.game, bytes);
        archive_.writeSlot(slot, bytes);
    } else {
        const World& saved = request.world ? *request.world : world_;
        archive_.writeSlot(slot,
            save(saved, {options_.now ? options_.now() : 0, options_.thumbnail ? options_.thumbnail(saved) : ""}));
        // The save has this play's number, which no later play may be given.
        profileChanged_ = true;
    }
    listSlots();
    if (request.verb != Verb::Erase) answer(EventKind::Saved, slot);
}

std::string Session::readSlot(const std::string& slot) {
    std::string bytes = archive_.readSlot(slot);
    const Game& game = *world_.game;
    SaveHeader header;
    // One that cannot be loaded is refused by the load, in its own words.
    if (refusalOf([&] { header = readSaveOf(game, bytes).header; })) return bytes;
    if (header.fingerprint == game.edition && header.version == game.content.manifest.version) return bytes;
    if (const std::optional<std::string> why = refusalOf([&] { archive_.keepFromBeforeUpdate(slot, bytes); }))
        archive_.notices.push_back(fmt::format("could not keep a copy of the slot '{}': {}", slot, *why));
    return bytes;
}

void Session::listSlots() {
    const std::string listed = packByName(SlotList{archive_.slots()});
    if (listed != packByName(SlotList{world_.run.slots})) answer(EventKind::Slots, listed);
}

void Session::storeDocuments() {
    if (!settingsChanged_ && !profileChanged_) return;
    nextStore_ = world_.run.tick + ticksBetweenStores;
    const auto attempt = [&](bool& changed, std::string_view what, const auto& document) {
        const std::optional<std::string> why = std::exchange(changed, false)
                                                   ? refusalOf([&] { archive_.keep(document); })
                                                   : std::nullopt;
        if (why) answer(EventKind::Failed, fmt::format("could not store the {}: {}", what, *why));
    };
    Settings settings = world_.run.settings;
    if (settings.language == options_.language) settings.language = storedLanguage_;
    attempt(settingsChanged_, "settings", settings);
    attempt(profileChanged_, "profile", world_.run.profile);
}

void Session::changeSettings(const std::function<void(Settings&)>& change) {
    const auto pending = std::ranges::find(answers_, EventKind::Settings, &InputEvent::kind);
    Settings settings = pending == answers_.end() ? world_.run.settings : unpackByName<Settings>(pending->text);
    change(settings);
    std::erase_if(answers_, [](const InputEvent& event) { return event.kind == EventKind::Settings; });
    answer(EventKind::Settings, packByName(settings));
    settingsChanged_ = true;
}

bool Session::rewind(i64 ticks) {
    // While the key is held, no tick runs in between, and the first rewind's answers are still waiting.
    const bool again = std::ranges::find(answers_, EventKind::Profile, &InputEvent::kind) != answers_.end();
    if (!again) storeDocuments();
    const Input kept = {{EventKind::Blur}, {EventKind::Settings, packByName(world_.run.settings)},
        {EventKind::Profile, packByName(world_.run.profile)},
        {EventKind::Slots, packByName(SlotList{world_.run.slots})}};
    const i64 wanted = std::max(world_.run.tick - ticks, earliestTick());
    if (std::optional<World> earlier = fromThePast(wanted)) {
        world_ = std::move(*earlier);
        firstTick_ = world_.run.tick;
        options_.past->forgetFrom(firstTick_);
        recording_.from = save(world_);
        recording_.cutAt(0);
        history_ = {};
        history_.note(world_);
    } else if (!history_.goBack(world_, wanted, recording_)) {
        return false;
    }
    recording_.cutAt(world_.run.tick);
    options_.replay.reset();
    nextStore_ = 0;
    if (!again) answers_.insert(answers_.begin(), kept.begin(), kept.end());
    return true;
}

i64 Session::earliestTick() const {
    const i64 own = history_.earliest().value_or(world_.run.tick);
    const bool reachesPast = options_.past && history_.earliest() == firstTick_;
    return reachesPast ? options_.past->earliest().value_or(own) : own;
}

std::optional<World> Session::fromThePast(i64 tick) const {
    if (tick >= firstTick_ || earliestTick() >= firstTick_) return std::nullopt;
    std::optional<World> world;
    refusalOf([&] {
        Loaded loaded = load(world_.game, save(options_.past->at(tick)));
        if (loaded.route != Loaded::Route::Named) world = std::move(loaded.world);
    });
    return world;
}

void Session::recall(World& past, i64 tick) const {
    if (tick >= world_.run.tick || !history_.earliest())
        past = world_;
    else if (std::optional<World> earlier = fromThePast(tick))
        past = std::move(*earlier);
    else
        history_.show(past, std::max(tick, *history_.earliest()), recording_);
}

std::shared_ptr<Past> Session::handOver() {
    const bool reachesPast = earliestTick() < firstTick_ || history_.earliest() == firstTick_;
    std::shared_ptr<Past> past = options_.past && reachesPast ? std::move(options_.past) : std::make_shared<Past>();
    past->add(std::exchange(history_, {}), recording_, world_.run.tick);
    return past;
}

void Session::flush() {
    Requests requests;
    if (mayAutosave()) ask({Verb::Save, "auto"});
    nextStore_ = 0;
    serve(requests);
    archive_.notices = std::move(requests.notices);
}

std::vector<std::string> Session::close() {
    // What is waiting to reach the World, such as the profile after a rewind, must be what is stored.
    for (const InputEvent& event : std::exchange(answers_, {})) {
        if (event.kind == EventKind::Settings) world_.run.settings = unpackByName<Settings>(event.text);
        if (event.kind == EventKind::Profile) world_.run.profile = unpackByName<Profile>(event.text);
    }
    flush();
    std::vector<std::string> notices = std::exchange(archive_.notices, {});
    for (const InputEvent& event : answers_) {
        if (event.kind == EventKind::Failed) notices.push_back(event.text);
    }
    return notices;
}

Recording Session::recording() const {
    Recording played = recording_;
    played.endAt(world_);
    if (played.checks.empty() || played.checks.back().tick != world_.run.tick)
        played.checks.push_back({world_.run.tick, hash(world_)});
    return played;
}

} // namespace clew
