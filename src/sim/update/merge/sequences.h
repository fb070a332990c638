#pragma once

#include "luawe/update/objects/evaluation.h"
#include "sim/actions/sequence.h"
#include "sim/update/merge/merge.h"

namespace clew::update {

/// For a sequence that has been given its new steps, but whose `at` is still the old position of `current`.
void goOnFrom(SeqStep& running, Step current, const Alignment& moves);

/// Brings the sequences that play made up to date with the lists in the code that they were made from.
class SequencesOfPlay {
public:
    /// While all is still as the old game left it.
    SequencesOfPlay(Merge& merge, const luawe::GameReader& old);
    /// Once the rest has been merged. `revised` has the data of the steps that were copies of what the boot made.
    void revise(const luawe::GameReader& now, const std::unordered_set<const void*>& revised);

private:
    /// A step is known by the way to it, since the merge may move it.
    using Path = u64;
    struct Noted {
        const luawe::ItemList* list = nullptr;
        luawe::CapturedLocals locals;
        std::vector<bool> isAsMade;             ///< For each step: whether the old code would make the same again.
        std::vector<std::optional<Step>> steps; ///< For each of the new list. One with none is the old one.
    };

    void forEachRoot(const std::function<void(Step& step, Path path, bool hasStarted)>& visit);
    [[nodiscard]] std::vector<const luawe::FunctionCode*> functionsIn(const Step& step) const;
    [[nodiscard]] luawe::CapturedLocals localsOf(
        const luawe::ItemList& list, std::span<const Step> steps, const Noted* outer) const;
    /// With `lasting`, it reads only what play has not changed.
    std::optional<Step> evaluate(const luawe::Initial& value, const luawe::GameReader& game, const Noted& noted,
        const luawe::Constructors* lasting = nullptr);
    /// Gives how many of the steps show that they are from the list, or 0 if one shows that they are not.
    size_t compare(Noted& noted, std::span<const Step> steps, const luawe::GameReader& old);
    void note(const Step& step, Path path, const luawe::GameReader& old, const Noted* outer);
    bool makeSteps(Noted& noted, const luawe::GameReader& now);
    void warn(const luawe::ItemList& list, std::string_view why);
    void apply(Step& step, Path path, bool hasStarted, const std::unordered_set<const void*>& revised);

    Merge& merge_;
    Tick& tick_;
    const Pairing itself_;
    std::unordered_map<const luawe::FunctionCode*, std::vector<const luawe::ItemList*>> byFunction_;
    std::unordered_map<size_t, std::vector<const luawe::ItemList*>> byLength_; ///< Those that have no function.
    std::unordered_set<const luawe::ItemList*> warned_;
    std::deque<Noted> noted_;
    std::unordered_map<Path, Noted*> byPath_;
};

} // namespace clew::update
