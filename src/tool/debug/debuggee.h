#pragma once

#include "debug/debugger.h"
#include "tool/live/live.h"
#include "tool/project.h"
#include "tool/testing/cases.h"

namespace clew {

/// The game that `clew debug` runs: in a window, with none, or as one test case after another.
class Debuggee {
public:
    struct Launch {
        Path game;
        RunFlags flags;
        std::optional<std::string> test; ///< What the cases' names hold.
    };
    /// Refuses a game that cannot be run, with all that is wrong. `say` gets what `clew run` would put on stderr.
    Debuggee(const Tool& tool, Launch launch, debug::Debugger& debugger, std::function<void(std::string_view)> say);

    /// Until the game is over, or `attend` gives false. That is called often, and is told whether it may wait a little.
    Exit run(const std::function<bool(bool isIdle)>& attend);
    /// Refuses unless it is running.
    Session& session();

    const Path folder;

private:
    struct Case {
        std::string file;
        u32 index = 0;
        std::string title;
    };

    std::shared_ptr<const Game> import(Project& project) const;
    void listCases(Project& project);
    /// The game as the files are now, if they have changed and the debugger is not busy.
    std::optional<Successor> reload();
    void takeOver(const std::shared_ptr<const Game>& game, Session& session);

    std::optional<Successor> beforeFrame(Player& player);
    void showOn(Player& player);
    /// False if it was told to end.
    bool runHeadless(Session::Options options, bool isCase);
    Exit runCases();

    const Tool& tool_;
    Launch launch_;
    debug::Debugger& debugger_;
    Console console_;
    std::optional<Watch> watch_;
    std::shared_ptr<const Game> game_;
    std::optional<Session::Options> options_;
    std::vector<Case> cases_;
    std::function<bool(bool)> attend_;
    Session* session_ = nullptr;
    Player* player_ = nullptr;
};

} // namespace clew
