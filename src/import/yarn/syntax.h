// Yarn Spinner 3's files, once they have been read. Each `at` is an offset in the file.
#pragma once

#include "core/source.h"

#include <map>
#include <optional>

namespace clew::yarn {

/// One of the first four, or `firstEnum` plus a position among the Story's enums.
using TypeId = u32;
constexpr TypeId unknownType = 0, numberType = 1, stringType = 2, boolType = 3, firstEnum = 4;

struct Expression {
    enum class Kind : u8 { Number, String, Bool, Variable, Case, Call, Operation };
    Kind kind = Kind::Number;
    u32 at = 0;
    std::string text;  ///< A literal, a name, or an operator as Luawe spells it.
    std::string owner; ///< Of a case: its enum, if that is written.
    std::vector<Expression> operands;
    u32 depth = 1;
    TypeId type = unknownType; ///< Once the story has been checked.
};

struct Placeholder {
    std::string name;
    Expression value;
};

/// What is said, or offered.
struct Line {
    std::string speaker; ///< This and the next are as `render` takes them, and as catalogues have them.
    std::string source;
    std::vector<Placeholder> values;
    std::vector<std::string> tags;
    std::string id; ///< From #line: or #shadow:.
    bool isShadow = false;
    u32 end = 0; ///< Where one more tag would go.

    /// Its id, or else the name that its recording has without one.
    [[nodiscard]] std::string identity() const;
    [[nodiscard]] const std::string& context() const { return id.empty() ? speaker : id; }
};

/// A command's name or one of its arguments, as strings and whatever is put between them.
struct Word {
    std::vector<Expression> pieces;
};

/// A node's statements are one flat list, in which every block is closed by a statement of its own.
struct Statement {
    enum class Kind : u8 {
        Say,
        Option,
        Item, ///< Of a line group.
        EndBranch,
        If,
        Once,
        ElseIf,
        Else,
        EndIf,
        EndOnce,
        Set,
        Declare,
        Call,
        Command,
        Jump,
        Detour,
        Return,
        Stop,
        Enum,
        Case,
        EndEnum,
    };
    Kind kind = Kind::Say;
    u32 at = 0;
    u32 line = 0;
    std::string_view indent;
    bool followsBlank = false;
    bool isOnce = false;
    bool bordersGroup = false; ///< It is the first Option or Item of its group, or the last EndBranch.

    Line text;
    std::optional<Expression> value; ///< Or a condition, or where a jump leads.
    std::string name;                ///< Of a variable, an enum or a case.
    std::string typeName;
    std::vector<Word> words;
    std::vector<std::string> keys; ///< By which a save knows that it has been seen.

    [[nodiscard]] bool isBranch() const { return kind == Kind::Option || kind == Kind::Item; }
    [[nodiscard]] bool hasText() const { return kind <= Kind::Item; }
};

struct Node {
    struct When {
        u32 line = 0;
        std::string_view written;
        bool isOnce = false;
        std::optional<Expression> condition;
    };

    std::string title;
    u32 at = 0;
    u32 firstLine = 0; ///< That of its ---.
    u32 lastLine = 0;
    std::map<std::string, std::string> headers;
    std::vector<When> whens; ///< With any, it is one of a node group.
    std::vector<Statement> body;
    std::string name;              ///< Tells it from the others of its group.
    std::vector<std::string> keys; ///< As a Statement's.
};

struct File {
    const Source* source = nullptr;
    std::vector<Node> nodes;
};

struct Enum {
    struct Case {
        std::string name;
        std::optional<Expression> raw;
    };
    std::string name;
    std::vector<Case> cases;
};

struct Variable {
    TypeId type = unknownType;
    const Statement* declaration = nullptr;
    bool isSmart = false;
};

/// It points into its Sources, and into itself.
struct Story {
    Story() = default;
    Story(Story&&) = default;

    std::vector<File> files;
    std::vector<Enum> enums;
    std::map<std::string, Variable, std::less<>> variables;
};

/// Thrown to give up one line.
struct Mistake {
    u32 at = 0;
    std::string message;
};

/// After so many, the rest are not looked for.
constexpr size_t mistakeLimit = 50;
/// Of options and blocks. Each is several levels of Luawe, which has a limit of its own.
constexpr size_t blockLimit = 32;
constexpr u32 expressionLimit = 50;

// The passes, in their order.
File parse(const Source& source, Diagnostics& problems);
/// Adds each EndBranch, and throws at a block that is not closed.
void nest(std::vector<Statement>& body);
void checkNames(const Story& story, Diagnostics& problems);
void checkTypes(Story& story, Diagnostics& problems);
void giveKeys(Story& story);
/// Luawe with the file's name, in which all is on the line that it came from.
Source generate(const Story& story, const File& file);

bool isBuiltInFunction(std::string_view name);

/// Calls `visit` with an expression and all inside it.
template <class Visit> void forEachPart(auto& expression, const Visit& visit) {
    visit(expression);
    for (auto& operand : expression.operands) forEachPart(operand, visit);
}

/// The same for each of a node's.
template <class Visit> void forEachExpression(auto& node, const Visit& visit) {
    for (auto& when : node.whens) {
        if (when.condition) forEachPart(*when.condition, visit);
    }
    for (auto& statement : node.body) {
        if (statement.value) forEachPart(*statement.value, visit);
        for (auto& placeholder : statement.text.values) forEachPart(placeholder.value, visit);
        for (auto& word : statement.words) {
            for (auto& piece : word.pieces) forEachPart(piece, visit);
        }
    }
}

} // namespace clew::yarn
