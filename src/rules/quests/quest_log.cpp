#include "rules/quests/quest_log.h"

#include "rules/rule.h"

namespace clew::rules {

bool QuestStage::isMet(Caller& caller) const {
    return (flag.empty() || caller.flagNamed(flag)) && (variable.empty() || caller.variableNamed(variable) >= count);
}

void Quest::checkIn(Caller& caller) const {
    std::vector<std::string_view> needed(after.begin(), after.end());
    for (size_t i = 0; i < needed.size(); ++i) {
        if (needed[i] == id) raise("the quest '{}' can start only after itself", id);
        const auto* earlier = findDefinition<Quest>(caller, needed[i]);
        if (!earlier) continue;
        for (const std::string& each : earlier->after) {
            caller.spend(needed.size());
            if (!contains(needed, each)) needed.emplace_back(each);
        }
    }
}

QuestStatus QuestLog::status(Caller& caller, const std::string& id) const {
    const auto& quest = definitionOf<Quest>(caller, id);
    caller.spend((1 + quest.after.size()) * stagesDone_.size() / 4);
    if (contains(complete_, id)) return QuestStatus::Complete;
    if (findKeyed(stagesDone_, id)) return QuestStatus::Active;
    const bool ready = std::ranges::all_of(quest.after, [&](const auto& each) { return contains(complete_, each); });
    return ready ? QuestStatus::Available : QuestStatus::Unavailable;
}

void QuestLog::start(Caller& caller, const std::string& id) {
    if (status(caller, id) == QuestStatus::Available) return stagesDone_.push_back({id, 0});
    if (findKeyed(stagesDone_, id)) raise("the quest '{}' has started already", id);
    for (const std::string& each : definitionOf<Quest>(caller, id).after) {
        if (!contains(complete_, each)) raise("the quest '{}' cannot start until '{}' is complete", id, each);
    }
}

bool QuestLog::advanceStage(Caller& caller, const std::string& id) {
    if (status(caller, id) != QuestStatus::Active) return false;
    const std::vector<QuestStage>& stages = definitionOf<Quest>(caller, id).stages;
    u32& done = keyedSlot(stagesDone_, id);
    if (done < stages.size()) {
        if (!stages[done].isMet(caller)) return false;
        ++done;
    }
    if (done >= stages.size()) complete_.push_back(id);
    return true;
}

std::vector<std::string> QuestLog::update(Caller& caller) {
    std::vector<std::string> moved;
    caller.spend(stagesDone_.size() * complete_.size() / 4);
    for (const auto& [id, done] : stagesDone_) {
        const Quest* quest = contains(complete_, id) ? nullptr : findDefinition<Quest>(caller, id);
        const u32 before = done;
        while (quest && done < quest->stages.size()) {
            // A stage with no condition is passed only on purpose.
            const QuestStage& next = quest->stages[done];
            if ((next.flag.empty() && next.variable.empty()) || !advanceStage(caller, id)) break;
        }
        if (done != before) moved.push_back(id);
    }
    return moved;
}

std::optional<QuestStage> QuestLog::stage(Caller& caller, const std::string& id) const {
    const std::vector<QuestStage>& stages = definitionOf<Quest>(caller, id).stages;
    const u32 done = stagesDone(caller, id);
    if (status(caller, id) != QuestStatus::Active || done >= stages.size()) return std::nullopt;
    return stages[done];
}

u32 QuestLog::stagesDone(Caller& caller, const std::string& id) const {
    return keyedOr(stagesDone_, definitionOf<Quest>(caller, id).id, 0);
}

std::vector<Quest> QuestLog::list(Caller& caller, QuestStatus wanted) const {
    std::vector<Quest> quests = allDefinitions<Quest>(caller);
    caller.spend(32 * quests.size());
    std::erase_if(quests, [&](const Quest& quest) { return status(caller, quest.id) != wanted; });
    return quests;
}

const Type& describe(QuestStatus) {
    static const Type type = choice<QuestStatus>(
        "QuestStatus", "How far a quest has got.", {"unavailable", "available", "active", "complete"});
    return type;
}

const Type& QuestStage::describe() {
    using T = QuestStage;
    static const Type type = plainRecord<T>("stage", "One step of a quest. It is met when all that it names holds.",
        {
            field("description", &T::description, "What the player is to do."),
            field("flag", &T::flag, "The one of state.flags that must be set."),
            field("variable", &T::variable, "The one of state.vars that must reach `count`."),
            field("count", &T::count, "What the variable must reach."),
        });
    return type;
}

const Type& Quest::describe() {
    static const Type type = plainRecord<Quest>("quest", "Something for the player to do, in stages.",
        {
            field("id", &Quest::id, "Its name in scripts and saves.").with(Required),
            field("name", &Quest::name, "For the player."),
            field("description", &Quest::description, "For the player."),
            field("after", &Quest::after, "The quests that must be complete before it starts.").naming(&describe),
            field("stage", &Quest::stages, "Its stages, in order."),
        });
    return type;
}

const Type& QuestLog::describe() {
    using T = QuestLog;
    static const Type type = ruleObject<T>("QuestLog", "How far each of the game's quests has got.",
        {internal("stagesDone", &T::stagesDone_), internal("complete", &T::complete_)},
        {
            function<&T::make>("new", "", "A log in which nothing has started."),
            function<&T::status>("status", "id", "It is available once the quests that it comes after are complete."),
            function<&T::start>("start", "id", "An error unless the quest is available."),
            function<&T::advanceStage>(
                "advanceStage", "id", "Passes one stage if it is met, and says whether it did. The last completes it."),
            function<&T::update>("update", "",
                "Passes every stage whose flag or variable is met, and gives the ids of the quests that moved."),
            function<&T::stage>("stage", "id", "The stage that an active quest is at."),
            function<&T::stagesDone>("stagesDone", "id", "How many it has passed."),
            function<&T::list>("list", "status", "The quests that have this status, in the order of definition."),
        });
    return type;
}

} // namespace clew::rules
