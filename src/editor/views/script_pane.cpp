#include "editor/views/script_pane.h"

#include "core/strings.h"

#include <imgui_internal.h>

namespace clew::editor {
namespace {

/// For each Phrase::Sort.
constexpr std::array<ImU32, 6> phraseInks = {ink::text, IM_COL32(125, 136, 158, 255), IM_COL32(200, 150, 255, 255),
    IM_COL32(150, 214, 140, 255), IM_COL32(250, 180, 110, 255), IM_COL32(120, 190, 255, 255)};

float widthOf(std::string_view text) {
    return ImGui::GetFont()->CalcTextSizeA(em(1), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

} // namespace

void ScriptPane::recolour() {
    if (coloured_ == text_) return;
    coloured_ = text_;
    phrases_ = luawe::isScriptFile(path) ? colourLuawe(text_)
               : path.ends_with(".mwl")  ? colourMwl(text_)
                                         : std::vector<Phrase>(1);
    lineStarts_ = {0};
    for (size_t at = 0; (at = text_.find('\n', at)) != std::string::npos;) lineStarts_.push_back(++at);
}

size_t ScriptPane::offsetOf(u32 line, u32 column) const {
    size_t at = lineStarts_[std::clamp<size_t>(line, 1, lineStarts_.size()) - 1];
    for (u32 i = 1; i < column && at < text_.size() && text_[at] != '\n'; ++i) decodeUtf8(text_, at);
    return at;
}

ImVec2 ScriptPane::placeOf(size_t offset) const {
    const auto line = std::ranges::upper_bound(lineStarts_, offset) - 1;
    return {widthOf(std::string_view(text_).substr(*line, offset - *line)),
        em(static_cast<double>(line - lineStarts_.begin()))};
}

void ScriptPane::goToLine(u32 line, u32 column) {
    const std::string shown = std::exchange(text_, workspace_.documents.text(path));
    recolour();
    wanted_ = offsetOf(line, column);
    text_ = shown;
}

/// A tab becomes spaces, and a new line begins under the last.
void ScriptPane::indent(ImGuiInputTextCallbackData& data) const {
    const std::string_view before(data.Buf, data.CursorPos);
    if (before.ends_with('\t') && ImGui::IsKeyDown(ImGuiKey_Tab)) {
        data.DeleteChars(data.CursorPos - 1, 1);
        data.InsertChars(data.CursorPos, path.ends_with(".mwl") ? "  " : "    ");
    } else if (before.ends_with('\n') &&
               (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter))) {
        const std::string_view line = before.substr(before.substr(0, before.size() - 1).rfind('\n') + 1);
        data.InsertChars(data.CursorPos, std::string(line.substr(0, line.find_first_not_of(" \t"))).c_str());
    }
}

int ScriptPane::update(ImGuiInputTextCallbackData& data) {
    if (std::exchange(isStale_, false)) {
        const int cursor = data.CursorPos;
        data.DeleteChars(0, data.BufTextLen);
        data.InsertChars(0, workspace_.documents.text(path).c_str());
        data.CursorPos = data.SelectionStart = data.SelectionEnd = std::min(cursor, data.BufTextLen);
    } else if (data.EventFlag == ImGuiInputTextFlags_CallbackEdit) {
        indent(data);
    }
    if (const std::optional<size_t> offset = std::exchange(wanted_, {})) {
        data.CursorPos = data.SelectionStart = data.SelectionEnd = static_cast<int>(
            std::min<size_t>(*offset, data.BufTextLen));
        ImGui::GetCurrentContext()->InputTextState.CursorFollow = true;
    }
    cursor_ = data.CursorPos;
    return 0;
}

void ScriptPane::drawLine(ImDrawList& list, ImVec2 pen, size_t line) const {
    const size_t end = line + 1 < lineStarts_.size() ? lineStarts_[line + 1] - 1 : text_.size();
    auto next = std::ranges::upper_bound(phrases_, lineStarts_[line], {}, &Phrase::begin);
    for (size_t at = lineStarts_[line]; at < end; ++next) {
        const std::string_view piece = std::string_view(text_).substr(
            at, (next == phrases_.end() ? end : std::min(end, next->begin)) - at);
        list.AddText(pen, phraseInks[next[-1].sort], piece.data(), piece.data() + piece.size());
        pen.x += widthOf(piece);
        at += piece.size();
        if (next == phrases_.end()) break;
    }
}

void ScriptPane::drawProblem(
    ImDrawList& list, ImVec2 corner, float left, float right, const Diagnostic& problem) const {
    const size_t offset = offsetOf(problem.line, problem.column);
    size_t end = offset;
    while (end < text_.size() && isWordCharacter(text_[end])) ++end;
    const ImVec2 at = corner + placeOf(offset);
    list.AddRectFilled({left, at.y}, {right, at.y + em(1)}, ink::faded(ink::error, 40));
    list.AddRectFilled(
        {at.x, at.y + em(1) - 2}, {std::max(corner.x + placeOf(end).x, at.x + em(0.5)), at.y + em(1)}, ink::error);

    // Its message goes after the line if there is room, and otherwise under it.
    const float lineEnd = corner.x + placeOf(offsetOf(problem.line, ~0U)).x + em(1.5);
    const bool fits = lineEnd + widthOf(problem.message) < right;
    const ImVec2 pen = fits ? ImVec2(lineEnd, at.y) : ImVec2(left + em(1), at.y + em(1.25));
    const float wrap = right - pen.x - em(1);
    if (!fits)
        list.AddRectFilled(pen - ImVec2(4, 2),
            pen + ImGui::CalcTextSize(problem.message.c_str(), nullptr, false, wrap) + ImVec2(4, 2),
            IM_COL32(70, 32, 42, 235), 3);
    list.AddText(nullptr, 0, pen, ink::error, problem.message.c_str(), nullptr, fits ? 0 : wrap);
}

bool ScriptPane::show(const Diagnostics& failures) {
    Documents& documents = workspace_.documents;
    ImGui::AlignTextToFramePadding();
    heading(path);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    const bool staysOpen = !ImGui::Button("×") && documents.exists(path);
    if (!documents.trouble(path).empty()) {
        writeWrapped(documents.trouble(path), ink::error);
        return staysOpen;
    }

    ImGui::PushID(path.c_str());
    const ImGuiID id = ImGui::GetID("##text");
    const bool wasActive = ImGui::GetActiveID() == id;
    if (text_ != documents.text(path)) {
        text_ = documents.text(path);
        isStale_ = wasActive;
    }
    pushFont(Typeface::Code);
    const float gutter = em(2.4);
    const ImVec2 frame = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(frame + ImVec2(gutter, 0));
    if (wanted_ && !wasActive) enterText("##text");
    ImGui::PushStyleColor(ImGuiCol_Text, 0);
    const bool hasChanged = ImGui::InputTextMultiline(
        "##text", &text_, ImGui::GetContentRegionAvail(),
        ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_CallbackAlways |
            ImGuiInputTextFlags_CallbackEdit,
        [](ImGuiInputTextCallbackData* data) { return static_cast<ScriptPane*>(data->UserData)->update(*data); }, this);
    ImGui::PopStyleColor();
    if (hasChanged) documents.edit(path, text_, "typing");
    // Each line, and each place that the cursor is taken to, is undone by itself.
    if (ImGui::IsItemClicked() || pressed(ImGuiKey_Enter) || pressed(ImGuiKey_UpArrow) || pressed(ImGuiKey_DownArrow))
        documents.endRun();
    recolour();

    const ImGuiWindow& inner = *ImGui::GetCurrentWindow()->DC.ChildWindows.back();
    const ImGuiInputTextState* state = ImGui::GetActiveID() == id ? ImGui::GetInputTextState(id) : nullptr;
    const ImRect box = inner.InnerRect;
    const ImVec2 corner = box.Min + ImGui::GetStyle().FramePadding -
                          ImVec2(state ? state->Scroll.x : 0, inner.Scroll.y);
    ImDrawList& list = *inner.DrawList;
    const auto first = static_cast<size_t>(std::max(0.0F, (box.Min.y - corner.y) / em(1)));
    const size_t last = std::min(lineStarts_.size(), first + static_cast<size_t>(box.GetHeight() / em(1)) + 2);
    const auto topOf = [&](size_t line) { return corner.y + em(static_cast<double>(line)); };
    list.PushClipRect({frame.x, box.Min.y}, box.Max);
    for (size_t line = first; line < last; ++line) {
        const std::string number = fmt::format("{}", line + 1);
        list.AddText({box.Min.x - widthOf(number) - em(0.4), topOf(line)}, ink::faded(ink::dim, 170), number.c_str());
    }
    list.PushClipRect(box.Min, box.Max);
    for (size_t line = first; line < last; ++line) drawLine(list, {corner.x, topOf(line)}, line);
    for (const Diagnostics* problems : {&std::as_const(workspace_.problems), &failures}) {
        for (const Diagnostic& problem : *problems) {
            if (problem.file == path && problem.line > 0) drawProblem(list, corner, box.Min.x, box.Max.x, problem);
        }
    }
    if (state && (state->CursorAnim <= 0 || std::fmod(state->CursorAnim, 1.2F) < 0.8F)) {
        const ImVec2 at = corner + placeOf(std::min(cursor_, text_.size()));
        list.AddRectFilled(at, at + ImVec2(2, em(1)), ink::accent);
    }
    list.PopClipRect();
    list.PopClipRect();
    ImGui::PopFont();
    ImGui::PopID();
    return staysOpen;
}

} // namespace clew::editor
