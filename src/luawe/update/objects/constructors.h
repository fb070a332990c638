#pragma once

// A table, a text, a sequence or a widget that play made has no base to be merged with, so the code that made it serves
// as one.

#include "luawe/update/objects/item_lists.h"
#include "luawe/update/objects/phrases.h"

#include <memory>

namespace clew::luawe {

/// A field that a constructor copies from its Definition, as in `maxHp = kind.hp`.
struct CopiedField {
    std::string key;
    std::string from;
};

/// A recipe of the old code, and how it has changed.
struct Constructor {
    struct Field {
        std::string key;
        std::optional<Initial> value;  ///< Nothing if it is new and cannot be worked out.
        std::optional<Initial> former; ///< Nothing if it is new.
        std::shared_ptr<const std::vector<CopiedField>>
            copied;    ///< All of the old constructor's, if it has a Definition.
        LocalId place; ///< Its file, and the byte that its value is at.
    };

    std::vector<std::string> keys;    ///< The first that it gives, in order.
    std::vector<std::string> newKeys; ///< What each is called now.
    std::vector<Field> fields;        ///< Those that are new, or whose values may be.
    u16 origin = 0;                   ///< Of its tables. 0 if it only adds to a table that was made elsewhere.
    u16 newOrigin = 0;                ///< 0 if it is gone.
    bool isCopy = false;              ///< See Recipe.
    bool isStored = false;            ///< The same.
    std::string firstText;            ///< The first string that it gives, which tells its copies from others.
    bool hasMetatable = false;
    std::optional<Initial> metatable; ///< If that can be worked out.
    u32 script = 0;
    std::optional<Extent> maker; ///< See Recipe.
};

/// Where the new code looks a list up by a position that it keeps, as in `crops[farmer.seed]`.
struct Lookup {
    Initial list;
    LocalId place; ///< Its file, and the byte that it is at.
};

/// Those of the version before an update.
struct Constructors {
    std::vector<Constructor> all;
    std::set<std::string, std::less<>> changing; ///< The keys that the game's scripts assign outside them.
    std::vector<Phrase> phrases;
    std::vector<ItemList> itemLists;
    std::vector<Lookup> lookups;

    /// Whether a part of an expression still reads what it read when the table was made. A field of the table that is
    /// `indexed` holds a definition, which lasts.
    [[nodiscard]] bool isLasting(const Initial& part, bool indexed) const {
        const bool mayChange = part.sort == Initial::Sort::Index || (part.sort == Initial::Sort::Own && !indexed);
        return !part.isAssigned && (!mayChange || !changing.contains(part.constant.text));
    }
};

/// Adds those of a file that the update has not touched, though what they read may have changed.
void addUnchanged(Constructors& constructors, const Outline& file, u32 script);

struct ChangedFiles {
    const std::deque<Outline>& before;
    u32 firstOldScript = 0; ///< The rest follow it.
    const std::deque<Outline>& after;
    std::span<const u32> newScripts;
    const Comparison& comparison;
};
void addChanged(Constructors& constructors, const ChangedFiles& files);

/// A warning for each new field, step or widget that the objects in a save cannot be given.
Diagnostics forecastWhatIsMissed(const Program& program, const Constructors& constructors);

} // namespace clew::luawe
