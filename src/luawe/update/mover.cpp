// Rules:
//
// - Never guess. A frame or a closure moves only if every value that the new code may read is known.
// - A move either happens whole or changes nothing. So it is tried first with no declaration evaluated.
// - It runs between any two ticks of a game that has retired code, so it may use only what a save keeps.

#include "luawe/update/mover.h"

#include "luawe/update/loop_header.h"

namespace clew::luawe {
namespace {

/// In a new local that nothing has needed yet.
constexpr Value unevaluated(Tag::Marker, ~1U);

Value keyOfFileLocal(LocalId local) { return Value::number(static_cast<double>(local.key())); }

bool isRetired(const Program& program, u32 pc) {
    const FunctionCode* function = program.functionAt(pc);
    return function && program.scripts[function->script].isRetired;
}

bool isFunctionDeclaration(const Program& program, const FunctionCode& owner, const Variable& local) {
    const Declaration& declared = local.declaration;
    const auto code = std::span(program.code).first(owner.entry + declared.end).subspan(owner.entry + declared.begin);
    return std::ranges::all_of(code, [](const Instruction& in) {
        return in.op == Op::Closure || in.op == Op::Load || in.op == Op::NewCell || in.op == Op::SetCell;
    }) && !local.inCell;
}

/// The jump that ends a round of a loop. Only one that a frame can stop in has names for its registers.
std::optional<u32> endOfRound(const Program& program, const FunctionCode& function, Extent statement) {
    for (const Loop loop : loopsOf(program, function)) {
        if (program.sites[loop.last].node != statement) continue;
        const auto body = std::span(program.code).first(loop.last).subspan(loop.first);
        return std::ranges::any_of(body, canStopIn, &Instruction::op) ? std::optional(loop.last) : std::nullopt;
    }
    return std::nullopt;
}

/// Whether a new limit would take a loop past the end of a table that was filled under the old one.
bool goesTooFar(const Memory& memory, const Program& program, const StoppedFrame& was, const StoppedFrame& is) {
    const std::vector<u32> before = numericLoopsAround(program, was.pc);
    const std::vector<u32> after = numericLoopsAround(program, is.pc);
    for (size_t i = 0; before.size() == after.size() && i < before.size(); ++i) {
        const Value oldLimit = was.registers[program.code[before[i]].a + 1];
        const Value limit = is.registers[program.code[after[i]].a + 1];
        if (!oldLimit.isNumber() || !limit.isNumber() || limit == oldLimit) continue;
        if (outrunsTable(memory, program, is, after[i], oldLimit, limit)) return true;
    }
    return false;
}

} // namespace

/// One attempt at one frame.
class Mover::FrameMove {
public:
    FrameMove(Mover& mover, const StoppedFrame& frame, u32 pc, bool isTrial)
        : mover_(mover), memory_(mover.memory_), program_(mover.program_), frame_(frame),
          was_(*program_.functionAt(frame.pc)), is_(*program_.functionAt(pc)), isTrial_(isTrial),
          held_(registersNamedAt(program_, frame.pc)), moved_{pc, {}, is_.vararg ? frame.extras : std::vector<Value>(),
                                                           std::vector<Value>(registersAt(program_, pc))},
          isFilled_(moved_.registers.size()) {}

    std::optional<StoppedFrame> run() {
        if (!makeClosure()) return std::nullopt;
        const std::vector<Register> wanted = registersNamedAt(program_, moved_.pc);
        for (const Register& each : wanted) {
            if (each.local && each.isLive && !valueOf(*each.local)) return lackingLocal(each.local->name);
            if (!each.local && !fillTemporary(each)) return lacking("the loop or the expression around it has changed");
        }
        for (const Register& each : wanted) {
            if (each.local && !isFilled_[each.slot] && !inherit(*each.local))
                moved_.registers[each.slot] = hasPassed(*each.local) ? forgotten : unevaluated;
        }
        return std::move(moved_);
    }

private:
    std::nullopt_t lacking(const std::string& why) {
        mover_.lacks_[frame_.pc] = why;
        return std::nullopt;
    }
    std::nullopt_t lackingLocal(const std::string& name) {
        return lacking(fmt::format("the new code needs '{}'", name));
    }

