#pragma once

#include "luawe/update/objects/evaluation.h"
#include "luawe/update/objects/makers.h"

namespace clew::luawe {

/// Play comes back to a zero, a flag or the name of a state so often that one does not show a field to be untouched.
inline bool isRestingValue(Value value) { return !value.isNumber() || value.asNumber() == 0; }

/// Brings the tables of one Memory up to date with the constructors that made them, and with any `new` or `init` in
/// their class or above it whose keys they have.
class Reshaper {
public:
    Reshaper(const Program& program, const Constructors& constructors, Memory& memory);
    /// This comes first, and is for the boot's tables too.
    void renameFields(Value table);
    /// While all is still as the old game left it: notes the fields that a table lacks and, with `takesNewValues`,
    /// those that still have what they were made with.
    void noteFields(Vm& vm, Value table, const GameReader& old, bool takesNewValues);
    /// After that, for every table: gives it the origin that its constructor has in the new code.
    void renewOrigin(Value table);
    /// Once the rest has been merged: works the noted fields out by the new code. Those that cannot be yet are left for
    /// another call.
    void reviseFields(Vm& vm, const GameReader& now);

private:
    using Fields = std::vector<const Constructor::Field*>;

    /// What the constructors that a copy's original may be from agree on, if their classes fit its metatable.
    const Fields& fieldsOfOriginal(Vm& vm, const Makers& makers, Value metatable, const GameReader& old);
    void note(Vm& vm, Value table, const Constructor::Field& field, const GameReader& old, bool takesNewValues);

    const Program& program_;
    const Constructors& constructors_;
    Memory& memory_;
    MakerIndex makers_;
    std::map<std::pair<const Makers*, u64>, Fields> agreed_; ///< With the metatable's bits.
    std::map<const Makers*, bool> agreeOnNames_;
    bool hasRenames_ = false;
    struct Noted {
        Value table;
        const Constructor::Field* field = nullptr;
        Value definition;
        CapturedLocals captured;
    };
    std::vector<Noted> noted_;
    std::set<std::pair<u64, std::string_view>> added_;
};

} // namespace clew::luawe
