#include "rules/dungeon/level.h"

namespace clew::rules {

bool Level::isDoor(Cell cell) const {
    return grid_.holds(cell) && (!at(cell).opensTo.empty() || !at(cell).closesTo.empty());
}

bool Level::open(Caller& caller, Cell cell) {
    if (!isDoor(cell) || at(cell).opensTo.empty() || (codeAt(cell) & lockedBit)) return false;
    set(caller, cell, std::string(at(cell).opensTo));
    return true;
}

bool Level::close(Caller& caller, Cell cell) {
    if (!isDoor(cell) || at(cell).closesTo.empty()) return false;
    set(caller, cell, std::string(at(cell).closesTo));
    return true;
}

void Level::lock(Caller& caller, Cell cell, const std::string& key) {
    if (!isDoor(cell)) raise("there is no door at {}, {}", cell.x, cell.y);
    close(caller, cell);
    unlock(cell, std::nullopt);
    setCode(cell, codeAt(cell) | lockedBit);
    locks_.push_back({cell.x, cell.y, key});
}

bool Level::unlock(Cell cell, const std::optional<std::string>& key) {
    const std::optional<std::string> wanted = keyOf(cell);
    if (!wanted || (key && key != wanted)) return false;
    setCode(cell, codeAt(cell) & ~lockedBit);
    return true;
}

std::optional<std::string> Level::keyOf(Cell cell) const {
    for (const Mark& each : locks_) {
        if (Cell{each.x, each.y} == cell && grid_.holds(cell)) return each.name;
    }
    return std::nullopt;
}

} // namespace clew::rules
