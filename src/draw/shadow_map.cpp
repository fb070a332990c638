#include "draw/shadow_map.h"

#include <algorithm>
#include <numeric>

namespace clew {
namespace {

constexpr int raysPerSide = ShadowMapper::rayCount / 4;

// Each is one of the processor's vector registers.
using Four = float __attribute__((vector_size(16)));
using FourWhole = i32 __attribute__((vector_size(16)));

/// An edge from a light's point of view, running clockwise round it.
struct Span {
    float fromX;
    float fromY;
    float toX;
    float toY;
};

/// The first ray that is past each of four points. Which side each is on cannot be predicted, so this takes no branch.
FourWhole raysAfter(Four x, Four y) {
    const FourWhole isLevel = x * x >= y * y;
    const Four side = isLevel ? (x > 0 ? Four{} : Four{} + 2) : (y > 0 ? Four{} + 1 : Four{} + 3);
    const Four aside = (isLevel ? y : -x) / (isLevel ? x : y);
    return __builtin_convertvector((side + aside / 2 + 0.5F) * static_cast<float>(raysPerSide) + 0.5F, FourWhole);
}

/// Each ray keeps the nearer. With `fronts`, an edge counts only behind the first of those.
template <bool HasFronts> void keepNearer(float* rays, const float* fronts, int count, float first, float step) {
    Four nearness = first + Four{0, 1, 2, 3} * step;
    FourWhole left = count - FourWhole{0, 1, 2, 3};
    for (int i = 0; i < count; i += 4, nearness += 4 * step, left -= 4) {
        Four kept;
        std::memcpy(&kept, rays + i, sizeof kept);
        FourWhole counts = (nearness > kept) & (left > 0);
        if constexpr (HasFronts) {
            Four front;
            std::memcpy(&front, fronts + i, sizeof front);
            counts &= nearness <= front * 1.001F;
        }
        kept = counts ? nearness : kept;
        std::memcpy(rays + i, &kept, sizeof kept);
    }
}

template <bool HasFronts> void fillSpan(const Span& span, int ray, int end, float* rays, const float* fronts) {
    if (end < ray) end += ShadowMapper::rayCount;
    // Rounding can turn an edge that points at the light the other way round.
    if (end - ray > ShadowMapper::rayCount / 2 + 1) return;
    const float scale = 1 / (span.fromX * span.toY - span.fromY * span.toX);
    const float normalX = (span.toY - span.fromY) * scale;
    const float normalY = (span.fromX - span.toX) * scale;
    // The normal as each side of the square sees it: how far out, and in the next how far clockwise.
    const std::array seen = {normalX, normalY, -normalX, -normalY, normalX};
    while (ray < end) {
        const auto at = static_cast<u32>(ray) % ShadowMapper::rayCount;
        const int count = std::min<int>(end - ray, raysPerSide - at % raysPerSide);
        const float step = seen[at / raysPerSide + 1] * (2.0F / raysPerSide);
        const float first = seen[at / raysPerSide] +
                            step * (static_cast<float>(at % raysPerSide) + 0.5F - raysPerSide / 2.0F);
        keepNearer<HasFronts>(rays + at, HasFronts ? fronts + at : nullptr, count, first, step);
        ray += count;
    }
}

template <bool HasFronts> void fillSpans(std::span<const Span> spans, float* rays, const float* fronts = nullptr) {
    for (size_t i = 0; i < spans.size(); i += 2) {
        const Span& one = spans[i];
        const Span& other = spans[std::min(i + 1, spans.size() - 1)];
        const FourWhole ends = raysAfter(
            Four{one.fromX, one.toX, other.fromX, other.toX}, Four{one.fromY, one.toY, other.fromY, other.toY});
        fillSpan<HasFronts>(one, ends[0], ends[1], rays, fronts);
        fillSpan<HasFronts>(other, ends[2], ends[3], rays, fronts);
    }
}

/// Those that face away from a point, or else toward it.
ScratchList<Span> spansOf(std::span<const Occluder* const> occluders, Vec2 point, bool facesAway) {
    ScratchList<Span> spans;
    spans.resize(occluders.size());
    size_t count = 0;
    for (const Occluder* each : occluders) {
        const Vec2 from = (facesAway ? each->from : each->to) - point;
        const Vec2 to = (facesAway ? each->to : each->from) - point;
        const Span& span = spans[count] = {
            static_cast<float>(from.x), static_cast<float>(from.y), static_cast<float>(to.x), static_cast<float>(to.y)};
        count += span.fromX * span.toY - span.fromY * span.toX > 1e-3F ? 1 : 0;
    }
    spans.resize(count);
    return spans;
}

/// By which way the nearest edge to its left or its right faces.
bool isInsideSolid(std::span<const Occluder* const> occluders, Vec2 point) {
    double nearest = std::numeric_limits<double>::infinity();
    bool isInside = true;
    for (const Occluder* each : occluders) {
        if ((each->from.y <= point.y) == (each->to.y <= point.y)) continue;
        const double side = (each->from - point).cross(each->to - point);
        const double distance = std::fabs(side / (each->to.y - each->from.y));
        if (distance < nearest) isInside = side >= 0;
        nearest = maths::min(nearest, distance);
    }
    return isInside;
}

} // namespace

template <class Visit> void ShadowMapper::eachCellOf(Vec2 from, Vec2 to, Visit visit) const {
    const auto cellAt = [](double position, double size) {
        return static_cast<int>(maths::clamp(position * (cellsAcross / size), 0, cellsAcross - 1));
    };
    const int left = cellAt(maths::min(from.x, to.x), target_.w);
    const int right = cellAt(maths::max(from.x, to.x), target_.w);
    const int bottom = cellAt(maths::max(from.y, to.y), target_.h);
    for (int row = cellAt(maths::min(from.y, to.y), target_.h); row <= bottom; ++row)
        visit(row * cellsAcross + left, row * cellsAcross + right + 1);
}

ShadowMapper::ShadowMapper(std::span<const Occluder> occluders, const Rect& target)
    : occluders_(occluders), target_(target) {
    // Beyond this, single precision tells nothing.
    const auto isInReach = [](const Occluder& each) { return each.from.dot(each.from) + each.to.dot(each.to) < 1e16; };
    const auto eachEntry = [&](auto visit) {
        for (u32 i = 0; i < occluders.size(); ++i) {
            if (!isInReach(occluders[i])) continue;
            eachCellOf(occluders[i].from, occluders[i].to, [&](int cell, int end) {
                for (; cell < end; ++cell) visit(cell, i);
            });
        }
    };
    // Each count becomes its cell's end, and filling the cell moves that to its start.
    eachEntry([&](int cell, u32) { ++cellStarts_[cell]; });
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    cellItems_.resize(cellStarts_.back());
    eachEntry([&](int cell, u32 item) { cellItems_[--cellStarts_[cell]] = item; });
    lastSeenBy_.resize(occluders.size());
}

void ShadowMapper::gather(const Light& light) {
    ++lightsSeen_;
    near_.clear();
    const Rect reach = light.reach(target_);
    eachCellOf({reach.x, reach.y}, {reach.right(), reach.bottom()}, [&](int cell, int end) {
        for (u32 i = cellStarts_[cell]; i < cellStarts_[end]; ++i) {
            const Occluder& each = occluders_[cellItems_[i]];
            const bool blocks = each.groups == 0 || ((each.groups & light.blockedBy) != 0 && each.owner != light.owner);
            if (std::exchange(lastSeenBy_[cellItems_[i]], lightsSeen_) != lightsSeen_ && blocks) near_.push_back(&each);
        }
    });
}

void ShadowMapper::castFromPoint(Vec2 point, Rays& rays) const {
    if (!isInsideSolid(near_, point)) return fillSpans<false>(spansOf(near_, point, true), rays.data());
    // The edges by which its light leaves that solid cast no shadow.
    Rays fronts{};
    fillSpans<false>(spansOf(near_, point, false), fronts.data());
    fillSpans<true>(spansOf(near_, point, true), rays.data(), fronts.data());
}

void ShadowMapper::castParallel(Vec2 heading, Vec2 middle, double half, Rays& rays) const {
    const auto seen = [&](Vec2 point) {
        return Vec2{(heading.cross(point - middle) / half + 1) / 2 * rayCount, half + 1 - heading.dot(point - middle)};
    };
    const auto rayAfter = [](double place) { return static_cast<int>(maths::clamp(place + 0.5, 0, rayCount)); };
    for (const Occluder* each : near_) {
        const Vec2 from = seen(each->from);
        const Vec2 to = seen(each->to);
        const int ray = rayAfter(from.x);
        if (rayAfter(to.x) <= ray) continue;
        const double step = maths::clamp((to.y - from.y) / (to.x - from.x), -1e9, 1e9);
        keepNearer<false>(&rays[ray], nullptr, rayAfter(to.x) - ray,
            static_cast<float>(from.y + (ray + 0.5 - from.x) * step), static_cast<float>(step));
    }
}

void ShadowMapper::cast(const Light& light, Vec2 middle, double half, std::span<float, rayCount> rays) {
    gather(light);
    Rays found{};
    if (light.isDirectional)
        castParallel(light.heading, middle, half, found);
    else if (light.at.length() < 1e8)
        castFromPoint(light.at, found);
    std::copy_n(found.begin(), rayCount, rays.begin());
}

} // namespace clew
