#pragma once

#include "editor/models/scene_model.h"
#include "editor/views/canvas.h"
#include "editor/views/inspector.h"

namespace clew::editor {

/// Draws hotspots, exits, floors and holes over a scene's picture, and moves its characters.
class SceneView {
public:
    SceneView(Workspace& workspace, const std::string& name) : workspace_(workspace), model_(workspace, name) {}

    /// Call it first in each frame, with the last Definitions that could be made. False if that has no such scene.
    bool follow(const std::shared_ptr<const adventure::Definitions>& definitions, bool isCurrent);
    void show();
    /// Gives a place in a script that was clicked.
    std::optional<Diagnostic> inspect();
    void remove();
    [[nodiscard]] const std::string& name() const { return model_.name; }

private:
    using Shape = SceneModel::Shape;
    struct Drag {
        static constexpr size_t whole = ~size_t{0};
        static constexpr size_t walkTo = whole - 1;
        size_t corner = whole;
        Vec2 from;
        Shape before;
        std::optional<Diagnostic> whyFixed;
    };

    Shape* selected() { return selected_ && *selected_ < model_.shapes.size() ? &model_.shapes[*selected_] : nullptr; }
    [[nodiscard]] Vec2 pointer() const { return snapped(canvas_.pointer(), 1); }
    void paint();
    void paintCharacter(Painter& painter, const Shape& shape) const;
    void drawShapes();
    void press();
    void startDrag(size_t corner);
    void drag();
    void addCorner();
    void sketch();
    void finishSketch(std::vector<Vec2> corners);
    void write(const Shape& shape);

    Workspace& workspace_;
    SceneModel model_;
    u64 generation_ = 0;
    std::shared_ptr<const adventure::Definitions> definitions_;
    Picture picture_;
    Canvas canvas_;
    Inspector inspector_;
    std::optional<size_t> selected_;
    std::optional<Address> written_; ///< It is selected once it has been imported.
    std::optional<Drag> drag_;
    std::optional<Diagnostic> refusal_;                  ///< Why the selected shape was not changed.
    std::optional<std::pair<size_t, Diagnostic>> place_; ///< Of the shape that was inspected last.
    std::optional<Shape::Sort> drawing_;
    std::vector<Vec2> sketch_;
};

} // namespace clew::editor
