#include "editor/models/breakpoints.h"

#include "editor/models/line_moves.h"

#include <algorithm>

namespace clew::editor {

const Breakpoints::ByFile& Breakpoints::all() {
    if (std::exchange(revision_, documents_.revision()) == documents_.revision()) return points_;
    for (auto& [path, points] : points_) {
        const std::string& text = documents_.text(path);
        if (texts_[path] == text) continue;
        const std::string before = std::exchange(texts_[path], text);
        const LineMoves moves(before, text);
        for (Point& point : points) point.line = moves.of(point.line).value_or(0);
        std::erase_if(points, [](const Point& point) { return point.line == 0; });
        std::ranges::stable_sort(points, {}, &Point::line);
        points.erase(std::ranges::unique(points, {}, &Point::line).begin(), points.end());
    }
    return points_;
}

const Breakpoints::Point* Breakpoints::find(const std::string& path, u32 line) {
    const auto file = all().find(path);
    if (file == points_.end()) return nullptr;
    const auto found = std::ranges::find(file->second, line, &Point::line);
    return found == file->second.end() ? nullptr : &*found;
}

void Breakpoints::set(const std::string& path, Point point) {
    if (find(path, point.line)) toggle(path, point.line);
    texts_[path] = documents_.text(path);
    std::vector<Point>& points = points_[path];
    const auto place = std::ranges::lower_bound(points, point.line, {}, &Point::line);
    points.insert(place, std::move(point));
}

void Breakpoints::toggle(const std::string& path, u32 line) {
    if (!find(path, line)) return set(path, {line});
    std::erase_if(points_[path], [&](const Point& point) { return point.line == line; });
}

} // namespace clew::editor
