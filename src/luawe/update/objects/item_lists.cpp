#include "luawe/update/objects/item_lists.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/legend.h"
#include "luawe/update/objects/phrases.h"
#include "luawe/update/succession.h"

namespace clew::luawe {
namespace {

bool isPlainList(const Expr& value) {
    for (size_t i = 0; i < value.items.size(); i += 2) {
        if (value.items[i]) return false;
    }
    return value.kind == Expr::Kind::Table && !value.items.empty();
}

bool makesStep(const Expr* value) { return value && builtinOf(*value).starts_with("Step."); }

/// Whether an argument of a call is a list of steps, though it may hold only functions.
bool takesSteps(const Expr& call) {
    const std::string builtin = builtinOf(call);
    return builtin == "Step.seq" || builtin == "Step.par" || builtin == "Step.when" || builtin == "Step.noting";
}

/// For a widget, what is not a property or its own text.
std::vector<const Expr*> itemsOf(const Expr& table) {
    std::vector<const Expr*> items;
    for (size_t i = 0; table.kind == Expr::Kind::Table && i < table.items.size(); i += 2) {
        const Expr* item = table.items[i + 1];
        if (!table.items[i] && item->kind != Expr::Kind::Constant && !joinsText(*item)) items.push_back(item);
    }
    return items;
}

void describe(ItemList::Item& item, const Outline& file, const Expr* part, bool mayBeText = false) {
    if (!part) return;
    const bool isLeaf = part->kind == Expr::Kind::Constant || part->kind == Expr::Kind::Global;
    const bool isText = mayBeText && part->is(Constant::Kind::String);
    const u64 kind = static_cast<u64>(part->kind) << 8 | static_cast<u64>(part->op);
    item.shape = mixBits(item.shape, isLeaf ? file.hash(part->span) : kind);
    item.frame = mixBits(item.frame, (isLeaf && !isText) || part->local ? file.hash(part->span) : kind);
    if (isText) item.texts.push_back(part->constant.text);
    if (part->function) item.functions.push_back(file.tree.extentOf(part->function->span));
    item.holdsSteps |= takesSteps(*part) && std::ranges::any_of(part->items, [](auto* it) { return isPlainList(*it); });
    describe(item, file, part->left);
    describe(item, file, part->right);
    for (size_t i = 0; i < part->items.size(); ++i) {
        const bool isKey = part->kind == Expr::Kind::Table && i % 2 == 0;
        describe(item, file, part->items[i], !isKey && !joinsText(*part));
    }
}

struct WrittenItems {
    std::vector<const Expr*> values;
    std::vector<u64> hashes;
    std::vector<ItemList::Item> items;

    WrittenItems(const ExprIn& list, ItemList::Of sort) : values(itemsOf(*list.expr)) {
        const FileIn& file = list.file;
        for (const Expr* value : values) {
            hashes.push_back(file.outline->hash(value->span));
            items.push_back({InitialFinder(file, InitialFinder::Purpose::Item).find(*value)});
            const auto declared = file.recipes->declared.find(sort == ItemList::Of::Widgets ? value->local : nullptr);
            describe(items.back(), *file.outline, declared == file.recipes->declared.end() ? value : declared->second);
        }
    }
};

/// Whether two widgets have a text in common, or differ in nothing but one.
bool isOneWidget(const ItemList::Item& was, const ItemList::Item& is) {
    if (was.texts.size() <= 1 && was.frame == is.frame) return true;
    if (was.texts.empty() || is.texts.empty()) return false;
    if (was.texts[0] == is.texts[0]) return true;
    return was.frame == is.frame && std::equal(was.texts.begin() + 1, was.texts.end(), is.texts.begin() + 1);
}

class ListComparer {
public:
    ListComparer(ItemList::Of sort, const ExprIn& was, const ExprIn& is, const TwinFinder& twinOf)
        : sort_(sort), was_(was), is_(is), twinOf_(twinOf), before_(was, sort), after_(is, sort) {}