    bool makeClosure() {
        const auto original = mover_.originals_.find(frame_.function.bits);
        if (original != mover_.originals_.end() && memory_.object<Closure>(original->second).entry == is_.entry) {
            moved_.function = original->second;
            return true;
        }
        moved_.function = emptyClosure(memory_, is_);
        return std::ranges::all_of(is_.upvalues, [&](const Variable& upvalue) {
            const std::optional<Value> value = mover_.upvalueFor(frame_.function, is_, upvalue);
            if (!value) lackingLocal(upvalue.name);
            memory_.object<Closure>(moved_.function).upvalues()[upvalue.slot] = value.value_or(Value());
            return value.has_value();
        });
    }

    [[nodiscard]] bool becomes(u32 declaredAt, const Variable& local) const {
        return successorOf(program_, LocalId{was_.script, declaredAt}) == LocalId{is_.script, local.declaredAt};
    }

    /// The old register of a local, or of a `for` loop's counter if there is one and that is wanted.
    [[nodiscard]] const Register* findHeld(u32 declaredAt, u16 part) const {
        const Register* found = nullptr;
        for (const Register& each : held_) {
            const bool isVariable = each.holding.part == Holding::Local || each.holding.part == part;
            if (isVariable && (!found || each.holding.part == part) &&
                successorOf(program_, LocalId{was_.script, each.holding.node.begin}) == LocalId{is_.script, declaredAt})
                found = &each;
        }
        return found;
    }

    /// Whether the old frame has run the declaration already, so that running it again would do something twice.
    [[nodiscard]] bool hasPassed(const Variable& local) const {
        const Register* held = findHeld(local.declaredAt, Holding::Local);
        if (held && frame_.registers[held->slot] == unevaluated) return false;
        return std::ranges::any_of(was_.locals, [&](const Variable& old) {
            return !old.isConstant && old.from <= frame_.pc - was_.entry && becomes(old.declaredAt, local);
        });
    }

    void fill(u8 slot, Value value) {
        moved_.registers[slot] = value;
        isFilled_[slot] = true;
    }

    /// Takes a local's value from the old frame or from the file's, with no code run.
    bool inherit(const Variable& local) {
        const Register* held = findHeld(local.declaredAt, Holding::Local);
        const std::optional<Value> shared = local.ofFile ? mover_.fileLocal({is_.script, local.declaredAt})
                                                         : std::nullopt;
        if (!held || !isKnown(frame_.registers[held->slot])) {
            if (shared) fill(local.slot, *shared);
            return shared.has_value();
        }
        const Value old = frame_.registers[held->slot];
        if (!local.inCell || old.is(Tag::Cell)) {
            fill(local.slot, local.inCell ? old : contentsOf(memory_, old));
            return true;
        }
        const bool isShared = shared && shared->is(Tag::Cell) && !isTrial_;
        fill(local.slot, isShared ? *shared : memory_.cell({}));
        memory_.barrier(old);
        memory_.object<Cell>(moved_.registers[local.slot]).value = old;
        return true;
    }

    std::optional<Value> valueOf(const Variable& local) {
        if (isFilled_[local.slot] || inherit(local)) return moved_.registers[local.slot];
        if (hasPassed(local) && !isFunctionDeclaration(program_, is_, local)) return std::nullopt;
        const std::optional<std::vector<Value>> values = mover_.evaluate(
            is_, local, moved_.function, [this](const Variable& other) { return valueOf(other); }, isTrial_);
        if (!values) return std::nullopt;
        for (const Variable* sibling : localsAt(program_, moved_.pc)) {
            if (sibling->declaration.count == 0 || sibling->declaration.begin != local.declaration.begin) continue;
            if (isFilled_[sibling->slot] || inherit(*sibling)) continue;
            fill(sibling->slot, (*values)[sibling->slot - local.declaration.first]);
            if (sibling->ofFile && !isTrial_)
                mover_.setFileLocal({is_.script, sibling->declaredAt}, moved_.registers[sibling->slot]);
        }
        return moved_.registers[local.slot];
    }

