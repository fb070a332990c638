// Every variable has one type in the whole story: the one that it is declared with, or else that which its uses imply.
// So has what each of the game's functions gives.

#include "content/language/language.h"
#include "core/strings.h"
#include "import/yarn/syntax.h"

#include <algorithm>
#include <array>
#include <set>

namespace clew::yarn {
namespace {

struct Signature {
    std::string_view names;
    TypeId result;
    size_t count;
    std::array<TypeId, 2> parameters; ///< An unknown one takes anything.
};

/// kits/story/functions.luau has their bodies.
constexpr auto signatures = std::to_array<Signature>({
    {"visited has_any_content", boolType, 1, {stringType}},
    {"visited_count", numberType, 1, {stringType}},
    {"random", numberType, 0, {}},
    {"dice round floor ceil inc dec decimal int", numberType, 1, {numberType}},
    {"random_range random_range_float round_places min max", numberType, 2, {numberType, numberType}},
    {"string", stringType, 1, {}},
    {"number", numberType, 1, {}},
    {"bool", boolType, 1, {}},
    {"format_invariant", stringType, 1, {numberType}},
    {"format", stringType, 2, {stringType}},
});

const Signature* signatureOf(std::string_view name) {
    const auto* found = std::ranges::find_if(
        signatures, [&](const Signature& each) { return isAmong(name, each.names); });
    return found == signatures.end() ? nullptr : found;
}

/// It finds types by unification. A term is a TypeId, or a later number for a type that is still to be found.
class TypeChecker {
public:
    TypeChecker(Story& story, Diagnostics& problems) : story_(story), problems_(problems), before_(problems.size()) {}

    void run() {
        eachStatement([this](const Statement& each) { addToEnums(each); });
        while (same_.size() < firstEnum + story_.enums.size()) fresh();
        eachStatement([this](Statement& each) { declare(each); });
        // Constants come first, so that a mistake is blamed on the use and not on the declaration.
        for (const bool smart : {false, true}) {
            eachStatement([&](Statement& each) {
                if (each.kind == Statement::Kind::Declare && story_.variables[each.name].isSmart == smart)
                    want(*each.value, termOf(each.name));
            });
        }
        eachNode([this](Node& node) { inferIn(node); });
        if (problems_.size() > before_) return;
        eachNode([this](Node& node) {
            forEachExpression(node, [this](Expression& each) { guarded([&] { conclude(each); }); });
        });
        eachStatement([this](const Statement& each) {
            if (each.kind == Statement::Kind::Set) concludeVariable(each.name, each.at);
            if (each.kind == Statement::Kind::Declare) refuseCycle(each, 0);
        });
    }

private:
    using Term = u32;

    template <class Attempt> void guarded(const Attempt& attempt) {
        try {
            if (problems_.size() < mistakeLimit) attempt();
        } catch (Mistake& mistake) {
            problems_.push_back(source_->problem(mistake.at, std::move(mistake.message)));
        }
    }

    template <class Visit> void eachNode(const Visit& visit) {
        for (File& file : story_.files) {
            source_ = file.source;
            for (Node& node : file.nodes) visit(node);
        }
    }

    template <class Visit> void eachStatement(const Visit& visit) {
        eachNode([&](Node& node) {
            for (Statement& each : node.body) guarded([&] { visit(each); });
        });
    }

    Term fresh() { return same_.emplace_back(static_cast<Term>(same_.size())); }
    [[nodiscard]] bool isKnown(Term root) const {
        return root != unknownType && root < firstEnum + story_.enums.size();
    }

    Term rootOf(Term term) {
        while (same_[term] != term) term = same_[term] = same_[same_[term]];
        return term;
    }

    /// Of a variable, or with a ( of a function.
    Term termOf(const std::string& name) {
        const auto found = terms_.find(name);
        return found != terms_.end() ? found->second : terms_[name] = fresh();
    }

    [[nodiscard]] std::string nameOf(TypeId type) const {
        if (type >= firstEnum) return fmt::format("a case of {}", story_.enums[type - firstEnum].name);
        return type == numberType ? "a number" : type == stringType ? "a string" : "true or false";
    }

    void want(Expression& expression, Term wanted) {
        const Term found = rootOf(infer(expression));
        wanted = rootOf(wanted);
        if (found != wanted && isKnown(found) && isKnown(wanted)) {
            const bool isVariable = expression.kind == Expression::Kind::Variable;
            throw Mistake{expression.at, fmt::format("expected {}, but {} is {}", nameOf(wanted),
                                             isVariable ? '$' + expression.text : "this", nameOf(found))};
        }
        same_[std::max(found, wanted)] = std::min(found, wanted);
    }

