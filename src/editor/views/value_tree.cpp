#include "editor/views/value_tree.h"

#include "editor/text_field.h"

namespace clew::editor {
namespace {

constexpr size_t rowsOfATable = 500;

} // namespace

void ValueTree::showMenu(const debug::Item& item) {
    const bool isStopped = debugging_.isStopped();
    const bool canBeWatched = isStopped && item.target;
    if (ImGui::MenuItem("Who last changed this?", nullptr, false, canBeWatched))
        due_ = [this, item] { debugging_.findLastChange(item); };
    if (ImGui::MenuItem("Stop when it changes", nullptr, false, canBeWatched))
        due_ = [this, item] { debugging_.watch(item); };
    if (ImGui::MenuItem("Copy the value")) ImGui::SetClipboardText(item.summary.c_str());
    if (!canBeWatched)
        write(isStopped ? "It is a constant, or is worked out as it is read." : "Pause first (F4).", ink::dim);
    if (item.expression.empty()) return;
    if (ImGui::IsWindowAppearing()) typed_.clear();
    ImGui::SetNextItemWidth(em(12));
    if (editText("##value", typed_, {.flags = ImGuiInputTextFlags_EnterReturnsTrue, .hint = "Set it to…"})) {
        due_ = [this, item] { debugging_.run(fmt::format("{} = {}", item.expression, typed_), item.context); };
        ImGui::CloseCurrentPopup();
    }
}

void ValueTree::showItem(const debug::Item& item, bool isOutermost) {
    using Sort = debug::Item::Sort;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushID(item.name.c_str());
    const bool beginsOpen = isOutermost && item.sort >= Sort::Locals && item.sort <= Sort::File;
    const bool isOpen = ImGui::TreeNodeEx("##item", ImGuiTreeNodeFlags_SpanAllColumns |
                                                        (item.opens ? 0 : ImGuiTreeNodeFlags_Leaf) |
                                                        (beginsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0));
    const ImGuiID id = ImGui::GetItemID();
    if (item.sort == Sort::Value && ImGui::IsItemHovered())
        tip(fmt::format("{}: {}\n{}", item.name, item.type, item.summary));
    if (item.sort == Sort::Value && ImGui::BeginPopupContextItem()) {
        showMenu(item);
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, 0);
    write(item.name, item.sort == Sort::Value ? ink::text : ink::dim);
    ImGui::TableNextColumn();
    write(item.summary, item.opens ? ink::dim : ink::accent);
    if (isOpen && item.opens) {
        const auto [inside, isNew] = opened_.try_emplace(id);
        if (isNew) inside->second = debug::itemsIn(item, 0, rowsOfATable);
        for (const debug::Item& each : inside->second) showItem(each, false);
        if (inside->second.size() == rowsOfATable) {
            ImGui::TableNextColumn();
            write("…", ink::dim);
            tip(fmt::format("Only the first {} are listed. The console can read any.", rowsOfATable));
        }
    }
    if (isOpen) ImGui::TreePop();
    ImGui::PopID();
}

void ValueTree::show(u64 key, const std::function<std::vector<debug::Item>()>& list) {
    if (key != key_ || snapshot_ != debugging_.snapshot()) {
        key_ = key;
        snapshot_ = debugging_.snapshot();
        opened_.clear();
        outermost_ = list();
    }
    if (!ImGui::BeginTable(
            "values", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchSame))
        return;
    for (const debug::Item& item : outermost_) showItem(item, true);
    ImGui::EndTable();
    if (const std::function<void()> deed = std::exchange(due_, {})) log_.attempt(deed);
}

void showList(const char* name, float height, size_t count, const std::function<void(size_t)>& showRow) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
    ImGui::BeginChild(name, {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count)); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            showRow(i);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

} // namespace clew::editor
