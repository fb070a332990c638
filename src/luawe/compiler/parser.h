#pragma once

#include "luawe/compiler/annotations.h"
#include "luawe/compiler/tree.h"

namespace clew::luawe {

/// Builds the syntax tree and resolves every name. parse_statement.cpp and parse_expression.cpp share it.
class Parser {
public:
    Parser(std::string_view text, Tree& tree);
    void parseFile();

private:
    struct Loop {
        std::optional<u32> firstContinue;
    };

    Block block();
    Block openBlock();
    Statement* statement();
    Statement* nameStatement(Statement& statement);
    void declaration(Statement& statement, bool isConst);
    void functionStatement(Statement& statement);
    void ifStatement(Statement& statement);
    void forStatement(Statement& statement);
    void repeatStatement(Statement& statement);
    void assignment(Statement& statement, Expr* first);
    void typeDeclaration();
    Block loopBody();
    Expr* assignable(Expr* target);
    [[nodiscard]] bool atBlockEnd() const;

    Expr* expression();
    Expr* operation(int loosest);
    Expr* simple();
    Expr* suffixed();
    Expr* call(Expr* callee, Expr* method);
    Expr* table();
    Expr* ifExpression();
    Expr* templateString();
    Expr* function(const Token& opener, std::string name, bool isMethod = false);
    Expr* variable(const Token& name);
    Expr* field(Expr* object, const Token& name);
    std::vector<Expr*> expressionList();
    void typeArguments();

    Expr* node(Expr expr, u32 begin);
    Expr* stringNode(std::string_view text, Span span);
    Local* newLocal(std::string_view name, u32 at);
    Local* annotatedLocal();

    std::string_view text_;
    Lexer lexer_;
    Annotations types_;
    Tree& tree_;
    std::vector<Local*> scope_;
    std::vector<Loop> loops_; ///< Of the function being read.
    FunctionBody* function_ = nullptr;
};

} // namespace clew::luawe
