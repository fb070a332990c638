#include "editor/views/scene_view.h"

#include "kits/adventure/definitions/outlines.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/view/draw.h"

namespace clew::editor {
namespace {

constexpr std::array shapeInks = {
    ink::warning, IM_COL32(120, 180, 255, 255), ink::accent, ink::error, IM_COL32(200, 150, 255, 255)};

} // namespace

bool SceneView::follow(const std::shared_ptr<const adventure::Definitions>& definitions, bool isCurrent) {
    const auto* scene = definitions ? definitions->find<adventure::Scene>(name()) : nullptr;
    if (!scene || std::exchange(generation_, workspace_.generation) == workspace_.generation) return scene != nullptr;
    if (!std::exchange(definitions_, definitions)) {
        const Vec2 size = adventure::sizeOf(*workspace_.shown, *definitions, *scene);
        canvas_.fit({0, 0, size.x, size.y});
    }
    if (!written_ && selected()) written_ = selected()->address;
    model_.follow(isCurrent ? definitions.get() : nullptr);
    drag_.reset();
    place_.reset();
    if (const std::optional<Address> address = std::exchange(written_, {}))
        selected_ = std::ranges::find(model_.shapes, address, &Shape::address) - model_.shapes.begin();
    return true;
}

void SceneView::write(const Shape& shape) {
    workspace_.documents.endRun();
    if (!shape.isChangedInScript())
        written_ = model_.write(shape, "outline");
    else if ((refusal_ = model_.rewrite(shape)))
        generation_ = 0; // The next frame has it as it was.
}

void SceneView::remove() {
    if (selected() && selected()->address) {
        workspace_.remove(*selected()->address, {});
        selected_.reset();
    } else if (selected()) {
        refusal_ = model_.placeOf(*selected());
        refusal_->message = fmt::format(
            "This {} is in a script, and is deleted there.", Shape::names[selected()->sort]);
    }
}

void SceneView::paintCharacter(Painter& painter, const Shape& shape) const {
    const Content& content = workspace_.shown->content;
    const auto* character = definitions_->find<adventure::Character>(shape.name);
    if (!character) return;
    adventure::Actor actor;
    adventure::turn(actor, shape.facing.value_or(adventure::Heading::Right));
    const Rect box = boxAround(shape.corners);
    if (!content.find(AssetKind::Image, character->image))
        return adventure::drawFigure(painter, *character, box, actor.looksLeft, 0);
    const adventure::Posture posture = adventure::postureOf(content, *character, actor, "idle");
    const std::span<const Region> frames = painter.atlas.frames(character->image);
    painter.picture(frames[std::min<size_t>(posture.clip ? posture.clip->frameAt(0) : 0, frames.size() - 1)], box,
        colors::white, false, posture.mirrored, false);
}

void SceneView::paint() {
    const auto& scene = definitions_->get<adventure::Scene>(name());
    const Game& game = *workspace_.shown;
    picture_.show(workspace_.shown, canvas_.area, {canvas_.area.w, canvas_.area.h}, [&](Painter& painter) {
        painter.list.background = std::bit_cast<Color>(ink::well);
        painter.brush = {.transform = Transform{.origin = {-canvas_.area.x, -canvas_.area.y}} * canvas_.toWindow(),
            .pass = {.linear = canvas_.scale < 1}};
        const Vec2 size = adventure::sizeOf(game, *definitions_, scene);
        painter.rectangle({0, 0, size.x, size.y}, Color::rgb(0x343A4A));
        // One with parallax slides across the whole scene, so here it is stretched across it.
        const auto drawLayers = [&](bool inFront) {
            std::vector<adventure::Backdrop> layers = scene.layers;
            std::ranges::stable_sort(layers, {}, &adventure::Backdrop::depth);
            for (const adventure::Backdrop& layer : layers) {
                const Asset* image = game.content.find(AssetKind::Image, layer.image);
                if (image && (layer.depth > 0) == inFront)
                    painter.picture(painter.atlas.frames(layer.image)[0],
                        {0, 0, layer.parallax == 1 ? image->frames[0].w : size.x, image->frames[0].h});
            }
        };
        drawLayers(false);
        // By depth, and then from the back.
        std::multimap<std::pair<double, double>, std::function<void()>> pieces;
        for (const adventure::Prop& prop : scene.props) {
            const Rect box = adventure::boxOf(game.content, prop);
            pieces.emplace(std::pair(prop.depth, prop.baseline.value_or(box.bottom())), [&, box] {
                const std::span<const Region> frames = painter.atlas.frames(prop.image);
                painter.picture(frames[std::min<size_t>(prop.frame, frames.size() - 1)], box);
            });
        }
        for (const Shape& shape : model_.shapes) {
            if (shape.sort == Shape::Character)
                pieces.emplace(std::pair(0.0, shape.feet.y), [&] { paintCharacter(painter, shape); });
        }
        for (const auto& [order, draw] : pieces) draw();
        drawLayers(true);
    });
}

void SceneView::drawShapes() {
    for (const Shape& shape : model_.shapes) {
        const bool isSelected = &shape == selected();
        const bool isPointed = canvas_.isHovered && shape.contains(canvas_.pointer());
        const ImU32 color = shapeInks[shape.sort];
        if (shape.sort != Shape::Character || isSelected || isPointed)
            canvas_.outline(shape.corners, color, isSelected ? 3 : 1.5F);
        if (shape.corners.empty() || (!isSelected && !isPointed)) continue;
        const Rect box = boxAround(shape.corners);
        if (shape.sort != Shape::Floor && shape.sort != Shape::Hole)
            canvas_.label({box.x, box.y - em(1.3) / canvas_.scale}, shape.name.empty() ? "back" : shape.name, color);
    }
    if (const Shape* shape = selected(); shape && shape->sort != Shape::Character) {
        for (const Vec2 corner : shape->corners) canvas_.handle(corner, shapeInks[shape->sort]);
        if (shape->walkTo) {
            canvas_.outline(std::array{boxAround(shape->corners).centre(), *shape->walkTo}, ink::text, 1, false);
            canvas_.handle(*shape->walkTo, ink::text);
        }
    }
    if (sketch_.empty()) return;
    std::vector<Vec2> corners = sketch_;
    corners.push_back(pointer());
    if (sketch_.size() == 1 && canvas_.isHeld) corners = adventure::Area::box(boxAround(corners)).corners;
    canvas_.outline(corners, shapeInks[*drawing_]);
    canvas_.handle(sketch_[0], shapeInks[*drawing_]);
}

void SceneView::finishSketch(std::vector<Vec2> corners) {
    Shape shape{*drawing_, "", std::move(corners)};
    const auto isTaken = [&] { return std::ranges::count(model_.shapes, shape.name, &Shape::name) > 0; };
    for (int i = 1; shape.sort == Shape::Hotspot && (i == 1 || isTaken()); ++i)
        shape.name = fmt::format("hotspot{}", i);
    for (const adventure::Scene& other : definitions_->scenes) {
        if (shape.sort == Shape::Exit && other.name != name() && (shape.name.empty() || isTaken()))
            shape.name = other.name;
    }
    write(shape);
    sketch_.clear();
    drawing_.reset();
}

void SceneView::sketch() {
    const bool closes = (keysAreFree() && pressed(ImGuiKey_Enter)) ||
                        (canvas_.wasPressed && !sketch_.empty() &&
                            (canvas_.isPointerAt(sketch_[0]) || canvas_.isPointerAt(sketch_.back())));
    if (closes && sketch_.size() >= 3) return finishSketch(sketch_);
    if (canvas_.wasPressed && !closes) sketch_.push_back(pointer());
    if (sketch_.size() != 1 || !ImGui::IsMouseReleased(0) || canvas_.isPointerAt(sketch_[0])) return;
    if (const Rect box = boxAround(std::array{sketch_[0], pointer()}); box.w > 0 && box.h > 0)
        finishSketch(adventure::Area::box(box).corners);
}

void SceneView::addCorner() {
    Shape& shape = *selected();
    const auto detour = [&](size_t i) {
        const Vec2 a = shape.corners[i], b = shape.corners[(i + 1) % shape.corners.size()];
        return (pointer() - a).length() + (pointer() - b).length() - (a - b).length();
    };
    size_t nearest = 0;
    for (size_t i = 1; i < shape.corners.size(); ++i) nearest = detour(i) < detour(nearest) ? i : nearest;
    shape.corners.insert(shape.corners.begin() + nearest + 1, pointer());
    write(shape);
}

void SceneView::startDrag(size_t corner) { drag_ = {corner, pointer(), *selected(), model_.whyFixed(*selected())}; }

void SceneView::press() {
    refusal_.reset();
    if (Shape* shape = selected(); shape && shape->sort != Shape::Character && !shape->corners.empty()) {
        const ImGuiIO& io = ImGui::GetIO();
        const auto corner = std::ranges::find_if(shape->corners, [&](Vec2 each) { return canvas_.isPointerAt(each); });
        if (io.KeyCtrl && corner == shape->corners.end()) return addCorner();
        if (io.KeyCtrl && shape->corners.size() > 3) {
            shape->corners.erase(corner);
            return write(*shape);
        }
        if (io.KeyShift && shape->sort < Shape::Floor) {
            shape->walkTo = pointer();
            return write(*shape);
        }
        if (shape->walkTo && canvas_.isPointerAt(*shape->walkTo)) return startDrag(Drag::walkTo);
        if (corner != shape->corners.end()) return startDrag(corner - shape->corners.begin());
    }
    // Of several, the smallest is the one that could not be reached elsewhere.
    const auto sizeOf = [](const Shape& shape) { return boxAround(shape.corners).w * boxAround(shape.corners).h; };
    selected_.reset();
    for (size_t i = 0; i < model_.shapes.size(); ++i) {
        if (model_.shapes[i].contains(canvas_.pointer()) &&
            (!selected_ || sizeOf(model_.shapes[i]) < sizeOf(*selected())))
            selected_ = i;
    }
    if (selected()) startDrag(Drag::whole);
}

void SceneView::drag() {
    Shape& shape = *selected();
    if (!canvas_.isHeld) {
        const Shape before = std::exchange(drag_, {})->before;
        if (shape.corners != before.corners || shape.walkTo != before.walkTo) write(shape);
        return;
    }
    if (!ImGui::IsMouseDragging(0, 3)) return;
    const auto& [corner, from, before, whyFixed] = *drag_;
    if ((refusal_ = whyFixed)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_NotAllowed);
        return;
    }
    shape = before;
    if (corner == Drag::walkTo) {
        shape.walkTo = pointer();
    } else if (corner == Drag::whole) {
        for (Vec2& each : shape.corners) each = each + pointer() - from;
        shape.feet = shape.feet + pointer() - from;
    } else if (before.isBox()) {
        shape.corners =
            adventure::Area::box(boxAround(std::array{before.corners[(corner + 2) % 4], pointer()})).corners;
    } else {
        shape.corners[corner] = pointer();
    }
}

