#include "editor/views/level_view.h"

#include "kits/level/levels.h"

#include <algorithm>

namespace clew::editor {
namespace {

constexpr std::array commonKinds = {"floor", "block", "saw", "coin", "goal", "deco", "text"};
constexpr std::array otherKinds = {"rect", "circle", "glow", "sprite", "emitter", "group"};
constexpr double smallestSide = 0.1;

/// Along one axis. A thing whose edge is on the grid keeps it there, and any other gets its middle there.
double snappedMove(double by, double middle, double size, double step) {
    const double edge = middle - size / 2;
    const double anchor = std::fabs(snapped(edge, step) - edge) < 1e-6 ? edge : middle;
    return snapped(anchor + by, step) - anchor;
}

} // namespace

bool LevelView::follow() {
    if (std::exchange(generation_, workspace_.generation) == workspace_.generation || !workspace_.isShownCurrent)
        return model_.has_value();
    if (index_ >= LevelModel::levelsIn(workspace_).size()) return false;
    const bool isFirst = !model_;
    model_.emplace(workspace_, index_);
    drag_.reset();
    std::erase_if(selected_, [&](const Address& address) { return !model_->pieceAt(address); });
    if (isFirst) fit();
    return true;
}

void LevelView::fit() {
    const Camera& camera = model_->world.play.camera;
    const std::array view = cornersOf(
        Rect::around({camera.x, camera.y}, model_->world.game->screenSize() / camera.zoom / 2));
    std::vector<Vec2> points(view.begin(), view.end());
    for (const Piece& piece : model_->pieces) std::ranges::copy(model_->outlineOf(piece), std::back_inserter(points));
    canvas_.fit(boxAround(points));
}

std::vector<std::pair<LevelView::Piece, Thing>> LevelView::selection() {
    std::vector<std::pair<Piece, Thing>> found;
    for (const Address& address : selected_) {
        if (const Piece* piece = model_->pieceAt(address)) found.emplace_back(*piece, model_->thingOf(*piece));
    }
    return found;
}

/// Each one's side and place. A text's size follows from its words.
std::vector<std::pair<Vec2, Vec2>> LevelView::handles() {
    std::vector<std::pair<Vec2, Vec2>> found;
    const auto chosen = selection();
    if (chosen.size() != 1 || model_->world.game->api.kinds[chosen[0].second.kind].type->name == "text") return found;
    const Thing& thing = chosen[0].second;
    // On a small thing, those at the sides would leave nowhere to take hold of it.
    const bool isSmall = maths::min(thing.w, thing.h) * canvas_.scale < em(2);
    if (maths::max(thing.w, thing.h) * canvas_.scale < em(1.1)) return found;
    for (const Vec2 side : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}) {
        if (!isSmall || side.x * side.y != 0)
            found.emplace_back(
                side, thing.transform()(thing.box().centre() + Vec2{side.x * thing.w, side.y * thing.h} / 2));
    }
    return found;
}

Rect LevelView::draggedBox() const {
    const double grid = drag_->sort == Drag::Sort::Place ? step() : 0;
    return boxAround(std::array{snapped(drag_->from, grid), snapped(canvas_.pointer(), grid)});
}

void LevelView::press() {
    workspace_.documents.endRun();
    drag_ = {.sort = Drag::Sort::Place, .from = canvas_.pointer()};
    if (!placing_.empty()) return;
    for (const auto& [side, place] : handles()) {
        if (canvas_.isPointerAt(place)) return void(drag_ = {Drag::Sort::Resize, place, side, selection()});
    }
    const Piece* under = model_->pieceUnder(drag_->from);
    const bool adds = ImGui::GetIO().KeyShift;
    const bool wasSelected = under && std::ranges::count(selected_, *under->address) > 0;
    if (!adds && !wasSelected) selectLevel();
    if (adds && wasSelected) std::erase(selected_, *under->address);
    if (under && !wasSelected) selected_.push_back(*under->address);
    drag_ = {under ? Drag::Sort::Move : Drag::Sort::Select, drag_->from, {}, selection()};
}

