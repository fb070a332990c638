#include "luawe/update/objects/constructors.h"

#include "core/strings.h"
#include "luawe/code/program.h"
#include "luawe/update/objects/twins.h"

namespace clew::luawe {
namespace {

bool isClewsOwn(const Outline& file) { return file.source.name.starts_with('@'); }

struct RecipeIn {
    const Recipe* recipe = nullptr;
    const Recipes* recipes = nullptr;
    const Outline* file = nullptr;
    u32 fileNumber = 0;

    [[nodiscard]] InitialFinder finder(const Renames& newKeys, const Local* definition = nullptr) const {
        return {{file, recipes, fileNumber}, *recipe, newKeys, definition};
    }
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

bool mayGiveAnother(const Initial& former, const Initial& now) {
    const auto reads = [](const Initial& part, bool) {
        return part.sort != Initial::Sort::Constant && part.sort != Initial::Sort::Operation &&
               part.sort != Initial::Sort::Join;
    };
    return !makesObject(former) && (former != now || anyPartOf(former, reads));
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
        constructor.metatable = was.finder(none).find(*old.metatable);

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
    InitialFinder before = was.finder(newKeys, definition);
    InitialFinder after = is.finder(none, definition ? definitionOf(is) : nullptr);
    for (const Recipe::Field& field : is.recipe->fields) {
        Constructor::Field made{std::string(field.key), after.find(*field.value, field.key), {}, copied,
            {is.fileNumber, field.value->span.begin}};
        const auto former = formers.find(field.key);
        if (former != formers.end()) {
            made.former = before.findWithCaptured(*former->second->value, former->second->key);
            if (!made.value) made.value = after.findWithCaptured(*field.value, field.key);
        }
        // `slow = tower.def.slow or 0` says what an object has for which there was no such thing.
        const bool hasDefault = field.value->kind == Expr::Kind::Binary && field.value->op == Operator::Or;
        if (former == formers.end() && !made.value && hasDefault)
            made.value = after.find(*field.value->right, field.key);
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
    if (!isClewsOwn(*was.file))
        constructors.changing.insert(was.recipes->changing.begin(), was.recipes->changing.end());
    for (const Recipe& recipe : was.recipes->all) {
        was.recipe = &recipe;
        const RecipeIn is = !successors ? was : successors->contains(&recipe) ? successors->at(&recipe) : RecipeIn();
        constructors.all.push_back(compareRecipes(was, is, renames));
    }
}

void addLookups(std::vector<Lookup>& lookups, const FileIn& file) {
    if (isClewsOwn(*file.outline)) return;
    for (const Expr& each : file.outline->tree.expressions) {
        if (each.kind != Expr::Kind::Index) continue;
        const Expr& key = *each.right;
        const bool isKept = key.local ? key.local->assigned && file.recipes->fileLocals.contains(key.local)
                                      : key.kind == Expr::Kind::Index && key.right->is(Constant::Kind::String);
        std::optional<Initial> list = isKept ? InitialFinder(file, InitialFinder::Purpose::Text).find(*each.left)
                                             : std::nullopt;
        if (list && !makesObject(*list)) lookups.push_back({std::move(*list), {file.script, each.span.begin}});
    }
}

void addTextsAndLists(
    Constructors& constructors, const FileIn& file, const TwinFinder& twinOf, MovedItems* moved = nullptr) {
    if (isClewsOwn(*file.outline)) return;
    addPhrases(constructors.phrases, file, twinOf);
    addItemLists(constructors.itemLists, file, twinOf, moved);
}

} // namespace

void addUnchanged(Constructors& constructors, const Outline& file, u32 script) {
    const Recipes recipes(file.tree);
    addEach(constructors, {nullptr, &recipes, &file, script}, {}, nullptr);
    const FileIn own{&file, &recipes, script};
    addTextsAndLists(constructors, own, [&](const Expr& old) { return ExprIn{own, &old}; });
    addLookups(constructors.lookups, own);
}

void addChanged(Constructors& constructors, const ChangedFiles& files) {
    std::deque<Recipes> now;
    for (const Outline& file : files.after) now.emplace_back(file.tree);
    const auto newFile = [&](u32 i) { return FileIn{&files.after[i], &now[i], files.newScripts[i]}; };
    MovedItems moved(files.before, files.after);
    const TwinFinder twinOf = [&](const Expr& old) {
        const auto twin = files.comparison.twins.find(&old);
        if (twin == files.comparison.twins.end()) return ExprIn();
        return ExprIn{newFile(twin->second.first), static_cast<const Expr*>(twin->second.second)};
    };
    for (u32 i = 0; i < files.after.size(); ++i) addLookups(constructors.lookups, newFile(i));
    for (u32 i = 0; i < files.before.size(); ++i) {
        const Recipes recipes(files.before[i].tree);
        const Successors successors = successorsOf(recipes, files.before[i], files, now);
        addEach(constructors, {nullptr, &recipes, &files.before[i], files.firstOldScript + i}, files.comparison.uses,
            &successors);
        addTextsAndLists(constructors, {&files.before[i], &recipes, files.firstOldScript + i}, twinOf, &moved);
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
    for (const ItemList& list : constructors.itemLists) {
        if (!list.isInFunction) continue;
        if (list.isRestructured)
            found.push_back(warnOfStaying(program, list, "one has been moved or replaced"));
        else if (lacksLocal(program, list))
            found.push_back(warnOfStaying(program, list, "a new one needs a local that it has not kept"));
    }
    return found;
}

} // namespace clew::luawe
