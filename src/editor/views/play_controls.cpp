#include "editor/views/play_view.h"

namespace clew::editor {

/// Something that a menu item, a key and perhaps a button do.
struct PlayView::Control {
    const char* label;
    const char* button;
    const char* keys;
    ImGuiKeyChord chord;
    bool repeats;
    void (*act)(PlayView& view);
};

std::span<const PlayView::Control> PlayView::controls() {
    using Stride = Debugging::Stride;
    constexpr auto forward = Debugging::Direction::Forward;
    constexpr auto backward = Debugging::Direction::Backward;
    constexpr ImGuiKeyChord shift = ImGuiMod_Shift;
    constexpr ImGuiKeyChord control = ImGuiMod_Ctrl;
    static constexpr auto all = std::to_array<Control>({
        {"Pause, or continue", nullptr, "F4", ImGuiKey_F4, false, [](PlayView& view) { view.togglePause(); }},
        {"Step over", "Over", "F10", ImGuiKey_F10, true,
            [](PlayView& view) { view.debugging.stride(Stride::Over, forward); }},
        {"Step in", "In", "F11", ImGuiKey_F11, true,
            [](PlayView& view) { view.debugging.stride(Stride::In, forward); }},
        {"Step out", "Out", "Shift+F11", shift | ImGuiKey_F11, true,
            [](PlayView& view) { view.debugging.stride(Stride::Out, forward); }},
        {"Step back", "Back", "Shift+F10", shift | ImGuiKey_F10, true,
            [](PlayView& view) { view.debugging.stride(Stride::Over, backward); }},
        {"Continue back to the last breakpoint", "Continue back", "Shift+F4", shift | ImGuiKey_F4, false,
            [](PlayView& view) { view.debugging.resume(backward); }},
        {"One tick", nullptr, "Ctrl+F10", control | ImGuiKey_F10, true, [](PlayView& view) { view.stepTick(1); }},
        {"One tick back", nullptr, "Ctrl+Shift+F10", control | shift | ImGuiKey_F10, true,
            [](PlayView& view) { view.stepTick(-1); }},
        {"Play on from here, and forget the later ticks", nullptr, "Ctrl+F5", control | ImGuiKey_F5, false,
            [](PlayView& view) { view.branch(); }},
        {"Play this run again, on the new code", nullptr, "F8", ImGuiKey_F8, false,
            [](PlayView& view) { view.replay(); }},
    });
    return all;
}

void PlayView::takeKeys() {
    for (const Control& each : controls()) {
        if (pressed(each.chord, each.repeats)) log_.attempt([&] { each.act(*this); });
    }
    if (pressed(ImGuiKey_F5) && debugging.isStopped()) togglePause();
}

void PlayView::showMenu(PlayView* view) {
    for (const Control& each : controls()) {
        if (ImGui::MenuItem(each.label, each.keys, false, view != nullptr))
            view->log_.attempt([&] { each.act(*view); });
    }
}

void PlayView::showTimeline() {
    debug::Debugger& debugger = debugging.debugger;
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    for (const int way : {-1, 1}) {
        if (ImGui::ArrowButton(way < 0 ? "back" : "forward", way < 0 ? ImGuiDir_Left : ImGuiDir_Right)) stepTick(way);
        tip(way < 0 ? "One tick back (Ctrl+Shift+F10)" : "One tick (Ctrl+F10)");
        ImGui::SameLine();
    }
    ImGui::PopItemFlag();
    const bool isEmpty = debugger.timeline().isEmpty();
    const i64 first = isEmpty ? 0 : debugger.timeline().first();
    const i64 last = isEmpty ? 0 : debugger.timeline().end() - 1;
    i64 tick = debugger.picture() && debugger.snapshot() ? debugger.snapshot()->moment.tick : last;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##timeline", ImGuiDataType_S64, &tick, &first, &last,
            fmt::format("tick {}   {:.2f} s", tick, toSeconds(tick)).c_str(),
            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat) &&
        !isEmpty)
        debugger.goTo(tick);
}

void PlayView::showControls() {
    if (ImGui::Button(debugging.isStopped() ? "Continue###go" : "Pause###go", {em(4.2), 0})) togglePause();
    tip(debugging.isInThePast() ? "F5. The same input is played again, up to a breakpoint or the present." : "F4");
    for (const Control& each : controls()) {
        if (!each.button) continue;
        ImGui::SameLine();
        if (ImGui::Button(each.button)) log_.attempt([&] { each.act(*this); });
        tip(fmt::format("{} ({})", each.label, each.keys));
    }
    if (ImGui::GetContentRegionAvail().x > em(32)) ImGui::SameLine(0, em(1));
    showTimeline();
}

void PlayView::showPastChoices(ImVec2 corner) {
    ImGui::SetCursorScreenPos(corner + ImVec2(em(0.3), em(0.3)));
    if (ImGui::Button("Play on from here")) log_.attempt([&] { branch(); });
    tip("Ctrl+F5. The game takes new input from this tick on, and the later ticks are forgotten.");
    if (hasEditsWaiting()) {
        ImGui::SameLine();
        if (ImGui::Button("Apply the edits here")) wantsEdits_ = true;
        tip("This tick runs again in the new code, and the later ticks are forgotten. Otherwise the edits wait for the "
            "present.");
    }
}

} // namespace clew::editor
