#include "kits/platformer/progress.h"

#include "core/describe.h"

#include <algorithm>

namespace clew::platformer {
namespace {

constexpr double longestSearch = 1e12;

} // namespace

bool Progress::fits(const Course& course, size_t moveCount) const {
    const size_t features = course.features.size();
    const auto runnerFits = [&](const Runner& runner) {
        return (runner.motion.ground == noOwner || runner.motion.ground < features) &&
               std::ranges::all_of(runner.trodden, [&](const Runner::Tread& tread) {
                   return tread.feature < features && course.features[tread.feature].mover;
               });
    };
    const auto legFits = [&](const Leg& leg) {
        return runnerFits(leg.end) && std::ranges::all_of(leg.taken, [&](u32 coin) { return coin < features; });
    };
    for (size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[i];
        if ((i > 0 && node.parent >= i) || node.move >= moveCount || node.retry.moves >> moveCount != 0 ||
            !runnerFits(node.runner))
            return false;
    }
    return setbacks.size() == features && cannot < legs.size() && (cannot == 0 || can < cannot) &&
           std::ranges::all_of(legs, legFits) && (!best || legFits(*best)) && std::ranges::is_sorted(open) &&
           std::ranges::all_of(open, [&](Entry each) { return each.node < nodes.size() && each.tier < tierCount; });
}

const Type& Motion::describe() {
    using M = Motion;
    static const Type type = record<M>("Motion", "",
        {internal("box", &M::box), internal("velocity", &M::velocity), internal("grounded", &M::grounded),
            internal("onSlope", &M::onSlope), internal("crushed", &M::crushed), internal("normal", &M::normal),
            internal("ground", &M::ground)});
    return type;
}

const Type& Runner::Tread::describe() {
    static const Type type = record<Tread>("Tread", "",
        {internal("feature", &Tread::feature), internal("tick", &Tread::tick).range(-longestSearch, longestSearch)});
    return type;
}

const Type& Runner::describe() {
    static const Type type = record<Runner>("Runner", "",
        {internal("motion", &Runner::motion), internal("gait", &Runner::gait),
            internal("tick", &Runner::tick).range(0, longestSearch), internal("trodden", &Runner::trodden)});
    return type;
}

const Type& Retry::describe() {
    static const Type type = record<Retry>(
        "Retry", "", {internal("moves", &Retry::moves), internal("period", &Retry::period).range(0)});
    return type;
}

const Type& Leg::describe() {
    static const Type type = record<Leg>(
        "Leg", "", {internal("end", &Leg::end), internal("inputs", &Leg::inputs), internal("taken", &Leg::taken)});
    return type;
}

const Type& Progress::Node::describe() {
    static const Type type = record<Node>("SearchNode", "",
        {internal("runner", &Node::runner), internal("parent", &Node::parent), internal("move", &Node::move),
            internal("rewarded", &Node::rewarded), internal("retry", &Node::retry)});
    return type;
}

const Type& Progress::Entry::describe() {
    static const Type type = record<Entry>("SearchEntry", "",
        {internal("cost", &Entry::cost).range(-longestSearch, longestSearch), internal("node", &Entry::node),
            internal("tier", &Entry::tier)});
    return type;
}

const Type& Progress::describe() {
    using P = Progress;
    static const Type type = record<P>("SearchProgress", "",
        {internal("work", &P::work).range(0, longestSearch), internal("legs", &P::legs),
            internal("setbacks", &P::setbacks), internal("isOver", &P::isOver), internal("can", &P::can),
            internal("cannot", &P::cannot), internal("best", &P::best), internal("nodes", &P::nodes),
            internal("open", &P::open), internal("seen", &P::seen)});
    return type;
}

} // namespace clew::platformer
