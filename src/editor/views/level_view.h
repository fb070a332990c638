#pragma once

#include "editor/models/level_model.h"
#include "editor/views/canvas.h"

namespace clew::editor {

/// Places, moves and resizes a level's things.
class LevelView {
public:
    LevelView(Workspace& workspace, size_t index) : workspace_(workspace), index_(index) {}

    /// Call it first in each frame. False if the game no longer has such a level.
    bool follow();
    void show();
    void inspect();

    void duplicate();
    void remove();
    void selectCamera() {
        selected_.clear();
        showsCamera_ = true;
    }
    void selectLevel() {
        selected_.clear();
        showsCamera_ = false;
    }
    [[nodiscard]] bool hasSelection() const { return !selected_.empty(); }
    [[nodiscard]] size_t index() const { return index_; }
    [[nodiscard]] const std::optional<Address>& address() const { return model_->address; }

private:
    using Piece = LevelModel::Piece;
    struct Drag {
        enum class Sort : u8 { Move, Resize, Select, Place };
        Sort sort = Sort::Move;
        Vec2 from;
        Vec2 side; ///< Of the handle: -1, 0 or 1 along each of the thing's axes.
        std::vector<std::pair<Piece, Thing>> before;
    };

    void showToolbar();
    void paint();
    void drawMarks();
    void fit();
    void takeKeys();
    void press();
    void drag();
    void release();
    void move(Vec2 by);
    void resize(Vec2 to);
    void writeChanges(std::span<const std::pair<Piece, Thing>> before, std::string_view run);
    void inspectCamera();
    std::vector<std::pair<Piece, Thing>> selection();
    std::vector<std::pair<Vec2, Vec2>> handles();
    [[nodiscard]] Rect draggedBox() const;
    [[nodiscard]] double step() const { return ImGui::GetIO().KeyAlt ? 0 : snap_; }

    Workspace& workspace_;
    size_t index_;
    u64 generation_ = 0;
    std::optional<LevelModel> model_;
    Picture picture_;
    Canvas canvas_;
    Inspector inspector_;
    std::vector<Address> selected_;
    std::optional<Drag> drag_;
    std::string placing_; ///< A kind, or nothing while selecting.
    double snap_ = 0.5;
    bool showsCamera_ = false;
};

} // namespace clew::editor
