// Rules:
//
// - A pass can only run forward. Going backward, each stretch is run whole, and its hits are then judged from the last.
// - A watch follows its target from the start of a segment, so a pass that has any begins there.

#include "debug/searching/search.h"

#include "core/strings.h"
#include "debug/searching/scout.h"
#include "debug/searching/sieve.h"

namespace clew::debug {
namespace {

constexpr unsigned mostThreads = 16;
/// At a time. More would keep a window waiting, and fewer would leave threads idle.
constexpr size_t segmentsForEach = 4;

} // namespace

Search::Search(Hunt& hunt, const Stop& from, Direction direction, const std::optional<Stride>& stride)
    : hunt_(hunt), from_(from.moment), isFromChange_(from.reason == Stop::Reason::Change),
      backward_(direction == Direction::Backward), began_(from.moment.tick), next_(began_) {
    if (stride && backward_) backwardStep_.emplace(*stride);
    if (stride && !backward_) forwardStep_.emplace(*stride);
}

void Search::work() {
    backward_ ? workBackward() : workForward();
    hasBegun_ = true;
}

void Search::workForward() {
    const i64 end = hunt_.timeline.endOf(hunt_.timeline.segmentOf(next_));
    // Most steps and many breakpoints are in the tick that was stopped in.
    const i64 until = hasBegun_ ? end : next_ + 1;
    if (!hasBegun_ || sift(next_, until)) scan(next_, until);
    next_ = until;
}

void Search::follow(bool wasMet) {
    const i64 last = hunt_.timeline.end() - 1;
    if (wasMet || isStep() || !hunt_.watches.empty() || (hunt_.stopsOnErrors && hunt_.errors.contains(last)))
        scan(last, last + 1);
    next_ = last + 1;
}

void Search::workBackward() {
    const i64 first = hasBegun_ || !hunt_.watches.empty() ? hunt_.timeline.segmentOf(next_)->tick() : next_;
    hits_.clear();
    const bool scans = !hasBegun_ || sift(first, next_ + 1);
    if (scans) scan(first, next_ + 1);
    next_ = first - 1;

    const std::optional<Moment> stepEnds = backwardStep_ && scans ? backwardStep_->endStretch() : std::nullopt;
    for (; !hits_.empty() && !found && hits_.back().stop.moment > stepEnds; hits_.pop_back()) {
        Breakpoint* counted = hits_.back().counted;
        if (!counted || (!hunt_.passesBreakpoints && counted->isCounted() && counted->message.empty()))
            found = hits_.back().stop;
        if (counted && !found) counted->hits = std::max<i64>(counted->hits - 1, 0);
    }
    if (!found && stepEnds) found = Stop{*stepEnds};
    if (!found && next_ < hunt_.timeline.first())
        found = Stop{{hunt_.timeline.first(), 0}, Stop::Reason::Start, "This is where the run begins."};
}

void Search::scoutFrom(i64 tick) {
    const Timeline& timeline = hunt_.timeline;
    if (!crew_) crew_.emplace(std::clamp(std::thread::hardware_concurrency(), 1U, mostThreads));
    scoutsWorlds_.resize(crew_->size);
    std::deque<Scout> scouts;
    std::vector<i64> starts;
    while (scouts.size() < crew_->size * segmentsForEach && tick >= timeline.first() && tick < timeline.end()) {
        const Timeline::Segment segment = timeline.segmentOf(tick);
        const Breakpoints::Marks& marks = hunt_.breakpoints.marksIn(segment->world);
        scouts.emplace_back(segment, isStep() ? marks.statements : marks.pcs, hunt_.watches, isStep());
        starts.push_back(segment->tick());
        tick = backward_ ? segment->tick() - 1 : timeline.endOf(segment);
    }
    std::vector<u8> verdicts(scouts.size());
    crew_->share(scouts.size(),
        [&](unsigned member, size_t i) { verdicts[i] = scouts[i].mayFindAny(timeline, scoutsWorlds_[member]); });
    for (size_t i = 0; i < scouts.size(); ++i) scouted_[starts[i]] = verdicts[i];
}

bool Search::sift(i64 first, i64 end) {
    const auto error = hunt_.errors.lower_bound(first);
    if (hunt_.stopsOnErrors && error != hunt_.errors.end() && error->first < end) return true;
    // Most steps end nearby. One that does not may be crossing a time in which no script ran.
    if (isStep() && std::abs(next_ - began_) <= 1) return true;
    if (!isStep() && !hunt_.breakpoints.areAny() && hunt_.watches.empty()) return false;
    const i64 begins = hunt_.timeline.segmentOf(first)->tick();
    if (!scouted_.contains(begins)) scoutFrom(begins);
    if (!scouted_[begins] || isStep() || !hunt_.watches.empty()) return scouted_[begins];
    segment_.reset();
    world_ = hunt_.timeline.segmentOf(first)->world;
    Sieve sieve(hunt_.breakpoints);
    while (world_.run.tick < end) {
        const bool isAmongThem = world_.run.tick >= first;
        sieve.wasMet = !isAmongThem;
        step(world_, hunt_.timeline.inputAt(world_.run.tick), sieve);
        if (sieve.wasMet && isAmongThem) return true;
    }
    return false;
}

void Search::scan(i64 first, i64 end) {
    Timeline& timeline = hunt_.timeline;
    if (!backward_) from_ = std::max(from_, Moment{first - 1, Moment::end});
    if (Timeline::Segment segment = timeline.segmentOf(first); segment != segment_ || world_.run.tick > first) {
        world_ = hunt_.watches.empty() ? timeline.at(first) : segment->world;
        segment_ = std::move(segment);
        beginWatching(hunt_.watches, segment_, world_);
    }
    while (hunt_.watches.empty() && world_.run.tick < first) stepExactly(world_, timeline.inputAt(world_.run.tick));
    if (backwardStep_) backwardStep_->beginStretch(world_);
    while (world_.run.tick < end && !found) {
        const i64 tick = world_.run.tick;
        hasFailed_ = false;
        run(world_, timeline.inputAt(tick));
        // Some errors come from no script.
        const auto error = hunt_.errors.find(tick);
        if (hunt_.stopsOnErrors && error != hunt_.errors.end() && !hasFailed_ && isSought(endOfTick))
            add({endOfTick, Stop::Reason::Error, error->second.message, 0, error->second});
    }
}

void Search::attach(luawe::Vm& vm) {
    marks_ = &hunt_.breakpoints.marksIn(tickOf(vm).world);
    Watching::attach(vm);
}

void Search::reach(Tick& tick, const Point& point) {
    if (found) return;
    followWatches(tick, point);
    hasFailed_ |= point.sort == Point::Sort::Failure;
    if (backward_ && now == from_ && point.sort == Point::Sort::Instruction) leaveBreakpoints(tick, point.pc);
    if (found || !isSought(now)) return;
    if (point.failure && hunt_.stopsOnErrors)
        add({now, Stop::Reason::Error, point.failure->message, 0, *point.failure});
    if (point.sort != Point::Sort::Instruction) return;

    const u8 marks = marks_->byPc[point.pc];
    if (marks & Breakpoints::Marks::Break) meetBreakpoints(tick, point.pc);
    if (backwardStep_) backwardStep_->reach(now, frameIn(tick), marks);
    if (forwardStep_ && forwardStep_->endsAt(tick, frameIn(tick), marks)) add({now});
}

void Search::meetChange(const std::string& change, Moment moment, std::string_view by) {
    // One that the instruction of the last stop makes is still to come.
    if (!isSought(moment) && (backward_ || moment != from_ || isFromChange_)) return;
    std::string text = fmt::format("{} changes {}.", by.empty() ? "this line" : by, change);
    text[0] = toUpper(text[0]);
    add({moment, Stop::Reason::Change, std::move(text)});
}

void Search::meetBreakpoints(Tick& tick, u32 pc) {
    for (auto [each, end] = marks_->breakpoints.equal_range(pc); each != end; ++each) {
        Breakpoint& breakpoint = *each->second;
        Stop stop{now, Stop::Reason::Breakpoint, {}, breakpoint.id};
        if (!hunt_.breakpoints.holds(breakpoint, tick, stop.text)) continue;
        if (backward_) {
            const bool isSure = !hunt_.passesBreakpoints && breakpoint.count.empty() && breakpoint.message.empty();
            add(std::move(stop), isSure ? nullptr : &breakpoint);
            continue;
        }
        ++breakpoint.hits;
        if (!stop.text.empty() || (breakpoint.isCounted() && breakpoint.message.empty()))
            add(std::move(stop));
        else if (breakpoint.isCounted())
            hunt_.log(now, tick.requests.printed.size(), hunt_.breakpoints.messageOf(breakpoint, tick));
    }
}

/// A hit is counted from when it is reached until it is left backward.
void Search::leaveBreakpoints(Tick& tick, u32 pc) {
    std::string ignored;
    for (auto [each, end] = marks_->breakpoints.equal_range(pc); each != end; ++each) {
        if (each->second->hits > 0 && hunt_.breakpoints.holds(*each->second, tick, ignored)) --each->second->hits;
    }
}

void Search::add(Stop stop, Breakpoint* counted) {
    if (!backward_) {
        if (!found) found = std::move(stop);
        return;
    }
    // Nothing before one that is sure to stop can be the last.
    if (!counted) hits_.clear();
    hits_.push_back({std::move(stop), counted});
}

} // namespace clew::debug
