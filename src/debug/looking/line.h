#pragma once

// What the author types at a debugger or a console. It is compiled as a script of its own, whose function has the
// game's variables as upvalues, so it means what it would in a file, and what it starts can be saved.

#include "debug/looking/variables.h"

namespace clew::debug {

/// Where a line's names are looked up.
struct Context {
    u32 pc = 0;                   ///< With 0, it is as if at the end of the main script.
    std::optional<FrameId> frame; ///< The one that is at `pc`, if any is.
    Value subject;                ///< A thing, which the line knows as `it`.
};

struct Line {
    static constexpr std::string_view file = "@console";

    /// Refuses one that does not compile. `$name` is a story's variable.
    static Line parse(std::string_view typed);

    std::string code;
    bool isExpression = false;
    bool calls = false;
    std::vector<std::string> names; ///< Those that it uses and does not declare.
    std::vector<std::string> assigned;
};

struct Outcome {
    std::vector<Value> values; ///< Nothing keeps them from the collector.
    std::optional<std::string> error;
    bool isWaiting = false;
};

class LinkedLine {
public:
    /// Adds the line to `program`, a copy of the World's own, which must then take its place.
    LinkedLine(const Line& line, const Context& context, World& world, luawe::Program& program);

    /// As a task, up to its first wait.
    [[nodiscard]] Outcome run(Tick& tick, const Frames& running) const;

private:
    struct Local {
        std::string name;
        u32 script = 0;
        u32 declaredAt = 0;
        bool isAssigned = false;
    };
    [[nodiscard]] Variable find(Tick& tick, const Frames& running, const Local& local) const;
    Value close(Tick& tick, const Frames& running, std::vector<std::pair<const Local*, Value>>& copies) const;

    Context context_;
    std::vector<Local> locals_;
    u32 function_ = 0;
};

} // namespace clew::debug
