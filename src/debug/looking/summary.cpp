#include "debug/looking/summary.h"

#include "core/describe/notation.h"
#include "core/strings.h"
#include "debug/looking/variables.h"
#include "luawe/vm/frames.h"
#include "luawe/vm/numbers.h"

#include <fmt/ranges.h>

namespace clew::debug {
namespace {

using ValueTag = luawe::Tag;

constexpr size_t longest = 300;

std::string summaryOfTable(Tick& tick, Value table, int depth) {
    std::string text;
    size_t count = 0;
    tick.memory.forEach(table, [&](Value key, Value item) {
        ++count;
        if (depth == 0 || text.size() > longest) return;
        text += count > 1 ? ", " : "";
        if (key.is(ValueTag::String) && isIdentifier(tick.memory.text(key)))
            text += fmt::format("{} = ", tick.memory.text(key));
        else if (key != Value::number(static_cast<double>(count)))
            text += fmt::format("[{}] = ", summaryOf(tick, key, 0));
        text += summaryOf(tick, item, depth - 1);
    });
    if (count == 0) return "{}";
    if (depth == 0) return fmt::format("{{ {} item{} }}", count, count == 1 ? "" : "s");
    return fmt::format("{{ {}{} }}", text, text.size() > longest ? ", …" : "");
}

std::string summaryOfHandle(Tick& tick, Value handle) {
    if (const auto* text = tick.play.objects.get<Text>(handle)) return "text " + literalOf(text->source);
    const bool isGone = tick.api.classOf(handle).part && !tick.play.things.pool.find(idOf(handle));
    return tick.toString(handle) + (isGone ? " (destroyed)" : "");
}

} // namespace

std::string summaryOf(Tick& tick, Value value, int depth) {
    const luawe::Program& program = tick.vm.program;
    std::string text;
    if (value.isHandle()) return summaryOfHandle(tick, value);
    if (value == luawe::forgotten) return "(not kept in the save)";
    if (value.isNumber() || value.isBoolean() || value.isNil() || value.is(ValueTag::Vector)) {
        tick.vm.appendText(text, value);
        return value.is(ValueTag::Vector) ? fmt::format("vector({})", text) : text;
    }
    switch (value.tag()) {
    case ValueTag::String: {
        const std::string_view whole = tick.memory.text(value);
        size_t end = 0;
        while (end < std::min(whole.size(), longest)) decodeUtf8(whole, end);
        return literalOf(whole.substr(0, end)) + (end < whole.size() ? "…" : "");
    }
    case ValueTag::Table: return summaryOfTable(tick, value, depth);
    case ValueTag::Closure: {
        const luawe::FunctionCode& code = *program.functionAt(tick.memory.object<luawe::Closure>(value).entry);
        const luawe::Program::Script& script = program.scripts[code.script];
        return fmt::format("function, in {}:{}", script.source.name, script.lineOf(code.at));
    }
    case ValueTag::Native: return "function " + program.natives[value.payload()].name;
    case ValueTag::Buffer: return fmt::format("buffer of {} bytes", tick.memory.object<luawe::Buffer>(value).length);
    default: return std::string(luawe::Vm::typeName(value));
    }
}

std::string summaryOf(Tick& tick, std::span<const Value> values) {
    std::string text;
    for (const Value each : values) text.append(text.empty() ? "" : ", ").append(summaryOf(tick, each, 2));
    return text;
}

std::string summaryOf(Tick& tick, const Type& type, const void* object) {
    std::vector<std::string> parts;
    switch (type.form) {
    case Form::Ref: return summaryOf(tick, Value(*static_cast<const Ref*>(object)), 0);
    case Form::Id: return fmt::format("{} {}", type.element().name, static_cast<const RawId*>(object)->index);
    case Form::Bool: return *static_cast<const bool*>(object) ? "true" : "false";
    case Form::String:
    case Form::Choice: return literalOf(writeNotation(type, object));
    case Form::List:
        for (size_t i = 0; i < type.list.size(object); ++i)
            parts.push_back(summaryOf(tick, type.element(), type.elementOf(object, i)));
        if (type.list.optional) return parts.empty() ? "nil" : parts[0];
        break;
    case Form::Record:
        if (std::string brief = writeNotation(type, object); !brief.empty()) return brief;
        for (const Field& field : type.fields) {
            if (field.saved())
                parts.push_back(fmt::format("{} = {}", field.name, summaryOf(tick, field.type(), field.in(object))));
        }
        break;
    default: return writeNotation(type, object);
    }
    return fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

std::string nameOf(const luawe::Program& program, const luawe::FunctionCode& function) {
    const luawe::Program::Script& script = program.scripts[function.script];
    if (&function == &program.functions[script.lastFunction]) return script.source.name;
    if (function.name.empty())
        return fmt::format("{} at line {}", isStory(script) ? "option" : "function", script.lineOf(function.at));
    if (!isStory(script)) return function.name;
    // A node's function is "f._", and its title with all but letters and digits in hexadecimal.
    const std::string_view spelled = std::string_view(function.name).substr(function.name.find('_') + 1);
    std::string title;
    for (size_t i = 0; i < spelled.size(); ++i) {
        const bool isCode = spelled[i] == '_' && i + 2 < spelled.size() && digitValue(spelled[i + 1]) < 16;
        title += isCode ? static_cast<char>(digitValue(spelled[i + 1]) * 16 + digitValue(spelled[i + 2])) : spelled[i];
        i += isCode ? 2 : 0;
    }
    return title;
}

std::string literalOf(std::string_view text) {
    std::string literal = "\"";
    for (size_t at = 0; at < text.size();) {
        const size_t begin = at;
        const std::optional<char32_t> character = decodeUtf8(text, at);
        if (character == U'\n')
            literal += "\\n";
        else if (!character || *character < U' ')
            literal += fmt::format("\\x{:02x}", static_cast<u8>(text[begin]));
        else
            literal.append(character == U'"' || character == U'\\' ? "\\" : "").append(text.substr(begin, at - begin));
    }
    return literal + '"';
}

bool isIdentifier(std::string_view text) {
    constexpr std::array reserved = {"and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if",
        "in", "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while"};
    return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(text, isWordCharacter) &&
           std::ranges::count(reserved, text) == 0;
}

} // namespace clew::debug
