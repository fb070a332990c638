#include "rules/dungeon/field_of_view.h"

#include "rules/dungeon/sight.h"
#include "rules/rule.h"

namespace clew::rules {
namespace {

/// Calls `light(index, squaredDistance, reach)` for each cell that a lamp lights and the eye can see.
template <class Light>
void shineLamps(Caller& caller, const Level& level, Cell eye, const std::vector<Lamp>& lamps, Light light) {
    constexpr u8 inSight = 1;
    constexpr u8 litFloor = 2;
    const Grid& grid = level.grid();
    caller.spend(grid.size() / 16);
    std::vector<u8> known(grid.size());
    castSight(caller, level, eye, Reach(std::nullopt), [&](u32 index, double) { known[index] = inSight; });
    std::vector<std::pair<u32, double>> reached;
    for (const Lamp& lamp : lamps) {
        const Reach reach(lamp.radius);
        reached.clear();
        castSight(caller, level, lamp.at, reach, [&](u32 index, double squared) {
            if (!known[index]) return;
            reached.emplace_back(index, squared);
            if (level.isTransparent(grid.cellOf(index))) known[index] |= litFloor;
        });
        // A wall shows only beside lit floor that is in sight, so a lamp behind it gives nothing away.
        const auto showsFloor = [&](Cell cell) { return (known[grid.indexOf(cell)] & litFloor) != 0; };
        caller.spend(reached.size() * 2);
        for (const auto& [index, squared] : reached) {
            const Cell cell = grid.cellOf(index);
            if (showsFloor(cell) || std::ranges::any_of(grid.neighbours(cell, true), showsFloor))
                light(index, squared, reach);
        }
        for (const auto& [index, squared] : reached) known[index] = inSight;
    }
}

} // namespace

FieldOfView FieldOfView::make(Caller& caller, Held<Level> level) {
    FieldOfView view;
    view.level_ = level;
    view.grid_ = level.in(caller).grid();
    view.forget(caller);
    return view;
}

const Level& FieldOfView::level(Caller& caller) const {
    const Level& seen = level_.in(caller);
    if (seen.grid().width != grid_.width || seen.grid().height != grid_.height || !light_ || !memory_)
        raise("this FieldOfView does not fit its level");
    return seen;
}

void FieldOfView::update(
    Caller& caller, Cell eye, std::optional<double> radius, const std::optional<std::vector<Lamp>>& lamps) {
    const Level& seen = level(caller);
    const Reach own(radius);
    const u32 centre = grid_.checked(eye);
    const u8* codes = seen.codes();
    auto* light = reinterpret_cast<u8*>(light_.edit().data());
    auto* memory = reinterpret_cast<u8*>(memory_.edit().data());
    caller.spend((pastLit_ - firstLit_) / 64);
    std::fill(light + firstLit_, light + pastLit_, 0);
    // These stay wide if the work runs out part of the way.
    firstLit_ = 0;
    pastLit_ = grid_.size();

    u32 first = centre;
    u32 last = centre;
    const auto shine = [&](u32 index, double squared, double fading) {
        light[index] = std::max(light[index], static_cast<u8>(255 - std::sqrt(squared) * fading));
        memory[index] = (codes[index] & ~Level::lockedBit) + 1;
        first = std::min(first, index);
        last = std::max(last, index);
    };
    const double fading = radius ? 254 / own.edge() : 0;
    castSight(caller, seen, eye, own, [&](u32 index, double squared) { shine(index, squared, fading); });
    if (lamps && !lamps->empty()) {
        shineLamps(caller, seen, eye, *lamps,
            [&](u32 index, double squared, Reach reach) { shine(index, squared, 254 / reach.edge()); });
    }
    firstLit_ = first;
    pastLit_ = last + 1;
}

void FieldOfView::reveal(Caller& caller) {
    const u8* codes = level(caller).codes();
    caller.spend(grid_.size() / 4);
    std::string& memory = memory_.edit();
    for (u32 i = 0; i < grid_.size(); ++i) memory[i] = static_cast<char>((codes[i] & ~Level::lockedBit) + 1);
}

void FieldOfView::forget(Caller& caller) {
    caller.spend(grid_.size() / 8);
    light_ = memory_ = Shared(std::string(grid_.size(), 0));
    firstLit_ = pastLit_ = 0;
}

std::optional<std::string> FieldOfView::remembered(Caller& caller, Cell cell) const {
    const Terrain* terrain = isExplored(cell) ? level(caller).terrainOf(byteOf(memory_, cell) - 1) : nullptr;
    return terrain ? std::optional(terrain->id) : std::nullopt;
}

Cells FieldOfView::visible(Caller& caller) const {
    caller.spend((pastLit_ - firstLit_) / 8);
    Cells cells;
    for (u32 i = firstLit_; i < pastLit_; ++i) {
        if ((*light_)[i] != 0) cells.push_back(grid_.cellOf(i));
    }
    return cells;
}

void FieldOfView::check() const {
    if ((light_ ? light_->size() : 0) != grid_.size() || (memory_ ? memory_->size() : 0) != grid_.size() ||
        firstLit_ > pastLit_ || pastLit_ > grid_.size())
        raise("a FieldOfView's cells do not fit it");
}

const Type& Lamp::describe() {
    static const Type type = plainRecord<Lamp>("Lamp", "A light in a level.",
        {
            field("at", &Lamp::at, "Where it is."),
            field("radius", &Lamp::radius, "How far it shines.").range(0),
        });
    return type;
}

const Type& FieldOfView::describe() {
    using T = FieldOfView;
    static const Type type = ruleObject<T>("FieldOfView",
        "What one viewer sees and remembers. Of two transparent cells, each sees the other or neither does.",
        {
            field("level", &T::level_, "The one that it looks at.").with(ReadOnly),
            internal("grid", &T::grid_),
            internal("light", &T::light_),
            internal("memory", &T::memory_),
            internal("firstLit", &T::firstLit_),
            internal("pastLit", &T::pastLit_),
        },
        {
            function<&T::make>("new", "level", "With nothing seen."),
            function<&T::update>("update", "eye, radius, lamps",
                "Looks as far as `radius`, or without end. It also sees whatever the lamps light, at any distance."),
            function<&T::isVisible>("isVisible", "cell", "As of the last update."),
            function<&T::isExplored>("isExplored", "cell", "Whether it was ever seen."),
            function<&T::lightAt>("lightAt", "cell", "1 at a light, fading towards its edge, and 0 out of sight."),
            function<&T::remembered>("remembered", "cell", "The terrain that it had when last seen, or nil."),
            function<&T::visible>("visible", "", "The cells in sight, row by row."),
            function<&T::reveal>("reveal", "", "Makes every cell explored."),
            function<&T::forget>("forget", "", "Makes every cell unseen."),
        });
    return type;
}

} // namespace clew::rules
