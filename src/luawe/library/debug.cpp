#include "luawe/library/library.h"

#include <fmt/ranges.h>

namespace clew::luawe {
namespace {

int traceback(Call& call) {
    std::vector<std::string> lines = call.vm.traceback();
    call.vm.spend(100 * lines.size());
    if (!call[0].isNil()) lines.emplace(lines.begin(), call.string(0));
    return call.giveString(fmt::format("{}\n", fmt::join(lines, "\n")));
}

/// What debug.info tells. The defaults are those of one of the engine's functions.
struct FunctionFacts {
    Value function;
    std::string_view source = "[C]";
    std::string_view name;
    double line = -1;
    double parameters = 0;
    bool isVariadic = true;
};

/// `pc` is where it is running, if it is.
FunctionFacts factsOf(const Vm& vm, Value function, std::optional<u32> pc = {}) {
    if (function.is(Tag::Native)) return {.function = function, .name = vm.program.natives[function.payload()].name};
    if (!function.is(Tag::Closure)) return {function};
    const FunctionCode& code = *vm.program.functionAt(vm.memory.object<Closure>(function).entry);
    const Program::Script& script = vm.program.scripts[code.script];
    const u32 line = script.lineOf(pc ? vm.program.sites[*pc].at : code.at);
    return {function, script.source.name, code.name, 1.0 * line, 1.0 * code.parameters, code.vararg};
}

int functionInfo(Call& call) {
    if (!call[0].isNumber() && !call[0].isFunction()) call.badArgument(0, "function or level expected");
    FunctionFacts facts;
    if (call[0].isFunction()) {
        facts = factsOf(call.vm, call[0]);
    } else if (const i64 level = call.integer(0); level > 0) {
        const std::vector<Vm::Running> frames = call.vm.running(level);
        call.vm.spend(frames.size());
        if (std::ssize(frames) < level) return 0;
        facts = factsOf(call.vm, frames.back().registers[-1], frames.back().pc);
    }
    int given = 0;
    for (const char option : std::string(call.string(1))) {
        switch (option) {
        case 's': given += call.giveString(facts.source); break;
        case 'n': given += call.giveString(facts.name); break;
        case 'l': given += call.giveNumber(facts.line); break;
        case 'f': given += call.give(facts.function); break;
        case 'a': given += call.give(Value::number(facts.parameters), Value::boolean(facts.isVariadic)); break;
        default: call.badArgument(1, "invalid option");
        }
    }
    return given;
}

} // namespace

void openDebug(Program& program) {
    program.define("debug", program.library("debug", {{"info", functionInfo}, {"traceback", traceback}}));
}

} // namespace clew::luawe
