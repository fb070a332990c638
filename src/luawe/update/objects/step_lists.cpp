#include "luawe/update/objects/step_lists.h"

#include "core/bytes/hash.h"
#include "luawe/serialise/legend.h"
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

void describe(StepList::Item& item, const Outline& file, const Expr* part) {
    if (!part) return;
    const bool isLeaf = part->kind == Expr::Kind::Constant || part->kind == Expr::Kind::Global;
    item.shape = mixBits(item.shape, isLeaf ? file.hash(part->span) : u64(part->kind) << 8 | u64(part->op));
    if (part->function) item.functions.push_back(file.tree.extentOf(part->function->span));
    item.holdsList |= takesSteps(*part) && std::ranges::any_of(part->items, [](auto* it) { return isPlainList(*it); });
    describe(item, file, part->left);
    describe(item, file, part->right);
    for (const Expr* inner : part->items) describe(item, file, inner);
}

struct WrittenSteps {
    std::vector<const Expr*> values;
    std::vector<u64> hashes;
    std::vector<StepList::Item> items;

    WrittenSteps(const FileIn& file, const Expr& list) {
        for (size_t i = 1; i < list.items.size(); i += 2) {
            const Expr& value = *values.emplace_back(list.items[i]);
            hashes.push_back(file.outline->hash(value.span));
            items.push_back({InitialFinder(file, InitialFinder::Purpose::Step).find(value)});
            describe(items.back(), *file.outline, &value);
        }
    }
};

StepList compareLists(const ExprIn& was, const ExprIn& is, const TwinFinder& twinOf) {
    WrittenSteps before(was.file, *was.expr);
    WrittenSteps after(is.file, *is.expr);
    const Likeness likeness = [&](u32 from, u32 to) {
        const Expr& old = *before.values[from];
        const Expr& now = *after.values[to];
        if (old.function || now.function) return twinOf(old).expr == &now ? 1.0 : 0.0;
        if (old.kind != now.kind || builtinOf(old) != builtinOf(now)) return 0.0;
        // A function that is passed along must not be taken for another.
        if (!makesStep(&old) && before.items[from].shape != after.items[to].shape) return 0.0;
        return 0.1 + 0.9 * Outline::likeness(*was.file.outline, old.span, *is.file.outline, now.span);
    };
    Alignment moves = align(before.hashes, after.hashes, likeness, Moves::Followed);
    return {was.file.script, was.file.outline->extentOf(was.expr->span), std::move(before.items),
        std::move(after.items), std::move(moves), {is.file.script, is.expr->span.begin}};
}

} // namespace

void addStepLists(std::vector<StepList>& lists, const FileIn& file, const TwinFinder& twinOf) {
    const auto add = [&](const Expr& list) {
        const ExprIn twin = twinOf(list);
        // One that is gone stays as it is, but must not be taken for another.
        const ExprIn own{file, &list};
        lists.push_back(compareLists(own, twin.expr && isPlainList(*twin.expr) ? twin : own, twinOf));
    };
    const auto hasStep = [](const Expr& list) { return std::ranges::any_of(list.items, makesStep); };
    for (const Expr& each : file.outline->tree.expressions) {
        if (each.kind == Expr::Kind::Table && isPlainList(each) && hasStep(each)) add(each);
        if (each.kind != Expr::Kind::Call || !takesSteps(each)) continue;
        for (const Expr* argument : each.items) {
            if (isPlainList(*argument) && !hasStep(*argument)) add(*argument);
        }
    }
}

std::vector<const Initial*> localsKeptBy(const StepList::Item& item) {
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

bool lacksLocal(const Program& program, const StepList& list) {
    const auto upvaluesOf = [&](u32 script, Extent extent) {
        const std::optional<u32> function = findFunction(program, script, extent);
        return function ? std::span(program.functions[*function].upvalues) : std::span<const Variable>();
    };
    std::set<u64> kept;
    const auto keep = [&](LocalId local) { kept.insert(successorOf(program, local).value_or(local).key()); };
    for (const StepList::Item& item : list.before) {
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
    std::vector<bool> isOld(list.after.size());
    for (const u32 position : list.moves) {
        if (position != unaligned) isOld[position] = true;
    }
    for (size_t i = 0; i < list.after.size(); ++i) {
        if (!isOld[i] && (!list.after[i].value || anyPartOf(*list.after[i].value, isMissing))) return true;
    }
    return false;
}

} // namespace clew::luawe
