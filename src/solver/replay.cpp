#include "solver/replay.h"

#include "session/session.h"

namespace clew::solver {
namespace {

using EventKind = InputEvent::Kind;

constexpr i64 patience = i64{5} * 60 * ticksPerSecond;
/// Of ticks, for all the tries at one leg whose luck must fall a certain way.
constexpr i64 luckyLimit = 400'000;
constexpr u64 seedLimit = 2000;
constexpr int gestureLimit = 20'000;
/// Ticks between two presses that move a line on, where there is no hurry.
constexpr i64 readingTicks = 40;
/// After this long in the game, messages are only skimmed, so that a story of thousands of lines is soon replayed.
constexpr i64 readingLimit = i64{2} * 60 * ticksPerSecond;

/// Of ticks. A real move takes a few, where the Model's takes none.
constexpr auto shifts = std::to_array<i64>({0, -2, 2, -6, 6, -20, -1, 1, -3, 3, -4, 4, -5, 5});

bool hasLine(const Model& model, const Transition& each) {
    const Move& move = model.moveOf(each);
    if (move.sort != Move::Sort::Expire) return move.isCommand();
    return !move.isForeground && (each.to != each.from || each.isDeed);
}

/// One of the player's moves, and the timers that run out before their next.
struct Leg {
    std::span<const Stride> strides;
    size_t line = 0; ///< Among the way's, of its first.
};

class Replayer {
public:
    Replayer(Learner& learner, const Model& model, const SearchOptions& options, Way& way)
        : learner_(learner), model_(model), options_(options), way_(way), guarded_(model.guarded()),
          driver_(learner.driver().basis(), options.goal) {}

    /// False if the first tick does not leave what the Model begins with.
    bool begin(const World& start, u64 seed) {
        now_ = {.moment = {options_.save.empty() ? World(start.game, {.seed = seed}) : start}};
        now_.input = {.seed = seed, .from = options_.save};
        if (start.run.tick == 0) now_.input.lines.push_back({0, {EventKind::Place}});
        return driver_.boot(now_.moment, roots_, {}).errors.empty() &&
               roots_->all().size() == learner_.driver().basis().roots->all().size() && hasFirstValues();
    }

    /// Gives how many of them went as the Model says.
    size_t play(std::span<const Leg> legs) {
        std::optional<Progress> beforeWait;
        size_t waitedAt = 0;
        size_t tries = 0;
        size_t furthest = 0;
        for (size_t done = 0; done < legs.size();) {
            if (legs[done].strides[0].waited > 0 && (!beforeWait || done > waitedAt)) {
                beforeWait = now_;
                waitedAt = done;
                tries = 0;
            }
            const Move* next = done + 1 < legs.size() ? &model_.moveOf(transitionOf(legs[done + 1].strides[0]))
                                                      : nullptr;
            if (play(legs[done], next)) {
                furthest = std::max(furthest, ++done);
                continue;
            }
            // The last wait may have left too little time, or too much, for what comes after it.
            if (!beforeWait || done == waitedAt || ++tries == shifts.size()) return furthest;
            now_ = *beforeWait;
            now_.owed += shifts[tries];
            done = waitedAt;
        }
        return legs.size();
    }

    /// It is played once more with nothing watching.
    std::optional<Recording> finish() {
        for (int i = 0; i < ticksPerSecond && !now_.isTimed; ++i) tick({});
        Session session(now_.moment.world.game, {.seed = *now_.input.seed, .save = options_.save});
        while (session.world().run.tick < now_.moment.world.run.tick)
            session.advance(now_.input.inputAt(session.world().run.tick));
        now_.input.endAt(now_.moment.world);
        return now_.input.disappointment(session.world()) ? std::nullopt : std::optional(now_.input);
    }

private:
    enum class Means : u8 { Hands, Name, Hurry };
    struct Progress {
        Moment moment;
        Recording input;
        i64 owed = 0; ///< Ticks by which the Model is ahead.
        bool isTimed = false;
        bool hasFailed = false;
    };
    struct View {
        bool isThere = false;
        bool isAsking = false;
        bool isBusy = false;
    };

    [[nodiscard]] const Transition& transitionOf(const Stride& stride) const {
        return model_.transitions[stride.transition];
    }

    bool play(const Leg& leg, const Move* next) {
        const Progress before = now_;
        const bool isLucky = std::ranges::any_of(
            leg.strides, [&](const Stride& each) { return !transitionOf(each).draws.empty(); });
        const bool isRace = model_.situations[transitionOf(leg.strides[0]).from].clocks != 0;
        const i64 limit = spent_ + luckyLimit;
        for (u64 seed = 0; seed == 0 || (isLucky && spent_ < limit); ++seed) {
            for (const Means means : {Means::Hands, Means::Name, Means::Hurry}) {
                if (means != Means::Hands && isLucky && seed < 64) break;
                if (means == Means::Hurry && transitionOf(leg.strides[0]).isPaced) break;
                // The Model's ways may begin in the very tick that decides a race.
                const bool succeeds = std::ranges::any_of(
                    std::span(shifts).first(isRace ? shifts.size() : 1), [&](i64 shift) {
                        now_ = before;
                        now_.owed += shift;
                        return attempt(leg, next, means, seed);
                    });
                if (!succeeds) continue;
                if (seed > 0 && leg.line < way_.lines.size()) way_.lines[leg.line].reseed = seed;
                return true;
            }
        }
        return false;
    }

