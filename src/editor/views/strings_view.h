#pragma once

#include "desktop/speakers.h"
#include "editor/models/catalog_files.h"
#include "editor/views/canvas.h"

namespace clew::editor {

/// The string editor: every text with its languages side by side, and one of them as the player will see and hear it.
class StringsView {
public:
    explicit StringsView(Workspace& workspace) : workspace_(workspace), catalogs_(workspace) {}

    void show();
    [[nodiscard]] bool isAnimated() const { return revealed_.has_value(); }
    void inspect();

private:
    using Row = CatalogFiles::Row;
    using Language = CatalogFiles::Language;

    void showToolbar();
    void showTable(float height);
    void showCell(size_t position, size_t column);
    void showWordings(const Row& row);
    void showPreview(const Row& row);
    [[nodiscard]] bool isListed(const Row& row) const;
    /// The wording that is being looked at, with the sample values in it.
    Words sampleOf(const Row& row);
    void sound(const std::string& name);

    Workspace& workspace_;
    CatalogFiles catalogs_;
    Picture picture_;
    std::string filter_;
    std::string newLanguage_;
    std::string error_;
    bool listsOnlyFaults_ = false;
    size_t row_ = 0;
    size_t column_ = 0; ///< 0 is the source, and then come the languages.
    size_t form_ = 0;
    bool wantsKeyboard_ = false;
    std::map<std::string, std::string> samples_;
    std::optional<double> revealed_; ///< In graphemes, while it is being played.
    std::optional<World> listener_;  ///< For the speakers, which need one to follow.
    std::optional<SystemSpeakers> speakers_;
};

} // namespace clew::editor
