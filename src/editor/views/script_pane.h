#pragma once

#include "editor/gui.h"
#include "editor/views/colouring.h"
#include "editor/workspace.h"

namespace clew::editor {

/// The text of one script or MWL file, with its problems beside their lines. ImGui does the typing with unseen ink, and
/// the coloured text is drawn over it.
class ScriptPane {
public:
    ScriptPane(Workspace& workspace, std::string file) : path(std::move(file)), workspace_(workspace) {}

    const std::string path;

    /// `failures` are those of the running game. False once it has been closed.
    bool show(const Diagnostics& failures);
    /// These also take the keyboard.
    void goToOffset(size_t offset) { wanted_ = offset; }
    void goToLine(u32 line, u32 column);

private:
    int update(ImGuiInputTextCallbackData& data);
    void indent(ImGuiInputTextCallbackData& data) const;
    void recolour();
    void drawLine(ImDrawList& list, ImVec2 pen, size_t line) const;
    void drawProblem(ImDrawList& list, ImVec2 corner, float left, float right, const Diagnostic& problem) const;
    [[nodiscard]] size_t offsetOf(u32 line, u32 column) const;
    /// From the top left of the text.
    [[nodiscard]] ImVec2 placeOf(size_t offset) const;

    Workspace& workspace_;
    std::string text_;     ///< As ImGui has it.
    std::string coloured_; ///< As the next two were made from.
    std::vector<Phrase> phrases_;
    std::vector<size_t> lineStarts_ = {0};
    std::optional<size_t> wanted_;
    size_t cursor_ = 0;
    bool isStale_ = false; ///< The document has changed under ImGui's own copy.
};

} // namespace clew::editor