    /// Asking may run scripts, so it is done to a copy.
    template <class Ask> bool ask(Ask question) {
        copy_ = now_.moment;
        Diagnostics errors;
        Tracer tracer(driver_.basis(), driver_.judgements, copy_.standings);
        inspect(copy_.world, &tracer, errors, [&](Tick& tick) { question(tick, tracer); });
        return errors.empty();
    }

    bool hasFirstValues() {
        bool isSame = true;
        ask([&](Tick& tick, Tracer&) {
            const Unwatched unwatched(tick);
            for (const Ledger::Variable& each : learner_.ledger.variables) {
                const bool isAnyAlike = !each.precision->isInspected && (each.initial.kind == Atom::Kind::Number ||
                                                                            each.initial.kind == Atom::Kind::String);
                isSame &= isAnyAlike || roots_->read(tick, each.address) == each.initial;
            }
        });
        return isSame;
    }

    bool hasValues(Tick& tick, const Space::Point& point) {
        const Unwatched unwatched(tick);
        const Ledger& ledger = learner_.ledger;
        return std::ranges::all_of(guarded_, [&](u32 number) {
            const Ledger::Variable& each = ledger.variables[number];
            return each.initial.kind == Atom::Kind::Point || ledger.fold(number, roots_->read(tick, each.address)) ==
                                                                 each.classes[learner_.space.valueIn(point, number)];
        });
    }

    void tick(const Input& input) {
        World& world = now_.moment.world;
        for (const InputEvent& event : input) now_.input.lines.push_back({world.run.tick, event});
        Tracer tracer(driver_.basis(), driver_.judgements, now_.moment.standings);
        now_.hasFailed |= !step(world, input, nullptr, &tracer).errors.empty();
        // The roots are of the Play that a restart has replaced.
        now_.hasFailed |= tracer.trace.hasRestarted;
        Diagnostics dropped;
        inspect(world, &tracer, dropped, [&](Tick&) { tracer.emptyTasksOfTokens(); });
        --now_.owed;
        ++spent_;
    }

    View look(const Stride& goal, const Move* next) {
        const Arrival& wanted = model_.situations[transitionOf(goal).to].arrival;
        View view;
        ask([&](Tick& tick, Tracer& tracer) {
            const Arrival arrival = driver_.arrivalOf(tick, tracer);
            view = {arrival.key == wanted.key && (wanted.fate != Fate::Open || hasValues(tick, goal.after)),
                arrival.isSettled, holdsPlayer(tick.play)};
            now_.isTimed = driver_.isTimed(tick, tracer);
            // A minigame that is really played has tasks that the Model's has not.
            if (next && next->command.starts_with("outcome ") && arrival.isSettled)
                view.isThere = solvableKitOf(tick.game)->allows(tick, next->command) && view.isBusy;
        });
        return view;
    }

    /// What the Model calls a command may be worded otherwise here.
    std::string ownNameOf(const Transition& transition) {
        const std::vector<Move>& known = model_.situations[transition.from].moves;
        std::string name = known[transition.move].command;
        const auto place = model_.isRace(transition)
                               ? static_cast<size_t>(std::ranges::find(known, name, &Move::command) - known.begin())
                               : transition.move;
        ask([&](Tick& tick, Tracer&) {
            const Solvable* kit = askingKit(tick);
            const std::vector<std::string> own = kit ? kit->candidates(tick) : std::vector<std::string>();
            if (std::ranges::count(own, name) == 0 && place < own.size() && !name.starts_with("walk "))
                name = own[place];
        });
        return name;
    }

    bool give(const std::string& command, Means means, Input first) {
        for (int count = 0; count < gestureLimit && !now_.hasFailed; ++count) {
            std::optional<Solvable::Gesture> gesture = Solvable::Gesture();
            const bool isPossible = ask([&](Tick& tick, Tracer&) {
                if (const Solvable* kit = askingKit(tick))
                    gesture = means == Means::Hands ? kit->gesture(tick, command) : std::nullopt;
            });
            if (!isPossible) return false;
            if (!gesture) gesture = {{{EventKind::Command, command}}, true};
            if (means == Means::Hurry) gesture->input.push_back({EventKind::Hurry});
            if (gesture->isLast) gesture->input.insert(gesture->input.begin(), first.begin(), first.end());
            tick(gesture->input);
            if (gesture->isLast) return true;
        }
        return false;
    }

