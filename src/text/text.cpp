#include "text/text.h"

#include "content/content.h"
#include "core/bytes/hash.h"
#include "core/describe.h"
#include "core/maths.h"
#include "core/memory/scratch.h"
#include "core/strings.h"
#include "text/format_spec.h"
#include "text/markup.h"
#include "text/placeholder.h"
#include "text/speakers.h"
#include "text/typography.h"

#include <algorithm>

namespace clew {
namespace {

/// Past this, placeholders stay as they are, so that texts inside texts cannot multiply without end.
constexpr size_t filledLimit = 1 << 20;

struct Wording {
    std::string_view frame;
    std::string_view language;
    std::string_view voice;
};

/// The value `count`, or else the last number before the place where its plural first differs, or the first after it.
std::optional<double> countOf(const Text& text) {
    const auto named = std::ranges::find(text.values, "count", &Text::Value::name);
    if (named != text.values.end()) return named->number;
    const std::string& frame = text.plural.empty() ? text.source : text.plural;
    const size_t parting = std::ranges::mismatch(frame, text.source).in1 - frame.begin();
    std::optional<double> count;
    size_t nearest = std::string::npos;
    for (const Text::Value& each : text.values) {
        const size_t at = std::min(frame.find("{" + each.name + "}"), frame.find("{" + each.name + ":"));
        const size_t distance = at <= parting ? parting - at : at;
        if (!each.number || (count && distance >= nearest)) continue;
        nearest = distance;
        count = each.number;
    }
    return count;
}

size_t formOf(const Text& text, const PluralRule& rule, size_t available) {
    const std::optional<double> count = countOf(text);
    if (!count) return 0;
    // gettext has no fractions. They take the form that most numbers do.
    const double size = maths::clamp(std::fabs(*count), 0, largestNumber);
    const u32 form = rule.formFor(size == std::floor(size) ? static_cast<u64>(size) : 100);
    // Two forms are a singular and a plural, even in a language whose first is for zero.
    if (available == 2 && rule.forms > 2) return form == rule.formFor(1) ? 0 : 1;
    return std::min<size_t>(form, available - 1);
}

bool passes(const Catalog::Test& test, const Text& text, std::string_view language) {
    const auto value = std::ranges::find(text.values, test.name, &Text::Value::name);
    if (value == text.values.end()) return false;
    if (!value->number) return value->text.source == test.wanted;
    return parseNumber(test.wanted) == value->number || pluralCategory(language, *value->number) == test.wanted;
}

size_t formOf(const Text& text, const Catalog& catalog, const Catalog::Phrase& phrase) {
    if (phrase.tests.empty()) return formOf(text, catalog.plural, phrase.forms.size());
    size_t form = 0;
    // The tests are in the order of their forms, and the last form has none.
    for (const Catalog::Test& test : phrase.tests) {
        if (test.form == form && !passes(test, text, catalog.language)) ++form;
    }
    return std::min(form, phrase.forms.size() - 1);
}

const Catalog::Phrase* phraseOf(const Text& text, const Catalog& catalog) {
    const Catalog::Phrase* own = catalog.find(text.context, text.source);
    if ((own && !own->forms.empty()) || !namesSpeaker(text.context)) return own;
    const Catalog::Phrase* shared = catalog.find("", text.source);
    return shared ? shared : own;
}

Wording wordingOf(const Text& text, const Content& content, std::string_view language) {
    const std::string_view own = content.manifest.language;
    const std::string_view written = text.context == "clew" ? "en" : own;
    for (const std::string_view wanted : {language, own}) {
        Wording best;
        size_t closest = 0;
        for (const auto& [found, forms, voice] : text.translations) {
            if (closeness(wanted, found) <= closest || forms.empty()) continue;
            closest = closeness(wanted, found);
            best = {
                forms[forms.size() == 1 ? 0 : formOf(text, PluralRule::usualFor(found), forms.size())], found, voice};
        }
        for (const Catalog& catalog : content.catalogs) {
            const Catalog::Phrase* phrase = !catalog.language.empty() && closeness(wanted, catalog.language) > closest
                                                ? phraseOf(text, catalog)
                                                : nullptr;
            if (!phrase || phrase->forms.empty()) continue;
            closest = closeness(wanted, catalog.language);
            best = {phrase->forms[formOf(text, catalog, *phrase)], catalog.language};
        }
        if (closest > 0 && closest >= closeness(wanted, written)) return best;
        if (closeness(wanted, written) > 0) break;
    }
    const bool isPlural = !text.plural.empty() && formOf(text, PluralRule::usualFor(own), 2) > 0;
    return {isPlural ? text.plural : text.source, written};
}

bool isTranslatable(const Text& text, const Content& content) {
    return !text.translations.empty() || std::ranges::any_of(content.catalogs, [&](const Catalog& catalog) {
        return phraseOf(text, catalog) != nullptr;
    });
}

bool hasRightToLeft(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        const char32_t c = decodeUtf8(text, at).value_or(0);
        if ((c >= 0x590 && c <= 0x8FF) || (c >= 0xFB1D && c <= 0xFEFC) || (c >= 0x202A && c <= 0x202E)) return true;
    }
    return false;
}

/// As Python's repr and ascii write a string.
std::string represented(std::string_view text, bool asciiOnly) {
    const char quote = text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos ? '"'
                                                                                                             : '\'';
    std::string out{quote};
    for (size_t at = 0; at < text.size();) {
        const u32 c = decodeUtf8(text, at).value_or(0xFFFD);
        if (c == '\\' || c == static_cast<u32>(quote))
            out += {'\\', static_cast<char>(c)};
        else if (c == '\n' || c == '\t' || c == '\r')
            out += c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r";
        else if (c >= ' ' && c != 0x7F && (c < 0x80 || !asciiOnly))
            appendUtf8(out, c);
        else
            out += fmt::format(fmt::runtime(c < 0x100 ? "\\x{:02x}" : c < 0x10000 ? "\\u{:04x}" : "\\U{:08x}"), c);
    }
    return out + quote;
}

std::string_view translateInto(std::string& out, const Translator& translate, const Text& text, bool asMarkup);

/// False if the placeholder's spec does not suit the value.
bool showInto(std::string& out, const Translator& translate, const Placeholder& slot, const Text::Value& value) {
    std::optional<std::string> formatted;
    if (value.number) {
        formatted = slot.conversion == 0 ? formatNumber(*value.number, slot.spec, translate.language)
                                         : formatString(*formatNumber(*value.number, ""), slot.spec);
    } else {
        translateInto(out, translate, value.text, false);
        if (slot.conversion == 'r' || slot.conversion == 'a') out = represented(out, slot.conversion == 'a');
        if (slot.spec.empty()) return true;
        formatted = formatString(out, slot.spec);
    }
    if (formatted) out = *formatted;
    return formatted.has_value();
}

void fillInto(std::string& out, const Translator& translate, std::string_view frame,
    std::span<const Text::Value> values, bool asMarkup, bool isolates) {
    out.clear();
    ScratchString words;
    while (!frame.empty()) {
        if (frame.starts_with("{{") || frame.starts_with("}}")) {
            if (asMarkup)
                appendEscapedMarkup(out, frame.substr(0, 1));
            else
                out += frame[0];
            frame.remove_prefix(2);
            continue;
        }
        const std::optional<Placeholder> slot = out.size() < filledLimit ? Placeholder::at(frame) : std::nullopt;
        const auto value = slot ? std::ranges::find(values, slot->name, &Text::Value::name) : values.end();
        if (slot && value == values.end() && slot->name == "action" && translate.world &&
            translate.appendPrompt(out, *translate.world, slot->spec, asMarkup)) {
            frame.remove_prefix(slot->whole.size());
            continue;
        }
        if (value == values.end() || !showInto(words, translate, *slot, *value)) {
            out += std::exchange(frame, frame.substr(1))[0];
            continue;
        }
        if (slot->showsName) words.insert(0, "=").insert(0, slot->name);
        const bool isApart = isolates && (isRightToLeft(translate.language) || hasRightToLeft(words));
        out.append(isApart ? firstStrongIsolate : "");
        if (asMarkup)
            appendEscapedMarkup(out, words);
        else
            out += words;
        out.append(isApart ? popIsolate : "");
        frame.remove_prefix(slot->whole.size());
    }
}

/// Whether it has only placeholders, spaces, digits and punctuation, as "{hp:n} / {most:n}" has.
bool isWordless(std::string_view frame) {
    while (!frame.empty()) {
        if (isLetter(frame[0]) || static_cast<u8>(frame[0]) > '~') return false;
        const std::optional<Placeholder> slot = Placeholder::at(frame);
        frame.remove_prefix(slot ? slot->whole.size() : 1);
    }
    return true;
}

/// Gives the language that the words were found in.
std::string_view translateInto(std::string& out, const Translator& translate, const Text& text, bool asMarkup) {
    const Content& content = translate.content;
    const std::string_view language = translate.language;
    if (text.literal || text.empty()) {
        out = text.source;
        return language;
    }
    const Wording wording = wordingOf(text, content, language);
    const bool isPseudo = language == pseudoLanguage && isTranslatable(text, content);
    if (isPseudo)
        out = pseudoTranslated(wording.frame);
    else
        writeTypographic(out, wording.frame, wording.language);
    // The values are in the frame's language, even when that is not the player's. A frame with no words has none.
    Translator inner = translate;
    inner.language = isPseudo || (language != wording.language && isWordless(wording.frame)) ? language
                                                                                             : wording.language;
    if (!text.values.empty() || out.find("{action:") != std::string::npos)
        fillInto(out, inner, ScratchString(out), text.values, asMarkup, true);
    return wording.language;
}

} // namespace

