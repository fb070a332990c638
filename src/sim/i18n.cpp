#include "sim/i18n.h"

#include "sim/binding/convert.h"
#include "sim/things/label.h"
#include "sim/tick.h"

#include <algorithm>

namespace clew {
namespace {

bool readText(Tick& tick, void* object, Value value) {
    Text text;
    if (value.isNumber() || value.is(luawe::Tag::String)) {
        tick.vm.appendText(text.source, value);
    } else if (value.is(luawe::Tag::Table)) {
        tick.memory.forEach(value, [&](Value language, Value words) {
            if (!language.is(luawe::Tag::String))
                refuse(R"(translations are keyed by language, as in {{ en = "Hello" }})");
            text.translations.push_back(
                {languageTag(tick.memory.text(language)), fromScript<std::string>(tick, words)});
        });
        if (!text.translations.empty()) text.source = text.translations[0].words;
        text.source = std::string(text.in(tick.game.content.manifest.language));
    } else {
        return false;
    }
    tick.memory.heap.charge(text.source.size() * (1 + text.translations.size()));
    *static_cast<Text*>(object) = std::move(text);
    return true;
}

std::string inLanguage(Tick& tick, const Text& text) { return std::string(text.in(languageOf(tick.world))); }
Value writeText(Tick& tick, const void* object) {
    return tick.name(inLanguage(tick, *static_cast<const Text*>(object)));
}
std::string currentLanguage(Tick& tick) { return std::string(languageOf(tick.world)); }

void chooseLanguage(Tick& tick, const std::string& language) {
    tick.run.settings.language = languageTag(language);
    tick.requests.storeSettings = true;
    followLanguage(tick);
}

struct I18n {
    static const Type& describe() {
        static const Type type = record<I18n>("i18n", "The player's language.",
            {computed<&currentLanguage>("language",
                "A tag such as \"pt-BR\". Setting it changes every text at once, and is kept with the settings.")
                    .setBy(function<&chooseLanguage>("language", "value"))},
            {function<&inLanguage>(
                "text", "text", "The words in that language, or in the nearest that there is, or in the game's own.")});
        return type;
    }
};

} // namespace

std::string_view languageOf(const World& world) {
    return world.run.settings.language.empty() ? world.game->content.manifest.language : world.run.settings.language;
}

void followLanguage(Tick& tick) {
    std::string& laidOut = tick.play.lifecycle.language;
    if (laidOut == languageOf(tick.world)) return;
    laidOut = languageOf(tick.world);
    measureLabels(tick);
}

void declareI18n(Api& api) {
    api.singleton("i18n", I18n::describe());
    api.converter({&Text::describe(), readText, writeText});
}

} // namespace clew
