#include "editor/views/log.h"

#include "core/strings.h"
#include "editor/text_field.h"

namespace clew::editor {
namespace {

constexpr size_t lineLimit = 2000;

} // namespace

std::string oneLineOf(const Diagnostic& problem) {
    if (problem.file.empty()) return problem.message;
    return fmt::format(
        "{}{}: {}", problem.file, problem.line > 0 ? fmt::format(":{}", problem.line) : "", problem.message);
}

void Log::add(std::string text, ImU32 color, std::optional<Diagnostic> place) {
    if (lines_.size() == lineLimit) lines_.pop_front();
    lines_.push_back({std::move(text), color, std::move(place)});
    hasGrown_ = true;
}

void Log::attempt(const std::function<void()>& deed) {
    if (const std::optional<std::string> why = errorOf(deed)) add("error: " + *why, ink::error);
}

void Log::tick(const World& /*world*/, const Requests& requests, Input& /*next*/) {
    for (const std::string& notice : requests.notices) add(notice, ink::dim);
    for (const Diagnostic& warning : requests.warnings) add(oneLineOf(warning), ink::warning, warning);
    for (const Diagnostic& error : requests.errors) add(oneLineOf(error), ink::error, error);
}

void Log::recall(ImGuiInputTextCallbackData& data) {
    if (data.EventFlag != ImGuiInputTextFlags_CallbackHistory) return;
    recalled_ = data.EventKey == ImGuiKey_UpArrow ? std::max<size_t>(recalled_, 1) - 1
                                                  : std::min(recalled_ + 1, history_.size());
    data.DeleteChars(0, data.BufTextLen);
    if (recalled_ < history_.size()) data.InsertChars(0, history_[recalled_].c_str());
}

std::optional<Diagnostic> Log::showLines(float height) {
    std::optional<Diagnostic> clicked;
    pushFont(Typeface::Code);
    ImGui::BeginChild("lines", {0, height});
    const bool wasAtEnd = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - em(3);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(lines_.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (row(lines_[i].text, false, lines_[i].color)) clicked = lines_[i].place;
            if (lines_[i].text.size() > 80) tip(lines_[i].text);
            ImGui::PopID();
        }
    }
    if (std::exchange(hasGrown_, false) && wasAtEnd) ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    ImGui::PopFont();
    return clicked;
}

Log::Wishes Log::show(bool isPlaying) {
    Wishes wishes{showLines(-ImGui::GetFrameHeightWithSpacing())};
    pushFont(Typeface::Code);
    ImGui::BeginDisabled(!isPlaying);
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(wantsKeyboard_, false)) enterText("##line");
    if (editText("##line", typed_,
            {.flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory,
                .hint = isPlaying ? "Luawe, to run in the game (Ctrl+K)"
                                  : "While the game plays, Luawe can be run in it here",
                .update = [this](ImGuiInputTextCallbackData& data) { recall(data); }}) &&
        !trim(typed_).empty()) {
        add("> " + typed_, ink::accent);
        wishes.line = history_.emplace_back(std::exchange(typed_, {}));
        recalled_ = history_.size();
        enterText("##line");
    }
    ImGui::EndDisabled();
    if (!isPlaying && ImGui::IsItemActive()) leaveText();
    ImGui::PopFont();
    return wishes;
}

} // namespace clew::editor
