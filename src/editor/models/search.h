#pragma once

#include "core/base.h"

#include <vector>

namespace clew::editor {

/// What to find in a file's text.
struct Search {
    struct Match {
        size_t begin = 0;
        size_t end = 0;
        bool operator==(const Match&) const = default;
    };

    std::string wanted;
    bool matchesCase = false;
    bool isWholeWord = false;

    /// In order, and none overlapping another.
    [[nodiscard]] std::vector<Match> matchesIn(std::string_view text) const;
    bool operator==(const Search&) const = default;
};

std::string withReplaced(std::string_view text, std::span<const Search::Match> matches, std::string_view replacement);

} // namespace clew::editor
