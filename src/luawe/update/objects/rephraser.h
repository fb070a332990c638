#pragma once

#include "luawe/update/objects/evaluation.h"

namespace clew::luawe {

/// Says again, as the new game would, a text that the old one put together. It knows the Phrase by its words, and what
/// filled a slot by its having that very value still. Whatever else the text says stays, and so does a text that could
/// have come about in two ways which now differ.
class Rephraser {
public:
    /// While all is still as the old game left it. A slot such as `item.price` may have been read from any of `tables`.
    /// `heldByLocals` has the key of each local of a frame or a closure, in the new code, with its table.
    Rephraser(Vm& vm, std::span<const Phrase> phrases, const GameReader& old, std::span<const Value> tables,
        std::set<std::pair<u64, u64>> heldByLocals);
    /// Once the rest has been merged. False if no text would change.
    bool noteChanges(const GameReader& now);

    /// Nothing if it stays as it is.
    const std::optional<std::string>& rephrase(std::string_view text);
    /// For a text of i18n.t: the new values, by the names of their placeholders, where they have changed.
    using Shown = std::function<std::string(std::string_view name)>;
    std::map<std::string, Value> reviseValues(std::string_view source, const Shown& shown);

private:
    using Known = std::optional<Value>;
    struct Noted {
        const Phrase* phrase = nullptr;
        std::vector<Known> before; ///< For each slot that has a `value`.
        std::vector<Known> after;
        size_t length = 0; ///< Of its old words.
        bool hasLetters = false;
        bool mayChange = false;
    };
    /// One way in which a Phrase may have made a text.
    struct Filling {
        size_t traced = 0;          ///< How many of the old slots are known to show what they read.
        bool hasStrayWords = false; ///< One of the others shows more than a number.
        std::vector<Known> values;  ///< For each new slot. One with none shows what the old one did.
    };
    struct Saying {
        size_t traced = 0;
        std::optional<std::string> text; ///< Nothing if that is not known.
    };

    std::string show(const Phrase::Slot& slot, Value value);
    const std::vector<Value>& holdersOf(const Phrase::Slot& slot, std::string_view shown);
    std::vector<Value> holdersOfAll(const Phrase::Form& form, u64 holder, std::span<const std::string_view> shown);
    Filling fill(const Noted& noted, std::span<const std::string_view> shown);
    std::optional<std::string> say(
        const Phrase& phrase, const Filling& filling, std::span<const std::string_view> shown);
    /// Nothing if the Phrase cannot have made the text.
    std::optional<Saying> sayAgain(const Noted& noted, std::string_view text);

    Vm& vm_;
    std::set<std::pair<u64, u64>> heldByLocals_;
    std::vector<Noted> noted_;
    struct Key {
        std::vector<std::pair<Value, Value>> holders; ///< Each table that had it, and what it held.
        std::unordered_map<u64, Value> byHolder;
        /// By a format, and then by what that showed.
        std::map<std::string, std::map<std::string, std::vector<Value>, std::less<>>> byText;
    };
    std::map<std::string, Key, std::less<>> keys_;
    std::map<std::string, std::optional<std::string>, std::less<>> answers_;
};

} // namespace clew::luawe
