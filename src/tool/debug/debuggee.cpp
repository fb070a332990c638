#include "tool/debug/debuggee.h"

#include "player/player.h"
#include "sim/saves/exact.h"

#include <SDL3/SDL_events.h>

namespace clew {
namespace {

/// Of each frame, so that the window stays responsive while a search or a recording runs.
constexpr std::chrono::milliseconds busyTime(12);

} // namespace

Debuggee::Debuggee(
    const Tool& tool, Launch launch, debug::Debugger& debugger, std::function<void(std::string_view)> say)
    : folder(std::filesystem::absolute(Project::folderOf(launch.game)).lexically_normal()), tool_(tool),
      launch_(std::move(launch)), debugger_(debugger), console_(folder) {
    std::string complaints;
    console_.redirect = [&](std::string_view text) { complaints += text; };
    Project project(tool, launch_.game, "level", console_.redirect);
    if (project.files)
        watch_.emplace(
            project.files->partial ? launch_.game : folder, project.files->partial, launch_.test.has_value());
    game_ = import(project);
    if (!game_) raise("{}", complaints);

    RunFlags& flags = launch_.flags;
    flags.headless |= launch_.test.has_value();
    flags.developing = true;
    flags.services = tool.services;
    flags.step = [this](World& world, const Input& input) {
        Requests requests = debugger_.step(world, input);
        if (player_) showOn(*player_);
        return requests;
    };
    options_ = sessionFor(*game_, flags, console_);
    if (!options_) raise("{}", complaints);
    if (launch_.test) listCases(project);
    debugger_.breakpoints().bindTo(game_);
    if (!complaints.empty()) say(complaints);
    console_.redirect = std::move(say);
}

std::shared_ptr<const Game> Debuggee::import(Project& project) const {
    return launch_.test ? project.import({.game = {.extraKits = {&testKit()}}, .withTests = true}) : project.import();
}

void Debuggee::listCases(Project& project) {
    // An editor gives a file's name with its system's separators.
    std::string wanted = *launch_.test;
    if (wanted.starts_with("tests\\")) std::ranges::replace(wanted, '\\', '/');
    for (const std::string& path : project.files->paths) {
        if (!path.starts_with("tests/") || !path.ends_with(".luau")) continue;
        Session listing(game_, {.prepare = choosingCase(path, std::nullopt)});
        // One that fails as it is listed fails in the same way as its first case.
        std::vector<std::string> names = {""};
        if (listing.advance().errors.empty()) names = listing.world().play.kit<Testing>().cases;
        for (u32 i = 0; i < names.size(); ++i) {
            const std::string title = fmt::format("{}: {}", path, names[i]);
            if (title.find(wanted) != std::string::npos) cases_.push_back({path, i, title});
        }
    }
    if (cases_.empty())
        raise("no scripted case in tests/ has '{}' in its name; a recording is given as `input`", wanted);
}

Session& Debuggee::session() {
    if (!session_) raise("the game is not running");
    return *session_;
}

Exit Debuggee::run(const std::function<bool(bool)>& attend) {
    attend_ = attend;
    Exit status = Fault;
    const std::optional<std::string> why = errorOf([&] {
        if (launch_.test) {
            status = runCases();
        } else if (launch_.flags.headless) {
            runHeadless(*options_, false);
            status = console_.status();
        } else {
            launch_.flags.beforeFrame = [this](Player& player) { return beforeFrame(player); };
            status = clew::run(game_, launch_.flags, console_);
        }
    });
    if (why) console_.errorOutsideGame({.message = *why});
    session_ = nullptr;
    player_ = nullptr;
    return console_.interrupted ? CutShort : status;
}

std::optional<Successor> Debuggee::reload() {
    if (debugger_.isSearching() || !watch_->hasChanged()) return std::nullopt;
    Project project(tool_, launch_.game, "level", console_.redirect);
    const std::shared_ptr<const Game> game = import(project);
    if (!game) return std::nullopt;
    // New code that fails is taken too, since the debugger stops there.
    Result<Successor> next = carryOver(debugger_.stop() ? debugger_.worldToCarry() : session_->world(), game, 0);
    if (!next) {
        project.console.error(next.problem());
        return std::nullopt;
    }
    console_.redirect(next->notice + '\n');
    return std::move(*next);
}

void Debuggee::takeOver(const std::shared_ptr<const Game>& game, Session& session) {
    game_ = game;
    session_ = &session;
    debugger_.breakpoints().bindTo(game);
    if (debugger_.stop()) debugger_.goOnIn(session);
}

void Debuggee::showOn(Player& player) {
    player.paused = !debugger_.isPlaying() || player.session.isReplaying();
    player.shownWorld = debugger_.picture();
    player.needsAttention = false;
    player.messages.error.reset();
}

std::optional<Successor> Debuggee::beforeFrame(Player& player) {
    player_ = &player;
    session_ = &player.session;
    bool goesOn = attend_(false);
    for (const auto began = std::chrono::steady_clock::now(); std::chrono::steady_clock::now() - began < busyTime;) {
        if (debugger_.isSearching())
            debugger_.work();
        else if (debugger_.isPlaying() && player.session.isReplaying())
            console_.show(player.session.advance());
        else
            break;
    }
    goesOn = goesOn && attend_(false);
    showOn(player);
    if (!goesOn || debugger_.isOver()) player.handle({.type = SDL_EVENT_WINDOW_CLOSE_REQUESTED});

    std::optional<Successor> next = reload();
    if (!next) return next;
    next->replaysOn = player.session.isReplaying();
    next->then = [this, game = next->game](Player& successor) {
        player_ = &successor;
        takeOver(game, successor.session);
        showOn(successor);
    };
    return next;
}

bool Debuggee::runHeadless(Session::Options options, bool isCase) {
    RunningServices services;
    if (!isCase) services.start(tool_.services, *game_, options);
    const i64 length = options.replay ? options.replay->length() : std::numeric_limits<i64>::max();
    std::optional<Session> session(std::in_place, game_, options);
    session_ = &*session;
    CaseRun run;
    const auto isAtEnd = [&] {
        const World& world = session->world();
        return debugger_.hasJustFailed() || world.run.tick >= length ||
               (isCase && !debugger_.timeline().isEmpty() && CaseRun::isOver(world));
    };
    for (bool isOver = false; !isOver;) {
        if (!attend_(debugger_.stop().has_value())) return false;
        if (std::optional<Successor> next = reload()) {
            options.save = std::move(next->save);
            takeOver(next->game, session.emplace(next->game, options));
        }
        debugger_.work();
        isOver = debugger_.isOver() || (debugger_.isPlaying() && isAtEnd());
        if (isOver || !debugger_.isPlaying()) continue;
        const Requests requests = services.advance(*session, run.inputFor(session->world()));
        run.note(requests);
        console_.show(requests);
    }
    if (!isCase)
        debugger_.remark(fmt::format("tick {} hash {:016x}", session->world().run.tick, hash(session->world())));
    return true;
}

Exit Debuggee::runCases() {
    size_t failures = 0;
    for (const Case& each : cases_) {
        debugger_.forgetRun();
        if (!runHeadless({.prepare = choosingCase(each.file, each.index), .step = launch_.flags.step}, true))
            return Fault;
        failures += debugger_.hasJustFailed() ? 1 : 0;
        if (debugger_.hasJustFailed()) debugger_.print(fmt::format("FAILED {}\n", each.title));
    }
    debugger_.print(fmt::format("{} passed, {} failed\n", cases_.size() - failures, failures));
    return failures == 0 ? Success : Fault;
}

} // namespace clew
