#pragma once

#include "editor/models/documents.h"

namespace clew::editor {

/// The breakpoints of a game's files, which keep to their lines as the text changes.
class Breakpoints {
public:
    struct Point {
        u32 line = 0; ///< From 1.
        std::string condition;
        std::string count;
        std::string message; ///< With one it prints, and does not stop.
        bool operator==(const Point&) const = default;
    };
    using ByFile = std::map<std::string, std::vector<Point>>;

    explicit Breakpoints(Documents& documents) : documents_(documents) {}

    bool stopsOnErrors = true;

    /// Where they are in the text as it now is, in the order of their lines.
    const ByFile& all();
    /// Good until the next call.
    const Point* find(const std::string& path, u32 line);
    /// In the place of any that is on its line.
    void set(const std::string& path, Point point);
    void toggle(const std::string& path, u32 line);
    void clear() { points_.clear(); }

private:
    Documents& documents_;
    ByFile points_;
    std::map<std::string, std::string> texts_; ///< What their lines are lines of.
    u64 revision_ = 0;
};

} // namespace clew::editor
