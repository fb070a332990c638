#include "editor/models/stage.h"

#include "core/maths/shape.h"
#include "kits/adventure/adventure.h"
#include "kits/adventure/play/cast.h"
#include "kits/adventure/play/inventory.h"
#include "kits/adventure/play/pointer.h"
#include "kits/adventure/play/travel.h"

#include <fmt/ranges.h>

namespace clew::editor {
namespace {

class StageLister {
public:
    explicit StageLister(const World& world)
        : world_(world), state_(world.play.kit<adventure::Adventure>()), definitions_(*state_.definitions) {}

    std::vector<StagePiece> list() {
        const adventure::Scene* scene = state_.here();
        if (!scene) return {};
        for (size_t i = 0; i < state_.cast.size(); ++i) {
            if (state_.cast[i].shown) addCharacter(definitions_.characters[i], state_.cast[i]);
        }
        for (const adventure::Mark& mark : state_.marks) addMark(*scene, mark);
        for (size_t i = 0; i < std::min(scene->props.size(), state_.props.size()); ++i) {
            const adventure::Prop& prop = scene->props[i];
            if (!state_.props[i].shown) continue;
            add("prop", prop.name.empty() ? fmt::format("{}", i + 1) : prop.name,
                adventure::Area::box(adventure::boxOf(world_.game->content, prop)), scene->origin)
                .facts = {{"image", prop.image}, {"at", textOf(prop.at)}, {"clip", state_.props[i].clip}};
        }
        for (const adventure::Handle<adventure::Item>& each : adventure::carried(state_)) {
            const auto& item = definitions_.get<adventure::Item>(each.name);
            add("item", item.name, {}, item.origin).facts = {
                {"label", item.label.source}, {"in hand", state_.held == each ? "true" : "false"}};
        }
        add("scene", scene->name, {}, scene->origin).facts = {{"title", scene->title.source}, {"music", scene->music}};
        return std::move(pieces_);
    }

private:
    static std::string textOf(Vec2 point) { return fmt::format("{:.5g}, {:.5g}", point.x, point.y); }

    StagePiece& add(
        std::string_view kind, const std::string& name, const adventure::Area& area, const adventure::Origin& origin) {
        StagePiece& piece = pieces_.emplace_back(
            StagePiece{.title = fmt::format("{} {}", kind, name), .place = {origin.file, origin.line, origin.column}});
        for (const Vec2 corner : area.corners) piece.corners.push_back(adventure::sceneToScreen(world_)(corner));
        return piece;
    }

    void addCharacter(const adventure::Character& character, const adventure::Actor& actor) {
        std::vector<std::string> items;
        for (const auto& item : adventure::carried(state_, {character.name})) items.push_back(item.name);
        add("character", character.name, adventure::Area::box(adventure::boxOf(state_, character)), character.origin)
            .facts = {{"label", character.label.source},
            {"player", state_.player.name == character.name ? "true" : "false"}, {"at", textOf(actor.at)},
            {"facing", std::string(describe(actor.heading).choices[static_cast<size_t>(actor.heading)])},
            {"pose", actor.pose}, {"walking to", actor.path.empty() ? "" : textOf(actor.path.front())},
            {"carries", fmt::format("{}", fmt::join(items, ", "))}};
    }

    void addMark(const adventure::Scene& scene, const adventure::Mark& mark) {
        using Sort = adventure::Mark::Sort;
        if (mark.sort == Sort::Character) return;
        const bool isExit = mark.sort == Sort::Exit;
        const std::string name = isExit ? mark.name.substr(mark.name.find(':') + 1) : mark.name;
        StagePiece& piece = add(isExit ? "exit" : "hotspot", name, mark.area, scene.origin);
        const Rect box = mark.area.bounds();
        piece.facts = {{"label", mark.label.source}, {"at", textOf({box.x, box.y})}, {"size", textOf({box.w, box.h})}};
        if (mark.sort == Sort::Panel) {
            piece.corners = mark.area.corners;
            piece.place = {};
        }
        if (const auto hotspot = std::ranges::find(scene.hotspots, mark.name, &adventure::Hotspot::name);
            hotspot != scene.hotspots.end() && hotspot->walkTo)
            piece.facts.emplace_back("walkTo", textOf(*hotspot->walkTo));
    }

    const World& world_;
    const adventure::Adventure& state_;
    const adventure::Definitions& definitions_;
    std::vector<StagePiece> pieces_;
};

} // namespace

std::vector<StagePiece> stageOf(const World& world) {
    if (std::ranges::count(world.game->kits, &adventure::kit()) == 0) return {};
    return StageLister(world).list();
}

std::string pieceAt(const World& world, Vec2 point) {
    for (const StagePiece& piece : stageOf(world)) {
        if (polygonHolds(piece.corners, point)) return piece.title;
    }
    return "";
}

} // namespace clew::editor
