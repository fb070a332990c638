#include "solver/playing/driver.h"

#include "core/bytes/hash.h"
#include "sim/actions/sequence.h"
#include "solver/playing/doubts.h"
#include "solver/playing/zones.h"
#include "ui/interface.h"
#include "ui/widgets/kinds.h"

namespace clew::solver {
namespace {

using EventKind = InputEvent::Kind;

constexpr int hurriedLimit = 10 * ticksPerSecond;
/// Of ticks, for what goes at its own pace. A foreground wait that lasts longer is taken to be for the player.
constexpr int pacedLimit = 10 * 60 * ticksPerSecond;
constexpr int foregroundLimit = 30 * ticksPerSecond;
/// Of ticks in a row in which scripts change things though no time passes.
constexpr int unrestLimit = 30;
/// Hidden tasks get so many of their waits passed, so that what they show for a while is gone.
constexpr int drainingTicks = 6;

/// Of tasks that wait at one line. Each more multiplies the states.
constexpr ptrdiff_t twinLimit = 3;

InputEvent ageing(Id<Task> id, i64 ticks) {
    return {EventKind::Age, {}, static_cast<double>(ticks), static_cast<double>(id.index)};
}

InputEvent stillness(bool playerWalks) { return {EventKind::Still, {}, playerWalks ? 1.0 : 0.0}; }

const Sleeper* sleeperOf(const Tasks& tasks, Id<Task> id) {
    const Task* task = tasks.pool.find(id);
    if (!task) return nullptr;
    const std::vector<Sleeper>& sleepers = tasks.scopes.find(task->scope)->sleepers;
    const auto found = std::ranges::find(sleepers, id, &Sleeper::task);
    return found == sleepers.end() ? nullptr : &*found;
}

/// Nothing if it is not asleep.
std::optional<i64> sleepLeft(const Tasks& tasks, Id<Task> id) {
    const Sleeper* sleeper = sleeperOf(tasks, id);
    return sleeper ? std::optional(sleeper->due - tasks.clockOf(tasks.pool.find(id)->scope)) : std::nullopt;
}

/// Whether some part of it that is running waits for time, and not for another task.
bool waitsForTime(const Tasks& tasks, const Step& step) {
    if (const auto* sequence = step.any.as<SeqStep>())
        return sequence->at < sequence->steps.size() && waitsForTime(tasks, sequence->steps[sequence->at]);
    const auto* together = step.any.as<ParStep>();
    for (size_t i = 0; together && i < together->running.size(); ++i) {
        if (together->running[i] != 0 && waitsForTime(tasks, together->steps[i])) return true;
    }
    return !together && tasksInside(tasks, step).empty();
}

u64 markOf(const Tasks& tasks, Id<Task> id) {
    if (const Sleeper* sleeper = sleeperOf(tasks, id)) return sleeper->serial;
    return tasks.pool.find(id) ? progressOf(tasks.pool.find(id)->step) : 0;
}

bool isSettled(Tick& tick) {
    const bool isRunning = tick.play.lifecycle.stage == Lifecycle::Stage::Running;
    const Solvable* kit = isRunning ? askingKit(tick) : nullptr;
    return kit && (tick.play.tasks.isBusy() || !solvableKitOf(tick.game)->isPlayerWalking(tick));
}

/// With no clocks given out yet.
std::vector<Timer> findTimers(Tick& tick, Tracer& tracer) {
    const Tasks& tasks = tick.play.tasks;
    const bool isAsking = isSettled(tick);
    std::vector<Timer> timers;
    for (const Id<Task> id : liveTasks(tick, tracer)) {
        const Task& task = *tasks.pool.find(id);
        const bool isForeground = tracer.standingOf(id).isForeground;
        const bool waits = task.step.any ? !(isAsking && isForeground) && waitsForTime(tasks, task.step)
                                         : sleepLeft(tasks, id).value_or(0) > 0;
        if (waits && !tasks.isStopped(task.scope))
            timers.push_back({id, markOf(tasks, id), 0, isForeground, siteOfTask(tick, task)});
    }
    if (solvableKitOf(tick.game)->isPlayerWalking(tick)) timers.push_back({.isForeground = true});
    return timers;
}

Vec2 positionOf(Tick& tick) {
    const Solvable::Fact fact = solvableKitOf(tick.game)->fact(tick, Watcher::position);
    return std::holds_alternative<Vec2>(fact) ? std::get<Vec2>(fact) : Vec2();
}

} // namespace

bool holdsPlayer(const Play& play) {
    return play.tasks.isBusy() || std::ranges::any_of(play.kit<ui::Interface>().roots, [&](Ref each) {
        const Objects::Object* widget = play.objects.find(each);
        return widget && widget->value.type() == &ui::messageBoxType();
    });
}

Condition parseGoal(const Game& game, std::string_view text) {
    const size_t colon = text.find(':');
    if (colon == std::string_view::npos) return {std::string(text)};
    const std::string_view kind = text.substr(0, colon);
    std::vector<std::string_view> kinds;
    for (const FactKind& each : game.api.facts) kinds.push_back(each.name);
    if (std::ranges::find(kinds, kind) == kinds.end())
        raise("a goal cannot be of the kind '{:.64}'{}", kind, suggestion(kind, kinds));
    return {.facts = {{std::string(kind), std::string(text.substr(colon + 1))}}};
}

/// One attempt.
class Driver::Run {
public:
    Run(Driver& driver, Moment& moment, std::span<const u64> choices)
        : driver_(driver), moment_(moment), kit_(*solvableKitOf(*moment.world.game)),
          tracer_(driver.basis_, driver.judgements, moment.standings, choices) {}