    ItemList run(MovedItems* moved) {
        const Outline& file = *was_.file.outline;
        ItemList list{sort_, was_.file.script, file.extentOf(was_.expr->span), before_.items, after_.items,
            align(
                before_.hashes, after_.hashes, [&](u32 from, u32 to) { return likenessOf(from, to); }, Moves::Followed),
            Alignment(after_.items.size(), unaligned), {is_.file.script, is_.expr->span.begin}};
        for (u32 i = 0; i < list.moves.size(); ++i) {
            if (list.moves[i] != unaligned) list.formers[list.moves[i]] = i;
        }
        if (!moved || before_.hashes == after_.hashes) return list;
        list.isInFunction = std::any_of(
            file.tree.functions.begin() + 1, file.tree.functions.end(), [&](const auto& each) {
                return each.span.begin <= was_.expr->span.begin && was_.expr->span.end <= each.span.end;
            });
        list.isRestructured = isRestructured(list, *moved);
        return list;
    }

private:
    [[nodiscard]] double likenessOf(u32 from, u32 to) const {
        const Expr& old = *before_.values[from];
        const Expr& now = *after_.values[to];
        if (old.function || now.function) return twinOf_(old).expr == &now ? 1 : 0;
        if (old.kind != now.kind || builtinOf(old) != builtinOf(now)) return 0;
        const bool mayBeOne = before_.items[from].shape == after_.items[to].shape ||
                              (sort_ == ItemList::Of::Widgets ? isOneWidget(before_.items[from], after_.items[to])
                                                              : makesStep(&old));
        return mayBeOne ? 0.1 + 0.9 * Outline::likeness(*was_.file.outline, old.span, *is_.file.outline, now.span) : 0;
    }

    [[nodiscard]] bool isRestructured(const ItemList& list, MovedItems& moved) const {
        const bool loses = std::ranges::count(list.moves, unaligned) > 0;
        const bool gains = std::ranges::count(list.formers, unaligned) > 0;
        // A widget in the place of another would not have what play did to that, nor its listeners.
        if (sort_ == ItemList::Of::Widgets && loses && gains) return true;
        for (size_t i = 0; i < list.moves.size(); ++i) {
            const u32 to = list.moves[i];
            if (to == unaligned ? moved.hasMovedOut(*before_.values[i], was_, is_)
                                : before_.hashes[i] != after_.hashes[to] &&
                                      moved.areOthers({was_.file, before_.values[i]}, {is_.file, after_.values[to]}))
                return true;
        }
        for (size_t i = 0; i < list.formers.size(); ++i) {
            if (list.formers[i] == unaligned && moved.hasMovedIn(*after_.values[i], was_, is_)) return true;
        }
        return false;
    }

