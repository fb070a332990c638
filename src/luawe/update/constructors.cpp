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

const Expr* valueIn(const Recipe& recipe, std::string_view key) {
    const auto found = std::ranges::find(recipe, key, &Recipe::value_type::first);
    return found == recipe.end() ? nullptr : found->second;
}

std::optional<Initial> initialOf(const Expr* value, const RecipeIn& in) {
    if (value->kind == Expr::Kind::Constant) return Initial{value->constant};
    if (value->kind == Expr::Kind::Unary && value->op == Operator::Negate && value->left->is(Constant::Kind::Number))
        return Initial{Constant{Constant::Kind::Number, -value->left->constant.number}};
    if (value->kind == Expr::Kind::Table && value->items.empty()) return Initial();

    Initial initial;
    for (; value->kind == Expr::Kind::Index && value->right->is(Constant::Kind::String); value = value->left)
        initial.path.insert(initial.path.begin(), value->right->constant.text);
    if (!value->local) return std::nullopt;
    if (value->local->owner == &in.file->tree.functions.front()) {
        initial.local = {in.fileNumber, in.file->tree.tokenAt(value->local->declaredAt)};
        return initial;
    }
    // A field that was given a number may have changed since. One that was given a definition has not.
    for (const auto& [key, other] : *in.recipe) {
        if (other->local == value->local && !initial.path.empty()) initial.sibling = key;
    }
    return initial.sibling.empty() ? std::nullopt : std::optional(initial);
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

Constructor compareRecipes(const RecipeIn& was, const RecipeIn& is, const Renames& renames) {
    Constructor constructor;
    for (const auto& [key, value] : *was.recipe) {
        const auto renamed = renames.find(key);
        const bool isRenamed = renamed != renames.end() && is.recipe && !valueIn(*is.recipe, key) &&
                               valueIn(*is.recipe, renamed->second) && !valueIn(*was.recipe, renamed->second);
        constructor.keys.emplace_back(key);
        constructor.newKeys.emplace_back(isRenamed ? renamed->second : key);
    }
    for (const auto& [key, value] : is.recipe ? *is.recipe : Recipe()) {
        const std::optional<Initial> now = initialOf(value, is);
        if (!now) continue;
        const size_t old = std::ranges::find(constructor.newKeys, key) - constructor.newKeys.begin();
        if (old == constructor.newKeys.size()) {
            constructor.changed.push_back({std::string(key), *now});
            continue;
        }
        const std::optional<Initial> former = initialOf((*was.recipe)[old].second, was);
        const bool mayDiffer = former && former->path.empty() && (former->local || (former->constant && former != now));
        if (mayDiffer) constructor.changed.push_back({std::string(key), *now, former});
    }
    return constructor;
}

Reshaper::Reshaper(const Program& program, Memory& memory) : program_(program), memory_(memory) {
    for (const auto& [script, now] : program.succession->replaced) {
        for (const Constructor& each : program.succession->scripts.at(script).constructors) {
            constructors_[memory.string(each.keys[0]).bits].push_back(&each);
            if (each.newKeys[0] != each.keys[0]) constructors_[memory.string(each.newKeys[0]).bits].push_back(&each);
            hasRenames_ |= each.keys != each.newKeys;
        }
    }
    hasRenames_ |= !program.succession->fields.empty();
}

std::vector<const Constructor*> Reshaper::makersOf(Value table, Keys keys) const {
    const Table& own = memory_.object<Table>(table);
    const std::span<const Entry> entries = memory_.entries(own);
    const auto found = entries.empty() ? constructors_.end() : constructors_.find(entries[0].key.bits);
    std::vector<const Constructor*> makers;
    if (found == constructors_.end()) return makers;
    for (const Constructor* each : found->second) {
        const size_t count = each->keys.size();
        const auto isKey = [&](const std::string& key, const Entry& entry) {
            return entry.key.is(Tag::String) && memory_.text(entry.key) == key;
        };
        const bool isTooLittle = count == 1 && own.metatable == 0 && entries.size() > 1;
        if (count > entries.size() || isTooLittle || !std::ranges::equal(each->*keys, entries.first(count), isKey))
            continue;
        if (!makers.empty() && count > makers[0]->keys.size()) makers.clear();
        if (makers.empty() || count == makers[0]->keys.size()) makers.push_back(each);
    }
    return makers;
}

void Reshaper::renameFields(Value table) {
    if (!hasRenames_) return;
    const std::vector<const Constructor*> makers = makersOf(table, &Constructor::keys);
    const bool isAgreed = !makers.empty() && std::ranges::all_of(makers,
                                                 [&](const auto* each) { return each->newKeys == makers[0]->newKeys; });
    const auto newNameOf = [&](std::string_view key) -> std::string_view {
        const Renames& everywhere = program_.succession->fields;
        if (const auto found = everywhere.find(key); found != everywhere.end()) return found->second;
        if (!isAgreed) return key;
        const auto found = std::ranges::find(makers[0]->keys, key);
        return found == makers[0]->keys.end() ? key : makers[0]->newKeys[found - makers[0]->keys.begin()];
    };

    std::vector<Entry> pairs;
    bool isRenamed = false;
    memory_.forEach(table, [&](Value key, Value value) {
        const Value newKey = key.is(Tag::String) ? Value(memory_.string(newNameOf(memory_.text(key)))) : key;
        const bool takes = newKey != key && memory_.get(table, newKey).isNil();
        pairs.push_back({takes ? newKey : key, value});
        isRenamed |= takes;
    });
    if (!isRenamed) return;
    const bool wasFrozen = std::exchange(memory_.object<Table>(table).frozen, false);
    memory_.clear(table);
    for (const Entry& pair : pairs) memory_.set(table, pair.key, pair.value);
    memory_.object<Table>(table).frozen = wasFrozen;
}

std::optional<Value> Reshaper::valueOf(const Initial& initial, Value table, const FileLocal& fileLocal) {
    std::optional<Constant> constant = initial.constant;
    std::optional<Value> value;
    if (initial.local) {
        const Program::Script& script = program_.scripts[initial.local->file];
        const std::vector<Variable>& locals = program_.functions[script.lastFunction].locals;
        const auto local = std::ranges::find(locals, initial.local->declaredAt, &Variable::declaredAt);
        if (local != locals.end() && local->isConstant)
            constant = local->constant;
        else if (!script.isRetired)
            value = fileLocal(*initial.local);
    } else if (!initial.sibling.empty()) {
        value = memory_.get(table, initial.sibling);
    } else if (!constant) {
        return memory_.table();
    }

    using Sort = Constant::Kind;
    if (constant) {
        value = constant->kind == Sort::Number    ? Value::number(constant->number)
                : constant->kind == Sort::String  ? memory_.string(constant->text)
                : constant->kind == Sort::Builtin ? program_.builtin(constant->text)
                : constant->kind == Sort::Nil     ? Value()
                                                  : Value::boolean(constant->kind == Sort::True);
    }
    for (const std::string& key : initial.path)
        value = value && value->is(Tag::Table) ? std::optional(memory_.get(*value, key)) : std::nullopt;
    return value;
}

void Reshaper::reviseFields(Value table, const FileLocal& fileLocal, bool takesNewValues) {
    const std::vector<const Constructor*> makers = makersOf(table, &Constructor::newKeys);
    if (makers.empty() || memory_.object<Table>(table).frozen) return;
    for (const Constructor::Field& field : makers[0]->changed) {
        const bool isAgreed = std::ranges::all_of(makers, [&](const Constructor* each) {
            return std::ranges::any_of(each->changed, [&](const Constructor::Field& other) {
                return other.key == field.key && other.value == field.value && other.former == field.former;
            });
        });
        const Value own = memory_.get(table, field.key);
        const bool isUntouched = field.former ? takesNewValues && valueOf(*field.former, table, fileLocal) == own
                                              : own.isNil();
        if (!isAgreed || !isUntouched) continue;
        if (const std::optional<Value> value = valueOf(field.value, table, fileLocal))
            memory_.set(table, field.key, *value);
    }
}

} // namespace clew::luawe
