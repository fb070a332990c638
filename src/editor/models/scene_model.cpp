#include "editor/models/scene_model.h"

#include "core/describe/notation.h"
#include "editor/views/canvas.h"
#include "kits/adventure/adventure.h"
#include "kits/adventure/definitions/outlines.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/state.h"

#include <fmt/ranges.h>

namespace clew::editor {
namespace {

using AreaShape = SceneModel::Shape;

std::string pointText(Vec2 point) { return fmt::format("{}, {}", numberText(point.x), numberText(point.y)); }

std::string areaText(const AreaShape& shape) {
    const Rect box = boxAround(shape.corners);
    std::vector<std::string> points;
    for (const Vec2 point : shape.isBox() ? std::vector<Vec2>{{box.x, box.y}, {box.w, box.h}} : shape.corners)
        points.push_back(pointText(point));
    return fmt::format("{}", fmt::join(points, shape.isBox() ? ", " : ",  "));
}

} // namespace

std::shared_ptr<const adventure::Definitions> definitionsOf(const std::shared_ptr<const Game>& game) {
    if (!game || std::ranges::count(game->kits, &adventure::kit()) == 0) return nullptr;
    World world(game, {});
    step(world, {});
    const auto& state = world.play.kit<adventure::Adventure>();
    return state.checked ? std::make_shared<adventure::Definitions>(*state.definitions) : nullptr;
}

bool AreaShape::isBox() const { return std::ranges::equal(corners, cornersOf(boxAround(corners))); }

bool AreaShape::contains(Vec2 point) const {
    bool isInside = false;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i], b = corners[(i + 1) % corners.size()];
        isInside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return isInside;
}

std::vector<AreaShape> SceneModel::readDrawn() {
    for (const Tag& tag : workspace_.tags) {
        if (tag.name == "outlines" && tag["scene"] == name) file_ = tag.place.file;
    }
    address_.reset();
    const std::vector<WrittenTag>& outermost = workspace_.written(file_).children;
    const auto found = std::ranges::find_if(
        outermost, [&](const WrittenTag& tag) { return tag.name == "outlines" && tag["scene"] == name; });
    if (found == outermost.end()) return {};
    address_ = Address{file_}.child(found - outermost.begin());

    std::vector<Shape> drawn;
    for (const WrittenTag& tag : found->children) {
        const auto* sort = std::ranges::find(Shape::tagNames, tag.name);
        if (sort == Shape::tagNames.end()) continue;
        Shape& shape = drawn.emplace_back(Shape{static_cast<Shape::Sort>(sort - Shape::tagNames.begin()),
            tag["name"] + tag["to"], {}, {}, address_->child(&tag - found->children.data())});
        errorOf([&] {
            std::vector<double> numbers;
            parseNotation(typeOf<std::vector<double>>(), &numbers, tag["area"]);
            shape.corners = adventure::areaFrom(numbers).corners;
            if (tag.find("walkTo")) parseNotation(typeOf<std::optional<Vec2>>(), &shape.walkTo, tag["walkTo"]);
        });
    }
    return drawn;
}

void SceneModel::findScripted(const adventure::Definitions& definitions, std::span<const Shape> drawn) {
    const Game& game = *workspace_.game;
    const auto& scene = definitions.get<adventure::Scene>(name);
    scripted_.clear();
    for (const adventure::Hotspot& hotspot : scene.hotspots) {
        Shape shape{Shape::Hotspot, hotspot.name, hotspot.area.corners, hotspot.walkTo};
        if (const adventure::Exit* exit = hotspot.exit ? &scene.exits[*hotspot.exit] : nullptr)
            shape = {
                Shape::Exit, exit->to.name, adventure::areaOf(game, definitions, scene, *exit).corners, exit->walkTo};
        if (const auto prop = std::ranges::find(scene.props, hotspot.name, &adventure::Prop::name);
            shape.corners.empty() && prop != scene.props.end())
            shape.corners = adventure::Area::box(adventure::boxOf(game.content, *prop)).corners;
        scripted_.push_back(std::move(shape));
    }
    for (const Shape::Sort sort : {Shape::Floor, Shape::Hole}) {
        const std::vector<adventure::Patch>& all = sort == Shape::Hole ? scene.holes
                                                   : scene.floors      ? *scene.floors
                                                                       : definitions.setup.floors;
        for (ptrdiff_t i = 0; i < std::ssize(all) - std::ranges::count(drawn, sort, &Shape::sort); ++i)
            scripted_.push_back({sort, "", all[i].area.corners});
    }
}

void SceneModel::follow(const adventure::Definitions* definitions) {
    std::vector<Shape> drawn = readDrawn();
    if (definitions && definitions->find<adventure::Scene>(name)) findScripted(*definitions, drawn);
    // Each that was drawn takes its counterpart's place in the list too, so a selection outlives the change.
    shapes = scripted_;
    for (Shape& shape : drawn) {
        const auto same = std::ranges::find_if(shapes, [&](const Shape& each) {
            return !each.address && each.sort == shape.sort && each.sort < Shape::Floor && each.name == shape.name;
        });
        if (same != shapes.end() && !shape.walkTo) shape.walkTo = same->walkTo;
        (same == shapes.end() ? shapes.emplace_back() : *same) = std::move(shape);
    }
}

Address SceneModel::write(const Shape& shape, std::string_view run) {
    if (!address_) {
        if (!workspace_.documents.exists(file_))
            workspace_.documents.edit(
                file_, "# The areas that were drawn in `clew edit`. They take the place of the scripts' own.\n", run);
        address_ = workspace_.add({file_}, "outlines", {{"scene", name}}, run);
    }
    Attributes naming;
    if (!shape.name.empty()) naming.emplace_back(shape.sort == Shape::Exit ? "to" : "name", shape.name);
    Address address = shape.address ? *shape.address
                                    : workspace_.add(*address_, Shape::tagNames[shape.sort], naming, run);
    workspace_.set(address, "area", areaText(shape), run);
    if (shape.walkTo) workspace_.set(address, "walkTo", pointText(*shape.walkTo), run);
    return address;
}

} // namespace clew::editor
