#include "luawe/compiler/parser.h"

#include <algorithm>
#include <array>

namespace clew::luawe {
namespace {

/// In the order of Operator.
constexpr std::array<std::string_view, 8> updateSymbols = {"+=", "-=", "*=", "/=", "//=", "%=", "^=", "..="};

} // namespace

Parser::Parser(std::string_view text, Tree& tree)
    : text_(text), lexer_(text, &tree.tokens), types_(lexer_, [this] { expression(); }), tree_(tree) {}

void Parser::parseFile() {
    const auto size = static_cast<u32>(text_.size());
    function_ = &tree_.functions.emplace_back(FunctionBody{.span = {0, size}, .vararg = true});
    function_->block = openBlock();
    if (lexer_.token().kind != Token::Kind::End) lexer_.unexpected("the end of the file");
}

bool Parser::atBlockEnd() const {
    const Token& token = lexer_.token();
    return token.kind == Token::Kind::End || token.is("end") || token.is("else") || token.is("elseif") ||
           token.is("until");
}

/// Leaves the block's locals in scope.
Block Parser::openBlock() {
    Block statements;
    while (!atBlockEnd()) {
        const u32 begin = lexer_.token().span.begin;
        Statement* next = statement();
        if (next) next->span = {begin, lexer_.previousEnd()};
        lexer_.accept(";");
        if (!next) continue;
        statements.push_back(next);
        if (next->kind >= Statement::Kind::Return) break;
    }
    return statements;
}

Block Parser::block() {
    const Lexer::Nesting nesting(lexer_);
    const size_t outer = scope_.size();
    Block statements = openBlock();
    scope_.resize(outer);
    return statements;
}

Block Parser::loopBody() {
    const Token opener = lexer_.token();
    lexer_.expect("do", "to begin the loop's body");
    loops_.emplace_back();
    Block body = block();
    loops_.pop_back();
    lexer_.close("end", opener);
    return body;
}

/// Gives null for a type declaration.
Statement* Parser::statement() {
    types_.attributes();
    const Token& token = lexer_.token();
    Statement& made = tree_.statements.emplace_back(Statement{.at = token.span.begin});
    if (lexer_.accept("local")) {
        declaration(made, false);
    } else if (token.is("function")) {
        functionStatement(made);
    } else if (token.is("if")) {
        ifStatement(made);
    } else if (lexer_.accept("for")) {
        forStatement(made);
    } else if (token.is("repeat")) {
        repeatStatement(made);
    } else if (lexer_.accept("while")) {
        made.kind = Statement::Kind::While;
        made.values = {expression()};
        made.blocks = {loopBody()};
    } else if (token.is("do")) {
        const Token opener = lexer_.take();
        made.blocks = {block()};
        lexer_.close("end", opener);
    } else if (lexer_.accept("return")) {
        made.kind = Statement::Kind::Return;
        if (!atBlockEnd() && !token.is(";")) made.values = expressionList();
    } else if (lexer_.accept("break")) {
        made.kind = Statement::Kind::Break;
        if (loops_.empty()) throw SyntaxError{made.at, "'break' must be inside a loop"};
    } else {
        if (token.kind != Token::Kind::Name && !token.is("(")) lexer_.unexpected("a statement");
        return nameStatement(made);
    }
    return &made;
}

/// A call, an assignment, or a statement whose keyword is also a valid name.
Statement* Parser::nameStatement(Statement& statement) {
    const Token& token = lexer_.token();
    if (token.kind == Token::Kind::Name && (lexer_.peek().kind == Token::Kind::Name || lexer_.peek().is("function"))) {
        if (lexer_.accept("const")) {
            declaration(statement, true);
            return &statement;
        }
        if (token.is("export") && lexer_.peek().is("type")) lexer_.take();
        if (lexer_.accept("type")) {
            typeDeclaration();
            return nullptr;
        }
    }

    Expr* first = suffixed();
    if (first->kind == Expr::Kind::Call && !token.is("=")) {
        statement.kind = Statement::Kind::Call;
        statement.values = {first};
    } else if (token.is("=") || token.is(",")) {
        assignment(statement, first);
    } else if (const auto* symbol = std::ranges::find(updateSymbols, token.spelling); symbol != updateSymbols.end()) {
        statement.kind = Statement::Kind::Update;
        statement.op = static_cast<Operator>(symbol - updateSymbols.begin());
        statement.at = lexer_.take().span.begin;
        statement.targets = {assignable(first)};
        if (first->kind == Expr::Kind::Global) tree_.updatedGlobals.push_back(first);
        statement.values = {expression()};
    } else if (text_.substr(first->span.begin, first->span.end - first->span.begin) == "continue") {
        if (loops_.empty()) throw SyntaxError{statement.at, "'continue' must be inside a loop"};
        statement.kind = Statement::Kind::Continue;
        if (!loops_.back().firstContinue) loops_.back().firstContinue = statement.at;
    } else {
        static constexpr std::array<std::string_view, 9> starters = {
            "local", "const", "function", "return", "while", "repeat", "break", "continue", "elseif"};
        const std::string_view meant = first->kind == Expr::Kind::Global ? nearestName(first->constant.text, starters)
                                                                         : "";
        throw SyntaxError{statement.at, fmt::format("expected an assignment or a call{}",
                                            meant.empty() ? "" : fmt::format("; did you mean '{}'?", meant))};
    }
    return &statement;
}

void Parser::typeDeclaration() {
    if (lexer_.token().is("function")) {
        const Token opener = lexer_.take();
        lexer_.expectName("the type function's name");
        function(opener, {});
        return;
    }
    lexer_.expectName("the type's name");
    types_.generics();
    lexer_.expect("=", "after the type's name");
    types_.type();
}

Local* Parser::newLocal(std::string_view name, u32 at) {
    return &tree_.locals.emplace_back(Local{.name = name, .declaredAt = at, .owner = function_});
}

Local* Parser::annotatedLocal() {
    const Token name = lexer_.expectName("a name");
    types_.optional();
    return newLocal(name.spelling, name.span.begin);
}

void Parser::declaration(Statement& statement, bool isConst) {
    if (lexer_.token().is("function")) {
        const Token opener = lexer_.take();
        const Token name = lexer_.expectName("the function's name");
        statement.kind = Statement::Kind::DeclareFunction;
        statement.locals = {scope_.emplace_back(newLocal(name.spelling, name.span.begin))};
        scope_.back()->isConst = isConst;
        statement.values = {function(opener, std::string(name.spelling))};
        return;
    }
    statement.kind = Statement::Kind::Declare;
    do {
        statement.locals.emplace_back(annotatedLocal())->isConst = isConst;
    } while (lexer_.accept(","));
    if (isConst && !lexer_.token().is("=")) lexer_.unexpected("'=' and the constant's value");
    if (lexer_.accept("=")) statement.values = expressionList();
    if (!statement.values.empty() && statement.values[0]->function)
        statement.values[0]->function->name = statement.locals[0]->name;
    scope_.insert(scope_.end(), statement.locals.begin(), statement.locals.end());
}

void Parser::functionStatement(Statement& statement) {
    const Token opener = lexer_.take();
    Expr* target = variable(lexer_.expectName("the function's name"));
    while (lexer_.accept(".")) target = field(target, lexer_.expectName("a field's name"));
    const bool isMethod = lexer_.accept(":");
    if (isMethod) target = field(target, lexer_.expectName("the method's name"));
    statement.kind = Statement::Kind::Assign;
    statement.targets = {assignable(target)};
    statement.values = {function(
        opener, std::string(text_.substr(target->span.begin, target->span.end - target->span.begin)), isMethod)};
}

void Parser::ifStatement(Statement& statement) {
    const Token opener = lexer_.take();
    statement.kind = Statement::Kind::If;
    do {
        statement.values.push_back(expression());
        if (lexer_.token().is("=")) lexer_.unexpected("'==' to compare");
        lexer_.expect("then", "after the condition");
        statement.blocks.push_back(block());
    } while (lexer_.accept("elseif"));
    if (lexer_.accept("else")) statement.blocks.push_back(block());
    lexer_.close("end", opener);
}

void Parser::forStatement(Statement& statement) {
    statement.locals = {annotatedLocal()};
    if (lexer_.accept("=")) {
        statement.kind = Statement::Kind::For;
        statement.values = {expression()};
        lexer_.expect(",", "and the loop's last value");
        statement.values.push_back(expression());
        if (lexer_.accept(",")) statement.values.push_back(expression());
    } else {
        statement.kind = Statement::Kind::Each;
        while (lexer_.accept(",")) statement.locals.push_back(annotatedLocal());
        lexer_.expect("in", "after the loop's names");
        statement.values = expressionList();
    }
    const size_t outer = scope_.size();
    scope_.insert(scope_.end(), statement.locals.begin(), statement.locals.end());
    statement.blocks = {loopBody()};
    scope_.resize(outer);
}

void Parser::repeatStatement(Statement& statement) {
    const Lexer::Nesting nesting(lexer_);
    const Token opener = lexer_.take();
    const size_t outer = scope_.size();
    const size_t firstUse = tree_.expressions.size();
    statement.kind = Statement::Kind::Repeat;
    loops_.emplace_back();
    statement.blocks = {openBlock()};
    const std::optional<u32> firstContinue = loops_.back().firstContinue;
    loops_.pop_back();
    lexer_.close("until", opener);
    const u32 until = lexer_.previousEnd();
    statement.targets = {expression()};
    scope_.resize(outer);

    for (size_t i = firstUse; firstContinue && i < tree_.expressions.size(); ++i) {
        const Expr& use = tree_.expressions[i];
        if (use.local && use.at >= until && use.local->declaredAt > *firstContinue && use.local->declaredAt < until) {
            throw SyntaxError{
                use.at, fmt::format("'{}' may be skipped by a 'continue', so 'until' cannot use it", use.local->name)};
        }
    }
}

void Parser::assignment(Statement& statement, Expr* first) {
    statement.kind = Statement::Kind::Assign;
    statement.targets = {assignable(first)};
    while (lexer_.accept(",")) statement.targets.push_back(assignable(suffixed()));
    lexer_.expect("=", "after the names to assign");
    statement.values = expressionList();
}

Expr* Parser::assignable(Expr* target) {
    if (target->kind == Expr::Kind::Local) {
        if (target->local->isConst)
            throw SyntaxError{
                target->at, fmt::format("'{}' is a constant and cannot be assigned", target->local->name)};
        target->local->assigned = true;
    } else if (target->kind == Expr::Kind::Global) {
        tree_.assignedGlobals.push_back(target->constant.text);
    } else if (target->kind != Expr::Kind::Index) {
        throw SyntaxError{target->span.begin, "only a variable or a field can be assigned"};
    }
    return target;
}

} // namespace clew::luawe