    Attempt made;

    /// False if it was hurried, and then met something for which time matters.
    bool play(const Move& move, bool mustPace) {
        const bool hasZones = !driver_.zonesOf(moment_.world.play).empty();
        look();
        made.isPaced = tracer_.isPaced = mustPace || hasZones || isTimed_;
        ask([&](Tick& tick) {
            firstPosition_ = positionOf(tick);
            if (!move.isCommand()) return;
            const Solvable* kit = askingKit(tick);
            made.isAllowed = kit && kit->allows(tick, move.command);
            if (!kit) tracer_.doubtAt(tracer_.trace.lastChange, "what begins by itself while the player does nothing");
        });
        if (!made.isAllowed || hasFailed()) return true;
        begin(move);
        if (!made.isAllowed) return true;
        if (!made.isPaced) return hurry();
        pace();
        return true;
    }

    void rest() {
        look();
        tracer_.isPaced = true;
        tick(held());
    }

    void conclude(const Move* move) {
        if (move && made.isAllowed && !hasFailed()) arrive(*move);
        ask([&](Tick&) { tracer_.finish(); });
        if (hasFailed()) made.arrival = {Fate::Failed};
        made.trace = std::move(tracer_.trace);
    }

private:
    template <class Ask> void ask(Ask question) { inspect(moment_.world, &tracer_, made.errors, question); }
    [[nodiscard]] bool hasFailed() const { return !made.errors.empty(); }
    [[nodiscard]] bool isOver() const { return hasFailed() || hasEnded_; }
    [[nodiscard]] const Tasks& tasks() const { return moment_.world.play.tasks; }

    void look() {
        ask([&](Tick& tick) {
            const Unwatched unwatched(tick);
            timers_ = findTimers(tick, tracer_);
            isSettled_ = isSettled(tick);
            isWalking_ = kit_.isPlayerWalking(tick);
            isTimed_ = driver_.isTimed(tick, tracer_);
            hasEnded_ |= kit_.ending(tick).has_value() || tracer_.trace.hasRestarted;
            zone_ = zoneAt(driver_.zonesOf(tick.play), positionOf(tick));
        });
    }

