#include "editor/text_field.h"

#include "core/strings.h"

#include <imgui_internal.h>

namespace clew::editor {
namespace {

/// One field, for one frame.
class TextField {
public:
    TextField(const char* label, const FieldOptions& options)
        : label_(label), options_(options), id_(ImGui::GetID(label)),
          scroll_(ImGui::GetStateStorage()->GetFloat(scrollKey())) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        box_ = {corner, corner + ImVec2(ImGui::CalcItemWidth(), ImGui::GetFrameHeight())};
        if (const ImGuiInputTextState* before = state()) {
            cursorBefore_ = before->GetCursorPos();
            hadSelection_ = before->HasSelection();
        }
    }

    bool edit(std::string& text) {
        const ImGuiInputTextFlags flags = options_.flags | ImGuiInputTextFlags_CallbackAlways;
        const auto callback = [](ImGuiInputTextCallbackData* data) {
            static_cast<TextField*>(data->UserData)->update(*data);
            return 0;
        };
        const int windows = ImGui::GetCurrentWindow()->DC.ChildWindows.Size;
        for (const ImGuiCol part : {ImGuiCol_Text, ImGuiCol_TextSelectedBg, ImGuiCol_InputTextCursor})
            ImGui::PushStyleColor(part, 0);
        const bool result = options_.size
                                ? ImGui::InputTextMultiline(label_, &text, *options_.size, flags, callback, this)
                                : ImGui::InputTextWithHint(label_, options_.hint, &text, flags, callback, this);
        ImGui::PopStyleColor(3);
        if (!ImGui::IsItemVisible()) return result;
        if (const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
            children.Size > windows)
            inner_ = children.back();
        scroll(text);
        draw(text);
        return result;
    }

private:
    [[nodiscard]] ImGuiID scrollKey() const { return ImHashStr("scroll", 0, id_); }
    [[nodiscard]] ImGuiInputTextState* state() const {
        return ImGui::GetActiveID() == id_ ? ImGui::GetInputTextState(id_) : nullptr;
    }
    [[nodiscard]] ImRect box() const { return inner_ ? inner_->InnerRect : box_; }
    [[nodiscard]] float top() const {
        return box().Min.y + ImGui::GetStyle().FramePadding.y - (inner_ ? inner_->Scroll.y : 0);
    }
    static size_t lineStart(std::string_view text, size_t offset) { return text.substr(0, offset).rfind('\n') + 1; }
    [[nodiscard]] TextLine lineFrom(std::string_view text, size_t begin) const {
        return TextLine(text.substr(begin, text.find('\n', begin) - begin), options_.isRightToLeft);
    }
    [[nodiscard]] float leftOf(const TextLine& line) const {
        const float margin = ImGui::GetStyle().FramePadding.x;
        return std::floor((line.isRightToLeft ? box().Max.x - margin - line.width : box().Min.x + margin) - scroll_);
    }

    [[nodiscard]] size_t offsetUnderPointer(std::string_view text) const {
        const ImVec2 pointer = ImGui::GetMousePos();
        size_t begin = 0;
        for (auto rows = static_cast<i64>((pointer.y - top()) / em(1)); rows > 0; --rows) {
            if (text.find('\n', begin) == std::string_view::npos) return text.size();
            begin = text.find('\n', begin) + 1;
        }
        const TextLine line = lineFrom(text, begin);
        return begin + line.offsetAt(pointer.x - leftOf(line));
    }

    void followPointer(ImGuiInputTextCallbackData& data) const {
        const ImGuiIO& io = ImGui::GetIO();
        const bool moves = io.MouseClicked[0] || (io.MouseDown[0] && io.MouseDelta != ImVec2());
        if (!moves || io.MouseClickedLastCount[0] > 2 || !box().Contains(io.MouseClickedPos[0])) return;
        const std::string_view text(data.Buf, data.BufTextLen);
        size_t from = offsetUnderPointer(text);
        size_t to = from;
        if (io.MouseClickedCount[0] == 2) {
            const auto isInWord = [&](size_t at) { return isWordCharacter(text[at]) || (text[at] & 0x80) != 0; };
            while (from > 0 && isInWord(from - 1)) --from;
            while (to < text.size() && isInWord(to)) ++to;
        }
        if (io.MouseClicked[0] && !io.KeyShift) data.SelectionStart = static_cast<int>(from);
        data.CursorPos = data.SelectionEnd = static_cast<int>(to);
    }

    void followArrows(ImGuiInputTextCallbackData& data) const {
        const ImGuiIO& io = ImGui::GetIO();
        const bool toTheRight = ImGui::IsKeyPressed(ImGuiKey_RightArrow);
        if (!cursorBefore_ || hadSelection_ || io.KeyMods != 0 || toTheRight == ImGui::IsKeyPressed(ImGuiKey_LeftArrow))
            return;
        const std::string_view text(data.Buf, data.BufTextLen);
        if (state()->Edited || *cursorBefore_ > text.size()) return;
        const size_t begin = lineStart(text, *cursorBefore_);
        const TextLine line = lineFrom(text, begin);
        if (!line.isShaped()) return;
        size_t offset = *cursorBefore_;
        if (const std::optional<size_t> next = line.beside(offset - begin, toTheRight))
            offset = begin + *next;
        else if (toTheRight == line.isRightToLeft)
            offset = begin > 0 ? begin - 1 : offset;
        else if (begin + line.size() < text.size())
            offset = begin + line.size() + 1;
        data.CursorPos = data.SelectionStart = data.SelectionEnd = static_cast<int>(offset);
    }