Text Text::verbatim(std::string words) { return {.source = std::move(words), .literal = true}; }

void Text::takeSourceFrom(std::string_view language) {
    std::erase_if(translations, [](const Translation& each) { return each.forms.empty(); });
    if (!source.empty() || translations.empty()) return;
    const auto own = std::ranges::find(
        translations, baseLanguage(language), [](const Translation& each) { return baseLanguage(each.language); });
    const std::vector<std::string>& forms = (own == translations.end() ? translations[0] : *own).forms;
    source = forms[0];
    if (forms.size() > 1) plural = forms.back();
}

Text Text::with(std::string name, Text value) const {
    Text copy = *this;
    copy.values.push_back({std::move(name), {}, std::move(value)});
    return copy;
}

Text Text::with(std::string name, double value) const {
    Text copy = *this;
    copy.values.push_back({std::move(name), value});
    return copy;
}

std::string Text::id() const {
    return line.empty() ? fmt::format("{:010x}", hashBytes(Catalog::keyOf(context, source)) >> 24) : line;
}

Words Translator::operator()(const Text& text, bool asMarkup) const {
    Words words;
    write(words, text, asMarkup);
    return words;
}

void Translator::write(Words& words, const Text& text, bool asMarkup) const {
    words.language = translateInto(words.text, *this, text, asMarkup);
    words.isMarkup = asMarkup && !text.literal && !text.empty();
}

