#include "luawe/compiler/parser.h"

#include <algorithm>
#include <array>
#include <utility>

namespace clew::luawe {
namespace {

struct Infix {
    std::string_view symbol;
    int left;  ///< How tightly it holds what stands before it,
    int right; ///< and after it.
};

/// In the order of Operator.
constexpr std::array<Infix, 16> infixes = {
    {{"+", 6, 6}, {"-", 6, 6}, {"*", 7, 7}, {"/", 7, 7}, {"//", 7, 7}, {"%", 7, 7}, {"^", 10, 9}, {"..", 5, 4},
        {"==", 3, 3}, {"~=", 3, 3}, {"<", 3, 3}, {"<=", 3, 3}, {">", 3, 3}, {">=", 3, 3}, {"and", 2, 2}, {"or", 1, 1}}};
constexpr int prefixTightness = 8;

/// A chain such as a + b + c is read in a loop but compiled by recursion, so its length has a limit too.
constexpr int chainLimit = 1000;

} // namespace

Expr* Parser::node(Expr expr, u32 begin) {
    expr.span = {begin, lexer_.previousEnd()};
    if (expr.at == 0) expr.at = begin;
    const auto adopt = [&](const Expr* child) { expr.height = std::max(expr.height, child ? child->height + 1 : 1); };
    adopt(expr.left);
    adopt(expr.right);
    std::ranges::for_each(expr.items, adopt);
    if (expr.height > chainLimit)
        throw SyntaxError{
            expr.at, fmt::format("this expression is too long: the limit is {} operations in a chain", chainLimit)};
    return &tree_.expressions.emplace_back(std::move(expr));
}

Expr* Parser::stringNode(std::string_view text, Span span) {
    return node({.constant = {.kind = Constant::Kind::String, .text = std::string(text)}}, span.begin);
}

Expr* Parser::expression() { return operation(0); }

std::vector<Expr*> Parser::expressionList() {
    std::vector<Expr*> list = {expression()};
    while (lexer_.accept(",")) list.push_back(expression());
    return list;
}

/// Reads operators that hold more tightly than `loosest`.
Expr* Parser::operation(int loosest) {
    const Lexer::Nesting nesting(lexer_);
    const Token& token = lexer_.token();
    const u32 begin = token.span.begin;
    Expr* left = nullptr;
    if (token.is("not") || token.is("-") || token.is("#")) {
        const Operator op = token.is("not") ? Operator::Not : token.is("-") ? Operator::Negate : Operator::Length;
        lexer_.take();
        left = node({.kind = Expr::Kind::Unary, .op = op, .left = operation(prefixTightness)}, begin);
    } else {
        left = simple();
        if (lexer_.accept("::")) {
            types_.type();
            left = node({.kind = Expr::Kind::Group, .left = left}, begin);
        }
    }

    for (;;) {
        const auto* infix = std::ranges::find(infixes, token.spelling, &Infix::symbol);
        if (infix == infixes.end() || infix->left <= loosest) return left;
        const u32 at = lexer_.take().span.begin;
        const auto op = static_cast<Operator>(infix - infixes.begin());
        left = node(
            {.kind = Expr::Kind::Binary, .op = op, .at = at, .left = left, .right = operation(infix->right)}, begin);
    }
}

Expr* Parser::simple() {
    types_.attributes();
    const Token& token = lexer_.token();
    const u32 begin = token.span.begin;
    if (token.kind == Token::Kind::Number)
        return node({.constant = {Constant::Kind::Number, lexer_.take().number}}, begin);
    if (token.kind == Token::Kind::String) {
        const Token string = lexer_.take();
        return stringNode(string.text, string.span);
    }
    if (token.kind == Token::Kind::TemplateBegin) return templateString();
    if (lexer_.accept("nil")) return node({}, begin);
    if (lexer_.accept("true")) return node({.constant = {Constant::Kind::True}}, begin);
    if (lexer_.accept("false")) return node({.constant = {Constant::Kind::False}}, begin);
    if (lexer_.accept("...")) {
        if (!function_->vararg) throw SyntaxError{begin, "'...' can be used only in a function that takes '...'"};
        return node({.kind = Expr::Kind::Vararg}, begin);
    }
    if (token.is("{")) return table();
    if (token.is("if")) return ifExpression();
    if (token.is("function")) return function(lexer_.take(), {});
    return suffixed();
}

Expr* Parser::variable(const Token& name) {
    const auto found = std::find_if(
        scope_.rbegin(), scope_.rend(), [&](const Local* local) { return local->name == name.spelling; });
    if (found == scope_.rend()) {
        return node({.kind = Expr::Kind::Global,
                        .constant = {.kind = Constant::Kind::Builtin, .text = std::string(name.spelling)}},
            name.span.begin);
    }
    if ((*found)->owner != function_) (*found)->captured = true;
    return node({.kind = Expr::Kind::Local, .local = *found}, name.span.begin);
}

Expr* Parser::field(Expr* object, const Token& name) {
    return node({.kind = Expr::Kind::Index,
                    .at = name.span.begin,
                    .left = object,
                    .right = stringNode(name.spelling, name.span)},
        object->span.begin);
}

/// Skips `<<T>>`, if it is there.
void Parser::typeArguments() {
    if (!lexer_.token().is("<") || !lexer_.peek().is("<")) return;
    const Token opener = lexer_.take();
    types_.generics();
    lexer_.close(">", opener);
}

Expr* Parser::suffixed() {
    const Token& token = lexer_.token();
    const u32 begin = token.span.begin;
    Expr* expr = nullptr;
    if (token.is("(")) {
        const Token opener = lexer_.take();
        Expr* inner = expression();
        lexer_.close(")", opener);
        expr = node({.kind = Expr::Kind::Group, .left = inner}, begin);
    } else {
        expr = variable(lexer_.expectName("an expression"));
    }

    for (;;) {
        typeArguments();
        if (lexer_.accept(".")) {
            expr = field(expr, lexer_.expectName("a field's name"));
        } else if (token.is("[")) {
            const Token opener = lexer_.take();
            Expr* key = expression();
            lexer_.close("]", opener);
            expr = node({.kind = Expr::Kind::Index, .at = opener.span.begin, .left = expr, .right = key}, begin);
        } else if (lexer_.accept(":")) {
            const Token name = lexer_.expectName("a method's name");
            Expr* method = stringNode(name.spelling, name.span);
            typeArguments();
            expr = call(expr, method);
        } else if (token.is("(") || token.is("{") || token.kind == Token::Kind::String) {
            expr = call(expr, nullptr);
        } else {
            return expr;
        }
    }
}

Expr* Parser::call(Expr* callee, Expr* method) {
    const Token& token = lexer_.token();
    std::vector<Expr*> arguments;
    if (token.is("{") || token.kind == Token::Kind::String) {
        arguments = {simple()};
    } else {
        if (!token.is("(")) lexer_.unexpected("the method's arguments");
        if (lexer_.startsLine()) {
            throw SyntaxError{
                token.span.begin, "this could be a call or a new statement; join the lines, or end the last with ';'"};
        }
        const Token opener = lexer_.take();
        if (!token.is(")")) arguments = expressionList();
        lexer_.close(")", opener);
    }
    return node({.kind = Expr::Kind::Call,
                    .at = method ? method->at : callee->at,
                    .left = callee,
                    .right = method,
                    .items = std::move(arguments)},
        callee->span.begin);
}

Expr* Parser::table() {
    const Token opener = lexer_.take();
    const Token& token = lexer_.token();
    std::vector<Expr*> items;
    while (!token.is("}")) {
        Expr* key = nullptr;
        if (token.is("[")) {
            const Token bracket = lexer_.take();
            key = expression();
            lexer_.close("]", bracket);
        } else if (token.kind == Token::Kind::Name && lexer_.peek().is("=")) {
            const Token name = lexer_.take();
            key = stringNode(name.spelling, name.span);
        }
        if (key) lexer_.expect("=", "after the key");
        Expr* value = expression();
        if (value->function && key && key->is(Constant::Kind::String)) value->function->name = key->constant.text;
        items.insert(items.end(), {key, value});
        if (!lexer_.accept(",") && !lexer_.accept(";")) break;
    }
    lexer_.close("}", opener);
    return node({.kind = Expr::Kind::Table, .items = std::move(items)}, opener.span.begin);
}

Expr* Parser::ifExpression() {
    const u32 begin = lexer_.take().span.begin;
    std::vector<Expr*> items;
    do {
        items.push_back(expression());
        lexer_.expect("then", "after the condition");
        items.push_back(expression());
    } while (lexer_.accept("elseif"));
    lexer_.expect("else", "and a value, which an 'if' expression always needs");
    items.push_back(expression());
    return node({.kind = Expr::Kind::If, .items = std::move(items)}, begin);
}

Expr* Parser::templateString() {
    const Token& token = lexer_.token();
    const u32 begin = token.span.begin;
    std::vector<Expr*> pieces;
    for (;;) {
        const Token piece = lexer_.take();
        if (!piece.text.empty()) pieces.push_back(stringNode(piece.text, piece.span));
        if (piece.kind == Token::Kind::TemplateEnd)
            return node({.kind = Expr::Kind::Template, .items = std::move(pieces)}, begin);
        pieces.push_back(expression());
        if (token.kind != Token::Kind::TemplateMiddle && token.kind != Token::Kind::TemplateEnd)
            lexer_.unexpected("'}' to close the template's '{'");
    }
}

Expr* Parser::function(const Token& opener, std::string name, bool isMethod) {
    FunctionBody& body = tree_.functions.emplace_back(FunctionBody{.name = std::move(name)});
    FunctionBody* outerFunction = std::exchange(function_, &body);
    std::vector<Loop> outerLoops = std::exchange(loops_, {});
    const size_t outerScope = scope_.size();

    if (isMethod) body.parameters.push_back(newLocal("self", opener.span.begin));
    types_.generics();
    const Token bracket = lexer_.token();
    lexer_.expect("(", "to begin the parameters");
    if (!lexer_.token().is(")")) {
        do {
            body.vararg = lexer_.accept("...");
            if (body.vararg)
                types_.optional();
            else
                body.parameters.push_back(annotatedLocal());
        } while (!body.vararg && lexer_.accept(","));
    }
    lexer_.close(")", bracket);
    types_.optional();

    scope_.insert(scope_.end(), body.parameters.begin(), body.parameters.end());
    body.block = block();
    body.span = {opener.span.begin, lexer_.token().span.begin};
    lexer_.close("end", opener);

    scope_.resize(outerScope);
    loops_ = std::move(outerLoops);
    function_ = outerFunction;
    return node({.kind = Expr::Kind::Function, .function = &body}, opener.span.begin);
}

} // namespace clew::luawe
