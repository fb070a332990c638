#pragma once

#include "debug/looking/snapshot.h"
#include "debug/searching/statements.h"

#include <list>

namespace clew::debug {

struct Breakpoint {
    u32 line = 0;
    std::string condition;
    std::string count;   ///< Which of its hits stop: "3", ">= 3", "% 3" and the like.
    std::string message; ///< With one it does not stop, but says this, with the value of each {expression}.

    // These are filled in.
    int id = 0;
    u32 boundLine = 0;   ///< The first from `line` on that has a statement.
    std::string trouble; ///< Why it does nothing, if so.
    i64 hits = 0;        ///< It goes down again as they are passed backward.

    /// Whether the latest of those is one that `count` asks for.
    [[nodiscard]] bool isCounted() const;
};

/// The breakpoints by line. They are in the files as they are now, and so in no other version of a file.
class Breakpoints {
public:
    /// What a pass needs to know of one Program.
    struct Marks {
        enum Mark : u8 { Statement = 1, Story = 2, Break = 4 };
        std::vector<u8> byPc;
        std::vector<u32> statements; ///< In order.
        std::vector<u32> pcs;        ///< Of the breakpoints, in order.
        std::multimap<u32, Breakpoint*> breakpoints;
    };

    /// In place of all that the file had.
    const std::vector<Breakpoint>& set(const std::string& file, std::vector<Breakpoint> wanted);
    void renameFiles(const std::function<std::string(const std::string&)>& rename);
    void forgetHits();
    void bindTo(std::shared_ptr<const Game> game);
    [[nodiscard]] const std::map<std::string, std::vector<Breakpoint>>& byFile() const { return byFile_; }
    /// Whether the text of the script is that of its file.
    [[nodiscard]] bool isCurrent(const luawe::Program::Script& script) const;
    [[nodiscard]] bool areAny() const;

    const Marks& marksIn(const World& world);
    /// Whether its condition holds in the running function. One that fails does, and sets `error`.
    bool holds(const Breakpoint& breakpoint, Tick& tick, std::string& error);
    std::string messageOf(const Breakpoint& breakpoint, Tick& tick);

private:
    struct Known {
        std::shared_ptr<const Game> game;
        std::shared_ptr<const luawe::Program> program;
        Marks marks;
        std::shared_ptr<luawe::Program> spare; ///< A copy, for conditions.
    };
    Known& known(const World& world);
    void bind(const std::string& file, Breakpoint& breakpoint);
    /// In `scratch_`, whose values these are.
    Outcome evaluate(std::string_view expression, Tick& tick, const std::function<void(const Outcome&)>& read = {});

    std::shared_ptr<const Game> game_;
    std::map<std::string, std::vector<Breakpoint>> byFile_;
    Statements statements_;
    std::list<Known> known_; ///< The latest first.
    Snapshot scratch_;
    int lastId_ = 0;
};

} // namespace clew::debug
