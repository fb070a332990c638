#pragma once

#include "content/assets/model.h"

namespace clew::scene3d {

/// One moment of a clip, and its share in a blend.
struct Sample {
    const Model::Animation* animation = nullptr;
    double seconds = 0;
    double weight = 0;
};

/// Each node's place in the model. The rest pose makes up what the weights lack of 1.
void poseNodes(const Model& model, std::span<const Sample> samples, std::vector<Transform3>& nodes);
/// Where the vertices of a part that has a skin are.
void skinVertices(
    const Model& model, const Model::Part& part, std::span<const Transform3> nodes, std::vector<Vec3>& points);

} // namespace clew::scene3d
