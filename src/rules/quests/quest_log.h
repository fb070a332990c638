#pragma once

#include "core/describe/keyed.h"

namespace clew::rules {

struct QuestStage {
    std::string description;
    std::string flag;
    std::string variable;
    double count = 1;

    [[nodiscard]] bool isMet(Caller& caller) const;
    static const Type& describe();
};

struct Quest {
    std::string id;
    std::string name;
    std::string description;
    std::vector<std::string> after;
    std::vector<QuestStage> stages;

    /// Refuses a quest that could start only after itself.
    void checkIn(Caller& caller) const;
    static const Type& describe();
};

enum class QuestStatus : u8 { Unavailable, Available, Active, Complete };
const Type& describe(QuestStatus);

/// How far each quest has got. The quests themselves are definitions.
class QuestLog {
public:
    static QuestLog make() { return {}; }

    [[nodiscard]] QuestStatus status(Caller& caller, const std::string& id) const;
    void start(Caller& caller, const std::string& id);
    /// Passes at most one stage. False unless the quest is active and its stage is met.
    bool advanceStage(Caller& caller, const std::string& id);
    /// Passes every stage that is met, and gives the quests that moved.
    std::vector<std::string> update(Caller& caller);
    [[nodiscard]] std::optional<QuestStage> stage(Caller& caller, const std::string& id) const;
    [[nodiscard]] u32 stagesDone(Caller& caller, const std::string& id) const;
    [[nodiscard]] std::vector<Quest> list(Caller& caller, QuestStatus wanted) const;

    static const Type& describe();

private:
    /// Of those that have started. One that is complete stays so, even if an update gives it more stages.
    std::vector<Keyed<u32>> stagesDone_;
    std::vector<std::string> complete_;
};

} // namespace clew::rules
