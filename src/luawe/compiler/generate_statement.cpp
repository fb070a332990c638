#include "luawe/compiler/generator.h"

#include <algorithm>

namespace clew::luawe {

i32 Generator::generate(Generator* outer) {
    at_ = body_.span.begin;
    const auto parameters = static_cast<int>(body_.parameters.size());
    take(parameters);
    if (body_.vararg) emit({Op::EnterVararg, static_cast<u8>(parameters)});
    for (int i = 0; i < parameters; ++i) bind(*body_.parameters[i], i);
    block(body_.block);
    node_ = {body_.span.end, body_.span.end};
    emit({Op::Return, 0, 1}, {body_.span.end});

    Chunk& chunk = builder_.chunk;
    FunctionCode function{.name = body_.name,
        .extent = builder_.tree.extentOf(body_.span),
        .at = body_.span.begin,
        .entry = static_cast<u32>(chunk.code.size()),
        .end = static_cast<u32>(chunk.code.size() + code_.size()),
        .parameters = static_cast<u8>(parameters),
        .registers = static_cast<u8>(registers_),
        .vararg = body_.vararg};
    endScope(0);
    function.locals = std::move(locals_);
    function.definitions = std::move(definitions_);
    function.temporaries = std::move(temporaries_);
    for (const Local* local : upvalues_) {
        function.upvalues.push_back(variableFor(*local, static_cast<u8>(function.captures.size())));
        const bool own = local->owner == &outer->body_;
        function.captures.push_back({own, own ? local->slot : outer->upvalue(local)});
    }
    chunk.code.insert(chunk.code.end(), code_.begin(), code_.end());
    chunk.sites.insert(chunk.sites.end(), sites_.begin(), sites_.end());
    chunk.functions.push_back(std::move(function));
    return static_cast<i32>(chunk.functions.size() - 1);
}

size_t Generator::emit(Instruction instruction, Site site) {
    if (canStopIn(instruction.op)) noteTemporaries(instruction.op == Op::Call ? instruction.a : free_);
    site.node = builder_.tree.extentOf(node_);
    code_.push_back(instruction);
    sites_.push_back(site);
    return code_.size() - 1;
}

void Generator::land(const Jumps& jumps) {
    for (const size_t jump : jumps) aim(jump, code_.size());
}

u8 Generator::take(int count) {
    if (free_ + count > registerLimit) {
        throw SyntaxError{
            at_, fmt::format("this function needs more than {} locals and values at once; keep some in a table",
                     registerLimit)};
    }
    free_ += count;
    registers_ = std::max(registers_, free_);
    held_.resize(registers_);
    for (int slot = free_ - count; slot < free_; ++slot)
        hold(slot, {node_, static_cast<u16>(Holding::Other + slot - firstOfStatement_)});
    return static_cast<u8>(free_ - count);
}

void Generator::hold(int slot, Held held) {
    held_[slot] = held;
    firstUnnoted_ = std::min(firstUnnoted_, slot);
}

void Generator::noteTemporaries(int end) {
    for (; firstUnnoted_ < end; ++firstUnnoted_) {
        Held& held = held_[firstUnnoted_];
        if (std::exchange(held.isNoted, true)) continue;
        temporaries_.push_back({static_cast<u32>(code_.size()), static_cast<u8>(firstUnnoted_),
            {builder_.tree.extentOf(held.node), held.part}, held.constant});
    }
}

u8 Generator::upvalue(const Local* local) {
    const auto index = std::ranges::find(upvalues_, local) - upvalues_.begin();
    if (index == registerLimit)
        throw SyntaxError{at_, fmt::format("this function uses more than {} outer locals", registerLimit)};
    if (index == std::ssize(upvalues_)) upvalues_.push_back(local);
    return static_cast<u8>(index);
}

/// Makes `slot`, which holds the local's first value, its home.
void Generator::bind(Local& local, u8 slot) {
    local.slot = slot;
    held_[slot].isNoted = true;
    if (local.inCell()) emit({Op::NewCell, slot, slot});
    locals_.push_back(variableFor(local, slot));
}

void Generator::noteDeclaration(size_t begin, int first, size_t count) {
    for (Variable& local : std::span(locals_).last(count)) {
        local.declaration = {
            static_cast<u32>(begin), static_cast<u32>(code_.size()), static_cast<u8>(first), static_cast<u8>(count)};
    }
}

Variable Generator::variableFor(const Local& local, u8 slot) const {
    return {.name = std::string(local.name),
        .declaredAt = builder_.tree.tokenAt(local.declaredAt),
        .slot = slot,
        .inCell = local.inCell(),
        .ofFile = local.owner == builder_.file,
        .from = static_cast<u32>(code_.size()),
        .isConstant = local.constant != nullptr,
        .constant = local.constant ? local.constant->constant : Constant()};
}

/// For the locals from that position in `locals_`.
void Generator::endScope(size_t first) {
    for (Variable& local : std::span(locals_).subspan(first)) {
        if (local.to == 0) local.to = static_cast<u32>(code_.size());
    }
}

void Generator::block(const Block& statements) {
    const Temporaries locals(*this);
    for (Statement* each : statements) statement(*each);
}

void Generator::statement(Statement& statement) {
    at_ = statement.at;
    node_ = statement.span;
    firstOfStatement_ = free_;
    if (builder_.marksStatements) emit({Op::Reach});
    for (Expr* value : statement.values) builder_.fold(*value);
    if (statement.kind == Statement::Kind::Declare) return declare(statement);
    if (statement.kind == Statement::Kind::DeclareFunction) return declareFunction(statement);

    const Temporaries temporaries(*this);
    switch (statement.kind) {
    case Statement::Kind::Assign: return assign(statement);
    case Statement::Kind::Update: return update(statement);
    case Statement::Kind::If: return ifStatement(statement);
    case Statement::Kind::While: return whileLoop(statement);
    case Statement::Kind::Repeat: return repeatLoop(statement);
    case Statement::Kind::For: return forLoop(statement);
    case Statement::Kind::Each: return eachLoop(statement);
    case Statement::Kind::Return: return returnStatement(statement);
    case Statement::Kind::Call: pushOpen(*statement.values[0], 0); break;
    case Statement::Kind::Break: loops_.back().breaks.push_back(emit({Op::Jump})); break;
    case Statement::Kind::Continue: loops_.back().continues.push_back(emit({Op::Jump})); break;
    default: block(statement.blocks[0]);
    }
}

void Generator::declare(Statement& statement) {
    std::vector<Local*> stored;
    std::vector<Expr*> values;
    for (size_t i = 0; i < std::max(statement.locals.size(), statement.values.size()); ++i) {
        Local* local = i < statement.locals.size() ? statement.locals[i] : nullptr;
        Expr* value = i < statement.values.size() ? statement.values[i] : nullptr;
        if (local && value && !local->assigned && value->kind == Expr::Kind::Constant) {
            local->constant = value;
            locals_.push_back(variableFor(*local, 0));
            continue;
        }
        if (local) stored.push_back(local);
        if (value) values.push_back(value);
    }
    // A call that was followed by a constant gives one value, although it is now the last.
    const bool cutShort = !values.empty() && values.back() != statement.values.back();
    const int first = free_;
    const size_t begin = code_.size();
    Expr nil;
    if (cutShort) values.push_back(&nil);
    pushList(values, static_cast<int>(stored.size()));
    for (size_t i = 0; i < stored.size(); ++i) bind(*stored[i], first + i);
    noteDeclaration(begin, first, stored.size());
}

void Generator::declareFunction(Statement& statement) {
    Local& local = *statement.locals[0];
    const size_t begin = code_.size();
    const u8 slot = take();
    if (local.inCell()) load(slot, {});
    bind(local, slot);
    // A closure is stored before it captures anything, so it can capture itself by value.
    if (local.inCell()) {
        const Temporaries temporaries(*this);
        emit({Op::SetCell, push(*statement.values[0]), slot});
    } else {
        into(*statement.values[0], slot, true);
        held_[slot].isNoted = true;
    }
    noteDeclaration(begin, slot, 1);
}

void Generator::assign(Statement& statement) {
    const std::vector<Expr*>& targets = statement.targets;
    if (targets.size() == 1 && statement.values.size() == 1) {
        if (const std::optional<u8> slot = registerOf(*targets[0])) return into(*statement.values[0], *slot, false);
        Declaration whole{.begin = static_cast<u32>(code_.size()), .first = static_cast<u8>(free_)};
        const Place target = place(*targets[0]);
        access(target, anyRegister(*statement.values[0]), true);
        whole.end = static_cast<u32>(code_.size());
        if (const FunctionBody* function = statement.values[0]->function; function && &body_ == builder_.file)
            definitions_.push_back({.declaredAt = builder_.tree.tokenAt(function->span.begin), .declaration = whole});
        return;
    }

    std::vector<Place> places;
    places.reserve(targets.size());
    for (Expr* target : targets) places.push_back(place(*target));
    const int first = free_;
    pushList(statement.values, static_cast<int>(targets.size()));
    // Locals go last, since a place such as t[i] may still be reading their registers.
    for (const bool locals : {false, true}) {
        for (size_t i = 0; i < places.size(); ++i) {
            if (registerOf(*targets[i]).has_value() == locals) access(places[i], first + i, true);
        }
    }
}

void Generator::update(Statement& statement) {
    const Place target = place(*statement.targets[0]);
    const std::optional<u8> slot = registerOf(*target.expr);
    const u8 value = slot ? *slot : take();
    if (!slot) {
        access(target, value, false);
        hold(value, {target.expr->span});
    }
    binary(statement.op, statement.at, value, value, *statement.values[0]);
    if (!slot) access(target, value, true);
}

void Generator::ifStatement(Statement& statement) {
    Jumps exits;
    for (size_t i = 0; i < statement.blocks.size(); ++i) {
        const Block& branch = statement.blocks[i];
        Jumps skips;
        if (i < statement.values.size()) jumpIf(*statement.values[i], false, skips);
        block(branch);
        const bool leaves = !branch.empty() && branch.back()->kind >= Statement::Kind::Return;
        if (i + 1 < statement.blocks.size() && !leaves) exits.push_back(emit({Op::Jump}));
        land(skips);
    }
    land(exits);
}

/// Leaves the body's locals in their registers.
void Generator::loopBody(const Block& statements) {
    const u32 header = at_;
    const Span loop = node_;
    loops_.push_back({.firstLocal = locals_.size()});
    for (Statement* each : statements) statement(*each);
    land(loops_.back().continues);
    at_ = header;
    node_ = loop;
}

void Generator::endRound(const Statement& loop) {
    if (!loop.rejoins) return;
    // `continue` may have skipped the body's locals, so they must not be taken along.
    endScope(loops_.back().firstLocal);
    noteTemporaries(free_);
    emit({Op::Rejoin}, {loop.at});
}

void Generator::endLoop() {
    land(loops_.back().breaks);
    loops_.pop_back();
}

void Generator::whileLoop(Statement& statement) {
    const size_t start = code_.size();
    Jumps exits;
    jumpIf(*statement.values[0], false, exits);
    loopBody(statement.blocks[0]);
    endRound(statement);
    aim(emit({Op::Loop}), start);
    land(exits);
    endLoop();
}

void Generator::repeatLoop(Statement& statement) {
    const size_t start = code_.size();
    loopBody(statement.blocks[0]);
    jumpIf(*statement.targets[0], true, loops_.back().breaks);
    endRound(statement);
    aim(emit({Op::Loop}), start);
    endLoop();
}

void Generator::forLoop(Statement& statement) {
    const auto index = static_cast<u8>(free_);
    for (Expr* value : statement.values) push(*value);
    if (statement.values.size() == 2) {
        load(take(), {Constant::Kind::Number, 1});
        held_[index + 2].constant = code_.back().d;
    }
    for (const u16 part : {u16{1}, u16{2}})
        hold(index + part, {statement.span, static_cast<u16>(Holding::Loop + part), held_[index + part].constant});
    const size_t prepare = emit({Op::ForPrepare, index});

    Local& variable = *statement.locals[0];
    hold(index, {{variable.declaredAt, variable.declaredAt + 1}, Holding::LoopIndex});
    const u8 slot = variable.assigned ? take() : index;
    if (slot != index) emit({Op::Move, slot, index});
    bind(variable, slot);
    loopBody(statement.blocks[0]);
    endRound(statement);
    aim(emit({Op::ForLoop, index}), prepare + 1);
    land({prepare});
    endLoop();
}

void Generator::eachLoop(Statement& statement) {
    const auto state = static_cast<u8>(free_);
    const Site site{at_, statement.values[0]->span};
    pushList(statement.values, 3);
    for (u16 part = 0; part < 3; ++part) hold(state + part, {statement.span, static_cast<u16>(Holding::Loop + part)});
    const size_t prepare = emit({Op::EachPrepare, state}, site);
    emit({Op::Call, state, 2, 4}, site);
    const size_t start = emit({Op::Jump});

    // An iterator function is called in the variables' registers, which takes three.
    const auto count = static_cast<int>(statement.locals.size());
    const u8 first = take(std::max(count, 3));
    for (int i = 0; i < count; ++i) bind(*statement.locals[i], first + i);
    loopBody(statement.blocks[0]);
    endRound(statement);
    land({prepare, start});
    aim(emit({Op::EachLoop, state, 0, static_cast<u8>(count)}, site), start + 1);
    emit({Op::Call, first, 3, static_cast<u8>(count + 1)}, site);
    aim(emit({Op::EachTest, state}), start + 1);
    endLoop();
}

void Generator::returnStatement(Statement& statement) {
    const auto first = static_cast<u8>(free_);
    if (statement.values.size() == 1 && !statement.values[0]->isOpen()) {
        emit({Op::ReturnOne, anyRegister(*statement.values[0])});
        return;
    }
    const u8 count = pushList(statement.values, all);
    emit({count == 2 ? Op::ReturnOne : Op::Return, first, count});
}

} // namespace clew::luawe
