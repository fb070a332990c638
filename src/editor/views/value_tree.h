#pragma once

#include "editor/models/debugging.h"
#include "editor/views/log.h"

namespace clew::editor {

/// Variables and what is in them, as rows that open. The right button has a menu for each.
class ValueTree {
public:
    ValueTree(Debugging& debugging, Log& log) : debugging_(debugging), log_(log) {}

    /// `list` gives the outermost rows. It is called again only when the snapshot or the key is another.
    void show(u64 key, const std::function<std::vector<debug::Item>()>& list);

private:
    void showItem(const debug::Item& item, bool isOutermost);
    void showMenu(const debug::Item& item);

    Debugging& debugging_;
    Log& log_;
    std::shared_ptr<debug::Snapshot> snapshot_;
    u64 key_ = 0;
    std::vector<debug::Item> outermost_;
    std::map<ImGuiID, std::vector<debug::Item>> opened_;
    std::function<void()> due_; ///< It may change the snapshot, so it waits until the rows have been shown.
    std::string typed_;
};

/// A list of that height, of which only the rows that are in sight are made.
void showList(const char* name, float height, size_t count, const std::function<void(size_t)>& showRow);

} // namespace clew::editor
