#include "import/yarn/translation.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace clew::yarn {
namespace {

/// A case with no value is its name, which a save still means the same by when another is put before it.
std::string valueOfCase(const Enum::Case& own) {
    if (!own.raw) return literalOf(own.name);
    return own.raw->kind == Expression::Kind::String ? literalOf(own.raw->text) : fmt::format("({})", own.raw->text);
}

} // namespace

std::string literalOf(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (c >= 0 && c < ' ')
            out += fmt::format("\\{:03}", static_cast<int>(c));
        else
            out.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
    }
    return out + '"';
}

std::string Translation::operator()(const Expression& expression) const {
    switch (expression.kind) {
    case Expression::Kind::Number:
    case Expression::Kind::Bool: return expression.text;
    case Expression::Kind::String: return literalOf(expression.text);
    case Expression::Kind::Variable: return variable(expression.text);
    case Expression::Kind::Case:
        return valueOfCase(
            *std::ranges::find(story.enums[expression.type - firstEnum].cases, expression.text, &Enum::Case::name));
    case Expression::Kind::Call: return call(expression);
    default: return operation(expression);
    }
}

std::string Translation::operator()(const Word& word) const {
    std::vector<std::string> pieces;
    for (const Expression& each : word.pieces) pieces.push_back((*this)(each));
    return pieces.size() == 1 ? pieces[0] : fmt::format("y:join({})", fmt::join(pieces, ", "));
}

std::string Translation::placeOf(const std::string& variable) const {
    return fmt::format(
        "state.{}[{}]", story.variables.at(variable).type == boolType ? "flags" : "vars", literalOf(variable));
}

std::string Translation::variable(const std::string& name) const {
    const Variable& own = story.variables.at(name);
    if (own.isSmart) return fmt::format("y:smart({})", literalOf(name));
    if (own.type == boolType) return fmt::format("(not not {})", placeOf(name));
    const std::string otherwise = own.declaration          ? (*this)(*own.declaration->value)
                                  : own.type == numberType ? "0"
                                  : own.type == stringType ? literalOf("")
                                                           : valueOfCase(story.enums[own.type - firstEnum].cases[0]);
    return fmt::format("({} or {})", placeOf(name), otherwise);
}

std::string Translation::call(const Expression& called) const {
    std::vector<std::string> arguments;
    for (const Expression& each : called.operands) arguments.push_back((*this)(each));
    if (called.text == "number" && called.operands[0].type >= firstEnum) {
        const std::vector<Enum::Case>& cases = story.enums[called.operands[0].type - firstEnum].cases;
        std::string positions;
        for (size_t i = 0; i < cases.size(); ++i) positions += fmt::format("[{}] = {}, ", literalOf(cases[i].name), i);
        if (!cases[0].raw) return fmt::format("({{ {}}})[{}]", positions, arguments[0]);
    }
    // The call is made from here, so that a mistake in its arguments is reported at this line.
    return fmt::format("({}y:named({})({}))", called.type == boolType ? "not not " : "", literalOf(called.text),
        fmt::join(arguments, ", "));
}

std::string Translation::operation(const Expression& whole) const {
    const std::string first = (*this)(whole.operands[0]);
    if (whole.operands.size() == 1) return fmt::format("({} {})", whole.text, first);
    const std::string second = (*this)(whole.operands[1]);
    if (whole.text == "%") return fmt::format("math.fmod({}, {})", first, second);
    const std::string_view sign = whole.text == "xor" ? "~=" : whole.type == stringType ? ".." : whole.text.c_str();
    return fmt::format("({} {} {})", first, sign, second);
}

} // namespace clew::yarn
