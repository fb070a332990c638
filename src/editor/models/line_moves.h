#pragma once

#include "core/base.h"

#include <optional>
#include <vector>

namespace clew::editor {

/// Says where each line of a text has gone in another version of it. It refers to both.
class LineMoves {
public:
    LineMoves(std::string_view before, std::string_view after);

    /// Lines count from 1. Nothing if it was deleted.
    [[nodiscard]] std::optional<u32> of(u32 line) const;

private:
    [[nodiscard]] i64 likestTo(i64 line) const;

    std::vector<std::string_view> old_;
    std::vector<std::string_view> new_;
    i64 head_ = 0; ///< How many lines are the same at the start,
    i64 tail_ = 0; ///< and at the end.
};

} // namespace clew::editor
