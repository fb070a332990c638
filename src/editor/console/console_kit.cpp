#include "editor/console/console_kit.h"

#include "editor/console/console.luau.h"
#include "editor/models/variables.h"
#include "luawe/compiler/parser.h"

namespace clew::editor {
namespace {

/// In the order of their enums.
constexpr std::array expressionKinds = {"constant", "vararg", "local", "global", "group", "unary", "binary", "index",
    "call", "function", "table", "if", "template"};
constexpr std::array statementKinds = {"declare", "declareFunction", "assign", "update", "call", "do", "if", "while",
    "repeat", "for", "each", "return", "break", "continue"};
constexpr std::array operatorNames = {
    "+", "-", "*", "/", "//", "%", "^", "..", "==", "~=", "<", "<=", ">", ">=", "and", "or", "not", "negate", "#"};

/// The tables have the fields of tree.h's nodes. A local is where it was declared, and a key that is left out is false.
class TreeWriter {
public:
    explicit TreeWriter(Tick& tick) : tick_(tick) {}

    Value of(const luawe::FunctionBody* body) {
        return node({{"locals", of(body->parameters)}, {"block", of(body->block)}});
    }

private:
    Value node(std::initializer_list<std::pair<const char*, Value>> fields) {
        const Value table = tick_.memory.table();
        for (const auto& [name, value] : fields) tick_.memory.set(table, name, value);
        return table;
    }
    template <class Names, class Enum> Value nameOf(const Names& names, Enum value) {
        return tick_.name(names[static_cast<size_t>(value)]);
    }
    template <class T> Value of(const std::vector<T>& items) {
        const Value list = tick_.memory.table();
        for (const T& item : items) tick_.memory.append(list, of(item));
        return list;
    }
    static Value of(const luawe::Local* local) { return local ? Value::number(local->declaredAt) : Value(); }

    Value of(const luawe::Constant& constant) {
        using Sort = luawe::Constant::Kind;
        if (constant.kind >= Sort::String) return tick_.name(constant.text);
        if (constant.kind == Sort::Number) return Value::number(constant.number);
        return constant.kind == Sort::Nil ? Value() : Value::boolean(constant.kind == Sort::True);
    }
    Value of(const luawe::Expr* expr) {
        if (!expr) return Value::boolean(false);
        return node({{"kind", nameOf(expressionKinds, expr->kind)}, {"op", nameOf(operatorNames, expr->op)},
            {"value", of(expr->constant)}, {"id", of(expr->local)}, {"left", of(expr->left)},
            {"right", of(expr->right)}, {"items", of(expr->items)},
            {"body", expr->function ? of(expr->function) : Value()}});
    }
    Value of(const luawe::Statement* statement) {
        return node({{"kind", nameOf(statementKinds, statement->kind)}, {"op", nameOf(operatorNames, statement->op)},
            {"locals", of(statement->locals)}, {"targets", of(statement->targets)}, {"values", of(statement->values)},
            {"blocks", of(statement->blocks)}});
    }

    Tick& tick_;
};

/// The kit's state, and the module that its script reaches the game's variables through.
struct ConsoleState {
    TableRef own; ///< What lines have assigned that is no variable of the game's.

    static std::optional<ScriptVariable> find(Tick& tick, Name name) {
        const std::vector<ScriptVariable> all = fileVariables(tick);
        const auto found = std::ranges::find(all, tick.memory.text(name), &ScriptVariable::name);
        return found == all.end() ? std::nullopt : std::optional(*found);
    }
    static Ref read(Tick& tick, ConsoleState& state, Name name) {
        const Value builtin = tick.vm.program.builtin(tick.memory.text(name));
        const Value kept = tick.memory.get(state.own, name);
        if (!kept.isNil() || !builtin.isNil()) return kept.isNil() ? builtin : kept;
        const std::optional<ScriptVariable> variable = find(tick, name);
        return variable ? variable->value : Value();
    }
    static void write(Tick& tick, ConsoleState& state, Name name, Ref value) {
        const std::optional<ScriptVariable> variable = find(tick, name);
        if (!variable) return tick.memory.set(state.own, name, value);
        if (!variable->storage)
            raise("{} never assigns '{}' again, so it was compiled as a constant",
                tick.vm.program.scripts[variable->script].source.name, variable->name);
        tick.memory.barrier(*variable->storage = value);
    }
    static std::string summary(Tick& tick, Ref value) { return summaryOf(tick, value, 2); }

    static const Type& describe() {
        static const Type type = record<ConsoleState>("console", "", {internal("own", &ConsoleState::own)},
            {function<&read>("read", "name"), function<&write>("write", "name, value"),
                function<&summary>("summary", "value")},
            {.locate = [](void* context, RawId) -> void* { return &Tick::from(context).play.kit<ConsoleState>(); }});
        return type;
    }
};

class ConsoleKit final : public Kit {
public:
    ConsoleKit() : Kit({.name = "console", .state = &ConsoleState::describe(), .ownScript = "@clew/console-line"}) {}

    void declare(Api& api) const override { api.singleton("@clew/console", ConsoleState::describe()); }
    [[nodiscard]] std::string_view script(std::string_view module) const override {
        return module == traits.ownScript ? consoleScript : "";
    }

    void evaluate(Tick& tick, std::string_view line) const override {
        TableRef& own = tick.play.kit<ConsoleState>().own;
        if (own.isNil()) own = {tick.memory.table()};
        std::string mistake;
        // An expression is shown. Anything else must be statements.
        for (const std::string& text : {fmt::format("return {}", line), std::string(line)}) {
            try {
                luawe::Tree tree;
                luawe::Parser(text, tree).parseFile();
                return startScript(
                    tick, "@clew/console-line.luau", std::array{TreeWriter(tick).of(&tree.functions.front())});
            } catch (const luawe::SyntaxError& error) {
                mistake = error.message;
            }
        }
        tick.print("error: " + mistake);
    }
};

} // namespace

const Kit& consoleKit() {
    static const ConsoleKit kit;
    return kit;
}

} // namespace clew::editor
