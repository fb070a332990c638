#include "ui/widgets/reveal.h"

#include "sim/text/i18n.h"

namespace clew::ui {

void Reveal::begin(Tick& tick, const Text& line) {
    end(tick);
    *this = {line};
    const std::string path = tick.run.settings.voices && !tick.play.tasks.skipping
                                 ? translatorOf(tick.world).voiceOf(text)
                                 : "";
    if (path.empty()) return;
    voice = speak(tick, path);
    if (const Asset* asset = tick.game.content.find(AssetKind::Sound, path)) voiceTicks = toTicks(asset->seconds);
}

void Reveal::advance(Tick& tick, const Look& look, std::optional<double> speed) {
    voiceTicks -= voiceTicks > 0 ? 1 : 0;
    if (isWhole) return;
    const Lines lines = look.lines(text);
    const Typeset& set = lines.typeset();
    const double pace = speed.value_or(tick.run.settings.textSpeed);
    shown = pace > 0 ? maths::min(shown + toSeconds(pace), set.graphemes) : set.graphemes;
    isWhole = shown >= set.graphemes;
    for (; cuesPlayed < set.cues.size() && set.cues[cuesPlayed].at <= shown; ++cuesPlayed)
        playOnce(tick, set.cues[cuesPlayed].sound);
}

u32 Reveal::visible(const World& world) const {
    return voice.id != 0 && !world.run.settings.subtitles ? 0 : isWhole ? ~0U : static_cast<u32>(shown);
}

const Type& Reveal::describe() {
    using R = Reveal;
    static const Type type = record<R>("Reveal", "",
        {internal("text", &R::text), internal("shown", &R::shown).range(0, 1e9), internal("cuesPlayed", &R::cuesPlayed),
            internal("isWhole", &R::isWhole), internal("voiceTicks", &R::voiceTicks), internal("voice", &R::voice)});
    return type;
}

} // namespace clew::ui