std::string Translator::voiceOf(const Text& text) const {
    const Wording wording = wordingOf(text, content, language);
    if (!wording.voice.empty()) return std::string(wording.voice);
    const auto recordingOf = [&](const std::string& id) {
        for (const char* ending : {"ogg", "wav", "mp3", "opus", "flac"}) {
            if (std::string path = fmt::format("voice/{}/{}.{}", wording.language, id, ending);
                content.find(AssetKind::Sound, path))
                return path;
        }
        return std::string();
    };
    const std::string own = recordingOf(text.id());
    return own.empty() && namesSpeaker(text.context) ? recordingOf(Text{text.source}.id()) : own;
}

bool Translator::knows(const std::string& key) const {
    const Text text{key};
    return wordingOf(text, content, language).frame.data() != text.source.data();
}

std::string Translator::fill(
    std::string_view frame, std::span<const Text::Value> values, bool asMarkup, bool isolates) const {
    std::string out;
    fillInto(out, *this, frame, values, asMarkup, isolates);
    return out;
}

const Type& Text::Translation::describe() {
    using T = Translation;
    static const Type type = record<T>("Translation", "",
        {internal("language", &T::language), internal("forms", &T::forms), internal("voice", &T::voice)});
    return type;
}

const Type& Text::Value::describe() {
    static const Type type = record<Value>("TextValue", "",
        {internal("name", &Value::name), internal("number", &Value::number), internal("text", &Value::text)});
    return type;
}

const Type& Text::describe() {
    static const Type type = record<Text>("Text",
        R"(Words for the player: a string, a number, translations such as { en = "Hello", fr = "Bonjour" }, or what i18n.t gives.)",
        {internal("source", &Text::source), internal("translations", &Text::translations),
            internal("values", &Text::values), internal("plural", &Text::plural), internal("context", &Text::context),
            internal("line", &Text::line), internal("literal", &Text::literal)},
        {}, {.parse = [](void* self, std::string_view words) { *static_cast<Text*>(self) = {std::string(words)}; }});
    return type;
}

} // namespace clew
