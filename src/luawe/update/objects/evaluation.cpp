#include "luawe/update/objects/evaluation.h"

#include "core/strings.h"
#include "luawe/update/succession.h"

namespace clew::luawe {
namespace {

struct Evaluation {
    using Known = std::optional<Value>;

    Vm& vm;
    const Constructors& constructors;
    Value table;
    const Reshaper::Reader& reader;
    Value definition;

    [[nodiscard]] Value ofConstant(const Constant& constant) const {
        switch (constant.kind) {
        case Constant::Kind::Nil: return {};
        case Constant::Kind::Number: return Value::number(constant.number);
        case Constant::Kind::String: return vm.memory.string(constant.text);
        case Constant::Kind::Builtin: return vm.program.builtin(constant.text);
        default: return Value::boolean(constant.kind == Constant::Kind::True);
        }
    }

    [[nodiscard]] Known ofFileLocal(LocalId id) const {
        const Program& program = vm.program;
        const std::vector<Variable>& locals = program.functions[program.scripts[id.file].lastFunction].locals;
        const auto local = std::ranges::find(locals, id.declaredAt, &Variable::declaredAt);
        if (local != locals.end() && local->isConstant) return ofConstant(local->constant);
        const std::optional<LocalId> successor = successorOf(program, id);
        return successor ? reader.fileLocal(*successor) : std::nullopt;
    }

    [[nodiscard]] Value ofGlobal(const Initial& global) const {
        const Program::Script& script = vm.program.scripts[global.local.file];
        const auto found = std::ranges::find(script.globals, global.constant.text);
        return found == script.globals.end() ? vm.program.builtin(global.constant.text)
                                             : vm.memory.globals[script.slots[found - script.globals.begin()]];
    }

    [[nodiscard]] Known ofDefinition(const Initial& given) const {
        const Known reached = given.parts.empty() ? Known() : of(given.parts[0], true);
        return reached && !reached->isNil() ? reached : definition.isNil() ? Known() : definition;
    }

    [[nodiscard]] Known ofIndex(const Initial& index) const {
        const Known from = of(index.parts[0], true);
        const Known key = of(index.parts[1]);
        if (!from || !key || !from->is(Tag::Table)) return std::nullopt;
        const Value found = reader.field(*from, *key);
        return found.isNil() && !vm.memory.metatableOf(*from).isNil() ? Known() : found;
    }

    [[nodiscard]] Known ofOperation(const Initial& operation) const {
        const Known left = of(operation.parts[0]);
        if (!left) return std::nullopt;
        if (operation.op == Operator::Not) return Value::boolean(!left->isTruthy());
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

    [[nodiscard]] Known ofCall(const Initial& call, std::span<const Value> arguments) const {
        const std::vector<std::string_view> path = splitWords(call.constant.text, ".");
        const Value owner = vm.program.builtin(path[0]);
        u8 hint = 0;
        const Value callee = owner.isHandle() ? vm.host.get(owner, vm.memory.string(path[1]), hint)
                                              : vm.program.builtin(call.constant.text);
        std::vector<Value> tried{callee};
        tried.insert(tried.end(), arguments.begin(), arguments.end());
        return vm.call(vm.program.builtin("pcall"), tried).isTruthy() ? vm.call(callee, arguments) : Known();
    }

    [[nodiscard]] Known ofTable(std::span<const Value> keysAndValues) const {
        const Value made = vm.memory.table();
        double count = 0;
        for (size_t i = 0; i < keysAndValues.size(); i += 2) {
            const Value key = keysAndValues[i];
            if (!vm.memory.rawEqual(key, key)) return std::nullopt;
            vm.memory.set(made, key.isNil() ? Value::number(++count) : key, keysAndValues[i + 1]);
        }
        return made;
    }

    [[nodiscard]] Known of(const Initial& initial, bool isIndexed = false) const {
        if (!constructors.isLasting(initial, isIndexed)) return std::nullopt;
        switch (initial.sort) {
        case Initial::Sort::Constant: return ofConstant(initial.constant);
        case Initial::Sort::FileLocal: return ofFileLocal(initial.local);
        case Initial::Sort::Global: return ofGlobal(initial);
        case Initial::Sort::Own: return vm.memory.get(table, initial.constant.text);
        case Initial::Sort::Definition: return ofDefinition(initial);
        case Initial::Sort::Index: return ofIndex(initial);
        case Initial::Sort::Operation: return ofOperation(initial);
        default: break;
        }
        std::vector<Value> parts;
        for (const Initial& each : initial.parts) {
            const Known part = of(each);
            if (!part) return std::nullopt;
            parts.push_back(*part);
        }
        return initial.sort == Initial::Sort::Call ? ofCall(initial, parts) : ofTable(parts);
    }
};

} // namespace

std::optional<Value> evaluate(Vm& vm, const Constructors& constructors, const Initial& initial, Value table,
    const Reshaper::Reader& reader, Value definition) {
    return Evaluation{vm, constructors, table, reader, definition}.of(initial);
}

} // namespace clew::luawe