    /// The input for a tick in which no wait gets any shorter, but for that one's.
    [[nodiscard]] Input held(const Timer* running = nullptr, bool freesForeground = false) const {
        Input input = {stillness(running && running->isForeground && (!running->task || !isAsleep(*running)))};
        for (const Timer& each : timers_) {
            const bool runs = running && running->task == each.task;
            if (!each.task || (freesForeground && each.isForeground) || (!runs && isAsleep(each))) continue;
            input.push_back(ageing(each.task, runs ? sleepLeft(tasks(), each.task).value_or(1) : 0));
        }
        return input;
    }

    [[nodiscard]] bool isAsleep(const Timer& timer) const { return sleeperOf(tasks(), timer.task) != nullptr; }

    void tick(Input input, const Input& more = {}) {
        input.insert(input.end(), more.begin(), more.end());
        if (moment_.world.play.stages.hidesWorld && isBeginning_) input.push_back({EventKind::Command});
        bool isDraining = false;
        tasks().pool.forEach([&](Id<Task> id, const Task&) {
            const Standing standing = tracer_.standingOf(id);
            if (!standing.isHidden || !standing.isNew || drained_ >= drainingTicks) return;
            input.push_back(ageing(id, pacedLimit));
            isDraining = true;
        });
        drained_ += isDraining ? 1 : 0;

        const auto activity = [&] {
            return std::tuple(tracer_.changes, tasks().isBusy(), tasks().queue.size(), isSettled_, isWalking_);
        };
        const auto before = activity();
        Requests requests = step(moment_.world, input, nullptr, &tracer_);
        std::ranges::move(requests.errors, std::back_inserter(made.errors));
        hasEnded_ |= requests.quit;
        ++ticks_;
        look();
        bool isDue = false;
        tasks().pool.forEach([&](Id<Task> id, const Task& task) {
            isDue |= sleepLeft(tasks(), id).value_or(1) <= 0 && !tasks().isStopped(task.scope);
            isDue |= tracer_.standingOf(id).isHidden && tracer_.standingOf(id).isNew && drained_ < drainingTicks;
        });
        calm_ = activity() == before && !isDue ? calm_ + 1 : 0;
    }

    [[nodiscard]] const Timer& timerOf(const Move& move) const {
        return *std::ranges::find(moment_.timers, move.clock, &Timer::clock);
    }

    void begin(const Move& move) {
        isBeginning_ = move.sort == Move::Sort::Begin;
        if (move.sort == Move::Sort::Command) {
            const InputEvent command{EventKind::Command, move.command};
            tick(held(), made.isPaced ? Input{command} : Input{{EventKind::Hurry}, command});
        } else if (move.sort == Move::Sort::Race) {
            const Timer& timer = timerOf(move);
            // A step, unlike a sleep, can only be run out tick by tick.
            const u32 ticks = isAsleep(timer) ? 1 : lengthOf(timer).value_or(1);
            for (u32 i = 1; i < ticks && !isOver(); ++i) tick(held(&timer));
            made.isAllowed = isSettled_ && !isOver();
            if (made.isAllowed) tick(held(&timer), {{EventKind::Command, move.command}});
        } else if (move.sort == Move::Sort::Skip) {
            tick(held(), tapOf("skip"));
        } else if (move.sort == Move::Sort::Next) {
            const std::vector<Timer> before = timers_;
            const auto isSame = [](const Timer& a, const Timer& b) { return a.task == b.task && a.mark == b.mark; };
            for (int i = 0; i < 3 && !isOver() && std::ranges::equal(before, timers_, isSame); ++i)
                tick(held(nullptr, true), i < 2 ? tapOf("confirm") : Input());
        } else if (move.sort == Move::Sort::Expire) {
            runOut(timerOf(move), true);
        }
    }

