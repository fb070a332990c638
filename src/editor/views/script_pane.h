#pragma once

#include "editor/text_field.h"
#include "editor/views/colouring.h"
#include "editor/views/find_bar.h"
#include "editor/workspace.h"

namespace clew::editor {

/// The text of one script or MWL file, in colour, with its problems beside their lines and its breakpoints in the
/// gutter.
class ScriptPane {
public:
    ScriptPane(Workspace& workspace, FindBar& findBar, std::string file)
        : path(std::move(file)), workspace_(workspace), find_(findBar) {}

    const std::string path;

    /// What the running game has to show in the text.
    struct Marks {
        Diagnostics failures;
        std::map<u32, std::string> troubles; ///< Why a line's breakpoint does nothing.
        u32 stoppedLine = 0;
        bool isCaller = false; ///< That line is of a frame that called the one that stopped.
        /// What to say of a name or a path that the pointer is on, or nothing.
        std::function<std::string(std::string_view)> valueOf;
    };
    /// False once it has been closed.
    bool show(const Marks& marks);
    /// These also take the keyboard.
    void goToOffset(size_t offset) { wanted_ = {offset, offset}; }
    void goToLine(u32 line, u32 column) { goToOffset(offsetOf(line, column)); }
    /// Only scrolls there.
    void reveal(u32 line) { revealed_ = offsetOf(line, 1); }

    void find(bool replaces);
    [[nodiscard]] bool hasKeyboard() const { return hadKeyboard_; }
    [[nodiscard]] bool takesBreakpoints() const;
    /// On the caret's line.
    void toggleBreakpoint();

private:
    void update(ImGuiInputTextCallbackData& data);
    void indent(ImGuiInputTextCallbackData& data) const;
    void recolour();
    void draw(const ShownText& shown, const Marks& marks);
    void drawRow(ImDrawList& list, const ShownText::Row& row) const;
    void drawProblem(const ShownText& shown, const ShownText::Row& row, const Diagnostic& problem) const;
    void drawGutter(const ShownText& shown, const Marks& marks);
    void showBreakpointMenu();
    void notePointedName(const ShownText& shown);
    void showTips(const Marks& marks);
    [[nodiscard]] size_t offsetOf(u32 line, u32 column) const;

    Workspace& workspace_;
    FindBar& find_;
    std::string text_;     ///< As ImGui has it.
    std::string coloured_; ///< As the phrases were made from.
    std::vector<Phrase> phrases_;
    std::optional<Search::Match> wanted_;
    std::optional<size_t> revealed_;
    Search::Match selection_;
    size_t cursor_ = 0;
    u32 pointedLine_ = 0; ///< In the gutter.
    std::string pointedName_;
    Breakpoints::Point edited_;
    bool hadKeyboard_ = false;
    bool isStale_ = false; ///< The document has changed under ImGui's own copy.
};

} // namespace clew::editor
