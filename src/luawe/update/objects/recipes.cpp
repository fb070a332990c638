#include "luawe/update/objects/recipes.h"

#include "core/strings.h"

namespace clew::luawe {
namespace {

bool isNamedLikeAConstructor(const FunctionBody& function) {
    static const std::vector<std::string_view> names = splitWords(
        "new create init initialize initialise constructor ctor _init __init __new");
    return std::ranges::count(names, lastNameOf(function)) > 0;
}

/// The `x` of `setmetatable(x, Class)`, or else the value itself.
const Expr* unwrapped(const Expr& value) {
    const bool isWrapped = value.kind == Expr::Kind::Call && calleeOf(value) == "setmetatable" && !value.items.empty();
    return isWrapped ? value.items[0] : &value;
}

/// The constructor in `{}` or in `setmetatable({}, Class)`.
const Expr* constructorIn(const Expr& value) {
    const Expr* inner = unwrapped(value);
    return inner->kind == Expr::Kind::Table ? inner : nullptr;
}

/// Whether an expression may give a local's value or a copy of it: `v`, `copy(v)`, or a choice that ends in one of
/// those.
bool passesOn(const Expr& value, const Local* local) {
    switch (value.kind) {
    case Expr::Kind::Group: return passesOn(*value.left, local);
    case Expr::Kind::Call: return !value.items.empty() && value.items[0]->local == local;
    case Expr::Kind::If: return passesOn(*value.items.back(), local);
    case Expr::Kind::Binary: return value.op == Operator::Or && passesOn(*value.right, local);
    default: return value.local == local;
    }
}

class RecipeFinder {
public:
    RecipeFinder(Recipes& found, const FunctionBody& function, bool isFile)
        : found_(found), function_(function), isFile_(isFile) {
        const bool initialises = isNamedLikeAConstructor(function) && !function.parameters.empty() &&
                                 function.parameters[0]->name == "self";
        search(function.block, initialises ? &addPartial(function.parameters[0]) : nullptr);
    }

private:
    Recipe& addPartial(const Local* self) { return found_.all.emplace_back(Recipe{.self = self, .maker = &function_}); }

    static void addField(Recipe& recipe, const Expr* key, const Expr* value, bool isCertain) {
        if (!key || !key->is(Constant::Kind::String) || value->is(Constant::Kind::Nil)) return;
        if (recipe.valueOf(key->constant.text)) return;
        recipe.fields.push_back({key->constant.text, value});
        recipe.byKey[key->constant.text] = value;
        if (isCertain) recipe.certain = recipe.fields.size();
    }

    void addTablesAmong(std::span<const Expr* const> expressions) {
        for (const Expr* each : expressions) {
            if (each->kind != Expr::Kind::Table) continue;
            Recipe& recipe = found_.all.emplace_back(Recipe{.table = each});
            found_.byTable[each] = tables_[each] = &recipe;
            for (size_t i = 0; i < each->items.size(); i += 2) {
                addField(recipe, each->items[i], each->items[i + 1], true);
                const auto inner = tables_.find(each->items[i + 1]);
                if (inner == tables_.end()) continue;
                inner->second->outer = &recipe;
                recipe.hasInner = true;
            }
        }
    }

    void noteCopying(const Statement& statement) {
        if (statement.values.size() != 1 || statement.kind > Statement::Kind::Assign) return;
        const Expr* target = statement.targets.empty() ? nullptr : statement.targets[0];
        if (const Expr* table = constructorIn(*statement.values[0]))
            held_[target ? target->local : statement.locals[0]] = tables_[table];
        if (!target || target->kind != Expr::Kind::Index || !target->left->local) return;
        const auto filled = held_.find(target->left->local);
        for (const Statement* loop : loops_) {
            if (filled != held_.end() && passesOn(*target->right, loop->locals[0]) &&
                passesOn(*statement.values[0], loop->locals[1]))
                filled->second->isCopy = true;
        }
    }

    void noteStoring(const Statement& statement) {
        if (statement.values.size() != 1 || statement.kind > Statement::Kind::Call) return;
        const Expr* value = statement.values[0];
        const bool inserts = statement.kind == Statement::Kind::Call && calleeOf(*value) == "insert" &&
                             !value->items.empty();
        if (!inserts && (statement.targets.empty() || statement.targets[0]->kind != Expr::Kind::Index)) return;
        value = unwrapped(inserts ? *value->items.back() : *value);
        if (value->kind == Expr::Kind::Table) tables_[value]->isStored = true;
        if (const auto held = held_.find(value->local); value->local && held != held_.end())
            held->second->isStored = true;
    }

    void noteMetatables(std::span<const Expr* const> expressions, Recipe* building) {
        for (const Expr* call : expressions) {
            const Expr* subject = unwrapped(*call);
            if (subject == call || call->items.size() < 2) continue;
            if (subject->kind == Expr::Kind::Table) tables_[subject]->metatable = call->items[1];
            if (building && subject->local == building->self) building->metatable = call->items[1];
        }
    }

