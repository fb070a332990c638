#include "editor/views/world_view.h"

#include "core/maths/shape.h"
#include "editor/models/stage.h"
#include "editor/models/variables.h"
#include "editor/text_field.h"
#include "editor/views/canvas.h"
#include "sim/binding/access.h"
#include "sim/view/stacking.h"

namespace clew::editor {
namespace {

constexpr size_t rowsOfATable = 500;

void showValue(Tick& tick, std::string_view name, Value value);

void showMembers(Tick& tick, Value handle) {
    for (const Member& member : tick.api.classOf(handle).members) {
        if (!member.field || member.type == &EventSlot::describe() ||
            tick.memory.text(member.key) != member.field->name)
            continue;
        Value value;
        if (!errorOf([&] { value = getMember(tick, handle, member); })) showValue(tick, member.field->name, value);
    }
}

/// A row of a table with two columns, which opens if there is anything inside.
void showValue(Tick& tick, std::string_view name, Value value) {
    const bool opens = value.is(luawe::Tag::Table) || value.isHandle();
    const std::string label(name);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const bool isOpen = ImGui::TreeNodeEx(label.c_str(), opens ? 0 : ImGuiTreeNodeFlags_Leaf, "%s", label.c_str());
    ImGui::TableNextColumn();
    const std::string summary = value.isNumber() ? fmt::format("{:.7g}", value.asNumber()) : summaryOf(tick, value, 1);
    write(summary, opens ? ink::dim : ink::accent);
    tip(summary);
    if (!isOpen) return;
    if (value.isHandle()) showMembers(tick, value);
    if (size_t count = 0; value.is(luawe::Tag::Table)) {
        tick.memory.forEach(value, [&](Value key, Value item) {
            if (++count <= rowsOfATable)
                showValue(tick,
                    key.is(luawe::Tag::String) ? std::string(tick.memory.text(key))
                                               : fmt::format("[{}]", summaryOf(tick, key, 0)),
                    item);
        });
    }
    ImGui::TreePop();
}

void inTable(const std::function<void()>& rows) {
    if (!ImGui::BeginTable("values", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) return;
    rows();
    ImGui::EndTable();
}

/// In the upper part of the panel. Only the rows that are in sight are made.
void showList(size_t count, const std::function<void(size_t)>& showRow) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
    ImGui::BeginChild("list", {0, ImGui::GetContentRegionAvail().y * 0.34F}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(count)); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            showRow(i);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

/// From a thing's own units to the game's pixels.
Transform toPixels(const World& world, const Thing& thing) {
    const Play& play = world.play;
    const Layer& layer = play.screen.layers[play.things.rootOf(thing).layer];
    const Transform toScreen = layer.onScreen ? Transform()
                                              : play.camera.pose().toScreen(world.game->screenSize(), layer.parallax);
    const double scale = world.game->pixelsPerUnit;
    return Transform::placing({}, 0, {scale, scale}) * toScreen * play.things.placement(thing);
}

std::string titleOf(Tick& tick, const Task& task) {
    if (task.step.any) return std::string(task.step.any.type()->name);
    if (!task.timer.isNil()) return fmt::format("every {} s: {}", task.period, summaryOf(tick, task.timer, 0));
    const std::vector<StoppedFrame> frames = framesOf(tick, task.thread);
    return frames.empty() ? "not begun"
                          : fmt::format("{}:{}  {}", frames[0].place.file, frames[0].place.line, frames[0].function);
}

} // namespace

void WorldView::pick(const World& world, Vec2 point) {
    const auto holds = [&](const Thing& thing, Vec2 at) {
        const Vec2 own = world.play.things.placement(thing).inverse()(at);
        return thing.box().meets({own.x, own.y});
    };
    thing_ = Stacking(world).frontAt(point / world.game->pixelsPerUnit, holds).value_or(Id<Thing>());
    piece_.clear();
    for (const StagePiece& piece : stageOf(world)) {
        if (!world.play.things.pool.find(thing_) && piece_.empty() &&
            polygonHolds(piece.corners, point / world.game->pixelsPerUnit))
            piece_ = piece.title;
    }
    hasPicked_ = true;
}

void WorldView::mark(const World& world, const Transform& toWindow) const {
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

std::optional<Diagnostic> WorldView::showThings(Tick& tick) {
    ImGui::SetNextItemWidth(-1);
    editText("##filter", filter_, {.hint = "Find by name or kind"});
    const auto titleOfThing = [&](Id<Thing> id) {
        const Name made = tick.thing(id).madeAs;
        return tick.toString(tick.handleOf(id)) + (made.isNil() ? "" : fmt::format(" ({})", tick.memory.text(made)));
    };
    std::vector<Id<Thing>> ids;
    tick.play.things.forEach([&](Id<Thing> id, const Thing&) {
        if (filter_.empty() || titleOfThing(id).find(filter_) != std::string::npos) ids.push_back(id);
    });
    std::vector<StagePiece> pieces = stageOf(tick.world);
    std::erase_if(pieces, [&](const StagePiece& piece) { return piece.title.find(filter_) == std::string::npos; });
    showList(pieces.size() + ids.size(), [&](size_t i) {
        const bool isPiece = i < pieces.size();
        const Id<Thing> id = isPiece ? Id<Thing>() : ids[i - pieces.size()];
        if (!row(isPiece ? pieces[i].title : titleOfThing(id), isPiece ? pieces[i].title == piece_ : id == thing_))
            return;
        thing_ = id;
        piece_ = isPiece ? pieces[i].title : "";
    });
    std::optional<Diagnostic> clicked;
    ImGui::BeginChild("members");
    if (const auto piece = std::ranges::find(pieces, piece_, &StagePiece::title); piece != pieces.end()) {
        if (placeLink(piece->place)) clicked = piece->place;
        inTable([&] {
            for (const auto& [name, value] : piece->facts) {
                ImGui::TableNextColumn();
                write(name);
                ImGui::TableNextColumn();
                writeWrapped(value, ink::accent);
            }
        });
    } else if (tick.play.things.pool.find(thing_)) {
        inTable([&] { showMembers(tick, tick.handleOf(thing_)); });
    } else {
        writeWrapped("Choose a thing here, or Ctrl+click on one in the game. While it is paused, a click will do.");
    }
    ImGui::EndChild();
    return clicked;
}

std::optional<Diagnostic> WorldView::showTasks(Tick& tick) {
    const Tasks& tasks = tick.play.tasks;
    std::vector<Id<Task>> ids;
    tasks.pool.forEach([&](Id<Task> id, const Task&) { ids.push_back(id); });
    showList(ids.size(),
        [&](size_t i) { task_ = row(titleOf(tick, *tasks.pool.find(ids[i])), ids[i] == task_) ? ids[i] : task_; });
    const Task* task = tasks.pool.find(task_);
    const Scope* scope = task ? tasks.scopes.find(task->scope) : nullptr;
    if (!scope) return std::nullopt;

    std::optional<Diagnostic> clicked;
    ImGui::BeginChild("frames");
    const auto sleeper = std::ranges::find(scope->sleepers, task_, &Sleeper::task);
    writeWrapped(fmt::format("Begun {:.2f} s ago. {}{}", toSeconds(scope->clock - task->began),
        sleeper != scope->sleepers.end() ? fmt::format("It wakes in {:.2f} s.", toSeconds(sleeper->due - scope->clock))
        : task->step.any                 ? "It runs in every tick."
                                         : "It waits for an event or another task.",
        scope->stopped ? " Its scope is paused." : ""));
    int count = 0;
    for (const StoppedFrame& frame : framesOf(tick, task->thread)) {
        ImGui::PushID(++count);
        if (row(fmt::format("{}:{}  {}", frame.place.file, frame.place.line, frame.function), false, ink::warning))
            clicked = frame.place;
        inTable([&] {
            for (const ScriptVariable& each : frame.variables) showValue(tick, each.name, each.value);
        });
        ImGui::PopID();
    }
    ImGui::EndChild();
    return clicked;
}

void WorldView::showVariables(Tick& tick) {
    ImGui::BeginChild("variables");
    inTable([&] {
        showValue(tick, "state.vars", tick.play.state.vars);
        showValue(tick, "state.flags", tick.play.state.flags);
    });
    const std::vector<ScriptVariable> all = fileVariables(tick);
    for (auto first = all.begin(), end = first; first != all.end(); first = end) {
        end = std::find_if(first, all.end(), [&](const ScriptVariable& each) { return each.script != first->script; });
        const std::string& file = tick.vm.program.scripts[first->script].source.name;
        if (!ImGui::TreeNodeEx(file.c_str(), ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_Framed)) continue;
        inTable([&] {
            std::for_each(first, end, [&](const ScriptVariable& each) { showValue(tick, each.name, each.value); });
        });
        ImGui::TreePop();
    }
    if (ImGui::TreeNodeEx("Globals", ImGuiTreeNodeFlags_Framed)) {
        inTable([&] {
            for (const auto& [name, value] : tick.vm.program.builtins()) {
                if (value.isHandle()) showValue(tick, name, value);
            }
        });
        ImGui::TreePop();
    }
    ImGui::EndChild();
}

std::optional<Diagnostic> WorldView::show(const World& world) {
    copy_ = world;
    Requests ignored;
    Tick tick(copy_, ignored);
    std::optional<Diagnostic> clicked;
    if (!ImGui::BeginTabBar("world")) return clicked;
    if (ImGui::BeginTabItem("Things", nullptr, std::exchange(hasPicked_, false) ? ImGuiTabItemFlags_SetSelected : 0)) {
        clicked = showThings(tick);
        ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Tasks")) {
        clicked = showTasks(tick);
        ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Variables")) {
        showVariables(tick);
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
    return clicked;
}

} // namespace clew::editor
