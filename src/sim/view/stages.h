#pragma once

#include "draw/transition.h"
#include "sim/tasks/task.h"

namespace clew {

/// One of the screens that a game can be showing.
struct Stage {
    std::string name;
    Step enter;
    Step leave;
    bool world = false;
    std::string music;
    double fade = 0;
    Color fadeColor = colors::black;
    Transition transition = Transition::Fade;
    double hold = 0;
    std::string next;
    bool skippable = false;
    static const Type& describe();
};

/// The global `stages`.
struct Stages {
    struct Open {
        Stage stage;
        bool isOverlay = false;
        Id<Scope> scope;
        Id<Task> entering;
        i64 held = 0; ///< Ticks since its `enter` ended.
        static const Type& describe();
    };

    std::vector<Stage> defined;
    std::vector<Open> open; ///< From the back.
    std::string previous;
    std::string next;
    Step meanwhile;
    std::string arrival; ///< After a restart: where the Play before was going, once this one has started.
    std::vector<Stage> pushed;
    std::vector<Step> queue; ///< Of a stage that hides the world, whose own queue is paused.
    Id<Task> running;
    double cover = 0; ///< How far a transition has covered the picture.
    double coverSeconds = 0;
    Color coverColor = colors::black;
    Transition coverTransition = Transition::Fade;
    bool pausesWorld = false;
    bool hidesWorld = false;
    EventSlot changed;
    EventSlot popped;

    [[nodiscard]] std::string_view current() const {
        return open.empty() ? std::string_view() : open.back().stage.name;
    }
    /// Whether what a scope owns is out of sight, since another stage is showing in place of the world.
    [[nodiscard]] bool hides(const Tasks& tasks, Id<Scope> scope) const { return hidesWorld && !owns(tasks, scope); }
    static const Type& describe();

private:
    [[nodiscard]] bool owns(const Tasks& tasks, Id<Scope> scope) const;
};

/// Refuses an unknown name.
const Stage& stageNamed(const Stages& stages, std::string_view name);
/// Carries out what was asked for, and runs holds and transitions.
void advanceStages(Tick& tick);

} // namespace clew
