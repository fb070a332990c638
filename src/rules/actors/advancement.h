#pragma once

#include "core/describe/caller.h"

namespace clew::rules {

enum class TierKind : u8 { Points, Branch, Capstone };
const Type& describe(TierKind);

struct Tier {
    double threshold = 0;
    TierKind kind = TierKind::Points;
    u32 points = 0;
    std::vector<std::string> options;

    void check() const;
    static const Type& describe();
};

/// The [advancement] tag.
struct Track {
    std::vector<Tier> tiers;
    std::string id;
    static const Type& describe();
};

/// One character's way along a track. Tiers count from 1.
class Advancement {
public:
    static Advancement make(Caller& caller, const Track& track);

    /// Gives the points that are new.
    double grant(Caller& caller, double level);
    bool spend(double cost);
    void choose(Caller& caller, i64 tier, const std::string& option, double level);
    [[nodiscard]] std::optional<std::string> choice(i64 tier) const;
    [[nodiscard]] std::vector<u32> openTiers(Caller& caller, double level) const;
    [[nodiscard]] const std::vector<Tier>& tiers(Caller& caller) const;

    double points = 0;
    static const Type& describe();

private:
    Track track_; ///< If it is one of the game's definitions, only its id, so that an update reaches old saves.
    u32 granted_ = 0;
    std::vector<std::string> choices_;
};

} // namespace clew::rules
