#include "session/progress.h"

#include "core/bytes/hash.h"
#include "session/outcome.h"

namespace clew {
namespace {

constexpr i64 ticksOfPlay = i64{3} * ticksPerSecond;
constexpr u64 pressesOfPlay = 50;
constexpr u64 pressesAtATitle = 12;
/// Holding a key or a stick for this long counts as another press.
constexpr i64 ticksOfAPress = ticksPerSecond / 2;
constexpr u32 visitsToATitle = 3;

std::optional<u64> menuIn(const World& world) {
    const Stages& stages = world.play.stages;
    std::optional<u64> menu;
    for (const Kit* kit : world.game->kits) menu = menu ? menu : kit->menuShown(world);
    if (stages.hidesWorld && !stages.open.empty()) return hashBytes(stages.open[0].stage.name) | 1;
    return menu;
}

} // namespace

u64 hashOfState(const World& world) {
    u64 hash = 0;
    for (const auto& [name, value] : outcomeOf(world)) {
        if (!name.starts_with("profile.")) hash = hashBytes(value, hashBytes(name, hash));
    }
    return hash;
}

void Progress::beforeTick(const World& world, const Input& input) {
    using Event = InputEvent::Kind;
    for (const InputEvent& event : input) {
        const bool isPress = event.kind == Event::Down || event.kind == Event::Click || event.kind == Event::Touch;
        const bool isSetUp = event.kind == Event::Place || event.kind == Event::Flag || event.kind == Event::Console;
        if (!isPress && !isSetUp && event.kind != Event::Type && (event.kind != Event::Tilt || event.x < 0.5)) continue;
        ++deeds_;
        attempt_.presses += event.kind == Event::Down || event.kind == Event::Click ? 1 : 0;
        const bool isRunning = world.play.lifecycle.stage == Lifecycle::Stage::Running;
        if (!attempt_.hasBegun && !attempt_.stateBefore && isRunning) attempt_.stateBefore = hashOfState(world);
    }
    const auto isPushed = [](const ActionState& action) { return action.held >= 0.5; };
    const bool counts = attempt_.stateBefore && attempt_.firstMenu == 0 && world.run.tick % ticksOfAPress == 0;
    if (counts && std::ranges::any_of(world.run.controls.actions, isPushed)) ++attempt_.presses;
}

void Progress::noteLoaded(const World& world) {
    if (!attempt_.hasBegun && attempt_.firstMenu != 0) titles_.push_back(attempt_.firstMenu);
    attempt_ = {.play = world.play.ledger.play, .hasBegun = true, .isLoaded = true};
}

void Progress::afterTick(const World& world) {
    if (attempt_.play != world.play.ledger.play) attempt_ = {.play = world.play.ledger.play};
    const std::optional<u64> before = std::exchange(menu_, menuIn(world));
    if (menu_ && menu_ != before && std::ranges::count(titles_, *menu_) > 0) ++attempt_.visits[*menu_];
    if (attempt_.hasBegun) return;

    if (attempt_.firstMenu == 0) attempt_.firstMenu = menu_.value_or(0);
    if (!attempt_.stateBefore) return;
    const bool hasLeftTitle = attempt_.firstMenu != 0 && menu_.value_or(0) == 0;
    if (hasLeftTitle && std::ranges::count(titles_, attempt_.firstMenu) == 0) titles_.push_back(attempt_.firstMenu);
    attempt_.freeTicks += menu_ ? 0 : 1;
    attempt_.hasBegun = hasLeftTitle || attempt_.freeTicks >= ticksOfPlay || attempt_.presses >= pressesOfPlay;
}

bool Progress::mayBeAtTitle(const World& world) const {
    if (attempt_.isLoaded || attempt_.firstMenu != 0 || attempt_.presses >= pressesAtATitle) return false;
    return !attempt_.stateBefore || attempt_.stateBefore == hashOfState(world);
}

bool Progress::isAtTitle(const World& world) const {
    if (world.play.lifecycle.stage == Lifecycle::Stage::Unstarted) return true;
    if (!menu_) return false;
    if (*menu_ != 0 && !world.play.lifecycle.autosaves) return true;
    if (const auto visits = attempt_.visits.find(*menu_); visits != attempt_.visits.end())
        return visits->second <= visitsToATitle;
    return !attempt_.hasBegun && (!attempt_.stateBefore || attempt_.stateBefore == hashOfState(world));
}

} // namespace clew
