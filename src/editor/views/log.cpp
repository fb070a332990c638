#include "editor/views/log.h"

#include "core/strings.h"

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

void Log::tick(const World& /*world*/, const Requests& requests, Input& /*next*/) {
    for (const std::string_view line : splitWords(requests.printed, "\n"))
        add(std::string(line), line.starts_with("error: ") ? ink::error : ink::text);
    for (const std::string& notice : requests.notices) add(notice, ink::dim);
    for (const Diagnostic& warning : requests.warnings) add(oneLineOf(warning), ink::warning, warning);
    for (const Diagnostic& error : requests.errors) add(oneLineOf(error), ink::error, error);
    if (!requests.errors.empty()) failures = requests.errors;
}

int Log::recall(ImGuiInputTextCallbackData& data) {
    recalled_ = data.EventKey == ImGuiKey_UpArrow ? std::max<size_t>(recalled_, 1) - 1
                                                  : std::min(recalled_ + 1, history_.size());
    data.DeleteChars(0, data.BufTextLen);
    if (recalled_ < history_.size()) data.InsertChars(0, history_[recalled_].c_str());
    return 0;
}

Log::Wishes Log::show(bool isPlaying) {
    Wishes wishes;
    pushFont(Typeface::Code);
    ImGui::BeginChild("lines", {0, -ImGui::GetFrameHeightWithSpacing()});
    const bool wasAtEnd = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - em(3);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(lines_.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            if (row(lines_[i].text, false, lines_[i].color)) wishes.place = lines_[i].place;
            if (lines_[i].text.size() > 80) tip(lines_[i].text);
            ImGui::PopID();
        }
    }
    if (std::exchange(hasGrown_, false) && wasAtEnd) ImGui::SetScrollHereY(1);
    ImGui::EndChild();

    ImGui::BeginDisabled(!isPlaying);
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(wantsKeyboard_, false)) enterText("##line");
    if (ImGui::InputTextWithHint(
            "##line",
            isPlaying ? "Luawe, to run in the game (Ctrl+K)" : "While the game plays, Luawe can be run in it here",
            &typed_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory,
            [](ImGuiInputTextCallbackData* data) { return static_cast<Log*>(data->UserData)->recall(*data); }, this) &&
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
