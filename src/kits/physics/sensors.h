#pragma once

#include "core/memory/scratch.h"
#include "kits/physics/mirror.h"

namespace clew::physics {

/// Box2D tests a sensor only where a step ends. This finds the bodies that went in and out again within one.
class SensorSweep {
public:
    /// Just before the step.
    explicit SensorSweep(std::span<b2Body* const> bodies);
    /// Just after it.
    void addCrossings(b2World& world, std::vector<Mirror::Meeting>& meetings) const;
    /// The same for kinematic bodies, to which Box2D gives no contact with a sensor unless that is dynamic. Gives the
    /// pairs of bodies that overlap now.
    Mirror::Overlaps addKinematic(
        b2World& world, b2ContactFilter& filter, std::vector<Mirror::Meeting>& meetings) const;

private:
    struct Place {
        b2Vec2 centre;
        float angle = 0;
    };
    /// Where the visitor's body was as it entered the sensor, if it did.
    [[nodiscard]] std::optional<b2Vec2> entryOf(b2Fixture& visitor, b2Fixture& sensor) const;

    std::span<b2Body* const> bodies_;
    ScratchList<Place> starts_; ///< By the bodies' positions.
};

} // namespace clew::physics
