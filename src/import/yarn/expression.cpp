#include "core/strings.h"
#include "import/yarn/scanner.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace clew::yarn {
namespace {

struct Operator {
    size_t level;
    std::string_view written;
    std::string_view meant;
};

/// In Yarn, `and` binds no tighter than `or`.
constexpr auto operators = std::to_array<Operator>(
    {{0, "and", "and"}, {0, "&&", "and"}, {0, "or", "or"}, {0, "||", "or"}, {0, "xor", "xor"}, {0, "^", "xor"},
        {1, "==", "=="}, {1, "is", "=="}, {1, "eq", "=="}, {1, "!=", "~="}, {1, "neq", "~="}, {2, "<=", "<="},
        {2, "lte", "<="}, {2, ">=", ">="}, {2, "gte", ">="}, {2, "<", "<"}, {2, "lt", "<"}, {2, ">", ">"},
        {2, "gt", ">"}, {3, "+", "+"}, {3, "-", "-"}, {4, "*", "*"}, {4, "/", "/"}, {4, "%", "%"}});
constexpr size_t unaryLevel = 5;

[[noreturn]] void refuseDepth(u32 at) {
    throw Mistake{
        at, fmt::format("this expression is more than {} operations deep, which is the limit", expressionLimit)};
}

void addOperand(Expression& whole, Expression part) {
    whole.depth = std::max(whole.depth, part.depth + 1);
    if (whole.depth > expressionLimit) refuseDepth(whole.at);
    whole.operands.push_back(std::move(part));
}

} // namespace

Expression Scanner::expression() {
    Expression made = operation(0);
    if (rest_.starts_with('=')) fail("write == to compare two values");
    return made;
}

Expression Scanner::interpolated() {
    Expression made = expression();
    expect("}");
    return made;
}

Expression Scanner::operation(size_t level) {
    if (level == unaryLevel) {
        if (++depth_ > expressionLimit) refuseDepth(offset());
        Expression made = operand();
        --depth_;
        return made;
    }
    Expression left = operation(level + 1);
    while (!isDone() && !rest_.starts_with(">>")) {
        const u32 at = offset();
        const auto* found = std::ranges::find_if(
            operators, [&](const Operator& each) { return each.level == level && accept(each.written); });
        if (found == operators.end()) break;
        Expression whole{Expression::Kind::Operation, at, std::string(found->meant)};
        addOperand(whole, std::move(left));
        addOperand(whole, operation(level + 1));
        left = std::move(whole);
    }
    return left;
}

Expression Scanner::operand() {
    using enum Expression::Kind;
    skipSpaces();
    const u32 at = offset();
    if (const bool negates = accept("-"); negates || accept("!") || accept("not")) {
        Expression made{Operation, at, negates ? "-" : "not"};
        addOperand(made, operation(unaryLevel));
        const Expression& inner = made.operands[0];
        if (negates && inner.kind == Number && !inner.text.starts_with('-')) return {Number, at, '-' + inner.text};
        return made;
    }
    if (accept("(")) {
        Expression made = expression();
        expect(")");
        return made;
    }
    if (rest_.starts_with('$')) return {Variable, at, variable()};
    if (rest_.starts_with('"')) return string();
    const std::string_view digits = rest_.substr(rest_.starts_with('.') ? 1 : 0);
    if (!digits.empty() && isDigit(digits[0])) return number();
    if (accept(".")) return {Case, at, name("the name of a case")};
    return named();
}

Expression Scanner::number() {
    const u32 at = offset();
    const auto isInNumber = [](char c) { return isDigit(c) || c == '.'; };
    const std::string_view written = take(std::ranges::find_if_not(rest_, isInNumber) - rest_.begin());
    const std::optional<double> value = parseNumber(written);
    if (!value || !std::isfinite(*value)) throw Mistake{at, fmt::format("'{:.40}' is no number", written)};
    return {Expression::Kind::Number, at, fmt::format("{}", *value)};
}

Expression Scanner::string() {
    Expression made{Expression::Kind::String, offset()};
    take(1);
    while (!rest_.starts_with('"')) {
        if (rest_.empty()) throw Mistake{made.at, "this string is never closed"};
        if (rest_.starts_with(R"(\")") || rest_.starts_with(R"(\\)")) take(1);
        made.text += take(1);
    }
    take(1);
    return made;
}

Expression Scanner::named() {
    using enum Expression::Kind;
    Expression made{Call, offset()};
    made.text = name("a value");
    if (made.text == "true" || made.text == "false") return {Bool, made.at, made.text};
    if (accept(".")) return {Case, made.at, name("the name of a case"), made.text};
    if (made.text == "null") throw Mistake{made.at, "Yarn has no null: a variable always has a value of its type"};
    if (!accept("("))
        throw Mistake{made.at,
            fmt::format(R"(write ${0} for a variable, "{0}" for a string or {0}() for a function)", made.text)};
    if (accept(")")) return made;
    do addOperand(made, expression());
    while (accept(","));
    expect(")");
    return made;
}

} // namespace clew::yarn
