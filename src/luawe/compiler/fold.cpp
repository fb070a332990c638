#include "luawe/compiler/generator.h"

#include "luawe/vm/numbers.h"

#include <algorithm>
#include <array>
#include <bit>

namespace clew::luawe {
namespace {

/// These are frozen, so their members are constants too.
constexpr std::array<std::string_view, 8> frozenLibraries = {
    "bit32", "coroutine", "debug", "math", "string", "table", "utf8", "vector"};

void becomeConstant(Expr& expr, Constant value) {
    expr.kind = Expr::Kind::Constant;
    expr.constant = std::move(value);
}

} // namespace

i32 ChunkBuilder::constant(const Constant& value) {
    const auto next = static_cast<i32>(chunk.constants.size());
    const auto [at, isNew] = constantIndex.try_emplace(
        {value.kind, std::bit_cast<u64>(value.number), value.text}, next);
    if (isNew) chunk.constants.push_back(value);
    return at->second;
}

std::optional<i32> ChunkBuilder::global(std::string_view name) const {
    const auto at = std::lower_bound(chunk.globals.begin(), chunk.globals.end(), name);
    if (at == chunk.globals.end() || *at != name) return std::nullopt;
    return static_cast<i32>(at - chunk.globals.begin());
}

void ChunkBuilder::mention(const Expr& index) {
    using enum Constant::Kind;
    const Expr& left = *index.left;
    if (!index.right->is(String)) return;
    const std::string& key = index.right->constant.text;
    if (left.is(Builtin)) chunk.builtins.push_back({left.constant.text + '.' + key, index.at});
    if (left.kind == Expr::Kind::Index && left.left->is(Builtin) && left.right->is(String)) {
        chunk.members.push_back(
            {fmt::format("{}.{}.{}", left.left->constant.text, left.right->constant.text, key), index.at});
    }
}

void ChunkBuilder::fold(Expr& expr) {
    using enum Constant::Kind;
    if (expr.folded) return;
    expr.folded = true;
    if (expr.left) fold(*expr.left);
    if (expr.right) fold(*expr.right);
    const Expr* left = expr.left;
    const Expr* right = expr.right;

    switch (expr.kind) {
    case Expr::Kind::Local:
        if (expr.local->constant) becomeConstant(expr, expr.local->constant->constant);
        break;
    case Expr::Kind::Global:
        if (global(expr.constant.text)) break;
        expr.kind = Expr::Kind::Constant;
        chunk.builtins.push_back({expr.constant.text, expr.at});
        break;
    case Expr::Kind::Index:
        mention(expr);
        if (!left->is(Builtin) || !right->is(String)) break;
        if (std::ranges::binary_search(frozenLibraries, left->constant.text))
            becomeConstant(expr, {Builtin, 0, chunk.builtins.back().text});
        break;
    case Expr::Kind::Call:
        if (left->is(Builtin) && right)
            chunk.builtins.push_back({left->constant.text + '.' + right->constant.text, expr.at});
        if (left->is(Builtin) && left->constant.text == "require" && !expr.items.empty()) {
            fold(*expr.items[0]);
            if (expr.items[0]->is(String)) chunk.modules.push_back({expr.items[0]->constant.text, expr.items[0]->at});
        }
        if (left->is(Builtin) && left->constant.text == "pcall" && expr.items.size() == 2) {
            const Expr& called = *expr.items[0];
            const bool isRequire = (called.kind == Expr::Kind::Global || called.is(Builtin)) &&
                                   called.constant.text == "require";
            if (isRequire && expr.items[1]->is(String))
                chunk.optionalModules.push_back({expr.items[1]->constant.text, expr.items[1]->at});
        }
        break;
    case Expr::Kind::Group:
        if (left->kind == Expr::Kind::Constant) becomeConstant(expr, left->constant);
        break;
    case Expr::Kind::Unary:
        if (expr.op == Operator::Negate && left->is(Number)) becomeConstant(expr, {Number, -left->constant.number});
        break;
    case Expr::Kind::Binary:
        if (expr.op <= Operator::Pow && left->is(Number) && right->is(Number)) {
            const double result = calculate(
                static_cast<Arithmetic>(expr.op), left->constant.number, right->constant.number);
            // The bits of a NaN differ between processors, and bytecode must not.
            if (!std::isnan(result)) becomeConstant(expr, {Number, result});
        }
        break;
    default: break;
    }
}

} // namespace clew::luawe