    void addAssignments(const Statement& statement, Recipe* building, bool isCertain) {
        for (size_t i = 0; i < statement.targets.size(); ++i) {
            const Expr& target = *statement.targets[i];
            if (target.kind != Expr::Kind::Index || !target.right->is(Constant::Kind::String)) continue;
            const bool builds = building && target.left->local == building->self && i < statement.values.size() &&
                                statement.kind == Statement::Kind::Assign &&
                                !building->valueOf(target.right->constant.text);
            // The keys of one statement are not added in the order in which they are written.
            if (builds)
                addField(*building, target.right, statement.values[i], isCertain && statement.targets.size() == 1);
            else
                found_.changing.insert({target.right->constant.text, qualifiedKeyOf(target)});
        }
    }

    /// Gives the recipe that a declaration begins, if it begins one.
    Recipe* declare(const Statement& statement, const Recipe* building) {
        for (size_t i = 0; i < std::min(statement.locals.size(), statement.values.size()); ++i) {
            if (!statement.locals[i]->assigned) found_.declared[statement.locals[i]] = statement.values[i];
        }
        if (statement.values.size() != 1) return nullptr;
        const Local* local = statement.locals[0];
        const Expr& value = *statement.values[0];
        const bool isAside = building && building->self->name == "self" && local->name != "self" &&
                             !building->fields.empty();
        if (const Expr* table = constructorIn(value); table && !isAside) {
            tables_[table]->self = local;
            return tables_[table];
        }
        const bool extends = value.kind == Expr::Kind::Call && isNamedLikeAConstructor(function_) &&
                             (local->name == "self" || isReturned(local));
        return extends ? &addPartial(local) : nullptr;
    }

    [[nodiscard]] bool isReturned(const Local* local) const {
        const Statement& last = *function_.block.back();
        return last.kind == Statement::Kind::Return && last.values.size() == 1 &&
               unwrapped(*last.values[0])->local == local;
    }

    void search(const Block& block, Recipe* building) {
        bool isCertain = true;
        for (const Statement* statement : block) {
            const std::vector<const Expr*> expressions = expressionsOf(*statement);
            addTablesAmong(expressions);
            noteMetatables(expressions, building);
            noteCopying(*statement);
            if (!isFile_) noteStoring(*statement);
            if (statement->kind == Statement::Kind::Assign || statement->kind == Statement::Kind::Update) {
                addAssignments(*statement, building, isCertain);
                isCertain &= !building || building->certain == building->fields.size();
            } else if (statement->kind == Statement::Kind::Declare) {
                if (Recipe* begun = declare(*statement, building)) {
                    building = begun;
                    isCertain = true;
                }
            } else if (statement->kind == Statement::Kind::Return && statement->values.size() == 1) {
                const Expr& value = *statement->values[0];
                if (const Expr* table = constructorIn(value)) tables_[table]->maker = &function_;
                if (building && unwrapped(value)->local == building->self) building->maker = &function_;
            }
            const bool givesPairs = statement->kind == Statement::Kind::Each && statement->locals.size() > 1;
            if (givesPairs) loops_.push_back(statement);
            for (const Block& inner : statement->blocks) search(inner, nullptr);
            if (givesPairs) loops_.pop_back();
            isCertain &= statement->blocks.empty();
            // In any other function, what is assigned after a branch or a loop is play.
            if (!statement->blocks.empty() && !isNamedLikeAConstructor(function_)) building = nullptr;
        }
    }

    Recipes& found_;
    const FunctionBody& function_;
    bool isFile_;
    std::unordered_map<const Expr*, Recipe*> tables_;
    std::unordered_map<const Local*, Recipe*> held_; ///< The last that each local was given.
    std::vector<const Statement*> loops_;            ///< Those around the statement that go through keys and values.
};

} // namespace

std::string qualifiedKeyOf(const Expr& index) {
    const Expr& holder = index.left->kind == Expr::Kind::Index ? *index.left->right : *index.left;
    return fmt::format("{}.{}", holder.local ? holder.local->name : holder.constant.text, index.right->constant.text);
}

const Expr* Recipe::valueOf(std::string_view key) const {
    const auto found = byKey.find(key);
    return found == byKey.end() ? nullptr : found->second;
}

Recipes::Recipes(const Tree& tree) {
    for (const FunctionBody& function : tree.functions)
        RecipeFinder(*this, function, &function == &tree.functions.front());
    for (const Recipe& recipe : all) {
        if (!recipe.maker) continue;
        const auto [found, isNew] = (recipe.table ? byMaker : byInitialiser).try_emplace(recipe.maker, &recipe);
        if (!isNew) found->second = recipe.table ? nullptr : &recipe;
    }
    for (const Statement* statement : tree.functions.front().block) {
        if (statement->blocks.empty()) fileLocals.insert(statement->locals.begin(), statement->locals.end());
    }
}

} // namespace clew::luawe