    TypeId enumNamed(const std::string& name, u32 at) const {
        const auto found = enums_.find(name);
        if (found != enums_.end()) return found->second;
        throw Mistake{at, fmt::format("there is no type '{}'{}", name, suggestion(name, story_.enums, &Enum::name))};
    }

    void addToEnums(const Statement& statement) {
        if (statement.kind == Statement::Kind::Enum) {
            story_.enums.push_back({statement.name});
            if (!enums_.try_emplace(statement.name, static_cast<TypeId>(firstEnum + story_.enums.size() - 1)).second)
                throw Mistake{statement.at, fmt::format("there is an enum '{}' already", statement.name)};
        }
        if (statement.kind == Statement::Kind::EndEnum && story_.enums.back().cases.empty())
            throw Mistake{statement.at, "an enum needs a <<case>>"};
        if (statement.kind != Statement::Kind::Case) return;
        std::vector<Enum::Case>& cases = story_.enums.back().cases;
        const std::optional<Expression>& raw = cases.emplace_back(Enum::Case{statement.name, statement.value}).raw;
        const std::optional<Expression>& first = cases[0].raw;
        if (raw && raw->kind > Expression::Kind::String)
            throw Mistake{raw->at, "a case's value is a number or a string"};
        if (raw.has_value() != first.has_value() || (raw && raw->kind != first->kind))
            throw Mistake{statement.at, "an enum's cases all have numbers, or all have strings, or none has a value"};
        const auto type = static_cast<TypeId>(firstEnum + story_.enums.size() - 1);
        if (!cases_[statement.name].insert(type).second || (raw && !raws_.emplace(type, raw->text).second))
            throw Mistake{statement.at, "another case has this name or this value"};
    }

    void declare(const Statement& statement) {
        if (statement.kind != Statement::Kind::Declare) return;
        Variable& variable = story_.variables[statement.name];
        if (variable.declaration) throw Mistake{statement.at, fmt::format("${} is declared already", statement.name)};
        variable.declaration = &statement;
        variable.isSmart = statement.value->kind > Expression::Kind::Bool &&
                           statement.value->kind != Expression::Kind::Case;
        std::string type = statement.typeName;
        if (type.empty()) return;
        std::ranges::transform(type, type.begin(), toLower);
        terms_[statement.name] = type == "number"                ? numberType
                                 : type == "string"              ? stringType
                                 : isAmong(type, "bool boolean") ? boolType
                                                                 : enumNamed(statement.typeName, statement.at);
    }

    void inferIn(Node& node) {
        for (Node::When& when : node.whens) {
            if (when.condition) guarded([&] { want(*when.condition, boolType); });
        }
        for (Statement& each : node.body) guarded([&] { inferIn(each); });
    }

    void inferIn(Statement& statement) {
        using enum Statement::Kind;
        for (Placeholder& each : statement.text.values) infer(each.value);
        for (Word& word : statement.words) {
            for (Expression& piece : word.pieces) infer(piece);
        }
        if (!statement.value || statement.kind == Declare) return;
        if (statement.kind == Set && story_.variables[statement.name].isSmart)
            throw Mistake{
                statement.at, fmt::format("${} is a smart variable, which follows its declaration and cannot be set",
                                  statement.name)};
        want(*statement.value, statement.kind == Set                                ? termOf(statement.name)
                               : statement.kind == Jump || statement.kind == Detour ? stringType
                               : statement.kind == Call || statement.kind == Case   ? fresh()
                                                                                    : boolType);
    }

    /// Until `conclude`, an expression's `type` holds its term.
    Term infer(Expression& expression) {
        switch (expression.kind) {
        case Expression::Kind::Number: return expression.type = numberType;
        case Expression::Kind::String: return expression.type = stringType;
        case Expression::Kind::Bool: return expression.type = boolType;
        case Expression::Kind::Variable: return expression.type = termOf(expression.text);
        case Expression::Kind::Case: return expression.type = inferCase(expression);
        case Expression::Kind::Call: return expression.type = inferCall(expression);
        default: return expression.type = inferOperation(expression);
        }
    }

    Term inferCase(const Expression& named) {
        if (!named.owner.empty()) return enumNamed(named.owner, named.at);
        const std::set<TypeId>& owners = cases_[named.text];
        return owners.size() == 1 ? *owners.begin() : fresh();
    }

