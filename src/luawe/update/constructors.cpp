#include "luawe/update/constructors.h"

#include "luawe/update/mover.h"
#include "luawe/update/succession.h"

namespace clew::luawe {
namespace {

/// The constructor in `{}` or in `setmetatable({}, Class)`.
const Expr* constructorIn(const Expr& value) {
    const bool isWrapped = value.kind == Expr::Kind::Call && calleeOf(value) == "setmetatable" && !value.items.empty();
    const Expr& inner = isWrapped ? *value.items[0] : value;
    return inner.kind == Expr::Kind::Table ? &inner : nullptr;
}

void addField(Recipe& recipe, const Expr* key, const Expr* value) {
    if (key && key->is(Constant::Kind::String) && !value->is(Constant::Kind::Nil))
        recipe.emplace_back(key->constant.text, value);
}

} // namespace

std::unordered_map<const Expr*, Recipe> recipesIn(const FunctionBody& function) {
    std::unordered_map<const Expr*, Recipe> recipes;
    const Local* building = nullptr;
    const Expr* built = nullptr;
    for (const Statement* statement : statementsOf(function)) {
        for (const Expr* each : expressionsOf(*statement)) {
            for (size_t i = 0; each->kind == Expr::Kind::Table && i < each->items.size(); i += 2)
                addField(recipes[each], each->items[i], each->items[i + 1]);
        }
        const bool isSingle = statement->values.size() == 1;
        const Expr* target = isSingle && statement->kind == Statement::Kind::Assign ? statement->targets[0] : nullptr;
        if (building && target && target->kind == Expr::Kind::Index && target->left->local == building)
            addField(recipes[built], target->right, statement->values[0]);
        if (!statement->blocks.empty()) building = nullptr;
        if (isSingle && statement->kind == Statement::Kind::Declare && constructorIn(*statement->values[0])) {
            building = statement->locals[0];
            built = constructorIn(*statement->values[0]);
        }
    }
    return recipes;
}

Constructor compareRecipes(const Recipe& was, const Recipe* is, const Outline& newFile, u32 newFileNumber) {
    Constructor constructor;
    for (const auto& [key, value] : was) constructor.keys.emplace_back(key);
    for (const auto& [key, value] : is ? *is : Recipe()) {
        if (std::ranges::find(constructor.keys, key) != constructor.keys.end()) continue;
        Constructor::Field field{std::string(key)};
        const bool isNegative = value->kind == Expr::Kind::Unary && value->op == Operator::Negate &&
                                value->left->is(Constant::Kind::Number);
        if (value->kind == Expr::Kind::Constant)
            field.constant = value->constant;
        else if (isNegative)
            field.constant = {Constant::Kind::Number, -value->left->constant.number};
        else if (value->local && value->local->owner == &newFile.tree.functions.front())
            field.local = {newFileNumber, newFile.tree.tokenAt(value->local->declaredAt)};
        else if (value->kind != Expr::Kind::Table || !value->items.empty())
            continue;
        constructor.added.push_back(std::move(field));
    }
    return constructor;
}

NewFields::NewFields(const Program& program, Memory& memory, FileLocal fileLocal)
    : program_(program), memory_(memory), fileLocal_(std::move(fileLocal)) {
    for (const auto& [script, now] : program.succession->replaced) {
        for (const Constructor& each : program.succession->scripts.at(script).constructors)
            constructors_[memory.string(each.keys[0]).bits].push_back(&each);
    }
}

std::optional<Value> NewFields::valueOf(const Constructor::Field& field) {
    Constant constant = field.constant.value_or(Constant());
    if (field.local) {
        const std::vector<Variable>& locals =
            program_.functions[program_.scripts[field.local->file].lastFunction].locals;
        const auto local = std::ranges::find(locals, field.local->declaredAt, &Variable::declaredAt);
        if (local == locals.end() || !local->isConstant) return fileLocal_(*field.local);
        constant = local->constant;
    } else if (!field.constant) {
        return memory_.table();
    }
    if (constant.kind == Constant::Kind::Number) return Value::number(constant.number);
    if (constant.kind == Constant::Kind::String) return memory_.string(constant.text);
    if (constant.kind == Constant::Kind::Builtin) return program_.builtin(constant.text);
    return constant.kind == Constant::Kind::Nil ? Value() : Value::boolean(constant.kind == Constant::Kind::True);
}

void NewFields::addTo(Value table) {
    const Table& own = memory_.object<Table>(table);
    const std::span<const Entry> entries = memory_.entries(own);
    const auto found = entries.empty() || own.frozen ? constructors_.end() : constructors_.find(entries[0].key.bits);
    if (found == constructors_.end()) return;

    // The longest that fit must agree.
    std::vector<const Constructor*> fitting;
    for (const Constructor* each : found->second) {
        const size_t count = each->keys.size();
        const auto isKey = [&](const std::string& key, const Entry& entry) {
            return entry.key.is(Tag::String) && memory_.text(entry.key) == key;
        };
        if (count > entries.size() || (count == 1 && own.metatable == 0) ||
            !std::ranges::equal(each->keys, entries.first(count), isKey))
            continue;
        if (!fitting.empty() && count > fitting[0]->keys.size()) fitting.clear();
        if (fitting.empty() || count == fitting[0]->keys.size()) fitting.push_back(each);
    }
    for (size_t i = 0; !fitting.empty() && i < fitting[0]->added.size(); ++i) {
        const Constructor::Field& field = fitting[0]->added[i];
        const bool isAgreed = std::ranges::all_of(
            fitting, [&](const Constructor* each) { return std::ranges::count(each->added, field) > 0; });
        if (!isAgreed || !memory_.get(table, field.key).isNil()) continue;
        if (const std::optional<Value> value = valueOf(field)) memory_.set(table, field.key, *value);
    }
}

} // namespace clew::luawe
