#pragma once

#include "editor/workspace.h"
#include "import/po.h"
#include "text/text.h"

namespace clew::editor {

/// A game's texts, and their wordings in each of its .po files.
class CatalogFiles {
public:
    struct Language {
        std::string tag;
        std::string file;
        u32 pluralForms = 2;
        std::map<std::string, po::Entry> entries; ///< By key.
    };
    struct Row {
        Text text;
        std::string where;

        [[nodiscard]] std::string key() const { return Catalog::keyOf(text.context, text.source); }
    };

    explicit CatalogFiles(Workspace& workspace) : workspace_(workspace) {}

    std::vector<Language> languages;
    std::vector<Row> rows;

    /// Brings those two up to date. It moves them, but keeps their order while only wordings change.
    void follow();
    /// One for each plural form, which is empty until it is translated.
    [[nodiscard]] static std::vector<std::string> formsOf(const Row& row, const Language& language);
    /// Whether the script has its translation beside it, which no catalogue can replace.
    [[nodiscard]] static bool isInPlace(const Row& row, const Language& language);
    /// The words that the others are translations of. A semantic message's are in the game's own catalogue.
    [[nodiscard]] std::string baseOf(const Row& row) const;
    /// What is wrong with a wording's placeholders or its sound cues, or nothing.
    [[nodiscard]] std::string faultIn(const Row& row, const Language& language, size_t form) const;

    /// It changes only that entry's lines.
    void translate(const Row& row, const Language& language, size_t form, const std::string& words);
    /// Refuses what is no language's tag, or one that it has.
    void addLanguage(const std::string& typed);

private:
    Workspace& workspace_;
    u64 revision_ = 0;
    u64 generation_ = 0;
};

} // namespace clew::editor