    bool fillTemporary(const Register& wanted) {
        const bool isCall = program_.code[frame_.pc].op == Op::Call;
        if (wanted.constant >= 0 && (isCall || program_.code[frame_.pc].op == Op::Rejoin)) {
            fill(wanted.slot, program_.constants[wanted.constant]);
            return true;
        }
        const Register* found = nullptr;
        if (wanted.holding.part == Holding::LoopIndex) found = findHeld(wanted.holding.node.begin, Holding::LoopIndex);
        for (const Register& each : held_) {
            if (found || each.local || each.holding.part != wanted.holding.part) continue;
            const std::optional<NodeId> node = successorOf(program_, NodeId{was_.script, each.holding.node});
            if (node && node->extent == wanted.holding.node &&
                (node->isUnchanged || each.holding.part != Holding::Unfinished))
                found = &each;
        }
        if (!found && wanted.constant >= 0) fill(wanted.slot, program_.constants[wanted.constant]);
        if (found) fill(wanted.slot, contentsOf(memory_, frame_.registers[found->slot]));
        return isFilled_[wanted.slot];
    }

    Mover& mover_;
    Memory& memory_;
    const Program& program_;
    const StoppedFrame& frame_;
    const FunctionCode& was_;
    const FunctionCode& is_;
    bool isTrial_;
    std::vector<Register> held_;
    StoppedFrame moved_;
    std::vector<bool> isFilled_;
};

Value contentsOf(const Memory& memory, Value stored) {
    return stored.is(Tag::Cell) ? memory.object<Cell>(stored).value : stored;
}

Value copyOfClosure(Memory& memory, const Program& program, Value closure) {
    const FunctionCode& function = *program.functionAt(memory.object<Closure>(closure).entry);
    const Value copy = emptyClosure(memory, function);
    std::copy_n(
        memory.object<Closure>(closure).upvalues(), function.captures.size(), memory.object<Closure>(copy).upvalues());
    return copy;
}

std::optional<u32> successorOfStop(const Program& program, u32 pc) {
    const FunctionCode& function = *program.functionAt(pc);
    if (!program.scripts[function.script].isRetired) return pc;
    const FunctionCode* successor = successorOf(program, function);
    if (!successor) return std::nullopt;
    const std::optional<NodeId> node = successorOf(program, NodeId{function.script, program.sites[pc].node});
    if (!node || node->file != successor->script) return std::nullopt;
    // The frame stays where it lies on the stack, and only one that took extra arguments has room for them.
    if (program.code[pc].op == Op::Rejoin)
        return successor->vararg && !function.vararg ? std::nullopt : endOfRound(program, *successor, node->extent);
    // Its answer would be a position in the old list.
    if (node->isRearranged && program.code[pc].c != 1) return std::nullopt;
    Stop stop = stopAt(program, pc);
    stop.node = node->extent;
    const std::optional<u32> found = findStop(program, *successor, stop);
    // An instruction that is waiting for a metamethod is half done.
    if (found && !stop.isCall && (!node->isUnchanged || program.code[*found].op != program.code[pc].op))
        return std::nullopt;
    return found;
}

Mover::Mover(Vm& vm)
    : vm_(vm), memory_(vm.memory), program_(vm.program),
      nextCollection_(std::exchange(memory_.nextCollection, ~u64{0})) {}

void Mover::setFileLocal(LocalId local, Value stored) {
    if (memory_.fileLocals.isNil()) memory_.fileLocals = memory_.table();
    // In a cell of its own, since it may be nil.
    memory_.set(memory_.fileLocals, keyOfFileLocal(local), memory_.cell(stored));
}

std::optional<Value> Mover::fileLocal(LocalId local) const {
    const Value found = memory_.fileLocals.isNil() ? Value() : memory_.get(memory_.fileLocals, keyOfFileLocal(local));
    return found.isNil() ? std::nullopt : std::optional(contentsOf(memory_, found));
}

void Mover::evaluateFileLocals() {
    inherited_.emplace();
    for (u32 script = 0; script < program_.scripts.size(); ++script) {
        if (!program_.scripts[script].isRetired) continue;
        for (const Variable& local : program_.functions[program_.scripts[script].lastFunction].locals) {
            const std::optional<LocalId> successor = successorOf(program_, LocalId{script, local.declaredAt});
            if (successor && !local.isConstant) inherited_->insert(successor->key());
        }
    }
}

std::optional<Value> Mover::findFileLocal(LocalId id) {
    if (const std::optional<Value> known = fileLocal(id); known || !inherited_) return known;
    const FunctionCode& file = program_.functions[program_.scripts[id.file].lastFunction];
    const auto local = std::ranges::find(file.locals, id.declaredAt, &Variable::declaredAt);
    if (local == file.locals.end() ||
        (inherited_->contains(id.key()) && !isFunctionDeclaration(program_, file, *local)))
        return std::nullopt;
    const std::optional<std::vector<Value>> values = evaluate(
        file, *local, {}, [&](const Variable& other) { return findFileLocal({id.file, other.declaredAt}); }, false);
    // One that fails is not tried again.
    inherited_->insert(id.key());
    if (!values) return std::nullopt;
    for (const Variable& sibling : file.locals) {
        const LocalId own{id.file, sibling.declaredAt};
        if (sibling.declaration.count > 0 && sibling.declaration.begin == local->declaration.begin && !fileLocal(own))
            setFileLocal(own, (*values)[sibling.slot - local->declaration.first]);
    }
    return fileLocal(id);
}

std::optional<std::vector<Value>> Mover::evaluate(
    const FunctionCode& owner, const Variable& local, Value closure, const Supply& supply, bool isTrial) {
    const auto found = program_.succession->initialisers.find(LocalId{owner.script, local.declaredAt}.key());
    if (found == program_.succession->initialisers.end()) return std::nullopt;
    const FunctionCode& initialiser = program_.functions[found->second];
    const Declaration& declared = local.declaration;

    std::vector<Value> arguments(1 + declared.first);
    for (const Variable& other : owner.locals) {
        const bool isInScope = !other.isConstant && other.from <= declared.begin && declared.begin < other.to;
        if (!isInScope || other.slot >= declared.first || !program_.live[initialiser.entry][other.slot]) continue;
        const std::optional<Value> value = supply(other);
        if (!value) return std::nullopt;
        arguments[1 + other.slot] = *value;
    }
    std::vector<Value> values(declared.count);
    if (isTrial) return values;

    const Value results = memory_.table();
    arguments[0] = emptyClosure(memory_, initialiser);
    Value* upvalues = memory_.object<Closure>(arguments[0]).upvalues();
    if (!owner.captures.empty())
        std::copy_n(memory_.object<Closure>(closure).upvalues(), owner.captures.size(), upvalues);
    upvalues[owner.captures.size()] = results;
    if (!vm_.call(program_.builtin("pcall"), arguments).isTruthy()) return std::nullopt;
    for (u32 i = 0; i < declared.count; ++i) values[i] = memory_.get(results, Value::number(i + 1));
    return values;
}

std::optional<Value> Mover::upvalueFor(Value closure, const FunctionCode& successor, const Variable& upvalue) {
    const FunctionCode& function = *program_.functionAt(memory_.object<Closure>(closure).entry);
    const LocalId wanted{successor.script, upvalue.declaredAt};
    for (const Variable& old : function.upvalues) {
        if (successorOf(program_, LocalId{function.script, old.declaredAt}) != wanted) continue;
        const Value stored = memory_.object<Closure>(closure).upvalues()[old.slot];
        // A copy cannot become a cell, since the others who have one would not share it.
        if (!upvalue.inCell || stored.is(Tag::Cell)) return upvalue.inCell ? stored : contentsOf(memory_, stored);
    }
    return upvalue.ofFile ? findFileLocal(wanted) : std::nullopt;
}

void Mover::detach(Value thread) {
    std::vector<StoppedFrame> frames = framesOf(memory_, program_, thread);
    bool hasRetired = false;
    for (StoppedFrame& frame : frames) {
        if (!isRetired(program_, frame.pc)) continue;
        const Value copy = copyOfClosure(memory_, program_, frame.function);
        originals_[copy.bits] = std::exchange(frame.function, copy);
        hasRetired = true;
    }
    if (hasRetired) setFrames(memory_, program_, thread, frames);
}

std::optional<std::string> Mover::moveClosure(Value closure, const Twin& twin) {
    const FunctionCode* successor = successorOf(program_, *program_.functionAt(memory_.object<Closure>(closure).entry));
    if (!successor) return "";
    std::vector<Value> upvalues;
    for (const Variable& upvalue : successor->upvalues) {
        std::optional<Value> value = upvalueFor(closure, *successor, upvalue);
        if (!value && twin) value = twin(upvalue.slot);
        if (!value) return upvalue.name;
        upvalues.push_back(*value);
    }
    // The unpacker left the room for this.
    auto& moved = memory_.object<Closure>(closure);
    moved = {successor->entry, successor->parameters, successor->registers, static_cast<u8>(upvalues.size())};
    std::ranges::copy(upvalues, moved.upvalues());
    return std::nullopt;
}

void Mover::moveFrames(Value thread) {
    std::vector<StoppedFrame> frames = framesOf(memory_, program_, thread);
    if (frames.empty()) return;
    // A declaration that is evaluated must not resume the thread that it is for.
    const Thread::Status status = std::exchange(memory_.object<Thread>(thread).status, Thread::Status::Active);
    bool hasMoved = false;
    for (StoppedFrame& frame : frames) {
        if (std::optional<StoppedFrame> moved = movedFrame(frame)) {
            frame = std::move(*moved);
            hasMoved = true;
        }
    }
    memory_.object<Thread>(thread).status = status;
    if (hasMoved) setFrames(memory_, program_, thread, frames);
}

std::optional<StoppedFrame> Mover::movedFrame(const StoppedFrame& frame) {
    if (!canMove(frame)) return std::nullopt;
    return FrameMove(*this, frame, *successorOfStop(program_, frame.pc), false).run();
}

bool Mover::canMove(const StoppedFrame& frame) {
    const std::optional<u32> pc = isRetired(program_, frame.pc) ? successorOfStop(program_, frame.pc) : std::nullopt;
    if (!pc || isReordered(program_, frame.pc)) return false;
    const std::optional<StoppedFrame> moved = FrameMove(*this, frame, *pc, true).run();
    if (!moved || !goesTooFar(memory_, program_, frame, *moved)) return moved.has_value();
    lacks_[frame.pc] = "the new limit of its loop is past the end of a table";
    return false;
}

void Mover::defineNewFunctions(u32 script, u32 passed, const std::function<bool(const FunctionCode&)>& exists) {
    const FunctionCode& file = program_.functions[program_.scripts[script].lastFunction];
    std::set<u32> old;
    for (const auto& [was, is] : program_.succession->functions) old.insert(is);
    auto definition = file.definitions.begin();
    u32 skippedTo = 0; // A statement before this may be in a branch or a loop.
    for (u32 pc = file.entry; pc < std::min(passed, file.end) && definition != file.definitions.end(); ++pc) {
        const Instruction& in = program_.code[pc];
        if ((operandsOf(in.op) & JumpsD) && in.d > 0) skippedTo = std::max(skippedTo, pc + 1 + in.d);
        if (in.op != Op::Closure || program_.functions[in.d].extent.begin != definition->declaredAt) continue;
        if (pc >= skippedTo && !old.contains(in.d) && !exists(program_.functions[in.d]))
            evaluate(
                file, *definition, {}, [&](const Variable& other) { return findFileLocal({script, other.declaredAt}); },
                false);
        ++definition;
    }
}

std::string Mover::obstacleAt(u32 pc) const {
    if (const auto found = lacks_.find(pc); found != lacks_.end()) return found->second;
    if (isReordered(program_, pc)) return "the statements around it are in another order";
    return successorOf(program_, NodeId{program_.functionAt(pc)->script, program_.sites[pc].node}) &&
                   !successorOfStop(program_, pc)
               ? "its function no longer has this wait as it was"
               : "the new code does not have this wait";
}

// Call::resume takes in all that it calls, which must not be the whole of this.
[[gnu::noinline]] void moveFrames(Vm& vm, Value thread) {
    const auto& stopped = vm.memory.object<Thread>(thread);
    const std::span frames(
        reinterpret_cast<const SavedFrame*>(vm.memory.heap.at<Value>(stopped.block) + stopped.slots), stopped.frames);
    if (std::ranges::any_of(frames, [&](SavedFrame frame) { return isRetired(vm.program, frame.pc - 1); }))
        Mover(vm).moveFrames(thread);
}

} // namespace clew::luawe
