#pragma once

#include "luawe/vm/vm.h"

namespace clew::luawe {

/// Lua's patterns. Every step of backtracking counts as work, so no pattern can hang a game.
class Matcher {
public:
    Matcher(Vm& vm, std::string_view text, std::string_view pattern) : vm_(vm), text_(text), pattern_(pattern) {}

    /// Passes over the places from `start` on where the pattern's first character rules out a match.
    size_t firstHopeful(size_t start);
    /// Where a match that starts exactly at `start` ends.
    std::optional<size_t> matchAt(size_t start);

    /// Of the last match. One with no captures has the whole of itself as its first.
    [[nodiscard]] int captureCount() const { return count_; }
    [[nodiscard]] Value capture(int index) const;

private:
    struct Captured {
        enum class State : u8 { Open, Closed, Position };
        size_t begin;
        size_t end;
        State state;
    };

    bool match(size_t at, size_t item);
    bool matchItems(size_t at, size_t item);
    bool openCapture(size_t at, size_t item);
    bool closeCapture(size_t at, size_t item);
    bool repeat(size_t at, size_t item, size_t itemEnd);
    bool special(size_t& at, size_t& item);
    [[nodiscard]] size_t endOfClass(size_t item) const;
    [[nodiscard]] bool classHas(size_t item, size_t itemEnd, char c) const;
    [[nodiscard]] bool fits(size_t at, size_t item, size_t itemEnd) const;
    [[nodiscard]] char patternAt(size_t i) const { return i < pattern_.size() ? pattern_[i] : '\0'; }

    Vm& vm_;
    std::string_view text_;
    std::string_view pattern_;
    size_t start_ = 0;
    size_t end_ = 0;
    int depth_ = 0;
    int count_ = 0;
    std::array<Captured, 32> captures_;
};

} // namespace clew::luawe
