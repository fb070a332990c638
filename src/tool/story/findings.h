// What the tool can tell of a game's story by reading its .yarn files again.
#pragma once

#include "solver/report.h"
#include "tool/analysis/texts.h"

namespace clew {

/// Its lines, its options and the names of its speakers.
void findTextsInStory(const Content& content, std::vector<FoundText>& found);
/// Warns of each command and function that no script so much as names.
void checkStoryNames(const Content& content, Diagnostics& warnings);

// solving.cpp
/// The endings that a whole search came to, and the lines that it never did, as lines for its report.
std::vector<std::string> storyFindings(const Content& content, const std::set<std::string, std::less<>>& reached);
/// Its nodes, each after one that leads to it.
std::vector<solver::Puzzle> graphOfStory(const Content& content, const std::set<std::string, std::less<>>& reached);

} // namespace clew
