#include "luawe/update/objects/constructors.h"

#include "core/strings.h"
#include "luawe/code/program.h"
#include "luawe/update/objects/twins.h"

namespace clew::luawe {
namespace {

using InitialSort = Initial::Sort;

/// Inlining one local after another could otherwise double an expression at each step.
constexpr int partLimit = 200;

Initial naming(InitialSort sort, std::string_view name) {
    return {sort, {.kind = Constant::Kind::String, .text = std::string(name)}};
}

/// Such as "math.floor", if a call is of a builtin that needs only its arguments, or draws at random.
std::optional<std::string> pureBuiltinOf(const Expr& call) {
    static const std::vector<std::string_view> pure = splitWords(
        "math.floor math.ceil math.round math.min math.max math.abs math.sqrt math.rad math.clamp vector.create "
        "table.create table.clone table.freeze Event.new "
        "math.random random.number random.integer random.chance random.pick");
    const Expr& callee = *call.left;
    if (call.right || callee.kind != Expr::Kind::Index || callee.left->kind != Expr::Kind::Global) return std::nullopt;
    const std::string path = fmt::format("{}.{}", callee.left->constant.text, callee.right->constant.text);
    return std::ranges::count(pure, path) > 0 ? std::optional(path) : std::nullopt;
}

struct RecipeIn {
    const Recipe* recipe = nullptr;
    const Recipes* recipes = nullptr;
    const Outline* file = nullptr;
    u32 fileNumber = 0;
};

/// The `kind` of `kind.hp`, if that is a local which is never assigned, and is not the table itself or the file's.
const Local* holderOf(const RecipeIn& in, const Expr& value) {
    const Local* holder = value.kind == Expr::Kind::Index && value.right->is(Constant::Kind::String) ? value.left->local
                                                                                                     : nullptr;
    return holder && !holder->assigned && holder != in.recipe->self && !in.recipes->fileLocals.contains(holder)
               ? holder
               : nullptr;
}

/// The local that a recipe copies a name from, such as an enemy's from its kind. Numbers alone would not tell that
/// table.
const Local* definitionOf(const RecipeIn& in) {
    static const std::vector<std::string_view> names = splitWords("id name title label kind type image sprite");
    for (const Recipe::Field& field : in.recipe->fields) {
        const Local* holder = holderOf(in, *field.value);
        if (holder && std::ranges::count(names, field.value->right->constant.text) > 0) return holder;
    }
    return nullptr;
}

class InitialFinder {
public:
    /// `newKeys` has what the recipe's own keys are called after the update.
    InitialFinder(const RecipeIn& in, const Renames& newKeys, const Local* definition = nullptr)
        : in_(in), newKeys_(newKeys), definition_(definition) {}

    std::optional<Initial> of(const Recipe::Field& field) {
        key_ = field.key;
        partsLeft_ = partLimit;
        return of(*field.value);
    }

private:
    [[nodiscard]] Initial own(std::string_view key) const {
        const auto renamed = newKeys_.find(key);
        return naming(InitialSort::Own, renamed == newKeys_.end() ? key : renamed->second);
    }

    std::optional<Initial> with(Initial whole, std::span<const Expr* const> parts) {
        for (const Expr* each : parts) {
            std::optional<Initial> part = each ? of(*each) : Initial();
            if (!part) return std::nullopt;
            whole.parts.push_back(std::move(*part));
        }
        return whole;
    }

    std::optional<Initial> ofLocal(const Local& local) {
        const Tree& tree = in_.file->tree;
        if (local.assigned) return std::nullopt;
        if (in_.recipes->fileLocals.contains(&local))
            return Initial{.sort = InitialSort::FileLocal, .local = {in_.fileNumber, tree.tokenAt(local.declaredAt)}};
        for (const auto& [key, value] : in_.recipe->fields) {
            if (value->local == &local && key != key_) return own(key);
        }
        const auto declared = in_.recipes->declared.find(&local);
        return declared == in_.recipes->declared.end() || &local == in_.recipe->self ||
                       declared->second->kind == Expr::Kind::Table
                   ? std::nullopt
                   : of(*declared->second);
    }

