#include "audio/synthesiser.h"

#include "core/bytes/hash.h"

#include <algorithm>

namespace clew {
namespace {

constexpr double vibratoHertz = 6;
/// Pitch and loudness move in straight lines across this many frames.
constexpr i64 stretch = 32;

/// Rounds off a jump at phase 0, which would otherwise alias.
double softenedJump(double phase, double step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    return phase > 1 - step ? (1 + (phase - 1) / step) * (1 + (phase - 1) / step) : 0;
}

double sampleOf(const Tone& tone, double cycles, double step) {
    const double whole = std::floor(cycles);
    const double phase = cycles - whole;
    switch (tone.wave) {
    case Wave::Sine: {
        const double x = 2 * phase - 1;
        const double parabola = 4 * x * (std::fabs(x) - 1);
        return parabola * (0.775 + 0.225 * std::fabs(parabola));
    }
    case Wave::Triangle: return 1 - 4 * std::fabs((phase < 0.75 ? phase : phase - 1) - 0.25);
    case Wave::Saw: return 2 * phase - 1 - softenedJump(phase, step);
    case Wave::Square:
        return (phase < tone.duty ? 2 : 0) - 2 * tone.duty + softenedJump(phase, step) -
               softenedJump(phase - tone.duty + (phase < tone.duty ? 1 : 0), step);
    default: {
        const auto noise = [](double cycle) {
            return static_cast<double>(mixBits(std::bit_cast<u64>(cycle)) >> 40) / 0x1p23 - 1;
        };
        return maths::lerp(noise(whole), noise(whole + 1), phase);
    }
    }
}

double cyclesAt(const Note& note, double t) {
    const Tone& tone = *note.tone;
    const double rate = tone.slide / 12 * std::numbers::ln2 / note.held;
    const double sliding = maths::min(t, note.held);
    const double swept = rate == 0 ? t : std::expm1(rate * sliding) / rate + std::exp(rate * sliding) * (t - sliding);
    const double turn = 2 * maths::pi * vibratoHertz;
    return note.pitch * (swept + tone.vibrato / 12 * std::numbers::ln2 * (1 - std::cos(turn * t)) / turn);
}

double loudnessAt(const Note& note, double t) {
    const Tone& tone = *note.tone;
    const double rise = t < tone.attack ? t / tone.attack : 1;
    const double fall = t <= note.held ? 1 : maths::max(0, 1 - (t - note.held) / maths::max(tone.release, 1e-3));
    return note.volume * rise * fall * fall * (tone.decay > 0 ? std::exp(-t / tone.decay) : 1);
}

/// `from` is the note's own frame at the start of `samples`.
void renderNote(const Note& note, std::span<float> samples, i64 from) {
    const Tone& tone = *note.tone;
    const i64 end = std::min(from + std::ssize(samples) / 2, static_cast<i64>((note.held + tone.release) * sampleRate));
    const double left = maths::min(1, 1 - tone.pan);
    const double right = maths::min(1, 1 + tone.pan);
    for (i64 frame = std::max<i64>(from, 0); frame < end;) {
        const i64 first = frame / stretch * stretch;
        const double before = static_cast<double>(first) / sampleRate;
        const double after = static_cast<double>(first + stretch) / sampleRate;
        const double cycles = cyclesAt(note, before);
        const double step = (cyclesAt(note, after) - cycles) / stretch;
        const double loudness = loudnessAt(note, before);
        const double swell = (loudnessAt(note, after) - loudness) / stretch;
        for (; frame < std::min(end, first + stretch); ++frame) {
            const auto into = static_cast<double>(frame - first);
            const double sample = sampleOf(tone, cycles + step * into, maths::min(step, 0.5)) *
                                  (loudness + swell * into);
            samples[(frame - from) * 2] += static_cast<float>(sample * left);
            samples[(frame - from) * 2 + 1] += static_cast<float>(sample * right);
        }
    }
}

} // namespace

Synthesiser::Synthesiser(const SoundSpec& spec)
    : score_(spec.score()), loopStart_(spec.loopStart), loopEnd_(spec.loopEnd > 0 ? spec.loopEnd : score_.loop) {
    for (const Note& note : score_.notes) longestNote_ = maths::max(longestNote_, note.held + note.tone->release);
}

void Synthesiser::render(std::span<float> samples, u64 firstFrame, bool loops) const {
    const double begins = static_cast<double>(firstFrame) / sampleRate;
    const double ends = begins + static_cast<double>(samples.size()) / 2 / sampleRate;
    const double period = maths::max(loopEnd_ - loopStart_, 0.02);
    // Echoes may start after the loop's end. Other notes there are left out of a loop.
    const double cut = loops && loopEnd_ < score_.loop ? loopEnd_ : score_.end;
    const auto firstPass = static_cast<i64>(loops ? maths::max(0, (begins - score_.end) / period) : 0);
    const auto lastPass = static_cast<i64>(loops ? maths::max(0, (ends - loopStart_) / period) : 0);
    for (i64 pass = firstPass; pass <= lastPass; ++pass) {
        const double shift = static_cast<double>(pass) * period;
        const double earliest = maths::max(begins - shift - longestNote_, pass == 0 ? 0 : loopStart_ - 1e-9);
        for (auto note = std::ranges::lower_bound(score_.notes, earliest, {}, &Note::start);
            note != score_.notes.end() && note->start < maths::min(ends - shift, cut - 1e-9); ++note) {
            renderNote(*note, samples, static_cast<i64>(firstFrame) - std::llround((note->start + shift) * sampleRate));
        }
    }
}

} // namespace clew
