#pragma once

#include "editor/gui.h"
#include "player/service.h"

#include <deque>

namespace clew::editor {

/// What the running game has printed and failed with, and the line that the author types to it.
class Log final : public Service {
public:
    void tick(const World& world, const Requests& requests, Input& next) override;
    void add(std::string text, ImU32 color, std::optional<Diagnostic> place = {});
    /// Runs it, and adds why if it is refused.
    void attempt(const std::function<void()>& deed);
    void clear() {
        lines_.clear();
        failures.clear();
    }

    struct Wishes {
        std::optional<Diagnostic> place; ///< It was clicked.
        std::optional<std::string> line; ///< It was entered.
    };
    Wishes show(bool isPlaying);
    /// Without the line to type in. Gives a place that was clicked.
    std::optional<Diagnostic> showLines(float height);
    [[nodiscard]] bool isEmpty() const { return lines_.empty(); }
    void takeKeyboard() { wantsKeyboard_ = true; }

    Diagnostics failures; ///< Why the last edits could not be taken.

private:
    struct Line {
        std::string text;
        ImU32 color = ink::text;
        std::optional<Diagnostic> place;
    };
    void recall(ImGuiInputTextCallbackData& data);

    std::deque<Line> lines_;
    std::string typed_;
    std::vector<std::string> history_;
    size_t recalled_ = 0;
    bool hasGrown_ = false;
    bool wantsKeyboard_ = false;
};

/// "main.luau:3: …"
std::string oneLineOf(const Diagnostic& problem);

} // namespace clew::editor
