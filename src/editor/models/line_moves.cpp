#include "editor/models/line_moves.h"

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

} // namespace

LineMoves::LineMoves(std::string_view before, std::string_view after) {
    if (before == after) return;
    old_ = trimmedLines(before);
    new_ = trimmedLines(after);
    head_ = std::ranges::mismatch(old_, new_).in1 - old_.begin();
    tail_ = std::mismatch(old_.rbegin(), old_.rend() - head_, new_.rbegin(), new_.rend() - head_).first - old_.rbegin();
}

std::optional<u32> LineMoves::of(u32 line) const {
    if (line <= head_) return line;
    if (line > std::ssize(old_) - tail_) return static_cast<u32>(line + std::ssize(new_) - std::ssize(old_));
    if (head_ + tail_ == std::ssize(new_)) return std::nullopt;
    return static_cast<u32>(likestTo(line - 1) + 1);
}

/// Among the lines that changed, one with the same words and the most of the same neighbours, and then the nearest.
/// These count from 0.
i64 LineMoves::likestTo(i64 line) const {
    const auto merit = [&](i64 other) {
        int same = 0;
        for (i64 away = -2; away <= 2; ++away) {
            const bool bothExist = std::min(line, other) + away >= 0 && line + away < std::ssize(old_) &&
                                   other + away < std::ssize(new_);
            same += bothExist && old_[line + away] == new_[other + away] ? 1 : 0;
        }
        const std::string_view words = old_[line];
        const bool beginsAlike = !new_[other].empty() &&
                                 (words.starts_with(new_[other]) || new_[other].starts_with(words));
        return std::tuple(words == new_[other], beginsAlike, same, -std::abs(other - line));
    };
    i64 best = head_;
    for (i64 other = head_; other < std::ssize(new_) - tail_; ++other) best = merit(other) > merit(best) ? other : best;
    return best;
}

} // namespace clew::editor
