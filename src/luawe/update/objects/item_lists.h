#pragma once

#include "core/align.h"
#include "luawe/update/objects/moved_items.h"

namespace clew::luawe {

/// The steps of a sequence, or the children of a widget, as the old code writes them out, and what has become of them.
struct ItemList {
    enum class Of : u8 { Steps, Widgets };
    struct Item {
        std::optional<Initial> value;
        std::vector<Extent> functions;  ///< Those that are written in it.
        std::vector<std::string> texts; ///< The same, for whole strings.
        u64 shape = 0;                  ///< Of its tokens, but for those functions and the names of locals.
        u64 frame = 0;                  ///< Of its tokens, but for those functions and texts.
        bool holdsSteps = false;        ///< They are an ItemList of their own.
    };

    Of sort = Of::Steps;
    u32 script = 0;
    Extent extent;
    std::vector<Item> before;
    std::vector<Item> after;
    Alignment moves;
    Alignment formers; ///< The other way round.
    LocalId place;     ///< In the new code: its file, and the byte that it is at.
    std::string maker; ///< "row", for ui.row.
    bool isInFunction = false;
    /// An item that has come or gone may be one that was there before, elsewhere or in another form.
    bool isRestructured = false;

    [[nodiscard]] bool holds(u32 inScript, Extent part) const {
        return inScript == script && extent.begin <= part.begin && part.end <= extent.end;
    }
    /// Whether a function is written in one of the old items.
    [[nodiscard]] bool isIn(size_t item, const FunctionCode* function) const {
        return function && function->script == script &&
               std::ranges::count(before[item].functions, function->extent) > 0;
    }
};

/// `moved` is null for a file that has not changed.
void addItemLists(std::vector<ItemList>& lists, const FileIn& file, const TwinFinder& twinOf, MovedItems* moved);

/// The locals that an item keeps: the one that it is, what Step.tween moves, or all that Step.call was given. The
/// others are null.
std::vector<const Initial*> localsKeptBy(const ItemList::Item& item);

class Program;
/// Whether a new item needs a local that none of the old ones has kept.
bool lacksLocal(const Program& program, const ItemList& list);
/// The warning for a sequence or a widget that stays as it is.
Diagnostic warnOfStaying(const Program& program, const ItemList& list, std::string_view why);

} // namespace clew::luawe
