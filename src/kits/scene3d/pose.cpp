#include "kits/scene3d/pose.h"

#include <numeric>

namespace clew::scene3d {
namespace {

/// A translation, a quaternion or a scale.
using Four = std::array<double, 4>;
using Path = Model::Channel::Path;

double dotOf(const Four& a, const Four& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

void addTo(Four& sum, const Four& value, double weight) {
    for (size_t i = 0; i < 4; ++i) sum[i] += value[i] * weight;
}

Four fourOf(std::span<const float> numbers) {
    Four four{};
    std::ranges::copy(numbers, four.begin());
    return four;
}

Four valueAt(const Model::Channel& channel, double seconds) {
    using Curve = Model::Channel::Curve;
    const bool isCubic = channel.curve == Curve::Cubic;
    const auto key = [&](size_t index, size_t part = 1) {
        return fourOf(
            std::span(channel.values).subspan((isCubic ? index * 3 + part : index) * channel.width(), channel.width()));
    };
    const size_t next = std::ranges::upper_bound(channel.times, seconds, std::less<double>()) - channel.times.begin();
    if (next == 0) return key(0);
    if (next == channel.times.size() || channel.curve == Curve::Step) return key(next - 1);

    const double gap = double{channel.times[next]} - channel.times[next - 1];
    const double t = (seconds - channel.times[next - 1]) / gap;
    const Four from = key(next - 1);
    const Four to = key(next);
    Vec2 shares{1 - t, t};
    Four value{};
    if (isCubic) {
        shares.y = t * t * (3 - 2 * t);
        shares.x = 1 - shares.y;
        addTo(value, key(next - 1, 2), gap * t * (1 - t) * (1 - t));
        addTo(value, key(next, 0), -gap * t * t * (1 - t));
    } else if (channel.path == Path::Rotation) {
        const double cosine = dotOf(from, to);
        if (std::fabs(cosine) < 0.99) {
            const double angle = maths::acos(std::fabs(cosine));
            shares = Vec2{maths::sin(shares.x * angle), maths::sin(shares.y * angle)} / maths::sin(angle);
        }
        if (cosine < 0) shares.y = -shares.y;
    }
    addTo(value, from, shares.x);
    addTo(value, to, shares.y);
    return value;
}

struct Mix {
    Four sum{};
    double weight = 0;

    void add(Path path, const Four& value, double share) {
        // A quaternion and its negative are one turn.
        addTo(sum, value, path == Path::Rotation && dotOf(sum, value) < 0 ? -share : share);
        weight += share;
    }
    Four over(Path path, std::span<const float> rest) {
        if (weight < 1) add(path, fourOf(rest), 1 - weight);
        Four mean{};
        addTo(mean, sum, 1 / weight);
        return mean;
    }
};

Transform3 placedBy(const Four& at, const Four& turn, const Four& scale) {
    const auto [x, y, z, w] = turn;
    const double size = dotOf(turn, turn);
    const double s = size > 0 ? 2 / size : 0;
    return {Vec3{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)} * scale[0],
        Vec3{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)} * scale[1],
        Vec3{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)} * scale[2], {at[0], at[1], at[2]}};
}

} // namespace

void poseNodes(const Model& model, std::span<const Sample> samples, std::vector<Transform3>& nodes) {
    thread_local std::vector<std::array<Mix, 3>> mixes;
    mixes.assign(model.nodes.size(), {});
    for (const Sample& sample : samples) {
        for (const Model::Channel& channel : sample.animation->channels)
            mixes[channel.node][static_cast<size_t>(channel.path)].add(
                channel.path, valueAt(channel, sample.seconds), sample.weight);
    }
    nodes.resize(model.nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) {
        const Model::Node& node = model.nodes[i];
        auto& [at, turn, scale] = mixes[i];
        nodes[i] = node.fixed * placedBy(at.over(Path::Translation, node.pose.translation),
                                    turn.over(Path::Rotation, node.pose.rotation),
                                    scale.over(Path::Scale, node.pose.scale));
        if (node.parent != Model::none) nodes[i] = nodes[node.parent] * nodes[i];
    }
}

void skinVertices(
    const Model& model, const Model::Part& part, std::span<const Transform3> nodes, std::vector<Vec3>& points) {
    const Model::Skin& skin = model.skins[part.skin];
    points.clear();
    for (const Model::Vertex& vertex : model.meshes[part.mesh].vertices) {
        Vec3 sum;
        double weight = 0;
        for (size_t i = 0; i < 4; ++i) {
            const u8 joint = vertex.joints[i];
            sum = sum + nodes[skin.joints[joint]](skin.inverseBinds[joint](vertex.point())) * vertex.weights[i];
            weight += vertex.weights[i];
        }
        points.push_back(sum * (1 / weight));
    }
}

} // namespace clew::scene3d
