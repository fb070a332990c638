#pragma once

#include "rules/dungeon/level.h"

namespace clew::rules {

struct Lamp {
    Cell at;
    double radius = 0;
    static const Type& describe();
};

/// What one viewer sees of a level now, how brightly, and what it remembers.
class FieldOfView {
public:
    static FieldOfView make(Caller& caller, Held<Level> level);

    /// The viewer has its own light of that radius, and also sees whatever a lamp lights, however far off.
    void update(Caller& caller, Cell eye, std::optional<double> radius, const std::optional<std::vector<Lamp>>& lamps);
    void reveal(Caller& caller);
    void forget(Caller& caller);

    [[nodiscard]] bool isVisible(Cell cell) const { return lightAt(cell) > 0; }
    [[nodiscard]] bool isExplored(Cell cell) const { return byteOf(memory_, cell) != 0; }
    [[nodiscard]] double lightAt(Cell cell) const { return byteOf(light_, cell) / 255.0; }
    [[nodiscard]] std::optional<std::string> remembered(Caller& caller, Cell cell) const;
    [[nodiscard]] Cells visible(Caller& caller) const;

    void check() const;
    static const Type& describe();

private:
    [[nodiscard]] u8 byteOf(const Shared<std::string>& bytes, Cell cell) const {
        return grid_.holds(cell) ? static_cast<u8>((*bytes)[grid_.indexOf(cell)]) : 0;
    }
    [[nodiscard]] const Level& level(Caller& caller) const;

    Held<Level> level_;
    Grid grid_;
    Shared<std::string> light_;  ///< 0 is out of sight.
    Shared<std::string> memory_; ///< 0 is unexplored; otherwise the level's code as it was last seen, plus 1.
    u32 firstLit_ = 0;           ///< No cell outside these two is lit.
    u32 pastLit_ = 0;
};

} // namespace clew::rules
