#pragma once

#include "luawe/code/program.h"

namespace clew::debug {

/// Where the statements of the game's own scripts begin. The code has no marks for them, so that a debugged game is the
/// very game that ships. They are found by compiling each script again with marks.
class Statements {
public:
    struct Start {
        u32 pc = 0;
        u32 line = 0;
    };

    /// In the order of their code. A story has one for each line.
    std::vector<Start> of(const luawe::Program& program, const luawe::Program::Script& script);

private:
    /// Counted from the script's first instruction, by the hash of its text.
    std::map<u64, std::vector<Start>> known_;
};

} // namespace clew::debug
