#include "editor/views/script_pane.h"

#include "core/strings.h"

#include <imgui_internal.h>

namespace clew::editor {
namespace {

/// For each Phrase::Sort.
constexpr std::array<ImU32, 6> phraseInks = {ink::text, IM_COL32(125, 136, 158, 255), IM_COL32(200, 150, 255, 255),
    IM_COL32(150, 214, 140, 255), IM_COL32(250, 180, 110, 255), IM_COL32(120, 190, 255, 255)};

float gutterWidth() { return em(3.4); }

} // namespace

void ScriptPane::recolour() {
    if (coloured_ == text_) return;
    coloured_ = text_;
    phrases_ = luawe::isScriptFile(path) ? colourLuawe(text_)
               : path.ends_with(".mwl")  ? colourMwl(text_)
                                         : std::vector<Phrase>(1);
}

size_t ScriptPane::offsetOf(u32 line, u32 column) const {
    const std::string& text = workspace_.documents.text(path);
    size_t at = 0;
    for (u32 i = 1; i < line && text.find('\n', at) != std::string::npos; ++i) at = text.find('\n', at) + 1;
    for (u32 i = 1; i < column && at < text.size() && text[at] != '\n'; ++i) decodeUtf8(text, at);
    return at;
}

void ScriptPane::find(bool replaces) {
    const size_t begin = std::min(selection_.begin, text_.size());
    find_.open(replaces, hadKeyboard_ ? text_.substr(begin, selection_.end - selection_.begin) : "", begin);
}

bool ScriptPane::takesBreakpoints() const { return luawe::isScriptFile(path) || path.ends_with(".yarn"); }

void ScriptPane::toggleBreakpoint() {
    const auto line = static_cast<u32>(std::ranges::count(std::string_view(text_).substr(0, cursor_), '\n') + 1);
    if (takesBreakpoints()) workspace_.breakpoints.toggle(path, line);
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

void ScriptPane::update(ImGuiInputTextCallbackData& data) {
    if (std::exchange(isStale_, false)) {
        const int cursor = data.CursorPos;
        data.DeleteChars(0, data.BufTextLen);
        data.InsertChars(0, workspace_.documents.text(path).c_str());
        data.CursorPos = data.SelectionStart = data.SelectionEnd = std::min(cursor, data.BufTextLen);
    } else if (data.EventFlag == ImGuiInputTextFlags_CallbackEdit) {
        indent(data);
    }
    if (const std::optional<Search::Match> part = std::exchange(wanted_, {})) {
        data.SelectionStart = static_cast<int>(std::min<size_t>(part->begin, data.BufTextLen));
        data.CursorPos = data.SelectionEnd = static_cast<int>(std::min<size_t>(part->end, data.BufTextLen));
    }
    cursor_ = data.CursorPos;
    const auto [from, to] = std::minmax(data.SelectionStart, data.SelectionEnd);
    selection_ = from == to ? Search::Match{cursor_, cursor_}
                            : Search::Match{static_cast<size_t>(from), static_cast<size_t>(to)};
}

void ScriptPane::drawRow(ImDrawList& list, const ShownText::Row& row) const {
    const size_t end = row.begin + row.line.size();
    const std::span<const Search::Match> matches = find_.matches();
    for (auto match = std::ranges::lower_bound(matches, row.begin, {}, &Search::Match::begin);
        match != matches.end() && match->begin < end; ++match)
        row.line.highlight(list, row.pen, ink::faded(ink::warning, &*match == find_.current() ? 130 : 45),
            match->begin - row.begin, match->end - row.begin);
    auto next = std::ranges::upper_bound(phrases_, row.begin, {}, &Phrase::begin);
    for (size_t at = row.begin; at < end; ++next) {
        const size_t to = next == phrases_.end() ? end : std::min(end, next->begin);
        row.line.draw(list, row.pen, phraseInks[next[-1].sort], at - row.begin, to - row.begin);
        at = to;
        if (next == phrases_.end()) break;
    }
}

void ScriptPane::drawProblem(const ShownText& shown, const ShownText::Row& row, const Diagnostic& problem) const {
    ImDrawList& list = shown.list;
    const float left = shown.topLeft.x;
    const float right = shown.bottomRight.x;
    const std::string_view words = std::string_view(text_).substr(row.begin, row.line.size());
    size_t begin = 0;
    for (u32 i = 1; i < problem.column && begin < words.size(); ++i) decodeUtf8(words, begin);
    size_t end = begin;
    while (end < words.size() && isWordCharacter(words[end])) ++end;
    list.AddRectFilled({left, row.pen.y}, {right, row.pen.y + em(1)}, ink::faded(ink::error, 40));
    row.line.highlight(list, row.pen, ink::error, begin, std::max(end, begin + 1), em(1) - 2);

    // Its message goes after the line if there is room, and otherwise under it.
    const float lineEnd = row.pen.x + row.line.width + em(1.5);
    const bool fits = lineEnd + TextLine(problem.message).width < right;
    ImVec2 pen = fits ? ImVec2(lineEnd, row.pen.y) : ImVec2(left + em(1), row.pen.y + em(1.25));
    for (const TextLine& line : TextLine::wrapped(problem.message, fits ? 2 * right : right - pen.x - em(1))) {
        if (!fits)
            list.AddRectFilled(pen - ImVec2(4, 0), pen + ImVec2(line.width + 4, em(1)), IM_COL32(70, 32, 42, 235));
        line.draw(list, pen, ink::error);
        pen.y += em(1);
    }
}

void ScriptPane::drawGutter(const ShownText& shown, const Marks& marks) {
    ImDrawList& list = shown.list;
    const ImRect gutter({shown.topLeft.x - gutterWidth(), shown.topLeft.y}, {shown.topLeft.x, shown.bottomRight.y});
    const ImVec2 pointer = ImGui::GetMousePos();
    const bool isPointed = takesBreakpoints() &&
                           ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                           gutter.Contains(pointer);
    list.PushClipRect(gutter.Min, gutter.Max);
    for (const ShownText::Row& row : shown.rows) {
        const auto line = static_cast<u32>(row.number + 1);
        const std::string number = fmt::format("{}", line);
        list.AddText({gutter.Max.x - TextLine(number).width - em(0.4), row.pen.y},
            line == marks.stoppedLine ? ink::warning : ink::faded(ink::dim, 170), number.c_str());
        if (isPointed && pointer.y >= row.pen.y && pointer.y < row.pen.y + em(1)) pointedLine_ = line;

        const ImVec2 middle{gutter.Min.x + em(0.5), row.pen.y + em(0.5)};
        const Breakpoints::Point* point = workspace_.breakpoints.find(path, line);
        if (point && marks.troubles.contains(line))
            list.AddCircle(middle, em(0.32), ink::dim, 0, 2);
        else if (point || line == pointedLine_)
            list.AddCircleFilled(middle, em(point && !point->message.empty() ? 0.45 : 0.36),
                ink::faded(ink::error, point ? 255 : 70), point && !point->message.empty() ? 4 : 0);
        if (point && !(point->condition.empty() && point->count.empty()))
            list.AddRectFilled(middle - ImVec2(em(0.2), 1), middle + ImVec2(em(0.2), 1), ink::well);
        if (line == marks.stoppedLine)
            list.AddTriangleFilled(middle + ImVec2(em(-0.15), em(-0.35)), middle + ImVec2(em(0.5), 0),
                middle + ImVec2(em(-0.15), em(0.35)), marks.isCaller ? ink::accent : ink::warning);
    }
    list.PopClipRect();
}

void ScriptPane::draw(const ShownText& shown, const Marks& marks) {
    recolour();
    for (const ShownText::Row& row : shown.rows) {
        if (row.number + 1 == marks.stoppedLine)
            shown.list.AddRectFilled({shown.topLeft.x, row.pen.y}, {shown.bottomRight.x, row.pen.y + em(1)},
                ink::faded(marks.isCaller ? ink::accent : ink::warning, 50));
        drawRow(shown.list, row);
    }
    for (const Diagnostics* problems : {&std::as_const(workspace_.problems), &marks.failures}) {
        for (const Diagnostic& problem : *problems) {
            const auto row = std::ranges::find(shown.rows, size_t{problem.line} - 1, &ShownText::Row::number);
            if (problem.file == path && row != shown.rows.end()) drawProblem(shown, *row, problem);
        }
    }
    drawGutter(shown, marks);
    if (marks.valueOf && ImGui::IsItemHovered(ImGuiHoveredFlags_Stationary)) notePointedName(shown);
}

void ScriptPane::notePointedName(const ShownText& shown) {
    const ImVec2 pointer = ImGui::GetMousePos();
    for (const auto& [number, begin, pen, line] : shown.rows) {
        if (pointer.y < pen.y || pointer.y >= pen.y + em(1) || pointer.x > pen.x + line.width) continue;
        size_t from = begin + line.offsetAt(pointer.x - pen.x);
        size_t to = from;
        while (from > begin && (isWordCharacter(text_[from - 1]) || text_[from - 1] == '.' || text_[from - 1] == '$'))
            --from;
        while (to < text_.size() && isWordCharacter(text_[to])) ++to;
        pointedName_ = text_.substr(from, to - from);
    }
}

void ScriptPane::showTips(const Marks& marks) {
    std::string text = pointedName_.empty() ? "" : marks.valueOf(pointedName_);
    if (const Breakpoints::Point* point = workspace_.breakpoints.find(path, pointedLine_)) {
        text = "A click removes this breakpoint, and the right button changes it.";
        for (const auto& [label, value] :
            {std::pair{"Condition", point->condition}, {"Hit count", point->count}, {"Log message", point->message}})
            text += value.empty() ? "" : fmt::format("\n{}: {}", label, value);
        if (marks.troubles.contains(pointedLine_)) text += "\nIt does nothing: " + marks.troubles.at(pointedLine_);
    }
    if (!text.empty()) showTip(text);
}

void ScriptPane::showBreakpointMenu() {
    Breakpoints& breakpoints = workspace_.breakpoints;
    if (pointedLine_ > 0 && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) breakpoints.toggle(path, pointedLine_);
    if (pointedLine_ > 0 && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        const Breakpoints::Point* point = breakpoints.find(path, pointedLine_);
        edited_ = point ? *point : Breakpoints::Point{pointedLine_};
        ImGui::OpenPopup("breakpoint");
        ImGui::SetNextWindowPos(ImGui::GetMousePos() + ImVec2(0, em(0.8)));
    }
    if (!ImGui::BeginPopup("breakpoint")) return;
    heading(fmt::format("Breakpoint on line {}", edited_.line));
    bool isEntered = false;
    const auto field = [&](const char* label, std::string& text, const char* hint) {
        ImGui::AlignTextToFramePadding();
        write(label + 2, ink::dim);
        ImGui::SameLine(em(6));
        ImGui::SetNextItemWidth(em(17));
        isEntered |= editText(label, text, {.flags = ImGuiInputTextFlags_EnterReturnsTrue, .hint = hint});
    };
    if (ImGui::IsWindowAppearing()) enterText("##Condition");
    field("##Condition", edited_.condition, "Stop only if this is true: lives < 2");
    field("##Hit count", edited_.count, "Stop only at that hit: 5, >= 5 or % 5");
    field("##Log message", edited_.message, "Print, and do not stop: x is {x}");
    if (toggle("Set", true) || isEntered) {
        breakpoints.set(path, edited_);
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    if (breakpoints.find(path, edited_.line) && ImGui::Button("Remove")) {
        breakpoints.toggle(path, edited_.line);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

bool ScriptPane::show(const Marks& marks) {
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
    const FindBar::Wishes wishes = find_.show(
        documents, path, hadKeyboard_ ? std::optional(selection_.begin) : std::nullopt);
    if (wishes.select) wanted_ = wishes.select;
    if (wishes.reveal) revealed_ = wishes.reveal->begin;

    ImGui::PushID(path.c_str());
    const bool isActive = ImGui::GetActiveID() == ImGui::GetID("##text");
    if (text_ != documents.text(path)) {
        text_ = documents.text(path);
        isStale_ = isActive;
    }
    pushFont(Typeface::Code);
    ImGui::SetCursorScreenPos(ImGui::GetCursorScreenPos() + ImVec2(gutterWidth(), 0));
    if (wanted_ && !isActive) enterText("##text");
    pointedLine_ = 0;
    pointedName_.clear();
    const bool hasChanged = editText("##text", text_,
        {.flags = ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoUndoRedo | ImGuiInputTextFlags_CallbackEdit,
            .size = ImGui::GetContentRegionAvail(),
            .reveal = wanted_ ? std::optional(wanted_->begin) : std::exchange(revealed_, {}),
            .update = [this](ImGuiInputTextCallbackData& data) { update(data); },
            .draw = [&](const ShownText& shown) { draw(shown, marks); }});
    if (hasChanged) documents.edit(path, text_, "typing");
    hadKeyboard_ = ImGui::IsItemActive();
    // Each line, and each place that the cursor is taken to, is undone by itself.
    if (ImGui::IsItemClicked() || pressed(ImGuiKey_Enter) || pressed(ImGuiKey_UpArrow) || pressed(ImGuiKey_DownArrow))
        documents.endRun();
    ImGui::PopFont();
    showTips(marks);
    showBreakpointMenu();
    ImGui::PopID();
    return staysOpen;
}

} // namespace clew::editor