    std::optional<Initial> of(const Expr& value) {
        if (--partsLeft_ < 0) return std::nullopt;
        switch (value.kind) {
        case Expr::Kind::Constant: return Initial{.constant = value.constant};
        case Expr::Kind::Group: return of(*value.left);
        case Expr::Kind::Local: {
            std::optional<Initial> known = ofLocal(*value.local);
            if (value.local != definition_) return known;
            Initial definition{InitialSort::Definition};
            if (known) definition.parts.push_back(std::move(*known));
            return definition;
        }
        case Expr::Kind::Global: {
            if (std::ranges::count(in_.file->tree.assignedGlobals, value.constant.text) > 1) return std::nullopt;
            Initial global = naming(InitialSort::Global, value.constant.text);
            global.local.file = in_.fileNumber;
            return global;
        }
        case Expr::Kind::Index:
            if (value.left->local && value.left->local == in_.recipe->self && value.right->is(Constant::Kind::String))
                return own(value.right->constant.text);
            return with(naming(InitialSort::Index, qualifiedKeyOf(value)), std::array{value.left, value.right});
        case Expr::Kind::Unary: return with({.sort = InitialSort::Operation, .op = value.op}, std::array{value.left});
        case Expr::Kind::Binary:
            return with({.sort = InitialSort::Operation, .op = value.op}, std::array{value.left, value.right});
        case Expr::Kind::Table: return with({InitialSort::Table}, value.items);
        case Expr::Kind::Call: {
            const std::optional<std::string> builtin = pureBuiltinOf(value);
            return builtin ? with(naming(InitialSort::Call, *builtin), value.items) : std::nullopt;
        }
        default: return std::nullopt;
        }
    }

