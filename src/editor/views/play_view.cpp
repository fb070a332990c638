#include "editor/views/play_view.h"

#include "editor/views/canvas.h"

#include <SDL3/SDL_events.h>

#include <random>

namespace clew::editor {

PlayView::PlayView(Workspace& workspace, SystemWindow& window, Log& log, Input opening)
    : workspace_(workspace), window_(window), log_(log), console_(workspace.folder), generation_(workspace.generation) {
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

void PlayView::playIn(const std::shared_ptr<const Game>& game, Session::Options options) {
    const bool wasPaused = player_ && isPaused() && log_.failures.empty();
    options.store = &store_;
    const auto keep = [folder = usualFolder(game->content.manifest)](const std::string& name, std::string_view bytes) {
        FolderStore(folder).write(name, bytes);
        return (folder / name).string();
    };
    past_.reset();
    log_.failures.clear();
    player_.emplace(game, Player::Options{.session = std::move(options), .developing = true, .keep = keep}, window_,
        services_, console_);
    player_->paused = wasPaused;
}

void PlayView::goOver(Result<Successor> next) {
    if (!next) {
        log_.failures = {next.problem()};
        return log_.add(oneLineOf(next.problem()), ink::error, next.problem());
    }
    played_.keep(player_->session);
    player_->session.close();
    playIn(next->game, {.save = std::move(next->save), .past = next->goesOn ? player_->session.handOver() : nullptr});
    log_.add(next->notice, ink::dim);
}

void PlayView::replay() {
    leavePast();
    if (workspace_.game) goOver(played_.replay(player_->session, workspace_.game));
}

bool PlayView::follow() {
    if (std::exchange(generation_, workspace_.generation) != workspace_.generation && workspace_.game) {
        leavePast();
        goOver(carryOver(player_->session.world(), workspace_.game));
    }
    player_->runDueTicks();
    if (std::exchange(player_->messages.error, {})) player_->paused = true;
    return !player_->isDone();
}

void PlayView::handle(const SDL_Event& event) {
    const bool isKey = event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_TEXT_INPUT;
    const bool isMouse = event.type == SDL_EVENT_MOUSE_MOTION || event.type == SDL_EVENT_MOUSE_BUTTON_DOWN ||
                         event.type == SDL_EVENT_MOUSE_WHEEL;
    // The editor keeps the keys with Ctrl, F10, and the window's own events. What is let go always reaches the game.
    const bool isOurs = event.type == SDL_EVENT_KEY_DOWN &&
                        ((event.key.mod & SDL_KMOD_CTRL) != 0 || event.key.key == SDLK_F10);
    const bool takesText = event.type != SDL_EVENT_TEXT_INPUT || player_->session.world().play.input.typing;
    if (isKey     ? keysAreFree() && !isOurs && takesText
        : isMouse ? hasPointer() && (SDL_GetModState() & SDL_KMOD_CTRL) == 0
                  : event.type >= SDL_EVENT_KEY_UP)
        player_->handle(event);
}

void PlayView::recall(i64 tick) {
    const Session& session = player_->session;
    player_->paused = true;
    if (tick >= session.world().run.tick) return past_.reset();
    session.recall(past_ ? *past_ : past_.emplace(), tick);
}

void PlayView::leavePast() {
    if (past_) player_->rewind(player_->session.world().run.tick - past_->run.tick);
    past_.reset();
}

void PlayView::togglePause() {
    leavePast();
    player_->paused = !isPaused();
    if (!isPaused()) log_.failures.clear();
}

void PlayView::step(int ticks) {
    const i64 wanted = world().run.tick + ticks;
    if (wanted > player_->session.world().run.tick) player_->tick();
    recall(wanted);
}

void PlayView::run(const std::string& line) {
    leavePast();
    player_->session.offer({{InputEvent::Kind::Console, line}});
    if (isPaused()) player_->tick();
}

void PlayView::showTimeline() {
    if (ImGui::Button(isPaused() ? "Go on" : "Pause", {em(3.6), 0})) togglePause();
    tip("F4. From an earlier tick, what came after it is forgotten.");
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    for (const int ticks : {-1, 1}) {
        ImGui::SameLine();
        if (ImGui::ArrowButton(ticks < 0 ? "back" : "forward", ticks < 0 ? ImGuiDir_Left : ImGuiDir_Right)) step(ticks);
        tip(ticks < 0 ? "One tick back (Shift+F10)" : "One tick (F10)");
    }
    ImGui::PopItemFlag();
    ImGui::SameLine();
    const i64 first = player_->session.earliestTick();
    const i64 last = player_->session.world().run.tick;
    i64 tick = world().run.tick;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##timeline", ImGuiDataType_S64, &tick, &first, &last,
            fmt::format("tick {}   {:.2f} s", tick, toSeconds(tick)).c_str(),
            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
        recall(tick);
}

void PlayView::show() {
    showTimeline();
    const Manifest& manifest = world().game->content.manifest;
    const Vec2 corner = fromGui(ImGui::GetCursorScreenPos());
    const ImVec2 room{
        std::max(ImGui::GetContentRegionAvail().x, 16.0F), std::max(ImGui::GetContentRegionAvail().y, 16.0F)};
    ImGui::InvisibleButton("game", room);
    isHovered_ = ImGui::IsItemHovered();
    Rect area = viewportFor(manifest, static_cast<int>(room.x), static_cast<int>(room.y));
    area.x += corner.x;
    area.y += corner.y;
    const Transform toWindow = Transform::placing(
        {area.x, area.y}, 0, {area.w / manifest.width, area.h / manifest.height});
    if ((isPaused() || ImGui::GetIO().KeyCtrl) && ImGui::IsItemClicked())
        inspector_.pick(world(), toWindow.inverse()(fromGui(ImGui::GetMousePos())));

    View& view = *player_->view;
    player_->paint(world(), area);
    view.renderer.render(view.list);
    for (const Diagnostic& error : std::exchange(view.renderer.errors, {}))
        log_.add(oneLineOf(error), ink::error, error);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(toGui(corner), toGui(corner) + room, ink::well);
    list.PushClipRect(toGui({area.x, area.y}), toGui({area.right(), area.bottom()}), true);
    showTexture(view.renderer.texture(std::fmod(area.w, view.list.width) != 0), area);
    inspector_.mark(world(), toWindow);
    list.PopClipRect();
}

} // namespace clew::editor
