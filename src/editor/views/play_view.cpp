#include "editor/views/play_view.h"

#include "core/strings.h"
#include "editor/views/canvas.h"

#include <SDL3/SDL_events.h>

#include <random>

namespace clew::editor {

PlayView::PlayView(Workspace& workspace, SystemWindow& window, Log& log, Input opening)
    : debugging(workspace.documents, workspace.breakpoints), workspace_(workspace), window_(window), log_(log),
      console_(workspace.folder), generation_(workspace.generation) {
    debugging.debugger.print = [this](std::string_view text) { print(text, ink::text); };
    debugging.debugger.remark = [this](const std::string& text) { print(text + '\n', ink::dim); };
    Session::Options options{.seed = std::random_device()(), .opening = std::move(opening)};
    Services services = workspace.tool.services;
    services.push_back(&log);
    log.clear();
    services_.start(services, *workspace.game, options);
    playIn(workspace.game, std::move(options));
}

PlayView::~PlayView() {
    // The window gets back what the game did to it.
    window_.follow(World(player_->session.world().game, {}), {});
}

void PlayView::print(std::string_view text, ImU32 color) {
    for (const std::string_view line : splitWords(text, "\n")) log_.add(std::string(line), color);
    console_.show({.printed = std::string(text)});
    std::fflush(stdout);
}

const World& PlayView::world() const {
    const World* picture = debugging.debugger.picture();
    return picture && picture->game ? *picture : player_->session.world();
}

void PlayView::playIn(const std::shared_ptr<const Game>& game, Session::Options options) {
    options.store = &store_;
    options.step = [this](World& played, const Input& input) {
        Requests requests = debugging.debugger.step(played, input);
        player_->paused = !debugging.debugger.isPlaying();
        return requests;
    };
    const auto keep = [folder = usualFolder(game->content.manifest)](const std::string& name, std::string_view bytes) {
        FolderStore(folder).write(name, bytes);
        return (folder / name).string();
    };
    log_.failures.clear();
    player_.emplace(game, Player::Options{.session = std::move(options), .developing = true, .keep = keep}, window_,
        services_, console_);
    debugging.attach(player_->session);
}

void PlayView::goOver(Result<Successor> next) {
    if (!next) {
        log_.failures = {next.problem()};
        return log_.add(oneLineOf(next.problem()), ink::error, next.problem());
    }
    if (!next->goesOn) debugging.debugger.forgetRun();
    played_.keep(player_->session);
    player_->session.close();
    playIn(next->game, {.save = std::move(next->save), .past = next->goesOn ? player_->session.handOver() : nullptr});
    print(next->notice + '\n', ink::dim);
}

void PlayView::replay() {
    if (!workspace_.game) return;
    generation_ = workspace_.generation;
    goOver(played_.replay(player_->session, workspace_.game));
}

void PlayView::takeEdits() {
    generation_ = workspace_.generation;
    // At a stop, new code that fails is taken too, since the debugger can then step to its error.
    goOver(debugging.isStopped() ? carryOver(debugging.debugger.worldToCarry(), workspace_.game, 0)
                                 : carryOver(player_->session.world(), workspace_.game));
}

void PlayView::togglePause() {
    if (!debugging.isStopped()) return debugging.debugger.pause();
    leaveText();
    debugging.resume(Debugging::Direction::Forward);
}

void PlayView::branch() {
    if (!debugging.isStopped()) return;
    leaveText();
    debugging.debugger.branch(player_->session);
    player_->repeatHeld();
}

void PlayView::stepTick(int way) {
    debug::Debugger& debugger = debugging.debugger;
    if (!debugging.isStopped()) return debugger.pause();
    if (way < 0 || debugging.isInThePast()) return debugger.goTo(debugger.stop()->moment.tick + way);
    wantsOneTick_ = true;
    debugging.resume(Debugging::Direction::Forward);
}

bool PlayView::follow() {
    debug::Debugger& debugger = debugging.debugger;
    // A reload in the past would forget the ticks after it.
    const bool mayReload = std::exchange(wantsEdits_, false) || !debugging.isInThePast();
    if (hasEditsWaiting() && mayReload && !debugger.isSearching()) log_.attempt([&] { takeEdits(); });
    debugging.follow();
    if (!debugger.isSearching() && std::exchange(wantsOneTick_, false) && debugger.isPlaying()) {
        player_->tick();
        debugger.pause();
    }
    player_->paused = !debugger.isPlaying();
    player_->runDueTicks();
    player_->messages.error.reset();
    debugging.follow();
    return !player_->isDone() && !debugger.isOver();
}

std::optional<Diagnostic> PlayView::takeStop() {
    using Reason = debug::Stop::Reason;
    if (!debugging.takeNewStop() || !debugging.isStopped()) return std::nullopt;
    // A reload comes while the author is typing, perhaps somewhere else.
    const debug::Stop& stop = *debugging.debugger.stop();
    if (stop.reason == Reason::Pause || stop.reason == Reason::Reload) return std::nullopt;
    wantedTab_ = Tab::Debugger;
    const std::optional<Diagnostic> place = debugging.place();
    return place || !stop.error ? place : debugging.inText(*stop.error);
}

void PlayView::run(const std::string& line) {
    log_.attempt([&] { print(debugging.run(line) + '\n', ink::text); });
}

ScriptPane::Marks PlayView::marksIn(const std::string& path) {
    ScriptPane::Marks marks{.failures = log_.failures, .troubles = debugging.troublesIn(path)};
    const std::optional<debug::Stop>& stop = debugging.debugger.stop();
    if (const std::optional<Diagnostic> error = stop && stop->error ? debugging.inText(*stop->error) : std::nullopt)
        marks.failures.push_back(*error);
    if (const std::optional<Diagnostic> place = debugging.place(); place && place->file == path) {
        marks.stoppedLine = place->line;
        marks.isCaller = debugging.frame() > 0 || debugging.task() != debug::runningTaskOf(*debugging.snapshot());
        marks.valueOf = [this](std::string_view name) { return debugging.explain(name); };
    }
    return marks;
}

void PlayView::handle(const SDL_Event& event) {
    const bool isKey = event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_TEXT_INPUT;
    const bool isMouse = event.type == SDL_EVENT_MOUSE_MOTION || event.type == SDL_EVENT_MOUSE_BUTTON_DOWN ||
                         event.type == SDL_EVENT_MOUSE_WHEEL;
    // The editor keeps the keys with Ctrl, the debugger's, and the window's own events. What is let go always reaches
    // the game.
    constexpr std::array<SDL_Keycode, 5> ownKeys = {SDLK_F4, SDLK_F5, SDLK_F8, SDLK_F10, SDLK_F11};
    const bool isOurs = event.type == SDL_EVENT_KEY_DOWN &&
                        ((event.key.mod & SDL_KMOD_CTRL) != 0 || std::ranges::count(ownKeys, event.key.key) > 0);
    const bool takesText = event.type != SDL_EVENT_TEXT_INPUT || player_->session.world().play.input.typing;
    if (isKey     ? keysAreFree() && !isOurs && takesText
        : isMouse ? hasPointer() && (SDL_GetModState() & SDL_KMOD_CTRL) == 0
                  : event.type >= SDL_EVENT_KEY_UP)
        player_->handle(event);
}

std::optional<Diagnostic> PlayView::inspect() {
    std::optional<Diagnostic> clicked;
    if (!ImGui::BeginTabBar("world")) return clicked;
    const std::optional<Tab> wanted = std::exchange(wantedTab_, {});
    for (const auto& [title, tab] : {std::pair{"Things", Tab::Things}, {"Debugger", Tab::Debugger}}) {
        if (!ImGui::BeginTabItem(title, nullptr, wanted == tab ? ImGuiTabItemFlags_SetSelected : 0)) continue;
        clicked = tab == Tab::Things ? things_.show() : stack_.show();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
    return clicked;
}

void PlayView::show() {
    showControls();
    const Manifest& manifest = world().game->content.manifest;
    const Vec2 corner = fromGui(ImGui::GetCursorScreenPos());
    const ImVec2 room{
        std::max(ImGui::GetContentRegionAvail().x, 16.0F), std::max(ImGui::GetContentRegionAvail().y, 16.0F)};
    ImGui::SetNextItemAllowOverlap();
    ImGui::InvisibleButton("game", room);
    isHovered_ = ImGui::IsItemHovered();
    Rect area = viewportFor(manifest, static_cast<int>(room.x), static_cast<int>(room.y));
    area.x += corner.x;
    area.y += corner.y;
    const Transform toWindow = Transform::placing(
        {area.x, area.y}, 0, {area.w / manifest.width, area.h / manifest.height});
    if ((debugging.isStopped() || ImGui::GetIO().KeyCtrl) && ImGui::IsItemClicked()) {
        things_.pick(world(), toWindow.inverse()(fromGui(ImGui::GetMousePos())));
        wantedTab_ = Tab::Things;
    }

    // Painting a moment from before a reload makes another view.
    player_->paint(world(), area);
    View& view = *player_->view;
    view.renderer.render(view.list);
    for (const Diagnostic& error : std::exchange(view.renderer.errors, {}))
        log_.add(oneLineOf(error), ink::error, error);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(toGui(corner), toGui(corner) + room, ink::well);
    list.PushClipRect(toGui({area.x, area.y}), toGui({area.right(), area.bottom()}), true);
    showTexture(view.renderer.texture(std::fmod(area.w, view.list.width) != 0), area);
    things_.mark(world(), toWindow);
    list.PopClipRect();
    if (debugging.isInThePast()) showPastChoices(toGui(corner));
}

} // namespace clew::editor
