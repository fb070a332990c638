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

void describe(ItemList::Item& item, const Outline& file, const Expr* part) {
    if (!part) return;
    const bool isLeaf = part->kind == Expr::Kind::Constant || part->kind == Expr::Kind::Global;
    item.shape = mixBits(item.shape, isLeaf ? file.hash(part->span) : u64(part->kind) << 8 | u64(part->op));
    if (part->function) item.functions.push_back(file.tree.extentOf(part->function->span));
    item.holdsSteps |= takesSteps(*part) && std::ranges::any_of(part->items, [](auto* it) { return isPlainList(*it); });
    describe(item, file, part->left);
    describe(item, file, part->right);
    for (size_t i = 0; i < part->items.size(); ++i) {
        const Expr* inner = part->items[i];
        const bool isKey = part->kind == Expr::Kind::Table && i % 2 == 0;
        if (!isKey && inner->is(Constant::Kind::String) && !inner->constant.text.empty())
            item.texts.push_back(inner->constant.text);
        describe(item, file, inner);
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

/// A widget that says something else is another.
bool saysTheSame(const ItemList::Item& was, const ItemList::Item& is) {
    if (was.texts.empty() || is.texts.empty()) return was.texts.empty() && is.texts.empty();
    return likenessOfTexts(was.texts[0], is.texts[0]) >= 0.5 || std::ranges::count(is.texts, was.texts[0]) > 0 ||
           std::ranges::count(was.texts, is.texts[0]) > 0;
}

ItemList compareLists(ItemList::Of sort, const ExprIn& was, const ExprIn& is, const TwinFinder& twinOf) {
    WrittenItems before(was, sort);
    WrittenItems after(is, sort);
    const Likeness likeness = [&](u32 from, u32 to) {
        const Expr& old = *before.values[from];
        const Expr& now = *after.values[to];
        if (old.function || now.function) return twinOf(old).expr == &now ? 1.0 : 0.0;
        if (old.kind != now.kind || builtinOf(old) != builtinOf(now)) return 0.0;
        const bool mayBeOne = sort == ItemList::Of::Widgets
                                  ? saysTheSame(before.items[from], after.items[to])
                                  : makesStep(&old) || before.items[from].shape == after.items[to].shape;
        return mayBeOne ? 0.1 + 0.9 * Outline::likeness(*was.file.outline, old.span, *is.file.outline, now.span) : 0;
    };
    Alignment moves = align(before.hashes, after.hashes, likeness, Moves::Followed);
    Alignment formers(after.items.size(), unaligned);
    for (u32 i = 0; i < moves.size(); ++i) {
        if (moves[i] != unaligned) formers[moves[i]] = i;
    }
    return {sort, was.file.script, was.file.outline->extentOf(was.expr->span), std::move(before.items),
        std::move(after.items), std::move(moves), std::move(formers), {is.file.script, is.expr->span.begin}};
}

} // namespace

void addItemLists(std::vector<ItemList>& lists, const FileIn& file, const TwinFinder& twinOf) {
    const auto add = [&](ItemList::Of sort, const Expr& list) {
        const ExprIn twin = twinOf(list);
        // One that is gone stays as it is, but must not be taken for another.
        const ExprIn own{file, &list};
        lists.push_back(compareLists(sort, own, twin.expr && !itemsOf(*twin.expr).empty() ? twin : own, twinOf));
    };
    const auto hasStep = [](const Expr& list) { return std::ranges::any_of(list.items, makesStep); };
    for (const Expr& each : file.outline->tree.expressions) {
        if (each.kind == Expr::Kind::Table && isPlainList(each) && hasStep(each)) add(ItemList::Of::Steps, each);
        if (each.kind != Expr::Kind::Call) continue;
        if (each.items.size() == 1 && !itemsOf(*each.items[0]).empty() && builtinOf(each).starts_with("ui.")) {
            add(ItemList::Of::Widgets, *each.items[0]);
            lists.back().maker = calleeOf(each);
        }
        for (const Expr* argument : takesSteps(each) ? std::span(each.items) : std::span<Expr* const>()) {
            if (isPlainList(*argument) && !hasStep(*argument)) add(ItemList::Of::Steps, *argument);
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

} // namespace clew::luawe