    /// Gives how many ticks it took, or nothing if it did not end.
    std::optional<u32> runOut(const Timer& timer, bool stopsAtChange) {
        const u64 zone = zone_;
        const u64 mark = markOf(tasks(), timer.task);
        const u64 changes = tracer_.changes;
        const int limit = timer.task && timer.isForeground ? foregroundLimit : pacedLimit;
        for (int ticks = 1; ticks <= limit && !isOver(); ++ticks) {
            tick(held(&timer));
            const bool hasMoved = timer.task ? markOf(tasks(), timer.task) != mark : !isWalking_ || zone_ != zone;
            if (hasMoved || (stopsAtChange && tracer_.changes != changes)) return ticks;
        }
        return std::nullopt;
    }

    bool hurry() {
        while (!isOver() && !(isSettled_ && calm_ > 0) && !isStuck(hurriedLimit)) {
            if (tracer_.sawTimer || isTimed_) return false;
            tick(held(nullptr, true), isSettled_ ? Input() : Input{{EventKind::Hurry}});
        }
        return isOver() || (!tracer_.sawTimer && !isTimed_);
    }

    void pace() {
        const auto isAtRest = [&] { return isSettled_ ? calm_ > 0 : isTimed_ && calm_ > 2; };
        while (!isOver() && !isAtRest() && !isStuck(isTimed_ || isWalking_ ? pacedLimit : 2 * foregroundLimit)) {
            if (isTimed_ || isSettled_) {
                tick(held());
                continue;
            }
            Input input = {stillness(true)};
            for (const Timer& each : timers_) {
                if (each.task) input.push_back(ageing(each.task, sleepLeft(tasks(), each.task).value_or(1)));
            }
            tick(input, holdsPlayer(moment_.world.play) ? tapOf("confirm") : Input());
        }
    }

    bool isStuck(int limit) {
        unrest_ = isSettled_ || isTimed_ ? unrest_ + 1 : 0;
        if (ticks_ < limit && unrest_ < unrestLimit) return false;
        ask([&](Tick& tick) {
            if (unrest_ >= unrestLimit) return tracer_.doubtAt(tracer_.trace.lastChange, "what changes in every tick");
            doubtOtherMeans(tick, tracer_);
            u32 site = tracer_.trace.lastChange;
            for (const Id<Task> id : liveTasks(tick, tracer_)) {
                if (const u32 own = siteOfTask(tick, *tasks().pool.find(id)); own != 0) site = own;
            }
            tracer_.doubtAt(site, "this wait, which no command ends; a minigame can declare its outcomes");
        });
        made.isAllowed = false;
        return true;
    }

    /// It is run out in a copy, from which nothing is learnt.
    std::optional<u32> lengthOf(const Timer& timer) {
        if (const std::optional<i64> left = sleepLeft(tasks(), timer.task))
            return static_cast<u32>(std::min<i64>(*left, 1 << 30));
        Moment copy = moment_;
        Run trial(driver_, copy, {});
        trial.tracer_.isPaced = true;
        trial.look();
        // Whatever happens on the way is for the move itself to find.
        const std::optional<u32> ticks = trial.runOut(timer, false);
        return trial.isOver() ? trial.ticks_ : ticks;
    }

    void giveOutClocks(const Move& move) {
        std::vector<Timer> timers = isTimed_ ? timers_ : std::vector<Timer>();
        for (const Timer& each : timers) {
            if (!each.task || each.isForeground || std::ranges::count(timers, each.site, &Timer::site) <= twinLimit)
                continue;
            ask([&](Tick&) {
                tracer_.doubtAt(
                    each.site, "a wait that can begin again and again while it lasts; cancel the last one first");
            });
            made.isAllowed = false;
            return;
        }
        const auto earlierOf = [&](const Timer& timer) {
            return std::ranges::find_if(moment_.timers, [&](const Timer& each) {
                const bool hasRunOut = move.endsTimer() && each.clock == move.clock;
                return each.task == timer.task && each.mark == timer.mark && !hasRunOut;
            });
        };
        u32 taken = 0;
        for (const Timer& each : timers)
            taken |= earlierOf(each) == moment_.timers.end() ? 0 : 1U << earlierOf(each)->clock;
        std::erase_if(timers, [&](Timer& each) {
            if (const auto earlier = earlierOf(each); earlier != moment_.timers.end()) {
                each.clock = earlier->clock;
                return false;
            }
            const std::optional<u32> ticks = lengthOf(each);
            if (!ticks) return true;
            each.clock = static_cast<u8>(std::countr_one(taken));
            if (each.clock == Timer::limit) {
                made.isAllowed = false;
                ask([&](Tick&) {
                    tracer_.doubtAt(each.site, fmt::format("more than {} timers at once", Timer::limit));
                });
                return true;
            }
            taken |= 1U << each.clock;
            made.started.push_back({each.clock, *ticks});
            return false;
        });
        moment_.timers = std::move(timers);
        made.clocks = static_cast<u8>(taken);
    }

