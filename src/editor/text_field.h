#pragma once

// A field for text in any script. ImGui does the typing with unseen ink; the text, the selection and the caret are
// drawn here, and the pointer and the arrows go by what is drawn.

#include "editor/gui.h"
#include "editor/text_line.h"

namespace clew::editor {

/// The part of a field that is in sight.
struct ShownText {
    struct Row {
        size_t number = 0; ///< From 0.
        size_t begin = 0;  ///< Its offset in the whole text.
        ImVec2 pen;
        TextLine line;
    };
    ImDrawList& list;
    ImVec2 topLeft;
    ImVec2 bottomRight;
    std::vector<Row> rows;
};

struct FieldOptions {
    ImGuiInputTextFlags flags = 0;
    std::optional<ImVec2> size; ///< With one it has several lines.
    const char* hint = nullptr;
    bool isRightToLeft = false;
    /// An offset to scroll to, if it is out of sight.
    std::optional<size_t> reveal;
    /// It is called in each frame in which the field has the keyboard.
    std::function<void(ImGuiInputTextCallbackData&)> update;
    /// In place of drawing the text in one colour.
    std::function<void(const ShownText&)> draw;
};

/// As ImGui::InputText, whose label must begin with ##.
bool editText(const char* label, std::string& text, const FieldOptions& options = {});

} // namespace clew::editor
