#include "kits/adventure/play/speech.h"

#include "core/strings.h"
#include "kits/adventure/solving/situation.h"
#include "sim/progress/records.h"
#include "sim/solving/watcher.h"
#include "sim/text/i18n.h"
#include "text/speakers.h"
#include "ui/interface.h"
#include "ui/look.h"

namespace clew::adventure {

namespace {

/// How long a whole line stays up for reading.
i64 readingTicks(Tick& tick, const Text& text) {
    const double speed = tick.run.settings.textSpeed;
    // Speech is slower than reading.
    const double seconds = 0.9 + (tick.run.settings.selfVoicing ? 0.07 : 0.035) *
                                     static_cast<double>(countCharacters(wordsOf(tick, text).text));
    return toTicks(seconds * (speed > 0 ? maths::clamp(40 / speed, 0.5, 4) : 1.5));
}

template <class Test> void endLinesIf(Tick& tick, Test test) {
    std::erase_if(Adventure::of(tick).lines, [&](Line& line) {
        if (!test(line)) return false;
        line.reveal.end(tick);
        return true;
    });
}

} // namespace

u32 startLine(Tick& tick, const Handle<Character>& speaker, const Text& text, bool background) {
    Adventure& state = Adventure::of(tick);
    const std::string& name = (speaker ? speaker : state.player).name;
    const Character* character = state.definitions->find<Character>(name);
    const Unwatched unwatched(tick, !countsSpeakers(tick));
    if (character) addToCount(tick, "known", "character:" + name);

    Text words = spokenBy(name, text);
    if (state.current.item && text.source.find("{item") != std::string::npos)
        words = words.with("item", state.definitions->get<Item>(state.current.item.name).label);
    if (text.source.find("{target") != std::string::npos) words = words.with("target", state.current.label);
    ui::addToLog(tick, {words, ui::LogLine::Kind::Response, character ? character->label : Text::verbatim(name)});
    if (character) state.actor(name).held.clear();
    endLinesIf(tick, [&](const Line& line) { return line.speaker == name; });

    const Dialog* dialog = state.definitions->find<Dialog>(state.talk.dialog);
    Line& line = state.lines.emplace_back(Line{.serial = ++state.serial,
        .speaker = name,
        .boxed = !background && dialog && dialog->boxed && state.talk.inLines,
        .background = background});
    line.reveal.begin(tick, words);
    line.ticksLeft = line.reveal.voiceTicks > 0 ? 1 : readingTicks(tick, words);
    return line.serial;
}

void endLine(Tick& tick, u32 serial) {
    endLinesIf(tick, [&](const Line& line) { return line.serial == serial; });
}

bool hurryLines(Tick& tick) {
    bool found = false;
    endLinesIf(tick, [&](Line& line) {
        if (line.background) return false;
        found = true;
        if (line.reveal.isWhole) return true;
        line.reveal.advance(tick, ui::Look(tick.world), 0);
        return false;
    });
    return found;
}

void advanceLines(Tick& tick) {
    endLinesIf(tick, [&](Line& line) {
        line.reveal.advance(tick, ui::Look(tick.world));
        return line.reveal.isWhole && line.reveal.voiceTicks == 0 && !line.boxed && --line.ticksLeft <= 0;
    });
}

} // namespace clew::adventure
