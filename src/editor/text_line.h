#pragma once

// ImGui draws characters one by one from the left. Whatever needs more than that, or a font that it lacks, is set by
// the engine, whose glyphs are put in ImGui's atlas.

#include "editor/models/shaped_text.h"

#include <imgui.h>

namespace clew {
struct Content;
}

namespace clew::editor {

/// From now on a game's own fonts are used too, for the characters that the built-in ones lack.
void useFontsOf(const Content& content);
/// Call it before ImGui's atlas goes.
void forgetGlyphs();
/// In the current font.
bool needsShaping(std::string_view text);

/// A line in the current font. Offsets are in bytes, and places in pixels from its left end. It refers to the text.
class TextLine {
public:
    /// By default prose reads the way that its first letter does. Code always reads from the left.
    explicit TextLine(std::string_view text, bool readsFromRight = false);
    /// Broken at newlines, and to fit that width.
    static std::vector<TextLine> wrapped(std::string_view text, float room);

    float width = 0;
    bool isRightToLeft = false;

    [[nodiscard]] size_t size() const { return text_.size(); }
    [[nodiscard]] bool isShaped() const { return !parts_.empty(); }
    [[nodiscard]] float caretAt(size_t offset) const;
    [[nodiscard]] size_t offsetAt(float x) const;
    /// Where the caret goes for the right or the left arrow. Nothing at that end of the line.
    [[nodiscard]] std::optional<size_t> beside(size_t offset, bool toTheRight) const;

    // These are for the bytes from `from` up to `to`. `pen` is the top left of the whole line.
    void draw(ImDrawList& list, ImVec2 pen, ImU32 color, size_t from = 0, size_t to = ~size_t{0}) const;
    /// Fills what is behind them, from `top` down.
    void highlight(ImDrawList& list, ImVec2 pen, ImU32 color, size_t from, size_t to, float top = 0) const;

private:
    using Cell = ShapedText::Cell;
    struct Part {
        size_t begin = 0;
        size_t end = 0;
        float left = 0;
        std::shared_ptr<const ShapedText> shaped;
    };

    void addPlain(size_t end);
    void addShaped(size_t end, Direction direction);
    [[nodiscard]] size_t sizeSoFar() const { return cells_.empty() ? 0 : cells_.back().end; }
    /// Each place of the caret, with its offset.
    [[nodiscard]] std::vector<std::pair<float, size_t>> stops() const;
    void drawPlain(ImDrawList& list, ImVec2 pen, ImU32 color, size_t from, size_t to) const;

    std::string_view text_;
    std::vector<Cell> cells_;
    std::vector<Part> parts_;
};

} // namespace clew::editor
