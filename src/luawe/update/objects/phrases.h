#pragma once

#include "core/align.h"
#include "luawe/update/objects/initial.h"

namespace clew::luawe {

/// An expression of the old code that puts a text together, and what has become of it. It is a template string, a chain
/// of `..`, a call of string.format, or one of i18n.t with values.
struct Phrase {
    struct Slot {
        std::string format;           ///< As string.format takes it, or empty.
        std::string name;             ///< Of its placeholder, for i18n.t.
        std::optional<Initial> value; ///< If the file's locals and globals give it.
        /// Otherwise, for `item.price`: the key, and a hash of `item`.
        std::string key;
        u64 holder = 0;
        std::optional<LocalId> local; ///< `item`, if that is one.
        u64 hash = 0;
    };
    struct Form {
        std::vector<std::string> words{""}; ///< Before each slot, and after the last.
        std::vector<Slot> slots;
    };

    std::string source; ///< The text that i18n.t is given. Then it has no words of its own.
    Form before;
    Form after;
    Alignment formerSlots; ///< For each of the new ones.
};

void addPhrases(std::vector<Phrase>& phrases, const FileIn& file, const TwinFinder& twinOf);
/// Whether an expression may be a Phrase or a part of one.
bool joinsText(const Expr& value);

} // namespace clew::luawe
