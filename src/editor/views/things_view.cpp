#include "editor/views/things_view.h"

#include "debug/looking/summary.h"
#include "editor/text_field.h"
#include "editor/views/canvas.h"
#include "sim/view/stacking.h"

namespace clew::editor {
namespace {

/// From a thing's own units to the game's pixels.
Transform toPixels(const World& world, const Thing& thing) {
    const Play& play = world.play;
    const Layer& layer = play.screen.layers[play.things.rootOf(thing).layer];
    const Transform toScreen = layer.onScreen ? Transform()
                                              : play.camera.pose().toScreen(world.game->screenSize(), layer.parallax);
    const double scale = world.game->pixelsPerUnit;
    return Transform::placing({}, 0, {scale, scale}) * toScreen * play.things.placement(thing);
}

void showFacts(const StagePiece& piece) {
    if (!ImGui::BeginTable("facts", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) return;
    for (const auto& [name, value] : piece.facts) {
        ImGui::TableNextColumn();
        write(name);
        ImGui::TableNextColumn();
        writeWrapped(value, ink::accent);
    }
    ImGui::EndTable();
}

} // namespace

void ThingsView::pick(const World& world, Vec2 point) {
    const auto holds = [&](const Thing& thing, Vec2 at) {
        const Vec2 own = world.play.things.placement(thing).inverse()(at);
        return thing.box().meets({own.x, own.y});
    };
    thing_ = Stacking(world).frontAt(point / world.game->pixelsPerUnit, holds).value_or(Id<Thing>());
    piece_ = world.play.things.pool.find(thing_) ? "" : pieceAt(world, point / world.game->pixelsPerUnit);
}

void ThingsView::mark(const World& world, const Transform& toWindow) const {
    for (const StagePiece& piece : piece_.empty() ? std::vector<StagePiece>() : stageOf(world)) {
        if (piece.title != piece_) continue;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const Vec2 corner : piece.corners) list.PathLineTo(toGui(toWindow(corner * world.game->pixelsPerUnit)));
        list.PathStroke(ink::warning, ImDrawFlags_Closed, 2);
    }
    const Thing* thing = world.play.things.pool.find(thing_);
    if (!thing) return;
    const auto [a, b, c, d] = cornersOf(thing->box(), toWindow * toPixels(world, *thing));
    ImGui::GetWindowDrawList()->AddQuad(toGui(a), toGui(b), toGui(c), toGui(d), ink::warning, 2);
}

void ThingsView::showThings(Tick& tick, std::span<const StagePiece> pieces) {
    const auto titleOfThing = [&](Id<Thing> id) {
        const Name made = tick.thing(id).madeAs;
        return debug::summaryOf(tick, tick.handleOf(id), 0) +
               (made.isNil() ? "" : fmt::format(" ({})", tick.memory.text(made)));
    };
    std::vector<Id<Thing>> ids;
    tick.play.things.forEach([&](Id<Thing> id, const Thing&) {
        if (filter_.empty() || titleOfThing(id).find(filter_) != std::string::npos) ids.push_back(id);
    });
    showList("things", ImGui::GetContentRegionAvail().y * 0.34F, pieces.size() + ids.size(), [&](size_t i) {
        const bool isPiece = i < pieces.size();
        const Id<Thing> id = isPiece ? Id<Thing>() : ids[i - pieces.size()];
        if (!row(isPiece ? pieces[i].title : titleOfThing(id), isPiece ? pieces[i].title == piece_ : id == thing_))
            return;
        thing_ = id;
        piece_ = isPiece ? pieces[i].title : "";
    });
}

void ThingsView::showMembers() {
    members_.show(thing_.index, [&] {
        const std::shared_ptr<debug::Snapshot>& snapshot = debugging_.snapshot();
        const Value handle = snapshot->within([&](Tick& tick) { return tick.handleOf(thing_); });
        return debug::itemsIn(debug::itemOf(snapshot, handle, "it", {.subject = handle}));
    });
}

std::optional<Diagnostic> ThingsView::show() {
    const std::shared_ptr<debug::Snapshot> snapshot = debugging_.snapshot();
    ImGui::SetNextItemWidth(-1);
    editText("##filter", filter_, {.hint = "Find by name or kind"});
    std::vector<StagePiece> pieces = stageOf(snapshot->world);
    std::erase_if(pieces, [&](const StagePiece& piece) { return piece.title.find(filter_) == std::string::npos; });
    snapshot->within([&](Tick& tick) { showThings(tick, pieces); });

    std::optional<Diagnostic> clicked;
    ImGui::BeginChild("members");
    if (const auto piece = std::ranges::find(pieces, piece_, &StagePiece::title); piece != pieces.end()) {
        heading(piece->title);
        if (placeLink(piece->place)) clicked = piece->place;
        showFacts(*piece);
    } else if (snapshot->world.play.things.pool.find(thing_)) {
        showMembers();
    } else {
        writeWrapped("Choose a thing here, or Ctrl+click on one in the game. While it is paused, a click will do.");
    }
    ImGui::EndChild();
    return clicked;
}

} // namespace clew::editor
