#include "solver/playing/zones.h"

#include "core/bytes/hash.h"
#include "core/maths.h"

#include <set>

namespace clew::solver {
namespace {

constexpr u32 nowhere = ~0U;
constexpr size_t waypointLimit = 200;

/// The floor, pixel by pixel.
class ZoneMap {
public:
    ZoneMap(std::span<const Formula> formulas, const Solvable::Ground& ground)
        : ground_(ground), pitch_(std::ceil(std::sqrt(maths::max(ground.bounds.w * ground.bounds.h, 1) / 1e6))),
          columns_(static_cast<u32>(ground.bounds.w / pitch_) + 1),
          zones_(columns_ * (static_cast<size_t>(ground.bounds.h / pitch_) + 1), nowhere) {
        std::vector<u64> kinds(zones_.size());
        for (u32 cell = 0; cell < kinds.size(); ++cell)
            kinds[cell] = ground.holds(pointOf(cell)) ? zoneAt(formulas, pointOf(cell)) | 1 : 0;
        for (u32 first = 0; first < kinds.size(); ++first) {
            if (kinds[first] == 0 || zones_[first] != nowhere) continue;
            const std::vector<u32> cells = flood(first, [&](u32 cell) { return kinds[cell] == kinds[first]; });
            for (const u32 cell : cells) zones_[cell] = static_cast<u32>(middles_.size());
            middles_.push_back(middleOf(cells));
        }
    }

    std::vector<Vec2> waypoints() {
        std::set<std::pair<u32, u32>> neighbours;
        for (u32 cell = 0; cell < zones_.size(); ++cell) {
            eachNeighbour(cell, [&](u32 next) {
                if (zones_[cell] < zones_[next] && zones_[next] != nowhere)
                    neighbours.emplace(zones_[cell], zones_[next]);
            });
        }
        chosen_.insert(middles_.begin(), middles_.end());
        for (const auto& [one, other] : neighbours) connect(middles_[one], middles_[other]);
        for (const Vec2 stand : ground_.stands) {
            if (const u32 cell = cellAt(stand); zoneOf(cell) != nowhere) connect(middles_[zones_[cell]], cell);
        }
        std::vector<Vec2> points;
        for (const u32 cell : chosen_) points.push_back(pointOf(cell));
        return points;
    }

private:
    [[nodiscard]] Vec2 pointOf(u32 cell) const {
        const u32 row = cell / columns_;
        return {ground_.bounds.x + cell % columns_ * pitch_, ground_.bounds.y + row * pitch_};
    }
    [[nodiscard]] u32 cellAt(Vec2 point) const {
        const double column = std::round((point.x - ground_.bounds.x) / pitch_);
        const double row = std::round((point.y - ground_.bounds.y) / pitch_);
        return column < 0 || row < 0 || column >= columns_ || row > 1e6 ? nowhere
                                                                        : static_cast<u32>(row * columns_ + column);
    }
    [[nodiscard]] u32 zoneOf(u32 cell) const { return cell < zones_.size() ? zones_[cell] : nowhere; }

    template <class Visit> void eachNeighbour(u32 cell, Visit visit) const {
        if (cell % columns_ > 0) visit(cell - 1);
        if (cell % columns_ + 1 < columns_) visit(cell + 1);
        if (cell >= columns_) visit(cell - columns_);
        if (cell + columns_ < zones_.size()) visit(cell + columns_);
    }

    /// Nearest first. It leaves in `sources_` the cell that each was come to from.
    std::vector<u32> flood(u32 first, const std::function<bool(u32)>& isOpen) {
        sources_.resize(zones_.size(), nowhere);
        for (const u32 cell : flooded_) sources_[cell] = nowhere;
        sources_[first] = first;
        flooded_ = {first};
        for (size_t i = 0; i < flooded_.size(); ++i) {
            eachNeighbour(flooded_[i], [&](u32 next) {
                if (sources_[next] != nowhere || !isOpen(next)) return;
                sources_[next] = flooded_[i];
                flooded_.push_back(next);
            });
        }
        return flooded_;
    }

    /// Bare floor, if there is any.
    [[nodiscard]] u32 middleOf(const std::vector<u32>& cells) const {
        Vec2 sum;
        for (const u32 cell : cells) sum = sum + pointOf(cell);
        const Vec2 mean = sum / static_cast<double>(cells.size());
        return std::ranges::min(cells, {},
            [&](u32 cell) { return (pointOf(cell) - mean).length() + (ground_.isBare(pointOf(cell)) ? 0 : 1e6); });
    }

    /// It may pass from the first one's zone to the second's, once.
    [[nodiscard]] bool isStraight(u32 from, u32 to) const {
        const Vec2 way = pointOf(to) - pointOf(from);
        const int steps = 2 * static_cast<int>(way.length() / pitch_) + 1;
        u32 zone = zones_[from];
        for (int i = 0; i <= steps; ++i) {
            const u32 there = zoneOf(cellAt(pointOf(from) + way * (static_cast<double>(i) / steps)));
            if (there != zone && there != zones_[to]) return false;
            zone = there;
        }
        return true;
    }

    void connect(u32 from, u32 to) {
        if (chosen_.size() >= waypointLimit || isStraight(from, to)) return;
        flood(to, [&](u32 cell) { return zones_[cell] == zones_[from] || zones_[cell] == zones_[to]; });
        std::vector<u32> path = {from};
        while (path.back() != to) path.push_back(sources_[path.back()]);
        for (size_t at = 0, next = 0; at + 1 < path.size(); at = next) {
            next = path.size() - 1;
            while (next > at + 1 && !isStraight(path[at], path[next])) next -= std::max<size_t>(1, (next - at) / 16);
            // A walker's strides are longer than a pixel, so a corner is given a little room.
            if (next + 1 < path.size()) chosen_.insert(awayFromEdges(path[next]));
        }
    }

    [[nodiscard]] u32 awayFromEdges(u32 cell) const {
        Vec2 push;
        for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
            if (zoneOf(cellAt(pointOf(cell) + way * (2 * pitch_))) != zones_[cell]) push = push - way;
        }
        const u32 moved = push == Vec2() ? cell : cellAt(pointOf(cell) + push.unit() * (2 * pitch_));
        return zoneOf(moved) == zones_[cell] ? moved : cell;
    }

    const Solvable::Ground& ground_;
    double pitch_;
    u32 columns_;
    std::vector<u32> zones_;
    std::vector<u32> middles_;
    std::vector<u32> sources_;
    std::vector<u32> flooded_;
    std::set<u32> chosen_;
};

} // namespace

u64 zoneAt(std::span<const Formula> formulas, Vec2 point) {
    u64 hash = 0;
    for (const Formula& each : formulas) hash = mixBits(hash, each.holds(point.x, point.y) ? 1 : 2);
    return hash;
}

std::vector<Vec2> findWaypoints(std::span<const Formula> formulas, const Solvable::Ground& ground) {
    return ZoneMap(formulas, ground).waypoints();
}

} // namespace clew::solver
