#include "rules/actors/advancement.h"

#include "core/diagnostic.h"
#include "rules/rule.h"

namespace clew::rules {

void Tier::check() const {
    if ((kind == TierKind::Points) != options.empty())
        raise("a tier has options if it is a branch or a capstone, and only then");
}

Advancement Advancement::make(Caller& caller, const Track& track) {
    Advancement made;
    made.track_ = findDefinition<Track>(caller, track.id) ? Track{.id = track.id} : Track{.tiers = track.tiers};
    return made;
}

const std::vector<Tier>& Advancement::tiers(Caller& caller) const {
    const std::vector<Tier>& all = (track_.id.empty() ? track_ : definitionOf<Track>(caller, track_.id)).tiers;
    caller.spend(all.size());
    return all;
}

double Advancement::grant(Caller& caller, double level) {
    const std::vector<Tier>& all = tiers(caller);
    double gained = 0;
    for (; granted_ < all.size() && all[granted_].threshold <= level; ++granted_)
        gained += all[granted_].kind == TierKind::Points ? all[granted_].points : 0;
    points = bounded(points + gained);
    return gained;
}

bool Advancement::spend(double cost) {
    if (notNegative(cost, "a cost") > points) return false;
    points -= cost;
    return true;
}

void Advancement::choose(Caller& caller, i64 tier, const std::string& option, double level) {
    const std::vector<Tier>& all = tiers(caller);
    if (tier < 1 || tier > std::ssize(all)) raise("there is no tier {}", tier);
    const Tier& chosen = all[tier - 1];
    if (chosen.kind == TierKind::Points) raise("tier {} gives points, and has nothing to choose", tier);
    if (level < chosen.threshold) raise("tier {} opens at level {}", tier, chosen.threshold);
    if (const std::optional<std::string> made = choice(tier)) raise("tier {} is decided already: '{}'", tier, *made);
    caller.spend(chosen.options.size());
    if (!contains(chosen.options, option)) {
        raise("tier {} has no option '{:.64}'{}", tier, option,
            suggestion(option, std::vector<std::string_view>(chosen.options.begin(), chosen.options.end())));
    }
    if (tier > std::ssize(choices_)) choices_.resize(tier);
    choices_[tier - 1] = option;
}

std::optional<std::string> Advancement::choice(i64 tier) const {
    if (tier < 1 || tier > std::ssize(choices_) || choices_[tier - 1].empty()) return std::nullopt;
    return choices_[tier - 1];
}

std::vector<u32> Advancement::openTiers(Caller& caller, double level) const {
    const std::vector<Tier>& all = tiers(caller);
    std::vector<u32> open;
    for (u32 tier = 1; tier <= all.size(); ++tier) {
        if (all[tier - 1].kind != TierKind::Points && all[tier - 1].threshold <= level && !choice(tier))
            open.push_back(tier);
    }
    return open;
}

const Type& describe(TierKind) {
    static const Type type = choice<TierKind>(
        "TierKind", "A tier gives points, or one lasting choice.", {"points", "branch", "capstone"});
    return type;
}

const Type& Tier::describe() {
    static const Type type = plainRecord<Tier>("tier", "What one level opens.",
        {
            field("threshold", &Tier::threshold, "The level."),
            field("kind", &Tier::kind, "What it gives."),
            field("points", &Tier::points, "How many, for a tier of points."),
            field("options", &Tier::options, "What a branch or a capstone offers."),
        });
    return type;
}

const Type& Track::describe() {
    static const Type type = plainRecord<Track>("advancement",
        "A track of tiers, such as a talent tree. A list of tiers will do for one.",
        {
            field("tier", &Track::tiers, "By rising threshold."),
            field("id", &Track::id, "Its name in scripts and saves.").with(Required),
        });
    return type;
}

const Type& Advancement::describe() {
    using T = Advancement;
    static const Type type = ruleObject<T>("Advancement",
        "The points and choices that a character has along a track. What they buy is the game's business.",
        {
            field("points", &T::points, "Granted and not yet spent.").with(ReadOnly).range(0),
            computed<&T::tiers>("tiers", "The track's, which count from 1."),
            internal("track", &T::track_),
            internal("granted", &T::granted_),
            internal("choices", &T::choices_),
        },
        {
            function<&T::make>("new", "track", "With nothing granted."),
            function<&T::grant>("grant", "level", "Passes the tiers up to the first unreached; gives the new points."),
            function<&T::spend>("spend", "points", "False, and none spent, if it has too few."),
            function<&T::choose>("choose", "tier, option, level", "For good. An error unless the tier is open."),
            function<&T::choice>("choice", "tier", "What was chosen there."),
            function<&T::openTiers>("openTiers", "level", "The tiers that are reached and wait for a choice."),
        });
    return type;
}

} // namespace clew::rules
