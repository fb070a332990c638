#pragma once

// Writes Luawe that uses the engine's bindings at random, from their descriptions.

#include "core/maths/random.h"
#include "sim/game.h"

namespace clew::testing {

class CallWriter {
public:
    /// `words` are the strings that it passes, such as a game's own names. With `isWild`, some arguments are of the
    /// wrong type or far out of range.
    CallWriter(const Game& game, std::vector<std::string> words, u64 seed, bool isWild);

    /// What the calls need before them. It defines `acts`, a list of functions that the callbacks run, and `try`.
    static std::string_view prelude();

    /// Every function and field that scripts can reach.
    [[nodiscard]] size_t targetCount() const { return targets_.size(); }
    [[nodiscard]] std::string nameOf(size_t target) const;
    /// A statement that calls, reads or sets it.
    std::string use(size_t target);
    std::string useAny();
    /// Statements that try to make an object of every type, so that others have something to work on.
    std::vector<std::string> makeEverything();

private:
    struct Target {
        std::string owner; ///< An expression, the name of a type if `isInstance`, or empty for a global function.
        std::string name;
        const Function* function = nullptr;
        const Member* field = nullptr;
        bool isInstance = false;
    };

    void addClass(const Class& each);
    std::string valueOf(const Type& type, int depth);
    std::string recordOf(const Type& type, int depth);
    std::string propertiesOf(const Class& owner);
    const Class& classFor(std::string_view function);
    std::string anyValue(int depth);
    std::string number(bool isWhole);
    std::string word();
    std::string callback();
    std::string made(std::string_view type);
    std::string pick(std::initializer_list<std::string_view> choices);
    bool oneIn(u64 count) { return random_.below(count) == 0; }

    const Game& game_;
    std::vector<Target> targets_;
    std::vector<size_t> makers_;
    std::vector<size_t> callers_; ///< The targets that take a function, or run one.
    std::vector<std::string> words_;
    Random random_;
    bool isWild_;
};

/// The short strings of a game's scripts and the ids of its MWL.
std::vector<std::string> wordsOf(const std::map<std::string, std::string, std::less<>>& files);

} // namespace clew::testing
