#include "debug/looking/line.h"

#include "core/strings.h"
#include "luawe/compiler/compile.h"
#include "luawe/compiler/parser.h"
#include "luawe/vm/frames.h"

#include <fmt/ranges.h>

namespace clew::debug {
namespace {

// The line's function has these upvalues besides the game's.
constexpr std::string_view subjectName = "it";
constexpr std::string_view resultsName = "_results";
constexpr std::string_view packName = "_pack";

/// A story keeps its booleans in state.flags, and the rest in state.vars.
std::string storyVariable(std::string_view name, std::string_view after) {
    const std::vector<std::string_view> words = splitWords(after);
    const bool isSet = !words.empty() && words[0].ends_with('=') && words[0].find_first_of("<>~") != 0 &&
                       words[0] != "==";
    if (!isSet) return fmt::format("(state.vars['{0}'] or state.flags['{0}'] or false)", name);
    const bool isFlag = words.size() > 1 && (words[1] == "true" || words[1] == "false" || words[1] == "not");
    return fmt::format("state.{}['{}']", isFlag ? "flags" : "vars", name);
}

std::string withStoryVariables(std::string_view typed) {
    std::string code;
    char quote = 0;
    for (size_t at = 0; at < typed.size(); ++at) {
        const char c = typed[at];
        if (c == '$' && !quote) {
            size_t end = at + 1;
            while (end < typed.size() && (isWordCharacter(typed[end]) || static_cast<u8>(typed[end]) > 127)) ++end;
            code += storyVariable(typed.substr(at + 1, end - at - 1), typed.substr(end));
            at = end - 1;
            continue;
        }
        code += c;
        if (quote && c == '\\' && at + 1 < typed.size())
            code += typed[++at];
        else if (c == quote || (!quote && (c == '"' || c == '\'' || c == '`')))
            quote = quote ? '\0' : c;
    }
    return code;
}

std::string messageOf(const Diagnostic& error) {
    if (error.file.empty() || error.file == Line::file) return error.message;
    return fmt::format("{}:{}: {}", error.file, error.line, error.message);
}

} // namespace

Line Line::parse(std::string_view typed) {
    Line line{withStoryVariables(typed)};
    luawe::SyntaxError furthest;
    for (const std::string_view opening : {"return ", ""}) {
        const std::string text = fmt::format("{}{}", opening, line.code);
        luawe::Tree tree;
        try {
            luawe::Parser(text, tree).parseFile();
        } catch (luawe::SyntaxError& error) {
            error.at -= static_cast<u32>(opening.size());
            if (error.at >= furthest.at) furthest = std::move(error);
            continue;
        }
        line.isExpression = !opening.empty();
        line.assigned = tree.assignedGlobals;
        for (const luawe::Expr& each : tree.expressions) {
            line.calls |= each.kind == luawe::Expr::Kind::Call;
            if (each.kind == luawe::Expr::Kind::Global && std::ranges::count(line.names, each.constant.text) == 0)
                line.names.push_back(each.constant.text);
        }
        return line;
    }
    raise("{}", furthest.message);
}

LinkedLine::LinkedLine(const Line& line, const Context& context, World& world, luawe::Program& program)
    : context_(context) {
    const u32 mainScript = program.findScript(world.game->content.manifest.main.name).value_or(0);
    std::vector<std::string_view> upvalues = {resultsName, packName};
    std::map<std::string, u32, std::less<>> slots;
    std::string globals;
    for (const std::string& name : line.names) {
        const std::optional<Meaning> meaning = meaningOf(program, mainScript, context.pc, name);
        if (name == subjectName && !context.subject.isNil()) {
            upvalues.push_back(name);
        } else if (meaning && meaning->local) {
            upvalues.push_back(name);
            locals_.push_back(
                {name, meaning->script, meaning->local->declaredAt, std::ranges::count(line.assigned, name) > 0});
        } else if (meaning) {
            slots[name] = *meaning->global;
            globals += fmt::format("{} = nil ", name);
        }
    }
    // The file's own body never runs. It is there to put each local in a cell, and to give each global a slot.
    const std::string body = line.isExpression ? fmt::format("{} = {}({}\n)", resultsName, packName, line.code)
                                               : line.code + '\n';
    Result<luawe::Chunk> chunk = luawe::compile({std::string(Line::file),
        fmt::format("local {0} {0} = nil {1}return function(...) {2} end", fmt::join(upvalues, ", "), globals, body)});
    if (!chunk) raise("{}", chunk.problem().message);

    std::vector<std::optional<u32>> shared;
    for (const std::string& name : chunk->globals)
        shared.push_back(slots.contains(name) ? std::optional(slots[name]) : std::nullopt);
    program.graft(world.play.memory, std::move(*chunk), shared);
    function_ = program.scripts.back().lastFunction - 1;
}

Variable LinkedLine::find(Tick& tick, const Frames& running, const Local& local) const {
    const std::optional<Frame> frame = context_.frame ? findFrame(tick, running, *context_.frame) : std::nullopt;
    if (context_.frame && (!frame || frame->pc != context_.pc))
        raise("the function that this line was for is not here");
    const std::optional<Variable> found = findLocal(
        tick, running, frame ? &*frame : nullptr, local.script, local.declaredAt);
    if (!found) raise("'{}' has no value now, since no function that is still alive uses it", local.name);
    if (local.isAssigned && !found->storage)
        raise("{} never assigns '{}' again, so it was compiled as a constant",
            tick.vm.program.scripts[local.script].source.name, local.name);
    return *found;
}

/// Makes the line's closure. A local that has no cell of its own gets one, which is added to `copies` if the line sets
/// it.
Value LinkedLine::close(Tick& tick, const Frames& running, std::vector<std::pair<const Local*, Value>>& copies) const {
    const luawe::FunctionCode& function = tick.vm.program.functions[function_];
    const Value closure = luawe::emptyClosure(tick.memory, function);
    tick.pin(closure);
    for (const luawe::Variable& upvalue : function.upvalues) {
        const auto local = std::ranges::find(locals_, upvalue.name, &Local::name);
        Value cell;
        if (local != locals_.end()) {
            const Variable found = find(tick, running, *local);
            cell = found.cell.isNil() ? tick.memory.cell(found.value) : found.cell;
            if (found.cell.isNil() && local->isAssigned) copies.emplace_back(&*local, cell);
        } else if (upvalue.name == subjectName) {
            // It may be from a recording, so it is looked up and not trusted.
            cell = tick.memory.cell(tick.handleOf(Thing::describe(), idOf(context_.subject)));
        } else {
            cell = tick.memory.cell(upvalue.name == packName ? tick.vm.program.builtin("table.pack") : Value());
        }
        tick.memory.object<luawe::Closure>(closure).upvalues()[upvalue.slot] = cell;
    }
    return closure;
}

Outcome LinkedLine::run(Tick& tick, const Frames& running) const {
    const Tick::PinScope pins(tick);
    Outcome outcome;
    Diagnostics earlier = std::exchange(tick.requests.errors, {});
    outcome.error = errorOf([&] {
        std::vector<std::pair<const Local*, Value>> copies;
        const Value closure = close(tick, running, copies);
        outcome.isWaiting = tick.play.tasks.pool.find(startFunction(tick, closure, {}, rootScope)) != nullptr;
        for (const auto& [local, cell] : copies) {
            Value* storage = find(tick, running, *local).storage;
            *storage = tick.memory.object<luawe::Cell>(cell).value;
            tick.memory.barrier(*storage);
        }
        const std::vector<luawe::Variable>& upvalues = tick.vm.program.functions[function_].upvalues;
        const auto results = std::ranges::find(upvalues, resultsName, &luawe::Variable::name);
        if (results == upvalues.end()) return;
        const Value cell = tick.memory.object<luawe::Closure>(closure).upvalues()[results->slot];
        const Value packed = tick.memory.object<luawe::Cell>(cell).value;
        const double count = packed.is(luawe::Tag::Table) ? tick.memory.get(packed, "n").asNumber() : 0;
        for (int i = 1; i <= count; ++i) outcome.values.push_back(tick.memory.get(packed, Value::number(i)));
    });
    if (!outcome.error && !tick.requests.errors.empty()) outcome.error = messageOf(tick.requests.errors[0]);
    tick.requests.errors = std::move(earlier);
    return outcome;
}

} // namespace clew::debug
