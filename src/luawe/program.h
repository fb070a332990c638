#pragma once

#include "luawe/liveness.h"
#include "luawe/memory.h"

#include <map>
#include <set>

namespace clew::luawe {

class Call;

struct Native {
    /// Pushes its results and returns how many they are.
    using Body = int (*)(Call& call);

    std::string name;
    Body body = nullptr;
    const void* data = nullptr;
    /// For a function of one or two numbers, what the interpreter calls instead of `body`.
    double (*kernel)(double, double) = nullptr;
};

/// A stub is a frame of the VM's own that calls one function and then does something with its results.
/// Its code is a Call and a Finish, at the start of every Program.
enum class Stub : u8 {
    Host,     ///< Returns to C++.
    Task,     ///< Returns to C++. Its first register holds the thread.
    Resume,   ///< coroutine.resume. Its first register holds the thread.
    Wrap,     ///< The same for coroutine.wrap, which lets errors through.
    Protect,  ///< pcall.
    Handle,   ///< xpcall. Its first register holds the handler.
    Operator, ///< Completes the instruction that needed a metamethod.
};
constexpr u32 stubCount = 7;

/// The register that a stub's function is in.
constexpr u8 calleeOf(Stub stub) {
    return stub == Stub::Host || stub == Stub::Protect || stub == Stub::Operator ? 0 : 1;
}

/// Everything that never changes while scripts run: their code, the natives, and the Memory that they start
/// from. It is built in two stages. First the host adds to the core libraries; then link() adds the scripts.
class Program {
public:
    Program();

    Value addNative(Native native);
    /// Makes `value` visible in every script. A table must be frozen.
    void define(std::string_view name, Value value);
    /// The same for `require("@name")`.
    void defineModule(std::string_view name, Value value);
    /// A frozen table of natives and constants, whose natives get `name` as a prefix.
    Value library(std::string_view name, std::vector<Native> members,
        std::initializer_list<std::pair<std::string_view, Value>> values = {});
    /// Adds one script ahead of the others, and gives its body. It sees only what has been defined so far.
    Value add(Chunk chunk);
    void link(std::vector<Chunk> chunks);

    /// The names that scripts read but nothing defines, which are nil when they run. `members` lists what
    /// one of the host's objects has.
    [[nodiscard]] Diagnostics unknownNames(
        std::vector<std::string_view> (*members)(const void* context, Value handle), const void* context) const;
    /// For a name such as "wiat" or "math.flor" that is nil in a script, the builtin that was likely meant.
    [[nodiscard]] std::string nearestBuiltin(std::string_view path) const;

    struct Script {
        Source source;
        std::vector<u32> lineStarts;
        std::vector<std::string> globals;
        std::vector<Mention> builtins;
        Value body; ///< The closure that runs the file.

        [[nodiscard]] u32 lineOf(u32 offset) const;
    };

    [[nodiscard]] std::optional<u32> findScript(std::string_view name) const;
    [[nodiscard]] Value builtin(std::string_view path) const;
    [[nodiscard]] const std::map<std::string, Value, std::less<>>& builtins() const { return builtins_; }
    /// One of the host's modules, or else the position of a script.
    struct Module {
        Value builtIn;
        u32 script = 0;
    };
    /// What `require(path)` means in the script `from`. Refuses if it means nothing.
    [[nodiscard]] Module resolve(std::string_view from, std::string_view path) const;
    /// The function that an instruction is in, or null for a stub's.
    [[nodiscard]] const FunctionCode* functionAt(u32 pc) const;
    /// A message placed at an instruction, or nowhere if that is in no script.
    [[nodiscard]] Diagnostic problemAt(u32 pc, std::string message) const;
    /// The registers that matter to a frame that is stopped inside an instruction.
    [[nodiscard]] Registers liveWhileStopped(u32 pc) const;
    [[nodiscard]] u32 positionOf(const Instruction* pc) const { return static_cast<u32>(pc - code.data()); }
    /// The same for two Programs only if a Memory made with one works with the other. Lines do not count.
    [[nodiscard]] u64 fingerprint() const { return fingerprint_; }

    Memory start;
    std::vector<Instruction> code;
    std::vector<Site> sites;
    std::vector<Registers> live; ///< For each instruction.
    std::vector<Value> constants;
    std::vector<FunctionCode> functions; ///< In the order of their code.
    std::vector<Native> natives;
    std::vector<Script> scripts;
    /// The host's modules that are linked in only when a script requires them, to suggest.
    std::vector<std::string> otherModules;
    /// The tables that exist before any script runs, in the order of their offsets. A save names them by their
    /// position here.
    std::vector<Value> permanentTables;
    /// What the VM and the libraries need to find again.
    struct {
        Value strings, stringMetatable, next, nextItem, wrapped, nextMatch, nextCharacter;
    } known;

private:
    void keep(Value value);

    std::map<std::string, Value, std::less<>> builtins_;
    std::map<std::string, Value, std::less<>> modules_;
    std::set<u32> kept_;
    u64 fingerprint_ = 0;
};

/// The files that `require(path)` in the script `from` may mean, most likely first. Refuses a malformed path.
std::array<std::string, 2> moduleFiles(std::string_view from, std::string_view path);

} // namespace clew::luawe