    Term inferCall(Expression& call) {
        const Signature* signature = signatureOf(call.text);
        if (signature && call.operands.size() != signature->count)
            throw Mistake{call.at, fmt::format("{} takes {} value{}, not {}", call.text, signature->count,
                                       signature->count == 1 ? "" : "s", call.operands.size())};
        for (size_t i = 0; i < call.operands.size(); ++i) {
            const TypeId wanted = signature ? signature->parameters[i] : unknownType;
            want(call.operands[i], wanted == unknownType ? fresh() : wanted);
        }
        return signature ? signature->result : termOf(call.text + '(');
    }

    Term inferOperation(Expression& operation) {
        const std::string& sign = operation.text;
        const bool isLogic = sign == "and" || sign == "or" || sign == "xor" || sign == "not";
        const bool isEquality = sign == "==" || sign == "~=";
        const Term each = isLogic ? boolType : isEquality || sign == "+" ? fresh() : numberType;
        for (Expression& operand : operation.operands) want(operand, each);
        return isEquality || sign[0] == '<' || sign[0] == '>' ? boolType : each;
    }

    void concludeVariable(const std::string& name, u32 at) {
        const Term root = rootOf(termOf(name));
        story_.variables[name].type = isKnown(root) ? root : unknownType;
        if (isKnown(root) || !untyped_.insert(name).second) return;
        std::vector<std::string_view> declared;
        for (const auto& [each, variable] : story_.variables) {
            if (variable.declaration && each != name) declared.push_back(each);
        }
        const std::string_view near = nearestName(name, declared);
        throw Mistake{
            at, fmt::format("nothing shows what type ${} has; {}", name,
                    near.empty() ? "declare it, as in <<declare $gold = 0>>" : fmt::format("did you mean ${}?", near))};
    }

    void conclude(Expression& expression) {
        const Term root = rootOf(expression.type);
        const TypeId type = expression.type = isKnown(root) ? root : unknownType;
        const std::string& text = expression.text;
        if (expression.kind == Expression::Kind::Variable) concludeVariable(text, expression.at);
        if (expression.kind == Expression::Kind::Operation && text == "+" && type != numberType && type != stringType)
            throw Mistake{expression.at, type == unknownType ? "nothing shows whether this adds numbers or strings"
                                                             : "only numbers and strings can be added"};
        if (expression.kind != Expression::Kind::Case || cases_[text].contains(type)) return;
        if (type < firstEnum)
            throw Mistake{expression.at, cases_[text].empty()
                                             ? fmt::format("no enum has a case '{}'", text)
                                             : fmt::format("write the name of the enum before .{}", text)};
        const Enum& owner = story_.enums[type - firstEnum];
        throw Mistake{expression.at,
            fmt::format("{} has no case '{}'{}", owner.name, text, suggestion(text, owner.cases, &Enum::Case::name))};
    }

    /// A mistake is placed in the declaration that the search began at.
    void refuseCycle(const Statement& declaration, u32 depth) {
        if (depth == 0) {
            searchedFrom_ = declaration.at;
            entered_.clear();
        }
        if (acyclic_.contains(&declaration)) return;
        if (!entered_.insert(&declaration).second)
            throw Mistake{searchedFrom_, fmt::format("${} depends on itself", declaration.name)};
        if (depth == expressionLimit)
            throw Mistake{searchedFrom_,
                fmt::format("this goes through more than {} smart variables, which is the limit", expressionLimit)};
        std::vector<const Statement*> used;
        forEachPart(*declaration.value, [&](const Expression& each) {
            if (each.kind == Expression::Kind::Variable && story_.variables[each.text].isSmart)
                used.push_back(story_.variables[each.text].declaration);
        });
        for (const Statement* each : used) refuseCycle(*each, depth + 1);
        acyclic_.insert(&declaration);
    }

    Story& story_;
    Diagnostics& problems_;
    size_t before_;
    const Source* source_ = nullptr;
    std::vector<Term> same_; ///< For each term, an earlier one of its type, or itself.
    std::map<std::string, Term> terms_;
    std::map<std::string, TypeId> enums_;
    std::map<std::string, std::set<TypeId>> cases_; ///< The enums that have a case of each name.
    std::set<std::pair<TypeId, std::string>> raws_;
    std::set<std::string> untyped_;
    std::set<const Statement*> entered_;
    std::set<const Statement*> acyclic_;
    u32 searchedFrom_ = 0;
};

} // namespace

bool isBuiltInFunction(std::string_view name) { return signatureOf(name) != nullptr; }

void checkTypes(Story& story, Diagnostics& problems) { TypeChecker(story, problems).run(); }

} // namespace clew::yarn
