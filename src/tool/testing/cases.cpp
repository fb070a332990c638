#include "tool/testing/cases.h"

namespace clew {

std::function<void(World&)> choosingCase(const std::string& script, std::optional<u32> chosen) {
    return [script, chosen](World& world) { world.play.kit<Testing>() = {script, chosen}; };
}

Input CaseRun::inputFor(const World& world) const {
    Input input;
    for (auto [each, end] = releases_.equal_range(world.run.tick); each != end; ++each)
        input.push_back({InputEvent::Kind::Up, each->second});
    return input;
}

void CaseRun::note(const Requests& requests) {
    for (const Any& message : requests.messages) {
        if (const auto* release = message.as<Release>()) releases_.emplace(release->tick, release->action);
    }
}

bool CaseRun::isOver(const World& world) {
    bool isRunning = false;
    world.play.tasks.pool.forEach([&](Id<Task>, const Task& task) { isRunning |= task.lasting; });
    return !isRunning;
}

} // namespace clew
