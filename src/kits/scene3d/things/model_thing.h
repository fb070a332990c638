#pragma once

#include "kits/scene3d/things/solid.h"

namespace clew::scene3d {

/// A clip that has a share in a model's pose.
struct Playing {
    Name clip;
    double seconds = 0; ///< Since it began, at its own speed.
    double speed = 1;
    bool loops = true;
    double weight = 0;
    double wanted = 0; ///< The weight that it fades to.
    double rate = 0;   ///< Of that, in a second.

    static const Type& describe();
};

struct ModelThing : Solid {
    Name file;
    Name clip; ///< The last that `play` began.
    std::vector<Playing> playing;

    /// Null if it has no file, or that cannot be read.
    [[nodiscard]] const LoadedModel* loaded(const World& world) const;
    /// Each node's place, `ago` seconds before now. It is good until the next call.
    [[nodiscard]] std::span<const Transform3> pose(const World& world, const Loaded& own, double ago = 0) const;
    static const Type& describe();
};

void advanceClips(ModelThing& model, double delta);
void declareModel(Api& api);

} // namespace clew::scene3d