void LevelView::move(Vec2 by) {
    if (drag_->before.empty()) return;
    const Thing& leader = drag_->before.back().second;
    by = {snappedMove(by.x, leader.x, leader.w, step()), snappedMove(by.y, leader.y, leader.h, step())};
    for (const auto& [piece, before] : drag_->before) {
        Thing& thing = model_->thingOf(piece);
        thing.x = before.x + by.x;
        thing.y = before.y + by.y;
    }
}

void LevelView::resize(Vec2 to) {
    const auto& [piece, before] = drag_->before[0];
    const Vec2 own = before.transform().inverse()(snapped(to, step()));
    const double least = step() > 0 ? step() : smallestSide;
    const auto stretch = [&](double side, double pointer, double& start, double& size) {
        const double end = start + size;
        if (side != 0) size = maths::max(side > 0 ? pointer - start : end - pointer, least);
        if (side < 0) start = end - size;
    };
    Rect box = before.box();
    stretch(drag_->side.x, own.x, box.x, box.w);
    stretch(drag_->side.y, own.y, box.y, box.h);
    const Vec2 place = before.transform()({box.x + before.originX * box.w, box.y + before.originY * box.h});
    Thing& thing = model_->thingOf(piece);
    thing.x = place.x;
    thing.y = place.y;
    thing.w = box.w;
    thing.h = box.h;
}

void LevelView::drag() {
    if (!ImGui::IsMouseDragging(0, 4)) return;
    if (drag_->sort == Drag::Sort::Move) move(canvas_.pointer() - drag_->from);
    if (drag_->sort == Drag::Sort::Resize) resize(canvas_.pointer());
}

void LevelView::writeChanges(std::span<const std::pair<Piece, Thing>> before, std::string_view run) {
    for (const auto& [piece, was] : before) {
        for (const auto& [key, member] :
            {std::pair{"x", &Thing::x}, {"y", &Thing::y}, {"w", &Thing::w}, {"h", &Thing::h}}) {
            if (const std::string now = numberText(model_->thingOf(piece).*member); now != numberText(was.*member))
                workspace_.set(*piece.address, key, now, run);
        }
    }
}

void LevelView::release() {
    const Rect box = draggedBox();
    const Drag done = *std::exchange(drag_, {});
    writeChanges(done.before, "drag");
    for (const Piece& piece : model_->pieces) {
        const Rect around = boxAround(model_->outlineOf(piece));
        if (done.sort == Drag::Sort::Select && piece.address && box.w > 0 && around.meets(box) &&
            std::ranges::count(selected_, *piece.address) == 0)
            selected_.push_back(*piece.address);
    }
    if (done.sort != Drag::Sort::Place) return;
    const bool hasSize = box.w >= smallestSide && box.h >= smallestSide && placing_ != "text";
    const Vec2 at = hasSize ? box.centre() : snapped(done.from, step());
    Attributes attributes = {{"x", numberText(at.x)}, {"y", numberText(at.y)}};
    if (hasSize) attributes.insert(attributes.end(), {{"w", numberText(box.w)}, {"h", numberText(box.h)}});
    if (placing_ == "text") attributes.emplace_back("text", "Words");
    selected_ = {workspace_.add(*address(), placing_, attributes, {})};
    if (!ImGui::GetIO().KeyShift) placing_.clear();
}

void LevelView::duplicate() {
    const auto originals = selection();
    selected_.clear();
    workspace_.documents.endRun();
    for (const auto& [piece, thing] : originals) {
        const Address& copy = selected_.emplace_back(workspace_.duplicate(*piece.address, "duplicate"));
        workspace_.set(copy, "name", std::nullopt, "duplicate");
        workspace_.set(copy, "x", numberText(thing.x + 1), "duplicate");
        workspace_.set(copy, "y", numberText(thing.y + 1), "duplicate");
    }
}

void LevelView::remove() {
    // From the last, since each moves those after it up.
    std::ranges::sort(selected_, std::greater());
    workspace_.documents.endRun();
    for (const Address& address : std::exchange(selected_, {})) workspace_.remove(address, "remove");
}