void SceneView::show() {
    const bool takesKeys = keysAreFree() && !drag_;
    if (toggle("Select", !drawing_) || (takesKeys && pressed(ImGuiKey_Escape))) {
        drawing_.reset();
        sketch_.clear();
    }
    for (u8 sort = 0; sort < Shape::Character; ++sort) {
        ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Text, shapeInks[sort]);
        if (toggle(Shape::names[sort], drawing_ == sort) || (takesKeys && pressed(ImGuiKey_1 + sort))) {
            drawing_ = static_cast<Shape::Sort>(sort);
            selected_.reset();
        }
        ImGui::PopStyleColor();
        tip(fmt::format("Key: {}", sort + 1));
    }
    canvas_.begin();
    if (drawing_)
        sketch();
    else if (canvas_.wasPressed)
        press();
    else if (drag_)
        drag();
    if (takesKeys && (pressed(ImGuiKey_Delete) || pressed(ImGuiKey_Backspace))) remove();
    paint();
    drawShapes();
    if (refusal_ && selected() && canvas_.isHovered)
        showTip(fmt::format("{} See {}:{}.", refusal_->message, refusal_->file, refusal_->line), ink::warning);
    canvas_.end(drawing_ ? "Drag a box, or click each corner and then the first again."
                : selected() && selected()->sort == Shape::Character ? "Drag it to where it stands."
                : selected() ? "Ctrl+click adds or takes away a corner. Shift+click sets where the player walks to."
                             : "The right button pans, and the wheel zooms.");
}

