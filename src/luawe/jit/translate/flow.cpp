// Code is translated in the order of its instructions. Each jump forward is an Edge, which waits with all that was
// known until its target's turn; there the edges are joined. A loop is translated on a guess of what it changes, and
// again if that proves wrong. An inner loop's first round is translated apart, so that the others know what it has
// tested.

#include "luawe/jit/translate/translate.h"
#include "luawe/jit/translate/translator.h"

namespace clew::luawe::jit {
namespace {

/// Past about this many nodes, the rest is left to other regions.
constexpr size_t nodeBudget = 2000;
/// Once this many have been rolled back, each loop is assumed to do its worst.
constexpr size_t discardBudget = 5000;
/// A loop with more than this gains too little from having its first round apart.
constexpr size_t peelingBudget = 600;

/// A kind that can hold values of both.
Operand commonKind(const Operand& a, const Operand& b) {
    if (a.kind == b.kind && a.tag == b.tag) return {a.kind, a.tag};
    if (a.isNumber() && b.isNumber()) return {Kind::Number};
    return {a.isVector() && b.isVector() ? Kind::Vector : Kind::Any};
}

} // namespace

struct Translator::Checkpoint {
    Builder::Checkpoint builder;
    Edge here;
    std::map<u32, std::vector<Edge>> edges;
    size_t returns = 0;
};

std::optional<Region> translate(const Program& program, Host& host, const Feedback* feedback, u32 entry, i64& effort) {
    return std::make_unique<Translator>(program, host, feedback, entry)->run(effort);
}

Translator::Translator(const Program& program, Host& host, const Feedback* feedback, u32 entry)
    : program_(program), host_(host), feedback_(feedback), entry_(entry) {}

std::optional<Region> Translator::run(i64& effort) {
    Activation root{.function = program_.functionAt(entry_), .pc = entry_};
    slot(-1).value = {Kind::Tagged, Tag::Closure};
    const bool isTooLarge = errorOf([&] { translateFunction(root); }).has_value();
    effort += static_cast<i64>(ir_.region.nodes.size() + discarded_);
    if (isTooLarge) return std::nullopt;
    return std::move(ir_.region);
}

bool Translator::isFull() const { return ir_.region.nodes.size() > nodeBudget; }

/// From its `pc`.
void Translator::translateFunction(Activation& activation) {
    for (const Loop loop : loopsOf(program_, *activation.function)) activation.loops[loop.first] = loop.last;
    frame_ = &activation;
    jumpTo(activation.pc);
    const u32 first = activation.function->entry;
    if (activation.loops.contains(first)) translateLoop(first, activation.loops[first]);
    translateRange(first, activation.function->end - 1);
    frame_ = activation.caller;
}

/// One round of whatever loop begins at `first`.
void Translator::translateRange(u32 first, u32 last) {
    for (u32 pc = first; pc <= last; ++pc) {
        const auto loop = frame_->loops.lower_bound(std::max(pc, first + 1));
        const u32 nextLoop = loop == frame_->loops.end() ? last + 1 : loop->first;
        if (!state_.isAlive) {
            const auto edge = frame_->edges.lower_bound(pc);
            if (edge == frame_->edges.end() || edge->first > last) return;
            pc = std::min(edge->first, nextLoop);
        }
        if (pc == nextLoop) {
            jumpTo(pc);
            translateLoop(pc, loop->second);
            pc = loop->second;
            continue;
        }
        arrive(pc);
        beginInstruction(pc);
        if (state_.isAlive) translateInstruction();
    }
    jumpTo(last + 1);
}

/// The ways into it are edges, and so are the ways out that it leaves.
void Translator::translateLoop(u32 first, u32 last) {
    std::map<u32, std::vector<Edge>>& edges = frame_->edges;
    // A round that begins in the middle goes as far as the jumps back, which are then the ways in.
    if (const auto inside = edges.upper_bound(first); inside != edges.end() && inside->first <= last)
        translateRange(first, last);
    if (!edges.contains(first)) return;

    LoopShape& shape = loopShapes_[{first, frame_->base}];
    const Aliases writtenBefore = std::exchange(ir_.written, 0);
    if (discarded_ > discardBudget) shape.writes = ~0U;
    const auto inner = frame_->loops.upper_bound(first);
    const bool isInnermost = inner == frame_->loops.end() || inner->first > last;
    if (isInnermost && !(shape.writes & alias::runtime)) {
        const Checkpoint before = checkpoint();
        const size_t loops = loopShapes_.size();
        translateRange(first, last);
        shape.writes |= ir_.written;
        const bool isTooLong = ir_.region.nodes.size() - before.builder.nodes > peelingBudget ||
                               loopShapes_.size() > loops;
        if (edges.contains(first) && (isTooLong || (ir_.written & alias::runtime))) rollBack(before);
    } else {
        shape.writes |= ~alias::runtime;
    }
    if (edges.contains(first)) {
        arrive(first);
        const Checkpoint before = checkpoint();
        while (state_.isAlive && !closeLoop(first, last, shape)) rollBack(before);
    }
    ir_.written |= writtenBefore;
}

/// What is known at the start of every round.
Translator::State Translator::loopHead(u32 first, u32 last, const LoopShape& shape) {
    Registers assigned;
    for (const Instruction& in : std::span(program_.code).subspan(first, last + 1 - first))
        assigned |= registersSetBy(in);
    State head;
    head.slots.resize(state_.slots.size());
    for (const i32 index : keptSlots()) {
        Slot own = slot(index);
        const bool varies = index >= frame_->base && assigned[index - frame_->base];
        const auto widened = shape.kinds.find(index);
        const Operand kind = varies && widened != shape.kinds.end() ? commonKind(own.value, widened->second)
                                                                    : own.value;
        if (!own.value.isLoaded() || (shape.writes & alias::runtime))
            own = {kind.stacked()};
        else if (varies)
            own = {variableLike(kind), true};
        head.slots.resize(state_.slots.size());
        head.slots[index + 1] = own;
    }
    return head;
}

/// False if the loop does more than `shape` said, which then says so.
bool Translator::closeLoop(u32 first, u32 last, LoopShape& shape) {
    beginInstruction(first);
    const std::vector<i32> kept = keptSlots();
    const State head = loopHead(first, last, shape);
    std::vector<i32> variables;
    for (const i32 index : kept) {
        const Operand& value = head.slots[index + 1].value;
        if (value.isLoaded() && value != slot(index).value) variables.push_back(index);
    }
    conform(head, variables);
    if (!state_.isAlive) return true;
    state_ = head;
    if (shape.writes & alias::runtime) ir_.known.reset();
    ir_.forget(shape.writes & ~alias::runtime);
    ir_.written = 0;

    const u16 label = ir_.newLabel();
    ir_.add({.code = Code::Loop, .target = label});
    translateRange(first, last);
    std::vector<Edge> rounds = std::move(frame_->edges[first]);
    frame_->edges.erase(first);

    // With no way round, it is no loop.
    bool fits = rounds.empty() || (ir_.written & ~shape.writes) == 0;
    shape.writes |= ir_.written;
    for (Edge& edge : rounds) {
        edge.state.slots.resize(std::max(edge.state.slots.size(), head.slots.size()));
        for (const i32 index : kept) {
            const Operand& wanted = head.slots[index + 1].value;
            const Operand& given = edge.state.slots[index + 1].value;
            const bool isVariable = std::ranges::binary_search(variables, index);
            if (wanted.isLoaded() && !isVariable) continue;
            const Operand kind = commonKind(wanted, isVariable ? given : given.stacked());
            if (kind.kind == wanted.kind) continue;
            shape.kinds[index] = shape.kinds.contains(index) ? commonKind(kind, shape.kinds[index]) : kind;
            fits = false;
        }
    }
    if (!fits) return false;
    for (; !rounds.empty(); rounds.pop_back()) {
        resumeAt(std::move(rounds.back()));
        beginInstruction(first);
        conform(head, variables);
        if (std::exchange(state_.isAlive, false)) ir_.add({.code = Code::Jump, .target = label});
    }
    ir_.add({.code = Code::LoopEnd, .target = label});
    return true;
}

Translator::Checkpoint Translator::checkpoint() {
    return {ir_.checkpoint(), edgeHere(), frame_->edges, frame_->returns.size()};
}

void Translator::rollBack(const Checkpoint& to) {
    discarded_ += ir_.region.nodes.size() - to.builder.nodes;
    ir_.rollBack(to.builder);
    ir_.known = to.here.facts;
    state_ = to.here.state;
    frame_->edges = to.edges;
    frame_->returns.resize(to.returns);
}

Translator::Edge Translator::jumpAway() {
    Edge edge = edgeHere();
    ir_.add({.code = Code::Jump, .target = edge.label});
    state_.isAlive = false;
    return edge;
}

void Translator::resumeAt(Edge edge) {
    ir_.add({.code = Code::Label, .target = edge.label});
    state_ = std::move(edge.state);
    ir_.known = edge.facts;
    exits_ = {};
}

void Translator::jumpTo(u32 pc) {
    if (state_.isAlive) frame_->edges[pc].push_back(jumpAway());
}

/// Goes to `pc` if the condition holds, having done that much more work.
void Translator::branchOut(Condition condition, u32 pc, u32 work) {
    if (!state_.isAlive || ir_.truthOf(condition) == false) return;
    if (!isReached(pc)) return guard(!condition, Exit::Reason::Unseen);
    if (ir_.truthOf(condition)) {
        spend(work);
        return jumpTo(pc);
    }
    ir_.assume(condition);
    Edge edge = edgeHere();
    edge.state.owed += work;
    edge.state.credit -= work;
    ir_.addConditional(Code::Branch, condition, edge.label);
    ir_.assume(!condition);
    frame_->edges[pc].push_back(std::move(edge));
}

void Translator::branch(Condition condition, u32 taken, u32 next) {
    if (isReached(next)) {
        branchOut(condition, taken);
        jumpTo(next);
    } else {
        branchOut(!condition, next);
        jumpTo(taken);
    }
}

Translator::Fork::Fork(Translator& translator) : translator_(translator), start_(translator.edgeHere()) {}

void Translator::Fork::require(Condition condition) {
    Builder& ir = translator_.ir_;
    const std::optional<bool> truth = ir.truthOf(condition);
    if (!translator_.state_.isAlive || truth == true) return;
    if (!other_) start_.facts = ir.known;
    other_ = start_;
    if (truth)
        ir.add({.code = Code::Jump, .target = start_.label});
    else
        ir.addConditional(Code::Branch, !condition, start_.label);
    translator_.state_.isAlive = !truth;
    ir.assume(condition);
}

void Translator::Fork::otherwise() {
    if (other_) translator_.resumeAt(std::move(*other_));
}

Operand Translator::variableLike(const Operand& kind) {
    constexpr std::array reps = {Rep::I64, Rep::F64, Rep::I32, Rep::I32, Rep::F32};
    Operand made{kind.kind, kind.tag};
    for (size_t i = 0; i < made.partCount(); ++i)
        made.parts[i] = ir_.add({Code::Variable, reps[static_cast<size_t>(kind.kind)]});
    return made;
}

/// Joins the edges to an instruction, and whatever comes from the one before it.
void Translator::arrive(u32 pc) {
    if (!frame_->edges.contains(pc)) return;
    jumpTo(pc);
    std::vector<Edge> edges = std::move(frame_->edges.extract(pc).mapped());
    if (edges.size() == 1) return resumeAt(std::move(edges[0]));

    beginInstruction(pc);
    const Temp firstVariable = static_cast<Temp>(ir_.region.nodes.size());
    State shape = join(edges);
    std::vector<i32> variables;
    for (i32 index = -1; index + 1 < std::ssize(shape.slots); ++index) {
        if (shape.slots[index + 1].value.temp() >= firstVariable) variables.push_back(index);
    }
    const u16 label = ir_.newLabel();
    Builder::Facts common = ~Builder::Facts();
    shape.isAlive = false;
    for (; !edges.empty(); edges.pop_back()) {
        resumeAt(std::move(edges.back()));
        conform(shape, variables);
        if (!state_.isAlive) continue;
        ir_.add({.code = Code::Jump, .target = label});
        common &= ir_.known;
        shape.isAlive = true;
    }
    if (shape.isAlive) resumeAt({label, std::move(shape), common});
}

/// What will be known where the edges meet. A value that differs among them is in a new variable, or on the stack.
Translator::State Translator::join(std::span<const Edge> edges) {
    State shape = edges[0].state;
    for (const Edge& edge : edges) {
        shape.owed = std::min(shape.owed, edge.state.owed);
        shape.credit = std::min(shape.credit, edge.state.credit);
        if (edge.state.top != shape.top) shape.top = -1;
    }
    state_.top = shape.top;
    const std::vector<i32> kept = keptSlots();
    shape.slots.assign(kept.back() + 2, {});
    for (const i32 index : kept) {
        const auto slotIn = [&](const Edge& edge) {
            return index + 1 < std::ssize(edge.state.slots) ? edge.state.slots[index + 1] : Slot();
        };
        const Operand first = slotIn(edges[0]).value;
        Operand kind = first;
        bool isSame = true;
        bool isLoaded = true;
        bool isDirty = false;
        for (const Edge& edge : edges) {
            const Slot own = slotIn(edge);
            kind = commonKind(kind, own.value);
            isSame &= own.value == first;
            isLoaded &= own.value.isLoaded();
            isDirty |= own.isDirty;
        }
        if (isSame)
            shape.slots[index + 1] = {first, isDirty};
        else
            shape.slots[index + 1] = isLoaded && isDirty ? Slot{variableLike(kind), true} : Slot{kind.stacked()};
    }
    return shape;
}

/// Puts each value where `shape` has it.
void Translator::conform(const State& shape, const std::vector<i32>& variables) {
    std::vector<std::pair<Temp, Temp>> moves;
    for (const i32 index : keptSlots()) {
        const Operand wanted = index + 1 < std::ssize(shape.slots) ? shape.slots[index + 1].value : Operand();
        if (!wanted.isLoaded()) flush(index);
        if (!std::ranges::binary_search(variables, index)) continue;
        const Operand given = converted(readSlot(index, 0), wanted);
        for (size_t i = 0; i < wanted.partCount(); ++i) {
            if (given.parts[i] != wanted.parts[i]) moves.emplace_back(wanted.parts[i], given.parts[i]);
        }
    }
    if (!state_.isAlive) return;
    if (state_.top >= 0 && shape.top < 0 && takesOpenList(in_))
        ir_.storeUncached(inMachine(offsetof(Machine, top_)), stackPointer(state_.top));
    settleWork(shape.owed);
    // The moves are all at once.
    for (auto move = moves.begin(); move != moves.end(); ++move) {
        if (std::ranges::find(moves.begin(), move, move->second, &std::pair<Temp, Temp>::first) != move)
            move->second = ir_.add({.code = Code::Copy, .rep = ir_[move->second].rep, .in = {move->second}});
    }
    for (const auto& [to, from] : moves) ir_.add({.code = Code::Set, .in = {to, from}});
}

} // namespace clew::luawe::jit
