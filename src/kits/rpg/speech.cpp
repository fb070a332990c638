#include "kits/rpg/speech.h"

#include "kits/rpg/stage.h"
#include "rules/rule.h"
#include "sim/binding/access.h"
#include "sim/binding/convert.h"
#include "text/speakers.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::rpg {
namespace {

/// Gives each placeholder that has no value yet the variable of its name.
Text withVariables(Tick& tick, Text text) {
    const std::string source = text.source;
    for (size_t at = 0; (at = source.find('{', at)) != std::string::npos && text.values.size() < 64;) {
        ++at;
        const std::string name = source.substr(at, source.find_first_of("}:!={", at) - at);
        const Value value = tick.fieldOf(tick.play.state.vars, name);
        if (rules::findBy(text.values, &Text::Value::name, name)) continue;
        if (value.isNumber() && std::isfinite(value.asNumber())) text = text.with(name, value.asNumber());
        if (value.is(luawe::Tag::String)) text = text.with(name, Text::verbatim(std::string(tick.memory.text(value))));
    }
    return text;
}

/// As an object, so that it follows a change of language.
Value kept(Tick& tick, const Text& text) { return tick.addObject(Any::of(text)); }

} // namespace

std::string plainWords(Tick& tick, const Text& text) {
    return Translator{tick.game.content, tick.game.content.manifest.language}(text).text;
}

void openSpeech(Tick& tick, const Utterance& said, std::vector<Offer> offers) {
    Rpg& rpg = Rpg::of(tick);
    setExpression(tick, said.speaker, said.expression);
    spotlight(tick, said.speaker);
    const auto* character = rules::findDefinition<Character>(tick, said.speaker);
    const Text speaker = character ? character->name : Text{said.speaker};
    for (Offer& offer : offers) offer.text = withVariables(tick, offer.text);
    Speech speech{.open = true, .text = withVariables(tick, said.text), .offers = std::move(offers)};
    const Text line = spokenBy(said.speaker, speech.text);

    if (tick.play.tasks.hurrying && speech.offers.empty()) {
        ui::addToLog(tick, {line, ui::LogLine::Kind::Response, speaker});
    } else {
        luawe::Memory& memory = tick.memory;
        const Value box = rpg.boxStyle.isNil() ? memory.table() : memory.clone(rpg.boxStyle);
        const Value choices = memory.table();
        const Value disabled = memory.table();
        for (size_t i = 0; i < speech.offers.size(); ++i) {
            memory.append(choices, kept(tick, speech.offers[i].text));
            if (speech.offers[i].disabled) memory.append(disabled, Value::number(static_cast<double>(i + 1)));
        }
        memory.set(box, "text", kept(tick, line));
        memory.set(box, "speaker", kept(tick, speaker));
        memory.set(box, "choices", choices);
        memory.set(box, "disabled", disabled);
        const std::string& portrait =
            (character && said.portrait.name.empty() ? character->portrait : said.portrait).name;
        if (!portrait.empty()) memory.set(box, "portrait", tick.name(portrait));
        if (character) {
            memory.set(box, "frame", Value::number(character->frameOf(said.expression)));
            if (character->color) memory.set(box, "color", toScript(tick, *character->color));
        }
        speech.box = ui::addWidget(tick, Any(ui::messageBoxType()), box);
    }
    rpg.speech = std::move(speech);
}

std::optional<u32> answerToSpeech(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    Speech& speech = rpg.speech;
    const ui::Found box = ui::findWidget(tick.play, speech.box);
    if (speech.offers.empty())
        return tick.play.tasks.hurrying || !box || box->isClosed ? std::optional(0U) : std::nullopt;
    if (box && box->isClosed && !speech.answer) {
        const Value chosen = getMember(tick, speech.box, memberOf(tick, speech.box, tick.name("chosen")));
        // A box that a script has closed gives the first answer that there is.
        const auto first = std::ranges::find(speech.offers, false, &Offer::disabled) - speech.offers.begin();
        speech.answer = chosen.isNil() ? static_cast<u32>(first) : fromScript<u32>(tick, chosen) - 1;
    }
    if (speech.answer && *speech.answer < speech.offers.size())
        ui::addToLog(tick, {speech.offers[*speech.answer].text, ui::LogLine::Kind::Action});
    return speech.answer;
}

void closeSpeech(Tick& tick) {
    Rpg& rpg = Rpg::of(tick);
    // A widget goes when its scope has.
    if (const ui::Found box = ui::findWidget(tick.play, rpg.speech.box)) box->scope = {};
    rpg.speech = {};
    rpg.calm = 0;
}

const Type& Offer::describe() {
    static const Type type = record<Offer>(
        "Offer", "", {internal("text", &Offer::text), internal("disabled", &Offer::disabled)});
    return type;
}

const Type& Speech::describe() {
    using T = Speech;
    static const Type type = record<T>("Speech", "",
        {internal("open", &T::open), internal("text", &T::text), internal("offers", &T::offers),
            internal("answer", &T::answer), internal("box", &T::box, Cosmetic)});
    return type;
}

} // namespace clew::rpg