std::optional<Diagnostic> SceneView::inspect() {
    std::optional<Diagnostic> clicked;
    const Shape* shape = selected();
    heading(shape ? Shape::names[shape->sort] : name());
    if (shape && shape->address) {
        const Type& type = shape->sort == Shape::Hotspot ? adventure::DrawnHotspot::describe()
                           : shape->sort == Shape::Exit  ? adventure::DrawnExit::describe()
                                                         : adventure::DrawnPatch::describe();
        writeWrapped(type.doc);
        ImGui::PushID(static_cast<int>(shape->address->path.back()));
        inspector_.show(workspace_, {&*shape->address, 1}, propertiesOf(type));
        ImGui::PopID();
    } else if (shape) {
        if (!place_ || place_->first != selected_) place_.emplace(*selected_, model_.placeOf(*shape));
        const Diagnostic& place = refusal_ ? *refusal_ : place_->second;
        if (refusal_)
            writeWrapped(refusal_->message, ink::warning);
        else
            writeWrapped(shape->isChangedInScript() ? "It is in a script. Moving it changes its numbers there."
                                                    : "It is in a script. Moving it draws one in its place.");
        if (shape->isShared) writeWrapped("Every scene that does not give its own has this one.");
        if (placeLink(place)) clicked = place;
    }
    ImGui::Separator();
    for (size_t i = 0; i < model_.shapes.size(); ++i) {
        const Shape& each = model_.shapes[i];
        ImGui::PushID(static_cast<int>(i));
        if (row(fmt::format("{} {}{}", Shape::names[each.sort], each.name, each.address ? "  (drawn)" : ""),
                selected_ == i, shapeInks[each.sort])) {
            selected_ = i;
            refusal_.reset();
        }
        ImGui::PopID();
    }
    return clicked;
}

} // namespace clew::editor
