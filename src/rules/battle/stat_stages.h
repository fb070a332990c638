#pragma once

#include "rules/stats/stat_block.h"

namespace clew::rules {

/// A ladder of stages for each stat. A stat has one modifier for its stage, and none at stage 0.
class StatStages {
public:
    static StatStages make(Held<StatBlock> block, Limit max, Hook curve);

    /// Gives the change that was really made. If the curve fails, none is.
    double change(Caller& caller, const std::string& stat, double delta);
    [[nodiscard]] double get(const std::string& stat) const;
    void reset(Caller& caller, const std::string& stat);
    void resetAll(Caller& caller);

    static const Type& describe();

private:
    struct Rung {
        std::string stat;
        double stage = 0;
        i64 modifier = 0;
        static const Type& describe();
    };

    Held<StatBlock> block_;
    double max_ = 0;
    Hook curve_;
    std::vector<Rung> rungs_;
};

} // namespace clew::rules
