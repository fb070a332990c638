// gettext's .po and .pot files.
#pragma once

#include "content/language/catalog.h"
#include "core/source.h"

namespace clew::po {

struct Entry {
    std::vector<std::string> comments; ///< Whole lines, each with its #.
    std::string context;
    std::string source;
    std::string plural;
    std::vector<std::string> forms;
    bool obsolete = false;
    std::vector<std::string> closingComments; ///< Of the last entry: those that end the file.
    u32 line = 0;

    [[nodiscard]] std::string key() const { return Catalog::keyOf(context, source); }
    /// A tool has guessed it, and no translator has agreed.
    [[nodiscard]] bool isFuzzy() const;
    [[nodiscard]] bool isTranslated(const PluralRule& rule) const;
};

/// These two throw a Misread at the mistake. The header is the entry with no source.
std::vector<Entry> read(const Source& source);
/// Its language is the header's, or else the file's name.
Catalog compile(const std::string& path, const std::vector<Entry>& entries);
/// Of a new catalogue or, with no language, a template.
Entry headerFor(std::string_view game, std::string_view language);
std::string write(const std::vector<Entry>& entries);

} // namespace clew::po
