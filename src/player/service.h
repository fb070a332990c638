#pragma once // Public.

#include "session/session.h"

namespace clew {

/// What a platform adds around a run: it takes the game's requests, and may answer with input. Unlike a Kit it can use
/// clocks, files and the network, since only that input reaches the World, and a recording has it.
class Service {
public:
    Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    virtual ~Service() = default;

    /// Before the settings are read, so it may bring a Store or a language. A refusal ends the run.
    virtual void start(const Game& /*game*/, Session::Options& /*options*/) {}
    /// After each tick, but for those of a recording. What it adds to `next` arrives in the tick after.
    virtual void tick(const World& /*world*/, const Requests& /*requests*/, Input& /*next*/) {}
    /// However the run has ended.
    virtual void stop() {}
};

using Services = std::vector<Service*>;

/// Starts them in order, and stops them in the other.
class RunningServices {
public:
    RunningServices() = default;
    RunningServices(const RunningServices&) = delete;
    RunningServices& operator=(const RunningServices&) = delete;
    ~RunningServices();

    void start(const Services& services, const Game& game, Session::Options& options);
    /// Runs one tick of the session, and then of each service.
    Requests advance(Session& session, const Input& live = {});

private:
    Services started_;
};

} // namespace clew
