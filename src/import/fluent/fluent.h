// Fluent's .ftl files, as catalogues.
#pragma once

#include "content/language/catalog.h"
#include "import/fluent/syntax.h"
#include "import/game_files.h"

namespace clew::fluent {

/// All the files of one language, whose messages can refer to each other.
struct Bundle {
    Entries entries;
    Catalog catalog;
};

/// One for each language that the game has files in. Throws a Misread at the first mistake.
std::vector<Bundle> read(const GameFiles& files);

} // namespace clew::fluent
