#pragma once

#include "luawe/update/objects/definitions.h"
#include "luawe/vm/vm.h"

namespace clew::luawe {

/// How expressions read the game: as the old one left it, or as the merge has.
struct GameReader {
    /// One of the new files' own locals, in its cell if it has one.
    std::function<std::optional<Value>(LocalId local)> fileLocal;
    FieldReader field;
    // These two are only for the old game.
    DefinitionFinder* definitions = nullptr;
    std::function<bool(std::string_view text)> isGone; ///< From the new game.
};

/// The locals of a call that is over, as far as what it made still has them.
class CapturedLocals {
public:
    void add(const Program& program, LocalId local, Value stored);
    void addUpvalues(Memory& memory, const Program& program, Value closure);
    /// By its id in the old code or in the new.
    [[nodiscard]] std::optional<Value> find(const Program& program, LocalId local) const;

private:
    std::map<u64, Value> stored_;
};

/// Works out an Initial. Only one that `hasEffects` runs a script.
struct Evaluation {
    using Known = std::optional<Value>;

    Vm& vm;
    const GameReader& reader;
    /// If it has these, it reads only what is as it was when `table`, or the step, was made.
    const Constructors* constructors = nullptr;
    Value table;
    Value definition; ///< The one that the table's fields were found to be from, or nil.
    const CapturedLocals* captured = nullptr;

    [[nodiscard]] Known of(const Initial& initial, bool isIndexed = false) const;

private:
    [[nodiscard]] Value ofConstant(const Constant& constant) const;
    [[nodiscard]] Known ofFileLocal(LocalId id) const;
    [[nodiscard]] Value ofGlobal(const Initial& global) const;
    [[nodiscard]] Known ofDefinition(const Initial& given) const;
    [[nodiscard]] Known ofCaptured(const Initial& local) const;
    [[nodiscard]] Known ofField(Value holder, Value key, bool isCalled) const;
    [[nodiscard]] Known ofCallee(const Initial& callee) const;
    [[nodiscard]] Known ofLength(Value list) const;
    [[nodiscard]] Known ofOperation(const Initial& operation) const;
    [[nodiscard]] Known ofJoin(std::span<const Value> parts) const;
    [[nodiscard]] Known ofBuiltin(const std::string& name, std::span<const Value> arguments) const;
    [[nodiscard]] Known ofTable(std::span<const Value> keysAndValues) const;
    [[nodiscard]] Known ofFunction(const Initial& function) const;
};

/// The first result of a call, or nothing if it fails. It does not count towards the tick's work.
std::optional<Value> tryCall(Vm& vm, Value function, std::span<const Value> arguments);

} // namespace clew::luawe
