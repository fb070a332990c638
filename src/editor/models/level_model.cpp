#include "editor/models/level_model.h"

#include "editor/views/canvas.h"
#include "kits/level/level.h"
#include "kits/level/progress.h"
#include "sim/binding/access.h"
#include "sim/tick.h"

namespace clew::editor {
namespace {

/// Whether an attribute can set it; see setMemberFromText.
bool takesText(const Member& member, std::string_view name) {
    if (!member.field || (member.traits & ReadOnly) || name != member.field->name) return false;
    const Type& type = member.type->list.optional ? member.type->element() : *member.type;
    return type.form <= Form::Choice || type.parse || type.holds == Holds::String || &type == &Tags::describe();
}

std::string attributeFor(Tick& tick, Value value) {
    if (value.isNumber()) return numberText(value.asNumber());
    if (value.isBoolean()) return value.isTruthy() ? "yes" : "no";
    std::string text;
    if (value.is(luawe::Tag::Table)) {
        for (const Value item : tick.memory.items(value)) tick.vm.appendText(text += text.empty() ? "" : ", ", item);
    } else if (!value.isNil()) {
        tick.vm.appendText(text, value);
    }
    return text;
}

} // namespace

std::vector<const Tag*> LevelModel::levelsIn(const Workspace& workspace) {
    std::vector<const Tag*> levels;
    for (const Tag& tag : workspace.tags) {
        if (tag.name == "level" && workspace.shown->content.manifest.kit == "level") levels.push_back(&tag);
    }
    return levels;
}

std::string LevelModel::addLevel(Workspace& workspace, const std::string& stem, std::string_view run) {
    const std::vector<const Tag*> levels = levelsIn(workspace);
    std::string id = stem;
    const auto isTaken = [&](const Tag* level) { return (*level)["id"] == id; };
    for (int i = 2; std::ranges::any_of(levels, isTaken); ++i) id = fmt::format("{}{}", stem, i);
    const Address level = workspace.add(
        {levels.empty() ? "levels.mwl" : levels.back()->place.file}, "level", {{"id", id}}, run);
    workspace.add(level, "floor", {{"name", "start"}, {"w", "3"}, {"h", "3"}}, run);
    return id;
}

LevelModel::LevelModel(Workspace& workspace, size_t index) : world(workspace.shown, {}) {
    const Tag& tag = *levelsIn(workspace)[index];
    address = workspace.addressOf(tag);
    Requests ignored;
    Tick tick(world, ignored);
    auto& progress = world.play.kit<level::Progress>();
    progress.index = static_cast<u32>(index);
    tick.guarded([&] { level::kit().prepare(tick); });
    progress.since = -ticksPerSecond; // It has faded in.

    auto child = tag.children.begin();
    world.play.things.forEach([&](Id<Thing> id, const Thing& thing) {
        if (thing.permanent || thing.parent) return;
        child = std::find_if(child, tag.children.end(), [](const Tag& each) { return each.name != "camera"; });
        pieces.push_back({id, child == tag.children.end() ? std::nullopt : workspace.addressOf(*child++)});
    });
}

const LevelModel::Piece* LevelModel::pieceAt(const Address& wanted) const {
    const auto found = std::ranges::find(pieces, wanted, &Piece::address);
    return found == pieces.end() ? nullptr : &*found;
}

const LevelModel::Piece* LevelModel::pieceUnder(Vec2 point) {
    const Piece* front = nullptr;
    for (const Piece& piece : pieces) {
        const Thing& thing = thingOf(piece);
        const Vec2 own = thing.transform().inverse()(point);
        if (piece.address && thing.box().meets({own.x, own.y}) && (!front || thing.depth >= thingOf(*front).depth))
            front = &piece;
    }
    return front;
}

std::array<Vec2, 4> LevelModel::outlineOf(const Piece& piece) {
    return cornersOf(thingOf(piece).box(), thingOf(piece).transform());
}

std::vector<Property> LevelModel::propertiesOf(const Piece& piece) {
    Requests ignored;
    Tick tick(world, ignored);
    const Value handle = tick.handleOf(piece.id);
    std::vector<Property> properties;
    for (const Member& member : tick.api.classOf(handle).members) {
        if (!takesText(member, tick.memory.text(member.key))) continue;
        const auto attempt = [this, handle, name = member.field->name](const std::string& value) {
            Requests dropped;
            Tick trying(world, dropped);
            setMemberFromText(trying, handle, name, value);
        };
        properties.push_back({member.field, attributeFor(tick, getMember(tick, handle, member)), attempt});
    }
    // The name comes first, and then what is particular to the kind.
    const auto isCommon = [](const Property& each) {
        return Thing::describe().findField(each.field->name) == each.field;
    };
    std::ranges::stable_sort(properties, {}, [&](const Property& each) {
        return each.field->name == "name" ? 0 : isCommon(each) ? 2 : 1;
    });
    tick.vm.collectIfDue();
    return properties;
}

} // namespace clew::editor
