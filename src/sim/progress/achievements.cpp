#include "sim/progress/achievements.h"

#include "core/describe.h"
#include "sim/solving/watcher.h"
#include "sim/tasks/event.h"
#include "sim/text/i18n.h"
#include "sim/tick.h"
#include "text/sentences.h"

namespace clew {
namespace {

const Achievement& achievementNamed(Tick& tick, std::string_view name) {
    const std::vector<Achievement>& defined = tick.play.achievements.defined;
    tick.vm.spend(defined.size() / 4);
    const auto found = std::ranges::find(defined, name, &Achievement::name);
    if (found != defined.end()) return *found;

    raise("there is no achievement '{:.64}'{}", name, suggestion(name, defined, &Achievement::name));
}

ScratchString profileKeyOf(std::string_view name) {
    ScratchString key;
    key.append("@achievement ").append(name);
    return key;
}

bool hasEarned(Tick& tick, const std::string& name) {
    return tick.run.profile.data.find(profileKeyOf(achievementNamed(tick, name).name)) != nullptr;
}

void earnAchievement(Tick& tick, const std::string& name) {
    if (hasEarned(tick, name)) return;
    tick.requests.storeProfile |= tick.run.profile.data.set(tick, profileKeyOf(name), Value::boolean(true));
    tick.requests.achievements.push_back(name);
    tick.requests.notices.push_back(
        wordsOf(tick, sentence("Achievement: {title}").with("title", achievementNamed(tick, name).title)).text);
    fire(tick, tick.play.achievements.earned, {tick.name(name)});
}

std::vector<Achievement> listAchievements(Tick& tick) {
    std::vector<Achievement> all = tick.play.achievements.defined;
    for (Achievement& each : all) each.when.reset();
    return all;
}

} // namespace

std::vector<std::string> achievementsIn(const Profile& profile) {
    const ScratchString prefix = profileKeyOf("");
    std::vector<std::string> names;
    for (const Document::Entry& each : profile.data.entries()) {
        if (each.key.starts_with(prefix)) names.push_back(each.key.substr(prefix.size()));
    }
    return names;
}

void defineAchievement(Tick& tick, const Achievement& achievement) {
    std::vector<Achievement>& defined = tick.play.achievements.defined;
    if (achievement.name.empty()) raise("an achievement needs a name");
    if (std::ranges::find(defined, achievement.name, &Achievement::name) != defined.end())
        raise("there is an achievement '{:.64}' already", achievement.name);
    tick.vm.spend(defined.size());
    if (Achievement& added = defined.emplace_back(achievement); added.title.empty()) added.title = {added.name};
}

void watchAchievements(Tick& tick) {
    const std::vector<Achievement>& defined = tick.play.achievements.defined;
    if (tick.play.tasks.isStopped(rootScope)) return;
    const Unwatched unwatched(tick);
    for (size_t i = 0; i < defined.size(); ++i) { // NOLINT(modernize-loop-convert): a script can add to it.
        if (defined[i].when && !hasEarned(tick, defined[i].name) && defined[i].when->holds(tick))
            earnAchievement(tick, std::string(defined[i].name));
    }
}

const Type& Achievement::describe() {
    using A = Achievement;
    static const Type type = record<A>("Achievement", "Something that a player is recognised for.",
        {field("name", &A::name, "What the profile and a platform such as Steam know it by."),
            field("title", &A::title, "For the player."), field("text", &A::text, "What it takes."),
            field("when", &A::when, "It is earned as soon as this holds."),
            field("hidden", &A::hidden, "Whether a list leaves it out until it is earned.")});
    return type;
}

const Type& Achievements::describe() {
    static const Type type = record<Achievements>("achievements",
        "They are kept in the profile, so each is earned once.",
        {field("earned", &Achievements::earned, "Happens with the name of each new one."),
            computed<&listAchievements>("all", "In the order of defining."),
            internal("defined", &Achievements::defined, Cosmetic)},
        {function<&defineAchievement>("define", "achievement", "Adds one."),
            function<&earnAchievement>("earn", "name", "Gives it to the player."),
            function<&hasEarned>("has", "name", "Whether they have it.")},
        {.locate = locateInPlay<&Play::achievements>});
    return type;
}

} // namespace clew
