#include "luawe/update/objects/evaluation.h"

#include "core/strings.h"
#include "luawe/serialise/legend.h"
#include "luawe/update/mover.h"

namespace clew::luawe {
namespace {

constexpr int inheritanceLimit = 32;

u64 lastingKeyOf(const Program& program, LocalId local) { return successorOf(program, local).value_or(local).key(); }

template <class Work> std::optional<Value> unlessItFails(Vm& vm, Work work) {
    const Vm::Mark mark = vm.mark();
    const i64 before = vm.workDone();
    std::optional<Value> result;
    try {
        result = work();
    } catch (...) {
        vm.currentFailure(mark);
    }
    vm.refund(vm.workDone() - before);
    return result;
}

} // namespace

std::optional<Value> tryCall(Vm& vm, Value function, std::span<const Value> arguments) {
    return unlessItFails(vm, [&] { return vm.call(function, arguments); });
}

void CapturedLocals::add(const Program& program, LocalId local, Value stored) {
    stored_.emplace(lastingKeyOf(program, local), stored);
}

void CapturedLocals::addUpvalues(Memory& memory, const Program& program, Value closure) {
    auto& object = memory.object<Closure>(closure);
    const FunctionCode& function = *program.functionAt(object.entry);
    for (const Variable& upvalue : function.upvalues)
        add(program, {function.script, upvalue.declaredAt}, object.upvalues()[upvalue.slot]);
}

std::optional<Value> CapturedLocals::find(const Program& program, LocalId local) const {
    const auto found = stored_.find(lastingKeyOf(program, local));
    return found == stored_.end() ? std::nullopt : std::optional(found->second);
}

Value Evaluation::ofConstant(const Constant& constant) const {
    switch (constant.kind) {
    case Constant::Kind::Nil: return {};
    case Constant::Kind::Number: return Value::number(constant.number);
    case Constant::Kind::String: return vm.memory.string(constant.text);
    case Constant::Kind::Builtin: return vm.program.builtin(constant.text);
    default: return Value::boolean(constant.kind == Constant::Kind::True);
    }
}

Evaluation::Known Evaluation::ofFileLocal(LocalId id) const {
    const Program& program = vm.program;
    const std::vector<Variable>& locals = program.functions[program.scripts[id.file].lastFunction].locals;
    const auto local = std::ranges::find(locals, id.declaredAt, &Variable::declaredAt);
    if (local != locals.end() && local->isConstant) return ofConstant(local->constant);
    const std::optional<LocalId> successor = successorOf(program, id);
    const Known stored = successor ? reader.fileLocal(*successor) : std::nullopt;
    return stored ? contentsOf(vm.memory, *stored) : Known();
}

Value Evaluation::ofGlobal(const Initial& global) const {
    const Program::Script& script = vm.program.scripts[global.local.file];
    const auto found = std::ranges::find(script.globals, global.constant.text);
    return found == script.globals.end() ? vm.program.builtin(global.constant.text)
                                         : vm.memory.globals[script.slots[found - script.globals.begin()]];
}

Evaluation::Known Evaluation::ofDefinition(const Initial& given) const {
    const Known reached = given.parts.empty() ? Known() : of(given.parts[0], true);
    return reached && !reached->isNil() ? reached : definition.isNil() ? Known() : definition;
}

Evaluation::Known Evaluation::ofCaptured(const Initial& local) const {
    if (const Known stored = captured ? captured->find(vm.program, local.local) : Known())
        return contentsOf(vm.memory, *stored);
    return local.parts.empty() ? Known() : of(local.parts[0]);
}

Evaluation::Known Evaluation::ofField(Value holder, Value key, bool isCalled) const {
    const bool readsAll = !constructors || isCalled;
    // A thing's other fields change without a script's assigning them.
    if (holder.isHandle() && (readsAll || (captured && table.isNil() && key == vm.memory.findString("data")))) {
        u8 hint = 0;
        return unlessItFails(vm, [&] { return vm.host.get(holder, key, hint); });
    }
    for (int depth = 0; depth < (readsAll ? inheritanceLimit : 1) && holder.is(Tag::Table); ++depth) {
        const Value found = reader.field(holder, key);
        const Value metatable = vm.memory.metatableOf(holder);
        if (!found.isNil() || metatable.isNil()) return found;
        holder = vm.memory.get(metatable, "__index");
    }
    return std::nullopt;
}

Evaluation::Known Evaluation::ofCallee(const Initial& callee) const {
    if (callee.sort != Initial::Sort::Index) return of(callee);
    const Known holder = of(callee.parts[0], true);
    const Known key = of(callee.parts[1]);
    return holder && key ? ofField(*holder, *key, true) : std::nullopt;
}

Evaluation::Known Evaluation::ofLength(Value list) const {
    if (constructors || !list.is(Tag::Table) || !vm.memory.metatableOf(list).isNil()) return std::nullopt;
    u32 length = 0;
    while (!reader.field(list, Value::number(length + 1)).isNil()) ++length;
    return Value::number(length);
}

Evaluation::Known Evaluation::ofOperation(const Initial& operation) const {
    const Known left = of(operation.parts[0]);
    if (!left) return std::nullopt;
    if (operation.op == Operator::Not) return Value::boolean(!left->isTruthy());
    if (operation.op == Operator::Length) return ofLength(*left);
    if (operation.op == Operator::And || operation.op == Operator::Or)
        return left->isTruthy() == (operation.op == Operator::Or) ? left : of(operation.parts[1]);
    const Known right = operation.parts.size() > 1 ? of(operation.parts[1]) : left;
    if (!right || !left->isNumber() || !right->isNumber()) return std::nullopt;
    const double a = left->asNumber();
    const double b = right->asNumber();
    switch (operation.op) {
    case Operator::Add: return Value::number(a + b);
    case Operator::Sub: return Value::number(a - b);
    case Operator::Mul: return Value::number(a * b);
    case Operator::Div: return Value::number(a / b);
    case Operator::Idiv: return Value::number(std::floor(a / b));
    case Operator::Negate: return Value::number(-a);
    default: return std::nullopt;
    }
}

Evaluation::Known Evaluation::ofJoin(std::span<const Value> parts) const {
    std::string text;
    for (const Value part : parts) {
        if (!part.isNumber() && !part.is(Tag::String)) return std::nullopt;
        vm.appendText(text, part);
    }
    return vm.memory.string(text);
}

Evaluation::Known Evaluation::ofBuiltin(const std::string& name, std::span<const Value> arguments) const {
    const std::vector<std::string_view> path = splitWords(name, ".");
    const Value owner = vm.program.builtin(path[0]);
    return unlessItFails(vm, [&] {
        u8 hint = 0;
        return vm.call(
            owner.isHandle() ? vm.host.get(owner, vm.memory.string(path[1]), hint) : vm.program.builtin(name),
            arguments);
    });
}

Evaluation::Known Evaluation::ofTable(std::span<const Value> keysAndValues) const {
    const Value made = vm.memory.table();
    double count = 0;
    for (size_t i = 0; i < keysAndValues.size(); i += 2) {
        const Value key = keysAndValues[i];
        if (!vm.memory.rawEqual(key, key)) return std::nullopt;
        vm.memory.set(made, key.isNil() ? Value::number(++count) : key, keysAndValues[i + 1]);
    }
    return made;
}

Evaluation::Known Evaluation::ofFunction(const Initial& function) const {
    const std::optional<u32> position = findFunction(vm.program, function.local.file, function.extent);
    if (!position || !captured) return std::nullopt;
    const FunctionCode& code = vm.program.functions[*position];
    const Value closure = emptyClosure(vm.memory, code);
    for (const Variable& upvalue : code.upvalues) {
        const LocalId id{code.script, upvalue.declaredAt};
        Known stored = upvalue.ofFile ? reader.fileLocal(id) : Known();
        if (!stored) stored = captured->find(vm.program, id);
        // A copy cannot become a cell, since the others who have one would not share it.
        if (!stored || (upvalue.inCell && !stored->is(Tag::Cell))) return std::nullopt;
        vm.memory.object<Closure>(closure).upvalues()[upvalue.slot] = upvalue.inCell ? *stored
                                                                                     : contentsOf(vm.memory, *stored);
    }
    return closure;
}

Evaluation::Known Evaluation::of(const Initial& initial, bool isIndexed) const {
    if (constructors && !constructors->isLasting(initial, isIndexed)) return std::nullopt;
    switch (initial.sort) {
    case Initial::Sort::Constant: return ofConstant(initial.constant);
    case Initial::Sort::FileLocal: return ofFileLocal(initial.local);
    case Initial::Sort::Global: return ofGlobal(initial);
    case Initial::Sort::Own: return vm.memory.get(table, initial.constant.text);
    case Initial::Sort::Definition: return ofDefinition(initial);
    case Initial::Sort::Captured: return ofCaptured(initial);
    case Initial::Sort::Operation: return ofOperation(initial);
    case Initial::Sort::Function: return ofFunction(initial);
    default: break;
    }
    std::vector<Value> parts;
    for (const Initial& each : initial.parts) {
        const Known part = initial.sort == Initial::Sort::Call && parts.empty()
                               ? ofCallee(each)
                               : of(each, initial.sort == Initial::Sort::Index && parts.empty());
        if (!part) return std::nullopt;
        parts.push_back(*part);
    }
    switch (initial.sort) {
    case Initial::Sort::Index: return ofField(parts[0], parts[1], false);
    case Initial::Sort::Join: return ofJoin(parts);
    case Initial::Sort::Builtin: return ofBuiltin(initial.constant.text, parts);
    case Initial::Sort::Call: return tryCall(vm, parts[0], std::span(parts).subspan(1));
    default: return ofTable(parts);
    }
}

} // namespace clew::luawe
