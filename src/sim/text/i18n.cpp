#include "sim/text/i18n.h"

#include "core/describe.h"
#include "core/describe/footprint.h"
#include "core/strings.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "sim/input/prompts.h"
#include "sim/kinds/label.h"
#include "sim/text/ladder.h"
#include "sim/tick.h"
#include "text/casing.h"
#include "text/markup.h"
#include "text/placeholder.h"
#include "text/typography.h"

namespace clew {
namespace {

constexpr size_t valueLimit = 256;

size_t nestingOf(const Text& text) {
    size_t deepest = 0;
    for (const Text::Value& value : text.values) deepest = std::max(deepest, 1 + nestingOf(value.text));
    return deepest;
}

Text::Translation translationOf(Tick& tick, std::string_view language, Value words) {
    if (!words.is(luawe::Tag::Table)) return {languageTag(language), {fromScript<std::string>(tick, words)}};
    return {languageTag(language), fromScript<std::vector<std::string>>(tick, words),
        fromScript<std::optional<std::string>>(tick, tick.memory.get(words, "voice")).value_or("")};
}

Text textFromTable(Tick& tick, Value table) {
    Text text;
    tick.memory.forEach(table, [&](Value key, Value value) {
        const std::string_view name = key.is(luawe::Tag::String) ? tick.memory.text(key) : "";
        if (key == Value::number(1))
            text.source = fromScript<std::string>(tick, value);
        else if (name.empty())
            raise(R"(translations are keyed by language, as in {{ en = "Hello" }})");
        else if (name == "plural" || name == "context" || name == "line")
            (name == "plural"    ? text.plural
                : name == "line" ? text.line
                                 : text.context) = fromScript<std::string>(tick, value);
        else
            text.translations.push_back(translationOf(tick, name, value));
    });
    text.takeSourceFrom(tick.game.content.manifest.language);
    return text;
}

/// What a rule object calls itself is for players, and so is translated. Any other string is somebody's own words.
bool namesDefinition(std::string_view key) { return key == "name" || key == "title" || key == "description"; }

Text::Value valueFor(Tick& tick, std::string name, Value value, bool translates) {
    Text::Value made{std::move(name)};
    if (const auto* text = tick.play.objects.get<Text>(value)) {
        made.text = *text;
    } else if (value.isNumber() && std::isfinite(value.asNumber())) {
        made.number = value.asNumber();
    } else {
        made.text.literal = !translates;
        tick.vm.appendText(made.text.source, value);
    }
    return made;
}

/// An object has too many members to copy, so it gives those that `frame` asks for, as in {scene.title}.
void addMembers(
    Tick& tick, std::vector<Text::Value>& values, Value handle, const std::string& name, std::string_view frame) {
    const std::string opening = fmt::format("{{{}.", name);
    for (size_t at = frame.find(opening); at != std::string_view::npos && values.size() < valueLimit;
        at = frame.find(opening, at + 1)) {
        const std::optional<Placeholder> slot = Placeholder::at(frame.substr(at));
        const std::string_view key = slot && slot->name.size() > name.size() ? slot->name.substr(name.size() + 1) : "";
        const Class& owner = tick.api.classOf(handle);
        const Member* member = tick.api.findMember(owner, tick.name(key));
        if (!member || !member->field) continue;
        if (const void* text = member->type == &Text::describe() ? storedMember(tick, handle, *member) : nullptr)
            values.push_back({std::string(slot->name), {}, *static_cast<const Text*>(text)});
        else
            values.push_back(valueFor(tick, std::string(slot->name), getMember(tick, handle, *member),
                owner.type->isRule && namesDefinition(key)));
    }
}

void addValues(
    Tick& tick, std::vector<Text::Value>& values, Value table, std::string_view frame, const std::string& prefix = "") {
    const bool isDefinition = tick.memory.object<luawe::Table>(table).frozen;
    std::vector<std::pair<std::string, Value>> inner;
    tick.memory.forEach(table, [&](Value key, Value value) {
        std::string name = prefix;
        tick.vm.appendText(name, key);
        if (values.size() + inner.size() >= valueLimit || value.isFunction()) return;
        if (value.is(luawe::Tag::Table)) {
            inner.emplace_back(name, value);
            return;
        }
        values.push_back(
            valueFor(tick, name, value, isDefinition && std::string_view(name).substr(prefix.size()) != "id"));
        if (value.isHandle()) addMembers(tick, values, value, name, frame);
    });
    for (const std::pair<std::string, Value>& each : inner) {
        tick.vm.spend(16);
        if (!tick.memory.get(each.second, baseLanguage(tick.game.content.manifest.language)).isNil())
            errorOf([&] { values.push_back({each.first, {}, textFromTable(tick, each.second)}); });
        if (std::ranges::count(each.first, '.') < 3) addValues(tick, values, each.second, frame, each.first + '.');
    }
    if (std::ranges::any_of(values, [](const Text::Value& each) { return nestingOf(each.text) >= 4; }))
        raise("texts are nested more than 4 deep");
}

void chargeFor(Tick& tick, const Text& text) {
    const u64 bytes = ownedBytes(Text::describe(), &text);
    if (bytes > 1 << 20) raise("this text is over 1 MiB, which is the limit");
    tick.memory.heap.charge(bytes);
    tick.vm.spend(bytes / 64);
}

bool readText(Tick& tick, void* object, Value value) {
    Text& target = *static_cast<Text*>(object);
    if (value.is(luawe::Tag::Table)) {
        Text text = textFromTable(tick, value);
        chargeFor(tick, text);
        target = std::move(text);
        return true;
    }
    if (!value.isNumber() && !value.is(luawe::Tag::String)) return false;
    // It is copied, so that both keep their storage for the next time.
    thread_local Text plain;
    plain.source.clear();
    tick.vm.appendText(plain.source, value);
    chargeFor(tick, plain);
    target = plain;
    return true;
}

Value writeText(Tick& tick, const void* object) {
    return tick.name(wordsOf(tick, *static_cast<const Text*>(object)).text);
}

Ref composed(Tick& tick, Text text, std::optional<TableRef> values) {
    if (values) addValues(tick, text.values, *values, text.source + text.plural);
    chargeFor(tick, text);
    return tick.addObject(Any::of(std::move(text)));
}

Ref verbatimText(Tick& tick, const std::string& words) { return composed(tick, Text::verbatim(words), {}); }

std::string inLanguage(Tick& tick, Text text, std::optional<TableRef> values) {
    if (values) addValues(tick, text.values, *values, text.source + text.plural);
    const Words words = wordsOf(tick, text);
    return isRightToLeft(words.language) && !text.literal
               ? fmt::format("{}{}{}", rightToLeftIsolate, words.text, popIsolate)
               : words.text;
}

std::string formatted(Tick& tick, const std::string& frame, std::optional<TableRef> given) {
    std::vector<Text::Value> values;
    if (given) addValues(tick, values, *given, frame);
    std::string text = translatorOf(tick.world).fill(frame, values);
    tick.vm.spend(text.size() + frame.size());
    return text;
}

template <std::string (*Change)(std::string_view, std::string_view)>
std::string changedFor(Tick& tick, const std::string& text, const std::optional<std::string>& language) {
    tick.vm.spend(text.size());
    return Change(text, language ? languageTag(*language) : languageOf(tick.world));
}

TableRef semanticMessage(Tick& tick, const std::string& type, std::optional<TableRef> values) {
    const TableRef channels{tick.memory.table()};
    const Translator translate = translatorOf(tick.world);
    for (const char* channel : {"log", "compact", "accessibility", "debug"}) {
        const std::string own = fmt::format("{}.{}", type, channel);
        const Value text = composed(tick, {translate.knows(own) ? own : type}, values);
        tick.memory.set(channels, channel, text);
        if (own.ends_with(".accessibility") && translate.knows(own))
            readAloud(tick, *tick.play.objects.get<Text>(text));
    }
    const std::string audio = type + ".audio";
    const Value path = tick.name(translate.knows(audio) ? formatted(tick, translate({audio}).text, values) : "");
    tick.memory.set(channels, "audio", path);
    return channels;
}

std::string currentLanguage(Tick& tick) { return std::string(languageOf(tick.world)); }
std::vector<std::string> knownLanguages(Tick& tick) { return tick.game.languages; }
bool readsLeftward(Tick& tick) { return isRightToLeft(languageOf(tick.world)); }
std::string lineId(Tick& tick, const Text& text) {
    tick.vm.spend(32);
    return text.id();
}

std::optional<std::string> voiceFile(Tick& tick, const Text& text) {
    tick.vm.spend(200);
    std::string path = translatorOf(tick.world).voiceOf(text);
    return path.empty() ? std::nullopt : std::optional(std::move(path));
}

void chooseLanguage(Tick& tick, const std::string& language) {
    tick.run.settings.language = languageTag(language);
    tick.requests.storeSettings = true;
    followLanguage(tick);
}

std::string nearestLanguage(Tick& tick, const std::string& wanted) {
    const std::string tag = languageTag(wanted);
    return *std::ranges::max_element(
        tick.game.languages, {}, [&](const std::string& each) { return closeness(tag, each); });
}

Ref mappedText(Tick& tick, const Text& text, Hook change) {
    const auto changedIn = [&](const std::string& language) {
        const Value words = tick.name(Translator{tick.game.content, language}(text).text);
        return fromScript<std::string>(tick, tick.callHook(change, std::array<Ref, 2>{words, tick.name(language)}));
    };
    Text made{.source = changedIn(tick.game.content.manifest.language), .literal = text.literal};
    std::vector<std::string> languages = tick.game.languages;
    for (const Text::Translation& each : text.translations) {
        if (std::ranges::count(languages, each.language) == 0) languages.push_back(each.language);
    }
    for (const std::string& each : text.literal ? std::span<std::string>() : std::span(languages).subspan(1))
        made.translations.push_back({each, {changedIn(each)}});
    return composed(tick, std::move(made), {});
}

struct I18n {
    static const Type& describe() {
        static const Type type = record<I18n>("i18n", "The player's language.",
            {
                computed<&currentLanguage>("language",
                    "A tag such as \"pt-BR\". Setting it changes every text at once, and is kept with the settings.")
                    .setBy(function<&chooseLanguage>("language", "value")),
                computed<&knownLanguages>(
                    "languages", "The game's own, those of its catalogues, and any that its manifest lists."),
                computed<&readsLeftward>("rightToLeft", "Whether the language is written that way."),
            },
            {
                function<&composed>(
                    "t", "text, values", "Marks a text for translation, and gives it values for its placeholders."),
                function<&verbatimText>(
                    "verbatim", "words", "A text that is never translated or read as markup, such as a player's name."),
                function<&inLanguage>("text", "text, values",
                    "Its words now, as a string. One that runs right to left is in bidi isolates."),
                function<&formatted>(
                    "format", "frame, values", "Only fills placeholders such as {hp:02d}, by Python's rules."),
                function<&changedFor<typographic>>("typographic", "text, language",
                    "With the spaces and apostrophes of that language, or the player's."),
                function<&changedFor<upperCased>>("upper", "text, language", "In capitals, in any alphabet."),
                function<&changedFor<lowerCased>>("lower", "text, language", "The other way."),
                function<&changedFor<folded>>("fold", "text, language",
                    "For comparing what a player typed: in one case, with plain apostrophes and single spaces. Accents "
                    "stay."),
                function<&mappedText>("map", "text, change",
                    "A text whose words in each of the game's languages are what `change(words, language)` gives."),
                function<&nearestLanguage>("nearest", "language",
                    "The one of `languages` that a reader of that is shown, such as \"fr\" for \"fr-FR\"."),
                function<&semanticMessage>("message", "type, values",
                    "The texts log, compact, accessibility and debug, and the path audio, from the catalogues' "
                    "`type.channel` or `type`."),
                function<&lineId>("id", "text", "What its recordings are named."),
                function<&voiceFile>("voice", "text", "Its recording in the language that it is shown in, or nil."),
            });
        return type;
    }
};

} // namespace

std::string_view languageOf(const World& world) {
    return world.run.settings.language.empty() ? world.game->content.manifest.language : world.run.settings.language;
}

Translator translatorOf(const World& world) { return {world.game->content, languageOf(world), appendPrompt, &world}; }

Words wordsOf(Tick& tick, const Text& text, bool asMarkup) {
    Words words = translatorOf(tick.world)(text, asMarkup);
    tick.vm.spend(100 + text.source.size() / 4);
    return words;
}

Ref textObject(Tick& tick, Text text) { return composed(tick, std::move(text), {}); }

std::string spokenWordsOf(const World& world, const Text& text) {
    // A prompt's name is spoken, and its picture could not be.
    Translator naming = translatorOf(world);
    naming.appendPrompt = [](std::string& out, const World& own, std::string_view actions, bool /*asMarkup*/) {
        return appendPrompt(out, own, actions, false);
    };
    const Words words = naming(text, true);
    return words.isMarkup ? Styled::fromMarkup(words.text).text() : words.text;
}

void readAloud(Tick& tick, const Text& text) {
    constexpr size_t limit = 64;
    const Tasks& tasks = tick.play.tasks;
    std::vector<Requests::Utterance>& speech = tick.requests.speech;
    if (!tick.run.settings.selfVoicing || tasks.hurrying || tasks.skipping || speech.size() == limit) return;
    std::string words = spokenWordsOf(tick.world, text);
    tick.vm.count(100 + words.size());
    if (!trim(words).empty() && std::ranges::count(speech, words, &Requests::Utterance::text) == 0)
        speech.push_back({std::move(words), translatorOf(tick.world)(text).language});
}

void followLanguage(Tick& tick) {
    std::string& laidOut = tick.play.lifecycle.language;
    if (laidOut == languageOf(tick.world)) return;
    laidOut = languageOf(tick.world);
    measureLabels(tick);
}

void declareI18n(Api& api) {
    api.singleton("i18n", I18n::describe());
    api.converter({&Text::describe(), readText, writeText, "string | number | Text | { [any]: any }", "string"});
    api.object(Text::describe());
    declareLadder(api);
}

} // namespace clew
