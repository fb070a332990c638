#include "editor/models/scene_model.h"

#include "core/describe/notation.h"
#include "core/maths/shape.h"
#include "editor/models/area_literal.h"
#include "editor/views/canvas.h"
#include "kits/adventure/adventure.h"
#include "kits/adventure/definitions/outlines.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/travel.h"
#include "kits/adventure/state.h"

#include <fmt/ranges.h>

namespace clew::editor {
namespace {

using AreaShape = SceneModel::Shape;

/// Each costs an import and a start of the game.
constexpr size_t rewritesTried = 6;

std::string pointText(Vec2 point) { return fmt::format("{}, {}", numberText(point.x), numberText(point.y)); }

std::string areaText(const AreaShape& shape) {
    const Rect box = boxAround(shape.corners);
    std::vector<std::string> points;
    for (const Vec2 point : shape.isBox() ? std::vector<Vec2>{{box.x, box.y}, {box.w, box.h}} : shape.corners)
        points.push_back(pointText(point));
    return fmt::format("{}", fmt::join(points, shape.isBox() ? ", " : ",  "));
}

/// Those whom the scene places, and the player where they are when the game is played from it.
void addCast(std::vector<AreaShape>& shapes, const adventure::Definitions& definitions, const adventure::Scene& scene) {
    const auto add = [&](const adventure::Role& role, const adventure::Origin& origin, bool isShared) {
        const auto& character = definitions.get<adventure::Character>(role.character.name);
        const Vec2 size = Vec2{character.w, character.h} * scene.perspective.scaleAt(role.at.y);
        if (!character.bodiless)
            shapes.push_back({.sort = AreaShape::Character,
                .name = character.name,
                .corners = adventure::Area::box(role.at.x - size.x / 2, role.at.y - size.y, size.x, size.y).corners,
                .feet = role.at,
                .facing = role.facing,
                .origin = origin,
                .isShared = isShared});
    };
    bool lacksPlayer = definitions.setup.player && !(scene.actors && scene.actors->empty());
    for (const adventure::Role& role : scene.actors.value_or(std::vector<adventure::Role>())) {
        add(role, scene.origin, false);
        lacksPlayer &= role.character != definitions.setup.player;
    }
    if (!lacksPlayer) return;
    const auto& player = definitions.get<adventure::Character>(definitions.setup.player.name);
    add({definitions.setup.player, player.start}, player.origin, true);
}

} // namespace

struct SceneModel::Written {
    Diagnostic place;
    AreaLiteral literal;
};

std::shared_ptr<const adventure::Definitions> definitionsOf(const std::shared_ptr<const Game>& game) {
    if (!game || std::ranges::count(game->kits, &adventure::kit()) == 0) return nullptr;
    World world(game, {});
    step(world, {});
    const auto& state = world.play.kit<adventure::Adventure>();
    return state.checked ? std::make_shared<adventure::Definitions>(*state.definitions) : nullptr;
}

bool AreaShape::isBox() const { return std::ranges::equal(corners, cornersOf(boxAround(corners))); }

bool AreaShape::contains(Vec2 point) const { return polygonHolds(corners, point); }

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
        const auto* sort = std::ranges::find(Shape::names, tag.name);
        if (sort - Shape::names.begin() >= Shape::Character) continue;
        Shape& shape = drawn.emplace_back(Shape{static_cast<Shape::Sort>(sort - Shape::names.begin()),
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

std::vector<AreaShape> SceneModel::scriptedIn(const adventure::Definitions& definitions) const {
    const Game& game = *workspace_.game;
    const auto& scene = definitions.get<adventure::Scene>(name);
    std::vector<Shape> scripted;
    for (const adventure::Hotspot& hotspot : scene.hotspots) {
        Shape shape{Shape::Hotspot, hotspot.name, hotspot.area.corners, hotspot.walkTo};
        if (const adventure::Exit* exit = hotspot.exit ? &scene.exits[*hotspot.exit] : nullptr)
            shape = {
                Shape::Exit, exit->to.name, adventure::areaOf(game, definitions, scene, *exit).corners, exit->walkTo};
        if (const auto prop = std::ranges::find(scene.props, hotspot.name, &adventure::Prop::name);
            shape.corners.empty() && prop != scene.props.end())
            shape.corners = adventure::Area::box(adventure::boxOf(game.content, *prop)).corners;
        shape.origin = scene.origin;
        scripted.push_back(std::move(shape));
    }
    for (const Shape::Sort sort : {Shape::Floor, Shape::Hole}) {
        const bool isShared = sort == Shape::Floor && !scene.floors;
        const std::vector<adventure::Patch>& all = sort == Shape::Hole ? scene.holes : floorsOf(definitions, scene);
        for (ptrdiff_t i = 0; i < std::ssize(all) - std::ranges::count(drawn_, sort, &Shape::sort); ++i)
            scripted.push_back({.sort = sort,
                .corners = all[i].area.corners,
                .origin = isShared ? definitions.setup.origin : scene.origin,
                .isShared = isShared});
    }
    addCast(scripted, definitions, scene);
    for (size_t i = 0; i < scripted.size(); ++i) scripted[i].position = i;
    return scripted;
}

void SceneModel::follow(const adventure::Definitions* definitions) {
    drawn_ = readDrawn();
    isCurrent_ = definitions && definitions->find<adventure::Scene>(name);
    if (isCurrent_) scripted_ = scriptedIn(*definitions);
    // Each that was drawn takes its counterpart's place in the list too, so a selection outlives the change.
    shapes = scripted_;
    for (Shape shape : drawn_) {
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
    Address address = shape.address ? *shape.address : workspace_.add(*address_, Shape::names[shape.sort], naming, run);
    workspace_.set(address, "area", areaText(shape), run);
    if (shape.walkTo) workspace_.set(address, "walkTo", pointText(*shape.walkTo), run);
    return address;
}

std::vector<SceneModel::Written> SceneModel::writingsOf(const Shape& shape) const {
    std::vector<Written> found;
    const std::vector<Vec2> points = scripted_[shape.position].points();
    for (const std::string& path : workspace_.paths) {
        if (!luawe::isScriptFile(path) || path.starts_with("tests/")) continue;
        const std::string& text = workspace_.documents.text(path);
        for (const AreaLiteral& literal : AreaLiteral::allIn(text, points))
            found.push_back({Diagnostic::at(path, text, literal.whole.data() - text.data(), ""), literal});
    }
    std::ranges::stable_sort(found, {}, [&](const Written& each) {
        return std::tuple(each.place.file != shape.origin.file, each.place.line < shape.origin.line,
            std::abs(i64{each.place.line} - shape.origin.line));
    });
    return found;
}

Diagnostic SceneModel::placeOf(const Shape& shape) const {
    const std::vector<Written> found = writingsOf(shape);
    return found.empty() ? Diagnostic{shape.origin.file, shape.origin.line, shape.origin.column} : found[0].place;
}

std::optional<Diagnostic> SceneModel::whyFixed(const Shape& shape) const {
    if (!shape.isChangedInScript() || (isCurrent_ && !writingsOf(shape).empty())) return std::nullopt;
    Diagnostic why = placeOf(shape);
    why.message = fmt::format("This {} cannot be moved here, since {}.", Shape::names[shape.sort],
        isCurrent_ ? "its script does not give it as a plain list of numbers" : "the game has a problem to mend first");
    return why;
}

std::optional<Diagnostic> SceneModel::rewrite(const Shape& shape) {
    if (std::optional<Diagnostic> why = whyFixed(shape)) return why;
    // The same numbers may stand for something else, so the game is asked what a change to them does.
    const std::vector<Written> found = writingsOf(shape);
    for (const auto& [place, literal] : std::span(found).first(std::min(found.size(), rewritesTried))) {
        std::string text = literal.changedTo(workspace_.documents.text(place.file), shape.points());
        const auto definitions = definitionsOf(workspace_.gameWith(place.file, text));
        if (!definitions || !definitions->find<adventure::Scene>(name)) continue;
        const std::vector<Shape> after = scriptedIn(*definitions);
        if (after.size() != scripted_.size() || after[shape.position].points() != shape.points()) continue;
        workspace_.documents.edit(place.file, std::move(text));
        return std::nullopt;
    }
    Diagnostic why = placeOf(shape);
    why.message = fmt::format(
        "This {} was not moved, since new numbers in its script would not put it there.", Shape::names[shape.sort]);
    return why;
}

} // namespace clew::editor