    bool attempt(const Leg& leg, const Move* next, Means means, u64 seed) {
        const Transition& first = transitionOf(leg.strides[0]);
        const Move& move = model_.moveOf(first);
        if (model_.situations[first.from].clocks == 0) now_.owed = 0;
        for (now_.owed += leg.strides[0].waited; now_.owed > 0;) tick({});
        const Input luck = seed == 0 ? Input() : Input{{EventKind::Reseed, {}, static_cast<double>(seed)}};
        if (move.isCommand()) {
            const std::string command = way_.lines[leg.line].command = ownNameOf(first);
            if (!give(command, means, luck)) return false;
        } else {
            Input input = move.sort == Move::Sort::Begin ? Input()
                                                         : tapOf(move.sort == Move::Sort::Skip ? "skip" : "confirm");
            input.insert(input.begin(), luck.begin(), luck.end());
            if (move.sort == Move::Sort::Begin && means == Means::Hurry) input.push_back({EventKind::Hurry});
            if (move.sort != Move::Sort::Begin || !input.empty()) tick(input);
        }

        i64 expected = 0;
        for (const Stride& each : leg.strides.subspan(1)) expected += each.waited;
        now_.owed += expected;
        for (i64 ticks = 1, asked = 0; ticks < expected + patience && !now_.hasFailed; ++ticks) {
            const View view = look(leg.strides.back(), next);
            if (view.isThere) return true;
            if (!now_.isTimed) now_.owed = std::max(now_.owed, leg.strides.size() > 1 ? expected : 0);
            asked = view.isAsking ? asked + 1 : 0;
            // What is shown for a while may have to go first.
            if (asked > expected + (seed == 0 ? 5 * ticksPerSecond : 10)) return false;
            const bool repeats = move.sort == Move::Sort::Next && ticks == 1;
            const bool skims = now_.moment.world.run.tick > readingLimit && !now_.moment.world.play.tasks.isBusy();
            const bool nudges = view.isBusy && !view.isAsking && !now_.isTimed &&
                                (first.isPaced || skims || ticks % readingTicks == 0);
            Input input = nudges || repeats ? tapOf("confirm") : Input();
            if (move.sort == Move::Sort::Begin && now_.moment.world.play.stages.hidesWorld)
                input.push_back({EventKind::Command});
            tick(input);
        }
        return false;
    }

    Learner& learner_;
    const Model& model_;
    const SearchOptions& options_;
    Way& way_;
    const std::set<u32> guarded_;
    Driver driver_;
    std::optional<Roots> roots_;
    Progress now_;
    Moment copy_;
    i64 spent_ = 0;
};

} // namespace

Way describeWay(const Model& model, std::span<const Stride> strides) {
    Way way;
    for (const Stride& stride : strides) {
        const Transition& each = model.transitions[stride.transition];
        if (const Arrival& from = model.situations[each.from].arrival; hasLine(model, each))
            way.lines.push_back({from.place, model.moveOf(each).command, "", std::nullopt, !from.isSettled});
        std::string& draws = way.lines.empty() ? way.firstDraws : way.lines.back().draws;
        if (model.isRace(each)) draws = "in the very tick in which a timer runs out";
        if (!each.draws.empty()) draws += (draws.empty() ? "" : ", and ") + each.draws;
        if (each.to != Transition::nowhere) way.end = model.situations[each.to].arrival.place;
    }
    return way;
}

std::optional<std::string> replay(Learner& learner, const Model& model, std::span<const Stride> strides,
    const World& start, const SearchOptions& options, Way& way) {
    std::vector<Leg> legs;
    size_t lines = 0;
    for (const Stride& stride : strides) {
        const Transition& each = model.transitions[stride.transition];
        if (model.moveOf(each).sort != Move::Sort::Expire)
            legs.push_back({{&stride, 0}, hasLine(model, each) ? lines : ~size_t{0}});
        legs.back().strides = {legs.back().strides.data(), legs.back().strides.size() + 1};
        lines += hasLine(model, each) ? 1 : 0;
    }

    const bool hasLuckyStart = !options.seed && options.save.empty() && !learner.boot.trace.draws.empty();
    std::string failed = "its first tick";
    for (u64 seed = options.seed.value_or(0), tries = 0; tries < 16 && (seed < seedLimit || options.seed); ++seed) {
        Replayer replayer(learner, model, options, way);
        if (replayer.begin(start, seed)) {
            ++tries;
            const size_t done = replayer.play(legs);
            way.input = done == legs.size() ? replayer.finish() : std::nullopt;
            if (way.input) return std::nullopt;
            failed = done == legs.size() ? "its end"
                     : done == 0         ? "its beginning"
                                         : fmt::format("move {}, '{}'", done,
                                               model.moveOf(model.transitions[legs[done].strides[0].transition]).command);
        }
        if (!hasLuckyStart) break;
    }
    return fmt::format(
        "the solver cannot follow the game: a way to '{}' went otherwise in real play, at {}", way.end, failed);
}

} // namespace clew::solver
