#pragma once

// What the player can do as named commands, and what a solver is told. See Solvable.

#include "kits/rpg/state.h"
#include "sim/solving/solvable.h"

namespace clew::rpg {

class SolvableRpg : public Solvable {
public:
    [[nodiscard]] bool isSettled(Tick& tick) const override;
    [[nodiscard]] std::vector<std::string> commands(Tick& tick) const override;
    void apply(Tick& tick, const std::string& command) const override;
    [[nodiscard]] std::optional<std::string> ending(Tick& tick) const override { return Rpg::of(tick).ending; }
    [[nodiscard]] std::optional<Gesture> gesture(Tick& tick, const std::string& command) const override;
    [[nodiscard]] std::vector<std::string> candidates(Tick& tick) const override;
    [[nodiscard]] bool allows(Tick& tick, const std::string& command) const override;
    [[nodiscard]] Fact fact(Tick& tick, std::string_view name) const override;
    void setFact(Tick& tick, std::string_view name, const Fact& value) const override;
    void digest(Tick& tick, ByteWriter& out) const override;
    [[nodiscard]] std::span<const Bearing> bearings() const override;
    [[nodiscard]] std::string_view storyNatives() const override {
        return "rpg.define rpg.enter rpg.place rpg.start rpg.perform rpg.transfer rpg.startQuest rpg.advanceQuest "
               "rpg.finish QuestLog.start QuestLog.advanceStage";
    }
    [[nodiscard]] bool isPlayerWalking(Tick& tick) const override;

protected:
    ~SolvableRpg() = default;
};

/// Whether the game is waiting for the player, and nothing else is about to happen.
bool isSettled(Tick& tick);
/// "use ID" for each event that the player can get to and start or, at a question, "choose TEXT" for each answer.
std::vector<std::string> listCommands(Tick& tick);
/// Refuses one that is not on that list. Until the game is settled again, messages, walks and fades take no time.
void performCommand(Tick& tick, const std::string& command);

} // namespace clew::rpg
