#include "luawe/update/objects/initial.h"

#include "core/memory/temporarily.h"
#include "core/strings.h"

namespace clew::luawe {
namespace {

using InitialSort = Initial::Sort;

/// Inlining one local after another could otherwise double an expression at each step.
constexpr int partLimit = 200;

Initial naming(InitialSort sort, std::string_view name) {
    return {sort, {.kind = Constant::Kind::String, .text = std::string(name)}};
}

/// Whether a builtin needs only its arguments, or draws at random.
bool isSelfContained(std::string_view builtin) {
    static const std::vector<std::string_view> all = splitWords(
        "math.floor math.ceil math.round math.min math.max math.abs math.sqrt math.rad math.clamp vector.create "
        "table.create table.clone table.freeze Event.new string.format string.upper string.lower "
        "math.random random.number random.integer random.chance random.pick");
    return std::ranges::count(all, builtin) > 0;
}

} // namespace

std::string builtinOf(const Expr& call) {
    if (call.kind != Expr::Kind::Call || call.right) return "";
    const Expr& callee = *call.left;
    if (callee.kind != Expr::Kind::Index || callee.left->kind != Expr::Kind::Global) return "";
    return fmt::format("{}.{}", callee.left->constant.text, callee.right->constant.text);
}

bool anyPartOf(const Initial& initial, const std::function<bool(const Initial&, bool)>& test, bool isIndexed) {
    return test(initial, isIndexed) || std::ranges::any_of(initial.parts, [&](const Initial& part) {
        const bool indexes = initial.sort == InitialSort::Index || initial.sort == InitialSort::Definition;
        return anyPartOf(part, test, indexes && &part == initial.parts.data());
    });
}

bool drawsAtRandom(const Initial& part) {
    return part.sort == InitialSort::Builtin && part.constant.text.find("random") != std::string::npos;
}

bool makesObject(const Initial& initial) {
    return anyPartOf(initial, [](const Initial& part, bool) {
        const bool isPlain = part.constant.text.starts_with("math.") || part.constant.text.starts_with("string.");
        return part.sort >= InitialSort::Table || drawsAtRandom(part) ||
               (part.sort == InitialSort::Builtin && !isPlain);
    });
}

bool hasEffects(const Initial& initial) {
    return anyPartOf(
        initial, [](const Initial& part, bool) { return part.sort == InitialSort::Call || drawsAtRandom(part); });
}

std::optional<Initial> InitialFinder::find(const Expr& value, std::string_view key) {
    key_ = key;
    partsLeft_ = partLimit;
    return of(value);
}

std::optional<Initial> InitialFinder::findWithCaptured(const Expr& value, std::string_view key) {
    const auto isFunction = [](const Recipe::Field& field) { return field.value->function != nullptr; };
    const Temporarily reading(readsCaptured_, std::ranges::any_of(recipe_->fields, isFunction));
    return find(value, key);
}

Initial InitialFinder::own(std::string_view key) const {
    const auto renamed = newKeys_->find(key);
    return naming(InitialSort::Own, renamed == newKeys_->end() ? key : renamed->second);
}

std::optional<Initial> InitialFinder::with(Initial whole, std::span<const Expr* const> parts) {
    for (const Expr* each : parts) {
        std::optional<Initial> part = each ? of(*each) : Initial();
        if (!part) return std::nullopt;
        whole.parts.push_back(std::move(*part));
    }
    return whole;
}

std::optional<Initial> InitialFinder::ofDeclaration(const Local& local) {
    const auto declared = file_.recipes->declared.find(&local);
    if (declared == file_.recipes->declared.end() || declared->second->kind == Expr::Kind::Table) return std::nullopt;
    return of(*declared->second);
}

std::optional<Initial> InitialFinder::ofLocal(const Local& local) {
    const LocalId id{file_.script, file_.outline->tree.tokenAt(local.declaredAt)};
    if (local.assigned && purpose_ == Purpose::Field) return std::nullopt;
    if (file_.recipes->fileLocals.contains(&local))
        return Initial{.sort = InitialSort::FileLocal, .local = id, .isAssigned = local.assigned};
    if (purpose_ == Purpose::Text || (recipe_ && &local == recipe_->self)) return std::nullopt;
    for (const auto& [key, value] : recipe_ ? std::span(recipe_->fields) : std::span<const Recipe::Field>()) {
        if (value->local == &local && key != key_) return own(key);
    }
    std::optional<Initial> declaration = ofDeclaration(local);
    if (!readsCaptured_ || (declaration && purpose_ == Purpose::Field)) return declaration;
    Initial captured{.sort = InitialSort::Captured, .local = id, .isAssigned = local.assigned};
    // What it read then may have changed since.
    const auto reads = [](const Initial& part, bool) { return part.sort == InitialSort::Index; };
    if (declaration && !makesObject(*declaration) && !anyPartOf(*declaration, reads))
        captured.parts.push_back(std::move(*declaration));
    return captured;
}

std::optional<Initial> InitialFinder::ofCall(const Expr& call) {
    const std::string builtin = builtinOf(call);
    if (isSelfContained(builtin) || (purpose_ == Purpose::Item && builtin.starts_with("Step.")))
        return with(naming(InitialSort::Builtin, builtin), call.items);
    std::optional<Initial> whole = purpose_ == Purpose::Item ? with({InitialSort::Call}, std::array{call.left})
                                                             : std::nullopt;
    if (whole && call.right) {
        const Initial method{.constant = call.right->constant};
        whole->parts.insert(whole->parts.begin(), {.sort = InitialSort::Index, .parts = {whole->parts[0], method}});
    }
    return whole ? with(std::move(*whole), call.items) : std::nullopt;
}

std::optional<Initial> InitialFinder::of(const Expr& value) {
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
        const bool changes = std::ranges::count(file_.outline->tree.assignedGlobals, value.constant.text) > 1;
        if (changes && purpose_ == Purpose::Field) return std::nullopt;
        Initial global = naming(InitialSort::Global, value.constant.text);
        global.local.file = file_.script;
        global.isAssigned = changes;
        return global;
    }
    case Expr::Kind::Index:
        if (recipe_ && value.left->local && value.left->local == recipe_->self &&
            value.right->is(Constant::Kind::String))
            return own(value.right->constant.text);
        return with(naming(InitialSort::Index, qualifiedKeyOf(value)), std::array{value.left, value.right});
    case Expr::Kind::Unary:
        if (value.op == Operator::Length && purpose_ == Purpose::Field) return std::nullopt;
        return with({.sort = InitialSort::Operation, .op = value.op}, std::array{value.left});
    case Expr::Kind::Binary:
        return with({.sort = value.op == Operator::Concat ? InitialSort::Join : InitialSort::Operation, .op = value.op},
            std::array{value.left, value.right});
    case Expr::Kind::Template: return with({InitialSort::Join}, value.items);
    case Expr::Kind::Table: return with({InitialSort::Table}, value.items);
    case Expr::Kind::Call: return ofCall(value);
    case Expr::Kind::Function:
        if (purpose_ != Purpose::Item) return std::nullopt;
        return Initial{.sort = InitialSort::Function,
            .local = {file_.script},
            .extent = file_.outline->tree.extentOf(value.function->span)};
    default: return std::nullopt;
    }
}

} // namespace clew::luawe
