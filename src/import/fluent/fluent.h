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

/// One for each language that the game has files in. An entry with a mistake is left out, as Fluent specifies.
std::vector<Bundle> read(const GameFiles& files, Diagnostics& skipped);

} // namespace clew::fluent
