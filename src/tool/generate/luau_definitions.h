#pragma once

#include "sim/binding/api.h"

#include <deque>

namespace clew {

/// Writes a definition file for luau-lsp. Each function gives a Luau type, and sees to it that what that names is
/// defined. A described type has up to four:
///
///     Color             what scripts are given
///     ColorLike         all that they may write for one
///     SoundOptions      the table of its fields, which is one of those ways
///     ButtonProperties  the table that sets the members of a new thing, widget or effect
class LuauDefinitions {
public:
    explicit LuauDefinitions(const Api& api);

    std::string given(const Type& type);
    /// The type of a global or a module.
    std::string singleton(const Class& each);
    std::string constructors(const Type& type);
    std::string global(const Function& function);
    /// The definitions of all that was named, and of all that those name.
    std::string finish();

private:
    enum class Use : u8 { Given, Taken, Options, Properties, Constructors };

    struct Named {
        const Type* type = nullptr;
        Use use = Use::Given;
        std::string name;
    };

    [[nodiscard]] const Kind* kindOf(const Type& type) const;
    [[nodiscard]] const Type* baseOf(const Type& type) const;
    [[nodiscard]] bool isNative(const Type& type) const;
    [[nodiscard]] bool isOptionTable(const Type& type) const;

    std::string named(const Type& type, Use use);
    std::string spelledOut(std::string_view forms);
    std::string plain(const Type& type);
    std::string taken(const Type& type);
    std::string formsOf(const Type& type);
    std::string read(const Type& owner, const Field& field);
    std::string written(const Type& owner, const Field& field);
    std::string argument(const Type& owner, const Function& function, const Parameter& parameter);
    std::string results(const Type& owner, const Function& function);
    std::string generic(std::string_view function);
    std::string signature(const Type& owner, const Function& function, std::string_view self);

    std::string nativeType(const Type& type, const std::string& name, const Class* singleton);
    std::string tableType(const Type& type, Use use);
    std::string propertiesType(const Type& type);

    const Api& api_;
    std::deque<Named> named_;
    std::string closing_; ///< What is written as it is named: globals, modules and generic functions.
    int genericCount_ = 0;
};

} // namespace clew