    void arrive(const Move& move) {
        if (!hasEnded_) giveOutClocks(move);
        ask([&](Tick& tick) {
            if (positionOf(tick) != firstPosition_) tracer_.writesFact(Watcher::position);
            made.arrival = driver_.arrivalOf(tick, tracer_);
            if (hasEnded_ && made.arrival.fate == Fate::Open) made.arrival = {Fate::Lost, "quit", true, 1, 1};
            if (made.arrival.fate != Fate::Open) return;
            doubtOtherMeans(tick, tracer_);
            u64& key = made.arrival.fullKey = mixBits(made.arrival.key, driver_.hasher_.keyOfStreams());
            for (const Timer& each : moment_.timers) key = mixBits(key, each.clock + 1);
            if (isWalking_)
                key = mixBits(
                    key, mixBits(std::bit_cast<u64>(positionOf(tick).x), std::bit_cast<u64>(positionOf(tick).y)));
        });
    }

    Driver& driver_;
    Moment& moment_;
    const Solvable& kit_;
    Tracer tracer_;
    // As of the last look.
    std::vector<Timer> timers_;
    bool isSettled_ = false;
    bool isWalking_ = false;
    bool isTimed_ = false;
    bool hasEnded_ = false;
    u64 zone_ = 0;

    Vec2 firstPosition_;
    bool isBeginning_ = false;
    int ticks_ = 0;
    int calm_ = 0; ///< Ticks in a row in which nothing has happened.
    int unrest_ = 0;
    int drained_ = 0;
};

std::span<const Formula> Driver::zonesOf(const Play& play) const {
    const auto found = basis_.assumptions.zones.find(play.state.place);
    return found == basis_.assumptions.zones.end() ? std::span<const Formula>() : found->second;
}

bool Driver::isTimed(Tick& tick, Tracer& tracer) const {
    // A walk goes on through a cutscene, in which no trigger sees it.
    if (!zonesOf(tick.play).empty() && tick.play.tasks.isBusy() && solvableKitOf(tick.game)->isPlayerWalking(tick))
        return true;
    return !std::ranges::all_of(findTimers(tick, tracer), &Timer::isForeground);
}

Arrival Driver::arrivalOf(Tick& tick, Tracer& tracer) {
    const Solvable& kit = *solvableKitOf(tick.game);
    Arrival arrival{.place = tick.play.state.place, .isSettled = isSettled(tick)};
    if (std::optional<std::string> ending = kit.ending(tick))
        arrival = {kit.hasLost(tick) || goal_ ? Fate::Lost : Fate::Won, std::move(*ending), true};
    if (goal_ && arrival.isSettled && goal_->holds(tick)) arrival = {Fate::Won, "", true};
    // Whatever else is true of them, all that end alike are one situation.
    arrival.key = arrival.fullKey = arrival.fate == Fate::Open
                                        ? mixBits(hasher_.keyOf(tick, tracer), arrival.isSettled)
                                        : hashBytes(arrival.place, static_cast<u64>(arrival.fate));
    return arrival;
}

Attempt Driver::boot(Moment& moment, std::optional<Roots>& roots, std::span<const u64> choices) {
    World& world = moment.world;
    Attempt made;
    basis_.roots = nullptr;
    Tracer tracer(basis_, judgements, moment.standings, choices);
    made.errors = step(world, world.run.tick == 0 ? Input{{EventKind::Place}} : Input(), nullptr, &tracer).errors;
    inspect(world, &tracer, made.errors, [&](Tick&) { tracer.emptyTasksOfTokens(); });
    roots.emplace(world);
    inspect(world, &tracer, made.errors, [&](Tick&) {
        tracer.noteTainted(*roots);
        tracer.finish();
    });
    made.trace = std::move(tracer.trace);
    basis_.roots = &*roots;
    Tracer judge(basis_, judgements, moment.standings);
    inspect(world, &judge, made.errors, [&](Tick&) { judge.judgeTasks(); });
    made.trace.lessons.absorb(judge.trace.lessons);
    for (Draw& each : made.trace.draws) {
        if (judge.standingOf(each.task).isHidden) each.others.clear();
    }
    for (const auto& [task, doubt] : made.trace.earlyDoubts) {
        if (!made.trace.doubt && !judge.standingOf(task).isHidden) made.trace.doubt = doubt;
    }
    return made;
}

Attempt Driver::refresh(Moment& moment) {
    Run run(*this, moment, {});
    run.rest();
    run.conclude(nullptr);
    return std::move(run.made);
}

std::vector<Move> Driver::movesOf(Moment& moment, Trace& trace) {
    std::vector<Move> moves;
    Diagnostics errors;
    Tracer tracer(basis_, judgements, moment.standings);
    inspect(moment.world, &tracer, errors, [&](Tick& tick) {
        const Solvable* kit = isSettled(tick) ? askingKit(tick) : nullptr;
        for (std::string& each : kit ? kit->candidates(tick) : std::vector<std::string>())
            moves.push_back({.command = std::move(each)});
        if (!tracer.trace.uses.empty()) tracer.doubt("a kit whose commands come and go, but that has no `candidates`");
        const std::optional<Solvable::Ground> ground = kit && !tick.play.tasks.isBusy() && !zonesOf(tick.play).empty()
                                                           ? kit->ground(tick)
                                                           : std::nullopt;
        const auto [points, isNew] = waypoints_.try_emplace(ground ? tick.play.state.place : "\n");
        if (ground && isNew) points->second = findWaypoints(zonesOf(tick.play), *ground);
        for (const Vec2 point : points->second)
            moves.push_back({.command = fmt::format("walk {} {}", point.x, point.y)});
        if (kit || !holdsPlayer(tick.play)) return;
        if (tick.play.tasks.isBusy() && tick.game.content.findAction("skip"))
            moves.push_back({Move::Sort::Skip, "skip"});
        moves.push_back({Move::Sort::Next, "next"});
    });
    const std::vector<Move> own = moves;
    for (const Timer& each : moment.timers) {
        moves.push_back({Move::Sort::Expire, "wait", each.clock, each.isForeground});
        if (each.isForeground) continue;
        for (const Move& move : own) {
            if (move.isCommand()) moves.push_back({Move::Sort::Race, move.command, each.clock});
        }
    }
    trace = std::move(tracer.trace);
    return moves;
}

Attempt Driver::attempt(const Moment& from, const Move& move, std::span<const u64> choices, Moment& moment) {
    for (bool mustPace = false;; mustPace = true) {
        moment = from;
        Run run(*this, moment, choices);
        if (!run.play(move, mustPace)) continue;
        run.conclude(&move);
        return std::move(run.made);
    }
}

std::string Driver::difference(Moment& before, Moment& after) {
    Diagnostics errors;
    std::string found;
    for (Moment* each : {&before, &after}) {
        Tracer tracer(basis_, judgements, each->standings);
        inspect(each->world, &tracer, errors, [&](Tick& tick) {
            if (each == &before)
                hasher_.keyOf(tick, tracer);
            else
                found = hasher_.differenceFrom(hasher_.bytes(), tick, tracer);
        });
    }
    return found;
}

} // namespace clew::solver
