#include "player/narrator.h"

#include "sim/text/i18n.h"
#include "text/sentences.h"

#include <algorithm>

namespace clew {

void Narrator::follow(const World& world, const Input& input, const Requests& requests) {
    if (world.run.settings.captions) showCaptions(world, requests);
    lastSound_ = world.play.sounds.serial;
    if (const bool wanted = world.run.settings.selfVoicing; std::exchange(isOn_, wanted) != wanted) {
        hasFailed_ = false;
        if (wanted)
            say(world, translatorOf(world)(sentence("Reading aloud. F4 stops it.")).text);
        else
            window_.stopSpeaking();
    }
    interrupts_ |= isOn_ && std::ranges::count(input, InputEvent::Kind::Down, &InputEvent::kind) > 0;
    for (const Requests::Utterance& utterance : requests.speech) speak(world, utterance);
}

void Narrator::say(const World& world, const std::string& words) {
    if (isOn_) speak(world, {words, std::string(languageOf(world))});
}

void Narrator::speak(const World& world, const Requests::Utterance& utterance) {
    if (hasFailed_) return;
    if (std::exchange(interrupts_, false)) window_.stopSpeaking();
    hasFailed_ = !window_.speak(utterance);
    if (hasFailed_) notify_(translatorOf(world)(sentence("This system has no speech to read with.")).text);
}

void Narrator::showCaptions(const World& world, const Requests& requests) {
    const auto show = [&](const Voice& voice) {
        if (const SoundSpec* spec = world.game->content.findSound(voice.name); spec && !spec->caption.empty())
            notify_(fmt::format("[{}]", translatorOf(world)({spec->caption}).text));
    };
    std::ranges::for_each(requests.soundsStarted, show);
    const Sounds& sounds = world.play.sounds;
    if (sounds.music.id > lastSound_) show(sounds.music);
    for (const Voice& loop : sounds.loops) {
        if (loop.id > lastSound_) show(loop);
    }
}

} // namespace clew
