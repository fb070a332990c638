#pragma once

#include "luawe/code/liveness.h"
#include "luawe/code/modules.h"
#include "luawe/heap/memory.h"
#include "luawe/jit/tiers.h"

#include <map>

namespace clew::luawe {

class Call;
struct Succession;

/// Which natives a Vm tells its Host or its Observer of.
enum class Watching : u8 { Nothing, HostsAndDraws, All };

struct Native {
    /// Pushes its results and returns how many they are.
    using Body = int (*)(Call& call);

    std::string name;
    Body body = nullptr;
    const void* data = nullptr;
    /// For a function of one or two numbers, what the interpreter calls instead of `body`.
    double (*kernel)(double, double) = nullptr;
    std::string_view owner; ///< Tells apart natives of one name.
    u64 id = 0;             ///< The hash of its key.
    bool waits = false;     ///< It may stop its thread.
    Watching watchedFrom = Watching::HostsAndDraws;

    /// What saves know it by.
    [[nodiscard]] std::string key() const { return owner.empty() ? name : fmt::format("{}:{}", owner, name); }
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
/// A Program's code begins with the stubs, each a Call and a Finish.
constexpr u32 stubLength = 2;
constexpr u32 stubsEnd = stubCount * stubLength;
constexpr Stub stubAt(u32 pc) { return static_cast<Stub>(pc / stubLength); }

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
        std::initializer_list<std::pair<std::string_view, Value>> values = {}, std::string_view owner = {});
    /// Adds one script ahead of the others, and gives its body. It sees only what has been defined so far. For each of
    /// its globals, `shared` may give another script's slot to use.
    Value add(Chunk chunk, std::span<const std::optional<u32>> shared = {}) {
        return addFor(start, std::move(chunk), shared);
    }
    /// Adds a retired script to a linked Program, for one Memory that is in use. Its strings are made there, so
    /// afterwards the Program can run only that Memory and its copies.
    void graft(Memory& memory, Chunk chunk, std::span<const std::optional<u32>> shared);
    /// Takes the last of those away again.
    void dropGraft();
    /// A linked Program can be given more, for the Memories that start from it afterwards.
    void link(std::vector<Chunk> chunks);

    struct UnknownName {
        std::string_view path;
        Diagnostic problem;
    };
    /// The names that scripts read but nothing defines, which are nil when they run. `members` lists what
    /// one of the host's objects has.
    [[nodiscard]] std::vector<UnknownName> unknownNames(
        std::vector<std::string_view> (*members)(const void* context, Value handle), const void* context) const;
    /// For a name such as "wiat" or "math.flor" that is nil in a script, the builtin that was likely meant.
    [[nodiscard]] std::string nearestBuiltin(std::string_view path) const;

    struct Script {
        Source source;
        std::vector<u32> lineStarts;
        std::vector<std::string> globals;
        std::vector<Mention> builtins;
        Value body; ///< The closure that runs the file.
        u64 digest = 0;
        std::vector<u32> slots; ///< Of its globals.
        u32 firstOwnSlot = 0;   ///< Those below are other scripts'.
        u32 firstFunction = 0;
        u32 lastFunction = 0;   ///< The file's own body.
        bool isRetired = false; ///< It is from an older version of the game, and here only for what still runs in it.

        [[nodiscard]] u32 lineOf(u32 offset) const;
    };

    [[nodiscard]] std::optional<u32> findScript(std::string_view name) const;
    /// Whether any script has that builtin among its constants.
    [[nodiscard]] bool mentions(std::string_view path) const;
    [[nodiscard]] Value builtin(std::string_view path) const;
    [[nodiscard]] const std::map<std::string, Value, std::less<>>& builtins() const { return builtins_; }
    /// One of the host's modules, or else the position of a script.
    struct Module {
        Value builtIn;
        u32 script = 0;
    };
    /// What `require(path)` means in the script `from`. Refuses if it means nothing, and may then suggest one of
    /// `others`.
    [[nodiscard]] Module resolve(
        std::string_view from, std::string_view path, std::span<const std::string> others = {}) const;
    /// The function that an instruction is in, or null for a stub's.
    [[nodiscard]] const FunctionCode* functionAt(u32 pc) const;
    /// A message placed at an instruction, or nowhere if that is in no script.
    [[nodiscard]] Diagnostic problemAt(u32 pc, std::string message) const;
    /// The same at the word that a function begins with.
    [[nodiscard]] Diagnostic problemAtFunction(const FunctionCode& function, std::string message) const;
    /// The registers that matter to a frame that is stopped inside an instruction.
    [[nodiscard]] Registers liveWhileStopped(u32 pc) const;
    [[nodiscard]] u32 positionOf(const Instruction* pc) const { return static_cast<u32>(pc - code.data()); }
    /// Of the scripts' bytecode. Lines and the names of locals do not count, and neither do the natives.
    [[nodiscard]] u64 fingerprint() const { return fingerprint_; }

    Memory start;
    std::vector<Instruction> code;
    std::vector<Site> sites;
    std::vector<Registers> live; ///< For each instruction.
    std::vector<Value> constants;
    std::vector<FunctionCode> functions; ///< In the order of their code.
    std::vector<Native> natives;
    std::vector<Script> scripts;
    std::vector<Alias> aliases;
    struct PermanentTable {
        Value table;
        u64 id = 0; ///< What saves know it by; see nameTables.
    };
    /// The tables that exist before any script runs, in the order of their offsets.
    std::vector<PermanentTable> permanentTables;
    [[nodiscard]] const PermanentTable& permanentTableOf(Value table) const;
    /// What became of the retired scripts' code, if there are any.
    std::shared_ptr<const Succession> succession;
    /// While an update plays the old game again: a Rejoin does nothing.
    bool staysInOldCode = false;
    mutable Tiers tiers;
    /// What the VM and the libraries need to find again.
    struct {
        Value strings, stringMetatable, next, nextItem, wrapped, nextMatch, nextCharacter, removed;
    } known;

private:
    Value addFor(Memory& memory, Chunk chunk, std::span<const std::optional<u32>> shared);
    void markOrigins();
    void keep(Value value, u64 id);
    Value makeGlobalTable();

    std::map<std::string, Value, std::less<>> builtins_;
    std::map<std::string, Value, std::less<>> modules_;
    std::vector<std::string> standardNames_; ///< The builtins that are Luau's.
    std::map<u32, u64> kept_;
    u64 fingerprint_ = 0;
    size_t constantsBeforeGraft_ = 0;
};

/// Table::origin for the constructor that begins at a token of a script. It is never 0, and two constructors may have
/// the same. Players' files have these numbers, so they never change.
u16 originAt(std::string_view script, u32 token);

/// Gives `visit` each table in `root` with a hash of the way there: by keys, and in lists by the items' ids if they
/// have any. It goes into those for which `visit` returns true.
void nameTables(const Memory& memory, Value root, u64 id, const std::function<bool(Value table, u64 id)>& visit);

} // namespace clew::luawe
