#include "solver/learner.h"

#include "core/bytes/hash.h"

#include <fmt/ranges.h>

#include <numeric>

namespace clew::solver {
namespace {

/// Of the ways that the draws of one move can fall.
constexpr size_t luckLimit = 2048;
/// Of the states that one move of one situation is tried in.
constexpr size_t guardLimit = 8192;
constexpr size_t situationLimit = 100'000;
constexpr u64 bytesPerRule = 600;

/// Whether it says only where the player is, or has come from.
bool isWhereabouts(const Address& address) {
    return address == addressOfFact(Watcher::position) || address == addressOfFact("previous:scene");
}

} // namespace

std::optional<Luck::Choices> Luck::next() {
    if (waiting_.empty()) return std::nullopt;
    Choices first = std::move(waiting_.front());
    waiting_.pop_front();
    return first;
}

void Luck::learn(const std::vector<Draw>& draws) {
    Choices choices;
    for (const Draw& draw : draws) {
        choices.push_back(draw.result);
        known_.insert(choices);
        for (const u64 other : draw.others) {
            choices.back() = other;
            if (waiting_.size() <= luckLimit && known_.insert(choices).second) waiting_.push_back(choices);
        }
        choices.back() = draw.result;
    }
}

std::string describeDraws(const luawe::Program& program, const std::vector<Draw>& draws) {
    std::vector<std::string> parts;
    for (const Draw& each : draws) {
        if (each.others.empty()) continue;
        const Diagnostic at = program.problemAt(each.site, "");
        const std::string where = at.file.empty() ? "a draw" : fmt::format("the draw at {}:{}", at.file, at.line);
        parts.push_back(
            each.count == u64{1} << 32
                ? fmt::format("{} falls {:.0f}% of the way up", where, static_cast<double>(each.result) / 0x1p32 * 100)
                : fmt::format("{} has result {} of {}", where, each.result + 1, each.count));
    }
    return fmt::format("{}", fmt::join(parts, ", and "));
}

Learner::Learner(
    const Setup& setup, Knowledge& knowledge, const World& start, bool loadsFirstDraws, const Luck::Choices& choices)
    : ledger(knowledge.precisions), setup_(setup), assumptions_(knowledge.assumptions), scratch_(setup.crew.size) {
    assumptions_.beginSearch();
    Moment& first = *(studies_.emplace_back().moment = std::make_unique<Moment>(start));
    const auto load = [&] { first.world.play.random.random = first.world.play.memory.random = Random::loaded(); };
    if (loadsFirstDraws) load();
    boot = drivers_.emplace_back(Basis{setup.roles, assumptions_}, setup.goal).boot(first, roots_, choices);
    if (!loadsFirstDraws) load();
    for (unsigned i = 1; i < setup.crew.size; ++i)
        drivers_.emplace_back(driver().basis(), setup.goal).judgements = driver().judgements;
    isBroken_ = assumptions_.absorb(boot.trace.lessons);
    for (const Record& each : first.world.play.state.records) counted.insert(each.key);
    counted.insert(boot.trace.counted.begin(), boot.trace.counted.end());
    model.situations.push_back({.moves = {{Move::Sort::Begin}}});
    studies_[0].isListed = true;
    studies_[0].guards.resize(1);
}

Learner::End Learner::run() {
    while (!isBroken_ && !isStopped_) {
        isSplit_ = false;
        patience_.reset();
        spread_.reset();
        ledger.forgetClasses();
        space.forgetVariables();
        model.transitions.clear();
        for (Model::Situation& each : model.situations) each.leaving = each.entering = {};
        for (u32 i = 0; i < studies_.size(); ++i) {
            Study& own = studies_[i];
            own.guards.assign(own.guards.size(), {});
            own.width = ~size_t{0};
            for (const Rule& rule : own.rules) compile(i, rule);
        }
        spread_.emplace(space, model, Spread::Options{.visit = [this](u32 situation) { return visit(situation); }});
        spread_->add(0, space.origin());
        if (spread_->run() && isSound()) return End::Complete;
    }
    return isStopped_ ? End::Stopped : End::Broken;
}

bool Learner::isOutOfRoom() const {
    return studies_.size() > situationLimit || space.diagram.bytes() + ruleCount_ * bytesPerRule > setup_.memory / 2;
}

Set Learner::knownIn(u32 situation) {
    Study& own = studies_[situation];
    if (model.situations[situation].arrival.fate != Fate::Open) return space.where({});
    if (!own.isListed) return {};
    size_t width = 0;
    for (const u32 variable : own.read) width += space.widthOf(variable);
    if (std::exchange(own.width, width) != width) {
        own.covered.assign(own.guards.size(), {});
        for (size_t move = 0; move < own.guards.size(); ++move) {
            for (const Assignment& guard : own.guards[move]) own.covered[move] = own.covered[move] | space.where(guard);
        }
        own.known = {};
    }
    if (own.known.empty()) {
        own.known = space.where({});
        for (const Set& each : own.covered) own.known = own.known & each;
    }
    return own.known;
}

bool Learner::visit(u32 situation) {
    for (;;) {
        if (!isSound() && !patience_) patience_ = tried + (isBroken_ ? std::max<u64>(200, tried / 2) : 100);
        isStopped_ = isOutOfRoom() || !setup_.goesOn();
        if (isStopped_ || tried > patience_.value_or(tried)) return false;
        const Set unknown = spread_->at(situation) - knownIn(situation);
        if (unknown.empty()) return true;
        study(situation, space.diagram.pick(unknown));
    }
}

void Learner::set(Moment& moment, const Values& values) const {
    Requests dropped;
    Tick tick(moment.world, dropped);
    auto given = values.begin();
    for (u32 i = 0; i < ledger.variables.size(); ++i) {
        const Ledger::Variable& each = ledger.variables[i];
        const bool isGiven = given != values.end() && given->first == i;
        if (each.isWritten) roots_->write(tick, each.address, isGiven ? given->second : each.initial);
        given += isGiven ? 1 : 0;
    }
}

void Learner::keep(u32 situation, std::unique_ptr<Moment> moment) {
    keptBytes_ += moment->world.bytes();
    studies_[situation].moment = std::move(moment);
    kept_.push_back(situation);
    // The search goes round and round, so the oldest would be the next that is wanted. Any other is as good.
    while (keptBytes_ > setup_.memory / 5 * 2) {
        std::swap(kept_[mixBits(tried, kept_.size()) % kept_.size()], kept_.back());
        keptBytes_ -= std::exchange(studies_[kept_.back()].moment, nullptr)->world.bytes();
        kept_.pop_back();
    }
}

void Learner::remake(u32 situation, Moment& moment) {
    std::vector<u32> missing;
    u32 kept = situation;
    for (; !studies_[kept].moment; kept = studies_[kept].origin.situation) missing.push_back(kept);
    moment = *studies_[kept].moment;
    for (auto each = missing.rbegin(); each != missing.rend(); ++each) {
        const auto& origin = studies_[*each].origin;
        set(moment, origin.values);
        if (origin.situation != 0) driver().refresh(moment);
        driver().attempt(moment, model.situations[origin.situation].moves[origin.move], origin.choices, scratch_[0]);
        std::swap(moment, scratch_[0]);
    }
    if (!missing.empty()) keep(situation, std::make_unique<Moment>(moment));
}

void Learner::list(u32 situation, Moment& moment) {
    Trace trace;
    model.situations[situation].moves = driver().movesOf(moment, trace);
    Study& own = studies_[situation];
    own.guards.resize(model.situations[situation].moves.size());
    own.isListed = true;
    own.width = ~size_t{0};
    isBroken_ |= assumptions_.absorb(trace.lessons);
    if (trace.doubt) model.add({.from = situation, .doubt = std::make_shared<const Diagnostic>(*trace.doubt)});
}

std::vector<Learner::Trial> Learner::tryEachLuck(unsigned member, const Move& move) {
    std::vector<Trial> trials;
    std::set<u64> made;
    Luck luck;
    while (std::optional<Luck::Choices> choices = luck.next()) {
        if (trials.size() == luckLimit) {
            Trace& first = trials[0].attempt.trace;
            first.doubt = current_.world.game->program.problemAt(first.draws.back().site,
                fmt::format("the solver cannot follow draws that can fall in more than {} ways", luckLimit));
            break;
        }
        Trial& trial = trials.emplace_back(
            *choices, drivers_[member].attempt(current_, move, *choices, scratch_[member]));
        const Arrival& arrival = trial.attempt.arrival;
        luck.learn(trial.attempt.trace.draws);
        if (trial.attempt.isAllowed && arrival.fate == Fate::Open && !numbers_.contains(arrival.fullKey) &&
            made.insert(arrival.fullKey).second)
            trial.moment = std::make_unique<Moment>(scratch_[member]);
    }
    return trials;
}

void Learner::study(u32 situation, const Space::Point& point) {
    Values values;
    for (u32 i = 0; i < ledger.variables.size(); ++i) {
        const Ledger::Variable& each = ledger.variables[i];
        if (const Atom& atom = each.classes[space.valueIn(point, i)]; atom != each.initial)
            values.emplace_back(i, atom);
    }
    remake(situation, current_);
    // Values that are too coarse may start something, so the moves are those of the situation as it was come to.
    if (!studies_[situation].isListed) list(situation, current_);
    set(current_, values);
    const Attempt rest = situation == 0 ? Attempt() : driver().refresh(current_);
    knownIn(situation);
    std::vector<u32> moves;
    for (u32 i = 0; i < studies_[situation].covered.size(); ++i) {
        if (!space.diagram.contains(studies_[situation].covered[i], point)) moves.push_back(i);
    }

    std::vector<std::vector<Trial>> trials(moves.size());
    setup_.crew.share(moves.size(), [&](unsigned member, size_t i) {
        if (studies_[situation].guards[moves[i]].size() < guardLimit)
            trials[i] = tryEachLuck(member, model.situations[situation].moves[moves[i]]);
    });
    ++played;
    for (size_t i = 0; i < moves.size(); ++i) learn(situation, moves[i], values, rest, trials[i]);
}

u32 Learner::variableAt(const Address& address) {
    if (const std::optional<u32> known = ledger.find(address)) return *known;
    Requests dropped;
    Tick tick(studies_[0].moment->world, dropped);
    if (isWhereabouts(address)) model.whereabouts.push_back({static_cast<u32>(ledger.variables.size())});
    return ledger.add(address, roots_->read(tick, address));
}

std::string Learner::nameOf(u32 variable) {
    Requests dropped;
    Tick tick(studies_[0].moment->world, dropped);
    return roots_->nameOf(tick, ledger.variables[variable].address);
}

Diagnostics Learner::doubtsOfMinigames() {
    Requests dropped;
    Tick tick(studies_[0].moment->world, dropped);
    Diagnostics doubts;
    const auto doubt = [&](u32 site, const std::string& what) {
        doubts.push_back(tick.vm.program.problemAt(
            site, fmt::format("the solver cannot follow a minigame that {}; let an outcome do that", what)));
    };
    const Writes& skipped = assumptions_.skipped;
    for (const auto& [address, site] : skipped.variables) {
        if (overlaps(assumptions_.read, address))
            doubt(site, fmt::format("changes {}, which the story reads", roots_->nameOf(tick, address)));
    }
    for (const auto& [aspect, site] : skipped.aspects) {
        if (assumptions_.kept.contains(aspect))
            doubt(site, fmt::format("may change a {}, as the story reads one", aspect));
    }
    for (const auto& [name, site] : skipped.story) doubt(site, fmt::format("moves the story on by {}", name));
    return doubts;
}

std::shared_ptr<const Diagnostic> Learner::endless(u32 variable) {
    return std::make_shared<const Diagnostic>(root().world.game->program.problemAt(ledger.variables[variable].site,
        fmt::format("the solver cannot follow {}, which has no bound and whose every value makes a difference",
            nameOf(variable))));
}

void Learner::note(const Trace& trace, Rule& rule) {
    isBroken_ |= assumptions_.absorb(trace.lessons);
    counted.insert(trace.counted.begin(), trace.counted.end());
    if (trace.doubt && !rule.doubt) rule.doubt = std::make_shared<const Diagnostic>(*trace.doubt);
    for (const auto& [address, use] : trace.uses) {
        const u32 variable = variableAt(address);
        if (use.isWritten) ledger.variables[variable].site = use.site;
        ledger.variables[variable].isWritten |= use.isWritten;
        if (use.isRead && std::ranges::count(rule.guard, variable, &Values::value_type::first) == 0)
            rule.guard.emplace_back(variable, use.before);
        const Ledger::Refinement refinement = ledger.refine(variable, use);
        isSplit_ |= refinement == Ledger::Refinement::Split;
        if (refinement == Ledger::Refinement::Endless) rule.doubt = endless(variable);
    }
}

u32 Learner::situationOf(Trial& trial) {
    const Attempt& attempt = trial.attempt;
    const auto [found, isNew] = numbers_.try_emplace(attempt.arrival.fullKey, static_cast<u32>(studies_.size()));
    if (!isNew) return found->second;
    model.situations.push_back({attempt.arrival, attempt.clocks});
    studies_.emplace_back();
    return found->second;
}

void Learner::learn(u32 situation, u32 move, const Values& values, const Attempt& rest, std::vector<Trial>& trials) {
    Rule rule{move};
    if (!trials.empty()) note(rest.trace, rule);
    for (Trial& trial : trials) {
        const Attempt& attempt = trial.attempt;
        ++tried;
        note(attempt.trace, rule);
        Outcome& outcome = rule.outcomes.emplace_back();
        if (!attempt.errors.empty()) outcome.error = std::make_shared<const Diagnostic>(attempt.errors[0]);
        if (!attempt.isAllowed || outcome.error) continue;
        const size_t known = studies_.size();
        outcome = {situationOf(trial), {}, attempt.started, attempt.isPaced};
        outcome.draws = describeDraws(root().world.game->program, attempt.trace.draws);
        if (studies_.size() > known) {
            studies_.back().origin = {situation, move, values, trial.choices, attempt.trace.lastChange};
            if (trial.moment) keep(outcome.to, std::move(trial.moment));
        }
        for (const auto& [address, use] : attempt.trace.uses) {
            if (use.isWritten && attempt.arrival.fate == Fate::Open)
                outcome.writes.emplace_back(variableAt(address), use.after);
        }
    }
    if (trials.empty()) {
        const Assignment& last = studies_[situation].guards[move].back();
        const Setting widest = std::ranges::max(
            last, {}, [&](Setting each) { return ledger.variables[each.variable].classes.size(); });
        rule.doubt = std::make_shared<const Diagnostic>(root().world.game->program.problemAt(
            ledger.variables[widest.variable].site,
            fmt::format("the solver cannot follow '{}', which reads {} and {} more variables, in over {} combinations",
                model.situations[situation].moves[move].command, nameOf(widest.variable), last.size() - 1,
                guardLimit)));
        rule.outcomes.emplace_back();
    }
    // What it was tried with decides where it holds, even if a poller has since written the same again.
    for (auto& [variable, atom] : rule.guard) {
        const auto given = std::ranges::find(values, variable, &Values::value_type::first);
        atom = given == values.end() ? ledger.variables[variable].initial : given->second;
    }
    ++ruleCount_;
    compile(situation, studies_[situation].rules.emplace_back(std::move(rule)));
}

std::optional<Assignment> Learner::classesOf(const Values& values, std::shared_ptr<const Diagnostic>& doubt) {
    Assignment assignment;
    for (const auto& [variable, atom] : values) {
        const std::optional<u32> value = ledger.classOf(variable, atom);
        if (!value) {
            doubt = endless(variable);
            return std::nullopt;
        }
        const std::vector<Diagram::Literal> added = space.makeRoom(assignment.emplace_back(variable, *value));
        if (spread_ && !added.empty()) spread_->confine(space.diagram.cube(added));
    }
    std::ranges::sort(assignment);
    return assignment;
}

void Learner::compile(u32 situation, const Rule& rule) {
    // A value that stood for others under an earlier precision may now be one that another stands for.
    const auto isOutdated = [&](const auto& each) { return ledger.fold(each.first, each.second) != each.second; };
    if (!spread_ && std::ranges::any_of(rule.guard, isOutdated)) return;
    std::shared_ptr<const Diagnostic> doubt = rule.doubt;
    const std::optional<Assignment> guard = classesOf(rule.guard, doubt);
    if (!guard) return;
    const Move& move = model.situations[situation].moves[rule.move];
    for (const Outcome& outcome : rule.outcomes) {
        std::optional<Assignment> writes = classesOf(outcome.writes, doubt);
        Transition made{
            situation, writes ? outcome.to : Transition::nowhere, rule.move, *guard, writes.value_or(Assignment())};
        std::erase_if(made.writes, [&](Setting each) { return std::ranges::binary_search(*guard, each); });
        made.expired = move.endsTimer() ? std::optional(move.clock) : std::nullopt;
        made.started = outcome.started;
        made.isDeed = std::ranges::any_of(made.writes, [&](Setting each) {
            const Ledger::Variable& variable = ledger.variables[each.variable];
            return !isWhereabouts(variable.address) && variable.classes.size() > 1;
        });
        made.isPaced = outcome.isPaced;
        made.doubt = doubt;
        made.error = outcome.error;
        made.draws = outcome.draws;
        model.add(std::move(made));
    }
    Study& own = studies_[situation];
    own.guards[rule.move].push_back(*guard);
    const size_t width = std::accumulate(own.read.begin(), own.read.end(), size_t{0},
        [&](size_t sum, u32 variable) { return sum + space.widthOf(variable); });
    const bool isCurrent = own.width == width;
    for (const Setting each : *guard)
        own.width += own.read.insert(each.variable).second ? space.widthOf(each.variable) : 0;
    if (isCurrent)
        own.covered[rule.move] = own.covered[rule.move] | space.where(*guard);
    else
        own.width = ~size_t{0};
    own.known = {};
}

Diagnostic Learner::describeGrowth() {
    const luawe::Program& program = root().world.game->program;
    const auto widest = std::ranges::max_element(ledger.variables, {},
        [](const Ledger::Variable& each) { return isWhereabouts(each.address) ? 0 : each.classes.size(); });
    if (widest != ledger.variables.end() && 4 * widest->classes.size() >= studies_.size() &&
        widest->classes.size() > 2) {
        return program.problemAt(
            widest->site, fmt::format("{} has taken {} values that make a difference",
                              nameOf(static_cast<u32>(widest - ledger.variables.begin())), widest->classes.size()));
    }
    // The latest situation that came of a move which stayed in its place.
    for (auto last = static_cast<u32>(studies_.size() - 1); last > 1; --last) {
        const auto& origin = studies_[last].origin;
        const Arrival& was = model.situations[origin.situation].arrival;
        const Arrival& is = model.situations[last].arrival;
        if (is.fate != Fate::Open || was.place != is.place || was.isSettled != is.isSettled) continue;
        Moment before;
        remake(origin.situation, before);
        remake(last, current_);
        return program.problemAt(origin.site, fmt::format("the last of {} situations differs in {}", studies_.size(),
                                                  driver().difference(before, current_)));
    }
    return {};
}

} // namespace clew::solver
