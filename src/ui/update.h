#pragma once

namespace clew::update {
class Merge;
}

namespace clew::ui {

/// Gives the widgets that play made the children that the code which made them now lists.
void reviseChildren(update::Merge& merge);

} // namespace clew::ui
