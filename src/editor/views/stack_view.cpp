#include "editor/views/stack_view.h"

#include "debug/looking/summary.h"

namespace clew::editor {
namespace {

std::string waitOf(debug::Snapshot& snapshot, Id<Task> id) {
    const Tasks& tasks = snapshot.world.play.tasks;
    const Task* task = tasks.pool.find(id);
    const Scope* scope = task ? tasks.scopes.find(task->scope) : nullptr;
    if (!scope) return "";
    const auto sleeper = std::ranges::find(scope->sleepers, id, &Sleeper::task);
    return fmt::format("Begun {:.2f} s ago. {}{}", toSeconds(scope->clock - task->began),
        id == debug::runningTaskOf(snapshot) ? "It is running."
        : sleeper != scope->sleepers.end()
            ? fmt::format("It wakes in {:.2f} s.", toSeconds(sleeper->due - scope->clock))
        : task->step.any ? "It runs in every tick."
                         : "It waits for an event or another task.",
        scope->stopped ? " Its scope is paused." : "");
}

} // namespace

void StackView::showReason() const {
    const std::optional<debug::Stop>& stop = debugging_.debugger.stop();
    if (!stop) return write(debugging_.debugger.isSearching() ? "Searching…" : "Playing", ink::dim);
    constexpr std::array reasons = {
        "After a step", "At a breakpoint", "At a change", "At an error", "Paused", "At the start", "In the new code"};
    writeWrapped(
        fmt::format("{}, in tick {}", reasons[static_cast<size_t>(stop->reason)], stop->moment.tick), ink::text);
    if (stop->error || !stop->text.empty())
        writeWrapped(stop->error ? stop->error->message : stop->text, stop->error ? ink::error : ink::warning);
}

void StackView::listTasks() {
    if (std::exchange(listed_, debugging_.snapshot()) == debugging_.snapshot()) return;
    tasks_ = debug::tasksOf(*listed_);
    // Tweens and timers are tasks too, though they have no frames.
    listed_->within([&](Tick& tick) {
        tick.play.tasks.pool.forEach([&](Id<Task> id, const Task& task) {
            if (!task.thread.isNil()) return;
            if (task.step.any)
                tasks_.push_back({id, std::string(task.step.any.type()->name)});
            else if (!task.timer.isNil())
                tasks_.push_back(
                    {id, fmt::format("every {} s: {}", task.period, debug::summaryOf(tick, task.timer, 0))});
        });
    });
}

bool StackView::showTasks() {
    listTasks();
    bool hasChosen = false;
    write(fmt::format("Tasks: {}", tasks_.size()), ink::dim);
    showList("tasks", em(4.6), tasks_.size(), [&](size_t i) {
        const auto& [id, name] = tasks_[i];
        if (row(name, id == debugging_.task())) {
            debugging_.choose(id);
            hasChosen = true;
        }
        if (ImGui::IsItemHovered()) tip(fmt::format("{}\n{}", name, waitOf(*listed_, id)));
    });
    return hasChosen;
}

bool StackView::showCalls() {
    std::optional<size_t> chosen;
    const std::vector<debug::CallInfo>& calls = debugging_.calls();
    write("Stack", ink::dim);
    showList("calls", em(4.6), calls.size(), [&](size_t i) {
        const debug::CallInfo& call = calls[i];
        const std::string& file = call.script->source.name;
        const std::string title = fmt::format("{}{}:{}", call.name == file ? "" : call.name + "  ", file, call.line);
        if (row(title, i == debugging_.frame(), debug::isAuthors(*call.script) ? ink::text : ink::dim)) chosen = i;
        tip(title);
    });
    if (chosen) debugging_.choose(debugging_.task(), chosen);
    return chosen.has_value();
}

void StackView::showWatches() {
    for (size_t i = 0; i < debugging_.watches().size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool goes = ImGui::SmallButton("×");
        ImGui::SameLine();
        write(fmt::format("Stop when {} changes", debugging_.watches()[i]->target.name), ink::error);
        ImGui::PopID();
        if (goes) debugging_.unwatch(i);
    }
}

std::optional<Diagnostic> StackView::show() {
    bool hasChosen = showTasks();
    hasChosen |= showCalls();
    const std::vector<debug::CallInfo>& calls = debugging_.calls();
    std::optional<Diagnostic> place = hasChosen && debugging_.frame() < calls.size()
                                          ? debugging_.placeOf(calls[debugging_.frame()])
                                          : std::nullopt;
    ImGui::BeginChild("variables",
        {0, -em(4) - ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(debugging_.watches().size())});
    variables_.show(u64{debugging_.task().index + 1} << 32 | (calls.empty() ? ~0U : debugging_.frame()),
        [&] { return debug::scopesOf(debugging_.snapshot(), debugging_.context()); });
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("reason");
    showWatches();
    showReason();
    ImGui::EndChild();
    return place;
}

} // namespace clew::editor
