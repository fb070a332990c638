#include "luawe/compiler/generator.h"

#include <algorithm>
#include <array>

namespace clew::luawe {
namespace {

/// A builtin that has an opcode, so that calling it needs no frame.
struct Intrinsic {
    std::string_view path;
    Op op;
    size_t arguments;
    bool chains = false; ///< With more arguments, it takes each in turn with the result so far.
};

/// Each Math1 and Math2 here must be defined in the library with a `kernel`.
constexpr std::array<Intrinsic, 28> intrinsics = {{
    {"math.floor", Op::Floor, 1},
    {"math.sqrt", Op::Sqrt, 1},
    {"math.abs", Op::Abs, 1},
    {"math.min", Op::Min, 2, true},
    {"math.max", Op::Max, 2, true},
    {"table.insert", Op::Append, 2},
    {"math.sin", Op::Math1, 1},
    {"math.cos", Op::Math1, 1},
    {"math.ceil", Op::Math1, 1},
    {"math.round", Op::Math1, 1},
    {"math.sign", Op::Math1, 1},
    {"math.exp", Op::Math1, 1},
    {"math.tan", Op::Math1, 1},
    {"math.rad", Op::Math1, 1},
    {"math.deg", Op::Math1, 1},
    {"bit32.bnot", Op::Math1, 1},
    {"math.pow", Op::Math2, 2},
    {"math.fmod", Op::Math2, 2},
    {"bit32.arshift", Op::Math2, 2},
    {"bit32.lrotate", Op::Math2, 2},
    {"bit32.rrotate", Op::Math2, 2},
    {"math.atan", Op::Math1, 1},
    {"math.atan2", Op::Math2, 2},
    {"bit32.band", Op::Math2, 2, true},
    {"bit32.bor", Op::Math2, 2, true},
    {"bit32.bxor", Op::Math2, 2, true},
    {"bit32.lshift", Op::Math2, 2},
    {"bit32.rshift", Op::Math2, 2},
}};

/// How many list items or template pieces wait in registers at once.
constexpr int batchSize = 16;

/// Needs `call` folded.
const Intrinsic* intrinsicFor(ChunkBuilder& builder, Expr& call) {
    if (call.kind != Expr::Kind::Call || call.right || !call.left->is(Constant::Kind::Builtin)) return nullptr;
    const auto* found = std::ranges::find(intrinsics, call.left->constant.text, &Intrinsic::path);
    if (found == intrinsics.end() || call.items.size() < found->arguments ||
        call.items.size() > (found->chains ? batchSize : found->arguments))
        return nullptr;
    Expr& last = *call.items.back();
    builder.fold(last);
    if (!last.isOpen()) return found;
    const Intrinsic* inner = intrinsicFor(builder, last);
    return inner && inner->op != Op::Append ? found : nullptr;
}

Op nth(Op first, Operator op) { return static_cast<Op>(static_cast<int>(first) + static_cast<int>(op)); }

/// The position in the array part that a constant key stands for.
std::optional<i32> itemOf(const Expr& key) {
    const double number = key.constant.number;
    if (!key.is(Constant::Kind::Number) || number < 1 || number > 1e9 || number != static_cast<i32>(number))
        return std::nullopt;
    return static_cast<i32>(number) - 1;
}

} // namespace

std::optional<u8> Generator::registerOf(const Expr& expr) const {
    if (expr.kind == Expr::Kind::Group) return registerOf(*expr.left);
    if (expr.kind != Expr::Kind::Local || expr.local->owner != &body_ || expr.local->inCell()) return std::nullopt;
    return expr.local->slot;
}

u8 Generator::push(Expr& expr) {
    const u8 target = take();
    into(expr, target, true);
    return target;
}

u8 Generator::anyRegister(Expr& expr) {
    builder_.fold(expr);
    const std::optional<u8> slot = registerOf(expr);
    return slot ? *slot : push(expr);
}

void Generator::into(Expr& expr, u8 target, bool scratch) {
    builder_.fold(expr);
    const Temporaries temporaries(*this, expr.span);
    const bool writesEarly = expr.kind == Expr::Kind::Table ||
                             (expr.kind == Expr::Kind::Binary && expr.op >= Operator::And);
    if (writesEarly && !scratch) {
        emit({Op::Move, target, push(expr)});
        return;
    }
    // The first operand may be built in the target itself, which keeps long chains in one register.
    if (scratch && target + 1 == free_ && !writesEarly) --free_;

    switch (expr.kind) {
    case Expr::Kind::Constant: emit({Op::Load, target, 0, 0, builder_.constant(expr.constant)}, {expr.at}); break;
    case Expr::Kind::Local:
    case Expr::Kind::Global:
    case Expr::Kind::Index: access(place(expr), target, false); break;
    case Expr::Kind::Vararg: emit({Op::Vararg, target, 2}); break;
    case Expr::Kind::Function:
        emit({Op::Closure, target, 0, 0, Generator(builder_, *expr.function).generate(this)});
        break;
    case Expr::Kind::Table: table(expr, target); break;
    case Expr::Kind::Template: join(Op::Interpolate, expr.items, target, expr.at); break;
    case Expr::Kind::Group:
    case Expr::Kind::If:
        free_ = std::max(free_, target + 1);
        if (expr.kind == Expr::Kind::Group)
            into(*expr.left, target, scratch);
        else
            choose(expr, target, scratch);
        break;
    case Expr::Kind::Call:
        if (!intrinsic(expr, target)) {
            pushOpen(expr, 1);
            if (target != free_ - 1) emit({Op::Move, target, static_cast<u8>(free_ - 1)});
        }
        break;
    case Expr::Kind::Unary: {
        const Op op = expr.op == Operator::Not ? Op::Not : expr.op == Operator::Negate ? Op::Negate : Op::Length;
        emit({op, target, anyRegister(*expr.left)}, {expr.at, expr.left->span});
        break;
    }
    case Expr::Kind::Binary:
        if (expr.op <= Operator::Concat)
            arithmetic(expr, target);
        else
            logical(expr, target);
    }
    if (scratch) hold(target, {expr.span, Holding::Value, expr.kind == Expr::Kind::Constant ? code_.back().d : -1});
}

u8 Generator::pushList(std::span<Expr* const> values, int wanted) {
    const int first = free_;
    for (Expr* const& value : values) {
        const int missing = first + wanted - free_;
        builder_.fold(*value);
        if (&value == &values.back() && value->isOpen()) {
            if (pushOpen(*value, wanted == all ? all : std::max(missing, 0)) == 0) return 0;
        } else if (wanted == all || missing > 0 || value->kind != Expr::Kind::Constant) {
            push(*value);
        }
    }
    if (wanted != all) {
        while (free_ < first + wanted) {
            load(take(), {});
            held_[free_ - 1].constant = code_.back().d;
        }
        free_ = first + wanted;
    }
    return static_cast<u8>(free_ - first + 1);
}

/// Pushes the values of a call or of `...`. Returns their count as an operand.
u8 Generator::pushOpen(Expr& expr, int wanted) {
    const int first = free_;
    const Span outer = std::exchange(node_, expr.span);
    if (expr.kind == Expr::Kind::Vararg) {
        emit({Op::Vararg, take(std::max(wanted, 1)), static_cast<u8>(wanted + 1)});
    } else if (wanted == 0 && intrinsic(expr, std::nullopt)) {
        // It left nothing to push.
    } else if ((wanted == all || wanted == 1) && intrinsic(expr, static_cast<u8>(first))) {
        wanted = 1;
    } else {
        Site site{expr.at, expr.left->span};
        if (expr.right) {
            const u8 object = anyRegister(*expr.left);
            free_ = first;
            const u8 method = take(2);
            hold(method, {expr.span, Holding::Method});
            hold(method + 1, {expr.span, Holding::Self});
            emit({Op::Method, method, object, 0, builder_.constant(expr.right->constant)}, site);
            site.subject.end = expr.right->span.end;
        } else {
            push(*expr.left);
        }
        const u8 listed = pushList(expr.items, all);
        const auto count = static_cast<u8>(listed == 0 ? 0 : free_ - first);
        emit({Op::Call, static_cast<u8>(first), count, static_cast<u8>(wanted + 1)}, site);
    }
    free_ = first;
    take(std::max(wanted, 0));
    for (int i = 0; i < wanted; ++i)
        hold(first + i, {expr.span, static_cast<u16>(i == 0 ? Holding::Value : Holding::Results + i)});
    node_ = outer;
    return static_cast<u8>(wanted + 1);
}

/// With no target, the result is not wanted.
bool Generator::intrinsic(Expr& call, std::optional<u8> target) {
    const Intrinsic* found = intrinsicFor(builder_, call);
    if (!found || (found->op == Op::Append) == target.has_value()) return false;
    std::vector<u8> arguments;
    arguments.reserve(call.items.size());
    for (Expr* item : call.items) arguments.push_back(anyRegister(*item));
    const i32 builtin = builder_.constant(call.left->constant);
    const u8 partial = arguments.size() > 2 ? take() : 0;
    for (size_t i = 1; i + 1 < arguments.size(); ++i)
        emit({found->op, partial, std::exchange(arguments[0], partial), arguments[i], builtin}, {call.at});
    emit({found->op, target.value_or(0), arguments[0], arguments.size() > 1 ? arguments.back() : u8{0}, builtin},
        {call.at});
    return true;
}

void Generator::binary(Operator op, u32 at, u8 target, u8 left, Expr& right) {
    if (op == Operator::Concat) {
        const u8 first = take();
        emit({Op::Move, first, left});
        hold(first, {node_, Holding::Copy});
        emit({Op::Concat, target, first, push(right)}, {at});
    } else if (right.is(Constant::Kind::Number)) {
        emit({nth(Op::AddK, op), target, left, 0, builder_.constant(right.constant)}, {at});
    } else {
        emit({nth(Op::Add, op), target, left, anyRegister(right)}, {at});
    }
}

void Generator::arithmetic(Expr& expr, u8 target) {
    if (expr.op == Operator::Concat) {
        std::vector<Expr*> pieces;
        Expr* rest = &expr;
        for (; rest->kind == Expr::Kind::Binary && rest->op == Operator::Concat; rest = rest->right)
            pieces.push_back(rest->left);
        pieces.push_back(rest);
        join(Op::Concat, pieces, target, expr.at);
    } else if ((expr.op == Operator::Add || expr.op == Operator::Mul) && expr.left->is(Constant::Kind::Number)) {
        emit({nth(Op::AddK, expr.op), target, anyRegister(*expr.right), 1, builder_.constant(expr.left->constant)},
            {expr.at});
    } else {
        binary(expr.op, expr.at, target, anyRegister(*expr.left), *expr.right);
    }
}

void Generator::join(Op op, std::span<Expr* const> pieces, u8 target, u32 at) {
    const auto first = static_cast<u8>(free_);
    for (Expr* piece : pieces) {
        if (op == Op::Interpolate && free_ - first == batchSize) {
            emit({op, first, first, static_cast<u8>(free_ - 1)}, {at});
            free_ = first + 1;
            hold(first, {node_, Holding::Unfinished});
        }
        push(*piece);
    }
    emit({op, target, first, static_cast<u8>(free_ - 1)}, {at});
}

/// A comparison, `and` or `or`, as a value.
void Generator::logical(Expr& expr, u8 target) {
    if (expr.op >= Operator::And) {
        into(*expr.left, target, true);
        const size_t decided = emit({expr.op == Operator::And ? Op::JumpIfNot : Op::JumpIf, target});
        into(*expr.right, target, true);
        return land({decided});
    }
    Jumps holds;
    compare(expr, true, holds);
    load(target, {Constant::Kind::False});
    const size_t done = emit({Op::Jump});
    land(holds);
    load(target, {Constant::Kind::True});
    land({done});
}

void Generator::choose(Expr& expr, u8 target, bool scratch) {
    Jumps exits;
    for (size_t i = 0; i + 1 < expr.items.size(); i += 2) {
        Jumps skips;
        jumpIf(*expr.items[i], false, skips);
        into(*expr.items[i + 1], target, scratch);
        exits.push_back(emit({Op::Jump}));
        land(skips);
    }
    into(*expr.items.back(), target, scratch);
    land(exits);
}

void Generator::jumpIf(Expr& condition, bool when, Jumps& jumps) {
    builder_.fold(condition);
    const Temporaries temporaries(*this, condition.span);
    const bool isBinary = condition.kind == Expr::Kind::Binary;
    if (condition.kind == Expr::Kind::Constant && !condition.is(Constant::Kind::Builtin)) {
        if ((condition.constant.kind > Constant::Kind::False) == when) jumps.push_back(emit({Op::Jump}));
    } else if (condition.kind == Expr::Kind::Group) {
        jumpIf(*condition.left, when, jumps);
    } else if (condition.kind == Expr::Kind::Unary && condition.op == Operator::Not) {
        jumpIf(*condition.left, !when, jumps);
    } else if (isBinary && condition.op >= Operator::And) {
        const bool decides = condition.op == Operator::Or;
        Jumps skips;
        jumpIf(*condition.left, decides, decides == when ? jumps : skips);
        jumpIf(*condition.right, when, jumps);
        land(skips);
    } else if (isBinary && condition.op >= Operator::Eq) {
        compare(condition, when, jumps);
    } else {
        jumps.push_back(emit({when ? Op::JumpIf : Op::JumpIfNot, anyRegister(condition)}));
    }
}

void Generator::compare(Expr& expr, bool when, Jumps& jumps) {
    const bool equality = expr.op <= Operator::Ne;
    const auto sense = static_cast<u8>(when != (expr.op == Operator::Ne));
    const Expr& right = *expr.right;
    const u8 a = anyRegister(*expr.left);
    if (right.is(Constant::Kind::Number) ||
        (equality && right.kind == Expr::Kind::Constant && !right.is(Constant::Kind::Builtin))) {
        Op op = right.is(Constant::Kind::Number) ? Op::TestEq : Op::TestIs;
        if (!equality)
            op = static_cast<Op>(
                static_cast<int>(Op::TestLt) + static_cast<int>(expr.op) - static_cast<int>(Operator::Lt));
        emit({op, a, 0, sense, builder_.constant(right.constant)}, {expr.at});
        jumps.push_back(emit({Op::Jump}, {expr.at}));
        return;
    }
    const u8 b = anyRegister(*expr.right);
    const bool swapped = expr.op >= Operator::Gt;
    const Op op = equality ? Op::JumpEq : expr.op == Operator::Lt || expr.op == Operator::Gt ? Op::JumpLt : Op::JumpLe;
    jumps.push_back(emit({op, swapped ? b : a, swapped ? a : b, sense}, {expr.at}));
}

void Generator::table(Expr& expr, u8 target) {
    const size_t made = emit({Op::NewTable, target}, {expr.at});
    hold(target, {expr.span, Holding::Unfinished});
    const int first = free_;
    i32 stored = 0;
    int keyed = 0;
    const auto flush = [&](bool open) {
        const int count = free_ - first;
        if (count > 0 || open)
            emit({Op::SetList, target, static_cast<u8>(first), static_cast<u8>(open ? 0 : count + 1), stored});
        stored += count;
        free_ = first;
    };

    // While every key so far is a different constant string, the next such key is sure to be new.
    std::vector<std::string_view> names;
    for (size_t i = 0; i < expr.items.size(); i += 2) {
        Expr* key = expr.items[i];
        Expr& value = *expr.items[i + 1];
        builder_.fold(value);
        if (!key) {
            if (i + 2 < expr.items.size() || !value.isOpen())
                push(value);
            else
                flush(pushOpen(value, all) == 0);
            if (free_ - first == batchSize) flush(false);
            continue;
        }
        flush(false);
        const Temporaries temporaries(*this);
        const Place field = indexPlace(expr, target, *key);
        accessIndex(field, *key, anyRegister(value), true);
        if (keyed++ == std::ssize(names) && keyed <= batchSize && code_.back().op == Op::SetField &&
            std::ranges::count(names, key->constant.text) == 0) {
            names.push_back(key->constant.text);
            code_.back().op = Op::InitField;
        }
    }
    flush(false);
    code_[made].b = static_cast<u8>(std::min(keyed, 255));
    code_[made].d = std::min<i32>(stored, NewTable::mostItems);
}

Generator::Place Generator::place(Expr& expr) {
    if (expr.kind != Expr::Kind::Index) return {&expr};
    const Place found = indexPlace(expr, anyRegister(*expr.left), *expr.right);
    if (!expr.folded) builder_.mention(expr);
    return found;
}

Generator::Place Generator::indexPlace(Expr& expr, u8 object, Expr& key) {
    builder_.fold(key);
    const bool inInstruction = key.is(Constant::Kind::String) || itemOf(key);
    return {&expr, object, inInstruction ? u8{0} : anyRegister(key)};
}

void Generator::accessIndex(const Place& place, Expr& key, u8 value, bool write) {
    const Expr& expr = *place.expr;
    const Site site = expr.left ? Site{expr.at, expr.left->span} : Site{key.at};
    if (key.is(Constant::Kind::String)) {
        emit({write ? Op::SetField : Op::GetField, value, place.object, 0, builder_.constant(key.constant)}, site);
    } else if (const std::optional<i32> item = itemOf(key)) {
        emit({write ? Op::SetItem : Op::GetItem, value, place.object, 0, *item}, site);
    } else {
        emit({write ? Op::SetIndex : Op::GetIndex, value, place.object, place.key}, site);
    }
}

/// Copies the place into register `value`, or the other way.
void Generator::access(const Place& place, u8 value, bool write) {
    const Expr& expr = *place.expr;
    if (expr.kind == Expr::Kind::Index) return accessIndex(place, *expr.right, value, write);
    if (expr.kind == Expr::Kind::Global) {
        emit({write ? Op::SetGlobal : Op::GetGlobal, value, 0, 0, builder_.global(expr.constant.text).value_or(0)},
            {expr.at});
        return;
    }
    const Local& local = *expr.local;
    if (local.owner != &body_) {
        emit({write               ? Op::SetUpCell
                 : local.inCell() ? Op::GetUpCell
                                  : Op::GetUpvalue,
                 value, upvalue(&local)},
            {expr.at});
    } else if (local.inCell()) {
        emit({write ? Op::SetCell : Op::GetCell, value, local.slot}, {expr.at});
    } else if (value != local.slot) {
        emit({Op::Move, write ? local.slot : value, write ? value : local.slot}, {expr.at});
    }
}

} // namespace clew::luawe