    const RecipeIn& in_;
    const Renames& newKeys_;
    const Local* definition_;
    std::string_view key_;
    int partsLeft_ = 0;
};

bool anyPartOf(const Initial& initial, const std::function<bool(const Initial& part, bool isIndexed)>& test,
    bool isIndexed = false) {
    return test(initial, isIndexed) || std::ranges::any_of(initial.parts, [&](const Initial& part) {
        const bool indexes = initial.sort == InitialSort::Index || initial.sort == InitialSort::Definition;
        return anyPartOf(part, test, indexes && &part == initial.parts.data());
    });
}

/// One that makes a table or an event, or draws at random, never gives the same again.
bool mayGiveAnother(const Initial& former, const Initial& now) {
    const auto makesObject = [](const Initial& part, bool) {
        return part.sort == InitialSort::Table ||
               (part.sort == InitialSort::Call &&
                   (!part.constant.text.starts_with("math.") || part.constant.text == "math.random"));
    };
    const auto reads = [](const Initial& part, bool) {
        return part.sort != InitialSort::Constant && part.sort != InitialSort::Operation;
    };
    return !anyPartOf(former, makesObject) && (former != now || anyPartOf(former, reads));
}

u16 originOf(const RecipeIn& in) {
    if (!in.recipe || !in.recipe->table) return 0;
    return originAt(in.file->source.name, in.file->extentOf(in.recipe->table->span).begin);
}

std::string firstTextOf(const Recipe& recipe) {
    for (const Recipe::Field& field : std::span(recipe.fields).first(recipe.certain)) {
        if (field.value->is(Constant::Kind::String)) return field.value->constant.text;
    }
    return "";
}

/// `is` may be empty, or the same. `renames` are those that the uses of the fields suggest.
Constructor compareRecipes(const RecipeIn& was, const RecipeIn& is, const Renames& renames) {
    const Recipe& old = *was.recipe;
    Constructor constructor{.origin = originOf(was),
        .newOrigin = originOf(is),
        .isCopy = old.isCopy,
        .isStored = old.isStored,
        .firstText = firstTextOf(old),
        .script = was.fileNumber};
    if (old.maker && old.maker != &was.file->tree.functions.front())
        constructor.maker = was.file->tree.extentOf(old.maker->span);
    const Renames none;
    constructor.hasMetatable = old.metatable != nullptr;
    if (old.metatable && old.metatable->kind != Expr::Kind::Table)
        constructor.metatable = InitialFinder(was, none).of({"", old.metatable});

    Renames newKeys;
    std::unordered_map<std::string_view, const Recipe::Field*> formers;
    for (const Recipe::Field& field : old.fields) {
        const auto renamed = renames.find(field.key);
        // The merge renames a module's or a class's functions, and leaves old code their old names.
        const bool isDefinition = field.value->function && old.self &&
                                  old.self->owner == &was.file->tree.functions.front();
        const bool isRenamed = renamed != renames.end() && !isDefinition && is.recipe &&
                               !is.recipe->valueOf(field.key) && is.recipe->valueOf(renamed->second) &&
                               !old.valueOf(renamed->second);
        const std::string_view key = isRenamed ? renamed->second : field.key;
        if (isRenamed) newKeys.emplace(field.key, key);
        formers[key] = &field;
        if (constructor.keys.size() == old.certain) continue;
        constructor.keys.emplace_back(field.key);
        constructor.newKeys.emplace_back(key);
    }
    if (!is.recipe) return constructor;

    const Local* definition = definitionOf(was);
    const auto copied = definition ? std::make_shared<std::vector<CopiedField>>() : nullptr;
    for (const Recipe::Field& field : definition ? std::span(old.fields) : std::span<const Recipe::Field>()) {
        if (holderOf(was, *field.value) != definition) continue;
        const auto renamed = newKeys.find(field.key);
        copied->push_back(
            {renamed == newKeys.end() ? std::string(field.key) : renamed->second, field.value->right->constant.text});
    }
    InitialFinder before(was, newKeys, definition);
    InitialFinder after(is, none, definition ? definitionOf(is) : nullptr);
    for (const Recipe::Field& field : is.recipe->fields) {
        Constructor::Field made{
            std::string(field.key), after.of(field), {}, copied, {is.fileNumber, field.value->span.begin}};
        const auto former = formers.find(field.key);
        if (former != formers.end()) made.former = before.of(*former->second);
        // `slow = tower.def.slow or 0` says what an object has for which there was no such thing.
        const bool hasDefault = field.value->kind == Expr::Kind::Binary && field.value->op == Operator::Or;
        if (former == formers.end() && !made.value && hasDefault)
            made.value = after.of({field.key, field.value->right});
        const bool counts = former == formers.end()
                                ? !field.key.starts_with("__")
                                : made.value && made.former && mayGiveAnother(*made.former, *made.value);
        if (counts) constructor.fields.push_back(std::move(made));
    }
    return constructor;
}

using Successors = std::unordered_map<const Recipe*, RecipeIn>;

/// `now` has the recipes of each new file.
Successors successorsOf(
    const Recipes& recipes, const Outline& oldFile, const ChangedFiles& files, const std::deque<Recipes>& now) {
    Successors successors;
    for (const Recipe& recipe : recipes.all) {
        if (recipe.outer) continue;
        const auto twinBy = [&](const void* source, Recipes::Index Recipes::* index) {
            const auto twin = files.comparison.twins.find(source);
            if (twin == files.comparison.twins.end()) return RecipeIn();
            const auto [file, newSource] = twin->second;
            const auto found = (now[file].*index).find(newSource);
            if (found == (now[file].*index).end()) return RecipeIn();
            return RecipeIn{found->second, &now[file], &files.after[file], files.newScripts[file]};
        };
        RecipeIn is = recipe.table ? twinBy(recipe.table, &Recipes::byTable)
                                   : twinBy(recipe.maker, &Recipes::byInitialiser);
        // A statement that was rewritten has no twin, but its function may still return one table.
        if (!is.recipe && recipe.table && recipe.maker && recipes.byMaker.at(recipe.maker))
            is = twinBy(recipe.maker, &Recipes::byMaker);
        if (!is.recipe) continue;
        // A list of one item has much the same words as an item.
        if (recipe.hasInner && !is.recipe->hasInner && is.recipe->outer) is.recipe = is.recipe->outer;
        TableTwins tables;
        if (recipe.table)
            addTwins(tables, oldFile, *recipe.table, *is.file, *is.recipe->table);
        else
            successors[&recipe] = is;
        for (const auto& [from, to] : tables) {
            is.recipe = is.recipes->byTable.at(to);
            successors[recipes.byTable.at(from)] = is;
        }
    }
    return successors;
}

/// For each recipe of the file that `was` is in. With no successors, each is its own.
void addEach(Constructors& constructors, RecipeIn was, const Renames& renames, const Successors* successors) {
    if (!was.file->source.name.starts_with('@'))
        constructors.changing.insert(was.recipes->changing.begin(), was.recipes->changing.end());
    for (const Recipe& recipe : was.recipes->all) {
        was.recipe = &recipe;
        const RecipeIn is = !successors ? was : successors->contains(&recipe) ? successors->at(&recipe) : RecipeIn();
        constructors.all.push_back(compareRecipes(was, is, renames));
    }
}

void addChangedSequences(Constructors& constructors, const Tree& old, const ChangedFiles& files) {
    for (const FunctionBody& function : old.functions) {
        if (&function == &old.functions.front()) continue;
        for (const Statement* statement : statementsOf(function)) {
            for (const Expr* call : expressionsOf(*statement)) {
                const bool joinsSteps = call->kind == Expr::Kind::Call && call->items.size() == 1 &&
                                        call->items[0]->kind == Expr::Kind::Table &&
                                        (calleeOf(*call) == "seq" || calleeOf(*call) == "par");
                const auto twin = files.comparison.twins.find(joinsSteps ? call->items[0] : nullptr);
                if (twin == files.comparison.twins.end()) continue;
                const auto& now = *static_cast<const Expr*>(twin->second.second);
                if (now.items.size() != call->items[0]->items.size())
                    constructors.changedSequences.push_back({files.newScripts[twin->second.first], now.span.begin});
            }
        }
    }
}

} // namespace

void addUnchanged(Constructors& constructors, const Outline& file, u32 script) {
    const Recipes recipes(file.tree);
    addEach(constructors, {nullptr, &recipes, &file, script}, {}, nullptr);
}

void addChanged(Constructors& constructors, const ChangedFiles& files) {
    std::deque<Recipes> now;
    for (const Outline& file : files.after) now.emplace_back(file.tree);
    for (u32 i = 0; i < files.before.size(); ++i) {
        const Recipes recipes(files.before[i].tree);
        const Successors successors = successorsOf(recipes, files.before[i], files, now);
        addEach(constructors, {nullptr, &recipes, &files.before[i], files.firstOldScript + i}, files.comparison.uses,
            &successors);
        addChangedSequences(constructors, files.before[i].tree, files);
    }
}

Diagnostics forecastWhatIsMissed(const Program& program, const Constructors& constructors) {
    const auto isLost = [&](const Initial& part, bool isIndexed) { return !constructors.isLasting(part, isIndexed); };
    Diagnostics found;
    for (const Constructor& constructor : constructors.all) {
        for (const Constructor::Field& field : constructor.fields) {
            if ((!constructor.maker && !constructor.isStored) || field.former ||
                (field.value && !anyPartOf(*field.value, isLost)))
                continue;
            Diagnostic& warning = found.emplace_back(
                program.scripts[field.place.file].source.problem(field.place.declaredAt,
                    fmt::format(
                        "an object that play made in the old game would lack '{}', which cannot be worked out later",
                        field.key)));
            warning.notes.emplace_back("give it to those objects in game.updated, or let the code do without it");
        }
    }
    for (const LocalId place : constructors.changedSequences) {
        Diagnostic& warning = found.emplace_back(program.scripts[place.file].source.problem(
            place.declaredAt, "a sequence that play made in the old game would keep the steps that it had"));
        warning.notes.emplace_back("if it is kept and run again, make it anew in game.updated");
    }
    return found;
}

} // namespace clew::luawe
