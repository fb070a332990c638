#include "luawe/update/forecast.h"

#include "luawe/update/mover.h"
#include "luawe/update/succession.h"
#include "luawe/update/waits.h"
#include "luawe/vm/frames.h"

namespace clew::luawe {
namespace {

struct SilentHost final : Host {
    void print(std::string_view /*line*/) override {}
};

/// Tries each move with made-up values, since whether it can be made depends only on which values there are.
class Forecast {
public:
    explicit Forecast(const Program& program)
        : program_(program), memory_(program.start), vm_(memory_, program, host_), mover_(vm_), waits_(program, true) {
        for (u32 script = 0; script < program.scripts.size() && !program.scripts[script].isRetired; ++script) {
            for (const Variable& local : program.functions[program.scripts[script].lastFunction].locals) {
                if (!local.isConstant && isToBeHad(script, local))
                    mover_.setFileLocal({script, local.declaredAt}, madeUp(local));
            }
        }
    }

    Diagnostics run() {
        for (const Program::Script& script : program_.scripts) {
            if (!script.isRetired) continue;
            const size_t first = found_.size();
            const FunctionCode& file = program_.functions[script.lastFunction];
            std::set<u32> madeByFile;
            for (u32 pc = file.entry; pc < file.end; ++pc) {
                if (program_.code[pc].op == Op::Closure) madeByFile.insert(program_.code[pc].d);
            }
            for (u32 function = script.firstFunction; function <= script.lastFunction; ++function) {
                if (function != script.lastFunction)
                    checkClosure(program_.functions[function], madeByFile.contains(function));
                checkWaits(program_.functions[function]);
            }
            std::ranges::stable_sort(std::span(found_).subspan(first), {}, &Diagnostic::line);
        }
        return std::move(found_);
    }

private:
    /// A file's local that was there before has a value, and so has a new one whose declaration does not wait.
    [[nodiscard]] bool isToBeHad(u32 script, const Variable& local) {
        if (inherited_.empty()) {
            for (const auto& [old, matches] : program_.succession->scripts) {
                for (const auto& [declaredAt, id] : matches.locals) inherited_.insert(id.key());
            }
        }
        const u64 key = LocalId{script, local.declaredAt}.key();
        return !program_.succession->changed.contains(script) || inherited_.contains(key) ||
               program_.succession->initialisers.contains(key);
    }

    Value madeUp(const Variable& variable) { return variable.inCell ? memory_.cell({}) : Value(); }

    Value closureOf(const FunctionCode& function) {
        const FunctionCode* successor = successorOf(program_, function);
        const Value closure = emptyClosure(memory_, function, successor ? successor->captures.size() : 0);
        for (const Variable& upvalue : function.upvalues) {
            const Value value = madeUp(upvalue);
            memory_.object<Closure>(closure).upvalues()[upvalue.slot] = value;
        }
        return closure;
    }

    void checkClosure(const FunctionCode& function, bool isMadeByFile) {
        const std::optional<std::string> lack = mover_.moveClosure(closureOf(function));
        // A function that a file defines goes with the statement that did.
        if (!lack || (lack->empty() && isMadeByFile)) return;
        found_.push_back(program_.problemAtFunction(function,
            fmt::format("a closure of this function that play has kept would stay in the old code for ever, since {}",
                lack->empty() ? "the new code does not have it" : fmt::format("it never captured '{}'", *lack))));
    }

    /// Why a frame that is stopped there would not move, if it would not.
    std::optional<std::string> obstacleAt(const FunctionCode& function, u32 pc) {
        if (!successorOf(program_, function)) return "the new code does not have its function";
        StoppedFrame frame{pc, closureOf(function), {}, std::vector<Value>(registersAt(program_, pc))};
        for (const Variable* local : localsAt(program_, pc)) frame.registers[local->slot] = madeUp(*local);
        if (mover_.canMove(frame)) return std::nullopt;
        return mover_.obstacleAt(pc);
    }

    [[nodiscard]] std::string asFarAs(const FunctionCode& function, u32 exit) const {
        const u32 line = program_.scripts[function.script].lineOf(program_.sites[exit].at);
        return program_.code[exit].op == Op::Rejoin
                   ? fmt::format("for the rest of a round of the loop at line {}", line)
                   : fmt::format("as far as line {}", line);
    }

    void checkWaits(const FunctionCode& function) {
        std::vector<std::pair<u32, std::string>> stuck;
        std::vector<u32> exits;
        for (u32 pc = function.entry; pc < function.end; ++pc) {
            if (program_.code[pc].op == Op::Rejoin && !obstacleAt(function, pc)) exits.push_back(pc);
            if (!waits_.mayWait(pc)) continue;
            if (std::optional<std::string> why = obstacleAt(function, pc))
                stuck.emplace_back(pc, std::move(*why));
            else if (waits_.waits(pc))
                exits.push_back(pc);
        }
        const std::vector<Loop> loops = stuck.empty() ? std::vector<Loop>() : loopsOf(program_, function);
        for (const auto& [pc, why] : stuck) {
            const auto exit = std::ranges::upper_bound(exits, pc);
            // It may be caught by a loop that it is in, or by one that comes before the next wait that matches.
            const bool mayBeCaught = std::ranges::any_of(loops, [&](Loop loop) {
                const auto inside = std::ranges::lower_bound(exits, loop.first);
                return program_.code[loop.last].op == Op::Loop && loop.last >= pc &&
                       (exit == exits.end() || loop.first < *exit) && (inside == exits.end() || *inside > loop.last);
            });
            const std::string until = mayBeCaught ? "could stay in the old code for ever"
                                      : exit != exits.end()
                                          ? "would go on in the old code " + asFarAs(function, *exit)
                                          : "would go on in the old code until a wait matches or it returns";
            found_.push_back(program_.problemAt(pc, fmt::format("a task that waits here {}, since {}", until, why)));
        }
    }

    const Program& program_;
    Memory memory_;
    SilentHost host_;
    Vm vm_;
    Mover mover_;
    Waits waits_;
    std::set<u64> inherited_;
    Diagnostics found_;
};

} // namespace

Diagnostics forecastLeftovers(const Program& program) {
    return program.succession ? Forecast(program).run() : Diagnostics();
}

} // namespace clew::luawe
