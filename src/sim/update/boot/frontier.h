#pragma once

#include "luawe/vm/vm.h"
#include "sim/update/side.h"

#include <set>

namespace clew::update {

/// How far each task of an old boot had got, as places in the new code.
class Frontier {
public:
    explicit Frontier(const Side& base);

    /// Whether a task that is waiting with these frames has yet to get that far.
    [[nodiscard]] bool isAhead(std::span<const BootRecord::Frame> frames) const;
    /// The stretches of instructions that may be too far, each from its first to past its last.
    [[nodiscard]] std::vector<std::pair<u32, u32>> borders() const;
    /// For one of those, given the running frames from the innermost and the function that their task began with. It
    /// gives how many of the frames are the task's, or 0 if the task has not gone too far.
    [[nodiscard]] size_t crossedBy(std::span<const luawe::Vm::Running> running, const luawe::FunctionCode* root) const;

private:
    /// One frame's place.
    struct Mark {
        const luawe::FunctionCode* function = nullptr;
        std::optional<luawe::Extent> call; ///< The one that it was in, if the new code has that.
        u32 reached = 0;                   ///< It had run what is before this token.
        std::optional<u32> border;         ///< It had not run this instruction, or any after it.

        bool operator==(const Mark&) const = default;
    };
    struct Line {
        std::vector<Mark> marks;
        bool isFinished = false;

        bool operator==(const Line&) const = default;
    };

    [[nodiscard]] Mark markOf(const BootRecord::Node& function, luawe::Extent stop, bool isInCall) const;
    void add(Line line);
    [[nodiscard]] bool isAhead(const Line& line, std::span<const BootRecord::Frame> frames) const;
    [[nodiscard]] bool isNew(const BootRecord::Node& call) const;

    const luawe::Program& program_;
    std::map<const luawe::FunctionCode*, std::vector<Line>> lines_; ///< By the function that their task began with.
    mutable std::optional<std::set<std::pair<u32, u64>>> oldNodes_;
};

} // namespace clew::update