    void update(ImGuiInputTextCallbackData& data) {
        if (options_.size) inner_ = ImGui::GetCurrentWindow();
        followPointer(data);
        followArrows(data);
        if (options_.update) options_.update(data);
    }

    void scroll(std::string_view text) {
        std::optional<size_t> wanted = options_.reveal;
        if (const ImGuiInputTextState* now = state(); now && !wanted && cursorBefore_ != now->GetCursorPos())
            wanted = now->GetCursorPos();
        if (!state() && !options_.draw) scroll_ = 0;
        if (wanted) {
            const size_t offset = std::min(*wanted, text.size());
            const size_t begin = lineStart(text, offset);
            const TextLine line = lineFrom(text, begin);
            const float x = leftOf(line) + line.caretAt(offset - begin);
            const float margin = ImGui::GetStyle().FramePadding.x;
            if (x < box().Min.x + margin - 1) scroll_ += x - box().Min.x - box().GetWidth() / 4;
            if (x > box().Max.x - margin + 1) scroll_ += x - box().Max.x + box().GetWidth() / 4;
            if (line.width + 2 * margin < box().GetWidth()) scroll_ = 0;
            scroll_ = line.isRightToLeft ? std::min(scroll_, 0.0F) : std::max(scroll_, 0.0F);

            const float y = em(static_cast<double>(std::ranges::count(text.substr(0, begin), '\n')));
            if (options_.reveal && inner_ && (top() + y < box().Min.y || top() + y + em(2) > box().Max.y))
                ImGui::SetScrollY(inner_, std::max(0.0F, y - box().GetHeight() * 0.4F));
        }
        ImGui::GetStateStorage()->SetFloat(scrollKey(), scroll_);
    }

    void draw(std::string_view text) const {
        ShownText shown{inner_ ? *inner_->DrawList : *ImGui::GetWindowDrawList(), box().Min, box().Max};
        for (size_t number = 0, begin = 0; begin <= text.size(); ++number) {
            const float y = top() + em(static_cast<double>(number));
            if (y > box().Max.y) break;
            if (y + em(1) > box().Min.y) {
                TextLine line = lineFrom(text, begin);
                const ImVec2 pen{leftOf(line), y};
                shown.rows.push_back({number, begin, pen, std::move(line)});
            }
            begin = std::min(text.find('\n', begin), text.size()) + 1;
        }

        ImRect clip = box();
        clip.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
        shown.list.PushClipRect(clip.Min, clip.Max);
        const ImGuiInputTextState* now = state();
        for (const auto& [number, begin, pen, line] : shown.rows) {
            if (!now || !now->HasSelection()) break;
            const size_t from = std::min(now->GetSelectionStart(), now->GetSelectionEnd());
            const size_t to = std::max(now->GetSelectionStart(), now->GetSelectionEnd());
            const ImU32 color = ImGui::GetColorU32(ImGuiCol_TextSelectedBg);
            if (to <= begin || from > begin + line.size()) continue;
            line.highlight(shown.list, pen, color, std::max(from, begin) - begin, to - begin);
            if (line.size() == 0) shown.list.AddRectFilled(pen, pen + ImVec2(em(0.3), em(1)), color);
        }
        if (options_.draw) options_.draw(shown);
        for (const auto& [number, begin, pen, line] : shown.rows) {
            if (!options_.draw) line.draw(shown.list, pen, ImGui::GetColorU32(ImGuiCol_Text));
            const bool blinksOn = now && (now->CursorAnim <= 0 || std::fmod(now->CursorAnim, 1.2F) < 0.8F);
            if (const size_t cursor = now ? now->GetCursorPos() : 0;
                blinksOn && cursor >= begin && cursor <= begin + line.size()) {
                const ImVec2 at{std::floor(pen.x + line.caretAt(cursor - begin)), pen.y};
                shown.list.AddRectFilled(at, at + ImVec2(2, em(1)), ink::accent);
            }
        }
        shown.list.PopClipRect();
    }

    const char* label_;
    const FieldOptions& options_;
    ImGuiID id_;
    float scroll_; ///< Sideways. ImGui's own goes by the widths that it would draw.
    ImRect box_;
    ImGuiWindow* inner_ = nullptr; ///< One of several lines is a window.
    std::optional<size_t> cursorBefore_;
    bool hadSelection_ = false;
};

} // namespace

bool editText(const char* label, std::string& text, const FieldOptions& options) {
    return TextField(label, options).edit(text);
}

} // namespace clew::editor
