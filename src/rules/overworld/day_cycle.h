#pragma once

#include "core/maths/color.h"

namespace clew::rules {

/// The [time] tag.
struct TimeOfDay {
    std::string id;
    std::string name;
    double turns = 1;
    double light = 1;
    Color color = colors::white;
    double lawfulBonus = 0;
    static const Type& describe();
};

struct Schedule {
    std::vector<TimeOfDay> times;
    std::string id;
    void check() const;
    static const Type& describe();
};

/// Day and night. All but the turn is worked out from it.
class DayCycle {
public:
    static DayCycle make(const Schedule& schedule);

    double turn = 0;

    /// Whether another time of day has begun meanwhile.
    bool advance(std::optional<double> turns);
    void skipTo(const std::string& id);
    [[nodiscard]] TimeOfDay time() const { return times_[moment().position]; }
    [[nodiscard]] double day() const { return moment().days + 1; }
    [[nodiscard]] double light() const;
    [[nodiscard]] Color color() const;

    void check() const;
    static const Type& describe();

private:
    struct Moment {
        double days;
        size_t position;
        double share; ///< Of that time of day, which has passed.
    };
    [[nodiscard]] Moment moment() const;
    [[nodiscard]] double startOf(size_t position) const;

    std::vector<TimeOfDay> times_{1};
};

} // namespace clew::rules
