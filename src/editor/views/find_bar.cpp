#include "editor/views/find_bar.h"

#include "editor/text_field.h"

namespace clew::editor {

void FindBar::open(bool replaces, std::string_view selected, size_t from) {
    if (!selected.empty() && selected.find('\n') == std::string_view::npos) search_.wanted = selected;
    from_ = from;
    replaces_ = replaces;
    isOpen_ = wantsKeyboard_ = hasMoved_ = true;
}

const Search::Match* FindBar::current() const {
    if (matches_.empty()) return nullptr;
    const auto found = std::ranges::lower_bound(matches_, from_, {}, &Search::Match::begin);
    return found == matches_.end() ? matches_.data() : &*found;
}

void FindBar::step(bool isBackward) {
    hasMoved_ = true;
    if (!std::exchange(isOpen_, true) || !current()) return;
    const size_t position = current() - matches_.data();
    from_ = matches_[(position + (isBackward ? matches_.size() - 1 : 1)) % matches_.size()].begin;
}

void FindBar::follow(const std::string& text) {
    if (search_ == searched_ && text == text_) return;
    hasMoved_ |= search_ != searched_;
    searched_ = search_;
    text_ = text;
    matches_ = search_.matchesIn(text);
}

void FindBar::showFinding() {
    ImGui::SetNextItemWidth(std::max(em(4), ImGui::GetContentRegionAvail().x - em(14)));
    if (std::exchange(wantsKeyboard_, false)) enterText("##find");
    if (editText("##find", search_.wanted, {.flags = ImGuiInputTextFlags_EnterReturnsTrue, .hint = "Find"})) {
        step(ImGui::GetIO().KeyShift);
        keepText();
    } else if (ImGui::IsItemActive() && pressed(ImGuiMod_Shift | ImGuiKey_Enter, true)) {
        step(true);
    }
    ImGui::SameLine();
    search_.matchesCase ^= toggle("Aa", search_.matchesCase);
    tip("Match case");
    ImGui::SameLine();
    search_.isWholeWord ^= toggle("Word", search_.isWholeWord);
    tip("Whole words only");
    for (const bool isBackward : {true, false}) {
        ImGui::SameLine();
        if (ImGui::ArrowButton(isBackward ? "previous" : "next", isBackward ? ImGuiDir_Up : ImGuiDir_Down))
            step(isBackward);
        tip(isBackward ? "Previous (Shift+F3)" : "Next (F3)");
    }
    ImGui::SameLine();
    if (current())
        write(fmt::format("{} of {}", current() - matches_.data() + 1, matches_.size()), ink::dim);
    else
        write(search_.wanted.empty() ? "" : "No matches", ink::warning);
}

void FindBar::showReplacing(Documents& documents, const std::string& path) {
    ImGui::SetNextItemWidth(std::max(em(4), ImGui::GetContentRegionAvail().x - em(14)));
    const bool isEntered = editText(
        "##replace", replacement_, {.flags = ImGuiInputTextFlags_EnterReturnsTrue, .hint = "Replace with"});
    if (isEntered) keepText();
    ImGui::BeginDisabled(!current());
    ImGui::SameLine();
    if ((ImGui::Button("Replace") || isEntered) && current()) {
        documents.edit(path, withReplaced(text_, {current(), 1}, replacement_));
        from_ = current()->begin + replacement_.size();
        hasMoved_ = true;
    }
    ImGui::SameLine();
    if (ImGui::Button("Replace all")) documents.edit(path, withReplaced(text_, matches_, replacement_));
    ImGui::EndDisabled();
}

FindBar::Wishes FindBar::show(Documents& documents, const std::string& path, std::optional<size_t> cursor) {
    Wishes wishes;
    if (!isOpen_) return wishes;
    if (cursor && !hasMoved_ && !wantsKeyboard_) from_ = *cursor;
    const bool closes = pressed(ImGuiKey_Escape) && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
    const bool keepsKeyboard = wantsKeyboard_ || !cursor;
    follow(documents.text(path));
    showFinding();
    follow(documents.text(path));
    if (replaces_) showReplacing(documents, path);
    follow(documents.text(path));
    if (std::exchange(hasMoved_, false) && current()) (keepsKeyboard ? wishes.reveal : wishes.select) = *current();
    if (closes) {
        wishes.select = current() && !cursor ? *current() : Search::Match{from_, from_};
        isOpen_ = false;
        matches_.clear();
        searched_ = {};
    }
    return wishes;
}

} // namespace clew::editor
