#include "editor/models/breakpoints.h"

#include "core/strings.h"

#include <algorithm>

namespace clew::editor {
namespace {

std::vector<std::string_view> trimmedLines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (size_t begin = 0; begin <= text.size();) {
        const size_t end = std::min(text.find('\n', begin), text.size());
        lines.push_back(trim(text.substr(begin, end - begin)));
        begin = end + 1;
    }
    return lines;
}

/// Says where each line of a text has gone in a later one. Lines count from 0.
class LineMoves {
public:
    LineMoves(std::string_view before, std::string_view after) : old_(trimmedLines(before)), new_(trimmedLines(after)) {
        head_ = std::ranges::mismatch(old_, new_).in1 - old_.begin();
        tail_ = std::mismatch(old_.rbegin(), old_.rend() - head_, new_.rbegin(), new_.rend() - head_).first -
                old_.rbegin();
    }

    /// Nothing if it was deleted.
    [[nodiscard]] std::optional<i64> of(i64 line) const {
        if (line < head_) return line;
        if (line >= std::ssize(old_) - tail_) return line + std::ssize(new_) - std::ssize(old_);
        const i64 end = std::ssize(new_) - tail_;
        if (end == head_) return std::nullopt;

        // Among the lines that changed, the same words with the most of the same neighbours, and then the nearest.
        const auto merit = [&](i64 other) {
            int same = 0;
            for (i64 away = -2; away <= 2; ++away) {
                const bool bothExist = std::min(line, other) + away >= 0 && line + away < std::ssize(old_) &&
                                       other + away < std::ssize(new_);
                same += bothExist && old_[line + away] == new_[other + away] ? 1 : 0;
            }
            return std::tuple(old_[line] == new_[other], same, -std::abs(other - line));
        };
        i64 best = head_;
        for (i64 other = head_; other < end; ++other) best = merit(other) > merit(best) ? other : best;
        return best;
    }

private:
    std::vector<std::string_view> old_;
    std::vector<std::string_view> new_;
    i64 head_ = 0; ///< How many lines are the same at the start,
    i64 tail_ = 0; ///< and at the end.
};

} // namespace

const Breakpoints::ByFile& Breakpoints::all() {
    if (std::exchange(revision_, documents_.revision()) == documents_.revision()) return points_;
    for (auto& [path, points] : points_) {
        const std::string& text = documents_.text(path);
        if (texts_[path] == text) continue;
        const std::string before = std::exchange(texts_[path], text);
        const LineMoves moves(before, text);
        for (Point& point : points) point.line = static_cast<u32>(moves.of(point.line - 1).value_or(-1) + 1);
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
