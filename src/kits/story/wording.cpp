#include "kits/story/wording.h"

#include "content/language/yarn_markup.h"
#include "core/strings.h"
#include "sim/text/i18n.h"
#include "text/markup.h"

#include <cmath>

namespace clew::story {
namespace {

/// Yarn's numbers are floats, so its writers never see the last digits of 0.1 + 0.2, or all those of a third.
std::string wordsOfNumber(double number) {
    if (std::isnan(number)) return "NaN";
    if (number == std::floor(number)) return fmt::format("{}", number + 0.0);
    const std::string decimal = fmt::format("{:.12g}", number);
    return decimal == fmt::format("{:.14g}", number) ? decimal : fmt::format("{}", static_cast<float>(number));
}

/// A translation chooses among its own forms, so each language's markup is read by itself.
void addTranslations(Tick& tick, Text& text, const std::string& source, std::span<const yarn::Shown> shown,
    std::vector<yarn::Attribute>* attributes) {
    const Content& content = tick.game.content;
    for (const Catalog& catalog : content.catalogs) {
        const Catalog::Phrase* phrase = catalog.find(text.context, source);
        if (!phrase || phrase->forms.empty() || catalog.language.empty()) continue;
        tick.vm.spend(phrase->forms[0].size());
        text.translations.push_back(
            {catalog.language, {yarn::render(phrase->forms[0], catalog.language, shown, attributes).frame}});
    }
    // The pseudo-language marks only what can be translated.
    const auto knowsIt = [&](const Catalog& each) { return each.find(text.context, source) != nullptr; };
    if (text.translations.empty() && text.source != source && std::ranges::any_of(content.catalogs, knowsIt))
        text.translations.push_back({content.manifest.language, {text.source}});
}

bool hasBraces(const Text& text) {
    const auto has = [](const std::string& frame) { return frame.find_first_of("{}") != std::string::npos; };
    return has(text.source) ||
           std::ranges::any_of(text.translations, [&](const Text::Translation& each) { return has(each.forms[0]); });
}

Text wordedLine(Tick& tick, const std::string& source, const std::string& context, bool hasId,
    std::optional<TableRef> values, std::optional<u32> copy, std::vector<yarn::Attribute>* attributes) {
    Text text{.source = source, .context = context, .line = hasId ? context : ""};
    text.line = text.id();
    std::vector<std::pair<std::string, Value>> given;
    if (values)
        tick.memory.forEach(
            *values, [&](Value key, Value value) { given.emplace_back(wordsOfValue(tick, key), value); });
    std::vector<yarn::Shown> shown;
    for (const auto& [name, value] : given) {
        const std::optional<double> number = value.isNumber() ? std::optional(value.asNumber()) : std::nullopt;
        const std::string& words = shown.emplace_back(yarn::Shown{name, wordsOfValue(tick, value), number}).words;
        const auto* own = tick.play.objects.get<Text>(value);
        text.values.push_back({name, {}, own && own->values.empty() ? *own : Text::verbatim(words)});
    }

    tick.vm.spend(100 + source.size() + 8 * given.size());
    yarn::Rendered rendered = yarn::render(source, tick.game.content.manifest.language, shown, attributes);
    if (!rendered.mistake.empty()) raise("{}", rendered.mistake);
    text.source = std::move(rendered.frame);
    // A solver knows an answer by its source, so a copy's has one more placeholder, which shows nothing.
    if (copy)
        text.source += fmt::format("{{{}}}", text.values.emplace_back(Text::Value{fmt::format("copy.{}", *copy)}).name);
    addTranslations(tick, text, source, shown, attributes);
    // Only in a text with values is a doubled brace read as one.
    if (text.values.empty() && hasBraces(text)) text.values.emplace_back();
    return text;
}

Value tableOfAttribute(luawe::Memory& memory, const yarn::Attribute& attribute) {
    const Value properties = memory.table();
    for (const auto& [name, words, isQuoted] : attribute.properties) {
        const std::optional<double> number = isQuoted ? std::nullopt : parseNumber(words);
        const bool isTrue = words == "true" || words == "True";
        const bool isBoolean = !isQuoted && (isTrue || words == "false" || words == "False");
        memory.set(properties, name,
            number      ? Value::number(*number)
            : isBoolean ? Value::boolean(isTrue)
                        : memory.string(words));
    }
    const Value table = memory.table();
    memory.set(table, "name", memory.string(attribute.name));
    memory.set(table, "properties", properties);
    return table;
}

} // namespace

std::string wordsOfValue(Tick& tick, Ref value) {
    const Value given = value;
    if (given.isNumber()) return wordsOfNumber(given.asNumber());
    if (given.isBoolean()) return given == Value::boolean(true) ? "True" : "False";
    if (const auto* text = tick.play.objects.get<Text>(given)) return plainWords(tick, *text);
    std::string words;
    tick.vm.appendText(words, given);
    return words;
}

Ref textOfLine(Tick& tick, const std::string& source, const std::string& context, bool hasId,
    std::optional<TableRef> values, std::optional<u32> copy) {
    return textObject(tick, wordedLine(tick, source, context, hasId, values, copy, nullptr));
}

TableRef markupOfLine(
    Tick& tick, const std::string& source, const std::string& context, bool hasId, std::optional<TableRef> values) {
    // It has those of every language, and the marks say which belong to the one that is shown.
    std::vector<yarn::Attribute> attributes;
    const std::string marked = plainWords(tick, wordedLine(tick, source, context, hasId, values, {}, &attributes));
    tick.vm.spend(marked.size() + 16 * attributes.size());

    luawe::Memory& memory = tick.memory;
    std::vector<Value> tables(attributes.size());
    const Value list = memory.table();
    std::string words;
    for (size_t at = 0; at < marked.size();) {
        const char32_t character = decodeUtf8(marked, at).value_or(0xFFFD);
        if (character < yarn::markOfAttribute(0) || character >= yarn::markOfAttribute(attributes.size())) {
            appendUtf8(words, character);
            continue;
        }
        const size_t position = (character - yarn::markOfAttribute(0)) / 2;
        Value& table = tables[position];
        if (table.isNil()) {
            table = tableOfAttribute(memory, attributes[position]);
            memory.set(table, "first", Value::number(static_cast<double>(words.size() + 1)));
            memory.append(list, table);
        }
        memory.set(table, "last", Value::number(static_cast<double>(words.size())));
    }
    const TableRef made{memory.table()};
    memory.set(made, "text", memory.string(words));
    memory.set(made, "attributes", list);
    return made;
}

std::string plainWords(Tick& tick, const Text& text) {
    const Words words = wordsOf(tick, text, true);
    return words.isMarkup ? Styled::fromMarkup(words.text).text() : words.text;
}

} // namespace clew::story
