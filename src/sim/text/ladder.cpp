#include "sim/text/ladder.h"

#include "core/describe.h"
#include "sim/binding/convert.h"
#include "sim/text/i18n.h"
#include "sim/tick.h"

namespace clew {
namespace {

struct Ladder {
    std::vector<Text> rungs;
    std::optional<Text> last;
    u32 climbed = 0;

    static Ladder make(std::vector<Text> lines, std::optional<Text> final) {
        return {std::move(lines), std::move(final)};
    }

    Ref at(Tick& tick, u32 attempt) const {
        if (attempt > rungs.size() && (last || rungs.empty())) return textObject(tick, last.value_or(Text()));
        const size_t rung = attempt > rungs.size() ? static_cast<size_t>(tick.play.cosmeticRandom.below(rungs.size()))
                                                   : std::max(attempt, 1U) - 1;
        return textObject(tick, rungs.empty() ? Text() : rungs[rung]);
    }
    Ref next(Tick& tick) { return at(tick, climbed = std::min(climbed + 1, 1U << 30)); }

    static const Type& describe() {
        static const Type type = record<Ladder>("Ladder",
            "What somebody says as the player tries the same thing again and again.",
            {internal("rungs", &Ladder::rungs, Cosmetic), internal("last", &Ladder::last, Cosmetic),
                internal("climbed", &Ladder::climbed, Cosmetic)},
            {function<&make>("new", "rungs, last", "Past its rungs it gives `last`, or else one of them at random."),
                function<&Ladder::at>("at", "attempt", "The text for that attempt, from 1."),
                function<&Ladder::next>("next", "", "The same, by a count of its own.")},
            {.passing = Passing::Object});
        return type;
    }
};

/// Wherever a text is wanted, a Ladder gives its next.
bool readRung(Tick& tick, void* object, Value value) {
    auto* ladder = tick.play.objects.get<Ladder>(value);
    if (ladder) *static_cast<Text*>(object) = fromScript<Text>(tick, ladder->next(tick));
    return ladder != nullptr;
}

} // namespace

void declareLadder(Api& api) {
    api.object(Ladder::describe());
    api.constructors(Ladder::describe());
    api.converter({.type = &Text::describe(), .read = readRung, .takes = "Ladder"});
}

} // namespace clew