void LevelView::takeKeys() {
    for (size_t i = 0; i < commonKinds.size(); ++i) {
        if (pressed(ImGuiKey_1 + static_cast<int>(i))) placing_ = commonKinds[i];
    }
    if (pressed(ImGuiKey_Escape)) {
        placing_.clear();
        selectLevel();
    }
    if (pressed(ImGuiKey_F)) fit();
    if (pressed(ImGuiKey_Delete) || pressed(ImGuiKey_Backspace)) remove();
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_D)) duplicate();
    const auto along = [](ImGuiKey less, ImGuiKey more) { return pressed(more, true) - pressed(less, true); };
    const Vec2 by = Vec2{1.0 * along(ImGuiKey_LeftArrow, ImGuiKey_RightArrow),
                        1.0 * along(ImGuiKey_UpArrow, ImGuiKey_DownArrow)} *
                    (snap_ > 0 ? snap_ : smallestSide);
    if (by == Vec2()) return;
    const auto before = selection();
    for (const auto& [piece, was] : before) {
        model_->thingOf(piece).x += by.x;
        model_->thingOf(piece).y += by.y;
    }
    writeChanges(before, "nudge");
}

void LevelView::showToolbar() {
    if (toggle("Select", placing_.empty())) placing_.clear();
    tip("Esc");
    const Api& api = model_->world.game->api;
    const auto offer = [&](const char* kind, bool chosen, const std::string& key) {
        if (chosen) placing_ = kind;
        const auto named = [&](const Kind& each) { return each.type->name == kind; };
        tip(fmt::format("{}{}", std::ranges::find_if(api.kinds, named)->type->doc, key));
    };
    const auto flow = [](double width) {
        ImGui::SameLine();
        if (ImGui::GetContentRegionAvail().x < em(width)) ImGui::NewLine();
    };
    for (size_t i = 0; i < commonKinds.size(); ++i) {
        flow(3);
        offer(commonKinds[i], toggle(commonKinds[i], placing_ == commonKinds[i]), fmt::format(" Key: {}", i + 1));
    }
    flow(3);
    if (toggle("more…", std::ranges::count(otherKinds, placing_) > 0)) ImGui::OpenPopup("kinds");
    if (ImGui::BeginPopup("kinds")) {
        for (const char* kind : otherKinds) offer(kind, ImGui::Selectable(kind), "");
        ImGui::EndPopup();
    }
    flow(5.5);
    ImGui::SetNextItemWidth(em(5.5));
    const auto nameOf = [](double size) { return size > 0 ? fmt::format("Snap {}", size) : "No snap"; };
    if (ImGui::BeginCombo("##snap", nameOf(snap_).c_str())) {
        for (const double size : {0.0, 0.25, 0.5, 1.0})
            snap_ = ImGui::Selectable(nameOf(size).c_str(), size == snap_) ? size : snap_;
        ImGui::EndCombo();
    }
    tip("In tiles. Hold Alt to place freely.");
}

void LevelView::paint() {
    // The World is drawn to a target of the game's own shape, which covers the canvas.
    World& world = model_->world;
    const Vec2 screen = world.game->screenSize();
    const double cover = maths::max(canvas_.area.w / screen.x, canvas_.area.h / screen.y);
    const Camera own = std::exchange(world.play.camera, {canvas_.centre.x, canvas_.centre.y, canvas_.scale / cover});
    picture_.show(world.game, canvas_.area, screen * cover, [&](Painter& painter) { draw(world, 1, painter); });
    world.play.camera = own;
}

