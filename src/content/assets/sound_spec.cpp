#include "content/assets/sound_spec.h"

#include "core/describe.h"
#include "core/strings.h"

#include <algorithm>

namespace clew {
namespace {

constexpr size_t noteLimit = 100'000;

/// Hertz for a name such as C4, F#3 or Bb5.
double pitchOfNote(std::string_view name) {
    const size_t letter = name.empty() ? std::string_view::npos
                                       : std::string_view("C D EF G A B").find(toUpper(name[0]));
    const int shift = name.size() != 3 ? 0 : name[1] == '#' ? 1 : name[1] == 'b' ? -1 : 0;
    if (letter == std::string_view::npos || name.size() != (shift == 0 ? 2U : 3U) || !isDigit(name.back())) {
        raise("'{}' is not a note such as C4, F#3 or Bb5, a chord such as C4+E4, x for the tone's own pitch, - to "
              "hold or . to rest",
            name);
    }
    return 440 * maths::pow(2, (static_cast<int>(letter) + shift - 9) / 12.0 + digitValue(name.back()) - 4);
}

/// Adds one pass through a tone's notes, and returns how many steps it takes.
size_t readNotes(const Tone& tone, double stepSeconds, std::vector<Note>& notes) {
    size_t steps = 0;
    size_t sounding = notes.size();
    for (const std::string_view word : splitWords(tone.notes, " \t\n|")) {
        if (word != "-") sounding = notes.size();
        if (word != "-" && word != ".") {
            for (const std::string_view name : splitWords(word, "+")) {
                notes.push_back({&tone, tone.delay + static_cast<double>(steps) * stepSeconds, 0,
                    name == "x" ? tone.pitch : pitchOfNote(name), tone.volume});
            }
        }
        for (Note& note : std::span(notes).subspan(sounding)) note.held += stepSeconds;
        ++steps;
    }
    return steps;
}

} // namespace

SoundSpec::Score SoundSpec::score() const {
    const double beat = 60 / bpm;
    Score made;
    std::vector<std::vector<Note>> lines(tones.size());
    std::vector<double> lengths(tones.size());
    for (size_t i = 0; i < tones.size(); ++i) {
        const Tone& tone = tones[i];
        lengths[i] = static_cast<double>(readNotes(tone, tone.step * beat, lines[i])) * tone.step * beat;
        if (lengths[i] == 0) lines[i].push_back({&tone, tone.delay, tone.seconds, tone.pitch, tone.volume});
        made.loop = maths::max(made.loop, lengths[i] > 0 ? lengths[i] : tone.delay + tone.seconds);
    }

    const auto add = [&](Note note) {
        for (int repeat = 0; repeat < 4 && note.volume > 0.004;
            ++repeat, note.start += beat * 0.75, note.volume *= note.tone->echo) {
            if (made.notes.size() == noteLimit) raise("this has more than {} notes, which is the limit", noteLimit);
            made.notes.push_back(note);
            made.end = maths::max(made.end, note.start + note.held + note.tone->release);
        }
    };
    // A line that is shorter than the longest repeats, so a bar of drums can go under a whole tune.
    for (size_t i = 0; i < tones.size(); ++i) {
        const auto passes = static_cast<size_t>(lengths[i] > 0 ? std::ceil(made.loop / lengths[i] - 1e-9) : 1);
        for (size_t pass = 0; pass < passes && !lines[i].empty(); ++pass) {
            for (Note note : lines[i]) {
                note.start += static_cast<double>(pass) * lengths[i];
                if (pass == 0 || note.start < made.loop - 1e-9) add(note);
            }
        }
    }
    std::ranges::stable_sort(made.notes, {}, &Note::start);
    return made;
}

const std::vector<SoundSpec>& SoundSpec::builtIn() {
    using enum Wave;
    static const std::vector<SoundSpec> sounds = {
        {.id = "@blip", .tones = {{.wave = Triangle, .pitch = 880, .seconds = 0.05, .release = 0.04, .volume = 0.4}}},
        {.id = "@coin",
            .tones = {{.pitch = 988, .seconds = 0.07, .release = 0.01, .volume = 0.16},
                {.pitch = 1319, .seconds = 0.3, .delay = 0.07, .decay = 0.11, .volume = 0.16}}},
        {.id = "@door",
            .tones = {{.wave = Saw,
                          .pitch = 62,
                          .slide = 5,
                          .seconds = 0.7,
                          .attack = 0.08,
                          .release = 0.2,
                          .volume = 0.2,
                          .vibrato = 0.6},
                {.wave = Noise,
                    .pitch = 700,
                    .slide = 6,
                    .seconds = 0.7,
                    .attack = 0.1,
                    .release = 0.2,
                    .volume = 0.14},
                {.wave = Sine, .pitch = 130, .slide = -14, .seconds = 0.15, .decay = 0.07, .volume = 0.5}}},
        {.id = "@explosion",
            .tones = {{.wave = Noise, .pitch = 3200, .slide = -40, .seconds = 0.8, .decay = 0.25, .volume = 0.55},
                {.wave = Sine, .pitch = 110, .slide = -22, .seconds = 0.5, .decay = 0.18, .volume = 0.5}}},
        {.id = "@hit",
            .tones = {{.wave = Noise, .pitch = 4200, .slide = -24, .seconds = 0.1, .decay = 0.04, .volume = 0.4},
                {.pitch = 220, .slide = -14, .seconds = 0.08, .decay = 0.05, .volume = 0.18}}},
        {.id = "@hurt",
            .tones =
                {{.wave = Saw, .pitch = 330, .slide = -22, .seconds = 0.3, .decay = 0.2, .volume = 0.28, .vibrato = 1},
                    {.wave = Noise, .pitch = 2400, .slide = -20, .seconds = 0.2, .decay = 0.08, .volume = 0.3}}},
        {.id = "@jump",
            .tones = {{.pitch = 260, .slide = 14, .seconds = 0.14, .decay = 0.15, .volume = 0.18, .duty = 0.3}}},
        {.id = "@powerup",
            .bpm = 240,
            .tones = {{.decay = 0.2, .volume = 0.15, .duty = 0.25, .notes = "C5 E5 G5 C6 E6 G6 - -", .step = 0.2}}},
        {.id = "@shoot",
            .tones = {{.pitch = 1400, .slide = -24, .seconds = 0.11, .decay = 0.06, .volume = 0.14, .duty = 0.25}}},
        {.id = "@splash",
            .tones = {{.wave = Noise,
                          .pitch = 7000,
                          .slide = -22,
                          .seconds = 0.45,
                          .attack = 0.02,
                          .decay = 0.14,
                          .volume = 0.35},
                {.wave = Sine,
                    .pitch = 220,
                    .slide = 16,
                    .seconds = 0.14,
                    .delay = 0.04,
                    .decay = 0.08,
                    .volume = 0.35}}},
        {.id = "@win",
            .bpm = 200,
            .tones = {{.wave = Triangle,
                .decay = 0.5,
                .release = 0.2,
                .volume = 0.22,
                .echo = 0.3,
                .notes = "G4 C5 E5 G5 - E5 G5+C6 - - -",
                .step = 0.3}}},
    };
    return sounds;
}

const Type& describe(Wave /*tag*/) {
    static const Type type = choice<Wave>(
        "Wave", "The shape of a tone.", {"sine", "triangle", "square", "saw", "noise"});
    return type;
}

const Type& Tone::describe() {
    static const Type type = record<Tone>("tone",
        "One voice of a synthesised sound or, with notes, one line of a tune.",
        {
            field("wave", &Tone::wave, "Its shape."),
            field("pitch", &Tone::pitch, "In hertz. For noise, higher is brighter.").range(1, 24000),
            field("slide", &Tone::slide, "Semitones that it rises by while it is held; negative falls.")
                .range(-120, 120),
            field("seconds", &Tone::seconds, "How long it is held, when there are no notes.").range(0.001, 60),
            field("delay", &Tone::delay, "Seconds before it starts.").range(0, 600),
            field("attack", &Tone::attack, "Seconds to reach full volume.").range(0, 60),
            field("decay", &Tone::decay, "Seconds to fall to about a third, as a plucked string does. 0 holds steady.")
                .range(0, 60),
            field("release", &Tone::release, "Seconds to fade out once it is let go.").range(0, 10),
            field("volume", &Tone::volume, "From 0 to 1.").range(0, 1),
            field("pan", &Tone::pan, "From -1, left, to 1, right.").range(-1, 1),
            field("duty", &Tone::duty, "The share of a square wave that is high.").range(0.01, 0.99),
            field("vibrato", &Tone::vibrato, "Semitones that it wavers by.").range(0, 12),
            field("echo", &Tone::echo, "How loudly it repeats, three quarters of a beat later.").range(0, 0.9),
            field("notes", &Tone::notes,
                "One word a step: C4, F#3, a chord C4+E4, x for `pitch`, - to hold and . to rest. A | is ignored."),
            field("step", &Tone::step, "Beats in one step.").range(0.01, 64),
        });
    return type;
}

const Type& SoundSpec::describe() {
    using S = SoundSpec;
    static const Type type = record<S>("sound",
        "A sound or a piece of music with a name: a file, or tones for the synthesiser.",
        {
            field("id", &S::id, "Its name in scripts.").with(Required),
            field("file", &S::file, "A WAV, Ogg Vorbis or MP3 file."),
            field("caption", &S::caption, "Shown as it begins, while settings.captions is on."),
            field("volume", &S::volume, "Multiplies the volume that it is played at.").range(0, 4),
            field("loopStart", &S::loopStart, "The second that a loop goes back to.").range(0, 1e5),
            field("loopEnd", &S::loopEnd, "The second that a loop goes back from. 0 is the end.").range(0, 1e5),
            field("bpm", &S::bpm, "Beats a minute, for the tones' notes and echoes.").range(10, 1000),
            field("tone", &S::tones, "What the synthesiser plays. Lines that are shorter than the longest repeat."),
            internal("place", &S::place),
        },
        {}, {.check = [](const void* self) {
            const auto& sound = *static_cast<const S*>(self);
            if (sound.file.name.empty() == sound.tones.empty()) raise("a sound needs either a file or [tone] tags");
            if (sound.loopEnd > 0 && sound.loopEnd <= sound.loopStart) raise("loopEnd must be after loopStart");
            static_cast<void>(sound.score());
        }});
    return type;
}

} // namespace clew