    ItemList::Of sort_;
    ExprIn was_;
    ExprIn is_;
    const TwinFinder& twinOf_;
    WrittenItems before_;
    WrittenItems after_;
};

} // namespace

void addItemLists(std::vector<ItemList>& lists, const FileIn& file, const TwinFinder& twinOf, MovedItems* moved) {
    const auto add = [&](ItemList::Of sort, const Expr& list, ExprIn twin) {
        const ExprIn own{file, &list};
        // One that is gone stays as it is, but must not be taken for another.
        if (!twin.expr || itemsOf(*twin.expr).empty()) twin = own;
        lists.push_back(ListComparer(sort, own, twin, twinOf).run(twin.expr == &list ? nullptr : moved));
    };
    const auto twinOfArgument = [&](const Expr& call, size_t position) {
        const ExprIn twin = twinOf(call);
        const bool isSameCall = twin.expr && twin.expr->items.size() == call.items.size() &&
                                builtinOf(*twin.expr) == builtinOf(call);
        return isSameCall ? ExprIn{twin.file, twin.expr->items[position]} : ExprIn();
    };
    const auto hasStep = [](const Expr& list) { return std::ranges::any_of(list.items, makesStep); };
    // A call comes after its arguments.
    std::set<const Expr*> taken;
    const std::deque<Expr>& all = file.outline->tree.expressions;
    for (auto each = all.rbegin(); each != all.rend(); ++each) {
        if (each->kind == Expr::Kind::Table && isPlainList(*each) && hasStep(*each) && !taken.contains(&*each))
            add(ItemList::Of::Steps, *each, twinOf(*each));
        if (each->kind != Expr::Kind::Call) continue;
        if (each->items.size() == 1 && !itemsOf(*each->items[0]).empty() && builtinOf(*each).starts_with("ui.")) {
            add(ItemList::Of::Widgets, *each->items[0], twinOfArgument(*each, 0));
            lists.back().maker = calleeOf(*each);
        }
        for (size_t i = 0; i < each->items.size(); ++i) {
            const Expr& argument = *each->items[i];
            if (!isPlainList(argument) || (!takesSteps(*each) && builtinOf(*each) != "task.queue")) continue;
            const ExprIn twin = twinOfArgument(*each, i);
            add(ItemList::Of::Steps, argument, twin.expr ? twin : twinOf(argument));
            taken.insert(&argument);
        }
    }
}

std::vector<const Initial*> localsKeptBy(const ItemList::Item& item) {
    if (!item.value) return {};
    std::span<const Initial> kept(&*item.value, 1);
    if (item.value->sort == Initial::Sort::Builtin) {
        const std::string& name = item.value->constant.text;
        const size_t count = name == "Step.call" ? item.value->parts.size() : name == "Step.tween" ? 1 : 0;
        kept = std::span(item.value->parts).first(std::min(count, item.value->parts.size()));
    }
    std::vector<const Initial*> locals;
    for (const Initial& each : kept) locals.push_back(each.sort == Initial::Sort::Captured ? &each : nullptr);
    return locals;
}

bool lacksLocal(const Program& program, const ItemList& list) {
    const auto upvaluesOf = [&](u32 script, Extent extent) {
        const std::optional<u32> function = findFunction(program, script, extent);
        return function ? std::span(program.functions[*function].upvalues) : std::span<const Variable>();
    };
    std::set<u64> kept;
    const auto keep = [&](LocalId local) { kept.insert(successorOf(program, local).value_or(local).key()); };
    for (const ItemList::Item& item : list.before) {
        for (const Initial* local : localsKeptBy(item)) {
            if (local) keep(local->local);
        }
        for (const Extent function : item.functions) {
            for (const Variable& upvalue : upvaluesOf(list.script, function)) keep({list.script, upvalue.declaredAt});
        }
    }
    const auto isMissing = [&](const Initial& part, bool) {
        if (part.sort == Initial::Sort::Captured) return part.parts.empty() && !kept.contains(part.local.key());
        return part.sort == Initial::Sort::Function &&
               std::ranges::any_of(upvaluesOf(part.local.file, part.extent), [&](const Variable& upvalue) {
                   return !upvalue.ofFile && !kept.contains(LocalId{part.local.file, upvalue.declaredAt}.key());
               });
    };
    for (size_t i = 0; i < list.after.size(); ++i) {
        if (list.formers[i] == unaligned && (!list.after[i].value || anyPartOf(*list.after[i].value, isMissing)))
            return true;
    }
    return false;
}

Diagnostic warnOfStaying(const Program& program, const ItemList& list, std::string_view why) {
    Diagnostic warning = program.scripts[list.place.file].source.problem(list.place.declaredAt,
        fmt::format("a {} that it had, since {}",
            list.sort == ItemList::Of::Steps ? "sequence that play made in the old game keeps the steps"
                                             : "widget that play made in the old game keeps the children",
            why));
    warning.notes.emplace_back("if the game holds on to it, make it anew in game.updated");
    return warning;
}

} // namespace clew::luawe
