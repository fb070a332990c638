#pragma once

#include "luawe/update/objects/rephraser.h"
#include "sim/update/merge/merge.h"

#include <set>

namespace clew::update {

/// The texts of things and widgets, and of their menus' rows.
class ShownTexts {
public:
    /// While all is still as the old game left it.
    ShownTexts(Merge& merge, const luawe::GameReader& old, const DataChanges& data);

    /// What has taken the place of a text that was written out whole, or null.
    using Correction = std::function<const std::string*(std::string_view text)>;
    /// Once the rest has been merged.
    void revise(const luawe::GameReader& now, const Correction& correctionOf);

private:
    bool reviseValues(Text& text);

    Merge& merge_;
    luawe::Rephraser rephraser_;
    std::set<std::pair<u64, std::string>>
        ofPlay_; ///< Each with the object that shows it. The merge sees to the others.
};

} // namespace clew::update