void LevelView::drawMarks() {
    canvas_.grid(1);
    const Camera& camera = model_->world.play.camera;
    const Rect view = Rect::around({camera.x, camera.y}, model_->world.game->screenSize() / camera.zoom / 2);
    const ImU32 viewInk = showsCamera_ ? ink::warning : ink::faded(ink::text, 190);
    canvas_.outline(cornersOf(view), viewInk, 1);
    canvas_.label({view.x, view.y}, camera.target ? "camera, following the cube" : "camera", viewInk);
    if (camera.bounds) canvas_.outline(cornersOf(*camera.bounds), viewInk, 2);

    const Piece* under = canvas_.isHovered && placing_.empty() && !drag_ ? model_->pieceUnder(canvas_.pointer())
                                                                         : nullptr;
    if (under) canvas_.outline(model_->outlineOf(*under), ink::faded(ink::text, 160), 1);
    for (const auto& [piece, thing] : selection()) canvas_.outline(model_->outlineOf(piece), ink::text);
    for (const auto& [side, place] : handles()) canvas_.handle(place, ink::text);
    if (drag_ && drag_->sort >= Drag::Sort::Select)
        canvas_.outline(cornersOf(draggedBox()), ink::accent, 1);
    else if (!placing_.empty() && canvas_.isHovered)
        canvas_.outline(cornersOf(Rect::around(snapped(canvas_.pointer(), step()), {0.5, 0.5})), ink::accent);
}

void LevelView::show() {
    const bool isEditable = workspace_.isShownCurrent && address();
    showToolbar();
    canvas_.begin();
    if (isEditable && canvas_.wasPressed) press();
    if (drag_) canvas_.isHeld ? drag() : release();
    if (isEditable && !drag_ && keysAreFree()) takeKeys();
    paint();
    drawMarks();
    canvas_.end(!address()          ? "A macro makes this level, so it is edited as text."
                : !isEditable       ? "This is the level as it last was. Mend the problems below to go on."
                : !placing_.empty() ? "Click to place one, or drag out its size. Shift places more."
                                    : "The right button pans, the wheel zooms, and F shows it all.");
}

void LevelView::inspectCamera() {
    heading("Camera");
    writeWrapped(level::CameraSpec::describe().doc);
    std::vector<Address> tags;
    const std::vector<WrittenTag>& children = workspace_.find(*address())->children;
    if (const auto found = std::ranges::find(children, "camera", &WrittenTag::name); found != children.end())
        tags = {address()->child(found - children.begin())};
    const auto make = [&](std::string_view run) {
        return tags.empty() ? workspace_.add(*address(), "camera", {}, run) : tags[0];
    };
    const auto aim = [&](std::optional<std::string> x, std::optional<std::string> y, std::optional<std::string> zoom) {
        workspace_.documents.endRun();
        tags = {make("aim")};
        workspace_.set(tags[0], "x", x, "aim");
        workspace_.set(tags[0], "y", y, "aim");
        if (zoom) workspace_.set(tags[0], "zoom", zoom, "aim");
    };
    const Vec2 screen = model_->world.game->screenSize();
    if (ImGui::Button("Show this view"))
        aim(numberText(snapped(canvas_.centre.x, 0.1)), numberText(snapped(canvas_.centre.y, 0.1)),
            numberText(snapped(screen.x * canvas_.scale / canvas_.area.w, 0.01)));
    ImGui::SameLine();
    if (ImGui::Button("Follow the cube")) aim({}, {}, {});
    inspector_.show(workspace_, tags, propertiesOf(level::CameraSpec::describe()), make);
}

void LevelView::inspect() {
    const WrittenTag* tag = address() ? workspace_.find(*address()) : nullptr;
    if (!tag || tag->name != "level") return;
    const auto chosen = selection();
    if (chosen.empty() && showsCamera_) return inspectCamera();
    if (chosen.empty()) {
        heading("Level");
        return inspector_.show(workspace_, {&*address(), 1}, propertiesOf(level::LevelSpec::describe()));
    }

    const Type& kind = *model_->world.game->api.kinds[chosen[0].second.kind].type;
    heading(chosen.size() == 1 ? std::string(kind.name) : fmt::format("{} things", chosen.size()));
    std::vector<Property> properties = model_->propertiesOf(chosen[0].first);
    if (chosen.size() == 1) writeWrapped(kind.doc);
    std::erase_if(properties, [&](const Property& each) {
        return chosen.size() > 1 && (each.field->name == "name" || !Thing::describe().findField(each.field->name));
    });
    ImGui::PushID(static_cast<int>(chosen[0].first.id.index));
    ImGui::BeginDisabled(!workspace_.isShownCurrent);
    inspector_.show(workspace_, selected_, properties);
    ImGui::EndDisabled();
    ImGui::PopID();
}

} // namespace clew::editor
